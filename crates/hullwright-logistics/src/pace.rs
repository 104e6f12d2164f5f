//! The `cargoPace` prototype: how often cargo blocks take a turn, and how much they move in it.

use std::num::NonZeroU32;

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::{Count, Seconds};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::Compiler;

use crate::limits::CARGO_INTERVAL;

#[derive(Clone, Copy, Debug)]
struct Pace {
    /// The time between two turns of a cargo block.
    interval: Seconds,
    /// What all rates are multiplied by.
    multiplier: Count,
}

const DEFAULT: Pace = Pace { interval: Seconds::whole(1), multiplier: Count::ONE };

fn read(fields: &Node) -> Result<Pace, ValueError> {
    let interval = fields.field_or("interval", DEFAULT.interval)?;
    if interval <= Seconds::ZERO || interval > Seconds::whole(CARGO_INTERVAL) {
        let expected = format!("a time above 0, up to {CARGO_INTERVAL} seconds");
        return Err(fields.get("interval").unwrap_or(fields).expected(expected));
    }
    Ok(Pace { interval, multiplier: fields.field_or("multiplier", DEFAULT.multiplier)? })
}

/// Of several paces, the last that has no fault counts.
pub(crate) fn compile_pace(compiler: &mut Compiler<'_>) {
    let content = compiler.content();
    let mut pace = DEFAULT;
    for prototype in content.of_kind("cargoPace").filter(|prototype| prototype.is_usable()) {
        match read(prototype.fields()) {
            Ok(read) => pace = read,
            Err(error) => {
                let problem = Problem::error(format!("cargoPace `{}`: {error}", prototype.id()));
                compiler.report(problem.at(content.locate(error.span)));
            }
        }
    }
    compiler.insert_part(pace);
}

/// The pace in a world's own ticks.
pub(crate) fn network_settings(world: &WorldState) -> hullwright_cargo::Settings {
    let Pace { interval, multiplier } = *world.rules().part().unwrap_or(&DEFAULT);
    let ticks = u32::try_from(world.rate().ticks(interval).0).ok().and_then(NonZeroU32::new);
    hullwright_cargo::Settings { interval: ticks.unwrap_or(NonZeroU32::MIN), multiplier }
}
