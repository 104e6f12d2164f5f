//! All that a site says. The pages and `data.json` are both made from this.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::content::Problem;
use hullwright::map::Map;
use hullwright::ss14::Sources;
use hullwright::world::prelude::*;
use hullwright::{Count, Name};
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::addresses::{Addresses, Gallery};
use super::atlas::Chart;
use super::recipes;
use super::things::Things;
use crate::Presenter;
use crate::diagram::{Diagram, plain_words};

#[derive(Serialize)]
pub(super) struct Manual {
    pub(super) title: String,
    #[serde(skip)]
    pub(super) language: String,
    pub(super) categories: Vec<Category>,
    pub(super) recipes: Vec<Recipe>,
    pub(super) entities: BTreeMap<Name, Thing>,
    pub(super) reagents: BTreeMap<Name, Thing>,
    pub(super) choices: BTreeMap<Name, Choice>,
    pub(super) graphs: BTreeMap<Name, Graph>,
    pub(super) maps: Vec<Chart>,
    pub(super) credits: Vec<Credit>,
    /// Why any map was left out.
    #[serde(skip)]
    pub(super) problems: Vec<Problem>,
    #[serde(skip)]
    pub(super) gallery: Gallery,
}

/// What every page has, and a link to it shows.
#[derive(Clone, Default, Serialize)]
pub(super) struct Heading {
    pub(super) id: Name,
    pub(super) name: String,
    pub(super) page: String,
    pub(super) picture: Option<String>,
    /// That of a reagent, which has no picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) colour: Option<String>,
}

/// A recipe's place in the list of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct RecipeNumber(pub(super) usize);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Method {
    #[default]
    Construction,
    Craft,
    Kitchen,
}

#[derive(Serialize)]
pub(super) struct Category {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) method: Method,
    pub(super) recipes: Vec<RecipeNumber>,
}

#[derive(Default, Serialize)]
pub(super) struct Recipe {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) method: Method,
    pub(super) description: String,
    pub(super) categories: Vec<String>,
    pub(super) graph: Option<Name>,
    /// The nodes that it goes through.
    pub(super) path: Vec<Name>,
    pub(super) steps: Vec<Step>,
    pub(super) takes: Vec<Amount>,
    pub(super) tools: Vec<Amount>,
    pub(super) stations: Vec<Station>,
    pub(super) gives: Vec<Amount>,
    pub(super) seconds: f64,
    /// What it comes to in raw stock, if a plan for that was found.
    pub(super) raw: Option<Vec<Amount>>,
    /// What taking it apart gives, if that can be done.
    pub(super) refund: Option<Vec<Amount>>,
    /// How that is done.
    pub(super) teardown: Vec<Step>,
    pub(super) notes: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Step {
    pub(super) text: String,
    pub(super) picture: Option<String>,
    pub(super) is_numbered: bool,
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Amount {
    /// None for a tool.
    pub(super) count: Option<Count>,
    pub(super) name: String,
    /// The plainest entity that will do.
    pub(super) entity: Option<Name>,
    /// The [`Choice`] that has them all, if there are others.
    pub(super) choice: Option<Name>,
    /// For what a station holds: how much that entity adds to it.
    pub(super) per_item: Option<Count>,
    /// And what several of those are called, such as `sheets`, or one if that is how many it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reagent: Option<Name>,
    /// The exact amount of the reagent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) units: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_catalyst: bool,
}

/// Several entities, any of which will do for something. Listing each with each recipe would grow by the square of the content.
#[derive(Default, Serialize)]
pub(super) struct Choice {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) entities: BTreeSet<Name>,
    pub(super) used_in: BTreeSet<RecipeNumber>,
}

#[derive(Serialize)]
pub(super) struct Station {
    pub(super) entity: Name,
    pub(super) is_locked: bool,
    /// What unlocks it, in a sentence.
    pub(super) unlock: Option<String>,
    /// The seconds to set a microwave to.
    pub(super) timer: Option<f64>,
    pub(super) seconds: f64,
    /// What the recipe takes here, if that is not the usual.
    pub(super) takes: Option<Vec<Amount>>,
}

