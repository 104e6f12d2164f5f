//! Random graphs, and random commands that mostly make sense.

use hullwright::prelude::*;
use hullwright::world::RegionSnapshot;
use hullwright::world::cargo::{Refit, Setting};
use hullwright::world::solver::Move;
use hullwright::{Decimal, Face, Kelvin, Length};
use proptest::prelude::*;
use proptest::sample::select;

const NODES: usize = 4;

/// What the commands use besides the built-in pack.
pub(crate) const PROPS: &str = "
- {type: entity, id: Bag, components: [{type: Item}, {type: Storage}]}
- {type: entity, id: Hub, components: [{type: Transform, anchored: true}, {type: Logistics, groups: {input: {slots: 2}}, faces: {all: input}, rate: 3}]}
";

const STEPS: &[&str] = &[
    "material: Steel, amount: 2",
    "material: Glass, store: a",
    "material: Cable, amount: 3, store: b",
    "tool: Screwing",
    "tool: Prying",
    "tool: Welding",
    "tag: Coil, store: a",
    "component: Storage, store: b",
    "component: ComputerBoard, store: a",
    "prototype: Probe",
    "minTemperature: 400",
];

const ACTIONS: &[&str] = &[
    "DeleteEntity {}",
    "DestroyEntity {}",
    "SpawnPrototype {prototype: SteelSheet, amount: 40}",
    "SpawnPrototype {prototype: Thing1}",
    "GivePrototype {prototype: CableCoil, amount: 35}",
    "GivePrototype {prototype: Bag}",
    "SpawnPrototypeAtContainer {prototype: GlassSheet, container: a}",
    "EmptyAllContainers {pickup: true}",
    "EmptyContainer {container: a}",
    "DeleteEntitiesInContainer {container: b}",
    "MoveContainer {from: a, to: b}",
    "MoveContainer {from: a, to: a}",
    "AddContainer {container: storagebase}",
    "SetStackCount {amount: 3}",
    "SetStackCount {amount: 0}",
    "SetAnchor {}",
    "SetAnchor {value: false}",
    "SnapToGrid {offset: Edge, southRotation: true}",
    "AppearanceChange {}",
    "DamageEntity {damage: {types: {Blunt: 30}}}",
    "BuildComputer {container: a}",
    "ChangeConstructionNodeBehavior {node: n1}",
];

const CONDITIONS: &[&str] = &["EntityAnchored {}", "ContainerEmpty {container: a}", "WirePanel {}"];

const TRAITS: &[&str] = &[
    "Item",
    "Stack, stackType: Rod, count: 2",
    "Storage",
    "Strap",
    "Anchorable",
    "WiresPanel",
    "EntityStorage",
    "MachineFrame",
    "Logistics, groups: {a: {slots: 2, stacks: 2}}, faces: {all: a}, rate: 7",
    "Fixtures, fixtures: {body: {layer: [WallLayer]}}",
    "Destructible, thresholds: [{trigger: !type:DamageTrigger {damage: 20}, behaviors: [
      !type:SpawnEntitiesBehavior {spawn: {SteelRod: {min: 0, max: 9}}}, !type:ChangeConstructionNodeBehavior {node: n2}]}]",
];

const SPAWNS: &[&str] = &[
    "Thing0",
    "Thing1",
    "Thing2",
    "Thing3",
    "Bag",
    "SteelSheet",
    "GlassSheet",
    "CableCoil",
    "FieldCoil",
    "Wrench",
    "Welder",
    "Probe",
    "HelmBoard",
    "ShieldBoard",
    "Airlock",
    "Wall",
    "ShieldGenerator",
    "Crate",
];

const ORDERS: &[&str] =
    &["SmeltIron", "SmeltCopper", "BurnCoal", "Hammer", "Wrench", "DrawCable", "Roast", "poison"];

fn tagged(choices: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    let one = select(choices).prop_map(|text| format!("!type:{text}"));
    prop::collection::vec(one, 0..=most).prop_map(|all| format!("[{}]", all.join(", ")))
}

