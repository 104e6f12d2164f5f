//! The programs in the manual, as doctests. They are here because a packaged crate has no manual.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../", $path))]
        struct $name;
    )*};
}

pages! {
    Readme: "README.md",
    Blueprints: "docs/blueprints.md",
    Cargo: "docs/cargo.md",
    Check: "docs/check.md",
    Colony: "docs/colony.md",
    Crew: "docs/crew.md",
    Kitchen: "docs/kitchen.md",
    Library: "docs/library.md",
    Navigation: "docs/navigation.md",
    Planner: "docs/planner.md",
    Power: "docs/power.md",
    Replays: "docs/replays.md",
    Saves: "docs/saves.md",
    Shipyard: "docs/shipyard.md",
    Sprites: "docs/sprites.md",
    Systems: "docs/systems.md",
}

#[cfg(feature = "bevy")]
pages! {
    Bevy: "docs/bevy.md",
}
