//! What GDScript sees of a world.

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::classes::ImageTexture;
use godot::prelude::*;
use hullwright::Name;
use hullwright::world::Outcome;
use hullwright_host::Reply;
use hullwright_host::plain::entity_number;
use serde_json::{Value, json};

use super::*;
use crate::content;
use crate::scripts::Callables;
use crate::variant::{self, corners, from_plain, tile, to_json};

#[godot_api]
impl HullwrightWorld {
    /// Anything happened. The `type` of the event says what, such as `"spawned"` or `"job_taken"`.
    #[signal]
    fn happened(event: VarDictionary);

    /// The first stage of a recipe was built. The event has `entity`, `recipe`, `user` and `ghost`.
    #[signal]
    fn built(event: VarDictionary);

    /// Something reached another stage. The event has `entity` and `node`.
    #[signal]
    fn node_changed(event: VarDictionary);

    /// A craft recipe was made. The event has `recipe`, `user` and `station`.
    #[signal]
    fn crafted(event: VarDictionary);

    /// A job is over. The event has `job` and `is_done`.
    #[signal]
    fn job_ended(event: VarDictionary);

    /// Damage destroyed something. The event has `entity`.
    #[signal]
    fn destroyed(event: VarDictionary);

    /// Content raised a named event. The event has `entity` and `signal`.
    #[signal]
    fn signalled(event: VarDictionary);

    /// An act that had been accepted came to nothing. The event has `user` and `refusal`.
    #[signal]
    fn refused(event: VarDictionary);

    /// A generator, a battery or a consumer has a new status. The change has `entity` and `status`.
    #[signal]
    fn power_changed(change: VarDictionary);

    /// A step is over. This has all its events and changes at once, which is the quickest way to read many.
    #[signal]
    fn stepped(step: Gd<HullwrightStep>);

    /// Content has been loaded, and the world goes on under it.
    #[signal]
    fn content_loaded();

    /// An edit brought errors, so the last good content stays in use.
    #[signal]
    fn content_rejected(report: GString);

    /// Sends any command, query or call, such as `{"type": "delete", "entity": wall}`, and gives the reply.
    /// The `type` of that is `"failed"` if it was not carried out.
    #[func]
    fn send(&mut self, call: AnyDictionary) -> VarDictionary {
        from_plain(&self.make_plain(&to_json(&call.to_variant()))).to()
    }

    /// Advances by some ticks at once, whatever the `speed`.
    #[func]
    fn step(&mut self, #[opt(default = 1)] ticks: u32) {
        self.make(hullwright_host::Call::Step { ticks: hullwright::Ticks(ticks.into()) });
    }

    /// Lays a `tile` prototype over a rectangle, or with `""` removes the floor there.
    #[func]
    fn lay_floor(&mut self, floor: String, area: Rect2i) -> bool {
        let [from, to] = corners(area);
        !area.abs().has_area()
            || self.does(json!({"type": "set_floor", "from": from, "to": to, "floor": some(floor)}))
    }

    /// Makes an entity on a tile, and gives it, or 0 if that was refused. A `count` is for a stack.
    #[func]
    fn spawn(
        &mut self,
        prototype: String,
        at: Vector2i,
        #[opt(default = 0)] count: u32,
        #[opt(default = "south")] facing: GString,
    ) -> i64 {
        let turns = ["south", "east", "north", "west"].iter().position(|it| facing == *it);
        let rotation = turns.map_or_else(|| json!(facing.to_string()), |turns| json!(turns * 90));
        let count = (count > 0).then_some(count);
        self.makes(json!({"type": "spawn", "prototype": prototype, "place": tile(at), "count": count, "rotation": rotation}))
    }

    /// Makes someone with hands, and gives them. A prototype with the component `Crew` takes jobs.
    #[func]
    fn spawn_actor(&mut self, at: Vector2i, #[opt(default = "")] prototype: GString) -> i64 {
        self.makes(json!({"type": "spawn_actor", "at": tile(at), "prototype": some(prototype.to_string())}))
    }

    /// Makes an item in an actor's hands, and gives it.
    #[func]
    fn give(&mut self, actor: i64, prototype: String, #[opt(default = 0)] count: u32) -> i64 {
        let place =
            json!({"type": "inside", "holder": actor, "container": hullwright::view::HANDS});
        self.makes(json!({"type": "spawn", "prototype": prototype, "place": place, "count": (count > 0).then_some(count)}))
    }

    /// Has an actor do something, such as `{"type": "pick_up", "item": wrench}`, and says whether they could.
    #[func]
    fn act(&mut self, user: i64, act: AnyDictionary) -> bool {
        self.does(json!({"type": "act", "user": user, "act": to_json(&act.to_variant())}))
    }

    /// Has an actor click on something with what they hold. On a ghost, this starts building it.
    #[func]
    fn use_on(&mut self, user: i64, target: i64) -> bool {
        self.does(json!({"type": "act", "user": user, "act": {"type": "use", "target": target}}))
    }

    /// Has an actor plan a structure, and gives its ghost, or 0 if it cannot go there.
    #[func]
    fn place_ghost(
        &mut self,
        user: i64,
        recipe: String,
        at: Vector2i,
        #[opt(default = "south")] facing: GString,
    ) -> i64 {
        let act = json!({"type": "place_ghost", "recipe": recipe, "at": tile(at), "facing": facing.to_string()});
        self.makes(json!({"type": "act", "user": user, "act": act}))
    }

