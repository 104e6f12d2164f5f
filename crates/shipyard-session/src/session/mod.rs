//! One game and its players. It has every rule, and knows neither Bevy nor a network.

mod blueprints;
mod building;
mod campaign;
mod cards;
mod chores;
mod hints;
mod orders;
mod power;
mod refit;
mod replay;
mod report;
mod sandbox;
mod shop;

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright::Rect;
use hullwright::content::Problem;
use hullwright::map::{Map, Migrations};
use hullwright::pictures::ground;
use hullwright::prelude::*;
use hullwright::save::{SaveError, Store};
use hullwright::shipyard::{Denial, OpenError};
use hullwright::sprite::Ground;

use self::campaign::Campaign;
pub use self::cards::capital;
use self::sandbox::Sandbox;
use crate::designs::Design;
use crate::packs::PLAYER;
use crate::protocol::{Board, Card, Pointer, Request, Seat, Speed};
use crate::ship::BERTH;

pub const SEATS: u8 = 8;
/// How many tiles from the middle of the world a player may point.
const REACH: u32 = 1000;

/// Why a game could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Content(#[from] Problem),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Why a request was not carried out.
#[derive(Debug, thiserror::Error)]
enum Objection {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error("{0} is in the shop")]
    ShopTaken(Seat),
    #[error("that is {0}'s plan")]
    OthersPlan(Seat),
    #[error("a sandbox has no shop, no battles and no orders")]
    Sandbox,
    #[error("there is no such thing to build or buy")]
    Unknown,
    #[error("that is too far from your ship")]
    Elsewhere,
    #[error("there is nothing there to take apart")]
    NothingThere,
    #[error("that is more than {0} at once")]
    TooMany(usize),
    #[error("that cannot be done to it")]
    Unfit,
    #[error("there is nothing there that the crew could build")]
    NothingToCopy,
    #[error("that is only done in battle")]
    NoBattle,
    #[error("aim at a part of the raider")]
    NoTarget,
    #[error("there is no battle to replay")]
    NothingToReplay,
    #[error("stop the replay first")]
    Replaying,
}

impl Objection {
    fn words(&self, locale: &Locale) -> String {
        match self {
            Self::Refused(refusal) => locale.plain(&refusal.message()),
            other => cards::sentence(other),
        }
    }
}

/// The rectangle between two corners, if the player may build on all of it.
fn check_area(from: Tile, to: Tile) -> Result<Rect, Objection> {
    let is_ours =
        [from, to].into_iter().all(|tile| is_in_reach(tile) && Rect::from(BERTH).contains(tile));
    is_ours.then(|| Rect::new(from, to)).ok_or(Objection::Elsewhere)
}

#[derive(Debug)]
struct Player {
    actor: EntityId,
    pointer: Pointer,
    selected: Option<EntityId>,
    /// Where they planned last, while they still point at it. That it is taken now is no news.
    just_planned: Option<Tile>,
    notice: (u32, String),
}

impl Player {
    fn tell(&mut self, news: impl ToString) {
        self.notice = (self.notice.0.wrapping_add(1), cards::sentence(news));
    }
}

#[derive(Debug)]
enum Mode {
    Campaign(Box<Campaign>),
    Sandbox(Sandbox),
}

#[derive(Debug)]
pub struct Session {
    mode: Mode,
    players: BTreeMap<Seat, Player>,
    speed: Speed,
    locale: Arc<Locale>,
    designs: Vec<Design>,
}

impl Session {
    /// Resumes the game in a store or starts one there, and makes `world` its world. With no store, it is a sandbox.
    pub fn open(
        world: &mut World,
        store: Option<Store>,
        locale: Arc<Locale>,
    ) -> Result<Self, StartError> {
        let mode = match store {
            Some(store) => Mode::Campaign(Campaign::open(world, store)?.into()),
            None => Mode::Sandbox(Sandbox::lay_out(world)?),
        };
        Ok(Self::new(mode, world, locale))
    }

