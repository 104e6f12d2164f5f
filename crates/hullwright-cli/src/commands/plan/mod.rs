mod tasks;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use hullwright::plan::tree::Tree;
use hullwright::plan::{Answer, Book, Cost, ItemId, Plan, RecipeId, Shortfall, Step, Steps, Task};
use hullwright::ss14::{Lack, Sources};
use hullwright::world::Rules;
use hullwright::world::planning::RecipeBook;
use hullwright::world::prelude::*;
use hullwright::{Count, Name};
use serde_json::{Value, json};

use crate::Error;
use crate::content::ContentArgs;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to end up with: the id of an entity, a stack or a reagent
    #[arg(value_name = "ITEM[:N]", value_parser = amount, required_unless_present = "tasks")]
    wanted: Vec<Amount>,
    /// What is at hand: items, tools and stations
    #[arg(long, value_name = "ITEM[:N]", value_parser = amount, value_delimiter = ',')]
    have: Vec<Amount>,
    /// Print the behaviour tree as JSON; with no amount and no --have, the one for any inventory
    #[arg(long)]
    tree: bool,
    /// What to keep low
    #[arg(long, value_enum, default_value_t)]
    cost: Measure,
    /// Also use the recipes that must be unlocked, or that are only for some builders
    #[arg(long)]
    unlocked: bool,
    /// The most work to do for one plan
    #[arg(long, value_name = "STEPS", default_value_t = Steps::USUAL.0)]
    budget: u64,
    /// Answer each task of a JSON file, and time it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["wanted", "have", "tree"])]
    tasks: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Measure {
    #[default]
    Crafts,
    /// In milliseconds
    Time,
}

#[derive(Clone)]
struct Amount(Name, Option<Count>);

fn amount(text: &str) -> Result<Amount, &'static str> {
    let Some((item, count)) = text.rsplit_once(':') else {
        return Ok(Amount(text.trim().into(), None));
    };
    let count = count.trim().parse().map_err(|_| "expected a whole number after the `:`")?;
    Ok(Amount(item.trim().into(), Some(Count(count))))
}

impl Args {
    fn price(&self, book: &RecipeBook, id: RecipeId, at_hand: &[(ItemId, Count)]) -> Option<Cost> {
        let (entry, crafts) = (book.entry(id), book.book()[id].cost);
        let is_open = self.tasks.is_some() || !book.lacks_source(id, at_hand);
        (is_open && (self.unlocked || !entry.is_restricted)).then(|| match self.cost {
            Measure::Crafts => crafts,
            // A craft that takes no time is still not to be done for nothing.
            Measure::Time => Cost((entry.time.0.millionths() / 1000).unsigned_abs().max(crafts.0)),
        })
    }
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let rules = content.compile(out)?;
    out.urgent_warnings(&crate::slips::in_any_recipe(rules));
    let (book, mut task) = (rules.recipe_book(), Task::default().within(Steps(args.budget)));
    let items = |amounts: &[Amount]| {
        let find =
            |&Amount(id, count): &Amount| Ok((book.find(id, rules)?, count.unwrap_or(Count::ONE)));
        amounts.iter().map(find).collect::<Result<Vec<_>, Error>>()
    };
    let (goal, at_hand) = (items(&args.wanted)?, items(&args.have)?);
    let prices = |id| args.price(book, id, &at_hand);
    let is_repriced = book.book().recipes().any(|id| prices(id) != Some(book.book()[id].cost));
    task.prices = is_repriced.then_some(&prices);
    if let Some(file) = &args.tasks {
        return tasks::answer(file, rules, &task, out);
    }
    task.goal = goal;
    task.stock = at_hand
        .iter()
        .copied()
        .flat_map(|(item, count)| book.contents_of(item, count, rules))
        .collect();

    if let (true, [Amount(_, None)], []) = (args.tree, &args.wanted[..], &args.have[..]) {
        print_tree(&book.book().tree(task.goal[0].0, 1), out);
        return Ok(());
    }
    let (answer, lacks) = solve(&task, rules);
    match answer.plan() {
        Some(plan) if args.tree => print_tree(&book.book().plan_tree(plan, &task.goal), out),
        None if args.tree && !out.is_json => out.note(text::verdict(book.book(), &answer)),
        _ => {
            text::describe(rules, &task, (&answer, &lacks), out);
            out.json(|| to_json(book.book(), &task, (&answer, &lacks)));
        }
    }
    if answer.plan().is_none() {
        out.fail();
    }
    Ok(())
}

