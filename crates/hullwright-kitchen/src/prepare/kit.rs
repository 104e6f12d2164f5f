//! Which vessels and appliances go together.

use std::cell::RefCell;
use std::fmt;

use foldhash::HashMap;
use hullwright_core::{Decimal, Quantity, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_mechanisms::{Drainable, Inert, Refillable, Welder};
use hullwright_protocol::Solution;

use super::Obstacle;
use crate::appliance::{Appliance, Manner, Treatment};

/// The most ways of putting one kit together that are looked at.
const OUTFITS: usize = 64;

/// What a preparation takes besides its ingredients.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kit {
    /// What appliances must do to it, in order.
    pub treatments: Vec<Treatment>,
    /// What its vessel must hold. With nothing, it takes no vessel.
    pub volume: Quantity,
}

/// Such as `vessel of 30 and heater`.
impl fmt::Display for Kit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let vessel =
            (self.volume > Quantity::ZERO).then(|| format!("room for {} units", self.volume));
        let parts = self.treatments.iter().map(Treatment::to_string).chain(vessel);
        f.write_str(&Vec::from_iter(parts).join(" and "))
    }
}

/// One way to put a [`Kit`] together.
#[derive(Clone, Debug)]
pub struct Outfit {
    /// All of these, but for one that is itself the vessel.
    pub appliances: Vec<KindId>,
    /// Any one of these, in the order of [`Rules::entities`].
    pub vessels: Vec<KindId>,
}

/// The solution in which things can be mixed, if a prototype is a vessel that can be carried, filled and emptied.
pub fn vessel_solution(def: &EntityDef) -> Option<&Solution> {
    def.solutions.first()?;
    let &Drainable(name) = def.mechanism()?;
    let is_filled = match def.mechanism::<Refillable>() {
        Some(mouth) => mouth.0 == name,
        None => def.mechanisms_of::<Appliance>().any(|own| own.manner == Manner::Itself),
    };
    let is_plain = def.is_item
        && !(def.is_abstract || def.is_unremovable)
        && def.stack.is_none()
        && def.mechanism::<Welder>().is_none()
        && def.mechanisms_of().all(|&Inert(own)| own != name);
    def.solutions.iter().find(|own| own.name == name && is_filled && is_plain)
}

/// All the vessels and appliances of some rules.
#[derive(Debug)]
pub struct Cupboard<'r> {
    rules: &'r Rules,
    vessels: Vec<(&'r EntityDef, Quantity)>,
    appliances: Vec<&'r EntityDef>,
    /// The sizes of the vessels that go with some treatments, sorted.
    sizes: RefCell<HashMap<Vec<Treatment>, Vec<Quantity>>>,
}

impl<'r> Cupboard<'r> {
    /// Looks through the rules.
    pub fn new(rules: &'r Rules) -> Self {
        let concrete =
            || rules.entities().iter().filter(|def| !def.is_abstract && !def.is_unremovable);
        let vessels = concrete().filter_map(|def| Some((def, vessel_solution(def)?.capacity)));
        let mut appliances =
            Vec::from_iter(concrete().filter(|def| def.mechanism::<Appliance>().is_some()));
        appliances.sort_by_key(|def| (def.id.len(), def.id));
        Self { rules, vessels: vessels.collect(), appliances, sizes: RefCell::default() }
    }

    /// Those rules.
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// The prototypes that give a treatment, the plainest first.
    pub fn appliances(
        &self,
        treatment: Treatment,
    ) -> impl Iterator<Item = (&'r EntityDef, &'r Appliance)> {
        self.appliances.iter().filter_map(move |&def| Some((def, Appliance::of(def, treatment)?)))
    }

    /// Every way to put a kit together.
    pub fn outfits(&self, kit: &Kit) -> Vec<Outfit> {
        let takes_vessel = kit.volume > Quantity::ZERO;
        let is_poured_into = !matches!(kit.treatments[..], [Treatment::Grind(_)]);
        let large = self.vessels.iter().filter(|own| {
            takes_vessel
                && own.1 >= kit.volume
                && (!is_poured_into || own.0.mechanism::<Refillable>().is_some())
        });
        let mut all =
            vec![Outfit { appliances: Vec::new(), vessels: large.map(|own| own.0.kind).collect() }];
        for &treatment in &kit.treatments {
            // One mixer has to mix in all the ways at once.
            let is_enough = |own: &Appliance| {
                let mut ways = kit.treatments.iter().filter(|it| matches!(it, Treatment::Mix(_)));
                !matches!(treatment, Treatment::Mix(_))
                    || ways.all(|way| own.treatments.contains(way))
            };
            let extended = all.iter().flat_map(|outfit| {
                self.appliances(treatment).filter(|own| is_enough(own.1)).map(|(def, appliance)| {
                    let mut outfit = outfit.clone();
                    outfit.vessels.retain(|&vessel| appliance.admits(def, &self.rules[vessel]));
                    if appliance.manner != Manner::Itself && !outfit.appliances.contains(&def.kind)
                    {
                        outfit.appliances.push(def.kind);
                    }
                    outfit
                })
            });
            all = extended
                .filter(|own| !takes_vessel || !own.vessels.is_empty())
                .take(OUTFITS)
                .collect();
        }
        all.retain(|own| !takes_vessel || !own.vessels.is_empty());
        all
    }

    /// The kit for some treatments of this much. Its volume is that of the smallest vessel that will do,
    /// so that there are few kits.
    ///
    /// # Errors
    /// If it cannot be put together.
    pub fn kit(
        &self,
        treatments: impl IntoIterator<Item = Treatment>,
        volume: Quantity,
    ) -> Result<Kit, Obstacle> {
        let any =
            Kit { treatments: Vec::from_iter(treatments), volume: Quantity::from_hundredths(1) };
        if let Some(&lacking) =
            any.treatments.iter().find(|&&own| self.appliances(own).next().is_none())
        {
            return Err(Obstacle::NoAppliance(lacking));
        }
        let mut known = self.sizes.borrow_mut();
        let sizes = known.entry(any.treatments.clone()).or_insert_with(|| {
            let vessels = self.outfits(&any).into_iter().flat_map(|own| own.vessels);
            let mut sizes = Vec::from_iter(
                vessels.filter_map(|kind| Some(vessel_solution(&self.rules[kind])?.capacity)),
            );
            sizes.sort_unstable();
            sizes.dedup();
            sizes
        });
        let volume =
            *sizes.iter().find(|&&size| size >= volume).ok_or(Obstacle::NoVessel(volume))?;
        Ok(Kit { volume, ..any })
    }

    /// How long the quickest appliances for a kit take, and a moment for pouring.
    pub(super) fn time_of(&self, kit: &Kit) -> Seconds {
        let each =
            kit.treatments.iter().filter_map(|&own| self.appliances(own).map(|it| it.1.time).min());
        each.chain([Seconds(Decimal::from_millionths(100_000))]).sum()
    }
}
