//! Short messages that rise from a place in the world.

use bevy::prelude::*;
use hullwright::Position;
use hullwright::content::Message as Phrase;
use hullwright::world::{Audience, Event};

use crate::draw::Eye;
use crate::{GameContent, Happened, HullwrightSystems, View, WorldCursor};

const LIFE: f32 = 2.5;
/// Pixels in a second.
const RISE: f32 = 16.0;
const LINE: f32 = 18.0;

/// Shows a popup of the game's own. Those that content asks for are shown by themselves.
#[derive(Message, Clone, Debug)]
pub struct ShowPopup {
    /// What it says.
    pub text: String,
    /// Where; with none, at the cursor.
    pub at: Option<Position>,
}

/// A popup that is showing. It is a `Text2d`, which a game may restyle when it is added.
#[derive(Component, Clone, Copy, Debug)]
pub struct Popup {
    origin: Vec2,
    age: f32,
    /// The lines by which newer ones at the same place have pushed it up.
    lines: f32,
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (translate, show, rise).chain().after(HullwrightSystems::Writeback);
    app.add_systems(PostUpdate, systems.before(TransformSystems::Propagate));
}

fn translate(
    mut events: MessageReader<Happened>,
    mut popups: MessageWriter<ShowPopup>,
    content: Res<GameContent>,
    eye: Eye,
) {
    let viewer = eye.camera().and_then(|(.., settings)| settings.viewer);
    for event in events.read() {
        let Event::Popup { at, text, audience } = **event else { continue };
        let at = match audience {
            Audience::User(user) | Audience::Cursor(user)
                if viewer.is_some_and(|viewer| viewer != user) =>
            {
                continue;
            }
            Audience::Cursor(_) => None,
            Audience::Everyone | Audience::User(_) => Some(at),
        };
        popups.write(ShowPopup { text: content.locale.plain(&Phrase::new(text)), at });
    }
}

fn show(
    mut commands: Commands,
    mut requests: MessageReader<ShowPopup>,
    mut shown: Query<&mut Popup>,
    (view, cursor, eye): (Res<View>, Res<WorldCursor>, Eye),
) {
    let Some((_, camera, _, settings)) = eye.camera() else { return };
    for request in
        requests.read().filter(|request| request.at.is_none_or(|at| at.deck == settings.deck))
    {
        let origin = request
            .at
            .map(|at| view.to_point(at))
            .or(cursor.point)
            .unwrap_or(camera.translation().truncate());
        shown
            .iter_mut()
            .filter(|popup| popup.origin == origin)
            .for_each(|mut popup| popup.lines += 1.0);
        let plate = TextBackgroundColor(Color::BLACK.with_alpha(0.8));
        commands.spawn((
            Popup { origin, age: 0.0, lines: 1.0 },
            Text2d(request.text.clone()),
            TextFont::from_font_size(15.0),
            plate,
        ));
    }
}

fn rise(
    mut commands: Commands,
    mut popups: Query<(Entity, &mut Popup, &mut Transform)>,
    time: Res<Time<Real>>,
    eye: Eye,
) {
    // Text keeps its size on the screen, whatever the zoom.
    let pixel = eye.camera().map_or(1.0, |(_, _, projection, _)| projection.scale);
    for (entity, mut popup, mut transform) in &mut popups {
        popup.age += time.delta_secs();
        let height = (popup.age * RISE + popup.lines * LINE) * pixel;
        *transform = Transform::from_translation((popup.origin + Vec2::Y * height).extend(100.0))
            .with_scale(Vec3::splat(pixel));
        if popup.age > LIFE {
            commands.entity(entity).despawn();
        }
    }
}
