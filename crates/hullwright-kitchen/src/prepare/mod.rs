//! What can be made in a vessel and with what, for planners and for those who carry their plans out.
//!
//! Nothing here is written a second time: each [`Preparation`] is found by trying it on a [`Mixture`], with
//! the [`Chemistry`](crate::Chemistry) that worlds go by.

mod kit;
mod pouring;

use std::fmt;

use hullwright_core::{Count, Decimal, Name, Quantity, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_mechanisms::Spiker;
pub use kit::{Cupboard, Kit, Outfit, vessel_solution};
pub use pouring::{Procedure, charge, procedure};

use crate::appliance::{Extractable, Program, Treatment};
use crate::chemistry::KitchenRules;
use crate::mixture::Mixture;
use crate::reaction::Reaction;

/// How a [`Preparation`] is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// By this many runs of the reaction with this id, so that the amounts are whole.
    React(Name, Count),
    /// An egg or the like is emptied into the vessel.
    Crack(KindId),
    /// An item is ground or juiced.
    Grind(KindId, Program),
    /// A unit of this reagent is taken out of a mixture.
    Separate(Name),
}

/// The smallest amount of something that can be made in a vessel that is empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preparation {
    /// How it is made.
    pub method: Method,
    /// The reagents that are poured in, in an order in which nothing else forms.
    pub pours: Vec<(Name, Quantity)>,
    /// The catalysts among them of which a trace will do, for any amount. They are not in the result.
    pub traces: Vec<Name>,
    /// What is in the vessel afterwards.
    pub result: Mixture,
    /// The entities that it is certain to make.
    pub spawns: Vec<(KindId, Count)>,
    /// The vessel and the appliances that it takes.
    pub kit: Kit,
    /// About how long it takes.
    pub time: Seconds,
}

/// Why something cannot be prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// In whatever order it is poured, the reaction with this id runs too.
    Forms(Name),
    /// It is too warm, and nothing cools it.
    TooWarm,
    /// Its reaction does not run on what it asks for.
    Inert,
    /// Nothing gives this treatment.
    NoAppliance(Treatment),
    /// No vessel that its appliances take holds this much.
    NoVessel(Quantity),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forms(other) => {
                write!(f, "the reaction `{other}` gets in the way, in whatever order it is poured")
            }
            Self::TooWarm => f.write_str("it needs cooling, which no appliance does"),
            Self::Inert => f.write_str("it uses nothing up, or no temperature suits it"),
            Self::NoAppliance(treatment) => write!(f, "there is no {treatment}"),
            Self::NoVessel(volume) => write!(f, "no vessel for it holds {volume} units"),
        }
    }
}

/// The most that a reaction is scaled up to for the sake of whole amounts, as a vial holds that.
const HANDY: Quantity = Quantity::units(30);

/// The fewest runs that make every amount whole. Failing that, those that make a whole unit of something.
fn whole_runs(reaction: &Reaction) -> i64 {
    let used = || reaction.reactants.iter().filter(|own| !own.is_catalyst).map(|own| own.amount);
    let made = || reaction.products.iter().map(|own| own.1);
    let is_whole = |&runs: &i64| {
        used().chain(made()).all(|each| each.share(runs, 1).hundredths() % 100 == 0)
            && used().sum::<Quantity>().share(runs, 1) <= HANDY
    };
    let gives_a_unit = |&runs: &i64| made().any(|each| each.share(runs, 1) >= Quantity::units(1));
    (1..=10).find(is_whole).or_else(|| (1..=100).find(gives_a_unit)).unwrap_or(1)
}

impl Preparation {
    fn new(method: Method, result: Mixture, kit: Kit, cupboard: &Cupboard<'_>) -> Self {
        let time = cupboard.time_of(&kit);
        Self {
            method,
            pours: Vec::new(),
            traces: Vec::new(),
            result,
            spawns: Vec::new(),
            kit,
            time,
        }
    }

    /// That of a reaction.
    ///
    /// # Errors
    /// Why no cook could bring it about.
    pub fn of_reaction(reaction: &Reaction, cupboard: &Cupboard<'_>) -> Result<Self, Obstacle> {
        let runs = Count(whole_runs(reaction).unsigned_abs());
        let charge = charge(reaction, runs);
        let portions = Vec::from_iter(charge.iter().map(|&own| vec![Mixture::from_iter([own])]));
        let found = procedure(
            cupboard.rules().chemistry(),
            (reaction, runs),
            Mixture::default(),
            &portions,
        )?;
        let mixers = reaction.mixing.iter().map(|&way| Treatment::Mix(way));
        let kit = cupboard
            .kit(found.heat.map(|_| Treatment::Heat).into_iter().chain(mixers), found.volume)?;
        let traces =
            reaction.reactants.iter().filter(|own| own.is_catalyst && !reaction.is_quantized);
        let certain = reaction.spawns.iter().filter(|own| own.chance >= Decimal::ONE);
        Ok(Self {
            pours: found.order.iter().map(|&n| charge[n]).collect(),
            traces: traces.map(|own| own.reagent).collect(),
            spawns: certain.map(|own| (own.kind, own.count * runs)).collect(),
            ..Self::new(Method::React(reaction.id, runs), found.result, kit, cupboard)
        })
    }

    /// Those that get the reagents out of an item.
    pub fn of_item(def: &EntityDef, cupboard: &Cupboard<'_>) -> Vec<Self> {
        let inside = |own: &Spiker| {
            def.solutions.iter().find(|it| it.name == own.solution && own.fills_empty)
        };
        let cracked =
            def.mechanism().and_then(inside).map(|own| own.reagents.iter().copied().collect());
        let ground = [Program::Grind, Program::Juice].map(|program| {
            (
                Method::Grind(def.kind, program),
                Some(Treatment::Grind(program)),
                Extractable::of_def(def, program),
            )
        });
        let all = [(Method::Crack(def.kind), None, cracked)].into_iter().chain(ground);
        let all = all.filter_map(|(method, treatment, mixture)| {
            let mut mixture: Mixture = mixture?;
            let before = mixture.volume();
            cupboard.rules().chemistry().react(&mut mixture, &[]);
            let kit = cupboard.kit(treatment, before.max(mixture.volume())).ok()?;
            (!mixture.reagents().is_empty()).then(|| Self::new(method, mixture, kit, cupboard))
        });
        all.collect()
    }

    /// The one that gets a reagent out of a mixture, if there is a separator.
    pub fn of_separating(reagent: Name, cupboard: &Cupboard<'_>) -> Option<Self> {
        let (unit, kit) =
            (Quantity::units(1), cupboard.kit([Treatment::Separate], Quantity::units(1)).ok()?);
        Some(Self::new(
            Method::Separate(reagent),
            Mixture::from_iter([(reagent, unit)]),
            kit,
            cupboard,
        ))
    }

    /// What it is called in a plan, such as `grind WheatBushel`.
    pub fn name(&self, rules: &Rules) -> String {
        match self.method {
            Method::React(id, _) => format!("mix {id}"),
            Method::Crack(kind) => format!("crack {}", rules[kind].id),
            Method::Grind(kind, program) => format!("{} {}", program.order(), rules[kind].id),
            Method::Separate(id) => format!("separate {id}"),
        }
    }
}
