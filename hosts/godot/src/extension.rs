//! The entry point.

#![expect(unsafe_code, reason = "an extension can be declared in no other way")]

use godot::prelude::*;

struct Hullwright;

// SAFETY: the addon calls Godot only from the main thread, which is what the trait asks of it.
#[gdextension]
unsafe impl ExtensionLibrary for Hullwright {
    fn on_stage_deinit(_: InitStage) {
        crate::variant::forget_words();
    }
}
