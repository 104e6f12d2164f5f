//! Steps of the ship-building phase, and what can be expected of it.

use hullwright_content::{Entry, Node, Problem};
use hullwright_core::{Count, Name, closest};
use hullwright_shipyard::{
    Action, Aftermath, BuildingEvent, CREDITS, Credits, InputEvent, OpenError, PhaseEvent,
    Shipyard, State,
};
use hullwright_world::Refusal;

use super::expect::{Comparison, each, mentions, same};
use super::saves::refused;
use super::{Keeper, Verb};
use crate::play::{Halt, Player, point};

const REFUSED: &[&[&str]] = &[&["refused"]];

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "ship", fields: &[&["credits"]], run: ship },
    Verb { name: "shop", fields: REFUSED, run: shop },
    Verb { name: "buy", fields: REFUSED, run: buy },
    Verb { name: "click", fields: &[&["as", "refused"]], run: click },
    Verb { name: "rightClick", fields: &[], run: |p, step| send(p, step, InputEvent::RightClick) },
    Verb { name: "hover", fields: &[], run: hover },
    Verb { name: "undo", fields: REFUSED, run: |p, step| send(p, step, BuildingEvent::Undo) },
    Verb {
        name: "redo",
        fields: &[&["as", "refused"]],
        run: |p, step| send(p, step, BuildingEvent::Redo),
    },
    Verb { name: "battle", fields: REFUSED, run: |p, step| send(p, step, Action::ProceedToBattle) },
    Verb { name: "return", fields: &[&["credits", "loot", "refused"]], run: come_back },
];

pub(super) const FACTS: &[&str] =
    &["state", "credits", "held", "rooms", "crew", "highlighted", "netPrice", "offers"];

fn yard<'k>(keeper: &'k mut Keeper, step: &Node) -> Result<&'k mut Shipyard, Halt> {
    match keeper {
        Keeper::Phase(yard) => Ok(yard),
        Keeper::Plain(_) => {
            let problem = Problem::error("there is no ship yet")
                .with_help("start with a step such as `ship: Wren`");
            Err(Halt::Written(problem, step.span()))
        }
    }
}

fn ship(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let Keeper::Plain(mut save) = std::mem::take(&mut player.keeper) else {
        return Err(Halt::Written(Problem::error("a scenario has only one ship"), step.span()));
    };
    if let Some(Count(credits)) = step.optional("credits")? {
        save.store_mut().save(CREDITS, &Credits(credits)).map_err(refused)?;
    }
    let id: Name = step.required("ship")?;
    let started = player.sandbox.lend(|world| Shipyard::start(*save, world, id));
    player.keeper = Keeper::phase(started.map_err(|error| match error {
        OpenError::Content(problem) => refused(problem.message),
        error => refused(error),
    })?);
    Ok(())
}

fn send(player: &mut Player<'_>, step: &Node, event: impl Into<PhaseEvent>) -> Result<(), Halt> {
    let yard = yard(&mut player.keeper, step)?;
    let (events, left) = (player.sandbox.lend(|world| yard.send(world, event)), yard.credits());
    for event in events {
        match event {
            PhaseEvent::Building(BuildingEvent::Denied(denial)) => return Err(refused(denial)),
            PhaseEvent::Building(
                BuildingEvent::SystemInstalled { offer, entity, .. }
                | BuildingEvent::CrewHired { offer, entity, .. },
            ) => {
                player.introduce(step, entity)?;
                if player.sandbox.observer.wants_narration() {
                    player.tell(&format!("bought: {offer}, which leaves {left} credits"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn shop(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let action = step
        .required::<Node>("shop")?
        .choice(&[("open", Action::OpenShop), ("close", Action::CloseShop)])?;
    send(player, step, action)
}

fn buy(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (id, offers) = (step.required("buy")?, &yard(&mut player.keeper, step)?.catalogue().offers);
    if !offers.contains_key(&id) {
        let meant = closest(&id, offers.keys().copied());
        return Err(Refusal::UnknownId { kind: "shopOffer".into(), id, meant }.into());
    }
    send(player, step, Action::Buy(id))
}

fn click(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    send(player, step, InputEvent::LeftClick(point(&step.required("click")?)?.tile()))
}

fn hover(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let written =
        step.optional::<Node>("hover")?.filter(|at| at.text().is_none_or(|text| text != "none"));
    send(
        player,
        step,
        InputEvent::Hover(written.as_ref().map(point).transpose()?.map(|at| at.tile())),
    )
}

fn come_back(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let credits = Credits(step.field::<Count>("credits")?.0);
    let aftermath = Aftermath { credits, loot: step.pairs("loot")?, ..Aftermath::default() };
    let yard = yard(&mut player.keeper, step)?;
    player.sandbox.lend(|world| yard.return_from_battle(world, &aftermath)).map_err(refused)
}

pub(super) fn compare(
    player: &mut Player<'_>,
    step: &Node,
    fact: &Entry,
) -> Result<Comparison, Halt> {
    let (yard, value) = (yard(&mut player.keeper, step)?, &fact.value);
    player.sandbox.lend(|world| yard.update(world));
    let world = &player.sandbox.world;
    let written = |node: &Node| node.text().map_or("none".into(), |text| text.to_string());
    let spell = |found: Option<String>| found.unwrap_or("none".into());
    Ok(match fact.key.as_str() {
        "state" => (
            written(value),
            match yard.state() {
                Some(State::Idle) => "Idle",
                Some(State::InShop) => "InShop",
                Some(State::PlacingSystem) => "PlacingSystem",
                Some(State::PlacingCrew) => "PlacingCrew",
                None => "battle",
            }
            .into(),
        ),
        "credits" => same(value.read()?, Count(yard.credits().0)),
        "held" => same(value.read()?, Count(yard.held().map_or(0, |held| held.price.0))),
        "crew" => same(value.read()?, Count(yard.crew_records(world).len() as u64)),
        "netPrice" => (
            written(value),
            spell(yard.preview().and_then(|preview| Some(preview.net_price()?.to_string()))),
        ),
        "rooms" => each(step, "rooms", |room, wanted| {
            yard.rooms()
                .iter()
                .find(|known| known.id == room)
                .ok_or_else(|| value.expected("rooms of the ship"))?;
            Ok((
                written(wanted),
                spell(yard.system_in(world, room).map(|system| system.prototype().to_string())),
            ))
        })?,
        "offers" => each(step, "offers", |offer, wanted| {
            let listing =
                yard.listings(world).into_iter().find(|listing| listing.offer.id == offer);
            let denial = listing.map(|listing| {
                listing.denial.map_or("for sale".into(), |denial| denial.to_string())
            });
            Ok(mentions(wanted, &spell(denial)))
        })?,
        "highlighted" if value.text().is_some() => same(
            value.read()?,
            Count((yard.highlights().rooms.len() + yard.highlights().tiles.len()) as u64),
        ),
        "highlighted" => {
            let lit = yard.highlights().rooms.iter().map(|light| light.room).collect();
            let [wanted, lit] = [value.read()?, lit].map(|mut rooms: Vec<Name>| {
                rooms.sort_unstable();
                format!("[{}]", Vec::from_iter(rooms.iter().map(|room| room.as_str())).join(", "))
            });
            (wanted, lit)
        }
        _ => {
            return Err(Halt::Written(
                Problem::error(format!("the shipyard has only {}", FACTS.join(", "))),
                fact.key_span,
            ));
        }
    })
}
