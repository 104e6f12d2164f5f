//! `render --map`.

use std::path::{Path, PathBuf};

use hullwright::Decimal;
use hullwright::pictures::MapView;
use hullwright::sprite::{Area, DVec2, render};
use serde_json::json;

use crate::content::ContentArgs;
use crate::output::Output;
use crate::{Error, files, maps};

#[derive(clap::Args)]
#[group(id = "map_args")]
pub(super) struct Args {
    /// Draw a map, to a `.png` or `.webp` file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["entity", "batch", "all", "sheet", "icon", "changes", "direction", "time"])]
    pub(super) map: Option<PathBuf>,
    /// Draw only the tiles between two corners of the map's largest grid
    #[arg(long, value_name = "X,Y,X,Y", value_parser = area, requires = "map", allow_hyphen_values = true)]
    area: Option<Area>,
    /// Show the cables and pipes under the map's floor
    #[arg(long, requires = "map")]
    subfloor: bool,
    /// Show the map's spawn points and other markers
    #[arg(long, requires = "map")]
    markers: bool,
}

fn area(text: &str) -> Result<Area, &'static str> {
    let numbers =
        text.split(',').map(|it| it.trim().parse::<Decimal>().ok().map(|it| it.to_f64().floor()));
    let numbers =
        numbers.collect::<Option<Vec<_>>>().and_then(|all| <[f64; 4]>::try_from(all).ok());
    let [x, y, other_x, other_y] = numbers.ok_or("expected two corners, such as -10,0,5,12")?;
    let (one, other) = (DVec2::new(x, y), DVec2::new(other_x, other_y));
    Ok(Area { min: one.min(other), max: one.max(other) + 1.0 })
}

pub(super) fn run(
    path: &Path,
    args: &super::Args,
    content: &ContentArgs,
    out: &mut Output,
) -> Result<(), Error> {
    let encode = match () {
        () if files::has_ending(&args.output, "png") => render::png,
        () if files::has_ending(&args.output, "webp") => render::webp,
        () => {
            return Err(Error::Usage("the picture of a map must end in `.png` or `.webp`".into()));
        }
    };
    let rules = content.or_above(Some(&path.into())).compile(out)?;
    let Some(map) = maps::read(path, rules.content(), out)? else { return Ok(()) };
    let (Args { area, subfloor, markers, .. }, scale) = (&args.map, args.pose.scale.unwrap_or(1));
    let view = MapView {
        area: *area,
        ambient: args.pose.light,
        shows_subfloor: *subfloor,
        shows_markers: *markers,
    };
    let (frame, area) = view.frame(&map, rules, &hullwright::pictures::art(rules.content()))?;
    let image = render::draw_poster(&frame, area, scale)?;
    files::write(&args.output, &encode(&image)?)?;
    out.problems(&frame.problems);
    let (file, (width, height)) = (args.output.to_string_lossy(), image.dimensions());
    out.line(format_args!("wrote {file}, {width} × {height}"));
    out.json(|| json!({"file": file, "width": width, "height": height}));
    Ok(())
}
