use hullwright::content::{Locale, Message};
use hullwright::world::Rules;
use hullwright::world::behaviour::{ItemFilter, Need};
use hullwright::world::construction::MenuEntry;
use hullwright::world::mechanisms::Board;
use hullwright::world::prelude::*;
use hullwright::world::rules::{Recipe, Step};
use serde_json::{Value, json};

use crate::content::ContentArgs;
use crate::output::{BAD, BOLD, DIM, Output, amounts, number};
use crate::{Error, slips};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The ids of recipes, or of what they make [default: all]
    #[arg(value_name = "RECIPE")]
    recipes: Vec<String>,
    #[command(flatten)]
    locale: super::LocaleArgs,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let rules = content.compile(out)?;
    let recipes = super::recipes(rules, &args.recipes)
        .inspect_err(|_| out.urgent_warnings(&slips::in_any_recipe(rules)))?;
    let asked: Vec<_> = recipes.iter().map(|wanted| wanted.recipe).collect();
    let boards = recipes.iter().filter_map(|wanted| wanted.board).collect();
    out.urgent_warnings(&slips::in_recipes(rules, &asked, boards));
    let locale = args.locale.load(rules, out)?;
    for (index, wanted) in recipes.iter().enumerate() {
        if index > 0 {
            out.line("");
        }
        describe(wanted.recipe, rules, &locale, out);
        if let Some((board, def)) =
            wanted.board.and_then(|id| Some((id, rules.entity(id)?.mechanism::<Board>()?)))
        {
            let parts = def.parts.iter().map(|part| (part.filter.to_string(), part.amount));
            out.line(format_args!(
                "  {BOLD}Board:{BOLD:#} {board}, which takes {}",
                amounts(parts)
            ));
        }
    }
    out.json(|| {
        recipes
            .iter()
            .map(|wanted| (wanted.id.to_string(), to_json(wanted.recipe, rules, &locale)))
            .collect()
    });
    Ok(())
}

fn lines(recipe: &Recipe, rules: &Rules, locale: &Locale) -> Vec<String> {
    let lines = rules.guide(recipe).into_iter().flatten();
    lines.map(|line| " ".repeat(line.indent.into()) + &line.localise(locale)).collect()
}

fn describe(recipe: &Recipe, rules: &Rules, locale: &Locale, out: &mut Output) {
    if recipe.first.is_err() {
        out.fail();
    }
    let entry = MenuEntry::new(recipe, rules, locale);
    out.line(format_args!("{BOLD}{}{BOLD:#} {DIM}({}){DIM:#}", entry.name, recipe.id));
    if !entry.description.is_empty() {
        out.line(format_args!("{DIM}{}{DIM:#}", entry.description));
    }
    for line in lines(recipe, rules, locale) {
        out.line(format!("  {line}").trim_end());
    }
    if let Err(fault) = &recipe.first {
        return out.line(format_args!("  {BAD}It cannot be started{BAD:#}: {fault}"));
    }
    for unknown in &recipe.unknown {
        out.line(format_args!("  {BAD}It depends on{BAD:#} {unknown}"));
    }
    let bill = rules.bill(&recipe.path);
    let catalog = rules.catalog();
    let materials = bill.materials.iter().map(|(&id, &count)| {
        let name =
            Message::new(catalog.stack(id).map_or(id, |stack| stack.name)).with("amount", count);
        (locale.plain(&name), count)
    });
    let tools: Vec<_> = bill
        .tools
        .iter()
        .map(|&id| locale.plain(&Message::new(catalog.quality(id).tool_name)))
        .collect();
    let mut totals = Vec::from_iter((!bill.materials.is_empty()).then(|| amounts(materials)));
    totals
        .extend((!bill.parts.is_empty()).then(|| crate::output::plural(bill.parts.len(), "part")));
    totals.extend((!tools.is_empty()).then(|| tools.join(", ")));
    totals.push(bill.time.to_string());
    out.line(format_args!("  {BOLD}In all:{BOLD:#} {}", totals.join("; ")));
}

fn to_json(recipe: &Recipe, rules: &Rules, locale: &Locale) -> Value {
    let (bill, edges) = (rules.bill(&recipe.path), || recipe.path.iter().map(|&edge| &rules[edge]));
    let ends = edges().next().map(|first| first.from).zip(recipe.target);
    let unknown = recipe.unknown.first().map(|unknown| format!("it depends on {unknown}"));
    json!({
        "graph": recipe.graph,
        "start": recipe.start,
        "path": ends.map(|_| edges().map(|edge| rules[edge.to].name).collect::<Vec<_>>()),
        "steps": edges().map(|edge| edge.steps.iter().map(step_to_json).collect()).collect::<Vec<Value>>(),
        "materials": bill.materials,
        "tools": bill.tools,
        "seconds": number(bill.time.0),
        "unique_path": ends.is_some_and(|(start, target)| rules.is_path_unique(start, target)),
        "name": MenuEntry::new(recipe, rules, locale).name,
        "text": lines(recipe, rules, locale),
        "reason": unknown.or(recipe.first.as_ref().err().map(ToString::to_string)),
    })
}

fn step_to_json(step: &Step) -> Value {
    let name = step.kind.name;
    let mut value = match step.kind.need() {
        Some(Need::Item { filter: ItemFilter::Stack(id), amount, .. }) => {
            json!({"kind": "material", "material": id, "amount": amount})
        }
        Some(Need::Item { filter: ItemFilter::Tags { all, any }, .. }) if name != "tag" => {
            let lists = [("allTags", all), ("anyTags", any)]
                .into_iter()
                .filter(|(_, tags)| !tags.is_empty());
            [("kind", json!("tags"))]
                .into_iter()
                .chain(lists.map(|(key, tags)| (key, json!(tags))))
                .collect()
        }
        _ => json!({"kind": name, name.as_str(): step.kind.written.get(&name)}),
    };
    if let Some(Need::Item { store: Some(store), .. }) = step.kind.need() {
        value["store"] = json!(store);
    }
    value["doAfter"] = number(step.time.0);
    value
}