/// Somewhere that a thing is to be had.
#[derive(Serialize)]
pub(super) struct Place {
    pub(super) how: String,
    /// The vending machine, the packet of seeds or the like.
    pub(super) entity: Option<Name>,
    /// The box or the bottle that it comes in.
    pub(super) within: Option<Name>,
}

/// An entity or a reagent.
#[derive(Default, Serialize)]
pub(super) struct Thing {
    #[serde(flatten)]
    pub(super) heading: Heading,
    pub(super) description: String,
    pub(super) sources: Vec<Place>,
    pub(super) notes: Vec<String>,
    pub(super) made_by: BTreeSet<RecipeNumber>,
    pub(super) used_in: BTreeSet<RecipeNumber>,
    pub(super) tool_in: BTreeSet<RecipeNumber>,
    pub(super) station_of: BTreeSet<RecipeNumber>,
    pub(super) refund_of: BTreeSet<RecipeNumber>,
    pub(super) choices: BTreeSet<Name>,
    pub(super) graphs: BTreeSet<Name>,
}

#[derive(Serialize)]
pub(super) struct Graph {
    #[serde(flatten, serialize_with = "without_id")]
    pub(super) heading: Heading,
    pub(super) recipes: Vec<RecipeNumber>,
    #[serde(flatten)]
    pub(super) diagram: Diagram,
}

/// The diagram has the id.
fn without_id<S: Serializer>(own: &Heading, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([
        ("name", Some(&own.name)),
        ("page", Some(&own.page)),
        ("picture", own.picture.as_ref()),
    ])
}

#[derive(Serialize)]
pub(super) struct Credit {
    pub(super) path: String,
    pub(super) licence: Option<String>,
    pub(super) copyright: Option<String>,
}

impl Manual {
    pub(super) fn new(
        presenter: &Presenter<'_>,
        title: &str,
        maps: &mut dyn Iterator<Item = (String, Map)>,
    ) -> Self {
        let (gallery, mut addresses) = (Gallery::default(), Addresses::default());
        let sources = Sources::new(presenter.rules);
        let ((mut recipes, mut choices), diagrams) = rayon::join(
            || recipes::all(presenter, &gallery, &sources),
            || {
                Vec::from_par_iter(
                    presenter
                        .rules
                        .graphs()
                        .par_iter()
                        .map(|graph| (graph.id, Diagram::new(presenter, graph).for_players())),
                )
            },
        );
        recipes.sort_by_cached_key(|recipe| {
            (recipe.heading.name.to_lowercase(), recipe.heading.id, recipe.method)
        });
        for recipe in &mut recipes {
            let folder = match recipe.method {
                Method::Construction => "recipes",
                Method::Craft => "crafts",
                Method::Kitchen => "kitchen",
            };
            recipe.heading.page = addresses.claim(folder, &recipe.heading.id);
        }
        let mut graphs: BTreeMap<_, _> = BTreeMap::from_iter(diagrams)
            .into_iter()
            .map(|(id, diagram)| {
                (id, Graph::new(diagram, addresses.claim("graphs", &id), &gallery))
            })
            .collect();
        for (number, recipe) in recipes.iter().enumerate() {
            recipe
                .graph
                .and_then(|id| graphs.get_mut(&id))
                .into_iter()
                .for_each(|graph| graph.recipes.push(RecipeNumber(number)));
        }
        let mut things = Things::in_recipes(&recipes, &mut choices, &graphs);
        things.add_sources(presenter, &sources);
        let (mut charts, mut problems) = (Vec::new(), Vec::new());
        for (name, map) in maps {
            match Chart::new(presenter, (&name, &map), &gallery, &mut addresses) {
                Ok(chart) => charts.push(chart),
                Err(problem) => problems.push(problem),
            }
        }
        charts
            .iter()
            .flat_map(|it| it.places.keys())
            .for_each(|&id| _ = things.entities.entry(id).or_default());
        things.add_headings(presenter, &gallery, &mut addresses);
        let Things { entities, reagents } = things;
        choices.retain(|_, choice| !choice.used_in.is_empty());
        for (id, Choice { heading, entities: members, .. }) in &mut choices {
            heading.page = addresses.claim("choices", &id.replace(' ', "-"));
            heading.picture = members
                .iter()
                .filter_map(|id| entities.get(id))
                .find_map(|member| member.heading.picture.clone());
        }
        let (categories, credits) =
            (categories(&recipes, &entities, &mut addresses), credits(presenter, &gallery));
        Self {
            title: title.into(),
            language: presenter.locale.culture().into(),
            categories,
            recipes,
            entities,
            reagents,
            choices,
            graphs,
            maps: charts,
            credits,
            problems,
            gallery,
        }
    }
}

