//! A diff, for people.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Color, RgbColor};
use hullwright::Name;
use hullwright::check::Finding;

use super::{Change, Detail, Diff, Edit, MapChange, PlaceChange, SpriteChange, Status};
use crate::Portrait;

/// Of more ids than this, the rest are only counted.
const IDS_NAMED: usize = 8;
/// Longer values are cut short.
const LONGEST_VALUE: usize = 400;
/// Larger sprites do not fit on a terminal side by side.
const LARGEST_SPRITE: u32 = 64;

/// Two of this many pixels fit side by side in a pull request.
const WIDEST_IMAGE: u32 = 380;

/// What a report is for.
#[derive(Clone, Copy, Debug)]
pub enum Style<'a> {
    /// Text with ANSI colours.
    Terminal {
        /// Whether to draw sprites in coloured blocks.
        draws: bool,
    },
    /// Markdown for a pull request.
    Markdown {
        /// The address of the folder that has the [pictures](Diff::pictures), if they are to be shown.
        pictures: Option<&'a str>,
    },
}

struct Report<'a> {
    style: Style<'a>,
    text: String,
}

impl Diff {
    /// The pictures of its sprites and of the places on its maps.
    pub fn pictures(&self) -> impl Iterator<Item = &Portrait> {
        let sprites = self.sprites.iter().flat_map(|change| [&change.old, &change.new]);
        let places = self.maps.iter().flat_map(|map| &map.places).flat_map(|place| &place.pictures);
        sprites.chain(places).filter_map(Option::as_deref)
    }

    /// All of it in words. Long lists and values are cut short.
    pub fn report(&self, style: Style<'_>) -> String {
        let mut report = Report { style, text: String::new() };
        report.section("Prototypes", &self.prototypes, Report::change);
        report.section("Recipes, built and taken apart", &self.recipes, Report::change);
        report.section("Lathe costs", &self.lathes, Report::change);
        report.section("Messages", &self.messages, Report::change);
        report.section("Images", &self.images, Report::change);
        report.section("Sprites", &self.sprites, Report::sprite);
        report.section("Maps", &self.maps, Report::map);
        report.section("New findings", &self.new_findings, Report::finding);
        report.section("Findings that are gone", &self.gone_findings, Report::finding);
        if self.is_empty() {
            "Nothing changed in meaning.".into()
        } else {
            report.text.trim_end().into()
        }
    }
}

