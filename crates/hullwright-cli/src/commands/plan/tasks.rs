//! Answers a file of tasks.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hullwright::content::SourceFile;
use hullwright::plan::Task;
use hullwright::world::Rules;
use hullwright::world::prelude::*;
use hullwright::{Count, Name};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{status, steps_to_json};
use crate::output::{DIM, Output, plural};
use crate::{Error, files};

/// How often each task is solved. The quickest counts.
const SOLVES: usize = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    id: Value,
    target: Name,
    count: Option<Count>,
    #[serde(default)]
    inventory: BTreeMap<Name, Count>,
    /// A benchmark's own answer.
    #[serde(default, rename = "optimal_crafts")]
    _known: Value,
}

pub(super) fn answer(
    path: &Path,
    rules: &Arc<Rules>,
    blank: &Task<'_>,
    out: &mut Output,
) -> Result<(), Error> {
    let name = path.display().to_string();
    let unreadable = |error: String| Error::Usage(format!("`{name}`: {error}"));
    let file = SourceFile::decode(&name, files::read(path)?)
        .map_err(|problem| unreadable(problem.message))?;
    let written: Vec<Written> =
        serde_json::from_str(file.text()).map_err(|error| unreadable(error.to_string()))?;

    let (book, mut answers, mut times) = (rules.recipe_book(), Vec::new(), Vec::new());
    for (number, Written { id, target, count, inventory, .. }) in (1..).zip(written) {
        let find = |item| {
            book.find(item, rules).map_err(|error| unreadable(format!("task {number}: {error}")))
        };
        let mut task = blank.clone();
        (task.goal, task.explains) = (vec![(find(target)?, count.unwrap_or(Count::ONE))], false);
        for (item, count) in inventory {
            task.stock.push((find(item)?, count));
        }
        let solve = || {
            let start = Instant::now();
            let answer = book.book().solve(&task);
            (start.elapsed(), answer)
        };
        let (time, answer) =
            (1..SOLVES).fold(solve(), |best, _| std::cmp::min_by_key(best, solve(), |s| s.0));
        let micros = time.as_nanos() as f64 / 1000.0;
        let cost = answer.plan().map(|plan| format!(", cost {}", plan.cost.0)).unwrap_or_default();
        let label = id.as_str().map_or_else(|| number.to_string(), str::to_owned);
        out.line(format_args!("{label}: {}{cost} {DIM}{micros:.1} µs{DIM:#}", status(&answer)));
        let plan = answer.plan().map(|plan| steps_to_json(book.book(), plan));
        answers.push(json!({"id": id, "plan": plan, "us": micros, "status": status(&answer)}));
        times.push(time);
    }
    times.sort_unstable();
    let [median, worst] =
        [times.get(times.len() / 2), times.last()].map(|t| *t.unwrap_or(&Duration::ZERO));
    out.line(format_args!(
        "{}: median {median:.1?}, worst {worst:.1?}",
        plural(times.len(), "task")
    ));
    out.json(|| answers.into());
    Ok(())
}
