//! A replay as text: one JSON object a line.

use std::borrow::Cow;
use std::sync::Arc;

use hullwright_content::{ContentDigest, Node, SourceFile, parse_documents};
use hullwright_core::{Tick, TickRate};
use hullwright_protocol::{Command, Settings, Snapshot, StateHash};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, Replay, Step};

const FORMAT: &str = "hullwright-replay";

/// Why a replay cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct FileError {
    /// Where the fault is, from 1.
    pub line: usize,
    /// What it is.
    pub fault: FileFault,
}

/// What is wrong with a replay's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// It is in another encoding, or is not text.
    #[error("the file is not UTF-8 text")]
    NotUtf8,
    /// It does not begin as a replay does.
    #[error("this is not a replay, which begins with `{{\"format\":\"{FORMAT}\"`")]
    NotReplay,
    /// It has this version, which is above [`Replay::VERSION`].
    #[error(
        "the replay has format version {0}, and this Hullwright reads up to version {newest}",
        newest = Replay::VERSION
    )]
    Newer(u32),
    /// A line does not have the right form, for this reason.
    #[error("{0}")]
    Malformed(String),
    /// A line's tick is before that of the line above.
    #[error("tick {} comes after tick {}", .tick.0, .after.0)]
    OutOfOrder {
        /// The line's tick.
        tick: Tick,
        /// The world's time by then.
        after: Tick,
    },
    /// The last line, with the final hash, is missing.
    #[error("the file is cut short: a replay ends with a line that has its `hash`")]
    Cut,
    /// It runs for more than [`Replay::MAX_TICKS`].
    #[error("the replay is over the limit of {} ticks", Replay::MAX_TICKS)]
    TooLong,
    /// It has more than [`Replay::MAX_BYTES`].
    #[error("the replay is over the limit of {} MiB", Replay::MAX_BYTES >> 20)]
    TooLarge,
}

/// What the first line has in every version.
#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    format: String,
    version: u32,
    content: Hex,
    seed: u64,
    rate: TickRate,
}

/// Any other line. It has `prototypes`, or else `tick` and one more field.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"tick\":0,\"command\":...}")]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    prototypes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tick: Option<Tick>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<Cow<'a, Command>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<Hex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    restore: Option<Cow<'a, Snapshot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<Hex>,
}

/// A digest as text, since many JSON tools round large numbers.
struct Hex(u64);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&StateHash(self.0))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let number = u64::from_str_radix(&text, 16).ok().filter(|_| text.len() == 16);
        number.map(Self).ok_or_else(|| Error::custom(format!("`{text:.40}` is not 16 hex digits")))
    }
}

/// Follows the world's time through the steps, and keeps it to the limit.
#[derive(Default)]
struct Clock {
    now: Tick,
    ticks_run: u64,
}

impl Clock {
    fn pass(&mut self, Step { tick, action, .. }: &Step) -> Result<(), FileFault> {
        let out_of_order = FileFault::OutOfOrder { tick: *tick, after: self.now };
        let ticks = tick.0.checked_sub(self.now.0).ok_or(out_of_order)?;
        self.ticks_run = self.ticks_run.saturating_add(ticks);
        self.now = match action {
            Action::Restore(snapshot) => snapshot.header.now,
            Action::Checksum(_) if ticks == 0 => {
                return Err(malformed("a checksum must be the first line of its tick"));
            }
            _ => *tick,
        };
        if self.ticks_run > Replay::MAX_TICKS { Err(FileFault::TooLong) } else { Ok(()) }
    }
}

impl Replay {
    /// The text of its file.
    ///
    /// # Errors
    /// If it is over a limit, such as [`Replay::MAX_TICKS`], and so could not be read again.
    pub fn to_text(&self) -> Result<String, FileError> {
        let Settings { seed, rate } = self.settings;
        let content = Hex(self.content.0);
        let mut text =
            encode(&Head { format: FORMAT.into(), version: Self::VERSION, content, seed, rate });
        if self.prototypes.len() > Self::MAX_PROTOTYPE_LISTS {
            return Err(FileError { line: 2 + Self::MAX_PROTOTYPE_LISTS, fault: too_many_lists() });
        }
        for (_, list) in &self.prototypes {
            let prototypes = Some(list.items().iter().map(Node::to_yaml).collect());
            text += &encode(&Line { prototypes, ..Line::default() });
        }
        let mut clock = Clock::default();
        for step in &self.steps {
            let fail = |fault| FileError { line: step.line, fault };
            clock.pass(step).map_err(fail)?;
            let mut line = Line { tick: Some(step.tick), ..Line::default() };
            match &step.action {
                Action::Command(command) => line.command = Some(Cow::Borrowed(command)),
                Action::Checksum(checksum) => line.checksum = Some(Hex(checksum.0)),
                Action::Restore(snapshot) => line.restore = Some(Cow::Borrowed(snapshot)),
                Action::End(hash) => line.hash = Some(Hex(hash.0)),
            }
            text += &encode(&line);
            if text.len() as u64 > Self::MAX_BYTES {
                return Err(fail(FileFault::TooLarge));
            }
        }
        Ok(text)
    }

