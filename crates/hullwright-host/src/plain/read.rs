//! From JSON to a value, by way of its bytes.

use base64::Engine;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::schema::{Definition, Idiom, Schema, Shape, Sort, Variant};
use crate::{Call, Query};

/// What is wrong with a value, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", if path.is_empty() { String::new() } else { format!("in `{}`: ", path.join(".")) })]
pub struct PlainError {
    path: Vec<String>,
    problem: String,
}

fn problem(problem: String) -> PlainError {
    PlainError { path: Vec::new(), problem }
}

fn expected(what: &str, found: &Value) -> PlainError {
    problem(format!("expected {what}, not {:.60}", found.to_string()))
}

fn unknown<'k>(
    what: &str,
    typed: &str,
    known: impl Iterator<Item = &'k str> + Clone,
) -> PlainError {
    problem(match hullwright::closest(typed, known.clone()) {
        Some(meant) => format!("there is no {what} `{typed:.60}`; did you mean `{meant}`?"),
        None => format!(
            "there is no {what} `{typed:.60}`; there are {}",
            Vec::from_iter(known).join(", ")
        ),
    })
}

fn within(part: impl ToString) -> impl FnOnce(PlainError) -> PlainError {
    move |mut error| {
        error.path.insert(0, part.to_string());
        error
    }
}

/// Reads a type that the [`Schema`] has.
///
/// # Errors
/// If a field is unknown, missing or of another type.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, PlainError> {
    let mut writer = Writer { schema: Schema::get(), bytes: Vec::new() };
    writer.value(&writer.schema.shape_of::<T>(), value)?;
    postcard::from_bytes(&writer.bytes)
        .map_err(|_| problem("it holds a value that cannot be".into()))
}

/// Reads a call, which may also be a bare command or query.
///
/// # Errors
/// As [`read()`].
pub fn read_call(value: &Value) -> Result<Call, PlainError> {
    let (schema, key) = (Schema::get(), value["type"].as_str().or(value.as_str()));
    let all = [
        schema.variants_of::<Call>(),
        schema.variants_of::<Query>(),
        schema.variants_of::<hullwright::world::Command>(),
    ];
    let all = all.map(|variants| variants.iter().map(|own| own.key.as_str()));
    match key.map(|key| all.iter().position(|own| own.clone().any(|it| it == key)).ok_or(key)) {
        Some(Ok(0)) | None => read(value),
        Some(Ok(1)) => Ok(Call::Ask { query: read(value)? }),
        Some(Ok(_)) => Ok(Call::Apply { command: read(value)? }),
        Some(Err(key)) => Err(unknown("call", key, all.into_iter().flatten())),
    }
}

struct Writer {
    schema: &'static Schema,
    bytes: Vec<u8>,
}

/// Some languages have only one sort of number.
fn whole(value: &Value) -> Option<i128> {
    let float = || value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i128);
    value.as_number()?.as_i128().or_else(float)
}

impl Writer {
    fn put(&mut self, value: impl Serialize) {
        self.bytes =
            postcard::to_extend(&value, std::mem::take(&mut self.bytes)).expect("it is plain data");
    }