/// For a task that is impossible, it also says how to come by each thing that is missing, if that is known.
fn solve(task: &Task<'_>, rules: &Arc<Rules>) -> (Answer, Vec<(ItemId, Lack)>) {
    let (book, mut quick) = (rules.recipe_book().book(), task.clone());
    quick.explains = false;
    let answer = book.solve(&quick);
    if !matches!(answer, Answer::Impossible(_)) {
        return (answer, Vec::new());
    }
    let sources = Sources::new(rules);
    let answer = match sources.are_known().then(|| sources.shop(task)).flatten() {
        Some((_, items)) => Answer::Impossible(Some(Shortfall { items, is_least: false })),
        None => book.solve(task),
    };
    let Answer::Impossible(Some(shortfall)) = &answer else { return (answer, Vec::new()) };
    let lacks = shortfall.items.iter().map(|own| (own.0, sources.lack(task, own.0)));
    // Content that names no sources leaves all its raw materials to the game.
    let is_news = |own: &(_, Lack)| {
        own.1 != Lack::Equipment && (own.1 != Lack::NoSource || sources.are_known())
    };
    let lacks = lacks.filter(is_news).collect();
    (answer, lacks)
}

fn print_tree(tree: &Tree, out: &mut Output) {
    out.line(format_args!("{:#}", tree.to_json()));
    out.json(|| tree.to_json());
}

fn amounts_to_json(book: &Book, amounts: &[(ItemId, Count)]) -> Value {
    amounts.iter().map(|&(item, count)| (book.name(item).as_str(), count.0)).collect()
}

fn steps_to_json(book: &Book, plan: &Plan) -> Value {
    let step = |&Step { recipe, times }: &Step| {
        let recipe = &book[recipe];
        let (&(result, count), others) = recipe.outputs.split_first()?;
        let mut step = json!({
            "result": book.name(result),
            "count": count,
            "ingredients": amounts_to_json(book, &recipe.inputs),
            "times": times,
            "recipe": recipe.name,
        });
        if !recipe.tools.is_empty() {
            step["tools"] = recipe.tools.iter().map(|&tool| book.name(tool).as_str()).collect();
        }
        if !others.is_empty() {
            step["by_products"] = amounts_to_json(book, others);
        }
        if recipe.is_bookkeeping {
            step["bookkeeping"] = true.into();
        }
        Some(step)
    };
    plan.steps.iter().filter_map(step).collect()
}

fn status(answer: &Answer) -> &'static str {
    match answer {
        Answer::Optimal(_) => "optimal",
        Answer::Valid { .. } => "valid",
        Answer::Impossible(_) => "impossible",
        Answer::Undecided { .. } => "undecided",
    }
}

fn to_json(book: &Book, task: &Task<'_>, (answer, lacks): (&Answer, &[(ItemId, Lack)])) -> Value {
    let (plan, amounts) = (answer.plan(), |amounts: Vec<_>| amounts_to_json(book, &amounts));
    let (lower_bound, missing) = match answer {
        Answer::Optimal(plan) => (Some(plan.cost), None),
        Answer::Valid { lower_bound, .. } | Answer::Undecided { lower_bound } => {
            (Some(*lower_bound), None)
        }
        Answer::Impossible(shortfall) => (None, shortfall.clone()),
    };
    json!({
        "status": status(answer),
        "plan": plan.map(|plan| steps_to_json(book, plan)),
        "cost": plan.map(|plan| plan.cost),
        "lower_bound": lower_bound,
        "uses": plan.map(|plan| amounts(book.bill(&plan.steps, &task.goal))),
        "left": plan.and_then(|plan| book.replay(task, plan).ok()).map(amounts),
        "missing": missing.map(|shortfall| amounts(shortfall.items)),
        "reasons": Value::from_iter(lacks.iter().map(|(item, lack)| (book.name(*item).as_str(), lack.to_string()))),
    })
}
