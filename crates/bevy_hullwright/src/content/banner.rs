//! Shows why an edit was turned down.

use bevy::prelude::*;

use crate::{ContentProblems, HullwrightSystems};

/// The errors that are shown. The log has them all.
const SHOWN: usize = 3;

#[derive(Component)]
struct Banner;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        show.run_if(resource_changed::<ContentProblems>).after(HullwrightSystems::Content),
    );
}

fn show(mut commands: Commands, problems: Res<ContentProblems>, old: Query<Entity, With<Banner>>) {
    old.iter().for_each(|banner| commands.entity(banner).despawn());
    if problems.is_empty() {
        return;
    }
    let reports: String =
        problems.iter().take(SHOWN).map(|problem| format!("\n\n{problem}")).collect();
    let text =
        Text(format!("This edit is broken, so the last good content stays in use.{reports}"));
    let (position_type, margin) = (PositionType::Absolute, UiRect::horizontal(auto()));
    commands.spawn((
        Banner,
        Node {
            position_type,
            margin,
            top: percent(15),
            max_width: percent(90),
            padding: UiRect::all(px(16)),
            ..default()
        },
        BackgroundColor(Color::srgba(0.25, 0.03, 0.05, 0.96)),
        GlobalZIndex(i32::MAX),
        children![(text, TextFont::from_font_size(14.0))],
    ));
}