fn edge() -> impl Strategy<Value = String> {
    let step = (select(STEPS), select(&["0", "0.05", "0.2"][..]), tagged(ACTIONS, 1))
        .prop_map(|(kind, time, done)| format!("{{{kind}, doAfter: {time}, completed: {done}}}"));
    (0..NODES, prop::collection::vec(step, 1..3), tagged(CONDITIONS, 1), tagged(ACTIONS, 2))
        .prop_map(|(to, steps, conditions, done)| {
            format!(
                "{{to: n{to}, steps: [{}], conditions: {conditions}, completed: {done}}}",
                steps.join(", ")
            )
        })
}

/// One graph, an entity for each of its nodes, and recipes, to go on top of the built-in pack.
pub(crate) fn content() -> impl Strategy<Value = String> {
    let entity = select(
        &["Thing0", "Thing1", "Thing2", "Thing3", "null", "!type:BoardNodeEntity {container: a}"][..],
    );
    let actions = prop_oneof![3 => Just("[]".to_owned()), 1 => tagged(ACTIONS, 1)];
    let node = (
        entity,
        actions,
        prop::collection::vec(edge(), 1..4),
        prop::sample::subsequence(TRAITS, 0..5),
    );
    prop::collection::vec(node, NODES).prop_map(|nodes| {
        let mut yaml = PROPS.to_owned();
        let mut graph = "- type: constructionGraph\n  id: G\n  start: s\n  graph:\n".to_owned();
        graph += "  - {node: s, edges: [{to: first, steps: [{material: Steel, doAfter: 0.1}, {material: Glass, store: a}]}]}\n";
        graph += "  - {node: first, entity: Thing0}\n";
        for (n, (entity, actions, edges, traits)) in nodes.into_iter().enumerate() {
            graph += &format!("  - {{node: n{n}, entity: {entity}, actions: {actions}, edges: [{}]}}\n", edges.join(", "));
            let traits: String = traits.iter().map(|text| format!(", {{type: {text}}}")).collect();
            yaml += &format!(
                "- {{type: entity, id: Thing{n}, components: [{{type: Construction, graph: G, node: n{n}}}, \
                 {{type: Appearance}}, {{type: Damageable}}, {{type: Temperature}}{traits}]}}\n"
            );
        }
        for kind in ["Item", "Structure"] {
            yaml += &format!("- {{type: construction, id: {kind}, graph: G, startNode: s, targetNode: first, objectType: {kind}}}\n");
        }
        yaml + &graph
    })
}

/// Raw numbers, which [`Dice::commands`] reads in the light of a world.
pub(crate) type Roll = [u16; 5];

/// Makes commands for a crowded spot on the border of four regions.
#[derive(Default)]
pub(crate) struct Dice {
    pub(crate) unloaded: Vec<RegionSnapshot>,
}

pub(crate) fn pick<T: Copy>(choices: &[T], roll: u16) -> Option<T> {
    choices.get(usize::from(roll) % choices.len().max(1)).copied()
}

