use foldhash::HashSet;
use hullwright_content::Prototype;
use hullwright_core::name;
use rayon::prelude::*;

use crate::pictures::branches;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "visualizer-without-appearance",
    level: "warning",
    summary: "An entity has a visualizer, and no `Appearance`.",
    explanation: "It keeps no appearance data, so the visualizer never runs. An entity is passed over if another of \
        its components adds an `Appearance`.",
    reach: Reach::Prototype,
    find,
};

const OTHERS: [&str; 5] = [
    "SolutionContainerVisuals",
    "CargoLinkVisuals",
    "ItemDisplay",
    "Readout",
    "AnimationVisualizer",
];

/// The components that the C# has a `VisualizerSystem` for, and no other use.
fn declared<'c>(checker: &Checker<'c>, bare: &[Prototype<'c>]) -> HashSet<&'c str> {
    const BASE: &str = ": VisualizerSystem<";
    let files = checker.content.code().map_or(&[][..], |code| code.files());
    let texts = files.iter().filter(|file| file.source.path().contains("Visual"));
    let texts = texts.map(|file| file.source.text()).filter(|text| !text.contains("Subscribe"));
    let names = texts.filter_map(|text| Some(text.split_once(BASE)?.1.split_once("Component>")?.0));
    let had: HashSet<_> =
        bare.iter().flat_map(|it| it.components()).map(|it| it.0.as_str()).collect();
    let is_only_there = |name: &&str| {
        let class = format!("{name}Component");
        let finder = memchr::memmem::Finder::new(&class);
        files
            .iter()
            .filter(|file| finder.find(file.source.text().as_bytes()).is_some())
            .nth(2)
            .is_none()
    };
    names.filter(|name| had.contains(name)).filter(is_only_there).collect()
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let bare = checker.concrete("entity").filter(|entity| entity.component("Appearance").is_none());
    let bare: Vec<_> = bare.collect();
    let declared = declared(checker, &bare);
    let faults = bare.into_par_iter().filter_map(|entity| {
        let is_visualizer = |name: &str| match name {
            "GenericVisualizer" => !branches(entity).is_empty(),
            _ => OTHERS.contains(&name) || declared.contains(name),
        };
        let (name, fields) = entity.components().find(|(name, _)| is_visualizer(name))?;
        // Another component may hold a list of those that it adds.
        entity
            .fields()
            .descendants()
            .all(|it| it.type_name() != Some(name!("Appearance")))
            .then_some(())?;
        Some(
            Fault::warning(
                entity,
                fields.span(),
                format!("its `{name}` never runs, as it has no `Appearance`"),
            )
            .help("add `- type: Appearance`"),
        )
    });
    faults.collect()
}
