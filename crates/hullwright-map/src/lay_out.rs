//! Puts a map into a world, with the commands that any host has.

use std::collections::BTreeMap;

use foldhash::HashMap;
use hullwright_content::{Node, Problem};
use hullwright_core::view::Place;
use hullwright_core::{
    Count, EntityId, GridId, GridPose, Length, Name, Position, Tile, Value, name,
};
use hullwright_world::{Command, Refusal, Switch, World};

use crate::{Map, MapEntity, Uid};

/// What became of a map's grids and entities in a world.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The largest grid is [`GridId::MAIN`], and the others follow. What is on no grid is on one after the last.
    pub grids: BTreeMap<Uid, GridId>,
    /// Each entity that was spawned.
    pub entities: HashMap<Uid, EntityId>,
    /// Why any other was not, once for each cause.
    pub problems: Vec<Problem>,
}

/// The fields of components that only change a look, each with its appearance key.
const LOOKS: [(&str, &str, &str); 2] = [
    ("AtmosPipeColor", "color", "enum.PipeColorVisuals.Color"),
    ("AtmosPipeLayers", "pipeLayer", "enum.AtmosPipeLayerVisuals.Layer"),
];

/// A number that depends only on where an entity is, so that saving a map again does not change its picture.
fn scramble(entity: &MapEntity) -> i64 {
    let [Length(x), Length(y)] = entity.offset;
    (x.wrapping_mul(0x2C1B_3C6D) ^ y.wrapping_mul(0x297A_2D39))
        .cast_unsigned()
        .rotate_left(15)
        .into()
}

/// Where the children of an entity go.
#[derive(Clone, Copy)]
enum Ground {
    Grid(GridId),
    Holder(EntityId, Position),
}

struct Builder<'m, 'w> {
    map: &'m Map,
    world: &'w mut World,
    layout: Layout,
    /// How many entities each cause has kept out, and the first of them.
    refused: BTreeMap<String, (usize, &'m MapEntity)>,
}

impl Map {
    /// Lays its floors and spawns its entities. It takes the grids from [`GridId::MAIN`] on, so the world should be empty.
    pub fn lay_out(&self, world: &mut World) -> Layout {
        let mut builder =
            Builder { map: self, world, layout: Layout::default(), refused: BTreeMap::new() };
        builder.lay_grids();
        builder.spawn_all();
        let Builder { mut layout, refused, .. } = builder;
        layout.problems.extend(refused.into_iter().map(|(cause, (count, first))| {
            let more =
                if count > 1 { format!(", and {} more like it", count - 1) } else { String::new() };
            let text = format!("entity {}{more}: {cause}", first.uid);
            Problem::error(text).at(self.locate(first.written.span()))
        }));
        layout
    }
}

impl<'m> Builder<'m, '_> {
    fn refuse(&mut self, entity: &'m MapEntity, cause: String) {
        self.refused.entry(cause).or_insert((0, entity)).0 += 1;
    }

    fn lay_grids(&mut self) {
        let mut grids = Vec::from_iter(self.map.grids());
        grids.sort_by_key(|grid| std::cmp::Reverse(grid.tiles.len()));
        for (grid, own) in (0..).map(GridId).zip(grids) {
            let Some(entity) = self.map.entity(own.uid) else { continue };
            self.layout.grids.insert(own.uid, grid);
            let [x, y] = entity.offset;
            let pose =
                Command::SetGrid { grid, pose: GridPose { x, y, rotation: entity.rotation } };
            let floors = own.tiles.iter().map(|tile| {
                let at = Tile { grid, ..Tile::new(tile.x, tile.y) };
                Command::lay_floor(tile.floor, at, at)
            });
            for command in [pose].into_iter().chain(floors) {
                if let Err(refusal) = self.world.apply(command) {
                    self.refuse(entity, refusal.to_string());
                }
            }
        }
    }

    /// Parents come before their children, and of siblings the lower number comes first.
    fn spawn_all(&mut self) {
        let mut children = BTreeMap::<_, Vec<_>>::new();
        self.map.entities().iter().for_each(|it| children.entry(it.parent).or_default().push(it));
        children.values_mut().for_each(|all| all.sort_unstable_by_key(|it| it.uid));
        let space = GridId(u16::try_from(self.layout.grids.len()).unwrap_or(u16::MAX));
        _ = self.world.apply(Command::SetGrid { grid: space, pose: GridPose::default() });
        let mut waiting = vec![(None, Ground::Grid(space))];
        while let Some((parent, ground)) = waiting.pop() {
            for entity in children.remove(&parent).unwrap_or_default() {
                let own = match (self.layout.grids.get(&entity.uid), entity.prototype) {
                    (Some(&grid), _) => Some(Ground::Grid(grid)),
                    _ if entity.component("Map").is_some() => Some(ground),
                    (None, None) => Some(ground),
                    (None, Some(prototype)) => self.spawn(entity, prototype, ground),
                };
                let key = Some(entity.uid);
                waiting.extend(own.filter(|_| children.contains_key(&key)).map(|own| (key, own)));
            }
        }
        // What a deleted entity holds goes with it, as in the game.
        let orphans =
            children.into_iter().filter(|(parent, _)| parent.is_some_and(|it| !self.is_lost(it)));
        for entity in Vec::from_iter(orphans.flat_map(|(_, all)| all)) {
            self.refuse(entity, "its parent is not in the map, or could not be spawned".into());
        }
    }

