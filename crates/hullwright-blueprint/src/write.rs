//! Writes a blueprint as text.

use hullwright_core::{Direction, Name, Tile};

use crate::blueprint::{Blueprint, Piece};
use crate::read::FACINGS;
use crate::settings::quoted;

fn spell(Tile { x, y, deck, .. }: Tile) -> String {
    if deck == 0 { format!("\"{x},{y}\"") } else { format!("\"{x},{y},{deck}\"") }
}

impl Blueprint {
    /// As a `blueprint` prototype with an id. It can be kept in a pack, or [read](Blueprint::from_yaml) by itself.
    pub fn to_yaml(&self, id: impl Into<Name>) -> String {
        let mut lines =
            vec!["- type: blueprint".to_owned(), format!("  id: {}", quoted(id.into()))];
        let mut floors = Vec::from_iter(self.floors.iter().map(|(&tile, &floor)| (tile, floor)));
        floors.sort_by_key(|&(tile, _)| (tile.deck, tile.y, tile.x));
        lines.extend((!floors.is_empty()).then(|| "  floors:".into()));
        for run in floors.chunk_by(|a, b| (a.0.offset(1, 0), a.1) == *b) {
            let ((from, floor), (to, _)) = (run[0], run[run.len() - 1]);
            lines.push(format!(
                "  - {{floor: {}, from: {}, to: {}}}",
                quoted(floor),
                spell(from),
                spell(to)
            ));
        }
        lines.extend((!self.pieces.is_empty()).then(|| "  pieces:".into()));
        for &Piece { prototype, at, facing, ref settings } in &self.pieces {
            let mut fields =
                vec![format!("spawn: {}", quoted(prototype)), format!("at: {}", spell(at))];
            fields.extend(
                (facing != Direction::South)
                    .then(|| format!("facing: {}", FACINGS[facing as usize])),
            );
            fields.extend((!settings.0.is_empty()).then(|| format!("settings: {settings}")));
            lines.push(format!("  - {{{}}}", fields.join(", ")));
        }
        lines.join("\n") + "\n"
    }
}
