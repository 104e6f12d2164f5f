//! Refusals in words for players. The English is in `messages.ftl`.

use hullwright_cargo::CargoError;
use hullwright_content::{Argument, Message};
use hullwright_core::{Count, Name};

use crate::custom::PlayerMessage;
use crate::error::{Limit, RestoreError};
use crate::filter::ItemFilter;
use crate::need::{Need, Shortage, Want, Wanted};
use crate::refusal::Refusal;
use crate::requirement::{Requirement, SiteRule, Unmet};
use crate::switch::Switch;

/// The English text of every [refusal's message](Refusal::message), as Fluent source. It is one of the
/// defaults of a [`Locale`](hullwright_content::Locale), so a pack may replace or translate any of it.
pub const LOCALE: &str = include_str!("messages.ftl");

impl Refusal {
    /// The Fluent id of its [message](Refusal::message), which every refusal has. Where Space Station 14
    /// says the same to a player, it is the game's id.
    pub fn fluent_id(&self) -> Option<&'static str> {
        Some(self.message().id.as_str())
    }

    /// What to tell a player, as a sentence. It leaves out what only a developer could use.
    pub fn message(&self) -> Message {
        let say = |id| text("refusal", id);
        match self {
            Self::NoEntity(_) => say("no-entity"),
            Self::UnknownId { id, meant: None, .. } => say("unknown-id").with("id", *id),
            Self::UnknownId { id, meant: Some(meant), .. } => {
                say("misspelt-id").with("id", *id).with("meant", *meant)
            }
            Self::Abstract(_) => say("abstract"),
            Self::NoGrid(_) => say("no-grid"),
            Self::OutOfBounds(_) => say("out-of-bounds"),
            Self::Unloaded(_) => say("unloaded"),
            Self::WrongSnapshot(_) => say("wrong-snapshot"),
            Self::Restore(RestoreError::Damaged) => say("damaged-save"),
            Self::Restore(RestoreError::OutOfMemory) => say("out-of-memory"),
            Self::Restore(RestoreError::Unreadable(_)) => say("unreadable-save"),
            Self::OverLimit { what, limit } => {
                say("over-limit").with("what", limited(*what)).with("limit", Count(*limit))
            }
            Self::BadCount { max, .. } => say("bad-count").with("max", *max),
            Self::InsideItself => say("inside-itself"),
            Self::NoHands(_) => say("no-hands"),
            Self::Incapacitated => say("incapacitated"),
            Self::TooFar => say("too-far"),
            Self::Obstructed(id) => say("obstructed").with("entity", Argument::EntityName(*id)),
            Self::ShutAway => say("shut-away"),
            Self::HandEmpty => say("hand-empty"),
            Self::HandsFull => say("hands-full"),
            Self::Full(_) => say("full"),
            Self::Cargo(error) => cargo(error),
            Self::NoSuchPart => say("no-such-part"),
            Self::NotAnItem(id) => say("not-an-item").with("entity", Argument::EntityName(*id)),
            Self::Unremovable(id) => say("unremovable").with("entity", Argument::EntityName(*id)),
            Self::MustBe { switch, on } => say("must-be").with("state", state(*switch, *on)),
            Self::CannotSwitch { switch, on } => {
                say("cannot-switch").with("state", state(*switch, *on))
            }
            Self::Already { switch, on } => say("already").with("state", state(*switch, *on)),
            Self::NoFloor => say("no-floor"),
            Self::Covered => say("covered"),
            Self::NeedsTool(quality) => say("needs-tool").with("tool", tool(*quality)),
            Self::WelderUnlit => say("welder-unlit"),
            Self::NotEnoughFuel { needed, held } => {
                say("not-enough-fuel").with("needed", *needed).with("held", *held)
            }
            Self::NotEnoughStored { store, needed, held } => say("not-enough-stored")
                .with("store", *store)
                .with("needed", *needed)
                .with("held", *held),
            Self::StoreFull(store) => say("store-full").with("store", *store),
            Self::NoRoomFor(id) => say("no-room-for").with("entity", Argument::EntityName(*id)),
            Self::StationBusy => say("station-busy"),
            Self::NeedsStation(id) => {
                say("needs-station").with("station", Argument::EntityName(*id))
            }
            Self::RecipeLocked(_) => say("recipe-locked"),
            Self::NotCrew => say("not-crew"),
            Self::NoZone => say("no-zone"),
            Self::NoJob => say("no-job"),
            Self::NoRoute(_) => say("no-route"),
            Self::NothingToBuild => say("nothing-to-build"),
            Self::CannotBecome(id) => {
                say("cannot-become").with("entity", Argument::EntityName(*id))
            }
            Self::NoRecipeFor(id) => say("no-recipe-for").with("entity", Argument::EntityName(*id)),
            Self::WiresGuarded => say("wires-guarded"),
            Self::Lacks(what) => say("lacks").with("what", *what),
            Self::NothingToPour => say("nothing-to-pour"),
            Self::NothingHappens => say("nothing-happens"),
            Self::StepDoesNotFit { wanted } if wanted.is_empty() => say("nothing-happens"),
            Self::StepDoesNotFit { wanted } => {
                say("step-does-not-fit").with("wanted", list("or", wanted, &step))
            }
            Self::ConditionUnmet { wanted, .. } => say("condition-unmet")
                .with("wanted", wanted.as_deref().map_or_else(opaque, requirement)),
            Self::BadSite { wanted: Some(rule), .. } => say("bad-site").with("wanted", site(rule)),
            Self::BadSite { wanted: None, .. } => say("unfit-site"),
            Self::NoWayBack => Message::new("deconstructible-verb-activate-no-target-text"),
            Self::BrokenRecipe { .. } => say("broken-recipe"),
            Self::NotAStructure(_) => say("not-a-structure"),
            Self::NotCraftable(_) => say("not-craftable"),
            Self::NotAllowed(_) => Message::new("construction-system-cannot-start"),
            Self::GhostInTheWay => say("ghost-in-the-way"),
            Self::NotOwnGhost => say("not-own-ghost"),
            Self::InsideContainer => Message::new("construction-system-inside-container"),
            Self::AlreadyBuilding => Message::new("construction-system-already-building"),
            Self::AlreadyCrafting => {
                Message::new("construction-system-construct-cannot-start-another-construction")
            }
            Self::NoMaterials { wanted } => {
                Message::new("construction-system-construct-no-materials")
                    .with("wanted", shortage(wanted))
            }
            Self::Other(reason) => say("other").with("reason", Name::new(reason)),
            Self::Unreadable(_) => say("unreadable"),
            Self::NoSystem(_) => say("no-system"),
            Self::Custom(custom) => custom.message(),
        }
    }
}