impl Dice {
    pub(crate) fn commands(&mut self, world: &World, [verb, a, b, c, d]: Roll) -> Vec<Command> {
        let ids = |keep: fn(&EntityRef<'_>) -> bool| {
            world.entities().filter(keep).map(EntityRef::id).collect::<Vec<_>>()
        };
        let at = Position::default()
            .offset(Length(i32::from(c % 5) * 300 - 600), Length(i32::from(d % 5) * 300 - 600));
        let Some(user) = pick(&ids(|e| e.is_actor()), a).filter(|_| verb % 100 != 99) else {
            return self.unloaded.pop().map_or(vec![Command::spawn_actor(at)], |region| {
                vec![Command::Load { region: region.into() }]
            });
        };
        let any = pick(&ids(|_| true), b).unwrap_or(user);
        let target = pick(
            &ids(|e| e.ghost().is_some() || e.node().is_some() && !e.def().id.contains("Rod")),
            b,
        )
        .unwrap_or(any);
        let (act, held) = (|act| Command::Act { user, act }, Place::Inside(user, HANDS.into()));
        let prototype = pick(SPAWNS, c).unwrap();
        let container =
            pick(&["a", "storagebase", "strap", "entity_storage", "inventory", "escrow"], d)
                .unwrap()
                .into();
        vec![match verb % 100 {
            0..40 => return fitting_click(world, user, target, c),
            40..48 => act(Act::Use { target: if d % 2 == 0 { target } else { any } }),
            48..56 => Command::spawn(prototype, at),
            56..60 => Command::spawn(prototype, held),
            60..62 => Command::Stock {
                prototype: pick(&SPAWNS[4..], c).unwrap().into(),
                count: Count((d % 70).into()),
                place: Place::Inside(any, container),
            },
            62..66 => act(Act::PlaceGhost {
                recipe: pick(&["Structure", "Wall", "Computer"], b).unwrap().into(),
                at,
                facing: Direction::East,
            }),
            66..70 => act(Act::Craft {
                recipe: pick(&["Item", "SteelRod", "FieldCoil"], b).unwrap().into(),
            }),
            70..73 => act(Act::PickUp { item: any }),
            73 => act(Act::Take { from: any, container, slot: 0 }),
            74..76 => act(Act::Drop),
            76 => act(Act::Wear),
            77 => act(Act::Split { count: Count((c % 4).into()) }),
            78 => act(Act::SwitchHand { hand: (c % 3) as u8 }),
            79 => act(Act::Cancel),
            80 => act(Act::Deconstruct { target }),
            81..83 => act(Act::Set {
                target: any,
                switch: pick(&Switch::ALL[..11], c).unwrap(),
                on: d % 2 == 0,
            }),
            83 => Command::SetSwitch {
                entity: any,
                switch: pick(&Switch::ALL[..7], c).unwrap(),
                on: d % 2 == 0,
            },
            84..87 => Command::Move { entity: if a % 2 == 0 { user } else { any }, to: at.into() },
            87..89 => Command::Move {
                entity: any,
                to: Place::Inside(if c % 2 == 0 { target } else { user }, container),
            },
            89..91 => Command::Delete { entity: any },
            91..94 => Command::Damage {
                entity: any,
                damage: vec![("Blunt".into(), Quantity::units((c % 250).into()))],
                ignore_resistances: false,
            },
            94..96 => {
                Command::SetTemperature { entity: target, temperature: Kelvin(Decimal::whole(450)) }
            }
            96 => Command::Attach {
                entity: any,
                key: "mark".into(),
                value: Some(i64::from(c % 2).into()),
            },
            97 => Command::SetFloor {
                from: at.tile(),
                to: at.tile(),
                floor: (a % 2 == 0).then(|| "Deck".into()),
            },
            _ => Command::Unload { region: at.tile().region() },
        }]
    }
}

impl Dice {
    /// Work for crew and stations, and the rest of what a host may do.
    pub(crate) fn jobs(&self, world: &World, [verb, a, b, c, d]: Roll) -> Vec<Command> {
        let ids = |keep: fn(&EntityRef<'_>) -> bool| {
            Vec::from_iter(world.entities().filter(keep).map(EntityRef::id))
        };
        let at = Tile::new(i32::from(c % 7) - 3, i32::from(d % 5) - 2).centre();
        let Some((user, any)) = pick(&ids(|e| e.is_actor()), a).zip(pick(&ids(|_| true), b)) else {
            return Vec::new();
        };
        let item = pick(&["SteelSheet", "SteelRod", "IronOre", "Coal", "Hammer", "FieldCoil"], c)
            .unwrap()
            .into();
        let (built, station) = (
            pick(&ids(|e| e.node().is_some()), b).unwrap_or(any),
            pick(&ids(|e| !e.crafts_here().is_empty()), b).unwrap_or(any),
        );
        let (count, act) = (Count((d % 9).into()), |act| Command::Act { user, act });
        vec![match verb % 20 {
            0 => Command::Enlist { entity: user, traits: (d % 4 > 0).then(Default::default) },
            1..3 => Command::assign(
                user,
                Goal::BuildAt {
                    structure: pick(&["Wall", "Crate", "Duct", "Furnace"], b).unwrap().into(),
                    at,
                    facing: Direction::North,
                },
            ),
            3..5 => {
                Command::assign(if a % 2 == 0 { user } else { built }, Goal::Have { item, count })
            }
            5 => Command::assign(built, Goal::Dismantle),
            6 => Command::assign(built, Goal::Repair),
            7 => Command::assign(user, Goal::Go(at.tile())),
            8..11 => {
                return Vec::from_iter(
                    pick(&Vec::from_iter(world.jobs().map(|job| job.id())), b)
                        .map(|job| Command::CancelJob { job }),
                );
            }
            11 => Command::Stock { prototype: item, count, place: at.into() },
            12 => act(Act::Order { target: station, order: pick(ORDERS, c).unwrap().into() }),
            13 => act(Act::Stow {
                from: any,
                slot: (a % 2 == 0).then(|| ("input".into(), u32::from(c % 3))),
                count,
            }),
            14 => act(Act::Unstow { slot: u32::from(c % 3), count }),
            15 => act(Act::Wire { target: built, wire: u32::from(c % 5), cut: d % 2 == 0 }),
            16 => Command::AddReagent {
                entity: any,
                solution: "Welder".into(),
                reagent: "WeldingFuel".into(),
                quantity: Quantity::units(d.into()),
            },
            17 => Command::Consume { entity: station, container: "input".into(), count },
            18 => Command::SetNode {
                entity: built,
                node: pick(&["start", "frame", "girder", "n1"], c).unwrap().into(),
            },
            _ => Command::SetGrid { grid: at.tile().grid, pose: Default::default() },
        }]
    }
}

