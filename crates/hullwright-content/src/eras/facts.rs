//! What the loader knows of the game's format: how fields inherit, which have been renamed, and what
//! in content shows that a rule holds. This file is data; nothing else names these things.

use super::{Eras, Rule};

/// Kinds whose `parent` is known to name a prototype of the same kind.
#[rustfmt::skip]
pub(crate) const INHERITING: &[&str] = &[
    "entity", "stack", "material", "latheRecipe", "latheRecipePack", "tile", "reagent", "decal",
    "alert", "cargoProduct", "cloningSettings", "emoteSounds", "injectorMode", "loadoutGroup",
    "markingsGroup", "polymorph", "randomHumanoidSettings", "startingGear",
    "stationAiCustomization", "wireLayout", "jobIcon", "healthIcon", "satiationIcon",
    "securityIcon", "factionIcon", "debugIcon", "ssdIcon", "construction",
];

/// Kinds on which the game ignores `parent`. A kind in neither list inherits if the parent exists.
pub(crate) const NOT_INHERITING: &[&str] = &["Tag", "tool"];

/// How a field of the parent gets into the child.
#[derive(Clone, Copy)]
pub(crate) enum Inheritance {
    /// Copied if the child lacks it.
    Fill,
    Never,
    /// A list is appended to the child's; a mapping fills in the child's, this many levels deep.
    Push(usize),
    /// A list of components, folded by type.
    Components,
}

pub(crate) fn field_inheritance(kind: &str, key: &str) -> Inheritance {
    match (kind, key) {
        (_, "abstract" | "parent")
        | ("entity", "categories")
        | ("wireLayout", "wires" | "dummyWires") => Inheritance::Never,
        ("entity" | "randomHumanoidSettings", "components") => Inheritance::Components,
        ("latheRecipePack", "recipes")
        | ("loadoutGroup", "loadouts")
        | ("emoteSounds", "sounds")
        | ("startingGear", "equipment" | "inhand" | "storage")
        | ("cloningSettings", "components" | "eventComponents")
        | ("markingsGroup", "limits" | "appearances") => Inheritance::Push(1),
        ("reagent", "metabolisms") => Inheritance::Push(2),
        _ => Inheritance::Fill,
    }
}

pub(crate) fn component_inheritance(component: &str, key: &str, eras: &Eras) -> Inheritance {
    match (component, key) {
        ("Fixtures", "fixtures") => Inheritance::Never,
        ("UserInterface", "interfaces")
        | ("ActionGrant" | "ItemActionGrant", "actions")
        | ("VisualOrgan", "data")
        | ("VisualOrganMarkings", "markingData")
        | ("Solution", "solution") => Inheritance::Push(1),
        ("Destructible", "thresholds") if eras.follows(Rule::PushedThresholds) => {
            Inheritance::Push(1)
        }
        _ => Inheritance::Fill,
    }
}

/// A field of a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldName {
    /// The type of the component.
    pub component: &'static str,
    /// The key of the field.
    pub key: &'static str,
}

/// A field that has had another name, or has been on another component, in some version of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rename {
    /// What it is in Hullwright's own format.
    pub ours: FieldName,
    /// What it is in that version.
    pub other: FieldName,
    /// If it is not on the component itself, the mappings on each of whose values it is.
    pub within: &'static [&'static str],
}

const fn rename(component: &'static str, ours: &'static str, other: &'static str) -> Rename {
    let (ours, other) = (FieldName { component, key: ours }, FieldName { component, key: other });
    Rename { ours, other, within: &[] }
}

const fn of_part(ours: &'static str, other: &'static str) -> Rename {
    let within = &["tagRequirements", "componentRequirements"];
    Rename { within, ..rename("MachineBoard", ours, other) }
}

/// Every field that goes by two names. Which one a pack uses is decided for each.
pub const RENAMES: [Rename; 8] = [
    rename("Tool", "speedModifier", "speed"),
    rename("Welder", "fuelSolutionName", "fuelSolution"),
    rename("MachineBoard", "stackRequirements", "materialRequirements"),
    of_part("amount", "Amount"),
    of_part("defaultPrototype", "DefaultPrototype"),
    of_part("examineName", "ExamineName"),
    rename("Temperature", "currentTemperature", "temperature"),
    Rename {
        other: FieldName { component: "Injurable", key: "damageContainer" },
        ..rename("Damageable", "damageContainer", "")
    },
];

/// Something that content can be seen to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Of2021,
    After2021,
    /// It has a kind of prototype that only Space Station 14 has.
    TheGame,
    RatedParts,
    Wires,
    WiresPanel,
    Damageable,
    Injurable,
    /// It has something that came at about the time when thresholds began to be pushed.
    SummerOf2026,
    /// It has one of the parents that exist to push a threshold.
    HealthParent,
    SmoothingStates,
    SmoothingBase,
    Overkill,
}

impl Sign {
    pub(super) const COUNT: usize = Self::Overkill as usize + 1;
}

/// What is written, where that is a [`Sign`].
#[derive(Clone, Copy)]
pub(super) enum Written {
    Kind(&'static str),
    /// A field of a prototype of a kind.
    KindField(&'static str, &'static str),
    /// An entity whose id starts so.
    IdPrefix(&'static str),
    Component(&'static str),
    Field(&'static str, &'static str),
}

pub(super) const SIGNS: &[(Written, Sign)] = &[
    (Written::Component("SnapGrid"), Sign::Of2021),
    (Written::Field("Physics", "fixtures"), Sign::Of2021),
    (Written::Kind("tool"), Sign::After2021),
    (Written::Component("Fixtures"), Sign::After2021),
    (Written::Field("Transform", "anchored"), Sign::After2021),
    (Written::Field("Tool", "speedModifier"), Sign::After2021),
    (Written::Field("MachineBoard", "stackRequirements"), Sign::After2021),
    (Written::Kind("gameMap"), Sign::TheGame),
    (Written::Kind("gamePreset"), Sign::TheGame),
    (Written::Kind("startingGear"), Sign::TheGame),
    (Written::Kind("vendingMachineInventory"), Sign::TheGame),
    (Written::Kind("machinePart"), Sign::RatedParts),
    (Written::Component("MachinePart"), Sign::RatedParts),
    (Written::Component("Wires"), Sign::Wires),
    (Written::Component("WiresPanel"), Sign::WiresPanel),
    (Written::Component("Damageable"), Sign::Damageable),
    (Written::Component("Injurable"), Sign::Injurable),
    (Written::Component("Injurable"), Sign::SummerOf2026),
    (Written::KindField("construction", "parent"), Sign::SummerOf2026),
    (Written::IdPrefix("StructureHealth"), Sign::HealthParent),
    (Written::IdPrefix("BaseStructureHealth"), Sign::HealthParent),
    (Written::Field("Destructible", "generateOverkillThreshold"), Sign::Overkill),
    (Written::Field("IconSmooth", "states"), Sign::SmoothingStates),
    (Written::Field("IconSmooth", "base"), Sign::SmoothingBase),
];
