use hullwright_shipyard::{Catalogue, Merchandise};

use crate::graphs::span_of;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "bad-ship",
    level: "error",
    summary: "A ship, a shop or an offer is faulty.",
    explanation: "A faulty one is left out of the game, with all that depends on it. An offer that may \
        only go in rooms that no ship has can never be placed.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let Catalogue { offers, ships, problems, .. } = Catalogue::read(checker.rules);
    // One that names a faulty prototype fails for that reason alone.
    let is_echo = |problem: &hullwright_content::Problem| {
        let named = problem.location.as_ref().and_then(|at| at.file().text().get(at.bytes()?));
        named.is_some_and(|id| {
            problems.iter().any(|other| {
                ["shop", "shopOffer"]
                    .iter()
                    .any(|kind| other.message.starts_with(&format!("{kind} `{id}`")))
            })
        })
    };
    let mut own: Vec<_> = problems.iter().filter(|problem| !is_echo(problem)).cloned().collect();
    own.dedup_by(|a, b| a.location == b.location);
    let rooms: Vec<_> = ships.values().flat_map(|ship| &ship.rooms).map(|room| room.id).collect();
    let homeless =
        offers.values().filter(|_| problems.is_empty() && !ships.is_empty()).filter_map(|offer| {
            let Merchandise::System { rooms: wanted, .. } = &offer.merchandise else { return None };
            let (owner, room) = (
                checker.content.get("shopOffer", offer.id)?,
                wanted.iter().find(|room| !rooms.contains(room))?,
            );
            Some(
                Fault::error(
                    owner,
                    span_of(owner, "rooms"),
                    format!("no ship has a room `{room}`"),
                )
                .suggesting(room, &rooms),
            )
        });
    own.into_iter().map(Fault::from).chain(homeless).collect()
}
