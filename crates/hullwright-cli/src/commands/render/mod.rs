mod batch;
mod map;

use std::path::PathBuf;
use std::sync::Arc;

use hullwright::appearance::Appearance;
use hullwright::content::{Image, Problem};
use hullwright::pictures::appearance_at_spawn;
use hullwright::scenario::Stage;
use hullwright::sprite::render::{self, GifWriter, RenderError};
use hullwright::sprite::{Art, Facing, Figure, Frame, Light, RgbaImage};
use hullwright::ss14::{Outfit, missing_code};
use hullwright::world::Rules;
use hullwright::{Angle, Decimal, Name, Value};
use serde_json::json;

use crate::content::ContentArgs;
use crate::output::Output;
use crate::{Error, files};

/// Seconds between the moments that a GIF samples; equal frames are merged.
const FRAME_TIME: f64 = 0.02;
const LONGEST_GIF: f64 = 60.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The id of an entity
    #[arg(required_unless_present_any = ["batch", "all", "map"], conflicts_with_all = ["batch", "all"])]
    entity: Option<String>,
    /// A `.png` or `.gif` file; with --batch or --all, a folder
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Change an entry of the appearance data that it spawns with
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = entry, conflicts_with_all = ["batch", "all"])]
    changes: Vec<(Name, Value)>,
    /// Draw a labelled sheet instead
    #[arg(long, value_name = "OF", conflicts_with_all = ["batch", "all", "icon"])]
    sheet: Option<Sheet>,
    /// Draw the picture that menus show
    #[arg(long, conflicts_with_all = ["batch", "all", "changes"])]
    icon: bool,
    /// Draw the item as it is worn
    #[arg(long, group = "outfit", requires = "entity", conflicts_with = "icon")]
    worn: bool,
    /// Draw the item as it is held in a hand
    #[arg(long, value_name = "HAND", group = "outfit", requires = "entity", conflicts_with = "icon", num_args = 0..=1, default_missing_value = "right", value_parser = ["left", "right"])]
    held: Option<String>,
    /// The entity that wears or holds it
    #[arg(long, value_name = "ENTITY", default_value = "MobHuman", requires = "outfit")]
    on: String,
    /// Draw each entry of a JSON list of {entity, appearance, file}
    #[arg(long, value_name = "INDEX", conflicts_with = "all")]
    batch: Option<PathBuf>,
    /// Draw every entity that has a sprite, or say why not
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    pose: Pose,
    #[command(flatten)]
    map: map::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sheet {
    /// Every state that its visualizers know
    States,
    /// Every stage of building it and taking it apart
    Stages,
    /// Each of the four directions
    Directions,
}

#[derive(Clone, Copy, clap::Args)]
struct Pose {
    /// The way that it faces: south, east, northwest and so on, or degrees
    #[arg(long, default_value = "south", value_parser = direction, allow_negative_numbers = true)]
    direction: Angle,
    /// Pixels for each texel [default: 1, or 4 on a sheet]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=64))]
    scale: Option<u32>,
    /// The light on shaded layers, from 0 to 1
    #[arg(long, default_value = "1", value_parser = super::light_level)]
    light: f32,
    /// The seconds into its animations at which a PNG is taken
    #[arg(long, default_value = "0")]
    time: Decimal,
}

fn entry(text: &str) -> Result<(Name, Value), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    // Content spells a bool `True`, but people type `true`.
    let value =
        value.to_lowercase().parse::<bool>().map_or_else(|_| Value::spelt(value), Value::Bool);
    Ok((key.into(), value))
}

fn direction(text: &str) -> Result<Angle, &'static str> {
    let named = (0..)
        .zip(Facing::BY_ANGLE)
        .find(|(_, facing)| format!("{facing:?}").eq_ignore_ascii_case(&text.replace('-', "")));
    let degrees =
        named.map(|(eighths, _)| Decimal::whole(45 * eighths)).or_else(|| text.parse().ok());
    degrees.map(Angle::from_degrees).ok_or("expected a point of the compass, or degrees")
}

impl Pose {
    fn frame(self, figure: &Figure, time: f64) -> Frame {
        Frame { light: Light::Even(self.light), ..figure.frame(self.direction, time) }
    }

