//! The node that runs a world.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use hullwright::Ticks;
use hullwright::view::{Place, Pose, ViewChange};
use hullwright::world::{Event, Refusal};
use hullwright_host::plain;
use hullwright_host::{Call, Host, HostError, Moved, PackSource, Reply, scripts};
use serde_json::Value;

use crate::content::{self, Watch};
use crate::scripts::Callables;
use crate::step::HullwrightStep;
use crate::variant::from_plain;

/// A game that cannot keep up slows down, rather than falling further behind.
const MOST_TICKS_IN_A_FRAME: f64 = 64.0;

/// The types of event that have a signal of their own.
const SIGNALS: [(&str, &str); 7] = [
    ("built", "built"),
    ("crafted", "crafted"),
    ("destroyed", "destroyed"),
    ("job_ended", "job_ended"),
    ("node_changed", "node_changed"),
    ("refused", "refused"),
    ("signal", "signalled"),
];

/// The changes that a view has not taken yet.
pub(crate) type Feed = Rc<RefCell<Vec<ViewChange>>>;

/// A Hullwright world: construction, cargo, power and crew, from data files.
///
/// It steps in the physics frame. Change it with commands, and hear of what happens by its signals.
/// A tile is a `Vector2i` with y down, and an entity is an `int` that is never 0.
/// Draw it with a `HullwrightView2D` or a `HullwrightView3D`.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub(crate) struct HullwrightWorld {
    /// Folders that hold `Prototypes`, such as `res://content`. Later ones add to earlier ones.
    /// In a debug build they are loaded again when one of their files is saved.
    #[export(dir)]
    content: PackedStringArray,
    /// Whether Hullwright's own content is loaded first.
    #[export]
    #[init(val = true)]
    built_in_pack: bool,
    /// The language of names, hints and refusals.
    #[export]
    #[init(val = "en-US".into())]
    language: GString,
    /// The seed of the world's random numbers. It is read when the world starts.
    #[export]
    random_seed: u32,
    /// Ticks in a second. It is read when the world starts.
    #[export(range = (1.0, 240.0))]
    #[init(val = 20)]
    tick_rate: u16,
    /// How fast time runs. At 0 the world is paused, and still takes commands.
    #[export(range = (0.0, 16.0, or_greater))]
    #[init(val = 1.0)]
    speed: f64,
    /// Where `save_game` writes.
    #[export]
    #[init(val = "user://saves".into())]
    save_folder: GString,
    /// Why the last thing that failed did, in words for the player if there are any.
    #[var]
    last_error: GString,

    /// It is shared so that a script which the world calls can call this node.
    host: Rc<RefCell<Host>>,
    scripts: Rc<Callables>,
    /// What the content in use was loaded with. It is `None` if that has changed.
    loaded: Option<(PackedStringArray, bool, GString)>,
    watch: Option<Watch>,
    feeds: Vec<Weak<RefCell<Vec<ViewChange>>>>,
    /// Seconds since the last tick.
    pub(crate) lead: f64,
    /// How often content has been loaded.
    pub(crate) edition: u32,
    base: Base<Node>,
}

// It uses macros that the class above declares.
mod api;

#[godot_api]
impl INode for HullwrightWorld {
    fn physics_process(&mut self, delta: f64) {
        if self.watch.as_mut().is_some_and(Watch::has_settled) {
            self.load(false);
        }
        self.see_to_content();
        let Some(rate) = self.rate() else { return };
        self.lead = (self.lead + delta * self.speed.max(0.0)).min(MOST_TICKS_IN_A_FRAME / rate);
        let ticks = (self.lead * rate + 1e-6).floor();
        self.lead = (self.lead - ticks / rate).max(0.0);
        if ticks == 0.0 {
            self.make(Call::Step { ticks: Ticks(0) });
        }
        (0..ticks as u32).for_each(|_| _ = self.make(Call::Step { ticks: Ticks(1) }));
    }
}

impl HullwrightWorld {
    pub(crate) fn rate(&self) -> Option<f64> {
        Some(self.host.try_borrow().ok()?.world()?.rate().0.get().into())
    }

    /// All that can be seen now, and from then on each change.
    pub(crate) fn follow(&mut self) -> Feed {
        let seen = self.host.borrow().world().map(|world| world.view_for_newcomer().changes);
        let feed = Feed::new(seen.unwrap_or_default().into());
        self.feeds.push(Rc::downgrade(&feed));
        feed
    }

    /// Content is loaded at first need, so that a game can register its scripts before.
    fn see_to_content(&mut self) {
        let is_current = |it: &(_, _, _)| {
            (&it.0, it.1, &it.2) == (&self.content, self.built_in_pack, &self.language)
        };
        if !self.loaded.as_ref().is_some_and(is_current) && self.host.try_borrow().is_ok() {
            self.watch = Watch::new(&self.folders());
            self.load(true);
        }
    }

