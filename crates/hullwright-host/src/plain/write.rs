//! From a value to a host's own, by way of its bytes.

use serde::{Deserialize, Serialize};

use crate::schema::{Idiom, Schema, Shape, Sort};

/// A tile, or a position in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// How far east.
    pub x: f64,
    /// How far north.
    pub y: f64,
    /// The deck.
    pub deck: i16,
    /// The grid.
    pub grid: u16,
    /// Whether x and y are always whole.
    pub is_tile: bool,
}

/// Is told of a value piece by piece.
#[expect(missing_docs, reason = "each is named for the piece")]
pub trait Sink {
    fn null(&mut self);
    fn bool(&mut self, value: bool);
    fn int(&mut self, value: i128);
    fn float(&mut self, value: f64);
    fn text(&mut self, value: &str);
    /// The name of a variant.
    fn word(&mut self, value: &'static str);
    fn bytes(&mut self, value: &[u8]);
    fn point(&mut self, value: Point);
    /// Some JSON text.
    fn json(&mut self, value: &str);
    fn begin_list(&mut self);
    fn end_list(&mut self);
    fn begin_dictionary(&mut self);
    /// The key of the value that comes next.
    fn field(&mut self, key: &'static str);
    /// The same for a key that is data.
    fn key(&mut self, key: &str);
    fn end_dictionary(&mut self);
}

/// Tells a sink of a value whose type the [`Schema`] has, at this shape.
pub fn write<T: Serialize>(value: &T, shape: &Shape, sink: &mut impl Sink) {
    Reader { schema: Schema::get(), bytes: &super::to_bytes(value), sink }.value(shape);
}

struct Reader<'b, S> {
    schema: &'static Schema,
    bytes: &'b [u8],
    sink: &'b mut S,
}

impl<'b, S: Sink> Reader<'b, S> {
    fn take<T: Deserialize<'b>>(&mut self) -> T {
        let (value, rest) =
            postcard::take_from_bytes(self.bytes).expect("the bytes are of this shape");
        self.bytes = rest;
        value
    }

    /// Takes a value, and tells the sink of it.
    fn pass<T: Deserialize<'b>>(&mut self, tell: impl FnOnce(&mut S, T)) {
        let value = self.take();
        tell(self.sink, value);
    }

    fn list<'s>(&mut self, shapes: impl Iterator<Item = &'s Shape>) {
        self.sink.begin_list();
        shapes.for_each(|shape| self.value(shape));
        self.sink.end_list();
    }

    fn value(&mut self, shape: &Shape) {
        match shape {
            Shape::Bool => self.pass(S::bool),
            Shape::Int { bits: 8, is_signed: true } => {
                self.pass(|sink, it: i8| sink.int(it.into()))
            }
            Shape::Int { bits: 8, .. } => self.pass(|sink, it: u8| sink.int(it.into())),
            Shape::Int { is_signed: true, .. } => self.pass(|sink, it: i64| sink.int(it.into())),
            Shape::Int { .. } => self.pass(|sink, it: u64| sink.int(it.into())),
            Shape::F32 => self.pass(|sink, it: f32| sink.float(it.into())),
            Shape::F64 => self.pass(S::float),
            Shape::Text => self.pass(S::text),
            Shape::Bytes => self.pass(S::bytes),
            Shape::Option(inner) => {
                if self.take() {
                    self.value(inner)
                } else {
                    self.sink.null()
                }
            }
            Shape::List(item) => {
                let length = self.take();
                self.list(std::iter::repeat_n(&**item, length));
            }
            Shape::Map(key, value) if **key == Shape::Text => {
                self.sink.begin_dictionary();
                for _ in 0..self.take::<usize>() {
                    self.pass(S::key);
                    self.value(value);
                }
                self.sink.end_dictionary();
            }
            Shape::Map(key, value) => {
                self.sink.begin_list();
                (0..self.take::<usize>()).for_each(|_| self.list([&**key, &**value].into_iter()));
                self.sink.end_list();
            }
            Shape::Tuple(parts) => self.list(parts.iter()),
            &Shape::Idiom(idiom) => self.idiom(idiom),
            &Shape::Defined(id) => {
                let definition = &self.schema[id];
                let is_enum = matches!(definition.sort, Sort::Word | Sort::Union);
                let variant = &definition.variants[if is_enum { self.take() } else { 0 }];
                if definition.sort == Sort::Word {
                    return self.sink.word(&variant.key);
                } else if definition.sort == Sort::Id || definition.name == "Value" {
                    return self.value(&variant.fields[0].shape);
                }
                self.sink.begin_dictionary();
                if is_enum {
                    self.sink.field("type");
                    self.sink.word(&variant.key);
                }
                for field in &variant.fields {
                    self.sink.field(&field.key);
                    self.value(&field.shape);
                }
                self.sink.end_dictionary();
            }
        }
    }

    fn idiom(&mut self, idiom: Idiom) {
        match idiom {
            Idiom::Fixed { parts, .. } => {
                self.pass(|sink, it: i64| sink.float(it as f64 / f64::from(parts)))
            }
            Idiom::Entity => {
                self.pass(|sink, entity| sink.int(super::entity_number(entity).into()))
            }
            Idiom::Tile | Idiom::Position => {
                let ((grid, deck, x, y), is_tile) = (self.take(), idiom == Idiom::Tile);
                let [x, y] = [x, y].map(if is_tile { f64::from } else { super::tiles });
                self.sink.point(Point { x, y, deck, grid, is_tile });
            }
            Idiom::Hash => {
                self.pass(|sink, hash: hullwright::world::StateHash| sink.text(&hash.to_string()))
            }
            Idiom::Tree => self.pass(S::json),
        }
    }
}