impl std::ops::Index<RecipeNumber> for Manual {
    type Output = Recipe;

    fn index(&self, RecipeNumber(number): RecipeNumber) -> &Recipe {
        &self.recipes[number]
    }
}

impl Graph {
    fn new(diagram: Diagram, page: String, gallery: &Gallery) -> Self {
        let lines = diagram
            .nodes
            .iter()
            .map(|stop| &stop.lines)
            .chain(diagram.edges.iter().map(|arrow| &arrow.lines));
        lines.flatten().for_each(|line| _ = gallery.add(line.icon.clone()));
        let picture = diagram
            .nodes
            .iter()
            .fold(None, |first, stop| first.or(gallery.add(stop.picture.clone())));
        let (id, name) = (diagram.id, format!("{}: stages", plain_words(&diagram.id)));
        Self {
            heading: Heading { id, name, page, picture, colour: None },
            recipes: Vec::new(),
            diagram,
        }
    }
}

fn categories(
    recipes: &[Recipe],
    entities: &BTreeMap<Name, Thing>,
    addresses: &mut Addresses,
) -> Vec<Category> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for (number, recipe) in recipes.iter().enumerate() {
        for name in &recipe.categories {
            members
                .entry((recipe.method, name.to_lowercase(), name))
                .or_default()
                .push(RecipeNumber(number));
        }
    }
    let category =
        |((method, _, name), members): ((Method, String, &String), Vec<RecipeNumber>)| {
            let recipes = || members.iter().map(|member| &recipes[member.0]);
            let stations = recipes()
                .flat_map(|recipe| &recipe.stations)
                .filter_map(|station| entities.get(&station.entity));
            let stations =
                stations.map(|station| &station.heading).filter(|station| station.name == *name);
            let picture = stations
                .chain(recipes().map(|recipe| &recipe.heading))
                .find_map(|heading| heading.picture.clone());
            let colour = recipes().find_map(|recipe| recipe.heading.colour.clone());
            let page = addresses.claim("categories", &name.replace(' ', "-").replace(':', ""));
            Category {
                heading: Heading { id: Name::new(name), name: name.clone(), page, picture, colour },
                method,
                recipes: members,
            }
        };
    members.into_iter().map(category).collect()
}

fn credits(presenter: &Presenter<'_>, gallery: &Gallery) -> Vec<Credit> {
    let sources = gallery.sources();
    let paths = sources.iter().filter_map(|source| {
        let path = source.split_once("Textures/")?.1;
        Some(path.rsplit_once(".rsi/").map_or(path.into(), |(rsi, _)| format!("{rsi}.rsi")))
    });
    let credit = |path: String| {
        let rsi = presenter.art.textures().rsi(Name::new(&path)).ok();
        let (licence, copyright) =
            rsi.map(|rsi| (rsi.licence.clone(), rsi.copyright.clone())).unwrap_or_default();
        Credit { path, licence, copyright }
    };
    BTreeSet::from_iter(paths).into_iter().map(credit).collect()
}
