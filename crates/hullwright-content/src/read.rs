//! Gives types to [`Node`]s, by the game's rules for each type.

use hullwright_core::{Angle, Count, Decimal, Kelvin, Length, Name, Quantity, Seconds, Value};

use crate::{Node, Shape, Span};

/// A value that cannot be read as the type that its field has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct ValueError {
    /// What is wrong.
    pub fault: ValueFault,
    /// Where the value is, or the mapping that lacks it.
    pub span: Span,
}

/// What is wrong in a [`ValueError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueFault {
    /// A required field is absent or null.
    #[error("the field `{0}` is missing")]
    Missing(Name),
    /// A scalar does not spell what was expected.
    #[error("expected {expected}, found `{found}`")]
    Spelling {
        /// What would have been right.
        expected: String,
        /// The text.
        found: Name,
    },
    /// A list stands where a scalar belongs, or the like.
    #[error("expected {expected}, found {found}")]
    Shape {
        /// What would have been right.
        expected: String,
        /// What is there.
        found: &'static str,
    },
}

/// A type that a field can have.
pub trait FromNode: Sized {
    /// Reads the value.
    ///
    /// # Errors
    /// If the node does not hold one.
    fn from_node(node: &Node) -> Result<Self, ValueError>;
}

impl Node {
    /// Reads this node as a `T`.
    pub fn read<T: FromNode>(&self) -> Result<T, ValueError> {
        T::from_node(self)
    }

    /// Reads the field `key`, which may be absent or null.
    pub fn optional<T: FromNode>(&self, key: &str) -> Result<Option<T>, ValueError> {
        if matches!(self.shape, Shape::Text(_) | Shape::List(_)) {
            return Err(self.expected("`key: value` pairs"));
        }
        self.get(key).filter(|value| !value.is_null()).map(T::from_node).transpose()
    }

    /// Reads the field `key`, which must be there.
    pub fn required<T: FromNode>(&self, key: &str) -> Result<T, ValueError> {
        self.optional(key)?
            .ok_or_else(|| ValueError { fault: ValueFault::Missing(key.into()), span: self.span })
    }

    /// Reads the field `key`, or gives `default` if it is absent or null.
    pub fn field_or<T: FromNode>(&self, key: &str, default: T) -> Result<T, ValueError> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    /// Reads the field `key`, or gives the type's default if it is absent or null.
    pub fn field<T: FromNode + Default>(&self, key: &str) -> Result<T, ValueError> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    /// Reads the mapping under `key` as pairs, in the order written; none if it is absent.
    pub fn pairs<T: FromNode>(&self, key: &str) -> Result<Vec<(Name, T)>, ValueError> {
        let Some(map) = self.optional::<Node>(key)? else { return Ok(Vec::new()) };
        if map.text().is_some() || !map.items().is_empty() {
            return Err(map.expected("`key: value` pairs"));
        }
        map.entries().iter().map(|entry| Ok((entry.key, entry.value.read()?))).collect()
    }

    /// Reads this scalar as one of `choices`, in any case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, ValueError> {
        let text = self.text().unwrap_or_default();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
            self.expected(format!("one of {}", names.join(", ")))
        })
    }

    /// Reads a set of flags: a list of names, or names joined by commas.
    pub fn flags(&self) -> Result<Vec<&'static str>, ValueError> {
        let names: Vec<Name> = self.read()?;
        Ok(names.iter().flat_map(|name| name.as_str().split(',')).map(str::trim).collect())
    }

    /// Reads this scalar with `parse`; `expected` describes it if that gives nothing.
    pub fn parse<T>(
        &self,
        expected: &str,
        parse: impl FnOnce(&'static str) -> Option<T>,
    ) -> Result<T, ValueError> {
        self.text().and_then(|text| parse(text.as_str())).ok_or_else(|| self.expected(expected))
    }

    /// The error for finding this node where `expected` belongs.
    pub fn expected(&self, expected: impl Into<String>) -> ValueError {
        let expected = expected.into();
        let fault = match self.shape {
            Shape::Text(found) => ValueFault::Spelling { expected, found },
            Shape::Null => ValueFault::Shape { expected, found: "nothing" },
            Shape::List(_) => ValueFault::Shape { expected, found: "a list" },
            Shape::Map(_) => ValueFault::Shape { expected, found: "a mapping" },
        };
        ValueError { fault, span: self.span }
    }
}

