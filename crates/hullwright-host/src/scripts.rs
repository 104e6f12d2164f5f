//! Actions, conditions, goals and leaves that a host writes in its own language.
//!
//! A script reads the world by [`ask`], and changes it by what it returns. It runs only for the host's own world.
//! When the planner tries a recipe out, a scripted condition holds and a scripted action does nothing.

use std::fmt;
use std::ptr;
use std::sync::Arc;

use hullwright::plan::tree::{Leaf, Tree};
use hullwright::prelude::*;
use hullwright::world::Custom;
use hullwright::world::behaviour::{Action, Condition, Subject};
use hullwright::world::crew::{CustomGoal, Stall, Step, Worker};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Amount, HostError, Query, Reply, query};

/// The names under which content and trees call scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptNames {
    /// Those that are written `!type:Name` among actions.
    pub actions: Vec<Name>,
    /// Those that are written so among conditions.
    pub conditions: Vec<Name>,
    /// Leaves of behaviour trees, and goals.
    pub leaves: Vec<Name>,
}

/// One call of a script.
#[derive(Clone, Copy, Debug)]
pub struct Invocation<'a> {
    /// The script.
    pub name: Name,
    /// What it is about: the thing being built, or that which a job is posted on.
    pub entity: EntityId,
    /// Who is doing it.
    pub user: Option<EntityId>,
    /// The fields that the content or the tree gives it.
    pub fields: &'a Value,
}

/// Something for a crew member to see to. A leaf gives all of them each time, and those that are done are passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Chore {
    /// Stand on a tile.
    GoTo { tile: Tile },
    /// Get within reach of an entity.
    Approach { target: EntityId },
    /// Carry some items, from the stock if need be.
    Fetch { item: Name, count: Count },
    /// Work for a time, with a progress bar.
    Labour { seconds: Seconds },
    /// Use up items that they carry. Put this and all below after the last of those above.
    Consume { item: Name, count: Count },
    /// Carry out a command.
    Apply { command: Command },
    /// Give the job up.
    Fail { reason: String },
}

/// A host's scripts.
pub trait Scripts {
    /// Runs an action, and gives the commands to carry out.
    fn action(&self, _call: Invocation<'_>) -> Vec<Command> {
        Vec::new()
    }

    /// Whether a condition holds.
    fn condition(&self, _call: Invocation<'_>) -> bool {
        true
    }

    /// Whether a goal leaves nothing to do.
    fn is_met(&self, _call: Invocation<'_>) -> bool {
        false
    }

    /// What a crew member is to do for a leaf.
    fn leaf(&self, call: Invocation<'_>) -> Vec<Chore> {
        vec![Chore::Fail { reason: format!("the script `{}` is not here", call.name) }]
    }

    /// Is told that a command of an action was refused.
    fn refused(&self, _script: Name, _refusal: &Refusal) {}
}

pub(crate) struct NoScripts;

impl Scripts for NoScripts {}

/// The world that a call is about. It is known by its address, which holds while the call lasts.
pub(crate) struct Live<'a> {
    world: *const WorldState,
    locale: Arc<Locale>,
    scripts: &'a dyn Scripts,
}

scoped_tls_hkt::scoped_thread_local!(static LIVE: for<'a> &'a Live<'a>);
scoped_tls_hkt::scoped_thread_local!(static READING: for<'a> &'a WorldState);

impl<'a> Live<'a> {
    pub(crate) fn new(world: &WorldState, locale: &Arc<Locale>, scripts: &'a dyn Scripts) -> Self {
        Self { world, locale: Arc::clone(locale), scripts }
    }

    pub(crate) fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        LIVE.set(self, call)
    }
}

/// Answers a query from inside a script. Anywhere else it gives `None`.
pub fn ask(query: Query) -> Option<Reply> {
    READING.is_set().then(|| {
        let locale = LIVE.with(|live| Arc::clone(&live.locale));
        let answer = READING.with(|world| query::answer(query, world, &locale));
        answer.unwrap_or_else(|error| error.into_reply(Some(&locale)))
    })
}

/// Runs a script, unless the world is only a trial. A condition that a script's own query reaches is not run again.
fn run<T>(world: &WorldState, script: impl FnOnce(&dyn Scripts) -> T) -> Option<T> {
    (LIVE.is_set() && !READING.is_set()).then_some(())?;
    LIVE.with(|live| {
        ptr::eq(live.world, world).then(|| READING.set(world, || script(live.scripts)))
    })
}

#[derive(Debug)]
struct Scripted {
    name: Name,
    fields: Value,
}

impl Scripted {
    fn on(&self, entity: EntityId, user: Option<EntityId>) -> Invocation<'_> {
        Invocation { name: self.name, entity, user, fields: &self.fields }
    }
}

