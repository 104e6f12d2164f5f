//! Generates what the C and C# packages hold, and is the native host that the others are held to.

mod colony;
mod csharp;

use std::error::Error;
use std::io::Write;
use std::path::Path;

use hullwright::prelude::*;
use hullwright::save::{Saves, Slot, WorldSave};
use hullwright::scenario::Unobserved;
use hullwright::sprite::render;

const USAGE: &str = "usage: hullwright-hosts header | csharp | icon ID | tour | save DIR | open DIR | colony | bench FILE";

fn header() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../c");
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml"))?;
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()?
        .write(std::io::stdout());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = hullwright::load(&[hullwright::built_in_pack()]);
    let tour = || hullwright::tour().play(&rules, &hullwright::registry(), &mut Unobserved).world;
    let save = |folder: &str| Saves::in_folder(folder).open(Slot(0)).map(WorldSave::new);
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["header"] => header()?,
        ["csharp"] => print!("{}", csharp::generate()),
        ["icon", prototype] => {
            let data = hullwright::pictures::appearance_at_spawn(&rules, prototype.into())?;
            let figure = hullwright::pictures::art(rules.content()).figure(prototype, &data);
            let frame = figure.frame(Default::default(), 0.0);
            std::io::stdout().write_all(&render::png(&render::draw(
                &frame,
                figure.canvas([&frame]),
                1,
            )?)?)?;
        }
        ["tour"] => println!("{}", tour().hash()),
        ["save", folder] => save(folder)?.commit(&mut tour())?,
        ["open", folder] => {
            let mut world = save(folder)?.read(rules.clone())?.ok_or("there is no world")?;
            world.run(Ticks(100));
            println!("{}", world.hash());
        }
        ["colony"] => print!("{}", colony::scenario()),
        ["bench", file] => colony::bench(&rules, std::fs::read(file)?),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
