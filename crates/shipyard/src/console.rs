//! With no window, the game is played by lines: `status`, `quit`, or a request as JSON.

use std::sync::mpsc;

use bevy::prelude::*;
use bevy_hullwright::View;
use serde_json::json;

use crate::link::Link;

pub(crate) fn plugin(app: &mut App) {
    let (sender, lines) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    app.insert_non_send(lines).add_systems(PreUpdate, obey);
}

/// The board, and a digest that is the same for all who see the same world.
pub(crate) fn status(link: &Link, view: &View) -> serde_json::Value {
    let all = view.scene().mirror().to_batch();
    let digest = blake3::hash(json!(all).to_string().as_bytes()).to_hex();
    json!({"tick": all.tick, "view": &digest[..16], "board": link.board})
}

fn obey(
    lines: NonSend<mpsc::Receiver<String>>,
    mut link: ResMut<Link>,
    view: Res<View>,
    mut exit: MessageWriter<AppExit>,
) {
    let Ok(line) = lines.try_recv() else { return };
    match line.trim() {
        "" => {}
        "status" => println!("{}", status(&link, &view)),
        "quit" => _ = exit.write(AppExit::Success),
        request => match serde_json::from_str(request) {
            Ok(request) => link.requests.push(request),
            Err(error) => eprintln!("error: that is not `status`, `quit` or a request: {error}"),
        },
    }
}
