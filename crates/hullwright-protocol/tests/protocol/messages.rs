use std::collections::BTreeSet;
use std::sync::Arc;

use hullwright_cargo::{CargoError, MachineKind, SlotId};
use hullwright_content::{Content, Locale, Message, Pack};
use hullwright_core::{Count, Decimal, EntityId, Face, GridId, Kelvin, Name, Quantity, Tile};
use hullwright_protocol::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("the gun is jammed")]
struct Jammed;

impl Custom for Jammed {
    const NAME: &str = "test.jammed";
}

impl PlayerMessage for Jammed {
    fn message(&self) -> Message {
        Message::new("jammed").with("count", Count(2))
    }
}

fn locale() -> Locale {
    let content = Content::load(&[Pack::from_yaml("- {type: entity, id: Anvil, name: old anvil}")]);
    Locale::load(
        &Arc::new(content),
        Locale::ENGLISH,
        &[LOCALE, "jammed = Jammed { $count } times."],
    )
}

/// At least one of each variant of a refusal, and of all that is in one.
fn samples() -> Vec<Refusal> {
    use Refusal::*;
    let (name, count, quantity) = (Name::new("Anvil"), Count(2), Quantity::units(3));
    let (entity, tile) = (EntityId::new(1.try_into().unwrap(), 0), Tile::new(1, 2));
    let (region, heat) = (tile.region(), Some(Kelvin(Decimal::whole(400))));
    let error = || Box::new(DataError { key: name, reason: "no".into() });
    let (switch, on) = (Switch::Open, true);
    #[rustfmt::skip]
    let mut all = vec![
        NoEntity(entity), Abstract(name), NoGrid(GridId(3)), OutOfBounds(tile), Unloaded(region),
        UnknownId { kind: name, id: name, meant: None },
        UnknownId { kind: name, id: name, meant: Some(name) },
        WrongSnapshot(region), Restore(RestoreError::Damaged), Restore(RestoreError::OutOfMemory),
        Restore(RestoreError::Unreadable(error())), BadCount { count, max: Count::MAX }, InsideItself,
        NoHands(entity), Incapacitated, TooFar, Obstructed(name), ShutAway, HandEmpty, HandsFull,
        Full(name), NoSuchPart, NotAnItem(name), Unremovable(name), CannotSwitch { switch, on },
        Already { switch, on }, NoFloor, Covered, NeedsTool(name), NeedsTool("Prying".into()),
        WelderUnlit, NotEnoughFuel { needed: quantity, held: quantity },
        NotEnoughStored { store: name, needed: count, held: count }, StoreFull(name),
        NoRoomFor(name), StationBusy, NeedsStation(name), RecipeLocked(name), NotCrew, NoJob, NoZone,
        NothingToBuild, CannotBecome(name), NoRecipeFor(name), WiresGuarded, Lacks(name),
        Lacks("Wires".into()), NothingToPour, NothingHappens, NoWayBack,
        StepDoesNotFit { wanted: vec![] }, StepDoesNotFit { wanted: vec![Wanted::Step(name); 3] },
        ConditionUnmet { condition: name, wanted: None }, BadSite { condition: name, wanted: None },
        BrokenRecipe { recipe: name, fault: RecipeFault::NoSteps }, NotAStructure(name),
        NotCraftable(name), NotAllowed(name), GhostInTheWay, NotOwnGhost, InsideContainer,
        AlreadyBuilding, AlreadyCrafting, Other("It is raining.".into()), Unreadable(error()),
        NoSystem(name), NoRoute(Default::default()), Refusal::custom(&Jammed),
    ];
    all.extend(
        Switch::ALL.into_iter().flat_map(|switch| [true, false].map(|on| MustBe { switch, on })),
    );
    #[rustfmt::skip]
    let limits = [
        Limit::Entities, Limit::Slots, Limit::Regions, Limit::Labels, Limit::StacksAtOnce,
        Limit::TilesAtOnce, Limit::TimedActions, Limit::Orders, Limit::Jobs, Limit::TreeLevels,
        Limit::CargoBlocks,
    ];
    all.extend(limits.map(|what| Refusal::over_limit(what, 5)));
    #[rustfmt::skip]
    let cargo = [
        CargoError::Occupied(tile), CargoError::NoBlock(tile), CargoError::Unloaded(region),
        CargoError::Loaded(region), CargoError::Damaged(tile), CargoError::TooFar(tile),
        CargoError::NoGroup(name), CargoError::CannotFace(MachineKind::Valve, Face::Up),
        CargoError::NoSuchSetting, CargoError::TooManySamples(4), CargoError::SharedSlot(SlotId(1)),
        CargoError::OutOfRange { min: 1, max: 9 }, CargoError::OutOfRange { min: 1, max: u64::MAX },
    ];
    all.extend(cargo.map(Cargo));
    #[rustfmt::skip]
    let filters = [
        ItemFilter::Stack(name), ItemFilter::Prototype(name), ItemFilter::Component(name),
        ItemFilter::tag(name), ItemFilter::Tags { all: vec![name; 2], any: vec![name; 2] },
        ItemFilter::Tags { all: vec![], any: vec![] },
    ];
    let items = filters.map(|filter| Need::Item { filter, amount: count, store: None });
    #[rustfmt::skip]
    let needs = [
        Need::Tool { quality: name, fuel: quantity }, Need::Assembly(name), Need::Signal(name),
        Need::Temperature { min: heat, max: None }, Need::Temperature { min: None, max: heat },
        Need::Temperature { min: None, max: None },
    ];
    all.extend(needs.map(|need| StepDoesNotFit { wanted: vec![Wanted::Need(need)] }));
    #[rustfmt::skip]
    let shortages = [
        Shortage::Items(Want::Item(ItemFilter::Stack(name)), count), Shortage::Tool(Want::Tool(name)),
        Shortage::Items(Want::Reagent(name), count), Shortage::Tool(Want::Uses(name)),
        Shortage::Reagent(name, quantity), Shortage::Prototype(name, count),
    ];
    all.extend(items.map(Shortage::Step).into_iter().chain(shortages).map(Refusal::no_materials));
    let members = [None, Some(Requirement::Intact)];
    let members = members.map(|requirement| Unmet { condition: name, requirement }).to_vec();
    #[rustfmt::skip]
    let requirements = [
        Requirement::Switch { switch, on }, Requirement::FrameComplete, Requirement::Tag(name),
        Requirement::Wires { cut: true }, Requirement::Wires { cut: false },
        Requirement::Container { container: name, filled: true },
        Requirement::Container { container: name, filled: false },
        Requirement::Reagent { solution: name, reagent: name, quantity },
        Requirement::OnTile { component: name, present: true },
        Requirement::OnTile { component: name, present: false },
        Requirement::Drained { solution: name }, Requirement::Any(vec![]),
        Requirement::All(members.clone()), Requirement::Any(members),
    ];
    all.extend(requirements.map(|it| ConditionUnmet { condition: name, wanted: Some(it.into()) }));
    #[rustfmt::skip]
    let rules = [
        SiteRule::Clear { mobs: true, allow_space: false, allow_flimsy: false },
        SiteRule::NoFloor, SiteRule::Without(name), SiteRule::With(name), SiteRule::Floor(vec![name; 2]),
        SiteRule::User(Whitelist::default()), SiteRule::Any(vec![]),
        SiteRule::All(vec![SiteRule::OnWall; 2]), SiteRule::Any(vec![SiteRule::OnWall; 2]),
    ];
    all.extend(rules.map(|it| BadSite { condition: name, wanted: Some(it.into()) }));
    all
}

