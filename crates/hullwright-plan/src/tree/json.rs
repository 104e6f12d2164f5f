//! The JSON form of trees.

use hullwright_core::{Count, Name, closest};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value, json};

use super::{Leaf, Tree};

const INTERACT: &str = "_interact_object";
const PLAN: &str = "_plan";

/// Why some JSON is no tree.
#[derive(Debug, thiserror::Error)]
pub enum TreeError {
    /// It is not JSON.
    #[error("{0}")]
    Syntax(#[from] serde_json::Error),
    /// A node has no such field, or one of the wrong sort.
    #[error("the node at `{at}` needs {wanted}")]
    Node {
        /// The path to it, such as `/children/1`.
        at: String,
        /// What is wrong.
        wanted: String,
    },
    /// It has more than [`Tree::DEPTH`] levels.
    #[error("the tree is over the limit of {} levels", Tree::DEPTH)]
    TooDeep,
}

fn with_count(mut fields: Value, key: &str, count: Count) -> Value {
    if count != Count::ONE {
        fields[key] = count.0.into();
    }
    fields
}

fn split(items: &str) -> Vec<Name> {
    items.split(',').map(str::trim).filter(|item| !item.is_empty()).map(Name::new).collect()
}

fn sub(btf: &str, args: Value) -> Value {
    json!({"btf": btf, "type": "SUB", "args": args})
}

impl Tree {
    /// It as JSON. A `count` or `times` of 1 is left out.
    pub fn to_json(&self) -> Value {
        let children = || Value::from_iter(self.children().iter().map(Self::to_json));
        let branch = |kind: &str, name: &str| {
            // `json!` would copy the children, once for each level above them.
            Value::from_iter([
                ("type", kind.into()),
                ("name", name.into()),
                ("children", children()),
            ])
        };
        match self {
            Self::Priority(name, _) => branch("P", name),
            Self::Sequence(name, _) => branch("S", name),
            Self::Leaf(Leaf::Get { object, count, dist }) => {
                let args = json!({"action": "get", "object": object, "dist": dist});
                sub(INTERACT, with_count(args, "count", *count))
            }
            Self::Leaf(Leaf::Plan { object, count }) => {
                sub(PLAN, with_count(json!({"object": object}), "count", *count))
            }
            Self::Leaf(Leaf::Call { btf, args }) => sub(btf, args.clone()),
            Self::Leaf(Leaf::Combine { items, recipe, times }) => {
                let joined = Vec::from_iter(items.iter().map(|item| &**item)).join(",");
                let items = if split(&joined) == *items { json!(joined) } else { json!(items) };
                let mut fields = json!({"items": items, "type": "COMBINE_ACTION"});
                if let Some(recipe) = recipe {
                    fields["recipe"] = recipe.as_str().into();
                }
                with_count(fields, "times", *times)
            }
        }
    }

    /// Reads a tree from JSON text.
    ///
    /// # Errors
    /// What is wrong, and where.
    pub fn from_json(text: &str) -> Result<Self, TreeError> {
        Self::from_value(&serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
    }

    fn from_value(value: &Value) -> Result<Self, TreeError> {
        let tree = read(value, "")?;
        if tree.is_too_deep() { Err(TreeError::TooDeep) } else { Ok(tree) }
    }
}

struct Fields<'v> {
    at: &'v str,
    map: Option<&'v Map<String, Value>>,
}

impl<'v> Fields<'v> {
    fn error(&self, wanted: String) -> TreeError {
        TreeError::Node { at: if self.at.is_empty() { "/" } else { self.at }.into(), wanted }
    }

    fn optional<T>(
        &self,
        key: &str,
        sort: &str,
        read: impl FnOnce(&'v Value) -> Option<T>,
    ) -> Result<Option<T>, TreeError> {
        let value = self.map.and_then(|map| map.get(key));
        let mut keys = self.map.filter(|_| value.is_none()).into_iter().flat_map(Map::keys);
        if let Some(slip) = keys.find(|other| closest(other, [key]).is_some()) {
            return Err(self.error(format!("`{key}` where it has `{slip}`")));
        }
        value
            .map(|value| read(value).ok_or_else(|| self.error(format!("{sort} as `{key}`"))))
            .transpose()
    }

    fn optional_name(&self, key: &str) -> Result<Option<Name>, TreeError> {
        self.optional(key, "text", |value| value.as_str().map(Name::new))
    }

    fn name(&self, key: &str) -> Result<Name, TreeError> {
        self.optional_name(key)?.ok_or_else(|| self.error(format!("the field `{key}`")))
    }

    fn count(&self, key: &str) -> Result<Count, TreeError> {
        let count =
            self.optional(key, "a whole number above 0", |v| v.as_u64().filter(|&n| n > 0))?;
        Ok(count.map_or(Count::ONE, Count))
    }
}

fn read(value: &Value, at: &str) -> Result<Tree, TreeError> {
    let fields = Fields { at, map: value.as_object() };
    let children = || {
        let list = fields.optional("children", "a list", Value::as_array)?;
        let list = list.ok_or_else(|| fields.error("the field `children`".into()))?;
        let read_child = |(n, child)| read(child, &format!("{at}/children/{n}"));
        list.iter().enumerate().map(read_child).collect::<Result<Vec<_>, _>>()
    };
    Ok(match fields.name("type")?.as_str() {
        "P" => Tree::Priority(fields.optional_name("name")?.unwrap_or_default(), children()?),
        "S" => Tree::Sequence(fields.optional_name("name")?.unwrap_or_default(), children()?),
        "SUB" => read_sub(fields.name("btf")?, &value["args"], at)?.into(),
        "COMBINE_ACTION" => {
            let listed = Vec::deserialize(&value["items"])
                .or_else(|_| fields.name("items").map(|items| split(&items)));
            Tree::Leaf(Leaf::Combine {
                items: listed?,
                recipe: fields.optional_name("recipe")?,
                times: fields.count("times")?,
            })
        }
        other => {
            let wanted = format!("the type `P`, `S`, `SUB` or `COMBINE_ACTION`, not `{other}`");
            return Err(fields.error(wanted));
        }
    })
}

fn read_sub(btf: Name, args: &Value, at: &str) -> Result<Leaf, TreeError> {
    let fields = Fields { at: &format!("{at}/args"), map: args.as_object() };
    Ok(match btf.as_str() {
        INTERACT if fields.name("action")? == "get" => {
            let tiles = |value: &Value| value.as_f64().filter(|&n| n >= 0.0).map(|n| n as u32);
            Leaf::Get {
                object: fields.name("object")?,
                count: fields.count("count")?,
                dist: fields.optional("dist", "a distance", tiles)?.unwrap_or(Leaf::DIST),
            }
        }
        PLAN => Leaf::Plan { object: fields.name("object")?, count: fields.count("count")? },
        _ => Leaf::Call { btf, args: args.clone() },
    })
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => self.to_json().serialize(serializer),
            false => self.to_json().to_string().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tree = match deserializer.is_human_readable() {
            true => Self::from_value(&Value::deserialize(deserializer)?),
            false => Self::from_json(&String::deserialize(deserializer)?),
        };
        tree.map_err(de::Error::custom)
    }
}
