//! Many pictures at once: those of an index, or one of every entity.

use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hullwright::appearance::Appearance;
use hullwright::content::{Problem, SourceFile};
use hullwright::pictures::appearance_at_spawn;
use hullwright::sprite::{Art, render};
use hullwright::ss14::missing_code;
use hullwright::world::Rules;
use hullwright::{Name, Value};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Map, json};

use super::{Args, distinct, reason, unfinished};
use crate::output::{BOLD, DIM, Output};
use crate::{Error, files};

#[derive(Deserialize)]
struct Job {
    entity: Name,
    /// The whole data. With none, it is what the entity spawns with.
    appearance: Option<Map<String, serde_json::Value>>,
    file: String,
}

/// What went wrong with one picture, why it is blank if it is, and what code its look lacks.
type Verdict = (Vec<Problem>, Option<&'static str>, Vec<Name>);

pub(super) fn run(
    args: &Args,
    rules: &Arc<Rules>,
    art: &Art,
    out: &mut Output,
) -> Result<(), Error> {
    let jobs = args.batch.as_deref().map_or_else(|| Ok(every_entity(rules)), read_index)?;
    let done = AtomicUsize::new(0);
    let verdicts = jobs.par_iter().map(|job| {
        Output::progress(&format!(
            "drawing {} of {}",
            done.fetch_add(1, Ordering::Relaxed) + 1,
            jobs.len()
        ));
        match draw(job, args, rules, art) {
            Err(error @ Error::Unwritable(..)) => Err(error),
            Err(error) => {
                Ok((vec![Problem::error(format!("{}: {error}", job.file))], None, Vec::new()))
            }
            verdict => verdict,
        }
    });
    let verdicts: Vec<Verdict> = verdicts.collect::<Result<_, _>>()?;
    Output::progress("");

    let reasons: Vec<_> =
        verdicts.iter().map(|(problems, blank, _)| reason(problems, *blank)).collect();
    out.problems(&distinct(verdicts.iter().flat_map(|own| own.0.clone()).collect()));
    let lacking = Vec::from_iter(jobs.iter().zip(&verdicts).filter(|(_, own)| !own.2.is_empty()));
    for (job, (.., missing)) in &lacking {
        out.line(format_args!("{}: {DIM}{}{DIM:#}", job.entity, unfinished(missing)));
    }
    for (job, reason) in jobs.iter().zip(&reasons) {
        reason
            .iter()
            .for_each(|reason| out.line(format_args!("{}: {DIM}{reason}{DIM:#}", job.entity)));
    }
    let drawn = reasons.iter().filter(|reason| reason.is_none()).count();
    out.line(format_args!(
        "{BOLD}{drawn} of {} drawn{BOLD:#}, in {}{}",
        jobs.len(),
        args.output.display(),
        if lacking.is_empty() {
            String::new()
        } else {
            format!("; {} may look different in the game", lacking.len())
        }
    ));
    out.json(|| {
        let entry = |((job, reason), verdict): ((&Job, &Option<String>), &Verdict)| {
            let key = if args.all { job.entity.to_string() } else { job.file.clone() };
            (key, json!({"file": job.file, "drawn": reason.is_none(), "reason": reason, "missing_code": verdict.2}))
        };
        jobs.iter().zip(&reasons).zip(&verdicts).map(entry).collect()
    });
    Ok(())
}

fn draw(job: &Job, args: &Args, rules: &Arc<Rules>, art: &Art) -> Result<Verdict, Error> {
    let value = |value: &serde_json::Value| match value {
        serde_json::Value::Bool(flag) => Value::Bool(*flag),
        other => other.as_str().map_or_else(|| Value::spelt(&other.to_string()), Value::spelt),
    };
    let data: Appearance = match &job.appearance {
        Some(given) => {
            rules.find_entity(job.entity)?;
            given
                .iter()
                .filter(|(_, v)| !v.is_null())
                .map(|(key, v)| (Name::new(key), value(v)))
                .collect()
        }
        None => appearance_at_spawn(rules, job.entity)?,
    };
    let figure = art.figure(job.entity, &data);
    let (image, problems) = args.pose.still(&figure)?;
    if !(args.all && figure.blank_reason().is_some()) {
        files::write(&args.output.join(&job.file), &render::png(&image)?)?;
    }
    let missing = if job.appearance.is_none() { missing_code(art, &figure) } else { Vec::new() };
    Ok((problems, figure.blank_reason(), missing))
}

fn read_index(path: &Path) -> Result<Vec<Job>, Error> {
    let shown = path.display().to_string();
    let text = SourceFile::decode(&shown, files::read(path)?)
        .map_err(|problem| Error::Usage(format!("{shown}: {}", problem.message)))?;
    let jobs: Vec<Job> = serde_json::from_str(text.text())
        .map_err(|error| Error::Usage(format!("{shown}: {error}")))?;
    let mut seen = BTreeSet::new();
    for Job { file, .. } in &jobs {
        let is_inside = Path::new(file)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if !is_inside || !files::has_ending(Path::new(file), "png") {
            return Err(Error::Usage(format!(
                "{shown}: `{file}` must be a `.png` file inside the output folder"
            )));
        } else if !seen.insert(file) {
            return Err(Error::Usage(format!("{shown}: two entries have the file `{file}`")));
        }
    }
    Ok(jobs)
}

fn every_entity(rules: &Rules) -> Vec<Job> {
    let mut taken = BTreeSet::new();
    let pictured =
        rules.entities().iter().filter(|def| !def.is_abstract && def.has_component("Sprite"));
    let job = |entity: Name| {
        let stem = entity.replace(|c: char| !(c.is_alphanumeric() || "-_".contains(c)), "_");
        // Some file systems take two names that differ only in case for one.
        let names =
            (1..).map(|n| if n == 1 { format!("{stem}.png") } else { format!("{stem}.{n}.png") });
        let file = names.into_iter().find(|name| taken.insert(name.to_lowercase()));
        Job { entity, appearance: None, file: file.unwrap_or_default() }
    };
    pictured.map(|def| def.id).map(job).collect()
}
