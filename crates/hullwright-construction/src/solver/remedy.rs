//! Moves for the requirements that are not switches.

use std::any::Any;

use hullwright_core::Name;
use hullwright_kernel::EntityRef;
use hullwright_kernel::behaviour::{Mechanism, Move, Requirement};
use hullwright_kernel::rules::Access;
use hullwright_mechanisms::{Drainable, Receptacle, Refillable, WireGuard, Wires};
use hullwright_protocol::Switch;

use super::switches::once_switched;

/// The move that one mechanism offers for a requirement.
pub(super) fn offered_by(
    mechanism: &dyn Mechanism,
    entity: EntityRef<'_>,
    requirement: &Requirement,
) -> Option<Move> {
    let offered = mechanism.remedy(entity, requirement)?;
    match *requirement {
        // A receptacle names an item that fits, and leaves getting at its container to the solver.
        Requirement::Container { container, filled: true }
            if (mechanism as &dyn Any).is::<Receptacle>() =>
        {
            once_accessible(entity, container, offered)
        }
        _ => Some(offered),
    }
}

/// `then`, or first a move that opens or unlocks a container for it.
fn once_accessible(entity: EntityRef<'_>, container: Name, then: Move) -> Option<Move> {
    match entity.def().container(container)?.access {
        Access::Free => once_switched(entity, Switch::Locked, false, then),
        Access::WhenOpen => once_switched(entity, Switch::Open, true, then),
        Access::Sealed => None,
    }
}

fn once_uncapped(entity: EntityRef<'_>, then: Move) -> Option<Move> {
    if entity.def().has_component("Openable") {
        once_switched(entity, Switch::Open, true, then)
    } else {
        Some(then)
    }
}

/// The move for a requirement that no mechanism offers one for.
pub(super) fn direct_remedy(entity: EntityRef<'_>, requirement: &Requirement) -> Option<Move> {
    let def = entity.def();
    let drain = |solution| {
        def.mechanism().filter(|&&Drainable(name)| name == solution)?;
        once_uncapped(entity, Move::Drain)
    };
    match *requirement {
        Requirement::Wires { cut } => {
            WireGuard::of(entity).is_none_or(|guard| guard.accessible).then_some(())?;
            let wire = def.mechanism::<Wires>()?.first_not(entity, cut)?;
            once_switched(entity, Switch::PanelOpen, true, Move::Wire { wire, cut })
        }
        Requirement::Container { container, filled: false } => {
            entity.contents(container).next().filter(|item| item.def().is_item)?;
            once_accessible(entity, container, Move::TakeOut { container })
        }
        Requirement::Reagent { solution, reagent, quantity } => {
            def.mechanism().filter(|&&Refillable(name)| name == solution)?;
            let held = entity.solution(solution).filter(|held| held.capacity >= quantity)?;
            match quantity - held.quantity(reagent) {
                quantity if quantity > held.room() => drain(solution),
                quantity => once_uncapped(entity, Move::Pour { solution, reagent, quantity }),
            }
        }
        Requirement::Drained { solution } => {
            entity.solution(solution).and_then(|_| drain(solution))
        }
        _ => None,
    }
}