macro_rules! scalars {
    ($($kind:ty: $expected:literal, $parse:expr;)*) => {$(
        impl FromNode for $kind {
            fn from_node(node: &Node) -> Result<Self, ValueError> {
                node.parse($expected, $parse)
            }
        }
    )*};
}

scalars! {
    bool: "`true` or `false`", parse_bool;
    i64: "a whole number", |text| text.parse().ok();
    u32: "a whole number, 0 or more", |text| text.parse().ok();
    Count: "a whole number, 0 or more", |text| text.parse().ok().map(Count);
    Decimal: "a number such as 2.5", decimal;
    Quantity: "a number such as 2.5", |text| decimal(text).map(Quantity::from);
    Length: "a number such as 2.5", |text| decimal(text).map(Length::from);
    Kelvin: "a temperature in kelvin", |text| decimal(text).map(Kelvin);
    Seconds: "a time such as 2.5, 30s or 1m", parse_time;
    Angle: "an angle such as 90 or 1.57rad", parse_angle;
    Value: "a single value", |text| Some(parse_value(text));
}

fn decimal(text: &str) -> Option<Decimal> {
    text.parse().ok()
}

fn parse_bool(text: &str) -> Option<bool> {
    [false, true].into_iter().find(|&b| text.eq_ignore_ascii_case(if b { "true" } else { "false" }))
}

fn parse_time(text: &str) -> Option<Seconds> {
    let units = [(['s', 'S'], 1), (['m', 'M'], 60), (['h', 'H'], 3600)];
    let with_unit = units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (number, size) = with_unit.unwrap_or((text, 1));
    let number = Some(number).filter(|number| !number.ends_with(' '))?;
    Some(Seconds(Decimal::from_millionths(decimal(number)?.millionths().saturating_mul(size))))
}

fn parse_angle(text: &str) -> Option<Angle> {
    let degrees = match text.strip_suffix("rad") {
        Some(radians) => {
            Decimal::from_millionths((decimal(radians)?.millionths() as f64).to_degrees() as i64)
        }
        None => decimal(text)?,
    };
    Some(Angle::from_degrees(degrees))
}

fn parse_value(text: &str) -> Value {
    let typed = parse_bool(text).map(Value::Bool).or_else(|| text.parse().ok().map(Value::Int));
    typed.unwrap_or_else(|| text.into())
}

/// A width and a height, such as `3,2`.
impl FromNode for hullwright_core::Footprint {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let side =
            |side: Decimal| (1..=Self::LONGEST_SIDE).find(|&n| Decimal::whole(n.into()) == side);
        let sides = node.read::<[Decimal; 2]>().ok().map(|sides| sides.map(side));
        sides.and_then(|[width, height]| Self::new(width?, height?)).ok_or_else(|| {
            node.expected(format!(
                "a width and a height from 1 to {}, such as `3,2`",
                Self::LONGEST_SIDE
            ))
        })
    }
}

impl FromNode for Name {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        node.text().ok_or_else(|| node.expected("a name"))
    }
}

impl FromNode for Node {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        Ok(node.clone())
    }
}

/// A list. One bare scalar counts as a list of one, and null or `{}` as an empty one.
impl<T: FromNode> FromNode for Vec<T> {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        match &node.shape {
            Shape::Text(_) => Ok(vec![node.read()?]),
            Shape::Map(entries) if !entries.is_empty() || node.tag.is_some() => {
                Err(node.expected("a list, with `- ` before each item"))
            }
            _ => node.items().iter().map(T::from_node).collect(),
        }
    }
}

/// A vector or a box: numbers in one scalar, with `,` or `x` between them.
impl<const N: usize> FromNode for [Decimal; N] {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let numbers = |text: Name| text.split([',', 'x']).map(decimal).collect::<Option<Vec<_>>>();
        let array = node.text().and_then(numbers).and_then(|numbers| numbers.try_into().ok());
        array.ok_or_else(|| node.expected(format!("{N} numbers with commas between them")))
    }
}

/// Names a picture, such as the icon of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Image {
    /// A whole image file.
    File(Name),
    /// One state of an RSI.
    State {
        /// The path of the RSI.
        sprite: Name,
        /// The state.
        state: Name,
    },
    /// The icon of an entity prototype.
    Entity(Name),
}

impl FromNode for Image {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        if let Some(path) = node.text() {
            return Ok(Self::File(path));
        }
        match node.optional("entity")? {
            Some(entity) => Ok(Self::Entity(entity)),
            None => {
                Ok(Self::State { sprite: node.required("sprite")?, state: node.required("state")? })
            }
        }
    }
}
