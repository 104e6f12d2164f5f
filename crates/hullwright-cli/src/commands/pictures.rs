//! The options of `run` and `replay` that draw what is played.

use std::path::PathBuf;
use std::sync::Arc;

use hullwright::EntityId;
use hullwright::content::{Content, Problem};
use hullwright::pictures::{Film, Shot};
use hullwright::sprite::render::RenderError;
use hullwright::sprite::{Art, render};

use crate::output::Output;
use crate::{Error, files};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// Draw the world as it is at the end
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Film it all
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Pixels for each texel
    #[arg(long, default_value = "2", value_parser = clap::value_parser!(u32).range(1..=64))]
    scale: u32,
    /// The light where no lamp shines, from 0 to 1
    #[arg(long, default_value = "1", value_parser = super::light_level)]
    light: f32,
}

impl Args {
    pub(crate) fn is_wanted(&self) -> bool {
        self.png.is_some() || self.gif.is_some()
    }

    /// Writes the pictures that were asked for. One that would be too large is reported as a problem.
    pub(crate) fn write(
        &self,
        film: &Film,
        content: &Arc<Content>,
        eye: Option<EntityId>,
        out: &mut Output,
    ) -> Result<(), Error> {
        let shot = Shot { scale: self.scale, ambient: self.light, eye };
        let problems = match self.draw(film, &hullwright::pictures::art(content), shot) {
            Err(Error::Render(error @ RenderError::TooLarge(_))) => {
                let problem = Problem::error(format!("the scenario cannot be drawn: {error}"));
                vec![problem.with_help("keep things closer together, or lower --scale")]
            }
            outcome => outcome?,
        };
        out.problems(&problems);
        Ok(())
    }

    fn draw(&self, film: &Film, art: &Art, shot: Shot) -> Result<Vec<Problem>, Error> {
        let mut problems = Vec::new();
        if let Some(path) = &self.png {
            let image;
            (image, problems) = film.still(art, shot)?;
            files::write(path, &render::png(&image)?)?;
        }
        // The film shows all that the still does, so its problems include the still's.
        if let Some(path) = &self.gif {
            let bytes;
            (bytes, problems) = film.gif(art, shot)?;
            files::write(path, &bytes)?;
        }
        Ok(problems)
    }
}
