use std::fmt;
use std::sync::Arc;

use crate::mechanisms::Board;
use crate::rules::{EntityDef, Recipe};
use crate::{Command, EntityRef, Refusal, Rules, World};
use hullwright_core::view::EntityView;
use hullwright_core::{Name, Tile};

use super::build::attempt_until_settled;
use super::builder::Builder;
use super::set::Set;
use super::{BuildOptions, Unobserved};

/// How something looks at one point of being built or taken apart. Prints as where that is.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The node that it is at.
    pub node: Name,
    /// The node that it is on its way to, with the steps done and the steps in all.
    pub progress: Option<(Name, usize, usize)>,
    /// What a client would be told.
    pub view: EntityView,
}

impl Stage {
    pub(crate) fn of(entity: EntityRef<'_>) -> Option<Self> {
        let rules = entity.world().rules();
        let progress = entity
            .progress()
            .map(|(edge, done)| (rules[rules[edge].to].name, done, rules[edge].steps.len()));
        Some(Self { node: entity.node()?.name, progress, view: entity.view() })
    }

    fn repeats(&self, other: &Self) -> bool {
        (self.node, self.view.prototype, &self.view.appearance)
            == (other.node, other.view.prototype, &other.view.appearance)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.progress {
            Some((to, done, all)) => write!(f, "{} to {to}, {done}/{all}", self.node),
            None => f.write_str(&self.node),
        }
    }
}

/// The stages that an entity goes through when it is really built and then taken apart, as far as
/// either can be done. Each is given once.
///
/// # Errors
/// If it cannot be spawned, or is on no construction graph.
pub fn stages(rules: &Arc<Rules>, prototype: Name) -> Result<Vec<Stage>, Refusal> {
    let def = rules.find_entity(prototype)?;
    let node = def.buildable.ok_or(Refusal::Lacks("Construction".into()))?.node;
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
    let mut set = Set::new(World::new(Arc::clone(rules)), &mut observer);
    let (stand, site) = (Tile::new(0, 0), Tile::new(1, 0));
    set.apply(Command::lay_floor(Rules::FLOOR, stand, site))?;
    let (actor, entity) =
        (set.create(Command::spawn_actor(stand))?, set.create(Command::spawn(prototype, site))?);
    set.note_stage(entity);
    // What was seen before it got stuck is still worth showing.
    _ = Builder::new(&mut set, actor, &[]).dismantle(entity);

    let mut distinct: Vec<Stage> = Vec::new();
    for stage in built.into_iter().flatten().chain(set.stages) {
        if !distinct.iter().any(|earlier| stage.repeats(earlier)) {
            distinct.push(stage);
        }
    }
    Ok(distinct)
}
