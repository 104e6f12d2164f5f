use hullwright_content::{Content, Image, Node, Problem, ValueError};
use hullwright_core::{Count, Name, NameMap};

use super::Rules;

/// A `stack` prototype.
#[derive(Clone, Copy, Debug)]
pub struct StackDef {
    /// Its name, as a Fluent id.
    pub name: Name,
    /// Its picture.
    pub icon: Option<Image>,
    /// The entity that a split makes.
    pub spawn: Option<Name>,
    /// The most that one stack holds.
    pub max: Count,
}

/// A tool quality: a `tool` prototype.
#[derive(Clone, Copy, Debug)]
pub struct QualityDef {
    /// What such a tool is called, as a Fluent id.
    pub tool_name: Name,
    /// Its picture.
    pub icon: Option<Image>,
    /// A typical tool.
    pub spawn: Option<Name>,
}

/// A `tile` prototype.
#[derive(Clone, Copy, Debug)]
pub struct FloorDef {
    /// Its id.
    pub id: Name,
    /// Whether it is open to space, as a lattice is.
    pub is_space: bool,
    /// Whether it leaves pipes and cables uncovered.
    pub is_subfloor: bool,
    /// Whether it carries a wall.
    pub is_sturdy: bool,
}

/// An `attachment` prototype: what is known about one key of the data that rides along with items.
#[derive(Clone, Copy, Debug, Default)]
pub struct AttachmentDef {
    /// Whether nobody in the world can tell that it is there.
    pub is_hidden: bool,
    /// Whether crew leave alone an item on which they see it.
    pub is_shunned: bool,
    /// What someone who sees it is told, as a Fluent id.
    pub examine: Option<Name>,
}

/// The small kinds that entities and graphs refer to.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    stacks: NameMap<StackDef>,
    qualities: NameMap<QualityDef>,
    floors: NameMap<FloorDef>,
    attachments: NameMap<AttachmentDef>,
}

impl Catalog {
    pub(crate) fn read(content: &Content, problems: &mut Vec<Problem>) -> Self {
        let stacks = read_kind(content, "stack", problems, |id, fields| {
            Ok(StackDef {
                name: fields.field_or("name", id)?,
                icon: fields.optional("icon")?,
                spawn: fields.optional("spawn")?,
                max: fields.field_or("maxCount", Count::MAX)?.max(Count::ONE),
            })
        });
        let qualities = read_kind(content, "tool", problems, |id, fields| {
            Ok(QualityDef {
                tool_name: fields.field_or("toolName", id)?,
                icon: fields.optional("icon")?,
                spawn: fields.optional("spawn")?,
            })
        });
        let mut floors = read_kind(content, "tile", problems, |id, fields| {
            Ok(FloorDef {
                id,
                is_space: fields.field("isSpace")?,
                is_subfloor: fields.field("isSubfloor")?,
                is_sturdy: fields.field_or("sturdy", true)?,
            })
        });
        let id = Rules::FLOOR.into();
        floors.insert(id, FloorDef { id, is_space: false, is_subfloor: true, is_sturdy: true });
        let attachments = read_kind(content, "attachment", problems, |_, fields| {
            Ok(AttachmentDef {
                is_hidden: fields.field("hidden")?,
                is_shunned: fields.field("shunned")?,
                examine: fields.optional("examine")?,
            })
        });
        Self { stacks, qualities, floors, attachments }
    }

    /// What is known about a key of attached data. Keys work without a prototype, and are then visible.
    pub fn attachment(&self, key: Name) -> AttachmentDef {
        self.attachments.get(&key).copied().unwrap_or_default()
    }

    /// The stack with this id.
    pub fn stack(&self, id: Name) -> Option<&StackDef> {
        self.stacks.get(&id)
    }

    /// The tool quality with this id. Qualities work without a prototype, as they did in 2021.
    pub fn quality(&self, id: Name) -> QualityDef {
        self.qualities.get(&id).copied().unwrap_or_else(|| {
            const FIXED: [&str; 6] =
                ["Anchoring", "Prying", "Screwing", "Cutting", "Welding", "Multitool"];
            let named = FIXED.contains(&id.as_str()).then(|| format!("hullwright-tool-{id}"));
            QualityDef {
                tool_name: named.as_deref().map_or(id, Name::new),
                icon: None,
                spawn: None,
            }
        })
    }

    /// The floor with this id.
    pub fn floor(&self, id: Name) -> Option<&FloorDef> {
        self.floors.get(&id)
    }

    /// The ids of all floors, sorted.
    pub fn floor_ids(&self) -> Vec<Name> {
        let mut ids: Vec<_> = self.floors.keys().copied().collect();
        ids.sort_unstable();
        ids
    }
}

fn read_kind<T>(
    content: &Content,
    kind: &str,
    problems: &mut Vec<Problem>,
    read: impl Fn(Name, &Node) -> Result<T, ValueError>,
) -> NameMap<T> {
    let mut all = NameMap::default();
    for prototype in content.of_kind(kind).filter(|prototype| prototype.is_usable()) {
        let id = prototype.id();
        match read(id, prototype.fields()) {
            Ok(def) => _ = all.insert(id, def),
            Err(error) => problems.push(
                Problem::error(format!("{kind} `{id}`: {error}")).at(content.locate(error.span)),
            ),
        }
    }
    all
}