impl PlayerMessage for Refusal {
    fn message(&self) -> Message {
        Self::message(self)
    }
}

fn text(group: &str, id: &str) -> Message {
    Message::new(&*format!("hullwright-{group}-{id}"))
}

/// Joins items by `and` or `or`. Halving keeps a long list from nesting deeply.
fn list<T>(word: &str, items: &[T], say: &impl Fn(&T) -> Message) -> Message {
    match items {
        [] => text("list", "empty"),
        [only] => say(only),
        _ => {
            let (first, second) = items.split_at(items.len() / 2);
            text("list", word)
                .with("first", list(word, first, say))
                .with("second", list(word, second, say))
        }
    }
}

fn names(word: &str, names: &[Name]) -> Message {
    list(word, names, &|&name| text("list", "name").with("name", name))
}

fn tool(quality: Name) -> Message {
    text("need", "tool").with("quality", quality)
}

fn opaque() -> Message {
    text("requirement", "opaque")
}

fn unmet(unmet: &Unmet) -> Message {
    unmet.requirement.as_ref().map_or_else(opaque, requirement)
}

fn state(switch: Switch, on: bool) -> Message {
    let id = match switch {
        Switch::Anchored => "anchored",
        Switch::PanelOpen => "panel-open",
        Switch::Bolted => "bolted",
        Switch::Welded => "welded",
        Switch::Locked => "locked",
        Switch::Open => "open",
        Switch::Lit => "lit",
        Switch::Powered => "powered",
        Switch::Microwaved => "microwaved",
        Switch::Weightless => "weightless",
        Switch::Incapacitated => "incapacitated",
    };
    text(if on { "switch-on" } else { "switch-off" }, id)
}

fn limited(limit: Limit) -> Message {
    let say = |id| text("limit", id);
    match limit {
        Limit::Entities => say("entities"),
        Limit::Slots => say("slots"),
        Limit::Regions => say("regions"),
        Limit::Labels => say("labels"),
        Limit::StacksAtOnce => say("stacks-at-once"),
        Limit::TilesAtOnce => say("tiles-at-once"),
        Limit::TimedActions => say("timed-actions"),
        Limit::Orders => say("orders"),
        Limit::Jobs => say("jobs"),
        Limit::TreeLevels => say("tree-levels"),
        Limit::CargoBlocks => say("cargo-blocks"),
    }
}

fn items(filter: &ItemFilter, amount: Count) -> Message {
    let say = |id| text("item", id);
    match filter {
        ItemFilter::Stack(id) => say("stack").with("amount", amount).with("stack", *id),
        ItemFilter::Prototype(id) => {
            say("prototype").with("amount", amount).with("entity", Argument::EntityName(*id))
        }
        ItemFilter::Component(name) => say("component").with("amount", amount).with("kind", *name),
        ItemFilter::Tags { all, any } => {
            let groups =
                [("and", all), ("or", any)].into_iter().filter(|(_, tags)| !tags.is_empty());
            let groups: Vec<_> = groups.map(|(word, tags)| names(word, tags)).collect();
            say("tags").with("amount", amount).with("kind", list("and", &groups, &Message::clone))
        }
    }
}

