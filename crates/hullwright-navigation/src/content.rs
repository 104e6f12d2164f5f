//! What content says about walking: ladders, and the cost of floors and doors.

use hullwright_content::{Node, ValueError};
use hullwright_core::{Decimal, Name, NameMap, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::system::{Compiler, Setup, System};

/// The cost of one step along an axis on a plain floor. All costs are in this unit.
pub(crate) const STEP: u32 = 100;

/// What going through a door adds, unless it has a `PathCost`.
pub(crate) const DOOR_COST: u16 = 200;

/// The cost of going up or down a ladder.
pub(crate) const LADDER_COST: u32 = 400;

/// How long that takes.
pub(crate) const CLIMB_TIME: Seconds = Seconds::whole(1);

/// The component `Ladder`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ladder;

/// The component `PathCost`: what a route pays for entering the entity's tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathCost(pub(crate) u16);

/// The cost of a step on each floor on which that is not [`STEP`].
#[derive(Debug, Default)]
pub(crate) struct Paces(NameMap<u16>);

impl Paces {
    pub(crate) fn of(rules: &Rules) -> Option<&Self> {
        rules.part::<Self>().filter(|paces| !paces.0.is_empty())
    }

    pub(crate) fn on(paces: Option<&Self>, floor: Name) -> u16 {
        paces.and_then(|paces| paces.0.get(&floor)).copied().unwrap_or(STEP as u16)
    }

    /// No step costs less.
    pub(crate) fn least(rules: &Rules) -> u32 {
        let all = Self::of(rules).into_iter().flat_map(|paces| paces.0.values());
        all.fold(STEP, |least, &pace| least.min(pace.into()))
    }
}

fn read_pace(written: &Node) -> Result<u16, ValueError> {
    let speed = written.read::<Decimal>()?.millionths();
    match (100_000..=10_000_000).contains(&speed) {
        true => Ok((i64::from(STEP) * 1_000_000 / speed) as u16),
        false => Err(written.expected("a number from 0.1 to 10")),
    }
}

fn read_paces(compiler: &mut Compiler<'_>) {
    let (content, mut paces) = (compiler.content(), Paces::default());
    for floor in content.of_kind("tile").filter(|floor| floor.is_usable()) {
        let Some(written) = floor.fields().get("walkSpeed") else { continue };
        compiler.read(floor, |reader| match read_pace(written) {
            Ok(pace) => _ = paces.0.insert(floor.id(), pace),
            Err(error) => reader.report_value(&error),
        });
    }
    compiler.insert_part(paces);
}

pub(crate) fn setup<S: System>(setup: &mut Setup<'_, S>) {
    setup.before_entities(read_paces);
    setup.component("Ladder", &[], |_, def, _| {
        def.is_passage = true;
        def.insert_part(Ladder);
        Ok(())
    });
    setup.component("PathCost", &["tiles"], |node, def, _| {
        let tiles = node.required::<Node>("tiles")?;
        let tiles: u16 = tiles.parse("a whole number from 0 to 500", |text| {
            text.parse().ok().filter(|&tiles| tiles <= 500)
        })?;
        def.is_passage = true;
        def.insert_part(PathCost(tiles * STEP as u16));
        Ok(())
    });
}
