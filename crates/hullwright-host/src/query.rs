//! Reading a world.

use hullwright::content::Message;
use hullwright::prelude::*;
use hullwright::world::construction::Menu;
use hullwright::world::crew::JobStatus;
use hullwright::world::rules::ObjectType;

use crate::{EntityInfo, HostError, Item, JobInfo, Query, RecipeInfo, Reply, Requisite};

pub(crate) fn answer(
    query: Query,
    world: &WorldState,
    locale: &Locale,
) -> Result<Reply, HostError> {
    let rules = world.rules();
    let listed = |mut entities: Vec<EntityId>, is_first: &dyn Fn(EntityId) -> bool| {
        entities.sort_by_key(|&id| (!is_first(id), id));
        Reply::Entities { entities }
    };
    Ok(match query {
        Query::GetState => {
            Reply::State { tick: world.now(), tick_rate: world.rate().0.get(), hash: world.hash() }
        }
        Query::GetEntity { entity } => {
            Reply::Entity { info: Box::new(info(world.find(entity)?, locale)) }
        }
        Query::GetEntitiesOn { tile } => {
            let is_anchored = |id| world.entity(id).is_some_and(|it| it.is(Switch::Anchored));
            listed(world.entities_on(tile).map(EntityRef::id).collect(), &is_anchored)
        }
        Query::GetEntities { prototype } => {
            prototype.map(|id| rules.find_entity(id)).transpose()?;
            let all = world.entities().filter(|it| prototype.is_none_or(|id| it.prototype() == id));
            listed(all.map(EntityRef::id).collect(), &|_| true)
        }
        Query::GetLabelled { label } => {
            Reply::Entities { entities: Vec::from_iter(world.labelled(label)) }
        }
        Query::GetJobs => {
            let jobs = world.jobs().map(|job| JobInfo {
                job: job.id(),
                entity: job.entity().id(),
                description: job.to_string(),
                taken_by: job.taken_by(),
                stall: if let JobStatus::Stalled(stall) = job.status() {
                    Some(stall.to_string())
                } else {
                    None
                },
            });
            Reply::Jobs { jobs: jobs.collect() }
        }
        Query::GetRecipes { affordable_by } => {
            let menu = Menu::new(rules, locale);
            let menu = if let Some(actor) = affordable_by {
                menu.affordable(world.find(actor)?)
            } else {
                menu
            };
            let recipes = menu.entries().iter().cloned().map(|entry| RecipeInfo {
                prototype: rules
                    .recipe(entry.recipe)
                    .ok()
                    .and_then(|it| Some(rules[it.display?].id)),
                recipe: entry.recipe,
                name: entry.name,
                description: entry.description,
                category: entry.category,
                is_structure: entry.object_type == ObjectType::Structure,
            });
            Reply::Recipes { recipes: recipes.collect() }
        }
        Query::GetRequisites { recipe } => {
            let (id, book) = (rules.recipe(recipe)?.id, rules.recipe_book());
            let inputs = match book.bill(id, None) {
                Some(Ok(inputs)) => inputs,
                Some(Err(failure)) => return Err(HostError::Unbuildable(id, failure.to_string())),
                None => return Err(HostError::Unbuildable(id, "it is not offered".into())),
            };
            let requisites = book.examples(inputs, rules).into_iter();
            Reply::Requisites {
                requisites: requisites
                    .map(|(def, count)| Requisite { prototype: def.id, count })
                    .collect(),
            }
        }
        Query::GetIds { kind } => {
            let concrete = rules.content().of_kind(kind).filter(|it| !it.is_abstract());
            let mut ids = Vec::from_iter(concrete.map(|it| it.id()));
            ids.sort_unstable();
            Reply::Ids { ids }
        }
        Query::GetText { message } => Reply::Text { text: locale.plain(&Message::new(message)) },
    })
}

fn info(entity: EntityRef<'_>, locale: &Locale) -> EntityInfo {
    let view = entity.view();
    let items = entity.containers().flat_map(|container| {
        (0..).zip(entity.slots(container)).filter_map(move |(slot, &id)| {
            let item = entity.world().item_in(id)?;
            let (prototype, entity) = (item.def().id, item.entity().map(EntityRef::id));
            Some(Item { container, slot, prototype, count: item.count(), entity })
        })
    });
    EntityInfo {
        entity: entity.id(),
        name: locale.entity_name(view.prototype),
        position: entity.position(),
        view,
        node: entity.node().map(|node| node.name),
        switches: Switch::ALL.into_iter().filter(|&switch| entity.is(switch)).collect(),
        damage: entity.damage(),
        items: items.collect(),
        held: entity.held().map(EntityRef::id),
        solutions: entity.solutions().to_vec(),
        hints: entity.examine().iter().map(|line| locale.plain(line)).collect(),
        activity: entity.status().map(|status| status.to_string()),
    }
}