impl Action for Scripted {
    fn run(&self, world: &mut WorldState, subject: Subject) {
        for command in
            run(world, |it| it.action(self.on(subject.entity, subject.user))).into_iter().flatten()
        {
            if let Err(refusal) = world.run_command(command) {
                run(world, |it| it.refused(self.name, &refusal));
            }
        }
    }
}

impl Condition for Scripted {
    fn holds(&self, entity: EntityRef<'_>) -> bool {
        run(entity.world(), |it| it.condition(self.on(entity.id(), None))).unwrap_or(true)
    }

    fn hints(&self, _: EntityRef<'_>) -> Vec<hullwright::content::Message> {
        Vec::from_iter(self.fields["hint"].as_str().map(hullwright::content::Message::new))
    }
}

/// Content keeps every scalar as text. A script wants numbers and bools.
fn typed(node: &hullwright::content::Node) -> Value {
    match node.text() {
        Some(text) => {
            let scalar = serde_json::from_str(&text.to_lowercase()).ok();
            scalar
                .filter(|it: &Value| it.is_number() || it.is_boolean())
                .unwrap_or_else(|| text.as_str().into())
        }
        None if node.is_null() => Value::Null,
        None if node.entries().is_empty() && node.tag().is_none() => {
            node.items().iter().map(typed).collect()
        }
        None => node.entries().iter().map(|it| (it.key.as_str(), typed(&it.value))).collect(),
    }
}

#[derive(Clone, Debug, Default)]
struct LeafNames(Vec<Name>);

impl ScriptNames {
    pub(crate) fn register(&self, registry: &mut Registry) {
        for &name in &self.actions {
            registry.action(&name, move |node, _| Ok(Scripted { name, fields: typed(node) }));
        }
        for &name in &self.conditions {
            registry.condition(&name, move |node, _| Ok(Scripted { name, fields: typed(node) }));
        }
        for name in &self.leaves {
            registry.leaf(name, perform);
        }
        registry.goal::<ScriptGoal>().table::<LeafNames>().0.clone_from(&self.leaves);
    }
}

fn perform(worker: &mut Worker<'_, '_>) -> Step {
    let Leaf::Call { btf: name, args: fields } = worker.leaf() else { return Ok(()) };
    let call =
        Invocation { name: *name, entity: worker.target()?, user: Some(worker.id()), fields };
    let chores = run(worker.world(), |it| it.leaf(call)).unwrap_or_else(|| NoScripts.leaf(call));
    chores.into_iter().try_for_each(|chore| match chore {
        Chore::GoTo { tile } => worker.go_to(tile),
        Chore::Approach { target } => worker.approach(target),
        Chore::Fetch { item, count } => worker.fetch(item, count),
        Chore::Labour { seconds } => worker.labour(seconds),
        Chore::Consume { item, count } => worker.consume(item, count),
        Chore::Apply { command } => Ok(worker.world_mut().run_command(command).map(drop)?),
        Chore::Fail { reason } => Err(Stall::Cannot(reason).into()),
    })
}

/// The goal of a job that a script does.
#[derive(Serialize, Deserialize)]
pub(crate) struct ScriptGoal {
    name: Name,
    needs: Vec<Amount>,
    tree: Option<Tree>,
}

impl ScriptGoal {
    pub(crate) fn new(
        name: Name,
        needs: Vec<Amount>,
        tree: Option<Tree>,
        rules: &Rules,
    ) -> Result<Self, HostError> {
        let known = rules.part::<LeafNames>().map_or(&[][..], |names| &names.0);
        if tree.is_none() && !known.contains(&name) {
            return Err(Refusal::unknown_id("script", name, known.iter().copied()).into());
        }
        needs.iter().try_for_each(|own| rules.good(own.item).map(drop))?;
        Ok(Self { name, needs, tree })
    }
}

impl Custom for ScriptGoal {
    const NAME: &'static str = "hullwright.host.script";
}

impl fmt::Display for ScriptGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl CustomGoal for ScriptGoal {
    const WORK: &'static str = "script";

    fn is_met(&self, entity: EntityRef<'_>) -> bool {
        let call =
            Invocation { name: self.name, entity: entity.id(), user: None, fields: &Value::Null };
        run(entity.world(), |it| it.is_met(call)).unwrap_or(false)
    }

    fn needs(&self, _: EntityRef<'_>) -> Vec<(Name, Count)> {
        self.needs.iter().map(|own| (own.item, own.count)).collect()
    }

    fn tree(&self) -> Tree {
        self.tree.clone().unwrap_or_else(|| Leaf::call(&*self.name).into())
    }
}
