mod map;

use std::sync::atomic::{AtomicUsize, Ordering};

use hullwright::scenario::{BuildOptions, BuildReport, Teardown, build};
use hullwright::world::behaviour::ItemFilter;
use hullwright::world::prelude::*;
use hullwright::world::solver::Move;
use hullwright::{Name, TickRate, Ticks};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::content::ContentArgs;
use crate::output::{BAD, BOLD, DIM, GOOD, Output, amounts};
use crate::{Error, slips};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The ids of recipes, or of what they make, such as a machine
    #[arg(value_name = "RECIPE", required_unless_present_any = ["all", "map"], conflicts_with = "all")]
    recipes: Vec<String>,
    /// Build every recipe
    #[arg(long)]
    all: bool,
    /// Take each result apart again, if it has a way back
    #[arg(long)]
    teardown: bool,
    /// Use this entity wherever it will do, such as a board for a frame
    #[arg(long = "with", value_name = "ENTITY")]
    preferred: Vec<String>,
    #[command(flatten)]
    map: map::Args,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    if let Some(path) = &args.map.map {
        return map::run(path, &args.map, content, out);
    }
    let rules = content.compile(out)?;
    let recipes = super::recipes(rules, &args.recipes)
        .inspect_err(|_| out.urgent_warnings(&slips::in_any_recipe(rules)))?;
    let preferred =
        args.preferred.iter().map(|id| rules.find_entity(Name::new(id)).map(|def| def.id));
    let options =
        BuildOptions { teardown: args.teardown, preferred: preferred.collect::<Result<_, _>>()? };

    let done = AtomicUsize::new(0);
    let built = recipes.par_iter().map(|wanted| {
        let number = done.fetch_add(1, Ordering::Relaxed) + 1;
        Output::progress(&format!("building {number} of {}", recipes.len()));
        let preferred = wanted.board.iter().chain(&options.preferred).copied().collect();
        (wanted.id, build(rules, wanted.recipe, &BuildOptions { preferred, ..options }))
    });
    let reports: Vec<_> = built.collect();
    Output::progress("");
    let is_used = |id: Name| {
        reports.iter().any(|(_, report)| {
            report.failure.is_some() || report.moves.iter().any(|made| made.with == Some(id))
        })
    };
    if let Some(&idle) = options.preferred.iter().find(|&&id| !is_used(id)) {
        let board = rules
            .recipe_book()
            .boards_for(idle)
            .first()
            .map(|board| format!("; did you mean its board, `{board}`?"));
        return Err(Error::Usage(format!("no step takes `{idle}`{}", board.unwrap_or_default())));
    }

    let asked: Vec<_> = recipes.iter().map(|wanted| wanted.recipe).collect();
    let items = reports.iter().flat_map(|(_, report)| {
        report.moves.iter().filter_map(|made| made.with).chain(report.entity)
    });
    let is_stuck = |report: &BuildReport| {
        report.failure.is_some() || report.teardown.iter().any(|own| own.failure.is_some())
    };
    out.urgent_warnings(&match reports.iter().any(|(_, report)| is_stuck(report)) {
        true => slips::in_any_recipe(rules),
        false => slips::in_recipes(rules, &asked, items.collect()),
    });
    reports.iter().for_each(|(id, report)| describe(*id, report, args.teardown, out));
    let built = reports.iter().filter(|(_, report)| report.failure.is_none()).count();
    let teardowns: Vec<_> =
        reports.iter().filter_map(|(_, report)| report.teardown.as_ref()).collect();
    let undone = teardowns.iter().filter(|teardown| teardown.failure.is_none()).count();
    let mut summary = format!("{built} of {} built", reports.len());
    if args.teardown {
        summary += &format!("; {undone} of the {} with a way back taken apart", teardowns.len());
    }
    out.line(format_args!("\n{BOLD}{summary}{BOLD:#}"));
    out.json(|| {
        reports
            .iter()
            .map(|(id, report)| (id.to_string(), to_json(report, args.teardown)))
            .collect()
    });
    if built < reports.len() || undone < teardowns.len() {
        out.fail();
    }
    Ok(())
}

fn describe(id: Name, report: &BuildReport, teardown: bool, out: &mut Output) {
    let time = |ticks: Ticks| TickRate::default().seconds(ticks);
    if let Some(failure) = &report.failure {
        return out.line(format_args!("{BAD}failed{BAD:#} {id}: {failure}"));
    }
    let entity = report.entity.unwrap_or("nothing".into());
    let mut used = report.used.clone();
    for made in &report.moves {
        if let (Move::Insert { filter, amount, .. }, Some(item)) = (&made.what, made.with)
            && !matches!(filter, ItemFilter::Stack(_))
        {
            *used.entry(item).or_default() += *amount;
        }
    }
    let used = if used.is_empty() { String::new() } else { format!(", from {}", amounts(&used)) };
    out.line(format_args!("{GOOD}built{GOOD:#}  {id}: {entity} in {}{used}", time(report.ticks)));
    match &report.teardown {
        Some(Teardown { failure: Some(failure), .. }) => {
            out.line(format_args!("{BAD}stuck{BAD:#}  {id}: {failure}"))
        }
        Some(Teardown { ticks, refund, remains, .. }) => {
            let left = remains.map(|id| format!("; {id} remains")).unwrap_or_default();
            let refund = amounts(refund.iter().map(|(good, count)| (good.id(), count)));
            out.line(format_args!(
                "       {DIM}taken apart in {}, for {refund}{left}{DIM:#}",
                time(*ticks)
            ));
        }
        None if teardown => out.line(format_args!("       {DIM}no way back{DIM:#}")),
        None => {}
    }
}

fn to_json(report: &BuildReport, teardown: bool) -> Value {
    let mut value = json!({
        "built": report.failure.is_none(),
        "entity": report.entity,
        "ticks": report.ticks,
        "used": report.used,
        "reason": report.failure.as_ref().map(ToString::to_string),
    });
    if teardown {
        value["teardown"] = report.teardown.as_ref().map_or(Value::Null, |teardown| {
            let refund =
                teardown.refund.iter().map(|(good, count)| (good.id().to_string(), json!(count)));
            json!({
                "done": teardown.failure.is_none(),
                "ticks": teardown.ticks,
                "refund": refund.collect::<Map<_, _>>(),
                "remains": teardown.remains,
                "reason": teardown.failure.as_ref().map(ToString::to_string),
            })
        });
    }
    value
}
