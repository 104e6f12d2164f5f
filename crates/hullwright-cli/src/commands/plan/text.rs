//! A plan, for people.

use std::sync::Arc;

use hullwright::plan::{Answer, Book, ItemId, Plan, Step, Task};
use hullwright::ss14::Lack;
use hullwright::world::Rules;
use hullwright::world::planning::{RecipeBook, Thing};
use hullwright::world::prelude::*;
use hullwright::{Count, Decimal, Seconds};

use crate::output::{BAD, BOLD, DIM, GOOD, Output, amounts};

/// Deeper than this, the list of steps says it better.
const DEEPEST: usize = 24;

fn named(book: &Book, items: &[(ItemId, Count)]) -> String {
    amounts(items.iter().map(|&(item, count)| (book.name(item), count)))
}

pub(super) fn verdict(book: &Book, answer: &Answer) -> String {
    match answer {
        Answer::Optimal(_) => format!("{GOOD}No plan costs less.{GOOD:#}"),
        Answer::Valid { plan, lower_bound } => format!(
            "The budget ran out: this plan costs {}, and none costs less than {}.",
            plan.cost.0, lower_bound.0
        ),
        Answer::Undecided { .. } => {
            format!("{BAD}Undecided:{BAD:#} the budget ran out, or the amounts are too large.")
        }
        Answer::Impossible(None) => format!("{BAD}Impossible.{BAD:#}"),
        Answer::Impossible(Some(shortfall)) => {
            let doubt = if shortfall.is_least { "" } else { ", though fewer might do" };
            format!("{BAD}Impossible.{BAD:#} Missing: {}{doubt}.", named(book, &shortfall.items))
        }
    }
}

/// For an impossible task, it shows what could be done once nothing is missing.
pub(super) fn describe(
    rules: &Arc<Rules>,
    task: &Task<'_>,
    (answer, lacks): (&Answer, &[(ItemId, Lack)]),
    out: &mut Output,
) {
    let book = rules.recipe_book();
    let (Answer::Impossible(Some(shortfall)), false) = (answer, out.is_json) else {
        answer.plan().into_iter().for_each(|plan| print_plan(book, task, (plan, &[]), out));
        return out.line(verdict(book.book(), answer));
    };
    let mut supplied = task.clone();
    supplied.stock.extend(&shortfall.items);
    supplied.explains = false;
    if let Some(plan) = book.book().solve(&supplied).plan().filter(|plan| !plan.steps.is_empty()) {
        if !task.stock.is_empty() {
            out.line(format_args!("{DIM}With what is missing:{DIM:#}"));
        }
        print_plan(book, &supplied, (plan, &shortfall.items), out);
    }
    let name = |item| book.book().name(item);
    if task.stock.is_empty() {
        out.line(format_args!("{BOLD}Shopping list:{BOLD:#}"));
        for &(item, count) in &shortfall.items {
            let lack = lacks
                .iter()
                .find(|own| own.0 == item)
                .map(|own| format!("{DIM}: {}{DIM:#}", own.1));
            out.line(format_args!("{count:>6} {}{}", name(item), lack.unwrap_or_default()));
        }
    } else {
        out.line(verdict(book.book(), answer));
        lacks.iter().for_each(|(item, lack)| out.line(format_args!("  {}: {lack}", name(*item))));
    }
    if lacks.iter().any(|own| own.1 == Lack::NeedsResearch) {
        out.line("`--unlocked` allows the recipes that need research.");
    }
}

