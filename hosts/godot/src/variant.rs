//! Between Godot's values and Hullwright's. Godot's y points down, so every vector is flipped on its way.

use std::cell::RefCell;

use base64::Engine;
use foldhash::HashMap;
use godot::classes::{Image, ImageTexture, Json, image::Format};
use godot::prelude::*;
use hullwright_host::Pixels;
use hullwright_host::plain::{self, Point, Sink};
use hullwright_host::schema::Schema;
use serde_json::{Value, json};

/// A dictionary can hold itself.
const DEPTH: usize = 64;

pub(crate) fn tile(at: Vector2i) -> Value {
    json!([at.x, -i64::from(at.y)])
}

/// Its first and its last tile.
pub(crate) fn corners(rect: Rect2i) -> [Value; 2] {
    let rect = rect.abs();
    [tile(rect.position), tile(rect.end() - Vector2i::ONE)]
}

/// What Hullwright has no form for becomes its name, so that the error says what it was.
pub(crate) fn to_json(value: &Variant) -> Value {
    convert(value, DEPTH)
}

fn convert(value: &Variant, depth: usize) -> Value {
    let Some(depth) = depth.checked_sub(1) else { return json!({"nested too deep": null}) };
    match value.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => value.to::<bool>().into(),
        VariantType::INT => value.to::<i64>().into(),
        VariantType::FLOAT => value.to::<f64>().into(),
        VariantType::STRING | VariantType::STRING_NAME => value.to_string().into(),
        VariantType::VECTOR2I => tile(value.to()),
        VariantType::VECTOR2 => {
            let at = value.to::<Vector2>();
            json!([at.x, -at.y])
        }
        VariantType::VECTOR4I | VariantType::VECTOR4 => {
            let at =
                value.try_to::<Vector4>().unwrap_or_else(|_| value.to::<Vector4i>().to_vector4());
            json!([at.x, -at.y, at.z, at.w])
        }
        VariantType::RECT2I => json!(corners(value.to())),
        VariantType::PACKED_BYTE_ARRAY => {
            json!({"base64": base64::prelude::BASE64_STANDARD.encode(value.to::<PackedByteArray>().as_slice())})
        }
        VariantType::PACKED_STRING_ARRAY => {
            value.to::<PackedStringArray>().as_slice().iter().map(GString::to_string).collect()
        }
        VariantType::ARRAY => {
            value.to::<AnyArray>().iter_shared().map(|item| convert(&item, depth)).collect()
        }
        VariantType::DICTIONARY => {
            let entries = value.to::<AnyDictionary>();
            entries
                .iter_shared()
                .map(|(key, item)| (key.to_string(), convert(&item, depth)))
                .collect()
        }
        other => json!({format!("{other:?}"): null}),
    }
}

/// The fields that content gives a script.
pub(crate) fn from_json(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(on) => on.to_variant(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or(0.0).to_variant(), |it| it.to_variant()),
        Value::String(text) => text.to_variant(),
        Value::Array(items) => VarArray::from_iter(items.iter().map(from_json)).to_variant(),
        Value::Object(entries) => {
            let mut all = VarDictionary::new();
            entries.iter().for_each(|(key, item)| all.set(&key.to_variant(), &from_json(item)));
            all.to_variant()
        }
    }
}

/// A value of a type that crosses to hosts.
pub(crate) fn from_plain<T: serde::Serialize>(value: &T) -> Variant {
    WORDS.with_borrow_mut(|words| {
        let mut builder = Builder { words, open: Vec::new(), whole: Variant::nil() };
        plain::write(value, &Schema::get().shape_of::<T>(), &mut builder);
        builder.whole
    })
}

thread_local! {
    /// Keys and names of variants, by the address of their text and whether they are keys. Making a string costs more than all else.
    static WORDS: RefCell<HashMap<(usize, bool), Variant>> = RefCell::default();
}

/// Godot's values must be gone before it unloads the addon.
pub(crate) fn forget_words() {
    WORDS.take();
}

enum Open {
    List(VarArray),
    Dictionary(VarDictionary, Variant),
}

struct Builder<'w> {
    words: &'w mut HashMap<(usize, bool), Variant>,
    open: Vec<Open>,
    whole: Variant,
}

impl Builder<'_> {
    fn put(&mut self, value: Variant) {
        match self.open.last_mut() {
            Some(Open::List(items)) => items.push(&value),
            Some(Open::Dictionary(entries, key)) => entries.set(&*key, &value),
            None => self.whole = value,
        }
    }

    fn set_key(&mut self, new: Variant) {
        if let Some(Open::Dictionary(_, key)) = self.open.last_mut() {
            *key = new;
        }
    }

    fn close(&mut self) {
        match self.open.pop() {
            Some(Open::List(items)) => self.put(items.to_variant()),
            Some(Open::Dictionary(entries, _)) => self.put(entries.to_variant()),
            None => {}
        }
    }
}

impl Sink for Builder<'_> {
    fn null(&mut self) {
        self.put(Variant::nil());
    }

    fn bool(&mut self, value: bool) {
        self.put(value.to_variant());
    }

    fn int(&mut self, value: i128) {
        self.put(i64::try_from(value).unwrap_or(i64::MAX).to_variant());
    }

    fn float(&mut self, value: f64) {
        self.put(value.to_variant());
    }

    fn text(&mut self, value: &str) {
        self.put(value.to_variant());
    }

    fn word(&mut self, value: &'static str) {
        let word = self
            .words
            .entry((value.as_ptr().addr(), false))
            .or_insert_with(|| value.to_variant())
            .clone();
        self.put(word);
    }

    fn bytes(&mut self, value: &[u8]) {
        self.put(PackedByteArray::from(value).to_variant());
    }

    fn point(&mut self, Point { x, y, deck, grid, is_tile }: Point) {
        self.put(match (is_tile, (deck, grid) == (0, 0)) {
            (true, true) => Vector2i::new(x as i32, -y as i32).to_variant(),
            (true, false) => {
                Vector4i::new(x as i32, -y as i32, deck.into(), grid.into()).to_variant()
            }
            (false, true) => Vector2::new(x as f32, -y as f32).to_variant(),
            (false, false) => {
                Vector4::new(x as f32, -y as f32, deck.into(), grid.into()).to_variant()
            }
        });
    }

    fn json(&mut self, value: &str) {
        self.put(Json::parse_string(value));
    }

    fn begin_list(&mut self) {
        self.open.push(Open::List(VarArray::new()));
    }

    fn end_list(&mut self) {
        self.close();
    }

    fn begin_dictionary(&mut self) {
        self.open.push(Open::Dictionary(VarDictionary::new(), Variant::nil()));
    }

    fn field(&mut self, key: &'static str) {
        // GDScript's `event.type` looks a `StringName` up, whose hash is kept with it.
        let key = self
            .words
            .entry((key.as_ptr().addr(), true))
            .or_insert_with(|| StringName::from(key).to_variant())
            .clone();
        self.set_key(key);
    }

    fn key(&mut self, key: &str) {
        self.set_key(key.to_variant());
    }

    fn end_dictionary(&mut self) {
        self.close();
    }
}

pub(crate) fn texture(Pixels { width, height, rgba }: Pixels) -> Option<Gd<ImageTexture>> {
    let image =
        Image::create_from_data(width as i32, height as i32, false, Format::RGBA8, &rgba.into())?;
    ImageTexture::create_from_image(&image)
}