    /// A picture that is just large enough, and what went wrong in it.
    fn still(self, figure: &Figure) -> Result<(RgbaImage, Vec<Problem>), Error> {
        let frame = self.frame(figure, self.time.to_f64());
        Ok((
            render::draw(&frame, figure.canvas([&frame]), self.scale.unwrap_or(1))?,
            frame.problems,
        ))
    }
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    if let Some(path) = &args.map.map {
        return map::run(path, args, content, out);
    }
    let is_gif = files::has_ending(&args.output, "gif");
    if args.entity.is_some()
        && !(files::has_ending(&args.output, "png") || is_gif && args.sheet.is_none())
    {
        return Err(Error::Usage(
            "the output must end in `.png`, or for one animated picture in `.gif`".into(),
        ));
    }
    let rules = content.compile(out)?;
    let art = hullwright::pictures::art(rules.content());
    let Some(id) = args.entity.as_deref().map(Name::new) else {
        return batch::run(args, rules, &art, out);
    };

    let (id, spawned) = match slot(args, rules, id)? {
        Some(slot) => {
            let body = Name::new(&args.on);
            (body, appearance_at_spawn(rules, body)?.with(Outfit::key(slot), id))
        }
        None => (id, appearance_at_spawn(rules, id)?),
    };
    let mut problems = unknown_keys(&art, id, &spawned, &args.changes);
    if !args.changes.is_empty() && rules.find_entity(id)?.appearance.is_none() {
        let problem = Problem::warning(format!("in a game, `{id}` would never look like this"));
        problems.push(problem.with_help("it has no `Appearance` component, so it keeps no data"));
    }
    let mut data = spawned.clone();
    data.extend(args.changes.iter().copied());
    let mut figure = if args.icon { art.icon(Image::Entity(id)) } else { art.figure(id, &data) };
    // Seen to happen, the change also starts the animations that a newcomer would have missed.
    if is_gif && !args.icon {
        figure = art.figure(id, &spawned);
        figure.update(&data, 0.0);
    }
    let drawn = match args.sheet {
        Some(sheet) => draw_sheet(sheet, (rules, &art), &figure, args.pose, &mut problems)
            .and_then(|image| Ok(render::png(&image)?)),
        None if is_gif => draw_gif(&figure, args.pose, &mut problems),
        None => args.pose.still(&figure).and_then(|(image, found)| {
            problems.extend(found);
            Ok(render::png(&image)?)
        }),
    };
    match drawn {
        Err(Error::Render(error @ RenderError::TooLarge(_))) => {
            problems.push(Problem::error(format!("`{id}` cannot be drawn: {error}")));
        }
        bytes => {
            files::write(&args.output, &bytes?)?;
            out.line(format_args!("wrote {}", args.output.display()));
        }
    }
    let blank = figure.blank_reason().filter(|_| args.sheet.is_none());
    let reason = reason(&problems, blank);
    problems
        .extend(blank.map(|reason| Problem::warning(format!("`{id}` draws nothing: {reason}"))));
    let missing = if args.icon { Vec::new() } else { missing_code(&art, &figure) };
    problems.extend(
        (!missing.is_empty()).then(|| Problem::warning(format!("`{id}` {}", unfinished(&missing)))),
    );
    out.problems(&distinct(problems));
    let file = args.output.to_string_lossy();
    out.json(|| json!({args.entity.as_deref().unwrap_or_default(): {"file": file, "drawn": reason.is_none(), "reason": reason, "missing_code": missing}}));
    Ok(())
}

/// The slot or the hand that an item is to be shown in, if any.
fn slot<'a>(args: &'a Args, rules: &Rules, item: Name) -> Result<Option<&'a str>, Error> {
    if !args.worn && args.held.is_none() {
        return Ok(None);
    }
    rules.find_entity(item)?;
    if !rules.find_entity(Name::new(&args.on))?.has_component("Inventory") {
        return Err(Error::Usage(format!(
            "`{}` has no `Inventory`, so nothing is drawn on it",
            args.on
        )));
    }
    let worn = || rules.content().get("entity", item).and_then(Outfit::slot_for);
    let slot = args.held.as_deref().or_else(worn);
    slot.map(Some).ok_or_else(|| {
        Error::Usage(format!("`{item}` has no `Clothing` with a slot to be worn in"))
    })
}

/// The words for a look that the game finishes in code.
fn unfinished(missing: &[Name]) -> String {
    let names = Vec::from_iter(missing.iter().map(|name| format!("`{name}`")));
    format!("may look different in the game, whose C# deals with {}", names.join(", "))
}

/// Why a picture is not as it should be: its first error, or else why it is blank.
fn reason(problems: &[Problem], blank: Option<&str>) -> Option<String> {
    let error = problems.iter().find(|problem| problem.is_error());
    let place = |error: &Problem| error.location.as_ref().map(|at| format!("{at}: "));
    error.map(|error| place(error).unwrap_or_default() + &error.message).or(blank.map(String::from))
}

