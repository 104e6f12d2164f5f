//! The appearance data of a vessel: how full it is, and of what.

use hullwright_content::{Content, parse_colour};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, appearance_keys};
use hullwright_world::behaviour::Mechanism;
use hullwright_world::{EntityRef, Registry};

appearance_keys! {
    /// The fraction is in thousandths, the colour is `0xRRGGBBAA`, and the override is the reagent of which there is most.
    pub enum SolutionContainerVisuals { FillFraction, Color, BaseOverride }
}

/// The fraction of a vessel that is full to the brim.
pub(crate) const FULL: i64 = 1000;

/// The solution that shows, if one is named.
#[derive(Debug)]
struct Gauge(Option<Name>);

/// The colour of a reagent. One that has none is white.
fn channels(content: &Content, reagent: Name) -> [u8; 4] {
    let colour = || parse_colour(&content.get("reagent", reagent)?.fields().get("color")?.text()?);
    colour().unwrap_or([1.0; 4]).map(|level| (level * 255.0).round() as u8)
}

impl Mechanism for Gauge {
    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        let fullest = || entity.solutions().iter().max_by_key(|own| own.volume());
        let Some(solution) = self.0.map_or_else(fullest, |name| entity.solution(name)) else {
            return;
        };
        let [volume, capacity] =
            [solution.volume(), solution.capacity].map(|it| i128::from(it.hundredths()));
        // Only what is empty reads 0, and only what is full reads 1000.
        let fraction = match volume {
            ..=0 => 0,
            _ if volume >= capacity => FULL,
            _ => ((volume * i128::from(FULL) / capacity) as i64).max(1),
        };
        appearance.set(SolutionContainerVisuals::FillFraction, fraction);
        let Some(&(main, _)) =
            solution.reagents.iter().max_by_key(|own| own.1).filter(|_| volume > 0)
        else {
            return;
        };
        let mut sums = [0; 4];
        for &(reagent, quantity) in &solution.reagents {
            let own = channels(entity.world().rules().content(), reagent);
            sums.iter_mut().zip(own).for_each(|(sum, level)| {
                *sum += i128::from(level) * i128::from(quantity.hundredths())
            });
        }
        let colour = u32::from_be_bytes(sums.map(|sum| (sum / volume) as u8));
        appearance.set(SolutionContainerVisuals::Color, i64::from(colour));
        appearance.set(SolutionContainerVisuals::BaseOverride, main);
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Puddle", |node, def, _| {
        def.add_mechanism(Gauge(Some(node.field_or("solution", "puddle".into())?)));
        Ok(())
    });
    registry.component("SolutionContainerVisuals", |node, def, _| {
        def.add_mechanism(Gauge(node.optional("solutionName")?));
        Ok(())
    });
}
