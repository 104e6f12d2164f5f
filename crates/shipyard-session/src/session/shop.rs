//! The ship-building phase, shared among players: whoever opens the shop has it until they close it.

use std::collections::BTreeMap;

use hullwright::content::Message;
use hullwright::prelude::*;
use hullwright::shipyard::{
    Action, BuildingEvent, Denial, InputEvent, Offer, PhaseEvent, Preview, State,
};

use super::campaign::{Campaign, victories};
use super::{Objection, cards::sentence, power};
use crate::protocol::{Card, OfferView, Readiness, Request, RoomView, Seat, Stage, Tone, Voyage};
use crate::ship::{BERTH, within};

fn title(offer: &Offer, locale: &Locale) -> String {
    offer
        .name
        .map_or_else(|| locale.entity_name(offer.entity), |name| locale.plain(&Message::new(name)))
}

fn quote(preview: &Preview) -> Result<String, String> {
    match (preview.refund.clone().map_err(sentence)?.0, preview.net_price().unwrap_or_default()) {
        (0, net) => Ok(format!("{net} credits")),
        (refund, net) => Ok(format!("{net} credits, after {refund} back for the old system")),
    }
}

impl Campaign {
    fn send(&mut self, world: &mut World, event: impl Into<PhaseEvent>) -> Result<(), Denial> {
        let events = self.yard.send(world, event);
        self.note(&events);
        events.iter().find_map(PhaseEvent::denial).cloned().map_or(Ok(()), Err)
    }

    pub(super) fn trade(
        &mut self,
        world: &mut World,
        seat: Seat,
        request: Request,
        locale: &Locale,
    ) -> Result<(), Objection> {
        self.shopper
            .filter(|&shopper| shopper != seat)
            .map_or(Ok(()), |shopper| Err(Objection::ShopTaken(shopper)))?;
        let event: PhaseEvent = match request {
            Request::OpenShop => Action::OpenShop.into(),
            Request::CloseShop => Action::CloseShop.into(),
            Request::Buy(id) => Action::Buy(
                *self
                    .yard
                    .catalogue()
                    .offers
                    .keys()
                    .find(|known| **known == &*id)
                    .ok_or(Objection::Unknown)?,
            )
            .into(),
            Request::Click(tile) => InputEvent::LeftClick(tile).into(),
            Request::Cancel => InputEvent::RightClick.into(),
            Request::Undo => BuildingEvent::Undo.into(),
            Request::Redo => BuildingEvent::Redo.into(),
            Request::Battle => {
                self.send(world, Action::ProceedToBattle)?;
                return self.begin_battle(world, locale);
            }
            _ => return Err(Objection::Unknown),
        };
        let outcome = self.send(world, event);
        self.shopper = self.yard.state().filter(|&state| state != State::Idle).map(|_| seat);
        Ok(outcome?)
    }

    pub(super) fn hover(&mut self, seat: Seat, tile: Option<Tile>) {
        if self.shopper == Some(seat) {
            self.yard.publish(InputEvent::Hover(tile));
        }
    }

    pub(super) fn leave_shop(&mut self, world: &mut World, seat: Seat) {
        if self.shopper.take_if(|shopper| *shopper == seat).is_some() {
            _ = self
                .send(world, InputEvent::RightClick)
                .and_then(|()| self.send(world, Action::CloseShop));
        }
    }

    fn stage(&self, world: &WorldState, seat: Seat, locale: &Locale) -> Stage {
        let held = self.yard.held().and_then(|held| self.yard.catalogue().offers.get(&held.offer));
        match (self.battle_view(world, locale), self.shopper, held) {
            (Some(battle), ..) => Stage::Battle(battle),
            (_, None, _) => Stage::Idle,
            (_, Some(other), _) if other != seat => Stage::Waiting(other),
            (.., Some(offer)) => Stage::Placing {
                entity: offer.entity,
                tiles: self.yard.highlights().tiles.clone(),
                quote: self.yard.preview().map(quote),
            },
            (.., None) => {
                let offers = self.yard.listings(world).into_iter().map(|listing| OfferView {
                    id: listing.offer.id,
                    entity: listing.offer.entity,
                    name: title(listing.offer, locale),
                    description: match listing.offer.contents.is_empty() {
                        true => locale.entity_description(listing.offer.entity),
                        false => {
                            "A frame with its board. The crew make the rest from your stock.".into()
                        }
                    },
                    is_system: listing.offer.is_system(),
                    price: listing.offer.price.0,
                    denial: listing.denial.map(sentence),
                });
                Stage::Shopping(offers.collect())
            }
        }
    }

    /// All stacks aboard, whoever has them.
    fn stock(&self, world: &WorldState) -> Vec<(Name, Count)> {
        let mut stock = BTreeMap::<Name, Count>::new();
        for entity in within(world, BERTH) {
            let is_stock = |&container: &Name| {
                entity.is_actor()
                    || entity.def().container(container).is_some_and(|it| it.slots > 0)
                    || entity.def().is_store(container)
            };
            let inside = entity
                .containers()
                .filter(is_stock)
                .flat_map(|container| entity.contents(container));
            for item in inside.chain([entity.item()]).filter(|item| item.def().stack.is_some()) {
                *stock.entry(item.def().usual).or_default() += item.count();
            }
        }
        // Steel and shells matter most, and a narrow window shows only the first few.
        stock.into_iter().rev().collect()
    }

    fn scout(&self, world: &WorldState, locale: &Locale) -> Card {
        let Some(raider) = self.next_raider(world) else { return Card::default() };
        let fittings = || raider.ship.fixtures.iter().map(|fixture| self.stats.of(fixture.1));
        let (guns, shields) = (
            fittings().filter(|it| it.is_gun()).count(),
            fittings().filter(|it| it.shield.is_some()).count(),
        );
        let lines = vec![
            (Tone::Plain, format!("Hull: {}. Guns: {guns}. Shields: {shields}.", raider.hull)),
            (Tone::Good, format!("Bounty: {} credits, and its cargo.", raider.credits)),
        ];
        Card { title: locale.plain(&Message::new(raider.ship.name)), lines }
    }

    pub(super) fn voyage(&self, world: &WorldState, seat: Seat, locale: &Locale) -> Voyage {
        let yard = &self.yard;
        let rooms = yard.rooms().iter().map(|room| RoomView {
            name: locale.plain(&Message::new(room.name)),
            tiles: room.tiles.clone(),
            system: yard.system_in(world, room.id).map(EntityRef::prototype),
            is_lit: self.shopper == Some(seat)
                && yard.highlights().rooms.iter().any(|light| light.room == room.id),
        });
        let named = |check: Result<Name, Denial>| {
            check
                .map(|id| {
                    yard.catalogue()
                        .offers
                        .get(&id)
                        .map_or(id.to_string(), |offer| title(offer, locale))
                })
                .map_err(sentence)
        };
        let systems = power::views(world, &self.stats, self.is_at_war());
        let drawing = systems.iter().filter(|system| system.readiness != Readiness::Off);
        Voyage {
            stage: self.stage(world, seat, locale),
            credits: yard.credits().0,
            stock: self.stock(world),
            rooms: rooms.collect(),
            crew: yard.crew_records(world).len(),
            undo: named(yard.check_undo(world)),
            redo: named(yard.check_redo(world)),
            victories: victories(world),
            raiders: self.stats.raiders.len() as u32,
            next_raider: self.scout(world, locale),
            report: self.report.clone(),
            can_replay: self.can_replay(),
            demand: drawing.map(|system| system.draw).sum(),
            supply: power::supply(world, &self.stats),
            systems,
            orders: self.orders(world, locale),
        }
    }
}
