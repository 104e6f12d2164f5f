use std::path::{Path, PathBuf};

use hullwright::content::Problem;
use hullwright::pictures::{Film, ground};
use hullwright::scenario::{Observer, Playback, Scenario};
use hullwright::world::World;
use hullwright::world::replay::Replay;
use hullwright::{EntityId, Seconds, Tick};
use serde_json::{Map, Value, json};
use walkdir::WalkDir;

use crate::content::{ContentArgs, built_in};
use crate::output::{BAD, BOLD, DIM, GOOD, Output};
use crate::timing::Timing;
use crate::{Error, files, slips};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scenario files, or folders of them [default: the built-in tour]
    #[arg(value_name = "SCENARIO")]
    paths: Vec<PathBuf>,
    /// Write a replay of the scenario, even if it fails
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also measure the ticks, in CPU time
    #[arg(long)]
    timing: bool,

    #[command(flatten)]
    pictures: super::pictures::Args,
    /// Draw only what the actor with this label sees
    #[arg(long, value_name = "ACTOR")]
    eye: Option<String>,
}

impl Args {
    fn eye(&self, playback: &Playback) -> Result<Option<EntityId>, Error> {
        let find = |label: &str| {
            playback
                .labelled(label)
                .ok_or_else(|| Error::Usage(format!("the scenario labels nothing `{label}`")))
        };
        self.eye.as_deref().map(find).transpose()
    }
}

struct Narrator<'a> {
    out: &'a mut Output,
    tells_clicks: bool,
    film: Option<Film>,
    timing: Option<Timing>,
}

impl Observer for Narrator<'_> {
    fn changed(&mut self, world: &mut World) {
        self.film.iter_mut().for_each(|film| film.changed(world));
    }

    fn tick_begins(&mut self) {
        self.timing.iter_mut().for_each(Timing::begin_tick);
    }

    fn tick_ends(&mut self) {
        self.timing.iter_mut().for_each(Timing::end_tick);
    }

    fn said(&mut self, line: &str) {
        self.film.iter_mut().for_each(|film| film.said(line));
        self.out.line(format_args!("{}{line}", if self.tells_clicks { "\n" } else { "" }));
    }

    fn wants_narration(&self) -> bool {
        self.tells_clicks
    }

    fn did(&mut self, at: Seconds, line: &str) {
        self.out.line(format_args!("{DIM}{:>7.2} s{DIM:#}  {line}", at.0.to_f64()));
    }
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let is_tour = args.paths.is_empty();
    let mut inputs = Vec::new();
    for path in
        args.paths.iter().map(|path| scenario_files(path)).collect::<Result<Vec<_>, _>>()?.concat()
    {
        let name = path.display().to_string();
        inputs.push((Scenario::parse(&name, files::read(&path)?), name));
    }
    let count: usize = inputs.iter().map(|(parsed, _)| parsed.as_ref().map_or(1, Vec::len)).sum();
    if (args.pictures.is_wanted() || args.record.is_some()) && count > 1 {
        let options =
            if args.record.is_some() { "--record records" } else { "--png and --gif record" };
        return Err(Error::Usage(format!("{options} one scenario, and there are {count}")));
    }
    let rules = if is_tour {
        inputs.push((Ok(vec![hullwright::tour()]), "tour".into()));
        hullwright::load(&[built_in(out)])
    } else {
        content.compile(out)?.clone()
    };

    let (registry, mut results) = (hullwright::registry(), Map::new());
    let mut warned = Vec::new();
    for (parsed, file) in inputs {
        let scenarios = parsed.unwrap_or_else(|problems| {
            conclude(out, &file, &problems, "");
            results.insert(file.clone(), to_json(&file, &problems, None));
            Vec::new()
        });
        for (number, scenario) in (1..).zip(&scenarios) {
            let tells_clicks = (is_tour || out.is_verbose) && !out.is_json;
            let mut narrator = Narrator {
                out,
                tells_clicks,
                film: args.pictures.is_wanted().then(Film::default),
                timing: args.timing.then(Timing::default),
            };
            let playback = match &args.record {
                Some(path) => {
                    let (playback, replay) = scenario.record(&rules, &registry, &mut narrator);
                    write_replay(path, &replay, narrator.out)?;
                    playback
                }
                None => scenario.play(&rules, &registry, &mut narrator),
            };
            let timing = narrator.timing;
            if let Some(mut film) = narrator.film {
                playback.map.iter().for_each(|(map, layout)| film.set_ground(ground(map, layout)));
                let content = playback.world.rules().content();
                args.pictures.write(&film, content, args.eye(&playback)?, out)?;
            }
            let mut slips = slips::in_scenario(&playback);
            slips.retain(|slip| !warned.contains(slip));
            out.urgent_warnings(&slips);
            warned.extend(slips);
            out.not_simulated(&playback.passed_over);
            let (ticks, hash) = (playback.world.now(), playback.world.hash().to_string());
            if tells_clicks {
                out.line("");
            }
            conclude(
                out,
                scenario.name(),
                &playback.problems,
                &format!(" {DIM}({} ticks, state {hash}){DIM:#}", ticks.0),
            );
            let key = if scenarios.len() > 1 { format!("{file}#{number}") } else { file.clone() };
            let mut result = to_json(scenario.name(), &playback.problems, Some((ticks, hash)));
            result["not_simulated"] = json!(playback.passed_over);
            if let Some(timing) = timing {
                result["timing"] = timing.report(out);
            }
            results.insert(key, result);
        }
    }
    if results.len() > 1 {
        let passed = results.values().filter(|result| result["passed"] == true).count();
        out.line(format_args!("\n{BOLD}{passed} of {} passed{BOLD:#}", results.len()));
    }
    out.json(|| results.into());
    Ok(())
}

fn write_replay(path: &Path, replay: &Replay, out: &mut Output) -> Result<(), Error> {
    match replay.to_text() {
        Ok(text) => files::write(path, text.as_bytes())?,
        Err(error) => out.problems(&[Problem::error(format!(
            "the scenario cannot be recorded: {}",
            error.fault
        ))]),
    }
    Ok(())
}

fn conclude(out: &mut Output, name: &str, problems: &[Problem], detail: &str) {
    out.problems(problems);
    let (style, verdict) = if problems.is_empty() { (GOOD, "passed") } else { (BAD, "failed") };
    out.line(format_args!("{style}{verdict}{style:#} {name}{detail}"));
}

fn to_json(name: &str, problems: &[Problem], end: Option<(Tick, String)>) -> Value {
    let failures = problems.iter().map(|problem| {
        let place = problem.location.as_ref();
        json!({"file": place.map(|at| at.file().path()), "line": place.map(|at| at.line()), "message": problem.message})
    });
    let (ticks, hash) = end.unzip();
    json!({
        "name": name,
        "passed": problems.is_empty(),
        "ticks": ticks.unwrap_or_default(),
        "hash": hash,
        "failures": failures.collect::<Value>(),
    })
}

/// A file itself, or the YAML files in and below a folder.
fn scenario_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut found = Vec::new();
    for entry in
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let file = entry
            .map_err(|error| Error::Unreadable(path.display().to_string(), error.into()))?
            .into_path();
        let is_yaml = files::has_ending(&file, "yml") || files::has_ending(&file, "yaml");
        if is_yaml && file.is_file() {
            found.push(file);
        }
    }
    if found.is_empty() {
        return Err(Error::Usage(format!("there are no `.yml` files in `{}`", path.display())));
    }
    Ok(found)
}
