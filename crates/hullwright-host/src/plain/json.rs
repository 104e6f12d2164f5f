//! Writes JSON with no tree in between, as a browser reads some for each tick.

use base64::Engine;
use serde::Serialize;

use super::{Point, Sink};
use crate::schema::Schema;

/// A value whose type the [`Schema`] has, as JSON.
pub fn to_json<T: Serialize>(value: &T) -> String {
    let mut json = Json(Vec::new());
    super::write(value, &Schema::get().shape_of::<T>(), &mut json);
    json.0.pop();
    String::from_utf8(json.0).expect("JSON is text")
}

/// Each value is followed by a comma, and the last one's is taken back.
struct Json(Vec<u8>);

impl Json {
    fn raw(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.0.extend_from_slice(part.as_bytes()));
    }

    fn scalar(&mut self, value: impl Serialize, after: u8) {
        serde_json::to_writer(&mut self.0, &value).expect("a vector takes all");
        self.0.push(after);
    }

    fn close(&mut self, bracket: &str) {
        self.0.pop_if(|last| *last == b',');
        self.raw(&[bracket, ","]);
    }
}

impl Sink for Json {
    fn null(&mut self) {
        self.json("null");
    }

    fn bool(&mut self, value: bool) {
        self.scalar(value, b',');
    }

    fn int(&mut self, value: i128) {
        match i64::try_from(value) {
            Ok(small) => self.scalar(small, b','),
            Err(_) => self.scalar(value, b','),
        }
    }

    fn float(&mut self, value: f64) {
        if f64::from(value as i32) == value {
            self.scalar(value as i32, b',')
        } else {
            self.scalar(value, b',')
        }
    }

    fn text(&mut self, value: &str) {
        self.scalar(value, b',');
    }

    fn word(&mut self, value: &'static str) {
        self.raw(&["\"", value, "\","]);
    }

    fn bytes(&mut self, value: &[u8]) {
        self.raw(&[r#"{"base64":""#, &base64::prelude::BASE64_STANDARD.encode(value), "\"},"]);
    }

    fn point(&mut self, Point { x, y, deck, grid, .. }: Point) {
        let length = if grid != 0 { 4 } else { 2 + usize::from(deck != 0) };
        self.begin_list();
        [x, y, deck.into(), grid.into()][..length].iter().for_each(|&part| self.float(part));
        self.end_list();
    }

    fn json(&mut self, value: &str) {
        self.raw(&[value, ","]);
    }

    fn begin_list(&mut self) {
        self.0.push(b'[');
    }

    fn end_list(&mut self) {
        self.close("]");
    }

    fn begin_dictionary(&mut self) {
        self.0.push(b'{');
    }

    fn field(&mut self, key: &'static str) {
        self.raw(&["\"", key, "\":"]);
    }

    fn key(&mut self, key: &str) {
        self.scalar(key, b':');
    }

    fn end_dictionary(&mut self) {
        self.close("}");
    }
}
