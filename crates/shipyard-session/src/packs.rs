//! The content that the game adds.

use hullwright::content::{MemoryFiles, Pack};
use include_dir::{Dir, include_dir};

/// An actor that cannot be seen, and that owns a player's ghosts.
pub(crate) const PLAYER: &str = "ShipyardPlayer";
/// Who works in a sandbox.
pub(crate) const BUILDER: &str = "ShipyardBuilder";

static CAMPAIGN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pack");

/// What the game adds to any content. It brings its own picture, as that content may have no people.
pub fn players_pack() -> Pack {
    let prototypes = format!(
        "- {{type: entity, id: {PLAYER}, components: [{{type: Incorporeal}}]}}
- type: entity
  id: {BUILDER}
  name: builder
  components:
  - {{type: Sprite, sprite: Shipyard/crew.rsi, state: engineer, drawdepth: Mobs, noRot: true}}"
    );
    let picture = hullwright::built_in_files().into_iter().filter_map(|(path, bytes)| {
        let name = path.strip_prefix("Textures/crew.rsi/")?;
        Some((format!("Textures/Shipyard/crew.rsi/{name}"), bytes.to_vec()))
    });
    let files = picture.chain([("Prototypes/shipyard_players.yml".into(), prototypes.into())]);
    Pack::new(MemoryFiles::from_iter(files))
}

/// The raiders, the large weapons and the numbers of battle. It goes on top of the built-in pack.
pub fn campaign_pack() -> Pack {
    let files = CAMPAIGN.dirs().flat_map(Dir::files);
    let files = files.map(|file| (file.path().to_string_lossy(), file.contents()));
    Pack::new(MemoryFiles::from_iter(files))
}