#[test]
fn every_refusal_has_a_message() {
    let (locale, mut seen) = (locale(), BTreeSet::new());
    for refusal in samples() {
        assert!(locale.has(refusal.fluent_id().unwrap()), "{refusal:?}");
        // A message that is missing shows as its id, and a variable as its name in braces.
        let text = locale.plain(&refusal.message());
        let is_whole = !text.contains("hullwright-") && !text.contains(['{', '`', '\n']);
        assert!(is_whole && text.ends_with(['.', '?']), "{refusal:?}: {text}");

        let bytes = postcard::to_stdvec(&refusal).unwrap();
        seen.insert(bytes[0]);
        assert_eq!(postcard::from_bytes(&bytes), Ok(refusal));
    }
    // Postcard starts with the number of the variant, so this finds one that has no sample.
    for variant in (0..128).filter(|variant| !seen.contains(variant)) {
        let error = postcard::from_bytes::<Refusal>(&[variant]).unwrap_err();
        assert_eq!(error, postcard::Error::SerdeDeCustom, "variant {variant}");
    }
}

#[test]
fn players_and_developers_get_their_own_words() {
    let steel =
        Need::Item { filter: ItemFilter::Stack("Steel".into()), amount: Count(2), store: None };
    let tool = Need::Tool { quality: "Prying".into(), fuel: Quantity::ZERO };
    let cases = [
        (
            Refusal::Obstructed("Anvil".into()),
            "The old anvil is in the way.",
            "`Anvil` is in the way",
        ),
        (
            Refusal::StepDoesNotFit { wanted: [steel, tool].map(Wanted::Need).to_vec() },
            "That does not fit. It takes 2 × Steel or a crowbar.",
            "that does not fit; it takes a stack of 2 Steel, or a tool for Prying",
        ),
        (
            Refusal::ConditionUnmet { condition: "Moon".into(), wanted: None },
            "First, something else has to be done.",
            "first, the condition `Moon` must hold",
        ),
        (Refusal::custom(&Jammed), "Jammed 2 times.", "the gun is jammed"),
    ];
    for (refusal, player, developer) in cases {
        assert_eq!(locale().plain(&refusal.message()), player);
        assert_eq!(refusal.to_string(), developer);
    }
    assert_eq!(Refusal::custom(&Jammed).read(), Some(Jammed));
    assert_eq!(
        Refusal::NotAllowed("Wall".into()).fluent_id(),
        Some("construction-system-cannot-start")
    );
}
