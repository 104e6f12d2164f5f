//! A run as text, which holds only what a game can see through the public API.

use std::fmt::Write;

use hullwright::Face;
use hullwright::prelude::*;
use hullwright::world::Outcome;
use hullwright::world::crew::JobStatus;

#[derive(Default)]
pub(super) struct Transcript {
    pub(super) text: String,
    pub(super) events: usize,
}

impl Transcript {
    pub(super) fn line(&mut self, line: impl std::fmt::Display) {
        writeln!(self.text, "{line}").unwrap();
    }

    pub(super) fn note(&mut self, now: Tick, events: &[Event]) {
        self.events += events.len();
        for event in events {
            let text = match event {
                Event::Refused { user, refusal } => format!("Refused {user}: {refusal}"),
                Event::JobStalled { job, crew, stall } => {
                    format!("JobStalled {job:?} {crew}: {stall}")
                }
                _ => format!("{event:?}"),
            };
            self.line(format_args!("{} {text}", now.0));
        }
    }

    pub(super) fn drain(&mut self, world: &mut World) {
        let events = Vec::from_iter(world.drain_events());
        self.note(world.now(), &events);
    }

    pub(super) fn apply(&mut self, world: &mut World, command: Command) -> Option<Outcome> {
        let asked = match &command {
            Command::Load { region } => format!("Load {}", region.region()),
            _ => format!("{command:?}"),
        };
        let outcome = world.apply(command);
        let answer = match &outcome {
            Ok(Outcome::Unloaded(region)) => format!("unloaded {}", region.region()),
            Ok(outcome) => format!("{outcome:?}"),
            Err(refusal) => format!("refused: {refusal}"),
        };
        self.line(format_args!("> {asked} => {answer}"));
        self.drain(world);
        outcome.ok()
    }

    pub(super) fn run(&mut self, world: &mut World, ticks: u32) {
        for _ in 0..ticks {
            let events = Vec::from_iter(world.tick());
            self.note(world.now(), &events);
        }
    }

    pub(super) fn describe(&mut self, world: &World) {
        let view = world.view();
        self.line(format_args!("== world at {}, seed {}", view.tick.0, world.seed()));
        self.line(format_args!("grids {:?}", view.grids));
        let floors = view.tiles.iter().map(|(tile, floor)| format!("{tile}={floor}"));
        self.list("floors", floors);
        self.list("unloaded", world.unloaded_regions().map(|region| region.to_string()));
        for (&id, seen) in &view.entities {
            self.line(format_args!("{id} {seen:?}"));
            self.entity(world.entity(id).unwrap());
        }
    }

    fn list(&mut self, what: &str, items: impl IntoIterator<Item = String>) {
        let items = Vec::from_iter(items);
        if !items.is_empty() {
            self.line(format_args!("  {what}: {}", items.join("; ")));
        }
    }

    fn entity(&mut self, entity: EntityRef<'_>) {
        let rules = entity.world().rules();
        let on = Switch::ALL.into_iter().filter(|&switch| entity.is(switch));
        self.list("on", on.map(|switch| format!("{switch:?}")));
        self.list("sealed", entity.is_sealed().then(String::new));
        self.list("attached", entity.item().attached().iter().map(|pair| format!("{pair:?}")));
        for container in entity.containers() {
            let items = entity.contents(container).map(|item| {
                let (id, data) = (item.entity().map(EntityRef::id), item.attached().iter());
                format!("{} {} {id:?} {:?}", item.count(), item.def().id, Vec::from_iter(data))
            });
            self.list(&format!("in {container}"), items);
        }
        let solutions = entity.solutions().iter();
        self.list("solutions", solutions.map(|s| format!("{} {:?}", s.name, s.reagents)));
        let damage = Some(entity.damage()).filter(|&damage| damage != Quantity::ZERO);
        self.list("damage", damage.map(|damage| damage.to_string()));
        self.list("temperature", entity.temperature().map(|heat| format!("{heat:?}")));
        self.list("node", entity.node().map(|node| node.name.to_string()));
        self.list("target", entity.target().map(|node| rules[node].name.to_string()));
        let progress = entity.progress().map(|(edge, step)| (rules[rules[edge].to].name, step));
        self.list("progress", progress.map(|(to, step)| format!("step {step} to {to}")));
        self.list("qualities", entity.qualities().iter().map(Name::to_string));
        self.list("uses", entity.item().uses_left().map(|uses| uses.to_string()));
        self.list("orders", entity.orders().iter().map(Name::to_string));
        self.list("ready", entity.ready_at().map(|tick| tick.0.to_string()));
        self.list("stores", entity.stores().iter().map(|(id, count)| format!("{count} {id}")));
        self.list("examine", entity.examine().iter().map(|message| format!("{message:?}")));
        self.crew(entity);
        self.cargo(entity);
    }

    fn crew(&mut self, entity: EntityRef<'_>) {
        let hand = entity.is_actor().then(|| (entity.active_hand(), entity.is_busy()));
        self.list("actor", hand.map(|(hand, is_busy)| format!("hand {hand}, busy {is_busy}")));
        let jobs = entity.jobs().map(|job| {
            let status = match job.status() {
                JobStatus::Stalled(stall) => format!("stalled: {stall}"),
                other => format!("{other:?}"),
            };
            let request = job.request();
            format!("{:?} {job} {} {} {status}", job.id(), request.priority.0, request.is_standing)
        });
        self.list("jobs", jobs);
        let reserved = Some(entity.reserved()).filter(|&count| count != Count::ZERO);
        self.list("reserved", reserved.map(|count| count.to_string()));
        self.list("traits", entity.traits().map(|traits| format!("{traits:?}")));
        self.list("crew", entity.status().map(|now| format!("awake {}, {now}", entity.is_awake())));
        let leaf = entity.behaviour().and_then(|run| run.current());
        self.list("leaf", leaf.map(|leaf| leaf.to_string()));
    }

    fn cargo(&mut self, entity: EntityRef<'_>) {
        if entity.world().cargo_on(entity.position().tile()).map(EntityRef::id) != Some(entity.id())
        {
            return;
        }
        self.list("links", [format!("{:?}", entity.cargo_links())]);
        self.list("faces", Face::ALL.map(|face| format!("{:?}", entity.cargo_status(face))));
        self.list("reading", entity.cargo_reading().map(|reading| reading.to_string()));
        let block = entity.cargo_block().map(|block| {
            let machine = serde_json::to_string(&block.machine).unwrap();
            format!("{:?} {} {} {machine}", block.faces, block.rate, block.is_halted)
        });
        self.list("block", block);
    }
}