const CARGO: &[&str] = &[
    "Duct",
    "Duct",
    "Duct",
    "Bin",
    "Hub",
    "Hub",
    "Hub",
    "Hub",
    "Silo",
    "Silo",
    "CargoExtractor",
    "CargoExtractor",
    "CargoInserter",
    "CargoInserter",
    "CargoSplitter",
    "CargoMerger",
    "CargoFilter",
    "CargoMeter",
    "CargoAccumulator",
    "CargoSource",
    "CargoVoider",
    "Thing0",
];

/// Builds, fills, sets up and disturbs cargo blocks, on the same spot.
pub(crate) fn cargo_command(world: &World, [verb, a, b, c, d]: Roll) -> Command {
    let tile = Tile::new(i32::from(a % 4) - 2, i32::from(b % 4) - 2);
    let rotation = pick(&Direction::ALL, d).unwrap().into();
    let Some(block) = world.cargo_on(tile) else {
        let prototype = pick(CARGO, c).unwrap().into();
        return Command::Spawn { prototype, place: tile.into(), rotation, count: None };
    };
    let (entity, prototype) =
        (block.id(), pick(&["Coal", "SteelSheet", "Bag", "Welder"], c).unwrap());
    let place = block.containers().next().map_or(tile.into(), |name| Place::Inside(entity, name));
    let refit = |refit| Command::Refit { entity, refit };
    match verb / 100 % 16 {
        0..4 => {
            Command::Stock { prototype: prototype.into(), count: Count((d % 70).into()), place }
        }
        4..7 => Command::spawn(prototype, place),
        7..9 => refit(Refit::Setting(Setting::Samples(vec![prototype.into()]))),
        9 => refit(Refit::Rate(Count((d % 40).into()))),
        10..13 => {
            let group = pick(&["input", "output", "inventory"], d).filter(|_| d % 7 > 0);
            refit(Refit::Face(pick(&Face::ALL[2..], c).unwrap(), group.map(Name::new)))
        }
        13 => Command::Rotate { entity, rotation },
        14 => Command::SetSwitch { entity, switch: Switch::Locked, on: d % 3 == 0 },
        _ => Command::Delete { entity },
    }
}

/// Hands an actor what one of an entity's next steps takes, and clicks.
fn fitting_click(world: &World, user: EntityId, target: EntityId, roll: u16) -> Vec<Command> {
    let (rules, entity) = (world.rules(), world.entity(target).unwrap());
    let ends: Vec<_> = entity.next_steps().map(|(edge, _)| rules[edge].to).collect();
    let item =
        match pick(&ends, roll).and_then(|end| entity.advise(end).ok()).map(|advice| advice.next) {
            Some(Move::Tool { quality, .. }) => rules.tools(quality).first().copied(),
            Some(Move::Insert { filter, .. }) => rules.ingredients(&filter).first().copied(),
            _ => rules.entity("SteelSheet"),
        };
    let (hands, count) =
        (Place::Inside(user, HANDS.into()), item.and_then(|def| def.stack).map(|_| Count(5)));
    let spawn = item.map(|def| Command::Spawn {
        prototype: def.id,
        place: hands,
        rotation: Default::default(),
        count,
    });
    let act = |act| Command::Act { user, act };
    [act(Act::Drop)].into_iter().chain(spawn).chain([act(Act::Use { target })]).collect()
}
