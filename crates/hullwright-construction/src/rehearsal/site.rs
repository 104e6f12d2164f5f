//! Makes the builder and the site that a recipe's conditions ask for.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use hullwright_core::{Direction, EntityId, Name, Tile};
use hullwright_kernel::rules::{EntityDef, Layers};
use hullwright_kernel::{Rules, World};
use hullwright_protocol::{Command, ItemFilter, Refusal, SiteRule, Switch, Whitelist};

use crate::extensions::ConstructionWorld;
use crate::graph::NodeEntity;
use crate::placement::Site;
use crate::recipe::{ObjectType, Recipe};

const PLOT: Tile = Tile::new(1, 0);

/// How many entities are tried for each thing that must stand on the site.
const TRIES: usize = 8;

/// One way to furnish a site.
#[derive(Clone, Default)]
struct Furnishing {
    floor: Option<Name>,
    is_in_space: bool,
    fixtures: Vec<Name>,
    builder: Option<Name>,
    tags: Vec<Name>,
}

/// A world in which the recipe can be started at the site.
pub(crate) fn prepare(rules: &Arc<Rules>, recipe: &Recipe) -> Result<(World, Site), Refusal> {
    let mut world = World::new(Arc::clone(rules));
    prepare_in(&mut world, recipe, PLOT).map(|site| (world, site))
}

/// Makes a plot of a world ready, with a new builder to its west.
pub(super) fn prepare_in(world: &mut World, recipe: &Recipe, plot: Tile) -> Result<Site, Refusal> {
    let rules = &Arc::clone(world.rules());
    let builder = recipe.whitelist.clone().map(SiteRule::User);
    let wanted = recipe.conditions.iter().filter_map(|condition| condition.rule()).chain(&builder);
    let options =
        wanted.fold(vec![Furnishing::default()], |so_far, rule| vary(rules, so_far, rule));
    let plain = Furnishing::default();
    let works = |option: &&Furnishing| {
        furnish(&mut World::new(Arc::clone(rules)), recipe, option, plot).is_ok()
    };
    // With none that works, the refusal is that of the first, or else that of a plain site.
    let best = options.iter().filter(|_| options.len() > 1).find(works).or(options.first());
    furnish(world, recipe, best.unwrap_or(&plain), plot)
}

/// The ways to extend each furnishing so that it may meet `rule`.
fn vary(rules: &Rules, so_far: Vec<Furnishing>, rule: &SiteRule) -> Vec<Furnishing> {
    let each = |choices: Vec<Name>, add: fn(&mut Furnishing, Name)| {
        let pairs = so_far
            .iter()
            .flat_map(|base| choices.iter().map(move |&choice| (base.clone(), choice)));
        let extend = |(mut furnishing, choice)| {
            add(&mut furnishing, choice);
            furnishing
        };
        pairs.map(extend).take(TRIES * TRIES).collect()
    };
    let standing = |filter: ItemFilter, fits: fn(&EntityDef) -> bool| {
        each(
            plainest(rules.matching(&filter), |def| {
                def.switches.has(Switch::Anchored) && fits(def)
            }),
            |f, id| f.fixtures.push(id),
        )
    };
    match rule {
        SiteRule::Floor(floors) => {
            // What is built on a lattice or under a cover may be impossible to work on.
            let mut floors = floors.clone();
            floors
                .sort_by_key(|&id| rules.catalog().floor(id).map(|f| (f.is_space, !f.is_subfloor)));
            each(floors, |furnishing, id| furnishing.floor = Some(id))
        }
        SiteRule::NoFloor => {
            so_far.into_iter().map(|f| Furnishing { is_in_space: true, ..f }).collect()
        }
        SiteRule::With(component) => standing(ItemFilter::Component(*component), |_| true),
        SiteRule::OnWall => {
            standing(ItemFilter::tag("Wall".into()), |def| def.layers().meets(Layers::IMPASSABLE))
        }
        SiteRule::User(list) => {
            let by_tag = so_far.iter().map(|base| Furnishing {
                tags: [&base.tags[..], &list.tags].concat(),
                ..base.clone()
            });
            let untagged = Whitelist { tags: Vec::new(), ..list.clone() };
            let by_prototype: Vec<Furnishing> = each(
                plainest(rules.entities(), |def| untagged.admits_def(def)),
                |furnishing, id| furnishing.builder = Some(id),
            );
            let with_tags = by_prototype
                .into_iter()
                .map(|f| Furnishing { tags: [&f.tags[..], &list.tags].concat(), ..f });
            by_tag.chain(with_tags).collect()
        }
        SiteRule::All(all) => all.iter().fold(so_far, |so_far, rule| vary(rules, so_far, rule)),
        SiteRule::Any(any) => {
            any.iter().flat_map(|rule| vary(rules, so_far.clone(), rule)).collect()
        }
        _ => so_far,
    }
}

fn plainest<'r>(
    among: impl IntoIterator<Item = &'r EntityDef>,
    fits: impl Fn(&EntityDef) -> bool,
) -> Vec<Name> {
    let ranks = among
        .into_iter()
        .filter(|def| fits(def))
        .map(|def| Reverse((def.is_abstract, def.id.len(), def.id)));
    let mut best = BinaryHeap::from_iter(ranks);
    std::iter::from_fn(|| best.pop()).take(TRIES).map(|Reverse((.., id))| id).collect()
}

fn furnish(
    world: &mut World,
    recipe: &Recipe,
    furnishing: &Furnishing,
    plot: Tile,
) -> Result<Site, Refusal> {
    let stand = plot.offset(-1, 0);
    let floor = furnishing.floor.unwrap_or(Rules::FLOOR.into());
    let rules = world.rules();
    let is_frame = recipe
        .path
        .iter()
        .any(|&edge| matches!(rules[rules[edge].to].entity, NodeEntity::Board(_)));
    let (width, height) =
        if is_frame { rules.largest_footprint() } else { recipe.footprint }.size();
    let covered = recipe.footprint.placed(plot, Direction::South);
    world.apply(Command::lay_floor(floor, stand.offset(-1, -1), plot.offset(width, height)))?;
    if furnishing.is_in_space {
        world.apply(Command::SetFloor { from: plot, to: covered.high(), floor: None })?;
    }
    let user = world.create(Command::SpawnActor {
        prototype: furnishing.builder,
        at: stand.centre(),
        hands: 1,
    })?;
    tag(world, user, &furnishing.tags)?;
    let plot = if recipe.object_type == ObjectType::Item { stand } else { plot };
    for &fixture in &furnishing.fixtures {
        world.apply(Command::spawn(fixture, plot))?;
    }
    let site = Site { user, at: plot.centre(), facing: Direction::South };
    world.check_site(recipe, site)?;
    Ok(site)
}

fn tag(world: &mut World, entity: EntityId, tags: &[Name]) -> Result<(), Refusal> {
    tags.iter().try_for_each(|&tag| world.apply(Command::AddTag { entity, tag }).map(drop))
}
