//! The real window under Xvfb, with real clicks from xdotool. `.ci/run` installs those.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::process::{Process, eventually, shipyard};

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn new() -> Self {
        let server = Process::start(
            Command::new("Xvfb")
                .args("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24".split(' ')),
        );
        Self { name: format!(":{}", server.expect("")), _server: server }
    }

    fn game(&self) -> Command {
        let mut command = shipyard(&[]);
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        command
    }
}

struct Window<'d> {
    display: &'d Display,
    game: Process,
    /// What the game said of its last frame.
    frame: RefCell<Value>,
}

impl<'d> Window<'d> {
    fn open(display: &'d Display, saves: &Path) -> Self {
        let game = Process::start(display.game().args(["--trace", "--save"]).arg(saves));
        Self { display, frame: game.next_json().into(), game }
    }

    /// Waits for a frame of which something holds.
    fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || {
            self.game.lines.try_iter().for_each(drop);
            self.frame.replace(self.game.next_json());
            Some(self.frame.borrow().clone()).filter(&holds)
        })
    }

    fn until_voyage(&self, field: &str, wanted: Value) {
        self.until(&format!("{field} = {wanted}"), |frame| {
            frame["status"]["board"]["voyage"][field] == wanted
        });
    }

    fn until_standing(&self, prototype: &str, x: i32, y: i32) {
        self.until(prototype, |frame| {
            frame["structures"].as_array().unwrap().contains(&json!([prototype, x, y, false]))
        });
    }

    /// Each input is given time to show, as a person's would.
    fn input(&self, words: &str) {
        let status = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display.name)
            .status();
        assert!(status.unwrap().success());
        (0..3).for_each(|_| _ = self.until("a frame", |_| true));
    }

    fn point_at_button(&self, label: &str) {
        let place = || {
            self.until(label, |frame| frame["window"]["buttons"][label].is_array())["window"]["buttons"][label].clone()
        };
        let at = eventually("the button at rest", || {
            Some(place()).filter(|at| [place(), place()].iter().all(|again| again == at))
        });
        self.input(&format!(
            "mousemove {:.0} {:.0}",
            at[0].as_f64().unwrap(),
            at[1].as_f64().unwrap()
        ));
    }

    fn press(&self, label: &str) {
        self.point_at_button(label);
        self.input("click 1");
    }

    fn point(&self, x: i32, y: i32) {
        let window =
            &self.until("the camera at rest", |frame| frame["window"]["isStill"] == true)["window"];
        let [left, top, tile] = [&window["origin"][0], &window["origin"][1], &window["tile"]]
            .map(|number| number.as_f64().unwrap());
        self.input(&format!(
            "mousemove {:.0} {:.0}",
            left + (f64::from(x) + 0.5) * tile,
            top - (f64::from(y) + 0.5) * tile
        ));
    }

    fn buy(&self, offer: &str, (x, y): (i32, i32), button: u8) {
        self.press(&format!("Buy {offer}"));
        self.until("highlights", |frame| {
            frame["status"]["board"]["voyage"]["stage"]["Placing"].is_object()
        });
        self.point(x, y);
        self.input(&format!("click {button}"));
        self.until("the shop", |frame| {
            frame["status"]["board"]["voyage"]["stage"]["Shopping"].is_array()
        });
    }

    fn pause(&self) -> Value {
        self.press("Pause");
        self.until("the pause", |frame| frame["status"]["board"]["speed"] == "Paused")
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_player_buys_builds_fights_quits_and_finds_the_ship_as_it_was() {
    let (display, saves) = (Display::new(), tempfile::tempdir().unwrap());
    let mut window = Window::open(&display, saves.path());
    window.press("Shop");
    window.buy("Furnace", (4, 2), 1);
    window.until_standing("Furnace", 4, 2);
    window.buy("Cannon", (5, 3), 1);
    window.until_standing("Cannon", 4, 2);
    window.until_voyage("credits", json!(200 - 30 - 75 + 15));
    window.buy("Deckhand", (0, 2), 1);
    window.until_voyage("crew", json!(2));
    window.buy("ShellPress", (0, 2), 3);
    window.until_voyage("credits", json!(70));
    window.press("Close");

    ["Build", "Hull", "Pick Wall"].into_iter().for_each(|label| window.press(label));
    window.point(-2, 3);
    window.input("click 1");
    ["Cargo", "Pick Duct"].into_iter().for_each(|label| window.press(label));
    window.point(0, 2);
    window.input("mousedown 1");
    [1, 2, 3].into_iter().for_each(|x| window.point(x, 2));
    window.input("mouseup 1");
    ["Build", "8×"].into_iter().for_each(|label| window.press(label));
    window.until_standing("Wall", -2, 3);
    (0..=3).for_each(|x| window.until_standing("Duct", x, 2));

    ["Orders", "Mark a zone"].into_iter().for_each(|label| window.press(label));
    window.point(5, 3);
    window.input("click 1");
    ["Store Shell 1", "Work", "Weld 1", "Orders"].into_iter().for_each(|label| window.press(label));
    window.until("the orders", |frame| {
        let orders = &frame["status"]["board"]["voyage"]["orders"];
        orders["zones"][0]["items"] == json!(["Shell"]) && orders["crew"][0]["duties"][3] == false
    });

    ["Pause", "To battle"].into_iter().for_each(|label| window.press(label));
    window.point(19, 0);
    window.input("click 1");
    let battle = |frame: &Value| frame["status"]["board"]["voyage"]["stage"]["Battle"].clone();
    window.until("the target", |frame| battle(frame)["target"].is_object());
    window.press("8×");
    window.until_voyage("victories", json!(1));
    ["Pause", "Watch it again"].into_iter().for_each(|label| window.press(label));
    window.until("the replay", |frame| battle(frame)["is_replay"] == true);
    ["Stop the replay", "8×"].into_iter().for_each(|label| window.press(label));
    window.until("the repairs done", |frame| {
        frame["status"]["board"]["hint"].as_str().unwrap().contains("shield generator")
    });
    let before = window.pause();
    window.point_at_button("Quit");
    Command::new("xdotool").args(["click", "1"]).env("DISPLAY", &display.name).status().unwrap();
    window.game.exits_well();

    let after = Window::open(&display, saves.path()).pause();
    assert_eq!(after["structures"], before["structures"]);
    for field in ["credits", "rooms", "crew", "stock", "victories"] {
        assert_eq!(
            after["status"]["board"]["voyage"][field],
            before["status"]["board"]["voyage"][field]
        );
    }
    assert_eq!(after["status"]["board"]["voyage"]["credits"], 200);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_screenshot_shows_the_ship() {
    let (display, folder) = (Display::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("opening.png");
    Process::start(display.game().arg("--save").arg(folder.path()).arg("--screenshot").arg(&file))
        .exits_well();
    let picture = image::open(file).unwrap().to_rgb8();
    let hull = picture.pixels().filter(|pixel| pixel.0.iter().all(|&level| level > 110)).count();
    assert!(picture.dimensions() == (1280, 720) && hull > 60_000, "only {hull} pixels are light");
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn the_sandbox_is_drawn_with_the_art_of_its_content() {
    let (display, folder) = (Display::new(), tempfile::tempdir().unwrap());
    let [prototypes, textures, file] =
        ["Prototypes", "Textures", "opening.png"].map(|name| folder.path().join(name));
    [&prototypes, &textures].into_iter().for_each(|inner| fs::create_dir(inner).unwrap());
    fs::write(
        prototypes.join("floor.yml"),
        "- {type: tile, id: HullwrightFloor, sprite: moss.png}",
    )
    .unwrap();
    let moss = image::Rgb([0, 255, 0]);
    image::RgbImage::from_pixel(32, 32, moss).save(textures.join("moss.png")).unwrap();
    Process::start(
        display.game().arg("--content").arg(folder.path()).arg("--screenshot").arg(&file),
    )
    .exits_well();
    let mossy = image::open(file).unwrap().to_rgb8().pixels().filter(|&&it| it == moss).count();
    assert!(mossy > 300_000, "only {mossy} pixels are of the floor");
}

fn assert_says_only(mut game: Command, lack: &str) {
    let saves = tempfile::tempdir().unwrap();
    let output =
        game.arg("--save").arg(saves.path()).env("XDG_RUNTIME_DIR", saves.path()).output().unwrap();
    let wanted = format!(
        "error: there is no {lack} here; `hullwright run` shows the engine without a window\n"
    );
    assert_eq!(
        (String::from_utf8_lossy(&output.stderr).into_owned(), output.status.code()),
        (wanted, Some(2))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_in_one_line() {
    let mut game = shipyard(&[]);
    game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    assert_says_only(game, "display");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_it_says_so_in_one_line() {
    let display = Display::new();
    let mut game = display.game();
    game.env("WGPU_BACKEND", "metal");
    assert_says_only(game, "usable graphics");
}
