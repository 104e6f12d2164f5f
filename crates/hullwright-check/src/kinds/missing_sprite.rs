use hullwright_content::schema::Type;
use hullwright_content::{Node, Prototype};
use hullwright_core::Name;
use hullwright_sprite::{Clip, Textures};
use rayon::prelude::*;

use crate::pictures::{branches, layer_with, layers, text};
use crate::survey::Value;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "missing-sprite",
    level: "error, or warning for a state that is looked for only when it is shown",
    summary: "An RSI, a state or an image that a sprite, an icon, a held or worn layer or any other field names is absent, or a region lies outside its image.",
    explanation: "Paths are case-sensitive, also where the disk is not. Each concrete entity is judged \
        after inheritance, so a state in a parent may be wrong only for the heirs that change \
        the RSI.",
    reach: Reach::Prototype,
    find,
};

/// The game's engine has these, and is often not checked out.
const ENGINES: [&str; 6] = [
    "Textures/error.rsi",
    "Textures/debugRotation.rsi",
    "Textures/noSprite.png",
    "Textures/noTile.png",
    "Textures/Arrow.png",
    "Textures/Actions/",
];

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let entities = checker.concrete("entity").flat_map_iter(|entity| {
        let (mut faults, sprite) = (Vec::new(), entity.component("Sprite"));
        let base = sprite.and_then(|sprite| text(sprite, "sprite"));
        faults
            .extend(base.and_then(|(path, written)| absent(checker, entity, path, written, true)));
        for layer in sprite.map_or(&[][..], layers) {
            faults.extend(picture(checker, entity, layer, base.map(|(path, _)| path)));
        }
        faults
            .extend(entity.component("Icon").and_then(|icon| picture(checker, entity, icon, None)));
        faults.extend(held(checker, entity));
        let arms = entity.component("CargoLinkVisuals");
        faults.extend(
            arms.and_then(|arms| picture(checker, entity, arms, base.map(|(path, _)| path))),
        );
        let own = sprite.map_or(&[][..], layers).iter().map(|layer| (layer, Some(layer)));
        let patched =
            branches(entity).into_iter().map(|it| (it.patch, layer_with(entity, it.layer.key)));
        faults.extend(
            own.chain(patched)
                .filter_map(|(fields, layer)| overrun(checker, entity, fields, layer)),
        );
        let patches =
            branches(entity).into_iter().filter_map(|branch| text(branch.patch, "sprite"));
        faults.extend(
            patches.filter_map(|(path, written)| absent(checker, entity, path, written, true)),
        );
        faults
    });
    let others = checker.values(|part| &part.references).flat_map_iter(|it| elsewhere(checker, it));
    let mut faults: Vec<_> = entities.chain(others).collect();
    if checker.assets.files().is_empty() && faults.len() > 1 {
        faults.truncate(1);
        faults = faults.into_iter().map(|fault| fault.help("there are no files under `Textures` at all, so the other pictures are not listed")).collect();
    }
    faults
}

/// The fault of a prefix that no state of an item in the hand has.
fn held<'c>(checker: &Checker<'c>, entity: Prototype<'c>) -> Option<Fault<'c>> {
    let item = entity.component("Item").filter(|item| item.get("inhandVisuals").is_none())?;
    let (prefix, written) = text(item, "heldPrefix")?;
    let (path, _) = text(item, "sprite").or_else(|| text(entity.component("Sprite")?, "sprite"))?;
    let rsi = checker.rsi(path)?;
    let prefixes = Vec::from_iter(
        rsi.state_names().into_iter().filter_map(|it| it.as_str().strip_suffix("inhand-left")),
    );
    // An item with no such states at all is not meant to be seen in the hand.
    let prefixes = Vec::from_iter(prefixes.into_iter().map(|it| it.trim_end_matches('-')));
    (!prefixes.is_empty() && !prefixes.contains(&prefix.as_str()) && entity.writes(written.span()))
        .then(|| {
            Fault::warning(
                entity,
                written.span(),
                format!("`{path}` has no state `{prefix}-inhand-left`"),
            )
            .suggesting(&prefix, prefixes)
        })
}

/// The faults of a picture that is named outside an entity's own sprite, icon and visualizer.
fn elsewhere<'c>(checker: &Checker<'c>, value: &Value<'c>) -> Vec<Fault<'c>> {
    let Value { writer, site, node, expected } = value;
    let is_judged = ["Sprite", "Icon", "CargoLinkVisuals", "GenericVisualizer"]
        .contains(&site.component.unwrap_or_default().as_str());
    let Some(word) = node.text().filter(|_| !is_judged || writer.kind() != "entity") else {
        return Vec::new();
    };
    let own = text(site.mapping, "sprite").map(|(path, _)| path);
    let fault = match (expected, own) {
        (Type::Rsi, _) => absent(checker, *writer, word, node, true),
        (Type::Image | Type::Texture, _) => absent(checker, *writer, word, node, false),
        (Type::State, Some(path)) if site.class.name != site.component.unwrap_or_default() => {
            // The game's linter refuses a missing state, but does not look into layers.
            let is_layer = site.class.name == "PrototypeLayerData";
            no_state(checker, *writer, path, node).map(|fault| fault.error_if(!is_layer))
        }
        (Type::State, _) if writer.kind() == "entity" => return of_heirs(checker, value),
        _ => None,
    };
    Vec::from_iter(fault.filter(|_| !checker.users(*writer, node.span()).is_empty()))
}

