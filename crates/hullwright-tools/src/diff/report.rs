//! A diff, for people.

use anstyle::{AnsiColor, Color, RgbColor};
use hullwright::Name;
use hullwright::check::Finding;

use super::{Change, Detail, Diff, SpriteChange, Status};
use crate::Portrait;

/// Of more ids than this, the rest are only counted.
const IDS_NAMED: usize = 8;
/// Longer values are cut short.
const LONGEST_VALUE: usize = 400;
/// Larger sprites do not fit on a terminal side by side.
const LARGEST_SPRITE: u32 = 64;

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
    /// The pictures of its sprites.
    pub fn pictures(&self) -> impl Iterator<Item = &Portrait> {
        self.sprites
            .iter()
            .flat_map(|change| [change.old.as_deref(), change.new.as_deref()])
            .flatten()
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
            self.item(1, &format!("{}: {values}", self.plain(what)));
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
                let image = |own: &Portrait| {
                    maud::html! { img src={ (folder.trim_end_matches('/')) "/" (own.file_name()) } width=(own.image.width() * 2) alt=""; }.into_string()
                };
                self.item(1, &both.map(image).collect::<Vec<_>>().join(" → "));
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