fn step(wanted: &Wanted) -> Message {
    match wanted {
        Wanted::Need(wanted) => need(wanted),
        Wanted::Step(_) => text("need", "opaque"),
    }
}

fn need(need: &Need) -> Message {
    let say = |id| text("need", id);
    match need {
        Need::Item { filter, amount, .. } => items(filter, *amount),
        Need::Tool { quality, .. } => tool(*quality),
        Need::Temperature { min: Some(min), .. } => say("heating").with("temperature", min.0),
        Need::Temperature { max: Some(max), .. } => say("cooling").with("temperature", max.0),
        Need::Temperature { .. } => say("temperature"),
        Need::Assembly(_) => say("assembly"),
        Need::Signal(_) => say("signal"),
    }
}

fn reagent(id: Name, amount: impl Into<Argument>) -> Message {
    text("need", "reagent").with("reagent", id).with("amount", amount)
}

fn want(want: &Want, amount: Count) -> Message {
    match want {
        Want::Item(filter) => items(filter, amount),
        Want::Tool(quality) => tool(*quality),
        Want::Reagent(id) | Want::Pure(id) => reagent(*id, amount),
        Want::Uses(id) => {
            text("need", "uses").with("entity", Argument::EntityName(*id)).with("amount", amount)
        }
    }
}

fn shortage(shortage: &Shortage) -> Message {
    match shortage {
        Shortage::Step(wanted) => need(wanted),
        Shortage::Items(wanted, amount) => want(wanted, *amount),
        Shortage::Tool(wanted) => want(wanted, Count::ONE),
        Shortage::Reagent(id, quantity) => reagent(*id, *quantity),
        Shortage::Prototype(id, amount) => items(&ItemFilter::Prototype(*id), *amount),
    }
}

fn requirement(requirement: &Requirement<Unmet>) -> Message {
    let say = |id| text("requirement", id);
    match requirement {
        Requirement::Switch { switch, on } => say("switch").with("state", state(*switch, *on)),
        Requirement::Wires { cut: true } => say("wires-cut"),
        Requirement::Wires { cut: false } => say("wires-whole"),
        Requirement::Container { filled: true, .. } => say("filled"),
        Requirement::Container { filled: false, .. } => say("emptied"),
        Requirement::FrameComplete => say("frame-complete"),
        Requirement::Reagent { reagent: id, quantity, .. } => {
            say("reagent").with("contents", reagent(*id, *quantity))
        }
        Requirement::Drained { .. } => say("drained"),
        Requirement::Tag(tag) => say("tag").with("tag", *tag),
        Requirement::OnTile { component, present: true } => say("on-tile").with("kind", *component),
        Requirement::OnTile { component, present: false } => {
            say("not-on-tile").with("kind", *component)
        }
        Requirement::Intact => say("intact"),
        Requirement::All(members) | Requirement::Any(members) if members.is_empty() => opaque(),
        Requirement::All(members) => list("and", members, &unmet),
        Requirement::Any(members) => list("or", members, &unmet),
    }
}

fn site(rule: &SiteRule) -> Message {
    let say = |id| text("site", id);
    match rule {
        SiteRule::Clear { .. } => say("clear"),
        SiteRule::Without(tag) => say("without").with("kind", *tag),
        SiteRule::With(component) => say("with").with("kind", *component),
        SiteRule::Floor(floors) => say("floor").with("floors", names("or", floors)),
        SiteRule::NoFloor => say("no-floor"),
        SiteRule::OnWall => say("on-wall"),
        SiteRule::User(_) => say("user"),
        SiteRule::All(rules) | SiteRule::Any(rules) if rules.is_empty() => say("opaque"),
        SiteRule::All(rules) => list("and", rules, &site),
        SiteRule::Any(rules) => list("or", rules, &site),
    }
}

fn cargo(error: &CargoError) -> Message {
    let say = |id| text("refusal-cargo", id);
    match *error {
        CargoError::Occupied(_) => say("occupied"),
        CargoError::NoBlock(_) => say("no-block"),
        CargoError::Unloaded(_) => text("refusal", "unloaded"),
        CargoError::Loaded(_) => say("loaded"),
        CargoError::Damaged(_) => text("refusal", "damaged-save"),
        CargoError::TooFar(_) => text("refusal", "out-of-bounds"),
        CargoError::NoGroup(group) => say("no-group").with("group", group),
        CargoError::CannotFace(..) => say("cannot-face"),
        CargoError::NoSuchSetting => say("no-such-setting"),
        CargoError::TooManySamples(max) => say("too-many-samples").with("max", Count(max as u64)),
        CargoError::OutOfRange { min, max: u64::MAX } => say("too-low").with("min", Count(min)),
        CargoError::OutOfRange { min, max } => {
            say("out-of-range").with("min", Count(min)).with("max", Count(max))
        }
        // The rest are faults in how the block is defined, which a player can do nothing about.
        _ => say("faulty"),
    }
}
