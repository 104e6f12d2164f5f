//! Tests of the protocol through its public API.

mod formats;
mod messages;
mod stored;
