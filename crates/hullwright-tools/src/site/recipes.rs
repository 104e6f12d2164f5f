//! What the manual says of each recipe, from the planner's book and from building it.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::content::Image;
use hullwright::plan::{ItemId, RecipeId};
use hullwright::scenario::{BuildOptions, Teardown, build};
use hullwright::ss14::{Lock, Sources, timer_for};
use hullwright::world::Good;
use hullwright::world::behaviour::ItemFilter;
use hullwright::world::construction::MenuEntry;
use hullwright::world::planning::Way;
use hullwright::world::prelude::*;
use hullwright::world::rules::{self, CraftRecipe, KindId};
use hullwright::{Count, Name, TickRate};
use rayon::prelude::*;

use super::addresses::Gallery;
use super::manual::{Choice, Heading, Method, Recipe, Station};
use super::stock::Stock;
use crate::Presenter;

pub(super) struct Writer<'a> {
    pub(super) presenter: &'a Presenter<'a>,
    pub(super) gallery: &'a Gallery,
    pub(super) stock: Stock<'a>,
}

/// One craft recipe at one station, or by hand.
type Variant<'a> = (RecipeId, &'a CraftRecipe, Option<KindId>);

pub(super) fn all(
    presenter: &Presenter<'_>,
    gallery: &Gallery,
    sources: &Sources<'_>,
) -> (Vec<Recipe>, BTreeMap<Name, Choice>) {
    let (rules, book) = (presenter.rules, presenter.rules.recipe_book());
    let (mut crafts, mut chosen) = (BTreeMap::<_, Vec<Variant<'_>>>::new(), Vec::new());
    let mut kitchen = Vec::new();
    let is_debug = |line: RecipeId| {
        book.book()[line].required().any(|own| presenter.is_debug(book.book().name(own.0)))
    };
    for line in book.book().recipes().filter(|&line| !is_debug(line)) {
        match &book.entry(line).way {
            Way::Prepare(_) | Way::Refine(..) | Way::Finish(..) => kitchen.push(line),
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
    let writer =
        Writer { presenter, gallery, stock: Stock::new(presenter, (&chosen, &kitchen), sources) };
    let built = presenter
        .builds()
        .into_par_iter()
        .map(|(recipe, board)| writer.construction(recipe, board));
    let mut pages: Vec<_> = built
        .chain(
            Vec::from_iter(crafts.values()).into_par_iter().map(|variants| writer.craft(variants)),
        )
        .collect();
    pages.extend(writer.kitchen(&kitchen));
    (pages, writer.stock.into_choices())
}

impl Writer<'_> {
    pub(super) fn picture(&self, image: Option<Image>) -> Option<String> {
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
            ..Recipe::default()
        };
        if let Some((board, product)) = board.zip(report.entity) {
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
            page.steps = self.guide(recipe);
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
        page.steps = self.build_steps(recipe, &report.moves, board);
        page.gives.extend(report.entity.map(|id| self.stock.entity(id, report.count)));
        page.seconds = TickRate::default().seconds(report.ticks).0.to_f64();
        match report.teardown {
            Some(Teardown { failure: Some(failure), .. }) => {
                page.notes.push(format!("It could not be taken apart in a trial: {failure}."))
            }
            Some(Teardown { refund, remains, moves, .. }) => {
                page.teardown = self.moves(&moves, None);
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

    /// What has to happen before a station makes a recipe.
    fn unlock(&self, station: KindId, craft: &CraftRecipe) -> Option<String> {
        let (presenter, rules) = (self.presenter, self.presenter.rules);
        let Some(lock) = Lock::of(&rules[station], craft.id, rules.content()) else {
            return craft.is_locked.then(|| "Only once it is unlocked.".into());
        };
        let names = lock.technologies.map(|all| {
            Vec::from_iter(all.iter().map(|&id| presenter.name_of("technology", id))).join(" or ")
        });
        Some(match (lock.needs_emag, names.as_deref()) {
            (_, Some("")) => "It needs research, but no technology unlocks it.".into(),
            (true, Some(names)) => format!("Only when emagged, and after researching {names}."),
            (false, Some(names)) => format!("After researching {names}."),
            (_, None) => "Only when emagged.".into(),
        })
    }

    pub(super) fn add_bill(&self, page: &mut Recipe, takes: &[(ItemId, Count)], tools: &[ItemId]) {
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
        let poured =
            craft.pours.iter().map(|&(reagent, quantity)| self.stock.reagent(reagent, quantity));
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
            let (def, unlock) = (&rules[station?], self.unlock(station?, craft));
            let timer = timer_for(def, craft).map(|own| own.0.to_f64());
            Some(Station {
                entity: def.id,
                is_locked: craft.is_locked,
                unlock,
                timer,
                seconds,
                takes,
            })
        };
        // A game has many prototypes of one machine, which players cannot tell apart.
        let (mut seen, name) = (BTreeSet::new(), |kind: KindId| {
            rules.content().get("entity", rules[kind].id)?.fields().get("name")?.text()
        });
        let distinct = variants.iter().filter(|&&(line, craft, kind)| {
            seen.insert((
                kind.map(|kind| name(kind).unwrap_or(rules[kind].id)),
                &craft.draws,
                kind.and_then(|kind| self.unlock(kind, craft)),
                book.entry(line).time,
            ))
        });
        let mut stations: Vec<_> = distinct.filter_map(station).collect();
        let mut categories: Vec<_> =
            stations.iter().map(|station| locale.entity_name(station.entity)).collect();
        categories.sort();
        categories.dedup();
        categories.extend(stations.is_empty().then(|| "By hand".into()));
        stations.sort_by_key(|station| (station.unlock.clone(), station.takes.is_some()));
        let mut page = Recipe {
            heading: Heading {
                id: craft.id,
                name: gives.first().map_or(craft.id.to_string(), |first| first.name.clone()),
                picture: self.picture(product.map(Image::Entity)),
                colour: gives.first().and_then(|own| self.presenter.colour_of(own.reagent?)),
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
