//! The entities and reagents that have pages, each with how to get it and what it is for.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::Name;
use hullwright::content::{Image, Node};
use hullwright::plan::ItemId;
use hullwright::ss14::{Lack, Origin, Sources};
use hullwright::world::behaviour::Want;
use hullwright::world::planning::Thing as Item;
use hullwright::world::prelude::*;
use rayon::prelude::*;

use super::addresses::{Addresses, Gallery};
use super::manual::{Amount, Choice, Graph, Place, Recipe, RecipeNumber, Thing};
use crate::Presenter;

/// The places of one sort that a page names.
const PLACES: usize = 4;

#[derive(Default)]
pub(super) struct Things {
    pub(super) entities: BTreeMap<Name, Thing>,
    pub(super) reagents: BTreeMap<Name, Thing>,
}

impl Presenter<'_> {
    /// The colour of a reagent, as CSS has it.
    pub(super) fn colour_of(&self, reagent: Name) -> Option<String> {
        let written =
            self.rules.content().get("reagent", reagent)?.fields().get("color")?.text()?;
        let name = written.strip_prefix('#').unwrap_or(&written);
        name.chars().all(|c| c.is_ascii_alphanumeric()).then(|| written.to_string())
    }
}

impl Things {
    fn note(
        &mut self,
        amounts: &[Amount],
        number: usize,
        part: fn(&mut Thing) -> &mut BTreeSet<RecipeNumber>,
    ) {
        for amount in amounts {
            let (all, id) = match (amount.reagent, amount.entity) {
                (Some(id), _) => (&mut self.reagents, id),
                (None, Some(id)) => (&mut self.entities, id),
                _ => continue,
            };
            part(all.entry(id).or_default()).insert(RecipeNumber(number));
        }
    }

    /// Those that take part in anything, each with its parts.
    pub(super) fn in_recipes(
        recipes: &[Recipe],
        choices: &mut BTreeMap<Name, Choice>,
        graphs: &BTreeMap<Name, Graph>,
    ) -> Self {
        let mut things = Self::default();
        for (number, recipe) in recipes.iter().enumerate() {
            for id in recipe.takes.iter().chain(&recipe.tools).filter_map(|amount| amount.choice) {
                choices.entry(id).or_default().used_in.insert(RecipeNumber(number));
            }
            things.note(&recipe.gives, number, |own| &mut own.made_by);
            things.note(&recipe.takes, number, |own| &mut own.used_in);
            things.note(&recipe.tools, number, |own| &mut own.tool_in);
            things.note(recipe.refund.as_deref().unwrap_or_default(), number, |own| {
                &mut own.refund_of
            });
            for station in &recipe.stations {
                things
                    .entities
                    .entry(station.entity)
                    .or_default()
                    .station_of
                    .insert(RecipeNumber(number));
                things.note(station.takes.as_deref().unwrap_or_default(), number, |own| {
                    &mut own.used_in
                });
            }
        }
        for (&id, choice) in &*choices {
            choice.entities.iter().for_each(|&member| {
                _ = things.entities.entry(member).or_default().choices.insert(id)
            });
        }
        for (&id, graph) in graphs {
            for entity in graph.diagram.nodes.iter().filter_map(|stop| stop.entity) {
                things.entities.entry(entity).or_default().graphs.insert(id);
            }
        }
        things
    }

    /// Adds every other item and reagent that players can meet, and says where all of them are to be had.
    pub(super) fn add_sources(&mut self, presenter: &Presenter<'_>, sources: &Sources<'_>) {
        let (rules, book, content) =
            (presenter.rules, presenter.rules.recipe_book(), presenter.rules.content());
        let is_met = |id: Name| {
            content
                .get("entity", id)
                .is_some_and(|own| !own.categories().contains(&"HideSpawnMenu".into()))
        };
        for def in rules.entities().iter().filter(|def| !def.is_abstract && def.id == def.usual) {
            let is_sold = sources.of(book.item_of(def)).iter().any(|own| own.origin.is_usual());
            if is_sold || def.is_item && is_met(def.id) {
                self.entities.entry(def.id).or_default();
            }
        }
        content
            .of_kind("reagent")
            .filter(|own| own.is_usable())
            .for_each(|own| _ = self.reagents.entry(own.id()).or_default());
        self.entities.retain(|&id, own| !presenter.is_debug(id) || !own.made_by.is_empty());

        let describe = |thing: &mut Thing, items: Vec<ItemId>| {
            let mut all = Vec::from_iter(
                items
                    .iter()
                    .flat_map(|&item| sources.of(item))
                    .filter(|own| !presenter.is_debug(own.place)),
            );
            all.sort_by_key(|own| own.origin);
            // Luck and lockers are worth naming only for what cannot be had otherwise.
            let is_rare = thing.made_by.is_empty() && all.iter().all(|own| !own.origin.is_usual());
            all.retain(|own| is_rare || own.origin < Origin::Broken);
            for sort in all.chunk_by(|a, b| a.origin == b.origin) {
                let (mut names, (before, after)) = (BTreeSet::new(), sort[0].origin.words());
                let places = sort.iter().map(|own| {
                    let entity = rules
                        .entity(own.place)
                        .filter(|_| own.origin.is_of_entity())
                        .map(|def| def.usual);
                    let name = entity
                        .map(|id| presenter.locale.entity_name(id))
                        .filter(|name| !name.is_empty());
                    let within = own
                        .within
                        .filter(|&it| it != own.place)
                        .and_then(|it| Some(rules.entity(it)?.usual));
                    let name = name.unwrap_or_else(|| crate::diagram::plain_words(&own.place));
                    Place { how: format!("{before} {name}{after}"), entity, within }
                });
                thing
                    .sources
                    .extend(places.filter(|own| names.insert(own.how.clone())).take(PLACES));
            }
            let lack = items
                .first()
                .filter(|_| thing.made_by.is_empty())
                .and_then(|&item| sources.unused_recipe(item));
            thing.notes.extend(
                matches!(lack, Some(Lack::NotPrinted(_)))
                    .then(|| "A lathe recipe exists for it, but no lathe has that recipe.".into()),
            );
        };
        self.entities.par_iter_mut().for_each(|(&id, own)| {
            describe(own, Vec::from_iter(rules.entity(id).map(|def| book.item_of(def))))
        });
        for (&id, own) in &mut self.reagents {
            let items = [Want::Pure(id), Want::Reagent(id)]
                .into_iter()
                .filter_map(|want| book.item_for(&Item::Carried(want)));
            describe(own, items.collect());
        }
    }

    pub(super) fn add_headings(
        &mut self,
        presenter: &Presenter<'_>,
        gallery: &Gallery,
        addresses: &mut Addresses,
    ) {
        self.entities
            .iter_mut()
            .for_each(|(id, own)| own.heading.page = addresses.claim("entities", id));
        self.entities.par_iter_mut().for_each(|(&id, Thing { heading, description, .. })| {
            (heading.id, heading.name) = (id, presenter.thing_name(id));
            heading.picture = gallery.add(presenter.icon(Image::Entity(id)));
            *description = presenter.locale.entity_description(id);
        });
        for (&id, Thing { heading, description, .. }) in &mut self.reagents {
            (heading.id, heading.name) = (id, presenter.name_of("reagent", id));
            (heading.page, heading.colour) =
                (addresses.claim("reagents", &id), presenter.colour_of(id));
            let written = presenter
                .rules
                .content()
                .get("reagent", id)
                .and_then(|own| own.fields().get("desc"));
            *description =
                written.and_then(Node::text).map(|text| presenter.text(text)).unwrap_or_default();
        }
    }
}
