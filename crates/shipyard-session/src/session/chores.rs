//! The orders that nobody has to give: guns are loaded, machines are fed, and a press knows when to stop.

use hullwright::prelude::*;
use hullwright::world::crew::{Priority, Request, StockLimits};

use super::orders::bill;
use crate::battle::Stats;
use crate::ship::{BERTH, structures};

/// A bill for more than a machine would make raises its limit.
fn limits(world: &WorldState, usual: &StockLimits) -> StockLimits {
    let mut limits = usual.clone();
    for (&item, count) in &mut limits.until {
        *count = bill(world, item).map_or(*count, |(_, wanted)| wanted.max(*count));
    }
    limits
}

pub(super) fn post(world: &mut World, stats: &Stats) {
    let mut commands = Vec::new();
    for entity in structures(world, BERTH) {
        let is_leaving = entity.jobs().any(|job| job.request().goal == Goal::Dismantle);
        let supply = stats.supplies.get(&entity.prototype()).filter(|_| !is_leaving);
        let posted = entity.jobs().find(|job| matches!(job.request().goal, Goal::Have { .. }));
        match (supply, posted) {
            (None, Some(job)) => commands.push(Command::CancelJob { job: job.id() }),
            (Some(supply), None) => commands.extend(supply.items.iter().map(|&(item, count)| {
                let goal = Goal::have(item, count);
                Command::assign(
                    entity.id(),
                    Request { goal, priority: Priority(1), is_standing: true },
                )
            })),
            _ => {}
        }
        let wanted = supply.map(|supply| limits(world, &supply.limits));
        let wanted =
            wanted.filter(|wanted| *wanted != entity.stock_limits().cloned().unwrap_or_default());
        commands
            .extend(wanted.map(|it| Command::SetLimits { entity: entity.id(), limits: it.into() }));
    }
    commands.into_iter().for_each(|command| _ = world.apply(command));
}
