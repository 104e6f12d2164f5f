//! The tags that colour and style the game's text, such as `[color=red]`.

use hullwright_content::Piece;
use hullwright_sprite::Colour;

/// Those that come in pairs. Other words in square brackets are often plain text.
const PAIRED: [&str; 7] = ["color", "bold", "italic", "bolditalic", "head", "font", "mono"];

/// The first fault in the markup of a text, and the part of it where that is.
///
/// All branches of a choice are read in turn, so tags are not counted: each needs only some partner.
pub(crate) fn fault<'t>(pieces: &[Piece<'t>]) -> Option<(String, &'t str)> {
    let (mut opened, mut unclosed) = (Vec::new(), Vec::<(&str, &'t str)>::new());
    for (number, piece) in pieces.iter().enumerate() {
        let (Piece::Text(text) | Piece::Quoted(text)) = *piece else { continue };
        for (start, _) in text.match_indices('[').filter(|&(at, _)| !text[..at].ends_with('\\')) {
            let rest = &text[start + 1..];
            let (is_closing, inner) = rest.strip_prefix('/').map_or((false, rest), |it| (true, it));
            let inner = inner.trim_start();
            let (name, after) = inner
                .split_at(inner.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(inner.len()));
            let end = after.find([']', '[']).map(|at| after.split_at(at));
            let tag = &text[start..text.len() - end.map_or(0, |(_, tail)| tail.len() - 1)];
            if !PAIRED.contains(&name) {
                let is_near =
                    |known: &&&str| name.len() >= 4 && strsim::osa_distance(name, known) == 1;
                match PAIRED.iter().find(is_near).filter(|_| is_closing || after.starts_with('=')) {
                    Some(meant) => {
                        return Some((format!("there is no tag `{name}`; `{meant}` is one"), tag));
                    }
                    None => continue,
                }
            }
            let goes_on = end.is_none() && number + 1 < pieces.len() && !is_closing;
            let value = end.and_then(|(inside, _)| inside.trim().strip_prefix('='));
            let value = value.map(|value| value.trim().trim_matches(['"', '\'']));
            match value {
                // As in the usage of a command.
                None if name == "color" && !is_closing && after.starts_with(']') => {}
                _ if !goes_on && end.is_none_or(|(_, tail)| tail.starts_with('[')) => {
                    return Some((format!("the tag `{name}` lacks its `]`"), tag));
                }
                Some(colour) if name == "color" && Colour::parse(colour).is_none() => {
                    return Some((format!("`{colour}` is no colour"), tag));
                }
                _ if is_closing && !opened.contains(&name) => {
                    return Some((format!("`[/{name}]` closes no `[{name}]`"), tag));
                }
                _ if is_closing => unclosed.retain(|&(open, _)| open != name),
                _ => {
                    opened.push(name);
                    unclosed.push((name, tag));
                }
            }
        }
    }
    unclosed.first().map(|&(name, tag)| (format!("`[{name}]` is never closed by `[/{name}]`"), tag))
}
