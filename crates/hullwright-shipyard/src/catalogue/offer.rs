use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::{Count, Decimal, Name};
use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::NodeEntity;

use super::{Catalogue, check_fields, entity, one_of};
use crate::Credits;

/// A `shopOffer` prototype.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// Its id.
    pub id: Name,
    /// Its own name, as a Fluent id or as text. With none, it goes by that of its entity.
    pub name: Option<Name>,
    /// The system as it is when finished, or the crew member.
    pub entity: Name,
    /// Which of those it is.
    pub merchandise: Merchandise,
    /// What it costs.
    pub price: Credits,
    /// How many a shop has of it in one visit.
    pub stock: u32,
    /// How likely it is to be picked for a shelf.
    pub weight: u32,
    /// What comes in its containers: container, entity and count.
    pub contents: Vec<(Name, Name, Count)>,
}

/// What sort of thing an [`Offer`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Merchandise {
    /// Something for a room.
    System {
        /// For a kit, the entity that is delivered and the node that it is at.
        kit: Option<(Name, Name)>,
        /// The rooms that it may go in; any, if none is listed.
        rooms: Vec<Name>,
    },
    /// Someone for a tile.
    Crew,
}

impl Offer {
    /// Whether it is for a room.
    pub fn is_system(&self) -> bool {
        matches!(self.merchandise, Merchandise::System { .. })
    }

    pub(super) fn read(
        prototype: Prototype<'_>,
        rules: &Rules,
        _: &Catalogue,
    ) -> Result<Self, ValueError> {
        let fields = prototype.fields();
        check_fields(
            fields,
            &["name", "system", "crew", "node", "rooms", "price", "stock", "weight", "contents"],
        )?;
        let (id, merchandise) =
            match (fields.optional::<Node>("system")?, fields.optional::<Node>("crew")?) {
                (Some(system), None) => {
                    let id = entity(&system, rules)?;
                    let kit = fields
                        .optional("node")?
                        .map(|node| read_kit(id, &node, rules))
                        .transpose()?;
                    (id, Merchandise::System { kit: kit.flatten(), rooms: fields.field("rooms")? })
                }
                (None, Some(crew)) => (entity(&crew, rules)?, Merchandise::Crew),
                _ => return Err(fields.expected("either `system` or `crew`")),
            };
        let mut contents = Vec::new();
        for (container, items) in fields.pairs::<Node>("contents")? {
            if items.entries().is_empty() {
                return Err(items.expected("entities with counts, such as `{Wrench: 1}`"));
            }
            for item in items.entries() {
                let count = item.value.parse("a count from 1 to 10000", |text| {
                    text.parse().ok().filter(|n| (1..=10_000).contains(n))
                })?;
                contents.push((container, entity(&item.key_node(), rules)?, Count(count)));
            }
        }
        Ok(Self {
            id: prototype.id(),
            name: fields.optional("name")?,
            entity: id,
            merchandise,
            price: Credits(fields.required::<u32>("price")?.into()),
            stock: fields.field_or("stock", 1)?,
            weight: fields.field_or("weight", 1)?,
            contents,
        })
    }
}

/// The entity that there is at a node on the way to a system, unless that is the system's own node.
fn read_kit(
    system: Name,
    written: &Node,
    rules: &Rules,
) -> Result<Option<(Name, Name)>, ValueError> {
    let end = rules.entity(system).and_then(|def| def.buildable()).map(|buildable| buildable.node);
    let end = end
        .ok_or_else(|| written.expected("no `node`, as the system is on no construction graph"))?;
    let graph = &rules[rules[end].graph];
    let name = one_of(written, "a node of the system's graph", graph.node_names())?;
    let Some(node) = graph.node(name).filter(|&node| node != end) else { return Ok(None) };
    let before = graph.start.and_then(|start| rules.path(start, node)).unwrap_or_default();
    let mut entities = before.into_iter().map(|edge| rules[edge].to).chain([node]).rev();
    let kind = entities.find_map(|node| match rules[node].entity {
        NodeEntity::Fixed(kind) => Some(kind),
        _ => None,
    });
    let kind = kind.filter(|_| rules.path(node, end).is_some());
    let kind = kind.ok_or_else(|| {
        written.expected("a node with an entity, from which the system can be built")
    })?;
    Ok(Some((rules[kind].id, name)))
}

/// A `shop` prototype.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shop {
    /// What it may have in stock.
    pub shelves: Vec<Shelf>,
    /// The share of its price that replacing a system gives back.
    pub refund: Decimal,
}

/// Offers, of which a shop has some in each visit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shelf {
    /// The offers.
    pub offers: Vec<Name>,
    /// How many of them.
    pub pick: u32,
}

impl Shop {
    pub(crate) const USUAL_REFUND: Decimal = Decimal::from_millionths(500_000);

    pub(super) fn read(
        prototype: Prototype<'_>,
        _: &Rules,
        all: &Catalogue,
    ) -> Result<Self, ValueError> {
        let fields = prototype.fields();
        check_fields(fields, &["shelves", "refund"])?;
        let shelf = |shelf: &Node| {
            check_fields(shelf, &["offers", "pick"])?;
            let offers = shelf.required::<Vec<Node>>("offers")?;
            let offers = offers
                .iter()
                .map(|id| one_of(id, "the id of a sound `shopOffer`", all.offers.keys().copied()));
            Ok(Shelf {
                offers: offers.collect::<Result<_, _>>()?,
                pick: shelf.field_or("pick", u32::MAX)?,
            })
        };
        let share = |text: &str| {
            text.parse().ok().filter(|share| (Decimal::default()..=Decimal::ONE).contains(share))
        };
        Ok(Self {
            shelves: fields
                .required::<Vec<Node>>("shelves")?
                .iter()
                .map(shelf)
                .collect::<Result<_, _>>()?,
            refund: fields.get("refund").map_or(Ok(Self::USUAL_REFUND), |refund| {
                refund.parse("a share from 0 to 1", share)
            })?,
        })
    }
}
