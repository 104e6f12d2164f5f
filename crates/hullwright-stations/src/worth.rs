//! How far some items go towards what an actor has to bring.

use hullwright_core::Count;
use hullwright_kernel::ItemRef;
use hullwright_mechanisms::prelude::VesselItem;
use hullwright_protocol::Want;

use crate::wear::WearItem;

/// Measures items against a [`Want`].
#[easy_ext::ext(WantWorth)]
pub impl Want {
    /// How much of it each one of some items is.
    fn worth(&self, item: ItemRef<'_>) -> Count {
        let one_if = |fits: bool| Count(fits.into());
        match *self {
            Self::Item(ref filter) => one_if(filter.matches(item)),
            Self::Tool(quality) => {
                one_if(item.def().tool.modes.iter().any(|m| m.contains(&quality)))
            }
            Self::Reagent(id) => {
                item.tank().map(|t| t.quantity(id).whole_down()).unwrap_or_default()
            }
            Self::Pure(id) => {
                item.pure().filter(|own| own.0 == id).map_or(Count::ZERO, |own| own.1.whole_down())
            }
            Self::Uses(id) => item.uses_left().filter(|_| item.def().id == id).unwrap_or_default(),
            _ => Count::ZERO,
        }
    }
}