fn distinct(problems: Vec<Problem>) -> Vec<Problem> {
    problems
        .iter()
        .enumerate()
        .filter(|&(n, problem)| !problems[..n].contains(problem))
        .map(|(_, p)| p.clone())
        .collect()
}

fn unknown_keys(
    art: &Art,
    id: Name,
    spawned: &Appearance,
    changes: &[(Name, Value)],
) -> Vec<Problem> {
    let samples = art.look(id).samples();
    let known: Vec<_> =
        samples.iter().chain([spawned]).flat_map(|data| data.iter().map(|(key, _)| key)).collect();
    let unknown = changes.iter().filter(|(key, _)| {
        !known.contains(key) && !key.starts_with("layer.") && !key.starts_with("outfit.")
    });
    unknown
        .map(|(key, _)| {
            Problem::warning(format!("no visualizer of `{id}` lists the key `{key}`"))
                .suggesting(key, &known)
        })
        .collect()
}

fn draw_gif(figure: &Figure, pose: Pose, problems: &mut Vec<Problem>) -> Result<Vec<u8>, Error> {
    let count = (figure.sprite().period(0.0).min(LONGEST_GIF) / FRAME_TIME).round().max(1.0) as u32;
    let frames: Vec<_> =
        (0..count).map(|n| pose.frame(figure, f64::from(n) * FRAME_TIME)).collect();
    let (area, mut gif) = (figure.canvas(&frames), GifWriter::default());
    for run in frames.chunk_by(PartialEq::eq) {
        gif.add(
            render::draw(&run[0], area, pose.scale.unwrap_or(1))?,
            run.len() as f64 * FRAME_TIME,
        )?;
        problems.extend_from_slice(&run[0].problems);
    }
    Ok(gif.finish()?)
}

/// Entries of data, with only the last part of each key.
fn spell(entries: impl Iterator<Item = (Name, Value)>) -> String {
    let entries =
        entries.map(|(key, value)| format!("{} = {value}", key.rsplit('.').next().unwrap_or(&key)));
    entries.collect::<Vec<_>>().join(", ")
}

fn draw_sheet(
    sheet: Sheet,
    (rules, art): (&Arc<Rules>, &Art),
    figure: &Figure,
    pose: Pose,
    problems: &mut Vec<Problem>,
) -> Result<RgbaImage, Error> {
    let (id, time) = (figure.look().id, pose.time.to_f64());
    let frames: Vec<(String, Frame)> = match sheet {
        Sheet::States => {
            let state = |sample: Appearance| {
                let mut changed = figure.clone();
                changed.update(&figure.data().iter().chain(sample.iter()).collect(), 0.0);
                // Early on, a movement looks least like the states on either side of it.
                let moment =
                    if time == 0.0 { changed.sprite().animation_left(0.0) * 0.4 } else { time };
                (spell(sample.iter()), pose.frame(&changed, moment))
            };
            let spawned = ("as spawned".to_owned(), pose.frame(figure, time));
            [spawned].into_iter().chain(figure.look().samples().into_iter().map(state)).collect()
        }
        Sheet::Stages => {
            let stages = hullwright::scenario::stages(rules, id)?;
            let cell = |(index, stage): (usize, &Stage)| {
                let (data, mut label) = (&stage.view.appearance, stage.to_string());
                // Stages at one place on the graph are told apart by what changed.
                if let Some(before) =
                    stages[..index].last().filter(|before| before.to_string() == label)
                {
                    let changed = data
                        .iter()
                        .filter(|&(key, value)| before.view.appearance.get(key) != Some(value));
                    label = format!("{label}: {}", spell(changed.take(1)));
                }
                (label, pose.frame(&art.figure(stage.view.prototype, data), time))
            };
            stages.iter().enumerate().map(cell).collect()
        }
        Sheet::Directions => {
            let turned = |way: hullwright::Direction| {
                (format!("{way:?}"), Pose { direction: way.into(), ..pose }.frame(figure, time))
            };
            hullwright::Direction::ALL.map(turned).into()
        }
    };
    let area = figure.canvas(frames.iter().map(|(_, frame)| frame));
    let mut cells = Vec::new();
    for (label, frame) in frames {
        cells.push((label, render::draw(&frame, area, pose.scale.unwrap_or(4))?));
        problems.extend(frame.problems);
    }
    Ok(render::sheet(&cells)?)
}