    /// Sends an actor to a tile by the quickest route.
    #[func]
    fn walk(&mut self, actor: i64, to: Vector2i) -> bool {
        self.does(json!({"type": "walk", "entity": actor, "to": tile(to)}))
    }

    /// Posts a job on an entity, such as `{"type": "build"}` on a ghost, and gives its number, or -1.
    #[func]
    fn assign(&mut self, to: i64, goal: AnyDictionary, #[opt(default = 0)] priority: i32) -> i64 {
        let request = json!({"goal": to_json(&goal.to_variant()), "priority": priority});
        self.numbers(json!({"type": "assign", "to": to, "request": request}))
    }

    /// Posts a job whose goal was registered with `register_goal`, and gives its number, or -1.
    /// A standing job is done again whenever its goal is no longer met.
    #[func]
    fn assign_script(
        &mut self,
        to: i64,
        goal: String,
        #[opt(default = false)] is_standing: bool,
    ) -> i64 {
        self.numbers(
            json!({"type": "assign_script", "to": to, "goal": goal, "is_standing": is_standing}),
        )
    }

    /// Marks a stockpile that takes anything, and gives its number, or -1.
    #[func]
    fn add_stockpile(&mut self, area: Rect2i) -> i64 {
        self.numbers(json!({"type": "add_zone", "zone": {"area": [corners(area)]}}))
    }

    /// All about an entity: `name`, `position`, `view`, `node`, `items`, `held`, `hints`, `activity` and more.
    /// It is empty if the entity is gone.
    #[func]
    fn get_entity(&mut self, entity: i64) -> VarDictionary {
        match (entity != 0)
            .then(|| self.make_plain(&json!({"type": "get_entity", "entity": entity})))
        {
            Some(Reply::Entity { info }) => from_plain(&*info).to(),
            _ => VarDictionary::new(),
        }
    }

    /// The entities on a tile: first those that are anchored.
    #[func]
    fn get_entities_on(&mut self, at: Vector2i) -> PackedInt64Array {
        match self.make_plain(&json!({"type": "get_entities_on", "tile": tile(at)})) {
            Reply::Entities { entities } => {
                entities.into_iter().map(|it| entity_number(it).cast_signed()).collect()
            }
            _ => PackedInt64Array::new(),
        }
    }

    /// The picture of an entity prototype, for a menu.
    #[func]
    pub(crate) fn get_icon(&mut self, prototype: String) -> Option<Gd<ImageTexture>> {
        match self.make_plain(&json!({"type": "render_icon", "prototype": prototype})) {
            Reply::Picture { pixels, .. } => variant::texture(pixels),
            _ => None,
        }
    }

    /// Writes the world to a slot in the `save_folder`.
    #[func]
    fn save_game(&mut self, #[opt(default = 0)] slot: u32) -> bool {
        self.does(json!({"type": "save", "folder": content::global(&self.save_folder.to_string()), "slot": slot}))
    }

    /// Goes on with the world in a slot. Entities keep their numbers.
    #[func]
    fn load_game(&mut self, #[opt(default = 0)] slot: u32) -> bool {
        self.does(json!({"type": "open", "folder": content::global(&self.save_folder.to_string()), "slot": slot}))
    }

    /// Loads the content again, unless that brings a new error.
    #[func]
    fn reload_content(&mut self) -> bool {
        self.load(false)
    }

    /// Adds an action that content writes as `!type:Name`. The script gets a dictionary of `entity`, `user` and
    /// `fields`. It may read the world, and returns the commands to carry out.
    #[func]
    fn register_action(&mut self, name: String, script: Callable) {
        self.register(|it| &mut it.actions, &name, script);
    }

    /// Adds a condition in the same way. The script returns whether it holds.
    #[func]
    fn register_condition(&mut self, name: String, script: Callable) {
        self.register(|it| &mut it.conditions, &name, script);
    }

    /// Adds a leaf that behaviour trees can call. The script is called in each of a crew member's turns, and returns
    /// all their chores: `go_to`, `approach`, `fetch` and `labour`, and after those `consume`, `apply` or `fail`.
    #[func]
    fn register_leaf(&mut self, name: String, script: Callable) {
        self.register(|it| &mut it.leaves, &name, script);
    }

    /// Adds a goal for `assign_script`: a leaf, with a script that returns whether there is nothing to do.
    #[func]
    fn register_goal(&mut self, name: String, script: Callable, is_met: Callable) {
        self.register(|it| &mut it.leaves, &name, script);
        self.register(|it| &mut it.tests, &name, is_met);
    }
}

fn some(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

impl HullwrightWorld {
    fn register(
        &mut self,
        table: fn(&mut Callables) -> &mut BTreeMap<Name, Callable>,
        name: &str,
        script: Callable,
    ) {
        if table(Rc::make_mut(&mut self.scripts)).insert(name.into(), script).is_none() {
            self.loaded = None;
        }
    }

    fn does(&mut self, call: Value) -> bool {
        !matches!(self.make_plain(&call), Reply::Failed { .. })
    }

    fn makes(&mut self, call: Value) -> i64 {
        match self.make_plain(&call) {
            Reply::Applied { outcome: Outcome::Spawned(entity) } => {
                entity_number(entity).cast_signed()
            }
            _ => 0,
        }
    }

    fn numbers(&mut self, call: Value) -> i64 {
        match self.make_plain(&call) {
            Reply::Applied { outcome: Outcome::Posted(job) } => job.0.cast_signed(),
            Reply::Applied { outcome: Outcome::Zoned(zone) } => zone.0.cast_signed(),
            _ => -1,
        }
    }
}
