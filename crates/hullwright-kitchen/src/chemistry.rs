//! All the reactions of some rules, and what they do to a mixture.

use std::cmp::Reverse;
use std::sync::LazyLock;

use hullwright_core::{Decimal, Kelvin, Name, NameMap, Quantity};
use hullwright_kernel::Rules;
use hullwright_kernel::system::Compiler;

use crate::limits::REACTIONS_IN_A_ROW;
use crate::mixture::Mixture;
use crate::reaction::Reaction;

/// The reactions of some rules. Worlds and planners both go by its methods.
#[derive(Debug, Default)]
pub struct Chemistry {
    /// In the order in which they are tried.
    reactions: Vec<Reaction>,
    /// The places of those that each reagent is the first reactant of.
    led_by: NameMap<Vec<usize>>,
    /// The joules for a unit and a kelvin, of the reagents for which that is not 1.
    specific_heats: NameMap<Decimal>,
}

/// A reaction that has run, and how many times over.
#[derive(Clone, Copy, Debug)]
pub struct Ran<'c>(pub &'c Reaction, pub Quantity);

/// The chemistry of some rules.
#[easy_ext::ext(KitchenRules)]
pub impl Rules {
    /// Their reactions.
    fn chemistry(&self) -> &Chemistry {
        static NONE: LazyLock<Chemistry> = LazyLock::new(Chemistry::default);
        self.part().unwrap_or_else(|| &*NONE)
    }
}

pub(crate) fn compile(compiler: &mut Compiler<'_>) {
    let content = compiler.content();
    let usable = content.of_kind("reaction").filter(|own| own.is_usable());
    let mut reactions = Vec::from_iter(usable.filter_map(|own| compiler.read(own, Reaction::read)));
    reactions.sort_by_key(|own| (Reverse(own.priority), own.products.len(), own.id.as_str()));
    let mut led_by = NameMap::<Vec<_>>::default();
    for (place, reaction) in reactions.iter().enumerate() {
        if let Some(first) = reaction.reactants.first() {
            led_by.entry(first.reagent).or_default().push(place);
        }
    }
    let specific_heats = content.of_kind("reagent").filter_map(|reagent| {
        let heat: Decimal = reagent.fields().optional("specificHeat").ok()??;
        Some((reagent.id(), heat.clamp(Decimal::default(), Decimal::whole(1_000_000))))
    });
    compiler.insert_part(Chemistry { reactions, led_by, specific_heats: specific_heats.collect() });
}

/// Joules for a kelvin, in hundred-millionths.
#[derive(Clone, Copy)]
struct HeatCapacity(i128);

impl HeatCapacity {
    fn energy_at(self, Kelvin(temperature): Kelvin) -> i128 {
        self.0.saturating_mul(temperature.millionths().into())
    }

    fn temperature_with(self, energy: i128) -> Option<Kelvin> {
        let millionths = i64::try_from(energy.checked_div(self.0)?).unwrap_or(i64::MAX);
        Some(Kelvin(Decimal::from_millionths(millionths)))
    }
}

impl Chemistry {
    /// Every reaction, in the order in which they are tried: by higher priority, then fewer products, then id.
    pub fn reactions(&self) -> &[Reaction] {
        &self.reactions
    }

    /// The reaction with this id.
    pub fn reaction(&self, id: Name) -> Option<&Reaction> {
        self.reactions.iter().find(|own| own.id == id)
    }

    /// The reactions whose reactants a mixture has, each with its place and its runs.
    fn stocked<'c>(&'c self, mixture: &Mixture) -> impl Iterator<Item = (usize, Ran<'c>)> {
        let places = mixture.reagents().iter().filter_map(|own| self.led_by.get(&own.0)).flatten();
        let all = places.map(|&n| (n, Ran(&self.reactions[n], self.reactions[n].runs_in(mixture))));
        all.filter(|(_, Ran(_, runs))| *runs > Quantity::ZERO)
    }

    fn heat_capacity(&self, mixture: &Mixture) -> HeatCapacity {
        let each = mixture.reagents().iter().map(|(id, quantity)| {
            let specific = self.specific_heats.get(id).unwrap_or(&Decimal::ONE);
            i128::from(quantity.hundredths()) * i128::from(specific.millionths())
        });
        HeatCapacity(each.fold(0, i128::saturating_add))
    }

    /// Runs all that can react, under a mixer that mixes in these ways or none. Gives what ran, in order.
    pub fn react(&self, mixture: &mut Mixture, mixer: &[Name]) -> Vec<Ran<'_>> {
        let next = || {
            let allowed =
                self.stocked(mixture).filter(|own| own.1.0.is_allowed(mixture.temperature, mixer));
            let (_, ran) = allowed.min_by_key(|own| own.0)?;
            self.run(mixture, ran);
            Some(ran)
        };
        std::iter::from_fn(next).take(REACTIONS_IN_A_ROW).collect()
    }

    fn run(&self, mixture: &mut Mixture, Ran(reaction, runs): Ran<'_>) {
        let energy = self.heat_capacity(mixture).energy_at(mixture.temperature);
        let all = |each: Quantity| each.share(runs.hundredths(), 100);
        for reactant in reaction.reactants.iter().filter(|own| !own.is_catalyst) {
            mixture.change(reactant.reagent, Quantity::ZERO - all(reactant.amount));
        }
        reaction.products.iter().for_each(|&(id, each)| mixture.change(id, all(each)));
        let kept = self.heat_capacity(mixture).temperature_with(energy);
        mixture.temperature =
            kept.filter(|_| reaction.conserves_energy).unwrap_or(mixture.temperature);
    }

    /// Adds one mixture to another, and evens out their temperatures. Nothing reacts yet.
    pub fn blend(&self, mixture: &mut Mixture, added: &Mixture) {
        let energy = |own: &Mixture| self.heat_capacity(own).energy_at(own.temperature);
        let energy = energy(mixture).saturating_add(energy(added));
        added.reagents().iter().for_each(|&(id, quantity)| mixture.change(id, quantity));
        mixture.temperature =
            self.heat_capacity(mixture).temperature_with(energy).unwrap_or(added.temperature);
    }

    /// The temperature of a mixture once it has taken in some joules.
    pub(crate) fn warmed(&self, mixture: &Mixture, joules: Decimal) -> Kelvin {
        let capacity = self.heat_capacity(mixture);
        let added = i128::from(joules.millionths()) * 100_000_000;
        let energy = capacity.energy_at(mixture.temperature).saturating_add(added);
        capacity.temperature_with(energy).unwrap_or(mixture.temperature)
    }

    /// The next temperature at which something would react by itself in a mixture that is being heated.
    pub(crate) fn next_threshold(&self, mixture: &Mixture) -> Option<Kelvin> {
        let unmixed = self.stocked(mixture).map(|own| own.1.0).filter(|own| own.mixing.is_empty());
        unmixed.filter_map(|own| own.min_temperature).filter(|&min| min > mixture.temperature).min()
    }
}
