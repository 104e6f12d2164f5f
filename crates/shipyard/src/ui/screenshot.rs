//! Takes a picture of the opening scene, and ends the game.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use crate::app::{Error, Failure};
use crate::link::Link;

/// The frames that are let pass, in which shaders are compiled and the camera comes to rest.
const FRAMES: u32 = 30;

pub(super) fn add(app: &mut App, file: PathBuf) {
    app.add_systems(Update, |mut commands: Commands, link: Res<Link>, mut frames: Local<u32>| {
        *frames += u32::from(link.board.is_some());
        (*frames == FRAMES).then(|| commands.spawn(Screenshot::primary_window()));
    });
    app.add_observer(
        move |taken: On<ScreenshotCaptured>, mut commands: Commands, mut failure: Failure| {
            let picture = taken.image.clone().try_into_dynamic().map_err(|error| error.to_string());
            match picture.and_then(|picture| {
                picture.to_rgb8().save(&file).map_err(|error| error.to_string())
            }) {
                Ok(()) => _ = commands.write_message(AppExit::Success),
                Err(why) => failure.quit(Error::Picture(file.clone(), why)),
            }
        },
    );
}
