//! The settings of machines, as content and scenarios spell them.

use hullwright_cargo::{Hand, Side};
use hullwright_content::{Entry, Node, ValueError};
use hullwright_core::{Count, Face, Name};
use hullwright_protocol::{Setting, Ware};

/// The keys that [`read_settings`] reads.
pub const SETTING_KEYS: [&str; 8] =
    ["group", "samples", "whitelist", "ratio", "priority", "open", "threshold", "window"];

/// The settings among the fields of a mapping, each with the value that it is written as.
///
/// # Errors
/// If one is misspelt.
pub fn read_settings(fields: &Node) -> Result<Vec<(Setting, &Node)>, ValueError> {
    let read = |Entry { key, value, .. }: &Entry| {
        Ok(Some(match key.as_str() {
            "group" => Setting::Group(value.read()?),
            "samples" => {
                Setting::Samples(value.read::<Vec<Name>>()?.into_iter().map(Ware::from).collect())
            }
            "whitelist" => Setting::Whitelist(value.read()?),
            "ratio" => {
                value.parse("items to the left and to the right, such as `2:1`", |text| {
                    let (left, right) = text.split_once([':', ','])?;
                    let count = |text: &str| text.trim().parse().ok().map(Count);
                    Some(Setting::Ratio(count(left)?, count(right)?))
                })?
            }
            "priority" => Setting::Priority(value.choice(&[
                ("left", Some(Hand::Left)),
                ("right", Some(Hand::Right)),
                ("none", None),
            ])?),
            "open" => Setting::Open(value.read()?),
            "threshold" => Setting::Threshold(value.read()?),
            "window" => Setting::Window(value.read()?),
            _ => return Ok(None),
        }))
    };
    let entries = fields.entries().iter();
    entries.filter_map(|entry| read(entry).map(|s| Some((s?, &entry.value))).transpose()).collect()
}

/// The face of a block with this front that a key names: a side such as `left`, or else `up`, `down`
/// or a point of the compass.
///
/// # Errors
/// If it names none.
pub fn read_face(entry: &Entry, front: Face) -> Result<Face, ValueError> {
    let sides = [
        ("front", Side::Front),
        ("back", Side::Back),
        ("left", Side::Left),
        ("right", Side::Right),
    ];
    let sides = sides.into_iter().filter_map(|(name, side)| Some((name, side.face(front)?)));
    let faces: Vec<_> = sides.chain(Face::ALL.map(|face| (face.name(), face))).collect();
    entry.key_node().choice(&faces)
}
