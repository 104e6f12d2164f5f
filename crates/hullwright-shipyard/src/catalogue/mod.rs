//! Ships, shops and offers, as content.

mod offer;
mod ship;

use std::collections::BTreeMap;

use hullwright_content::{Node, Problem, Prototype, ValueError};
use hullwright_core::Name;
use hullwright_world::Rules;
pub use offer::{Merchandise, Offer, Shelf, Shop};
pub use ship::{Room, Ship};

/// The `ship`, `shop` and `shopOffer` prototypes of some rules. A faulty one is reported and left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Catalogue {
    /// The offers, by id.
    pub offers: BTreeMap<Name, Offer>,
    /// The shops, by id.
    pub shops: BTreeMap<Name, Shop>,
    /// The ships, by id.
    pub ships: BTreeMap<Name, Ship>,
    /// What is wrong with the others.
    pub problems: Vec<Problem>,
}

impl Catalogue {
    /// Reads them.
    pub fn read(rules: &Rules) -> Self {
        let mut all = Self::default();
        all.offers = all.read_kind(rules, "shopOffer", Offer::read);
        all.shops = all.read_kind(rules, "shop", Shop::read);
        all.ships = all.read_kind(rules, "ship", Ship::read);
        all
    }

    fn read_kind<T>(
        &mut self,
        rules: &Rules,
        kind: &str,
        read: fn(Prototype<'_>, &Rules, &Self) -> Result<T, ValueError>,
    ) -> BTreeMap<Name, T> {
        let mut all = BTreeMap::new();
        for prototype in rules.content().of_kind(kind).filter(|prototype| prototype.is_usable()) {
            match read(prototype, rules, self) {
                Ok(value) => _ = all.insert(prototype.id(), value),
                Err(error) => {
                    let problem = Problem::error(format!("{kind} `{}`: {error}", prototype.id()));
                    self.problems.push(problem.at(rules.content().locate(error.span)));
                }
            }
        }
        all
    }
}

/// Reads an id that must be one of `known`.
fn one_of(
    written: &Node,
    what: &str,
    known: impl Iterator<Item = Name> + Clone,
) -> Result<Name, ValueError> {
    let id = written.read()?;
    if known.clone().any(|other| other == id) {
        return Ok(id);
    }
    let guess = hullwright_core::closest(&id, known).map(|guess| format!(", such as `{guess}`"));
    Err(written.expected(format!("{what}{}", guess.unwrap_or_default())))
}

fn entity(written: &Node, rules: &Rules) -> Result<Name, ValueError> {
    one_of(written, "the id of an entity", rules.entities().iter().map(|def| def.id))
}

/// A misspelt field would otherwise quietly be a default, such as a price of nothing.
fn check_fields(fields: &Node, known: &[&str]) -> Result<(), ValueError> {
    let known =
        known.iter().chain(&["type", "id", "parent", "abstract"]).map(|&key| Name::new(key));
    fields
        .entries()
        .iter()
        .try_for_each(|entry| one_of(&entry.key_node(), "a known field", known.clone()).map(drop))
}