    /// Reads the bytes of a file. A byte-order mark, CRLF and blank lines make no difference.
    ///
    /// # Errors
    /// The first fault, with its line.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, FileError> {
        let text = decode_text(bytes.as_ref())?;
        let mut lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        let (mut line, first) = lines.next().unwrap_or((1, ""));
        let mut replay = Self::from_head(first).map_err(|fault| FileError { line, fault })?;
        let mut clock = Clock::default();
        for (number, text) in lines {
            line = number;
            replay.add_line(line, text, &mut clock).map_err(|fault| FileError { line, fault })?;
        }
        if replay.has_ended() { Ok(replay) } else { Err(FileError { line, fault: FileFault::Cut }) }
    }

    fn from_head(text: &str) -> Result<Self, FileFault> {
        match decode::<Signature>(text) {
            Ok(Signature { format, version }) if format == FORMAT && version > Self::VERSION => {
                return Err(FileFault::Newer(version));
            }
            Ok(Signature { format, version: 1.. }) if format == FORMAT => {}
            Err(fault) if text.contains(FORMAT) => return Err(fault),
            _ => return Err(FileFault::NotReplay),
        }
        let Head { content, seed, rate, .. } = decode(text)?;
        let (content, settings) = (ContentDigest(content.0), Settings { seed, rate });
        Ok(Self { content, settings, prototypes: Vec::new(), steps: Vec::new() })
    }

    fn has_ended(&self) -> bool {
        matches!(self.steps.last(), Some(Step { action: Action::End(_), .. }))
    }

    fn add_line(&mut self, line: usize, text: &str, clock: &mut Clock) -> Result<(), FileFault> {
        if self.has_ended() {
            return Err(malformed("nothing may follow the line with the final `hash`"));
        }
        let Line { prototypes, tick, command, checksum, restore, hash } = decode(text)?;
        let mut actions = [
            command.map(|command| Action::Command(command.into_owned())),
            checksum.map(|Hex(checksum)| Action::Checksum(StateHash(checksum))),
            restore.map(|snapshot| Action::Restore(snapshot.into_owned().into())),
            hash.map(|Hex(hash)| Action::End(StateHash(hash))),
        ]
        .into_iter()
        .flatten();
        match (prototypes, tick, actions.next(), actions.next()) {
            (Some(items), None, None, None) => {
                if !self.steps.is_empty() {
                    return Err(malformed("`prototypes` must come before all ticks"));
                }
                // Each list has the whole content indexed again.
                if self.prototypes.len() == Self::MAX_PROTOTYPE_LISTS {
                    return Err(too_many_lists());
                }
                let list = parse_prototypes(&items)
                    .map_err(|reason| malformed(format!("in the prototypes: {reason}")))?;
                self.prototypes.push(list);
            }
            (None, Some(tick), Some(action), None) => {
                let step = Step { line, tick, action };
                clock.pass(&step)?;
                self.steps.push(step);
            }
            _ => {
                return Err(malformed(
                    "expected `tick` with one of `command`, `checksum`, `restore` and `hash`",
                ));
            }
        }
        Ok(())
    }
}

fn malformed(reason: impl Into<String>) -> FileFault {
    FileFault::Malformed(reason.into())
}

fn too_many_lists() -> FileFault {
    malformed(format!("the limit is {} lists of prototypes", Replay::MAX_PROTOTYPE_LISTS))
}

fn encode(line: &impl Serialize) -> String {
    serde_json::to_string(line).expect("commands and snapshots are plain data") + "\n"
}

fn decode<T: DeserializeOwned>(line: &str) -> Result<T, FileFault> {
    serde_json::from_str(line).map_err(|error| {
        if error.is_eof() {
            return malformed("the line is cut short");
        }
        // The parser sees one line at a time, so its own line number would mislead.
        let text = error.to_string();
        let reason = text.rsplit_once(" at line ").map_or(&*text, |(reason, _)| reason);
        malformed(format!("{reason:.600} (column {})", error.column()))
    })
}

fn decode_text(bytes: &[u8]) -> Result<&str, FileError> {
    let fail = |at: usize, fault| {
        let line = 1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
        FileError { line, fault }
    };
    if bytes.len() as u64 > Replay::MAX_BYTES {
        return Err(fail(Replay::MAX_BYTES as usize, FileFault::TooLarge));
    }
    let text =
        str::from_utf8(bytes).map_err(|error| fail(error.valid_up_to(), FileFault::NotUtf8))?;
    // UTF-16 without a byte-order mark is valid UTF-8, but full of zeros.
    match text.find('\0') {
        Some(at) => Err(fail(at, FileFault::NotUtf8)),
        None => Ok(text.trim_start_matches('\u{feff}')),
    }
}

/// Parses prototypes that are each one line of YAML.
fn parse_prototypes(items: &[String]) -> Result<(Arc<SourceFile>, Node), String> {
    let text = format!("[{}]", items.join(",\n"));
    let file = SourceFile::decode("the replay's prototypes", text.into()).map_err(|p| p.message)?;
    let mut problems = Vec::new();
    let list = parse_documents(&file, &mut problems).pop();
    match problems.into_iter().find(|problem| problem.is_error()) {
        Some(problem) => Err(problem.message),
        None => Ok((file, list.ok_or("there are none")?)),
    }
}