    fn folders(&self) -> Vec<String> {
        self.content.as_slice().iter().map(GString::to_string).collect()
    }

    fn load(&mut self, is_forced: bool) -> bool {
        let folders = self.folders().into_iter().map(|folder| content::source(&folder));
        let packs =
            self.built_in_pack.then_some(PackSource::BuiltIn).into_iter().chain(folders).collect();
        let (language, scripts, is_first) =
            (Some(self.language.to_string()), self.scripts.names(), self.rate().is_none());
        self.loaded = Some((self.content.clone(), self.built_in_pack, self.language.clone()));
        let findings = match self.make(Call::LoadContent { packs, language, scripts, is_forced }) {
            Reply::Findings { findings } => findings,
            Reply::Failed { failure } => {
                self.emit("content_rejected", &[failure.message.to_variant()]);
                return false;
            }
            _ => return false,
        };
        findings.iter().filter(|it| it.is_error).for_each(|it| godot_error!("{}", it.report));
        self.edition += 1;
        if is_first {
            self.make(Call::Start {
                seed: self.random_seed.into(),
                tick_rate: Some(self.tick_rate),
            });
        }
        self.emit("content_loaded", &[]);
        true
    }

    fn emit(&mut self, signal: &str, arguments: &[Variant]) {
        self.base_mut().emit_signal(signal, arguments);
    }

    /// Makes a call, and sends the signals that follow from it.
    pub(crate) fn make(&mut self, call: Call) -> Reply {
        self.see_to_content();
        let (host, callables) = (Rc::clone(&self.host), Rc::clone(&self.scripts));
        let reply = {
            let _open_to_scripts = self.base_mut();
            match (host.try_borrow_mut(), call) {
                (Ok(mut host), call) => Some(host.call_with(call, &*callables)),
                (Err(_), Call::Ask { query }) => scripts::ask(query),
                (Err(_), _) => None,
            }
        };
        self.tell_of(reply.unwrap_or_else(|| HostError::InScript.into_reply(None)))
    }

    fn make_plain(&mut self, call: &Value) -> Reply {
        match plain::read_call(call) {
            Ok(call) => self.make(call),
            Err(error) => self.tell_of(HostError::from(error).into_reply(None)),
        }
    }

    fn tell_of(&mut self, reply: Reply) -> Reply {
        match &reply {
            Reply::Failed { failure } => {
                self.last_error =
                    failure.player_message.as_ref().unwrap_or(&failure.message).into();
                // The rules of the game refuse players all the time. Anything else is the game's own slip.
                if matches!(
                    failure.refusal,
                    None | Some(Refusal::UnknownId { .. } | Refusal::Abstract(_))
                ) {
                    godot_error!("{}", failure.message);
                }
            }
            Reply::Stepped { events, changes, moved, power, .. } => {
                self.show(changes, moved);
                self.announce(events);
                power.iter().for_each(|status| self.emit("power_changed", &[from_plain(status)]));
                if self.is_heard("stepped") {
                    let step = HullwrightStep {
                        events: events.clone(),
                        changes: changes.clone(),
                        moved: moved.clone(),
                    };
                    self.emit("stepped", &[Gd::from_object(step).to_variant()]);
                }
            }
            _ => {}
        }
        reply
    }

    fn show(&mut self, changes: &[ViewChange], moved: &[Moved]) {
        self.feeds.retain(|feed| {
            let placed = moved.iter().map(|it| {
                ViewChange::Placed(
                    it.entity,
                    Pose {
                        place: Place::Floor(it.position),
                        rotation: it.rotation,
                        anchored: false,
                    },
                )
            });
            feed.upgrade()
                .map(|feed| feed.borrow_mut().extend(changes.iter().cloned().chain(placed)))
                .is_some()
        });
    }

    fn is_heard(&self, signal: &str) -> bool {
        !self.base().get_signal_connection_list(signal).is_empty()
    }

    /// An event that nobody listens for is not made into a dictionary.
    fn announce(&mut self, events: &[Event]) {
        if events.is_empty() {
            return;
        }
        let heard = |signal: &str| self.is_heard(signal).then(|| StringName::from(signal));
        let (any, own) = (heard("happened"), SIGNALS.map(|(_, signal)| heard(signal)));
        for (event, key) in events.iter().zip(plain::types_of(events)) {
            let own =
                SIGNALS.iter().position(|it| it.0 == key).and_then(|place| own[place].as_ref());
            if any.is_some() || own.is_some() {
                let arguments = [from_plain(event)];
                any.iter()
                    .chain(own)
                    .for_each(|signal| _ = self.base_mut().emit_signal(signal, &arguments));
            }
        }
    }
}