/// The task's stock ends with what is `missing`.
fn print_plan(
    recipes: &RecipeBook,
    task: &Task<'_>,
    (plan, missing): (&Plan, &[(ItemId, Count)]),
    out: &mut Output,
) {
    let book = recipes.book();
    let held = &task.stock[..task.stock.len() - missing.len()];
    let mut outline = Outline {
        book,
        held,
        missing,
        steps: &plan.steps,
        is_shown: vec![false; plan.steps.len()],
        out,
    };
    for &(item, count) in &task.goal {
        outline.item(
            &format!("{count} {BOLD}{}{BOLD:#}", book.name(item)),
            item,
            plan.steps.len(),
            ["", ""],
        );
    }

    let crafts = || plan.steps.iter().filter(|step| !book[step.recipe].is_bookkeeping);
    out.line("");
    for (number, &Step { recipe, times }) in (1..).zip(crafts()) {
        let all = |each: &[(ItemId, Count)]| {
            named(book, &Vec::from_iter(each.iter().map(|&(i, n)| (i, n * times))))
        };
        let (inputs, outputs) = (all(&book[recipe].inputs), all(&book[recipe].outputs));
        out.line(format_args!(
            "{number:>3}. {} × {times}{DIM}: {inputs} → {outputs}{DIM:#}",
            book[recipe].name
        ));
    }
    let count: Count = crafts().map(|step| step.times).sum();
    let time = |step: &Step| {
        let times = i64::try_from(step.times.0).unwrap_or(i64::MAX);
        Seconds(Decimal::from_millionths(
            recipes.entry(step.recipe).time.0.millionths().saturating_mul(times),
        ))
    };
    let time = Some(crafts().map(time).sum()).filter(|&time: &Seconds| time > Seconds::ZERO);
    let (noun, time) =
        (if count == Count::ONE { "craft" } else { "crafts" }, time.map(|t| format!(", {t}")));
    out.line(format_args!("{BOLD}In all:{BOLD:#} {count} {noun}{}", time.unwrap_or_default()));
    // A shopping list says the same.
    if !held.is_empty() || missing.is_empty() {
        let bill = book.bill(&plan.steps, &task.goal);
        out.line(format_args!("{BOLD}From:{BOLD:#} {}", named(book, &bill)));
    }
    let all = book.replay(task, plan).unwrap_or_default();
    // A shaker that serves as the vessel is in the plan twice: as itself, and as a vessel.
    let is_repeat = |item| {
        let mut serving = book.makers(item).iter().flat_map(|&maker| &book[maker].tools);
        matches!(recipes.thing(item), Thing::Vessel(_))
            && serving.any(|&tool| all.iter().any(|&(other, _)| other == tool))
    };
    let is_shown = |&(item, _): &(ItemId, Count)| !book.is_notional(item) && !is_repeat(item);
    let left = Vec::from_iter(all.iter().copied().filter(is_shown));
    out.line(format_args!("{BOLD}Left:{BOLD:#} {}", named(book, &left)));
}

/// Shows each step once, under the first thing that it is for.
struct Outline<'a> {
    book: &'a Book,
    held: &'a [(ItemId, Count)],
    missing: &'a [(ItemId, Count)],
    steps: &'a [Step],
    is_shown: Vec<bool>,
    out: &'a mut Output,
}

impl Outline<'_> {
    /// Prints an item that is needed `before` a step, with the prefix of its own line and of those under it.
    fn item(&mut self, label: &str, item: ItemId, before: usize, [own, under]: [&str; 2]) {
        let (book, steps) = (self.book, self.steps);
        let makers: Vec<_> =
            (0..before).filter(|&n| book[steps[n].recipe].given(item) > Count::ZERO).collect();
        let is_deep = under.chars().count() >= 3 * DEEPEST;
        let new: Vec<_> =
            makers.iter().copied().filter(|&n| !self.is_shown[n] && !is_deep).collect();
        new.iter().for_each(|&n| self.is_shown[n] = true);
        let crafts = new.iter().map(|&n| steps[n]).filter(|step| !book[step.recipe].is_bookkeeping);
        let crafts: Vec<_> =
            crafts.map(|step| format!("{} × {}", book[step.recipe].name, step.times)).collect();
        let source = match (makers.is_empty(), new.is_empty()) {
            (true, _) => {
                match [self.held, self.missing].map(|all| all.iter().any(|own| own.0 == item)) {
                    [_, false] => " at hand",
                    [true, true] => " partly missing",
                    [false, true] if self.held.is_empty() => " to get",
                    [false, true] => " missing",
                }
                .to_owned()
            }
            (false, true) => if is_deep { " see the steps" } else { " see above" }.to_owned(),
            (false, false) if crafts.is_empty() => String::new(),
            (false, false) => format!(" ← {}", crafts.join(", ")),
        };
        self.out.line(format_args!("{DIM}{own}{DIM:#}{label}{DIM}{source}{DIM:#}"));

        let required = new
            .iter()
            .flat_map(|&n| book[steps[n].recipe].required_for(steps[n].times).map(move |r| (n, r)));
        let mut required = required.peekable();
        while let Some((n, (item, count))) = required.next() {
            let label = match book[steps[n].recipe].taken(item) {
                Count::ZERO => format!("with {}", book.name(item)),
                _ => format!("{count} {}", book.name(item)),
            };
            let prefixes =
                if required.peek().is_some() { ["├─ ", "│  "] } else { ["└─ ", "   "] };
            let [own, deeper] = prefixes.map(|prefix| format!("{under}{prefix}"));
            self.item(&label, item, n, [&own, &deeper]);
        }
    }
}
