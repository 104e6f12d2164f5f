//! Draws the textures of the built-in pack, the game and the colony example: `cargo run -p hullwright-art`.

mod canvas;
mod cargo;
mod colony;
mod crew;
mod furniture;
mod game;
mod hull;
mod items;
mod machines;
mod power;
mod rsi;
mod ship;
mod stations;
mod village;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use crate::rsi::File;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn files() -> Vec<(String, File)> {
    let rsis = [
        hull::all(),
        machines::all(),
        furniture::all(),
        items::all(),
        crew::all(),
        cargo::all(),
        stations::all(),
        power::all(),
        ship::all(),
        colony::all(),
    ];
    let loose = [("sawmill.png".into(), File::Image(colony::sawmill()))];
    let pack =
        rsis.into_iter().flatten().flat_map(rsi::Rsi::files).chain(hull::floors()).chain(loose);
    let pack = pack.map(|(name, file)| (format!("hullwright/pack/Textures/{name}"), file));
    let village = village::all().into_iter().map(|(name, image)| {
        (format!("bevy_hullwright/examples/colony/pack/Textures/{name}"), File::Image(image))
    });
    let game = game::all().map(|(name, image)| {
        (format!("shipyard-session/pack/Textures/{name}"), File::Image(image))
    });
    pack.chain(village).chain(game).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, file) in files() {
        let path = folder().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        match file {
            File::Text(text) => fs::write(path, text)?,
            File::Image(image) => image.save(path)?,
        }
    }
    Ok(())
}

#[test]
fn the_pack_has_what_this_program_draws() {
    for (name, file) in files() {
        let path = folder().join(&name);
        let is_current = match file {
            File::Text(text) => {
                fs::read_to_string(path).is_ok_and(|found| found.lines().eq(text.lines()))
            }
            File::Image(image) => image::open(path).is_ok_and(|found| found.into_rgba8() == image),
        };
        assert!(is_current, "{name} is out of date; run `cargo run -p hullwright-art`");
    }
}