    fn is_lost(&self, uid: Uid) -> bool {
        let ancestors = std::iter::successors(Some(uid), |&it| self.map.entity(it)?.parent);
        ancestors.take(hullwright_content::limits::NESTING).any(|it| self.map.is_deleted(it))
    }

    fn spawn(&mut self, entity: &'m MapEntity, prototype: Name, ground: Ground) -> Option<Ground> {
        let [x, y]: [Length; 2] = entity.offset;
        let (at, inside) = match ground {
            Ground::Grid(grid) => (Position { grid, deck: 0, x, y }, None),
            Ground::Holder(holder, at) => {
                (at.offset(x, y), self.container(entity).map(|it| (holder, it)))
            }
        };
        let place =
            inside.map_or(at.into(), |(holder, container)| Place::Inside(holder, container));
        match self.create(entity, prototype, place) {
            Ok(id) => {
                self.layout.entities.insert(entity.uid, id);
                Some(Ground::Holder(id, at))
            }
            Err(refusal) => {
                self.refuse(entity, refusal.to_string());
                None
            }
        }
    }

    /// The container of its parent that lists it.
    fn container(&self, entity: &MapEntity) -> Option<Name> {
        let all =
            self.map.entity(entity.parent?)?.component("ContainerContainer")?.get("containers")?;
        let lists_it = |container: &Node| {
            let listed = ["ent", "ents"].into_iter().filter_map(|key| container.get(key));
            listed
                .flat_map(Node::values)
                .any(|it| it.read::<Uid>().is_ok_and(|it| it == entity.uid))
        };
        Some(all.entries().iter().find(|it| lists_it(&it.value))?.key)
    }

    fn create(
        &mut self,
        entity: &MapEntity,
        prototype: Name,
        place: Place,
    ) -> Result<EntityId, Refusal> {
        let field = |component, key| entity.component(component)?.get(key);
        let def = self.world.rules().find_entity(prototype)?;
        let (most, is_random) = (def.max_count(), def.has_component(name!("RandomSprite")));
        let count = field("Stack", "count").and_then(|it| it.read::<Count>().ok());
        let count = count.map(|count| count.clamp(Count::ONE, most));
        let id = self.world.create(Command::Spawn {
            prototype,
            place,
            rotation: entity.rotation,
            count,
        })?;
        let flag = |component, key| field(component, key)?.read::<bool>().ok();
        let door = field("Door", "state").and_then(Node::text);
        let switches = [
            (Switch::Anchored, flag("Transform", "anchored")),
            (Switch::Locked, flag("Lock", "locked")),
            (
                Switch::Open,
                flag("EntityStorage", "open").or(door.map(|it| it == "Open" || it == "Opening")),
            ),
            (Switch::Welded, flag("Weldable", "isWelded").or(door.map(|it| it == "Welded"))),
            (Switch::Bolted, flag("DoorBolt", "boltsDown")),
            (Switch::PanelOpen, flag("WiresPanel", "open")),
        ];
        for (switch, on) in switches.into_iter().filter_map(|(switch, on)| Some((switch, on?))) {
            // A map keeps overrides of components that its prototype has since lost.
            _ = self.world.apply(Command::SetSwitch { entity: id, switch, on });
        }
        let given = LOOKS
            .iter()
            .filter_map(|&(component, key, shown)| Some((shown, field(component, key)?.text()?)));
        let given = given.map(|(shown, text)| (shown, Value::spelt(&text)));
        let seed = is_random.then(|| ("enum.RandomSpriteVisuals.Seed", scramble(entity).into()));
        let is_written =
            field("Paper", "content").map(|_| ("enum.PaperVisuals.Status", "Written".into()));
        for (key, value) in given.chain(seed).chain(is_written) {
            _ = self.world.apply(Command::SetAppearance {
                entity: id,
                key: key.into(),
                value: Some(value),
            });
        }
        Ok(id)
    }
}
