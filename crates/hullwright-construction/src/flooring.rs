//! Floors that are built. Each keeps an entity on its tile, so that it has a graph like any structure.

use hullwright_core::{EntityId, Name, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::system::hooks::Loaded;
use hullwright_kernel::system::{Change, Changes, Setup, State, System};
use hullwright_kernel::{EntityRef, Rules, WorldState};
use hullwright_protocol::{Command, Loss, Refusal, Switch};
use serde::{Deserialize, Serialize};

use crate::graph::NodeEntity;
use crate::recipe::{Recipe, RecipeRules};

/// The component `Flooring`: while the entity stands, its tile has this floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flooring {
    /// The `tile` prototype.
    pub tile: Name,
    /// What is left if such a floor is taken up that was never built. With none, empty space is.
    pub over: Option<Name>,
}

/// The state of an entity that has laid its floor. Saves hold these field names.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Laid {
    at: Tile,
    floor: Name,
    over: Option<Name>,
}

impl State for Laid {
    const NAME: &'static str = "hullwright.construction.flooring";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Floors {}

impl State for Floors {
    const NAME: &'static str = "hullwright.construction.floors";
}

impl System for Floors {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.component("Flooring", &["tile", "over"], |node, def, reader| {
            let (tile, over) = (node.required("tile")?, node.optional("over")?);
            for written in ["tile", "over"].into_iter().filter_map(|key| node.get(key)) {
                let id: Name = written.read()?;
                if id != Rules::FLOOR && reader.catalog().floor(id).is_none() {
                    return Err(written.expected("the id of a `tile`"));
                }
            }
            def.insert_part(Flooring { tile, over });
            Ok(())
        });
        setup.entity_state::<Laid>().not_copied().on_removed(|world, removal, laid| {
            if !removal.is_unloaded {
                take_up(world, laid);
            }
        });
        setup.listen(Changes::ENTERED | Changes::FLOORS, |def| def.flooring().is_some());
        // A world with no built floor need not hear of each tile that a host lays.
        setup.on_start(|world| world.set_listening::<Self>(Changes::ENTERED));
        setup.on::<Loaded>(|world, hook| {
            if hook.entities.iter().any(|&id| world.state::<Laid>(id).is_some()) {
                watch_floors(world);
            }
        });
        setup.on_change(|world, change| match change {
            Change::Entered { entity, .. } => _ = lay(world, entity),
            Change::Floor { tile } => remove_covered(world, tile),
            _ => {}
        });
    }
}

fn watch_floors(world: &mut WorldState) {
    world.set_listening::<Floors>(Changes::ENTERED | Changes::FLOORS);
}

fn floor_of(world: &WorldState, tile: Tile) -> Option<Name> {
    world.floor(tile).map(|floor| floor.id)
}

fn lay(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = world.entity(id).filter(|it| it.holder().is_none() && it.ghost().is_none())?;
    let (flooring, at) = (entity.def().flooring()?, entity.position().tile());
    let over = entity.floor_beneath();
    if let Some(before) = world.take_state::<Laid>(id).filter(|before| before.at != at) {
        take_up(world, before);
    }
    watch_floors(world);
    world.lay_floor(at, at, Some(flooring.tile)).ok()?;
    // One tile has one such entity. The floor of the old one stays, under the new.
    remove_floorings(world, at, |_| true);
    world.set_state(id, Laid { at, floor: flooring.tile, over });
    world
        .run_command(Command::SetSwitch { entity: id, switch: Switch::Anchored, on: true })
        .ok()?;
    Some(())
}

fn take_up(world: &mut WorldState, Laid { at, floor, over }: Laid) {
    if floor_of(world, at) == Some(floor) {
        // It is refused only if that floor is no longer in the content, and then this one stays.
        _ = world.lay_floor(at, at, over);
    }
}

/// Deletes entities that have laid their floor, and leaves the tile's floor as it is.
fn remove_floorings(world: &mut WorldState, tile: Tile, is_old: impl Fn(&Laid) -> bool) {
    let old = world.entities_on(tile).filter(|entity| entity.state::<Laid>().is_some_and(&is_old));
    for id in Vec::from_iter(old.map(EntityRef::id)) {
        world.take_state::<Laid>(id);
        world.delete(id, Loss::Deleted);
    }
}

fn remove_covered(world: &mut WorldState, tile: Tile) {
    let floor = floor_of(world, tile);
    remove_floorings(world, tile, |laid| Some(laid.floor) != floor);
}

/// What the `Flooring` component gives a prototype.
#[easy_ext::ext(FlooringDef)]
pub impl EntityDef {
    /// Present if it is a floor.
    fn flooring(&self) -> Option<Flooring> {
        self.part().copied()
    }
}

/// An entity as a floor.
#[easy_ext::ext(FlooringEntity)]
pub impl EntityRef<'_> {
    /// The floor that its tile would have without it. `None` is empty space.
    fn floor_beneath(self) -> Option<Name> {
        let (at, own) = (self.position().tile(), self.def().flooring());
        let floor = floor_of(self.world(), at);
        let Some(own) = own.filter(|own| Some(own.tile) == floor) else { return floor };
        let laid = self.world().entities_on(at).find_map(|entity| entity.state::<Laid>());
        laid.filter(|laid| laid.at == at).map_or(own.over, |laid| laid.over)
    }
}

/// The entity that a recipe ends as, if that is a floor.
pub(crate) fn flooring_of<'r>(rules: &'r Rules, recipe: &Recipe) -> Option<&'r EntityDef> {
    let NodeEntity::Fixed(kind) = rules[recipe.target?].entity else { return None };
    Some(&rules[kind]).filter(|def| def.flooring().is_some())
}

/// The recipes for floors.
#[easy_ext::ext(FlooringRules)]
pub impl Rules {
    /// The first recipe that lays a floor, and the entity that it builds.
    ///
    /// # Errors
    /// If no recipe does.
    fn floor_recipe(&self, floor: Name) -> Result<(&Recipe, &EntityDef), Refusal> {
        let mut all = self.recipes().iter().filter_map(|it| Some((it, flooring_of(self, it)?)));
        let found = all.find(|(_, def)| def.flooring().is_some_and(|own| own.tile == floor));
        found.ok_or(Refusal::NoRecipeFor(floor))
    }
}
