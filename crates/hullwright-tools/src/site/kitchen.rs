//! What the manual says of reactions, of grinding and cutting, and of graphs that no menu leads to.

use hullwright::content::Image;
use hullwright::plan::RecipeId;
use hullwright::world::behaviour::ItemFilter;
use hullwright::world::kitchen::prepare::{Cupboard, Method as How, Preparation};
use hullwright::world::kitchen::{Manner, Program, Reaction, Refinable, Treatment};
use hullwright::world::planning::Way;
use hullwright::world::prelude::*;
use hullwright::world::rehearsal::rehearse_from;
use hullwright::world::rules::{EntityDef, NodeId};
use hullwright::{Count, Decimal, Kelvin, Name, Quantity};

use super::manual::{Amount, Heading, Method, Recipe, Step};
use super::recipes::Writer;
use crate::diagram::plain_words;

fn units(amount: &Amount) -> String {
    format!("{} u of {}", amount.units.unwrap_or_default(), amount.name)
}

fn degrees(Kelvin(temperature): Kelvin) -> String {
    format!("{temperature} K ({:.0} °C)", temperature.to_f64() - 273.15)
}

impl Writer<'_> {
    /// The pages for the reactions, and for those of some recipes of the book that belong to the kitchen.
    pub(super) fn kitchen(&self, lines: &[RecipeId]) -> Vec<Recipe> {
        let (rules, book) = (self.presenter.rules, self.presenter.rules.recipe_book());
        let cupboard = Cupboard::new(rules);
        let reactions =
            rules.chemistry().reactions().iter().map(|own| self.reaction(own, &cupboard));
        let others = lines.iter().filter_map(|&line| match book.entry(line).way {
            Way::Prepare(ref own) => self.extraction(own, &cupboard),
            Way::Refine(kind, number) => {
                Some(self.cutting(line, &rules[kind], rules[kind].mechanisms_of().nth(number)?))
            }
            Way::Finish(kind, aim) => self.finishing(line, &rules[kind], aim),
            _ => None,
        });
        reactions.chain(others).collect()
    }

    fn page(&self, id: &str, name: String, category: &str, shown: Option<&Amount>) -> Recipe {
        let heading = Heading {
            id: Name::new(id),
            name,
            picture: self.picture(shown.and_then(|own| own.entity).map(Image::Entity)),
            colour: shown.and_then(|own| self.presenter.colour_of(own.reagent?)),
            ..Heading::default()
        };
        Recipe {
            heading,
            method: Method::Kitchen,
            categories: vec![category.into()],
            ..Recipe::default()
        }
    }

    /// All that give a treatment, under the name of the plainest.
    fn appliance(&self, treatment: Treatment, cupboard: &Cupboard<'_>) -> Option<(Amount, Manner)> {
        let mut all = Vec::from_iter(
            cupboard.appliances(treatment).filter(|own| !self.presenter.is_debug(own.0.id)),
        );
        all.sort_by_key(|own| own.0.is_item);
        let &(first, appliance) = all.first()?;
        let name = self.presenter.locale.entity_name(first.id);
        Some((
            self.stock.any_of(
                &treatment.to_string(),
                name,
                all.iter().map(|own| own.0.id).collect(),
            ),
            appliance.manner,
        ))
    }

    fn mixing(&self, way: Name, (mixer, manner): &(Amount, Manner)) -> Step {
        let category = self.presenter.rules.content().get("mixingCategory", way);
        let verb = category.and_then(|own| own.fields().get("verbText")?.text());
        let verb = verb.map_or(plain_words(&way), |text| self.presenter.text(text));
        let with = if *manner == Manner::Utensil { "with" } else { "in" };
        self.step(format!("{verb} it {with} the {}.", mixer.name), mixer.entity)
    }

    fn reaction(&self, reaction: &Reaction, cupboard: &Cupboard<'_>) -> Recipe {
        let (rules, stock) = (self.presenter.rules, &self.stock);
        let spawned = reaction.spawns.iter().map(|own| stock.entity(rules[own.kind].id, own.count));
        let gives = Vec::from_iter(
            spawned.chain(reaction.products.iter().map(|&(id, amount)| stock.reagent(id, amount))),
        );
        let found = Preparation::of_reaction(reaction, cupboard);
        let mut reactants = reaction.reactants.clone();
        reactants.sort_by_key(|own| {
            found
                .as_ref()
                .ok()
                .and_then(|it| it.pours.iter().position(|pour| pour.0 == own.reagent))
        });
        let takes = reactants.iter().map(|own| Amount {
            is_catalyst: own.is_catalyst,
            ..stock.reagent(own.reagent, own.amount)
        });
        let takes = Vec::from_iter(takes);

        let mut page = match (&takes[..], &gives[..]) {
            ([whole], [_, _, ..]) => self.page(
                &reaction.id,
                format!("breaking down {}", whole.name),
                "Breakdowns",
                Some(whole),
            ),
            (_, [first, ..]) => {
                let group = first.reagent.and_then(|id| {
                    rules.content().get("reagent", id)?.fields().get("group")?.text()
                });
                let category =
                    group.filter(|own| *own != "Unknown").map_or("Other reactions".into(), |own| {
                        format!("Reactions: {}", plain_words(&own))
                    });
                let category = if first.entity.is_some() {
                    "Reactions that make things".into()
                } else {
                    category
                };
                self.page(&reaction.id, first.name.clone(), &category, Some(first))
            }
            _ => self.page(&reaction.id, plain_words(&reaction.id), "Other reactions", None),
        };
        page.steps.extend((0..).zip(&takes).map(|(n, own)| {
            let kept = if own.is_catalyst { ", which is not used up" } else { "" };
            let text = if n == 0 {
                format!("Put {} in a vessel{kept}.", units(own))
            } else {
                format!("Add {}{kept}.", units(own))
            };
            self.step(text, None)
        }));
        if let Some(goal) = reaction.min_temperature.filter(|&goal| goal > Kelvin::ROOM) {
            let heater = self.appliance(Treatment::Heat, cupboard).map(|own| own.0);
            page.steps.push(self.step(
                format!("Heat it to {}.", degrees(goal)),
                heater.as_ref().and_then(|own| own.entity),
            ));
            page.tools.extend(heater);
        }
        for &way in &reaction.mixing {
            if let Some(mixer) = self.appliance(Treatment::Mix(way), cupboard) {
                page.steps.push(self.mixing(way, &mixer));
                page.tools.push(mixer.0);
            }
        }
        page.notes.extend(
            reaction
                .max_temperature
                .map(|most| format!("It must be no warmer than {}.", degrees(most))),
        );
        page.notes
            .extend(found.err().map(|why| format!("It could not be mixed in a trial: {why}.")));
        page.notes.extend(
            reaction
                .spawns
                .iter()
                .any(|own| own.chance < Decimal::ONE)
                .then(|| "It works only by chance.".into()),
        );
        let effects = reaction
            .other_effects
            .iter()
            .filter(|own| !own.contains("Popup"))
            .map(|own| plain_words(own));
        let effects = Vec::from_iter(effects).join(", ");
        page.notes.extend((!effects.is_empty()).then(|| format!("It also sets off: {effects}.")));
        page.description = match reaction.is_quantized {
            true => "It reacts only in whole batches of these amounts.".into(),
            false => "Any amounts in these proportions will do.".into(),
        };
        let line = rules.recipe_book().book().recipe(&*format!("mix {}", reaction.id));
        let is_as_written = |line: &RecipeId| matches!(&rules.recipe_book().entry(*line).way, Way::Prepare(own) if matches!(own.method, How::React(_, Count::ONE)));
        page.raw = line
            .filter(is_as_written)
            .and_then(|line| stock.raw(&rules.recipe_book().book()[line].inputs));
        Recipe { takes, gives, ..page }
    }

    /// Grinding, juicing or cracking something.
    fn extraction(&self, own: &Preparation, cupboard: &Cupboard<'_>) -> Option<Recipe> {
        let rules = self.presenter.rules;
        let (kind, program, verb, category) = match own.method {
            How::Crack(kind) => (kind, None, "emptying", "Cracking and dissolving"),
            How::Grind(kind, Program::Grind) => {
                (kind, Some(Program::Grind), "grinding", "Grinding")
            }
            How::Grind(kind, Program::Juice) => (kind, Some(Program::Juice), "juicing", "Juicing"),
            _ => return None,
        };
        let item = self.stock.entity(rules[kind].id, Count::ONE);
        let mut page = self.page(
            &own.name(rules).replace(' ', "-"),
            format!("{verb} {}", item.name),
            category,
            Some(&item),
        );
        page.steps.push(
            match program
                .and_then(|own| Some((own, self.appliance(Treatment::Grind(own), cupboard)?.0)))
            {
                Some((program, appliance)) => {
                    let step = self.step(
                        format!("Put it in the {}, and {} it.", appliance.name, program.order()),
                        appliance.entity,
                    );
                    page.tools.push(appliance);
                    step
                }
                None => self.step("Use it on a vessel.".into(), item.entity),
            },
        );
        let gives = own
            .result
            .reagents()
            .iter()
            .map(|&(id, amount): &(Name, Quantity)| self.stock.reagent(id, amount));
        Some(Recipe {
            takes: vec![item],
            gives: gives.collect(),
            seconds: own.time.0.to_f64(),
            ..page
        })
    }

    fn cutting(&self, line: RecipeId, def: &EntityDef, own: &Refinable) -> Recipe {
        let (rules, book) = (self.presenter.rules, self.presenter.rules.recipe_book().book());
        let (item, tool) =
            (self.stock.entity(def.id, Count::ONE), self.stock.tool(own.tool.quality));
        let (verb, category) = match &*own.tool.quality {
            _ if def.has_component("MobState") => ("butchering", "Butchering"),
            "Knife" | "Slicing" => ("slicing", "Slicing"),
            "Sharp" => ("cutting up", "Cutting up"),
            _ => ("refining", "Refining"),
        };
        let mut page = self.page(
            &book[line].name.replace(' ', "-"),
            format!("{verb} {}", item.name),
            category,
            Some(&item),
        );
        page.notes.extend(def.has_component("MobState").then(|| "It must be dead.".into()));
        let spike = rules
            .ingredients(&ItemFilter::Component("KitchenSpike".into()))
            .first()
            .map(|def| def.id);
        page.steps
            .extend(own.needs_spike.then(|| self.step("Hang it on the spike.".into(), spike)));
        page.steps.push(self.step(format!("Use a {} on it.", tool.name), tool.entity));
        self.add_bill(&mut page, &book[line].inputs, &book[line].tools);
        Recipe {
            gives: self.stock.amounts(&book[line].outputs),
            seconds: own.tool.time.0.to_f64(),
            ..page
        }
    }

    fn finishing(&self, line: RecipeId, def: &EntityDef, aim: NodeId) -> Option<Recipe> {
        let (rules, book) = (self.presenter.rules, self.presenter.rules.recipe_book());
        let (moves, result, count) = rehearse_from(rules, def, aim).ok()?;
        let (start, made) =
            (self.stock.entity(def.id, Count::ONE), self.stock.entity(result, count));
        let category = if def.is_item { "Worked and grilled" } else { "Assemblies" };
        let mut page = self.page(
            &format!("{result}-from-{}", def.id),
            made.name.clone(),
            category,
            Some(&made),
        );
        let first = self.step(format!("Start with the {}.", start.name), start.entity);
        page.steps = [first].into_iter().chain(self.moves(&moves, None)).collect();
        page.description = self.presenter.locale.entity_description(result);
        page.graph = Some(rules[rules[aim].graph].id);
        self.add_bill(&mut page, &book.book()[line].inputs, &book.book()[line].tools);
        Some(Recipe { gives: vec![made], seconds: book.entry(line).time.0.to_f64(), ..page })
    }
}