    fn int(&mut self, bits: u8, is_signed: bool, value: &Value) -> Result<(), PlainError> {
        let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1 << bits };
        let wanted = || {
            expected(&format!("a whole number from {} to {}", range.start, range.end - 1), value)
        };
        let number = whole(value).filter(|it| range.contains(it)).ok_or_else(wanted)?;
        match (bits, is_signed) {
            (8, _) => self.put(number as u8),
            (_, true) => self.put(number as i64),
            (_, false) => self.put(number as u64),
        }
        Ok(())
    }

    fn fixed(
        &mut self,
        bits: u8,
        parts: u32,
        offset: f64,
        value: &Value,
    ) -> Result<(), PlainError> {
        let scaled = value.as_f64().map(|it| ((it + offset) * f64::from(parts)).round());
        let scaled = scaled.ok_or_else(|| expected("a number", value))?;
        self.int(bits, true, &scaled.into()).map_err(|_| expected("a smaller number", value))
    }

    fn all<'s>(
        &mut self,
        shapes: impl Iterator<Item = &'s Shape>,
        items: &[Value],
    ) -> Result<(), PlainError> {
        shapes
            .zip(items)
            .enumerate()
            .try_for_each(|(n, (shape, item))| self.value(shape, item).map_err(within(n)))
    }

    fn value(&mut self, shape: &Shape, value: &Value) -> Result<(), PlainError> {
        let number = || value.as_f64().ok_or_else(|| expected("a number", value));
        match (shape, value) {
            (Shape::Bool, &Value::Bool(on)) => self.put(on),
            (Shape::Bool, _) => return Err(expected("true or false", value)),
            (&Shape::Int { bits, is_signed }, _) => self.int(bits, is_signed, value)?,
            (Shape::F32, _) => self.put(number()? as f32),
            (Shape::F64, _) => self.put(number()?),
            (Shape::Text | Shape::Bytes, Value::String(text)) => self.put(text),
            (Shape::Text, _) => return Err(expected("text", value)),
            (Shape::Bytes, _) => {
                let decoded = value["base64"]
                    .as_str()
                    .and_then(|it| base64::prelude::BASE64_STANDARD.decode(it).ok());
                self.put(decoded.ok_or_else(|| expected(r#"text, or {"base64": …}"#, value))?);
            }
            (Shape::Option(_), Value::Null) => self.put(false),
            (Shape::Option(inner), _) => {
                self.put(true);
                self.value(inner, value)?;
            }
            (Shape::List(item), Value::Array(items)) => {
                self.put(items.len());
                self.all(std::iter::repeat(&**item), items)?;
            }
            // `{"Steel": 2}` will do for a list of amounts or of pairs.
            (Shape::List(item), Value::Object(entries)) if self.is_pair(item) => {
                self.value(
                    shape,
                    &entries.iter().map(|(key, count)| json!([key, count])).collect(),
                )?;
            }
            (Shape::List(_), _) => return Err(expected("a list", value)),
            (Shape::Map(key_shape, value_shape), Value::Object(entries)) => {
                self.put(entries.len());
                for (key, value) in entries {
                    self.value(key_shape, &key.as_str().into())?;
                    self.value(value_shape, value).map_err(within(key))?;
                }
            }
            (Shape::Map(key, item), _) => {
                self.value(
                    &Shape::List(Box::new(Shape::Tuple(vec![(**key).clone(), (**item).clone()]))),
                    value,
                )?;
            }
            (Shape::Tuple(parts), Value::Array(items)) if items.len() == parts.len() => {
                self.all(parts.iter(), items)?
            }
            (Shape::Tuple(parts), _) => {
                return Err(expected(&format!("a list of {}", parts.len()), value));
            }
            (&Shape::Idiom(idiom), _) => self.idiom(idiom, value)?,
            (&Shape::Defined(id), _) => self.defined(&self.schema[id], value)?,
        }
        Ok(())
    }

    fn is_pair(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Tuple(parts) => matches!(parts[..], [Shape::Text, _]),
            &Shape::Defined(id) => ["Amount", "ContentFile"].contains(&&*self.schema[id].name),
            _ => false,
        }
    }

    fn idiom(&mut self, idiom: Idiom, value: &Value) -> Result<(), PlainError> {
        match idiom {
            Idiom::Fixed { bits, parts } => self.fixed(bits, parts, 0.0, value)?,
            Idiom::Entity => {
                let number =
                    whole(value).and_then(|it| u64::try_from(it).ok()).filter(|&it| it as u32 > 0);
                let number = number.ok_or_else(|| expected("the id of an entity", value))?;
                self.put((number as u32, number >> 32));
            }
            Idiom::Tile | Idiom::Position => {
                let parts = value.as_array().filter(|it| (2..=4).contains(&it.len()));
                let parts = parts.ok_or_else(|| expected("a place such as [1, 0]", value))?;
                self.int(16, false, parts.get(3).unwrap_or(&json!(0)))?;
                self.int(16, true, parts.get(2).unwrap_or(&json!(0)))?;
                for part in &parts[..2] {
                    if idiom == Idiom::Tile {
                        self.int(32, true, part)
                    } else {
                        self.fixed(32, 1000, 0.5, part)
                    }?;
                }
            }
            Idiom::Hash => {
                let hash = value.as_str().and_then(|it| u64::from_str_radix(it, 16).ok());
                self.put(hash.ok_or_else(|| expected("16 hex digits", value))?);
            }
            Idiom::Tree => {
                let text = value.to_string();
                hullwright::plan::tree::Tree::from_json(&text)
                    .map_err(|error| problem(error.to_string()))?;
                self.put(text);
            }
        }
        Ok(())
    }

    fn defined(&mut self, definition: &Definition, value: &Value) -> Result<(), PlainError> {
        let first = &definition.variants[0];
        let longhand = match (&*definition.name, value) {
            ("Place", Value::Array(_)) => Some(json!({"type": "floor", "position": value})),
            ("Request", _) if value.is_string() || value.get("type").is_some() => {
                Some(json!({"goal": value}))
            }
            ("Amount", Value::Array(pair)) if pair.len() == 2 => {
                Some(json!({"item": pair[0], "count": pair[1]}))
            }
            ("ContentFile", Value::Array(pair)) if pair.len() == 2 => {
                Some(json!({"path": pair[0], "contents": pair[1]}))
            }
            ("Value", Value::Bool(_)) => Some(json!({"type": "bool", "value": value})),
            ("Value", Value::Number(_)) => Some(json!({"type": "int", "value": value})),
            ("Value", Value::String(_)) => Some(json!({"type": "text", "value": value})),
            _ => None,
        };
        let value = longhand.as_ref().unwrap_or(value);
        match definition.sort {
            Sort::Id => self.value(&first.fields[0].shape, value),
            Sort::Struct => self.fields(
                first,
                value.as_object().ok_or_else(|| expected("a dictionary", value))?,
                None,
            ),
            Sort::Word | Sort::Union => {
                let key = value.as_str().or(value["type"].as_str());
                let key =
                    key.ok_or_else(|| expected("a name, or a dictionary with a `type`", value))?;
                let keys = definition.variants.iter().map(|own| own.key.as_str());
                let number = keys.clone().position(|own| own == key);
                let number =
                    number.ok_or_else(|| unknown(&definition.name.to_lowercase(), key, keys))?;
                self.put(number);
                self.fields(
                    &definition.variants[number],
                    value.as_object().unwrap_or(&Map::new()),
                    Some("type"),
                )
            }
        }
    }

    fn fields(
        &mut self,
        variant: &Variant,
        given: &Map<String, Value>,
        tag: Option<&str>,
    ) -> Result<(), PlainError> {
        let keys = variant.fields.iter().map(|own| own.key.as_str());
        if let Some(stray) =
            given.keys().find(|&key| Some(&**key) != tag && keys.clone().all(|own| own != key))
        {
            return Err(unknown(&format!("field of `{}` named", variant.key), stray, keys));
        }
        variant.fields.iter().try_for_each(|field| {
            let value = given.get(&field.key).or(field.default.as_ref());
            let value = value.ok_or_else(|| {
                problem(format!("`{}` needs the field `{}`", variant.key, field.key))
            })?;
            self.value(&field.shape, value).map_err(within(&field.key))
        })
    }
}
