//! Follows a rehearsal from outside.

use hullwright_core::Seconds;
use hullwright_kernel::World;
use hullwright_protocol::Event;

/// Follows a scenario while it plays. Every method is optional.
pub trait Observer {
    /// The scenario has a line for its reader.
    fn said(&mut self, _line: &str) {}

    /// Whether [`Observer::did`] is to be called. That costs loading the content's locale.
    fn wants_narration(&self) -> bool {
        false
    }

    /// An actor did something, which `line` describes with its result.
    fn did(&mut self, _at: Seconds, _line: &str) {}

    /// A command or a tick gave these events. They include those for the flow of items, which
    /// [`Sandbox::events`](super::Sandbox::events) leaves out.
    fn happened(&mut self, _events: &[Event]) {}

    /// The world is about to run a tick.
    fn tick_begins(&mut self) {}

    /// It has run it, and nothing else has happened in between.
    fn tick_ends(&mut self) {}

    /// The world has taken a command or a tick. It is lent for [`World::take_view`].
    fn changed(&mut self, _world: &mut World) {}
}

/// The observer who wants to know nothing.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {}
