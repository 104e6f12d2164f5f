//! Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use hullwright::Decimal;
use hullwright::content::Problem;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// Beyond these many, problems are only counted, unless `--verbose` is given.
const WARNINGS_SHOWN: usize = 5;
const ERRORS_SHOWN: usize = 200;
const NAMES_SHOWN: usize = 4;

pub(crate) struct Output {
    pub(crate) is_json: bool,
    pub(crate) is_verbose: bool,
    stdout: BufWriter<AutoStream<Stdout>>,
    /// The first failure to write. Work goes on, so that the exit code is still its verdict.
    error: Option<io::Error>,
    has_failed: bool,
}

impl Output {
    pub(crate) fn new(is_json: bool, is_verbose: bool) -> Self {
        let stdout = BufWriter::new(AutoStream::auto(io::stdout()));
        Self { is_json, is_verbose, stdout, error: None, has_failed: false }
    }

    /// A line for people, which `--json` leaves out.
    pub(crate) fn line(&mut self, line: impl Display) {
        if !self.is_json && self.error.is_none() {
            self.error = writeln!(self.stdout, "{line}").err();
        }
    }

    /// The one value that `--json` prints.
    pub(crate) fn json(&mut self, value: impl FnOnce() -> serde_json::Value) {
        if self.is_json {
            self.error = writeln!(self.stdout, "{:#}", value()).err();
        }
    }

    pub(crate) fn note(&mut self, line: impl Display) {
        // Keeps the two streams in order on a terminal.
        self.error = self.error.take().or_else(|| self.stdout.flush().err());
        // There is nowhere left to report a failure to write to standard error.
        _ = writeln!(anstream::stderr(), "{line}");
    }

    /// Shows how far long work has come, on a terminal only. An empty text clears it.
    pub(crate) fn progress(text: &str) {
        if io::stderr().is_terminal() {
            _ = write!(io::stderr(), "\r{text:<40}\r");
        }
    }

    /// Empties the screen, on a terminal only.
    pub(crate) fn clear(&mut self) {
        if io::stdout().is_terminal() {
            self.line("\x1b[2J\x1b[H");
        }
    }

    /// Whether standard output still has a reader.
    pub(crate) fn is_read(&self) -> bool {
        self.error.is_none()
    }

    /// Reports problems. An error among them makes the exit code 1.
    pub(crate) fn problems(&mut self, problems: &[Problem]) {
        self.report(problems, WARNINGS_SHOWN);
    }

    /// Reports warnings that may make an answer wrong, and so are shown as fully as errors are.
    pub(crate) fn urgent_warnings(&mut self, warnings: &[Problem]) {
        self.report(warnings, ERRORS_SHOWN);
    }

    /// Names behaviours that only a game's own code defines, if there are any.
    pub(crate) fn not_simulated(&mut self, names: impl IntoIterator<Item: Display>) {
        let mut names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
        if !self.is_verbose && names.len() > NAMES_SHOWN + 1 {
            let rest = names.split_off(NAMES_SHOWN).len();
            names.push(format!("and {rest} more; --verbose shows all"));
        }
        if !names.is_empty() {
            self.note(format_args!("{DIM}not simulated: {}{DIM:#}", names.join(", ")));
        }
    }

    fn report(&mut self, problems: &[Problem], most_warnings: usize) {
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.iter().partition(|p| p.is_error());
        let shown =
            if self.is_verbose { warnings.len() } else { warnings.len().min(most_warnings) };
        let listed = if self.is_verbose { errors.len() } else { errors.len().min(ERRORS_SHOWN) };
        for problem in warnings[..shown].iter().chain(&errors[..listed]) {
            self.note(format_args!("{}\n", problem.styled()));
        }
        for (left, noun) in
            [(warnings.len() - shown, "more warning"), (errors.len() - listed, "more error")]
        {
            if left > 0 {
                self.note(format_args!("{DIM}{}; --verbose shows all{DIM:#}", plural(left, noun)));
            }
        }
        self.has_failed |= !errors.is_empty();
    }

    /// Makes the exit code 1.
    pub(crate) fn fail(&mut self) {
        self.has_failed = true;
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(crate) fn fatal(&mut self, error: &dyn Display) {
        self.note(format_args!("{BAD}error{BAD:#}: {error}"));
    }

    /// A reader who has gone away, as `head` does, is no error.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        let outcome = self.error.take().map_or_else(|| self.stdout.flush(), Err);
        outcome.or_else(
            |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
        )
    }
}

pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `2 Steel, 1 Glass`, or `nothing`.
pub(crate) fn amounts(amounts: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    let parts: Vec<_> = amounts.into_iter().map(|(id, count)| format!("{count} {id}")).collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
}

/// A JSON number, with no fraction if it is whole.
pub(crate) fn number(value: Decimal) -> serde_json::Value {
    let whole = value.to_f64() as i64;
    if Decimal::whole(whole) == value { whole.into() } else { value.to_f64().into() }
}
