//! Collects the looks of an entity by building it and taking it apart.

use std::sync::Arc;

use hullwright_core::{Name, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{Rules, World};
use hullwright_mechanisms::Board;
use hullwright_protocol::{Command, Refusal};

use super::build::{BuildOptions, attempt_until_settled};
use super::builder::Builder;
use super::observer::Unobserved;
use super::sandbox::Sandbox;
use super::stage::Stage;
use crate::graph::ConstructionDef;
use crate::recipe::{Recipe, RecipeRules};

/// The stages that an entity goes through when it is really built and then taken apart, as far as
/// either can be done. Each is given once.
///
/// # Errors
/// If it cannot be spawned, or is on no construction graph.
pub fn stages(rules: &Arc<Rules>, prototype: Name) -> Result<Vec<Stage>, Refusal> {
    let def = rules.find_entity(prototype)?;
    let node = def.buildable().ok_or(Refusal::Lacks("Construction".into()))?.node;
    let builds_it = |board: &&EntityDef| {
        board.mechanism::<Board>().is_some_and(|b| b.prototype == Some(prototype))
    };
    let preferred: Vec<_> =
        rules.entities().iter().filter(builds_it).map(|board| board.id).collect();
    let leads_there =
        |recipe: &&Recipe| recipe.target == Some(node) || recipe.display == Some(def.kind);
    let recipe =
        rules.recipes().iter().filter(leads_there).min_by_key(|recipe| recipe.target != Some(node));
    let options = BuildOptions { teardown: false, preferred };
    let built = recipe.map(|recipe| attempt_until_settled(rules, recipe, &options).1);

    let mut observer = Unobserved;
    let mut sandbox = Sandbox::new(World::new(Arc::clone(rules)), &mut observer);
    let (stand, site) = (Tile::new(0, 0), Tile::new(1, 0));
    sandbox.apply(Command::lay_floor(Rules::FLOOR, stand, site))?;
    let (actor, entity) = (
        sandbox.create(Command::spawn_actor(stand))?,
        sandbox.create(Command::spawn(prototype, site))?,
    );
    sandbox.note_stage(entity);
    // What was seen before it got stuck is still worth showing.
    _ = Builder::new(&mut sandbox, actor, &[]).dismantle(entity);

    let mut distinct: Vec<Stage> = Vec::new();
    for stage in built.into_iter().flatten().chain(sandbox.stages) {
        if !distinct.iter().any(|earlier| stage.repeats(earlier)) {
            distinct.push(stage);
        }
    }
    Ok(distinct)
}
