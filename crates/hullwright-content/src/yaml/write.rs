//! [`Node`]s to YAML text.

use std::fmt::{self, Write};

use crate::patch::PatchTag;
use crate::{Node, Shape};

impl Node {
    /// The value on one line of YAML, which parses to the same value with the same tags.
    pub fn to_yaml(&self) -> String {
        fmt::from_fn(|f| write_node(f, self)).to_string()
    }
}

fn write_node(f: &mut fmt::Formatter<'_>, node: &Node) -> fmt::Result {
    write_patch_tag(f, node.patch_tag())?;
    node.tag.map_or(Ok(()), |tag| write!(f, "!type:{tag} "))?;
    let comma = |index| if index == 0 { "" } else { ", " };
    match &node.shape {
        Shape::Null => f.write_str("null"),
        Shape::Text(text) => write_text(f, text),
        Shape::List(items) => {
            f.write_char('[')?;
            for (index, item) in items.iter().enumerate() {
                f.write_str(comma(index))?;
                write_node(f, item)?;
            }
            f.write_char(']')
        }
        Shape::Map(entries) => {
            f.write_char('{')?;
            for (index, entry) in entries.iter().enumerate() {
                f.write_str(comma(index))?;
                write_patch_tag(f, entry.key_tag)?;
                write_text(f, &entry.key)?;
                f.write_str(": ")?;
                write_node(f, &entry.value)?;
            }
            f.write_char('}')
        }
    }
}

fn write_patch_tag(f: &mut fmt::Formatter<'_>, tag: Option<PatchTag>) -> fmt::Result {
    match tag {
        None => Ok(()),
        Some(PatchTag::Remove) => f.write_str("!Remove "),
        Some(PatchTag::Clear) => f.write_str("!Clear "),
        Some(PatchTag::PartialOnly) => f.write_str("!PartialOnly "),
        Some(PatchTag::Index(index)) => write!(f, "!Index:{index} "),
        Some(PatchTag::CombineIndex(index)) => write!(f, "!CombineIndex:{index} "),
        Some(PatchTag::Partial(rank)) => write!(f, "!Partial:{rank} "),
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-/".contains(c))
        && !text.eq_ignore_ascii_case("null");
    if is_plain {
        return f.write_str(text);
    }
    let is_hidden = |c: char| c.is_control() || "\u{2028}\u{2029}\u{feff}".contains(c);
    if !text.contains(is_hidden) {
        return write!(f, "'{}'", text.replace('\'', "''"));
    }
    f.write_char('"')?;
    for c in text.chars() {
        if is_hidden(c) || c == '"' || c == '\\' {
            write!(f, "\\u{:04x}", u32::from(c))?;
        } else {
            f.write_char(c)?;
        }
    }
    f.write_char('"')
}
