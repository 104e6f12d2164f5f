//! `build --map`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hullwright::TickRate;
use hullwright::map::{Part, PartKind, Rebuild, with_placers};
use hullwright::pictures::TimeLapse;
use hullwright::world::rehearsal::Observer;
use hullwright::world::{Rules, World};
use serde_json::{Value, json};

use crate::content::ContentArgs;
use crate::output::{BAD, BOLD, DIM, Output, amounts};
use crate::timing::Timing;
use crate::{Error, files, maps};

/// Places that are named for one cause, unless `--verbose` is given.
const PLACES_SHOWN: usize = 4;

#[derive(clap::Args)]
#[group(id = "map_args")]
pub(super) struct Args {
    /// Have crew build a map anew, from its bill of materials
    #[arg(long, value_name = "FILE", conflicts_with_all = ["recipes", "all", "teardown", "preferred"])]
    pub(super) map: Option<PathBuf>,
    /// How many crew build it
    #[arg(long, value_name = "N", default_value = "50", requires = "map", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    crew: u16,
    /// Film them, as a time lapse
    #[arg(long, value_name = "FILE", requires = "map")]
    gif: Option<PathBuf>,
    /// Also measure the ticks, in CPU time
    #[arg(long, requires = "map")]
    timing: bool,
}

struct Watcher {
    film: Option<TimeLapse>,
    timing: Option<Timing>,
}

impl Observer for Watcher {
    fn said(&mut self, line: &str) {
        Output::progress(line);
        self.film.iter_mut().for_each(|film| film.said(line));
    }

    fn tick_begins(&mut self) {
        self.timing.iter_mut().for_each(Timing::begin_tick);
    }

    fn tick_ends(&mut self) {
        self.timing.iter_mut().for_each(Timing::end_tick);
    }

    fn changed(&mut self, world: &mut World) {
        self.film.iter_mut().for_each(|film| film.changed(world));
    }
}

pub(super) fn run(
    path: &Path,
    args: &Args,
    content: &ContentArgs,
    out: &mut Output,
) -> Result<(), Error> {
    let content = content.or_above(Some(&path.into())).load(out)?;
    let Some(map) = maps::read(path, content, out)? else { return Ok(()) };
    let rules = Arc::new(Rules::compile(with_placers(content), &hullwright::registry()));
    let mut watcher = Watcher {
        film: args.gif.as_ref().map(|_| TimeLapse::default()),
        timing: args.timing.then(Timing::default),
    };
    let done = map.rebuild(&rules, args.crew.into(), &mut watcher)?;
    Output::progress("");
    if let Some((path, film)) = args.gif.as_ref().zip(watcher.film) {
        files::write(path, &film.gif(&hullwright::pictures::art(rules.content()))?)?;
    }
    describe(&done, args.crew, out);
    let mut value = tally(&done, PartKind::Structure);
    value["ticks"] = json!(done.ticks);
    value["cables"] = tally(&done, PartKind::Cable);
    value["floors"] = tally(&done, PartKind::Floor);
    value["bill"] = json!(done.bill);
    value["no_recipe"] = json!(done.unplanned);
    if let Some(timing) = watcher.timing {
        value["timing"] = timing.report(out);
    }
    out.json(|| value);
    Ok(())
}

/// How many parts of a kind there are, and those that are left.
fn count(done: &Rebuild, kind: PartKind) -> (usize, Vec<&Part>) {
    let all = || done.parts.iter().filter(move |part| part.kind == kind);
    (all().count(), all().filter(|part| part.left.is_some()).collect())
}

fn tally(done: &Rebuild, kind: PartKind) -> Value {
    let (planned, left) = count(done, kind);
    let entry = |part: &&Part| {
        let reason = part.left.as_ref().map(ToString::to_string);
        json!({"entity": part.id, "at": [part.at.x, part.at.y], "grid": part.grid.0, "reason": reason})
    };
    json!({"planned": planned, "built": planned - left.len(), "left": Vec::from_iter(left.iter().map(entry))})
}

fn describe(done: &Rebuild, crew: u16, out: &mut Output) {
    let mut causes = BTreeMap::<_, Vec<_>>::new();
    for (part, cause) in done.parts.iter().filter_map(|part| Some((part, part.left.as_ref()?))) {
        causes
            .entry((part.id, cause.to_string()))
            .or_default()
            .push(format!("{},{}", part.at.x, part.at.y));
    }
    for ((id, cause), mut places) in causes {
        let count = places.len();
        if !out.is_verbose && count > PLACES_SHOWN {
            places.splice(PLACES_SHOWN.., ["…".into()]);
        }
        out.line(format_args!(
            "{BAD}left{BAD:#}  {count} {id}: {cause} {DIM}(at {}){DIM:#}",
            places.join(" ")
        ));
    }
    if out.is_verbose {
        out.line(format_args!(
            "\nthe bill: {}\n\nno recipe makes: {}",
            amounts(&done.bill),
            amounts(&done.unplanned)
        ));
    }
    let [structures, cables, floors] =
        [PartKind::Structure, PartKind::Cable, PartKind::Floor].map(|kind| {
            let (planned, left) = count(done, kind);
            format!("{} of {planned}", planned - left.len())
        });
    let minutes = TickRate::default().seconds(done.ticks).0.to_f64() / 60.0;
    out.line(format_args!(
        "\n{BOLD}{crew} crew built {structures} structures{BOLD:#}, {cables} cables and {floors} floors in {minutes:.0} minutes of game time"
    ));
    let unplanned: usize = done.unplanned.values().sum();
    out.line(format_args!("{DIM}{unplanned} other fixed things have no recipe; --verbose lists them, and the bill{DIM:#}"));
}
