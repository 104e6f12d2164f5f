//! Reagents at one temperature, apart from any vessel.

use hullwright_core::{Kelvin, Name, Quantity};

/// What is in a solution, as a value that reactions can be tried on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mixture {
    reagents: Vec<(Name, Quantity)>,
    /// Its temperature.
    pub temperature: Kelvin,
}

impl Default for Mixture {
    fn default() -> Self {
        Self { reagents: Vec::new(), temperature: Kelvin::ROOM }
    }
}

/// The reagents at room temperature.
impl FromIterator<(Name, Quantity)> for Mixture {
    fn from_iter<I: IntoIterator<Item = (Name, Quantity)>>(reagents: I) -> Self {
        let mut mixture = Self::default();
        reagents.into_iter().for_each(|(id, quantity)| mixture.change(id, quantity));
        mixture
    }
}

impl Mixture {
    /// Each reagent with its quantity, sorted by id.
    pub fn reagents(&self) -> &[(Name, Quantity)] {
        &self.reagents
    }

    /// How much there is of one reagent.
    pub fn quantity(&self, reagent: Name) -> Quantity {
        self.reagents.iter().find(|own| own.0 == reagent).map_or(Quantity::ZERO, |own| own.1)
    }

    /// How much there is in all.
    pub fn volume(&self) -> Quantity {
        self.reagents.iter().map(|own| own.1).sum()
    }

    /// The same at another temperature.
    #[must_use]
    pub fn at(self, temperature: Kelvin) -> Self {
        Self { temperature, ..self }
    }

    /// Adds some of a reagent, or with a negative quantity removes it. The temperature stays.
    pub(crate) fn change(&mut self, reagent: Name, by: Quantity) {
        match self.reagents.binary_search_by_key(&reagent, |own| own.0) {
            Ok(found) => self.reagents[found].1 += by,
            Err(place) => self.reagents.insert(place, (reagent, by)),
        }
        self.reagents.retain(|own| own.1 > Quantity::ZERO);
    }
}
