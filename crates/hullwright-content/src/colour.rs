//! How content spells a colour.

/// The game's own names, beside those of CSS.
const NAMED: [(&str, u32); 5] = [
    ("betterviolet", 0x7E03_A8FF),
    ("ruber", 0xCC47_78FF),
    ("seablue", 0x0042_99FF),
    ("vividgamboge", 0xFF99_00FF),
    ("transparent", 0xFFFF_FF00),
];

/// The sRGB numbers and the alpha, each from 0 to 1, of a name or of `#` and its digits.
pub fn parse_colour(text: &str) -> Option<[f32; 4]> {
    if let Some((_, rgba)) = NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Some(rgba.to_be_bytes().map(|channel| f32::from(channel) / 255.0));
    }
    // CSS has more forms than the game, such as hex digits with no `#`.
    let is_name = text.bytes().all(|b| b.is_ascii_alphabetic())
        && !text.bytes().all(|b| b.is_ascii_hexdigit());
    (is_name || text.starts_with('#'))
        .then(|| csscolorparser::parse(text).ok())?
        .map(|it| it.to_array())
}