impl Report<'_> {
    fn is_markdown(&self) -> bool {
        matches!(self.style, Style::Markdown { .. })
    }

    /// Text from content, which neither a terminal nor Markdown will act on.
    fn quoted(&self, text: &str, style: anstyle::Style) -> String {
        let mut shown: String = text
            .chars()
            .map(|c| if c.is_control() { ' ' } else { c })
            .take(LONGEST_VALUE)
            .collect();
        shown.extend(text.chars().nth(LONGEST_VALUE).map(|_| '…'));
        if !self.is_markdown() {
            return format!("{style}{shown}{style:#}");
        }
        let fence =
            "`".repeat(1 + shown.split(|c| c != '`').map(str::len).max().unwrap_or_default());
        let space = if fence.len() > 1 || shown.is_empty() { " " } else { "" };
        format!("{fence}{space}{shown}{space}{fence}")
    }

    fn plain(&self, text: &str) -> String {
        self.quoted(text, anstyle::Style::new())
    }

    fn item(&mut self, depth: usize, line: &str) {
        let (indent, mark) = if self.is_markdown() { (depth, "- ") } else { (depth + 1, "") };
        self.text += &format!("{}{mark}{line}\n", "  ".repeat(indent));
    }

    fn section<T>(&mut self, title: &str, items: &[T], write: fn(&mut Self, &T)) {
        if !items.is_empty() {
            let bold = anstyle::Style::new().bold().underline();
            self.text += &if self.is_markdown() {
                format!("### {title}\n\n")
            } else {
                format!("{bold}{title}{bold:#}\n")
            };
            items.iter().for_each(|item| write(self, item));
            self.text.push('\n');
        }
    }

    fn ids(&self, ids: &[Name]) -> String {
        let named: Vec<_> = ids
            .iter()
            .take(IDS_NAMED)
            .map(|id| self.quoted(id, anstyle::Style::new().bold()))
            .collect();
        let rest = Some(ids.len() - named.len()).filter(|&rest| rest > 0);
        named.join(", ") + &rest.map(|rest| format!(" and {rest} more")).unwrap_or_default()
    }

    fn change(&mut self, Change { kind, ids, through, status, details }: &Change) {
        let kind = if kind.chars().all(char::is_alphanumeric) {
            kind.to_string()
        } else {
            self.plain(kind)
        };
        let through =
            through.map(|parent| format!(", through {}", self.plain(&parent))).unwrap_or_default();
        let verb = match status {
            Status::Changed => "",
            Status::Added => " is new",
            Status::Removed => " is removed",
        };
        self.item(0, &format!("{kind} {}{through}{verb}", self.ids(ids)));
        self.details(1, details, *status);
    }

    fn details(&mut self, depth: usize, details: &[Detail], status: Status) {
        for Detail { what, old, new } in details {
            let [old, new] =
                [(old, AnsiColor::Red), (new, AnsiColor::Green)].map(|(text, colour)| {
                    text.as_ref().map(|text| self.quoted(text, colour.on_default()))
                });
            let values = match (old, new, status) {
                (Some(old), Some(new), _) => format!("{old} → {new}"),
                (Some(old), None, Status::Changed) => format!("loses {old}"),
                (None, Some(new), Status::Changed) => format!("gains {new}"),
                (old, new, _) => old.or(new).unwrap_or_default(),
            };
            self.item(depth, &format!("{}: {values}", self.plain(what)));
        }
    }

    fn sprite(&mut self, SpriteChange { entities, when, old, new }: &SpriteChange) {
        let when = when.as_ref().map(|when| format!(" ({})", self.plain(when))).unwrap_or_default();
        let verb = match Status::of(old.as_ref(), new.as_ref()) {
            Status::Changed => "changed",
            Status::Added => "new",
            Status::Removed => "gone",
        };
        self.item(0, &format!("{}: {verb}{when}", self.ids(entities)));
        let both = [old, new].into_iter().flatten().map(|portrait| &**portrait);
        match self.style {
            Style::Markdown { pictures: Some(folder) } => {
                self.images(1, folder, both, 2);
            }
            Style::Terminal { draws: true }
                if both
                    .clone()
                    .all(|own| own.image.width().max(own.image.height()) <= LARGEST_SPRITE) =>
            {
                let rows = both
                    .clone()
                    .map(|own| own.image.height().div_ceil(2))
                    .max()
                    .unwrap_or_default();
                for row in 0..rows {
                    let gap = if row == rows / 2 { " → " } else { "   " };
                    self.item(
                        1,
                        &both.clone().map(|own| blocks(own, row)).collect::<Vec<_>>().join(gap),
                    );
                }
            }
            _ => {}
        }
    }

    fn images<'p>(
        &mut self,
        depth: usize,
        folder: &str,
        all: impl Iterator<Item = &'p Portrait>,
        scale: u32,
    ) {
        let image = |own: &Portrait| {
            maud::html! { img src={ (folder.trim_end_matches('/')) "/" (own.file_name()) } width=((own.image.width() * scale).min(WIDEST_IMAGE)) alt=""; }.into_string()
        };
        self.item(depth, &all.map(image).collect::<Vec<_>>().join(" → "));
    }

    fn map(&mut self, MapChange { path, status, unreadable, places }: &MapChange) {
        let verb = match (status, unreadable) {
            (Status::Added, _) => " is new".into(),
            (Status::Removed, _) => " is removed".into(),
            (_, Some(cause)) => format!(" cannot be compared: {}", self.plain(cause)),
            _ => String::new(),
        };
        self.item(0, &format!("{}{verb}", self.ids(&[Name::new(path)])));
        for PlaceChange { grid, near, corners: [low, high], edits, pictures } in places {
            let near =
                near.as_ref().map(|it| format!(", near {}", self.plain(it))).unwrap_or_default();
            let grid = grid.map(|it| format!(", on {}", self.plain(&it))).unwrap_or_default();
            let high = if high == low { String::new() } else { format!(" to {}", tile(high)) };
            self.item(1, &format!("{}{high}{near}{grid}", tile(low)));
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            edits.iter().for_each(|it| {
                alike
                    .entry((it.status, it.kind, it.id, it.moved_from.is_some(), &it.details))
                    .or_default()
                    .push(it)
            });
            alike.values().for_each(|edits| self.edits(edits));
            if let (Style::Markdown { pictures: Some(folder) }, true) =
                (self.style, pictures.iter().any(Option::is_some))
            {
                self.images(2, folder, pictures.iter().filter_map(Option::as_deref), 1);
            }
        }
    }

    /// Edits that differ only in their tiles.
    fn edits(&mut self, all: &[&Edit]) {
        let Edit { kind, id, status, moved_from, ref details, .. } = *all[0];
        let verb = match status {
            Status::Added => "added",
            Status::Removed => "removed",
            Status::Changed if moved_from.is_some() => "moved",
            Status::Changed => "changed",
        };
        let place = |it: &&Edit| match it.moved_from.filter(|&from| from != it.at) {
            Some(from) => format!("{} → {}", tile(&from), tile(&it.at)),
            None => tile(&it.at),
        };
        let mut places = Vec::from_iter(all.iter().take(IDS_NAMED).map(place));
        places.extend((all.len() > IDS_NAMED).then(|| format!("{} more", all.len() - IDS_NAMED)));
        let what = match kind {
            "entity" => self.ids(&[id]),
            "grid" => "the grid".into(),
            _ => format!("{kind} {}", self.ids(&[id])),
        };
        self.item(2, &format!("{verb} {what}: {}", places.join("; ")));
        self.details(3, details, status);
    }

    fn finding(&mut self, finding: &Finding) {
        let level = if finding.problem.is_error() { "error" } else { "warning" };
        self.item(
            0,
            &format!(
                "{level} {} at {}",
                finding.kind.name,
                self.plain(&format!("{}:{}", finding.file(), finding.line()))
            ),
        );
        self.item(1, &self.plain(&finding.problem.message));
    }
}

fn tile([x, y]: &[i32; 2]) -> String {
    format!("{x},{y}")
}

/// Two rows of pixels on a grey ground, as one row of half blocks.
fn blocks(portrait: &Portrait, row: u32) -> String {
    let colour = |x, y| {
        let [red, green, blue, alpha] =
            portrait.image.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0).map(u32::from);
        let [red, green, blue] =
            [red, green, blue].map(|part| ((part * alpha + 64 * (255 - alpha)) / 255) as u8);
        Some(Color::Rgb(RgbColor(red, green, blue)))
    };
    let cell = |x| {
        let style =
            anstyle::Style::new().fg_color(colour(x, 2 * row)).bg_color(colour(x, 2 * row + 1));
        format!("{style}▀{style:#}")
    };
    (0..portrait.image.width()).map(cell).collect()
}
