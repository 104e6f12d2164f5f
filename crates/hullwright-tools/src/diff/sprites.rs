//! Images whose pixels differ, and entities that look different.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hullwright::content::{Image, Node};
use hullwright::sprite::{Textures, limits};
use hullwright::{Direction, Name};
use rayon::prelude::*;

use super::{Change, Detail, SpriteChange, Status};
use crate::{Portrait, Presenter};

/// The files of one RSI are one change.
pub(super) fn compare_files(old: &Presenter<'_>, new: &Presenter<'_>) -> Vec<Change> {
    let paths: BTreeSet<_> =
        [old, new].iter().flat_map(|side| side.rules.content().resources("Textures")).collect();
    let bytes = |side: &Presenter<'_>, path: &str| {
        side.rules.content().resource(path, limits::IMAGE_BYTES).ok().map(|(_, bytes)| bytes)
    };
    let touched = paths.par_iter().filter(|path| {
        (path.ends_with(".png") || path.ends_with(".rsi/meta.json"))
            && bytes(old, path) != bytes(new, path)
    });
    let touched = touched.map(|path| {
        Name::new(
            path.rfind(".rsi/")
                .map_or(&path[..], |at| &path[..at + 4])
                .trim_start_matches("Textures/"),
        )
    });
    let change = |path: Name| {
        let is_rsi = path.ends_with(".rsi");
        let kind = if is_rsi { "RSI" } else { "image" };
        let there = [old, new].map(|side| match is_rsi {
            true => side.art.textures().rsi(path).ok().map(drop),
            false => side.rules.content().resource_start(&format!("Textures/{path}"), 0).map(drop),
        });
        // The pixels of what was added or removed have nothing to be compared with.
        if there[0] != there[1] {
            return Some(Change::of(kind, path, Status::of(there[0], there[1]), Vec::new()));
        }
        let [before, after] = [old, new].map(|side| {
            if is_rsi {
                rsi_facts(side.art.textures(), path)
            } else {
                image_facts(side.art.textures(), path)
            }
        });
        let keys =
            before.iter().zip(&after).flat_map(|(before, after)| before.keys().chain(after.keys()));
        let fact = |facts: &Option<Facts>, key| facts.as_ref()?.get(key).cloned();
        let details = BTreeSet::from_iter(keys)
            .into_iter()
            .filter_map(|key| Detail::between(key, fact(&before, key), fact(&after, key)));
        (before != after).then(|| {
            Change::of(kind, path, Status::of(before.as_ref(), after.as_ref()), details.collect())
        })
    };
    BTreeSet::from_par_iter(touched).into_par_iter().filter_map(change).collect()
}

type Facts = BTreeMap<String, String>;

fn pixels(picture: &hullwright::sprite::Picture) -> String {
    let image = picture.image();
    // Optimisers change the colour of what is fully transparent.
    let seen: Vec<_> =
        image.pixels().flat_map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel.0 }).collect();
    format!(
        "{}×{} #{:08x}",
        image.width(),
        image.height(),
        xxhash_rust::xxh3::xxh3_64(&seen) as u32
    )
}

fn image_facts(textures: &Textures, path: Name) -> Option<Facts> {
    Some([("pixels".into(), pixels(&textures.picture(path).ok()?))].into())
}

fn rsi_facts(textures: &Textures, path: Name) -> Option<Facts> {
    let rsi = textures.rsi(path).ok()?;
    let mut facts = Facts::from([("size".into(), format!("{}×{}", rsi.size.0, rsi.size.1))]);
    facts.extend(
        [("licence", &rsi.licence), ("copyright", &rsi.copyright)]
            .into_iter()
            .filter_map(|(key, text)| Some((key.into(), text.clone()?))),
    );
    for name in rsi.state_names() {
        facts.insert(
            format!("state {name}"),
            textures
                .sheet(&rsi, name)
                .map_or_else(|problem| problem.message, |sheet| pixels(&sheet)),
        );
        let state = rsi.state(name).filter(|state| state.cells() > 1);
        facts.extend(
            state.map(|state| (format!("state {name} › frames"), format!("{:?}", state.delays))),
        );
    }
    Some(facts)
}

