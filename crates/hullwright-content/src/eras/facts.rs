//! What the loader knows of the game's format: how fields inherit, which have been renamed, and what
//! in content shows that a rule holds. This file is data; nothing else names these things.

use std::sync::LazyLock;

use super::{Eras, Rule};
use crate::schema::{Class, Field, Inheritance, Schema, Type};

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

/// How fields inherit in content that has no C# to say.
pub(crate) fn inheritance(eras: &Eras) -> &'static Schema {
    static BOTH: LazyLock<[Schema; 2]> = LazyLock::new(|| [false, true].map(usual_inheritance));
    &BOTH[usize::from(eras.follows(Rule::PushedThresholds))]
}

fn usual_inheritance(pushes_thresholds: bool) -> Schema {
    use Inheritance::{Never, Push};
    let kinds = [
        ("entity", "categories", Never),
        ("entity", "components", Push(1)),
        ("randomHumanoidSettings", "components", Push(1)),
        ("wireLayout", "wires dummyWires", Never),
        ("latheRecipePack", "recipes", Push(1)),
        ("loadoutGroup", "loadouts", Push(1)),
        ("emoteSounds", "sounds", Push(1)),
        ("startingGear", "equipment inhand storage", Push(1)),
        ("cloningSettings", "components eventComponents", Push(1)),
        ("markingsGroup", "limits appearances", Push(1)),
        ("reagent", "metabolisms", Push(2)),
    ];
    let components = [
        ("Fixtures", "fixtures", Never),
        ("UserInterface", "interfaces", Push(1)),
        ("ActionGrant", "actions", Push(1)),
        ("ItemActionGrant", "actions", Push(1)),
        ("VisualOrgan", "data", Push(1)),
        ("VisualOrganMarkings", "markingData", Push(1)),
        ("Solution", "solution", Push(1)),
        ("Destructible", if pushes_thresholds { "thresholds" } else { "" }, Push(1)),
    ];
    let add = |class: &mut Class, keys: &str, inheritance| {
        for key in keys.split_whitespace() {
            let is_registry = key == "components" && class.name != "cloningSettings";
            let value = if is_registry { Type::Components } else { Type::Any };
            class.put(Field { inheritance, ..Field::new(key.into(), value) });
        }
    };
    let mut schema = Schema::default();
    kinds.into_iter().for_each(|(name, keys, how)| add(schema.declare_kind(name), keys, how));
    components
        .into_iter()
        .for_each(|(name, keys, how)| add(schema.declare_component(name), keys, how));
    schema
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