/// A state with no RSI of its own is in that of its component, or else of its entity.
fn of_heirs<'c>(checker: &Checker<'c>, value: &Value<'c>) -> Vec<Fault<'c>> {
    let Value { writer, site, node, .. } = value;
    let fault = |entity: Prototype<'c>| {
        let rsi = |component: &str| Some(text(entity.component(component)?, "sprite")?.0);
        let component = site.component?;
        let fault = no_state(checker, entity, rsi(&component).or_else(|| rsi("Sprite"))?, node)?;
        // Which RSI the code of another component draws from is not known, so any that the entity names will do.
        let is_sure = ["Item", "Clothing"].contains(&component.as_str());
        let mut named =
            entity.fields().descendants().filter_map(Node::text).filter(|it| it.ends_with(".rsi"));
        let has_it = |path| {
            checker
                .rsi(path)
                .is_some_and(|rsi| rsi.state(node.text().unwrap_or_default()).is_some())
        };
        let is_kept = entity.inherited().descendants().any(|own| own.span() == node.span());
        (is_kept && (is_sure || !named.any(has_it))).then(|| fault.error_if(false))
    };
    checker.family(*writer).into_iter().filter_map(fault).collect()
}

fn no_state<'c>(
    checker: &Checker<'c>,
    owner: Prototype<'c>,
    path: Name,
    written: &Node,
) -> Option<Fault<'c>> {
    let state = written.text()?;
    let rsi = checker.rsi(path).filter(|rsi| rsi.state(state).is_none())?;
    Some(
        Fault::error(owner, written.span(), format!("`{path}` has no state `{state}`"))
            .suggesting(&state, rsi.state_names()),
    )
}

/// The fault of a layer or an icon.
fn picture<'c>(
    checker: &Checker<'c>,
    owner: Prototype<'c>,
    fields: &Node,
    base: Option<Name>,
) -> Option<Fault<'c>> {
    let own = text(fields, "sprite");
    if let Some(fault) = own.and_then(|(path, written)| absent(checker, owner, path, written, true))
    {
        return Some(fault);
    }
    let Some((state, written)) = text(fields, "state") else {
        return text(fields, "texture")
            .and_then(|(path, written)| absent(checker, owner, path, written, false));
    };
    let Some(path) = own.map(|(path, _)| path).or(base) else {
        return Some(
            Fault::error(owner, written.span(), format!("the state `{state}` has no RSI to be in"))
                .help("give it a `sprite`"),
        );
    };
    no_state(checker, owner, path, written)
}

/// The fault of a `region` that is not within its image.
fn overrun<'c>(
    checker: &Checker<'c>,
    owner: Prototype<'c>,
    fields: &Node,
    layer: Option<&Node>,
) -> Option<Fault<'c>> {
    let (written, clip) = (fields.get("region")?, Clip::read(fields).ok()??);
    let (path, _) = text(fields, "texture").or_else(|| text(layer?, "texture"))?;
    let picture = checker.assets.textures.picture(path).ok()?;
    let problem = clip.check(path, picture.image().dimensions()).err()?;
    Some(Fault::error(owner, written.span(), problem.message))
}

fn absent<'c>(
    checker: &Checker<'c>,
    owner: Prototype<'c>,
    path: Name,
    written: &Node,
    is_rsi: bool,
) -> Option<Fault<'c>> {
    let whole = Textures::resource_path(&path)
        .split('/')
        .filter(|part| !["", "."].contains(part))
        .collect::<Vec<_>>()
        .join("/");
    let file = if is_rsi { format!("{whole}/meta.json") } else { whole.clone() };
    if let Some((rsi, image)) =
        whole.split_once(".rsi/").filter(|_| !is_rsi && checker.assets.has_file(&file))
    {
        let state = image.trim_end_matches(".png");
        let help = format!(
            "name it as `sprite: {}.rsi` and `state: {state}`",
            rsi.trim_start_matches("Textures/")
        );
        let fault = Fault::warning(
            owner,
            written.span(),
            format!("`{path}` is inside an RSI, which the game warns of"),
        );
        return owner.code().map(|_| fault.help(help));
    }
    if !is_rsi && owner.code().is_some() && checker.assets.has_file(&format!("{whole}/meta.json")) {
        let fault =
            Fault::warning(owner, written.span(), format!("`{path}` is an RSI, not an image"));
        return Some(fault.help("name it as `sprite`, with a `state`"));
    }
    let is_elsewhere = !whole.starts_with("Textures/") || whole.contains("..");
    if checker.assets.has_file(&file)
        || ENGINES.iter().any(|engines| whole.starts_with(engines))
        || is_elsewhere && checker.content.resource_start(&file, 1).is_some()
    {
        return None;
    }
    // An RSI that has images and no `meta.json` is a broken one, and older games name a whole RSI as an icon.
    let (files, folder) = (checker.assets.files(), format!("{whole}/"));
    files
        .get(files.partition_point(|known| *known < folder))
        .is_none_or(|next| !next.starts_with(&folder))
        .then_some(())?;
    let fault = Fault::error(
        owner,
        written.span(),
        format!("there is no {} `{path}`", if is_rsi { "RSI" } else { "image" }),
    );
    let alike = files
        .iter()
        .filter(|known| known.len().abs_diff(file.len()) <= 3)
        .filter_map(|known| known.strip_suffix(if is_rsi { "/meta.json" } else { "" }));
    let near = alike
        .filter(|known| strsim::osa_distance(&known.to_lowercase(), &whole.to_lowercase()) <= 3);
    Some(fault.suggesting(
        whole.trim_start_matches("Textures/"),
        near.map(|known| known.trim_start_matches("Textures/")),
    ))
}