fn names_any(node: &Node, paths: &BTreeSet<&str>) -> bool {
    node.text().is_some_and(|text| {
        paths.contains(text.trim_start_matches("/Textures/").trim_end_matches('/'))
    }) || node
        .items()
        .iter()
        .chain(node.entries().iter().map(|entry| &entry.value))
        .any(|inner| names_any(inner, paths))
}

/// Draws the entities that some changes may have reached.
pub(super) fn compare(
    old: &Presenter<'_>,
    new: &Presenter<'_>,
    prototypes: &[Change],
    images: &[Change],
) -> Vec<SpriteChange> {
    let of_kind = |kind: &'static str| {
        prototypes
            .iter()
            .filter(move |change| change.kind == kind)
            .flat_map(|change| change.ids.iter().copied())
    };
    // A node's actions set appearance data as an entity spawns.
    let names: BTreeSet<_> = images
        .iter()
        .flat_map(|change| change.ids.iter().copied())
        .chain(of_kind("constructionGraph"))
        .map(Name::as_str)
        .collect();
    let showing = new.rules.content().of_kind("entity").filter(|entity| {
        entity.is_usable() && !names.is_empty() && names_any(entity.fields(), &names)
    });
    let suspects: BTreeSet<_> =
        of_kind("entity").chain(showing.map(|entity| entity.id())).collect();
    let mut changes = Vec::<SpriteChange>::new();
    for change in
        Vec::from_par_iter(suspects.into_par_iter().filter_map(|id| first_difference(old, new, id)))
    {
        match changes
            .iter_mut()
            .find(|other| is_same(&other.old, &change.old) && is_same(&other.new, &change.new))
        {
            Some(other) => other.entities.extend(change.entities),
            None => changes.push(change),
        }
    }
    changes
}

fn is_same(one: &Option<Arc<Portrait>>, other: &Option<Arc<Portrait>>) -> bool {
    one.as_ref().map(|own| &own.png) == other.as_ref().map(|own| &own.png)
}

/// Tries each state that its visualizers know, in each direction, and then its icon.
fn first_difference(old: &Presenter<'_>, new: &Presenter<'_>, id: Name) -> Option<SpriteChange> {
    let sides = [old, new].map(|side| side.rules.entity(id).map(|_| (side, side.figure(id))));
    let differing = |[old, new]: [Option<Arc<Portrait>>; 2], when: String| {
        (!is_same(&old, &new)).then(|| SpriteChange {
            entities: vec![id],
            when: Some(when).filter(|when| !when.is_empty()),
            old,
            new,
        })
    };
    let samples = sides.iter().flatten().flat_map(|(_, figure)| figure.look().samples());
    let in_a_state = [Default::default()].into_iter().chain(samples).find_map(|sample| {
        let figures = sides.each_ref().map(|own| {
            own.as_ref().map(|(side, spawned)| {
                side.art.figure(id, &spawned.data().iter().chain(sample.iter()).collect())
            })
        });
        Direction::ALL.into_iter().find_map(|way| {
            let data = sample.iter().map(|(key, value)| format!("{key} = {value}"));
            let when: Vec<_> = data
                .chain((way != Direction::South).then(|| format!("facing {way:?}").to_lowercase()))
                .collect();
            differing(
                figures.each_ref().map(|figure| Portrait::of(figure.as_ref()?, way.into())),
                when.join(", "),
            )
        })
    });
    in_a_state.or_else(|| {
        differing(
            sides.each_ref().map(|own| own.as_ref()?.0.icon(Image::Entity(id))),
            "as an icon".into(),
        )
    })
}