    /// A sandbox on a map of the content, and the look of that map's floors.
    pub fn on_map(
        world: &mut World,
        name: &str,
        locale: Arc<Locale>,
    ) -> Result<(Self, Ground), StartError> {
        let content = Arc::clone(world.rules().content());
        let map = Map::find(&content, name, &Migrations::load(&content))?;
        let layout = map.lay_out(world);
        let mode = Mode::Sandbox(Sandbox::on_map(world, &map, &layout)?);
        Ok((Self::new(mode, world, locale), ground(&map, &layout)))
    }

    fn new(mode: Mode, world: &World, locale: Arc<Locale>) -> Self {
        let designs = Design::all(world.rules(), &locale);
        Self { mode, players: BTreeMap::new(), speed: Speed::Normal, locale, designs }
    }

    /// Takes in edited content.
    pub fn reread(&mut self, world: &World, locale: Arc<Locale>) {
        (self.designs, self.locale) = (Design::all(world.rules(), &locale), locale);
        self.players
            .values_mut()
            .for_each(|player| player.tell("the content has been loaded again"));
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Gives a player the first free seat, with the ghosts that were left in it.
    pub fn join(&mut self, world: &mut World) -> Option<Seat> {
        let seat = (0..SEATS).map(Seat).find(|seat| !self.players.contains_key(seat))?;
        self.stop_replay(world);
        let label = Name::new(&format!("shipyard.seat.{}", seat.0));
        let actor = world.labelled(label).filter(|&actor| world.exists(actor)).or_else(|| {
            let actor = world
                .create(Command::SpawnActor {
                    prototype: Some(PLAYER.into()),
                    at: Position::default(),
                    hands: 1,
                })
                .ok()?;
            world.apply(Command::Label { label, entity: Some(actor) }).ok().and(Some(actor))
        })?;
        self.players.insert(
            seat,
            Player {
                actor,
                pointer: Pointer::default(),
                selected: None,
                just_planned: None,
                notice: Default::default(),
            },
        );
        Some(seat)
    }

    pub fn leave(&mut self, world: &mut World, seat: Seat) {
        self.players.remove(&seat);
        if let Mode::Campaign(campaign) = &mut self.mode {
            campaign.leave_shop(world, seat);
        }
    }

    /// Carries out a request, or tells its sender why not.
    pub fn handle(&mut self, world: &mut World, seat: Seat, request: Request) {
        let outcome = self.try_request(world, seat, request);
        if let (Err(objection), Some(player)) = (outcome, self.players.get_mut(&seat)) {
            player.tell(objection.words(&self.locale));
        }
    }

    fn try_request(
        &mut self,
        world: &mut World,
        seat: Seat,
        request: Request,
    ) -> Result<(), Objection> {
        let Some(player) = self.players.get_mut(&seat) else { return Ok(()) };
        let (user, selected) = (player.actor, player.selected);
        let is_replay = matches!(&self.mode, Mode::Campaign(campaign) if campaign.replay.is_some());
        match request {
            Request::Point(pointer) => {
                let pointer_tile = pointer.at.map(Position::tile);
                player.pointer =
                    Pointer { at: pointer.at.filter(|at| is_in_reach(at.tile())), ..pointer };
                player.just_planned.take_if(|tile| pointer_tile != Some(*tile));
                if let Mode::Campaign(campaign) = &mut self.mode {
                    campaign.hover(seat, player.pointer.at.map(Position::tile));
                }
                // Some sites are judged by where the builder stands.
                if let (Some(at), Some(plan), false) =
                    (player.pointer.at, &player.pointer.plan, is_replay)
                {
                    building::stand_by(world, user, at, plan.facing)?;
                }
            }
            Request::Select(entity) => player.selected = entity,
            Request::SetSpeed(speed) => self.speed = speed,
            Request::Replay(false) => self.stop_replay(world),
            _ if is_replay => return Err(Objection::Replaying),
            Request::Build { plan, sites } => {
                player.just_planned = sites.last().map(|at| at.tile());
                self.build(world, user, &plan, &sites)?;
            }
            Request::Make(design) => self.make(world, &design)?,
            Request::Clear(tiles) => self.clear(world, user, &tiles)?,
            Request::Do(deed) => self.do_deed(world, seat, &deed)?,
            request => {
                let Mode::Campaign(campaign) = &mut self.mode else {
                    return Err(Objection::Sandbox);
                };
                match request {
                    Request::Aim(target) => campaign.aim(world, selected, target)?,
                    Request::Power { system, change } => {
                        let state = (&campaign.stats, campaign.battle.is_some());
                        campaign.switchboard.change(world, state, system, change)?;
                    }
                    Request::Order(order) => campaign.order(world, order)?,
                    Request::Replay(_) => campaign.start_replay(world)?,
                    request => campaign.trade(world, seat, request, &self.locale)?,
                }
            }
        }
        Ok(())
    }

    fn stop_replay(&mut self, world: &mut World) {
        if let Mode::Campaign(campaign) = &mut self.mode {
            campaign.stop_replay(world);
        }
    }

    /// Call this after each tick of the world.
    pub fn tick(&mut self, world: &mut World) {
        match &mut self.mode {
            Mode::Campaign(campaign) => campaign.tick(world, &self.locale),
            Mode::Sandbox(sandbox) => sandbox.tick(world),
        }
    }

    /// Call this once a frame. It saves when that is due.
    pub fn update(&mut self, world: &mut World) {
        let Mode::Campaign(campaign) = &mut self.mode else { return };
        for trouble in campaign.update(world) {
            self.players.values_mut().for_each(|player| player.tell(&trouble));
        }
    }

    /// Keeps each selection on what its entity turns into.
    pub fn hear(&mut self, event: &Event) {
        if let Event::Replaced { old, new } | Event::Built { ghost: Some(old), entity: new, .. } =
            *event
        {
            self.players
                .values_mut()
                .filter(|player| player.selected == Some(old))
                .for_each(|player| player.selected = Some(new));
        }
    }

    pub fn save(&mut self, world: &mut World) -> Result<(), SaveError> {
        self.stop_replay(world);
        match &mut self.mode {
            Mode::Campaign(campaign) => campaign.yard.save(world),
            Mode::Sandbox(_) => Ok(()),
        }
    }

    /// What a player is to be shown now.
    pub fn board(&self, world: &WorldState, seat: Seat) -> Board {
        let Some(player) = self.players.get(&seat) else { return Board::default() };
        let (voyage, focus, hint) = match &self.mode {
            Mode::Campaign(campaign) => {
                let voyage = campaign.voyage(world, seat, &self.locale);
                let hint = hints::hint(campaign, &voyage, world);
                (Some(voyage), campaign.focus(world), hint)
            }
            Mode::Sandbox(own) => (None, own.focus(), sandbox::HINT.into()),
        };
        Board {
            seat,
            company: self
                .players
                .iter()
                .filter(|&(&other, _)| other != seat)
                .map(|(&other, it)| (other, it.pointer.at))
                .collect(),
            speed: self.speed,
            voyage,
            focus,
            hint,
            hovered: player
                .pointer
                .entity
                .and_then(|id| world.entity(id))
                .map(|entity| self.describe(entity)),
            misfit: self.misfit(world, player).map(|objection| objection.words(&self.locale)),
            selected: player
                .selected
                .and_then(|id| world.entity(id))
                .map(|entity| self.selection(entity)),
            notice: player.notice.clone(),
        }
    }

    fn describe(&self, entity: EntityRef<'_>) -> Card {
        let campaign = match &self.mode {
            Mode::Campaign(campaign) => Some(&**campaign),
            Mode::Sandbox(_) => None,
        };
        cards::describe(entity, &self.locale, campaign)
    }

    /// Whether players may work on a tile.
    fn is_ours(&self, tile: Tile) -> bool {
        let (from, to) = match &self.mode {
            Mode::Campaign(_) => BERTH,
            Mode::Sandbox(own) => own.floor,
        };
        is_in_reach(tile) && (from.x..=to.x).contains(&tile.x) && (from.y..=to.y).contains(&tile.y)
    }
}

fn is_in_reach(tile: Tile) -> bool {
    tile == Tile::new(tile.x, tile.y) && tile.x.unsigned_abs().max(tile.y.unsigned_abs()) <= REACH
}
