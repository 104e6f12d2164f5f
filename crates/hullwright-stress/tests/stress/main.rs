//! Random commands, damaged input and long runs, through the public API.

mod books;
#[path = "../../../hullwright/tests/check/checkout.rs"]
mod checkout;
mod colony;
mod finds;
mod fuzz;
mod mutate;
mod pins;
mod properties;
mod random;
mod soak;

use std::alloc::System;
use std::sync::Arc;

use cap::Cap;
use hullwright::prelude::*;

/// No input may need more memory than this.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 2 << 30);

fn rules_with(yaml: &str) -> Arc<Rules> {
    hullwright::load(&[hullwright::built_in_pack(), Pack::from_yaml(yaml)])
}
