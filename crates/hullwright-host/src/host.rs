use std::num::NonZeroU16;
use std::sync::Arc;

use hullwright::TickRate;
use hullwright::check::Checker;
use hullwright::pictures::{Film, Projector};
use hullwright::plan::Book;
use hullwright::prelude::*;
use hullwright::save::{Saves, Slot, WorldSave};
use hullwright::scenario::Scenario;
use hullwright::view::{Pose, ViewChange};
use hullwright::world::Settings;
use hullwright::world::blueprint::{CancelPlan, Paste};
use hullwright::world::crew::Request;
use hullwright::world::power::ConfigurePower;
use hullwright_tools::Presenter;
use hullwright_tools::diagram::Diagram;

use crate::content::Loaded;
use crate::drawing::{self, Drawing};
use crate::scripts::{self, NoScripts, ScriptGoal, Scripts};
use crate::{Call, ContentFile, Finding, HostError, Moved, Reply, plain, planner, query};

/// One world with its content, and a planner. It starts with neither.
#[derive(Default)]
pub struct Host {
    game: Option<Game>,
    book: Option<Book>,
}

struct Game {
    content: Loaded,
    world: World,
    drawing: Drawing,
    film: Option<Projector>,
}

impl Host {
    /// The world, once content has been loaded.
    pub fn world(&self) -> Option<&World> {
        self.game.as_ref().map(|game| &game.world)
    }

    /// Answers a call.
    pub fn call(&mut self, call: impl Into<Call>) -> Reply {
        self.call_with(call.into(), &NoScripts)
    }

    /// Answers a call, during which the world may run scripts.
    pub fn call_with(&mut self, call: Call, scripts: &dyn Scripts) -> Reply {
        let answer = self.answer(call, scripts);
        answer.unwrap_or_else(|error| {
            error.into_reply(self.game.as_ref().map(|it| &*it.content.locale))
        })
    }

    /// Answers a call in [postcard](https://postcard.jamesmunns.com/wire-format)'s format, in the same.
    pub fn call_bytes(&mut self, call: &[u8]) -> Vec<u8> {
        plain::to_bytes(&match postcard::take_from_bytes::<Call>(call) {
            Ok((call, [])) => self.call(call),
            _ => HostError::NotACall.into_reply(None),
        })
    }

    /// Answers a call in JSON, in the same.
    pub fn call_json(&mut self, call: &str) -> String {
        let read =
            || Ok(plain::read_call(&serde_json::from_str(call.trim_start_matches('\u{feff}'))?)?);
        let reply =
            read().map_or_else(|error: HostError| error.into_reply(None), |call| self.call(call));
        plain::to_json(&reply)
    }

    fn answer(&mut self, call: Call, scripts: &dyn Scripts) -> Result<Reply, HostError> {
        match (call, &self.book) {
            (Call::LoadContent { packs, language, scripts, is_forced }, _) => {
                self.take_in(Loaded::new(packs, language.as_deref(), &scripts)?, is_forced)
            }
            (Call::SetBook { recipes }, _) => {
                self.book = Some(planner::book_of(recipes));
                Ok(Reply::Done)
            }
            (Call::Solve { want, have }, Some(book)) => planner::solve_alone(book, &want, &have),
            (call, _) => {
                let game = self.game.as_mut().ok_or(HostError::NoContent)?;
                let live = scripts::Live::new(&game.world, &game.content.locale, scripts);
                live.during(|| game.answer(call))
            }
        }
    }

    fn take_in(&mut self, content: Loaded, is_forced: bool) -> Result<Reply, HostError> {
        let findings = content.problems().map(Finding::from).collect();
        let (rules, drawing) = (Arc::clone(&content.rules), Drawing::default());
        match &mut self.game {
            None => {
                self.game = Some(Game { world: World::new(rules), content, drawing, film: None })
            }
            Some(game) => {
                let errors = content.errors_since(&game.content);
                if !errors.is_empty() && !is_forced {
                    return Err(HostError::Content(errors));
                }
                let snapshot = game.world.snapshot();
                game.world.reload(rules, &snapshot)?;
                (game.content, game.drawing, game.film) = (content, drawing, None);
            }
        }
        Ok(Reply::Findings { findings })
    }
}

