//! How each construction recipe turns out when it is built and taken apart.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::scenario::{BuildOptions, build};
use hullwright::world::behaviour::ItemFilter;
use hullwright::world::rules::Recipe;
use hullwright::world::solver::Move;
use hullwright::{Count, Name, TickRate};
use rayon::prelude::*;

use super::{Change, Detail, Status};
use crate::Presenter;

#[derive(Default)]
struct Outcome {
    texts: BTreeMap<&'static str, String>,
    cost: BTreeMap<String, Count>,
    refund: BTreeMap<String, Count>,
}

pub(super) fn compare(old: &Presenter<'_>, new: &Presenter<'_>) -> Vec<Change> {
    let (before, after) = rayon::join(|| outcomes(old), || outcomes(new));
    let (ids, none): (BTreeSet<_>, _) =
        (before.keys().chain(after.keys()).collect(), Outcome::default());
    let changes = ids.into_iter().filter_map(|id| {
        let (before, after) = (before.get(id), after.get(id));
        let details = details(before.unwrap_or(&none), after.unwrap_or(&none));
        (!details.is_empty()).then(|| Change::of("recipe", *id, Status::of(before, after), details))
    });
    // An edit to a frame reaches each of its boards.
    let mut merged = Vec::<Change>::new();
    for change in changes {
        match merged
            .iter_mut()
            .find(|other| (other.status, &other.details) == (change.status, &change.details))
        {
            Some(other) => other.ids.extend(change.ids),
            None => merged.push(change),
        }
    }
    merged
}

fn details(old: &Outcome, new: &Outcome) -> Vec<Detail> {
    let amounts = |what: &str, old: &BTreeMap<String, Count>, new: &BTreeMap<String, Count>| {
        let shown = |own: &BTreeMap<String, Count>, other: &BTreeMap<String, Count>| {
            let differing = own.iter().filter(|&(name, count)| other.get(name) != Some(count));
            Some(
                differing
                    .map(|(name, count)| format!("{count} {name}"))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
            .filter(|text| !text.is_empty())
        };
        Detail::between(what, shown(old, new), shown(new, old))
    };
    let keys: BTreeSet<_> = old.texts.keys().chain(new.texts.keys()).collect();
    let texts = keys
        .into_iter()
        .map(|key| Detail::between(key, old.texts.get(key).cloned(), new.texts.get(key).cloned()));
    [amounts("cost", &old.cost, &new.cost), amounts("refund", &old.refund, &new.refund)]
        .into_iter()
        .chain(texts)
        .flatten()
        .collect()
}

fn outcomes(side: &Presenter<'_>) -> BTreeMap<Name, Outcome> {
    let builds = side
        .builds()
        .into_par_iter()
        .filter(|(recipe, board)| board.is_some() || !side.takes_board(recipe));
    let named = |(recipe, board): (&Recipe, Option<Name>)| {
        (
            board.map_or(recipe.id, |board| Name::new(&format!("{} with {board}", recipe.id))),
            outcome(side, recipe, board),
        )
    };
    builds.map(named).collect()
}

fn outcome(side: &Presenter<'_>, recipe: &Recipe, board: Option<Name>) -> Outcome {
    let report = build(
        side.rules,
        recipe,
        &BuildOptions { teardown: true, preferred: Vec::from_iter(board) },
    );
    let (mut outcome, mut tools) = (Outcome::default(), BTreeSet::new());
    let mut say = |what, text: String| _ = outcome.texts.insert(what, text);
    if let Some(failure) = report.failure {
        say("result", format!("it cannot be built: {failure}"));
        return outcome;
    }
    for made in &report.moves {
        let (name, amount) = match &made.what {
            Move::Insert {
                filter: ItemFilter::Stack(id) | ItemFilter::Prototype(id),
                amount,
                ..
            } => (id.to_string(), *amount),
            Move::Insert { filter, amount, .. } => {
                (format!("× {}", filter.to_string().replace('`', "")), *amount)
            }
            Move::Tool { quality, .. } => {
                tools.insert(quality.as_str());
                continue;
            }
            _ => continue,
        };
        *outcome.cost.entry(name).or_default() += amount;
    }
    say("result", report.entity.map_or("nothing".into(), |id| format!("{} {id}", report.count)));
    say("time", TickRate::default().seconds(report.ticks).to_string());
    if !tools.is_empty() {
        say("tools", Vec::from_iter(tools).join(", "));
    }
    match report.teardown {
        None => say("taking it apart", "no way back".into()),
        Some(teardown) => {
            let time = TickRate::default().seconds(teardown.ticks);
            say(
                "taking it apart",
                teardown.failure.map_or(time.to_string(), |failure| failure.to_string()),
            );
            let goods = teardown.refund.into_iter().map(|(good, count)| (good.id(), count));
            outcome.refund = goods
                .chain(teardown.remains.map(|id| (id, Count::ONE)))
                .map(|(id, count)| (id.to_string(), count))
                .collect();
        }
    }
    outcome
}
