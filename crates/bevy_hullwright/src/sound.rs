//! From the sounds that content asks for to files and pitches.

use bevy::prelude::*;
use hullwright::world::{Event, Sound};
use hullwright::{Name, Position};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{GameContent, Happened, HullwrightSystems};

/// A sound to play, with its file chosen and its pitch varied.
///
/// The feature `audio` plays those near the screen. Without it, a game can hand them to any library.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlaySound {
    /// The path of an Ogg file in the content, such as `/Audio/click.ogg`.
    pub file: Name,
    /// How many times as fast as normal to play it.
    pub pitch: f32,
    /// Where it comes from.
    pub at: Position,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<PlaySound>().add_systems(PostUpdate, choose.in_set(HullwrightSystems::Draw));
    #[cfg(feature = "audio")]
    if app.is_plugin_added::<bevy::audio::AudioPlugin>() {
        app.add_systems(PostUpdate, speaker::play.after(choose).in_set(HullwrightSystems::Draw));
    }
}

fn choose(
    mut events: MessageReader<Happened>,
    mut sounds: MessageWriter<PlaySound>,
    content: Res<GameContent>,
    mut random: Local<Option<Pcg32>>,
) {
    let random = random.get_or_insert_with(|| Pcg32::new(0, 0));
    for event in events.read() {
        let Event::Sound { at, sound, variation } = **event else { continue };
        let files = match sound {
            Sound::File(file) => vec![file],
            Sound::Collection(id) => {
                let collection = content.rules.content().get("soundCollection", id);
                collection.and_then(|found| found.fields().field("files").ok()).unwrap_or_default()
            }
        };
        let file = files.get(random.next_u32() as usize % files.len().max(1));
        let swing = f64::from(random.next_u32().cast_signed()) / f64::from(i32::MAX);
        let pitch = (1.0 + swing * variation.to_f64()).max(0.1) as f32;
        sounds.write_batch(file.map(|&file| PlaySound { file, pitch, at }));
    }
}

#[cfg(feature = "audio")]
mod speaker {
    use bevy::audio::Volume;
    use bevy::platform::collections::HashMap;
    use bevy::prelude::*;
    use hullwright::Name;

    use super::PlaySound;
    use crate::draw::Eye;
    use crate::{GameContent, TILE, View};

    const FILE_BYTES: u64 = 64 << 20;
    /// The tiles beyond the edge of the screen over which a sound fades out.
    const FADE: f32 = 10.0;

    pub(super) fn play(
        mut commands: Commands,
        mut sounds: MessageReader<PlaySound>,
        mut loaded: Local<HashMap<Name, Option<Handle<AudioSource>>>>,
        mut sources: ResMut<Assets<AudioSource>>,
        (content, view, eye): (Res<GameContent>, Res<View>, Eye),
    ) {
        if content.is_changed() {
            loaded.clear();
        }
        let Some((_, camera, projection, _)) = eye.camera() else { return };
        for &PlaySound { file, pitch, at } in sounds.read() {
            let beyond = (view.to_point(at) - camera.translation().truncate()).abs()
                - projection.area.half_size();
            let volume = 1.0 - beyond.max_element().max(0.0) / (FADE * TILE);
            let source = loaded.entry(file).or_insert_with(|| {
                let read =
                    content.rules.content().resource(file.trim_start_matches('/'), FILE_BYTES);
                let (path, bytes) = read.inspect_err(|problem| warn!("{problem}")).ok()?;
                // Bevy panics on a file that it cannot decode.
                let is_vorbis = bytes.starts_with(b"OggS") && bytes.get(29..35) == Some(b"vorbis");
                is_vorbis.then(|| sources.add(AudioSource { bytes: bytes.into() })).or_else(|| {
                    warn!("`{path}` is not Ogg Vorbis");
                    None
                })
            });
            if let Some(source) = source.clone().filter(|_| volume > 0.0) {
                commands.spawn((
                    AudioPlayer(source),
                    PlaybackSettings::DESPAWN.with_speed(pitch).with_volume(Volume::Linear(volume)),
                ));
            }
        }
    }
}
