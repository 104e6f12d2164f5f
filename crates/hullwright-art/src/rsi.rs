use image::RgbaImage;
use serde_json::{Value, json};

use crate::canvas::{Canvas, SIDE, strip};

pub(crate) enum File {
    Text(String),
    Image(RgbaImage),
}

/// An RSI that is being put together.
pub(crate) struct Rsi {
    name: &'static str,
    states: Vec<Value>,
    sheets: Vec<(String, File)>,
}

impl Rsi {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, states: Vec::new(), sheets: Vec::new() }
    }

    pub(crate) fn still(self, state: &str, frame: Canvas) -> Self {
        self.add(json!({"name": state}), state, &[frame])
    }

    /// Frames for south, north, east and west.
    pub(crate) fn facing(self, state: &str, frames: [Canvas; 4]) -> Self {
        self.add(json!({"name": state, "directions": 4}), state, &frames)
    }

    pub(crate) fn moving(
        self,
        state: &str,
        delay: f64,
        frames: impl IntoIterator<Item = Canvas>,
    ) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        self.add(json!({"name": state, "delays": [vec![delay; frames.len()]]}), state, &frames)
    }

    fn add(mut self, meta: Value, state: &str, frames: &[Canvas]) -> Self {
        self.states.push(meta);
        self.sheets.push((format!("{}.rsi/{state}.png", self.name), File::Image(strip(frames))));
        self
    }

    pub(crate) fn files(mut self) -> Vec<(String, File)> {
        let states: Vec<_> = self.states.iter().map(|state| format!("    {state}")).collect();
        let meta = format!(
            r#"{{
  "version": 1,
  "license": "MIT OR Apache-2.0",
  "copyright": "Drawn for Hullwright by its crate hullwright-art",
  "size": {{"x": {SIDE}, "y": {SIDE}}},
  "states": [
{}
  ]
}}
"#,
            states.join(",\n")
        );
        self.sheets.push((format!("{}.rsi/meta.json", self.name), File::Text(meta)));
        self.sheets
    }
}
