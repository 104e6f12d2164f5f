//! The options of `run` that draw a scenario.

use std::path::PathBuf;

use hullwright::pictures::{Film, Shot};
use hullwright::scenario::Playback;
use hullwright::sprite::{Art, render};

use crate::output::Output;
use crate::{Error, files};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// Draw the world as the scenario leaves it
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Film the whole scenario
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Pixels for each texel
    #[arg(long, default_value = "2", value_parser = clap::value_parser!(u32).range(1..=64))]
    scale: u32,
    /// The light where no lamp shines, from 0 to 1
    #[arg(long, default_value = "1", value_parser = super::light_level)]
    light: f32,
    /// Show only what the actor with this label sees
    #[arg(long, value_name = "ACTOR")]
    eye: Option<String>,
}

impl Args {
    pub(crate) fn is_wanted(&self) -> bool {
        self.png.is_some() || self.gif.is_some()
    }

    pub(crate) fn write(
        &self,
        film: &Film,
        playback: &Playback,
        out: &mut Output,
    ) -> Result<(), Error> {
        let find = |label: &str| {
            playback
                .labelled(label)
                .ok_or_else(|| Error::Usage(format!("the scenario labels nothing `{label}`")))
        };
        let shot = Shot {
            scale: self.scale,
            ambient: self.light,
            eye: self.eye.as_deref().map(find).transpose()?,
        };
        let art = Art::new(playback.world.rules().content());
        let mut problems = Vec::new();
        if let Some(path) = &self.png {
            let image;
            (image, problems) = film.still(&art, shot)?;
            files::write(path, &render::png(&image)?)?;
        }
        // The film shows all that the still does, so its problems include the still's.
        if let Some(path) = &self.gif {
            let bytes;
            (bytes, problems) = film.gif(&art, shot)?;
            files::write(path, &bytes)?;
        }
        out.problems(&problems);
        Ok(())
    }
}
