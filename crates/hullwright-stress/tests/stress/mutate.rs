//! Damage that keeps most of the structure, so that it gets past the parser.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rmpv::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "0", "-1", "1", "2", "255", "256", "65536", "1000000", "2147483647", "-2147483648", "4294967296", "9223372036854775807",
    "18446744073709551615", "1e300", "-1e300", "0.0000001", "0.5", "NaN", "null", "''", "[]", "{}", "true", "false", "[[]]", "[null]", "é🪑",
    "'0,0'", "'2147483,2147483'", "'-2147483.6,0'", "'1e9,-1e9'", "'0,0,127'", "'-9,-9,1e9,1e9'", "*a", "&a x", "!type:X", "../x", "/", "'#'",
];
#[rustfmt::skip]
const NUMBERS: &[i64] = &[
    0, 1, -1, 2, 3, 16, 127, -128, 255, 256, 1000, 32_767, -32_768, 65_535, 1 << 26, 2_147_483, i32::MAX as i64, i32::MIN as i64, u32::MAX as i64, i64::MAX, i64::MIN,
];

pub(crate) struct Chance(Pcg32);

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), 1))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    pub(crate) fn roll(&mut self) -> crate::random::Roll {
        [0; 5].map(|_| self.0.next_u32() as u16)
    }

    pub(crate) fn bytes(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..=self.below(3) {
            let (at, length) = (self.below(bytes.len()), self.below(12));
            let stretch = at..bytes.len().min(at + length);
            match self.below(6) {
                0 => _ = bytes.drain(stretch),
                1 => _ = bytes.splice(at..at, bytes[stretch].to_vec()),
                2 => bytes[stretch].fill(*self.pick(&[0, 0x7f, 0xff])),
                3 => bytes.insert(at, *self.pick(b"\t\r\n \"'[]{}:,-?&*!|>#%\\\xc3")),
                _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << (length % 8)),
            }
        }
    }

    /// YAML or JSON with some values replaced: by odd ones, or by what `others` has for the same key.
    pub(crate) fn text(&mut self, text: &str, others: &str) -> Vec<u8> {
        let mut text = text.to_owned();
        for _ in 0..=self.below(5) {
            let own = fields(&text);
            let Some((key, value)) = own.get(self.below(own.len())).cloned() else { break };
            let key = &text[key];
            let alike: Vec<_> = others
                .match_indices(key)
                .filter_map(|(at, _)| value_at(others, at + key.len()))
                .collect();
            let number: Vec<_> = own
                .iter()
                .map(|(_, value)| value.clone())
                .filter(|value| text[value.clone()].parse::<f64>().is_ok())
                .collect();
            match self.below(10) {
                0..3 => text.replace_range(value, self.pick::<&str>(WORDS)),
                3..5 if !number.is_empty() => {
                    text.replace_range(self.pick(&number).clone(), self.pick::<&str>(&WORDS[..17]))
                }
                3..8 if !alike.is_empty() => {
                    text.replace_range(value, &others[self.pick(&alike).clone()])
                }
                _ => {
                    let mut lines: Vec<_> = text.lines().collect();
                    let (from, to) = (self.below(lines.len()), self.below(lines.len()));
                    match self.below(3) {
                        0 => _ = lines.remove(from),
                        1 => lines.insert(to, lines[from]),
                        _ => lines.swap(from, to),
                    }
                    text = lines.join("\n");
                }
            }
        }
        let mut bytes = text.into_bytes();
        if self.below(12) == 0 {
            self.bytes(&mut bytes);
        }
        bytes
    }

    /// A value that was damaged while it was MessagePack, as in a save, if it can still be read.
    pub(crate) fn value<T: Serialize + DeserializeOwned>(&mut self, value: &T) -> Option<T> {
        let mut tree =
            rmpv::decode::read_value(&mut &rmp_serde::to_vec_named(value).unwrap()[..]).unwrap();
        let (mut parts, mut bytes) = (Vec::new(), Vec::new());
        visit(&mut tree, "", &mut |key, part| parts.push((key.to_owned(), part.clone())));
        for _ in 0..=self.below(3) {
            // Going by keys gives a rare field the same chance as a common one.
            let mut keys: Vec<_> = parts.iter().map(|(key, _)| key).collect();
            keys.sort_unstable();
            keys.dedup();
            let key = *self.pick(&keys);
            let alike: Vec<_> =
                parts.iter().filter(|part| part.0 == *key).map(|part| &part.1).collect();
            let mut left = self.below(alike.len()) + 1;
            visit(&mut tree, "", &mut |own, part| {
                if own == key && left > 0 {
                    left -= 1;
                    (left == 0).then(|| self.change(part, &alike));
                }
            });
        }
        rmpv::encode::write_value(&mut bytes, &tree).unwrap();
        rmp_serde::from_slice(&bytes).ok()
    }

    fn change(&mut self, part: &mut Value, alike: &[&Value]) {
        match (self.below(8), &mut *part) {
            (0..2, Value::Integer(number)) => {
                *part = number
                    .as_i64()
                    .map_or(0, |number| number.wrapping_add(*self.pick(&[1, -1, 1000])))
                    .into()
            }
            (2, Value::Integer(_)) => *part = u64::MAX.into(),
            (3..7, Value::Integer(_)) => *part = (*self.pick(NUMBERS)).into(),
            (_, Value::Boolean(truth)) => *truth = !*truth,
            (0..3, Value::Array(items)) if !items.is_empty() => {
                _ = items.remove(self.below(items.len()))
            }
            (3..6, Value::Array(items)) if !items.is_empty() => {
                items.insert(self.below(items.len()), self.pick(items).clone())
            }
            (6, Value::String(_)) => *part = (*self.pick(&["", "Wall", "hands", "input"])).into(),
            (7, _) => *part = Value::Nil,
            _ => *part = (*self.pick(alike)).clone(),
        }
    }
}

fn visit(value: &mut Value, key: &str, see: &mut dyn FnMut(&str, &mut Value)) {
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| visit(item, &format!("{key}[]"), see))
        }
        Value::Map(entries) => {
            entries.iter_mut().for_each(|(own, item)| visit(item, own.as_str().unwrap_or(key), see))
        }
        _ => {}
    }
    see(key, value);
}

type Stretch = std::ops::Range<usize>;

/// Each `key: `, and its value if that is a scalar.
fn fields(text: &str) -> Vec<(Stretch, Stretch)> {
    let field = |(at, _)| {
        let start = text[..at].trim_end_matches(|c: char| c.is_alphanumeric() || c == '"').len();
        Some((start..at + 2, value_at(text, at + 2)?))
    };
    text.match_indices(": ").filter_map(field).collect()
}

fn value_at(text: &str, start: usize) -> Option<Stretch> {
    let length = match text[start..].chars().next()? {
        '[' | '{' | '!' => return None,
        '"' => text[start + 1..].find('"')? + 2,
        _ => text[start..].find(['\n', ',', '}', ']'])?,
    };
    Some(start..start + length)
}
