//! The primitives by which a world changes, as methods of [`WorldState`](crate::WorldState).

mod click;
mod clock;
mod copy;
mod data;
mod effects;
mod execute;
mod footprints;
mod hands;
mod items;
mod lifecycle;
mod prefetch;
mod restore;
mod settle;
mod shelves;
mod slots;
mod snapshot;
mod solution;
mod tiles;
mod view;
mod work;

pub(crate) use snapshot::digest;
