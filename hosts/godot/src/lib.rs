//! Hullwright as an addon for Godot 4. The doc comments of its classes are the editor's help.

mod content;
mod export;
mod extension;
mod puppets;
mod scripts;
mod step;
mod variant;
mod view_2d;
mod view_3d;
mod world;