impl Game {
    fn answer(&mut self, call: Call) -> Result<Reply, HostError> {
        let Self { content, world, drawing, film } = self;
        let rules = &content.rules;
        let mut apply = |command| Ok(Reply::Applied { outcome: world.apply(command)? });
        match call {
            Call::Apply { command } => apply(command),
            Call::CancelPaste { plan } => apply(Command::custom(&CancelPlan(plan))),
            Call::ConfigurePower { target, setting } => {
                apply(Command::custom(&ConfigurePower { target, setting }))
            }
            Call::AssignScript { to, goal, needs, tree, priority, is_standing } => {
                let goal = Goal::custom(&ScriptGoal::new(goal, needs, tree, rules)?);
                apply(Command::assign(to, Request { goal, priority, is_standing }))
            }
            Call::Step { ticks } => self.step(ticks),
            Call::Ask { query } => query::answer(query, world, &content.locale),
            Call::Start { seed, tick_rate } => {
                let rate = tick_rate
                    .map(|rate| NonZeroU16::new(rate).ok_or(HostError::NoTicks))
                    .transpose()?;
                let settings = Settings { seed, rate: rate.map(TickRate).unwrap_or_default() };
                let world = World::with_settings(Arc::clone(rules), settings);
                Ok(self.go_on_with(world))
            }
            Call::Paste { blueprint, at, facing, is_mirrored, priority } => {
                let plain = rules.blueprint(blueprint)?.clone();
                let blueprint =
                    if is_mirrored { plain.mirrored(rules) } else { plain }.turned(facing);
                let paste = Paste { build: Some(priority), ..Paste::new(blueprint, at) };
                Ok(Reply::Pasted { plan: world.paste(&paste)? })
            }
            Call::Save { folder, slot } => {
                WorldSave::new(Saves::in_folder(folder).open(Slot(slot))?).commit(world)?;
                Ok(Reply::Done)
            }
            Call::Open { folder, slot } => {
                let saves = Saves::in_folder(folder);
                let path = saves.path(Slot(slot));
                // Opening a slot would make it.
                let store = path.exists().then(|| saves.open(Slot(slot))).transpose()?;
                let saved = store
                    .map(|it| WorldSave::new(it).read(Arc::clone(rules)))
                    .transpose()?
                    .flatten();
                Ok(self.go_on_with(
                    saved.ok_or_else(|| HostError::NoSave(path.display().to_string()))?,
                ))
            }
            Call::Frame { viewport, lead } => drawing.layers(world, &content.art, viewport, lead),
            Call::Render { viewport, lead } => drawing.render(world, &content.art, viewport, lead),
            Call::GetPicture { picture } => drawing.picture(picture),
            Call::RenderIcon { prototype } => drawing::icon(content, prototype),
            Call::Play { scenario } => self.play(scenario),
            Call::RenderFilm { seconds } => {
                let (image, caption) = film.as_mut().ok_or(HostError::NoFilm)?.draw(seconds)?;
                Ok(Reply::Picture { pixels: image.into(), caption: caption.into() })
            }
            Call::Check => {
                let findings = Checker::new(rules).check();
                Ok(Reply::Findings {
                    findings: findings.iter().map(|it| (&it.problem).into()).collect(),
                })
            }
            Call::DrawGraph { graph } => {
                let known = rules.graphs().iter().map(|graph| graph.id);
                let graph =
                    rules.graph(graph).ok_or_else(|| Refusal::unknown_id("graph", graph, known))?;
                let presenter = Presenter::new(rules, rules.locale(content.locale.culture()));
                Ok(Reply::Text { text: Diagram::new(&presenter, graph).svg()? })
            }
            Call::Solve { want, have } => planner::solve_in(rules, &want, &have),
            Call::LoadContent { .. } | Call::SetBook { .. } => unreachable!("they need no game"),
        }
    }

    /// The view stream goes on, so that the game is told what went and what came.
    fn go_on_with(&mut self, world: World) -> Reply {
        self.world.replace_with(world);
        self.drawing.forget_scene();
        Reply::Done
    }

    fn step(&mut self, ticks: Ticks) -> Result<Reply, HostError> {
        if ticks > Call::MOST_TICKS {
            return Err(HostError::TooLong);
        }
        let (mut events, mut batch) = (self.world.run(ticks), self.world.take_view());
        self.drawing.follow(&batch);
        let (mut moved, mut power) = (Vec::with_capacity(batch.changes.len()), Vec::new());
        batch.changes.retain(|change| match *change {
            ViewChange::Placed(
                entity,
                Pose { place: Place::Floor(position), rotation, anchored: false },
            ) => {
                moved.push(Moved { entity, position, rotation });
                false
            }
            _ => true,
        });
        events.retain(|event| event.read().map(|status| power.push(status)).is_none());
        Ok(Reply::Stepped { tick: batch.tick, events, changes: batch.changes, moved, power })
    }

    fn play(&mut self, file: Option<ContentFile>) -> Result<Reply, HostError> {
        let scenario = match file {
            Some(file) => Scenario::parse(&file.path, file.contents)
                .map_err(HostError::Content)?
                .swap_remove(0),
            None => hullwright::tour(),
        };
        let mut film = Film::default();
        let playback = scenario.play(&self.content.rules, &self.content.registry, &mut film);
        let art = hullwright::pictures::art(playback.world.rules().content());
        let seconds = playback.world.rate().seconds(playback.ticks()).0.to_f64();
        let (hash, findings) =
            (playback.world.hash(), playback.problems.iter().map(Finding::from).collect());
        self.film = Some(Projector::new(film, art));
        self.go_on_with(playback.world);
        Ok(Reply::Played { name: scenario.name().into(), seconds, hash, findings })
    }
}
