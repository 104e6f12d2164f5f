//! What the manual says of each recipe, from the planner's book and from building it.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::content::Image;
use hullwright::plan::{ItemId, RecipeId};
use hullwright::scenario::{BuildOptions, Teardown, build};
use hullwright::world::Good;
use hullwright::world::behaviour::ItemFilter;
use hullwright::world::construction::MenuEntry;
use hullwright::world::planning::Way;
use hullwright::world::prelude::*;
use hullwright::world::rules::{self, CraftRecipe, KindId};
use hullwright::{Count, Name, TickRate};
use rayon::prelude::*;

use super::addresses::Gallery;
use super::manual::{Choice, Heading, Method, Recipe, Station, Step};
use super::stock::Stock;
use crate::Presenter;

struct Writer<'a> {
    presenter: &'a Presenter<'a>,
    gallery: &'a Gallery,
    stock: Stock<'a>,
}

/// One craft recipe at one station, or by hand.
type Variant<'a> = (RecipeId, &'a CraftRecipe, Option<KindId>);

pub(super) fn all(
    presenter: &Presenter<'_>,
    gallery: &Gallery,
) -> (Vec<Recipe>, BTreeMap<Name, Choice>) {
    let (rules, book) = (presenter.rules, presenter.rules.recipe_book());
    let (mut crafts, mut chosen) = (BTreeMap::<_, Vec<Variant<'_>>>::new(), Vec::new());
    for line in book.book().recipes() {
        match &book.entry(line).way {
            // Recipes of different kinds may have the same id.
            Way::Craft(craft, station) if !craft.is_stoking() => {
                crafts
                    .entry((craft.id, craft.gives.first().map(|&(kind, _)| rules[kind].id)))
                    .or_default()
                    .push((line, craft, *station));
            }
            // What is harvested is where a bill of materials ends.
            Way::Harvest(_) => {}
            _ => chosen.push(line),
        }
    }
    for variants in crafts.values_mut() {
        // The usual one comes first: it needs no unlocking, and has no discount.
        variants.sort_by_key(|&(_, craft, station)| {
            let price: Count = craft.draws.iter().map(|&(_, count)| count).sum();
            (
                craft.is_locked,
                std::cmp::Reverse(price),
                station.map(|kind| (rules[kind].id.len(), rules[kind].id)),
            )
        });
        chosen.push(variants[0].0);
    }
    let writer = Writer { presenter, gallery, stock: Stock::new(presenter, &chosen) };
    let built = presenter
        .builds()
        .into_par_iter()
        .map(|(recipe, board)| writer.construction(recipe, board));
    let pages = built
        .chain(
            Vec::from_iter(crafts.values()).into_par_iter().map(|variants| writer.craft(variants)),
        )
        .collect();
    (pages, writer.stock.into_choices())
}

impl Writer<'_> {
    fn picture(&self, image: Option<Image>) -> Option<String> {
        self.gallery.add(self.presenter.icon(image?))
    }

    fn construction(&self, recipe: &rules::Recipe, board: Option<Name>) -> Recipe {
        let Presenter { rules, locale, .. } = self.presenter;
        let entry = MenuEntry::new(recipe, rules, locale);
        let report = build(
            rules,
            recipe,
            &BuildOptions { teardown: true, preferred: Vec::from_iter(board) },
        );
        let bill = rules.recipe_book().bill(recipe.id, board).and_then(|bill| bill.as_ref().ok());
        let mut page = Recipe {
            heading: Heading {
                id: recipe.id,
                name: entry.name,
                picture: self.picture(entry.icon),
                ..Heading::default()
            },
            description: entry.description,
            categories: vec![if entry.category.is_empty() {
                "Other".into()
            } else {
                entry.category
            }],
            graph: rules.graph(recipe.graph).map(|graph| graph.id),
            path: recipe.path.iter().map(|&edge| rules[rules[edge].to].name).collect(),
            steps: self.steps(recipe),
            ..Recipe::default()
        };
        if let Some((board, product)) = board.zip(report.entity) {
            page.categories = vec![format!("Boards for the {}", page.heading.name)];
            page.description = locale.entity_description(product);
            let id = Name::new(&format!("{}-{board}", recipe.id));
            page.heading = Heading {
                id,
                name: locale.entity_name(product),
                picture: self.picture(Some(Image::Entity(product))),
                ..Heading::default()
            };
        }
        page.notes
            .extend(recipe.is_hidden.then(|| "The construction menu does not list it.".into()));
        page.notes
            .extend(recipe.whitelist.as_ref().map(|_| "Only some builders can make it.".into()));
        page.notes.extend(
            report
                .failure
                .as_ref()
                .map(|failure| format!("It could not be built in a trial: {failure}.")),
        );

        let is_open = board.is_none() && self.presenter.takes_board(recipe);
        let Some(bill) = bill.filter(|_| !is_open) else {
            // All that is known is what its steps say.
            let steps = rules.bill(&recipe.path);
            let stacks = steps.materials.iter().map(|(&id, &count)| (ItemFilter::Stack(id), count));
            let parts = stacks.chain(steps.parts.into_iter().map(|filter| (filter, Count::ONE)));
            page.takes = parts.map(|(filter, count)| self.stock.matching(&filter, count)).collect();
            page.tools = steps.tools.into_iter().map(|quality| self.stock.tool(quality)).collect();
            page.gives = Vec::from_iter(
                recipe
                    .display
                    .filter(|_| !is_open)
                    .map(|kind| self.stock.entity(rules[kind].id, Count::ONE)),
            );
            page.seconds = steps.time.0.to_f64();
            page.notes.extend(is_open.then(|| "Its board decides what it becomes, and which parts it takes. Each board has a page of its own.".into()));
            return page;
        };
        self.add_bill(&mut page, &bill.takes, &bill.tools);
        page.gives.extend(report.entity.map(|id| self.stock.entity(id, report.count)));
        page.seconds = TickRate::default().seconds(report.ticks).0.to_f64();
        match report.teardown {
            Some(Teardown { failure: Some(failure), .. }) => {
                page.notes.push(format!("It could not be taken apart in a trial: {failure}."))
            }
            Some(Teardown { refund, remains, .. }) => {
                let goods = refund.into_iter().map(|(good, count)| match good {
                    Good::Stack(id) => self.stock.matching(&ItemFilter::Stack(id), count),
                    Good::Entity(id) => self.stock.entity(id, count),
                });
                page.refund = Some(
                    goods.chain(remains.map(|id| self.stock.entity(id, Count::ONE))).collect(),
                );
            }
            None => {}
        }
        page
    }

    fn steps(&self, recipe: &rules::Recipe) -> Vec<Step> {
        let Presenter { rules, locale, .. } = self.presenter;
        let steps = || recipe.path.iter().flat_map(|&edge| &rules[edge].steps);
        let lines = rules.guide(recipe).into_iter().flatten().filter_map(|line| {
            let text = line.text?;
            let step = || {
                steps().find(|step| {
                    step.kind.guide().is_some_and(|own| own.text.as_ref() == Some(&text))
                })
            };
            let picture = self
                .picture(line.icon)
                .or_else(|| self.gallery.add(self.presenter.step_icon(step()?)));
            Some(Step { text: locale.plain(&text), picture, is_numbered: line.number.is_some() })
        });
        lines.collect()
    }

    fn add_bill(&self, page: &mut Recipe, takes: &[(ItemId, Count)], tools: &[ItemId]) {
        let worn = takes.iter().map(|&(item, _)| item).filter(|&item| self.stock.is_tool(item));
        for tool in tools.iter().copied().chain(worn).map(|item| self.stock.amount(item, None)) {
            let is_station =
                page.stations.iter().any(|station| tool.entity == Some(station.entity));
            if !is_station && !page.tools.contains(&tool) {
                page.tools.push(tool);
            }
        }
        (page.takes, page.raw) = (self.stock.amounts(takes), self.stock.raw(takes));
    }

    fn craft(&self, variants: &[Variant<'_>]) -> Recipe {
        let Presenter { rules, locale, .. } = self.presenter;
        let (book, (usual, craft, _)) = (rules.recipe_book(), variants[0]);
        let product = craft.gives.first().map(|&(kind, _)| rules[kind].id);
        let poured = craft
            .pours
            .iter()
            .map(|&(reagent, quantity)| self.stock.reagent(reagent, Some(quantity.whole_down())));
        let gives: Vec<_> = craft
            .gives
            .iter()
            .map(|&(kind, count)| self.stock.entity(rules[kind].id, count))
            .chain(poured)
            .collect();
        let takes = |line: RecipeId| self.stock.amounts(&book.book()[line].inputs);
        let station = |&(line, craft, station): &Variant<'_>| {
            let (seconds, takes) = (
                book.entry(line).time.0.to_f64(),
                Some(takes(line)).filter(|own| *own != takes(usual)),
            );
            Some(Station { entity: rules[station?].id, is_locked: craft.is_locked, seconds, takes })
        };
        // A game has many prototypes of one machine, which players cannot tell apart.
        let (mut seen, name) = (BTreeSet::new(), |kind: KindId| {
            rules.content().get("entity", rules[kind].id)?.fields().get("name")?.text()
        });
        let distinct = variants.iter().filter(|&&(line, craft, kind)| {
            seen.insert((
                kind.map(|kind| name(kind).unwrap_or(rules[kind].id)),
                &craft.draws,
                craft.is_locked,
                book.entry(line).time,
            ))
        });
        let mut stations: Vec<_> = distinct.filter_map(station).collect();
        let mut categories: Vec<_> =
            stations.iter().map(|station| locale.entity_name(station.entity)).collect();
        categories.sort();
        categories.dedup();
        categories.extend(stations.is_empty().then(|| "By hand".into()));
        stations.sort_by_key(|station| station.takes.is_some());
        let mut page = Recipe {
            heading: Heading {
                id: craft.id,
                name: gives.first().map_or(craft.id.to_string(), |first| first.name.clone()),
                picture: self.picture(product.map(Image::Entity)),
                ..Heading::default()
            },
            method: Method::Craft,
            description: product.map(|id| locale.entity_description(id)).unwrap_or_default(),
            seconds: book.entry(usual).time.0.to_f64(),
            categories,
            stations,
            gives,
            ..Recipe::default()
        };
        self.add_bill(&mut page, &book.book()[usual].inputs, &book.book()[usual].tools);
        page
    }
}
