//! The site in a browser, the diff, and the language server in Neovim.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::browser::Browser;
use crate::{CORPORA, corpus, json};

const MONITORS: &str =
    "Resources/Prototypes/Recipes/Construction/Graphs/utilities/wallmount_telemonitors.yml";
const ENTER: char = '\u{e007}';

fn site(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    json(name, &["site", "-o", folder.path().to_str().unwrap()]);
    folder
}

/// A copy of ss14-2026 whose prototypes can be edited. All else is linked.
fn copy() -> TempDir {
    let folder = TempDir::new().unwrap();
    let script = r#"mkdir Resources && ln -s "$0"/RobustToolbox . && ln -s "$0"/Resources/* Resources && rm Resources/Prototypes && cp -R "$0"/Resources/Prototypes Resources && chmod -R u+w Resources/Prototypes"#;
    assert!(
        Command::new("sh")
            .args(["-c", script, &corpus("ss14-2026")])
            .current_dir(folder.path())
            .status()
            .unwrap()
            .success()
    );
    folder
}

fn diff(new: &Path) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_hullwright"))
        .arg("diff")
        .arg(corpus("ss14-2026"))
        .arg(new)
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn the_site_has_no_broken_link() {
    for (name, least) in CORPORA.into_iter().zip([4000, 150]) {
        let site = site(name);
        let files = WalkDir::new(site.path()).into_iter().map(|entry| entry.unwrap().into_path());
        let pages: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|ending| ending == "html")).collect();
        assert!(pages.len() > least, "{name}: {}", pages.len());
        for page in pages {
            let text = fs::read_to_string(&page).unwrap();
            let links = [" href=\"", " src=\""]
                .into_iter()
                .flat_map(|start| text.split(start).skip(1))
                .filter_map(|rest| rest.split('"').next());
            for link in links.filter(|link| !["#main", "data:,"].contains(link)) {
                assert!(page.with_file_name(link).is_file(), "{} has {link}", page.display());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn a_browser_searches_opens_a_recipe_and_follows_used_in() {
    let (site, browser) = (site("ss14-2026"), Browser::start());
    let heading = || browser.value("document.querySelector('h1').textContent");
    browser.open(&site.path().join("index.html"));
    browser.press("/METAL rod");
    browser.find("#results [aria-selected=true][href='recipes/MetalRod.html']");
    browser.press(&ENTER.to_string());
    browser.find("#steps img");
    assert_eq!(heading(), "metal rod");
    browser.click("#used-in a[href$='/Grille.html']");
    assert_eq!(heading(), "grille");
    browser.click("#made-from a");
    browser.find("#used-in a[href$='/Grille.html']");

    let ground = || browser.value("getComputedStyle(document.body).backgroundColor");
    let before = ground();
    browser.click("#theme");
    assert_ne!(ground(), before);

    browser.post("/goog/cdp/execute", json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true}}));
    for page in ["index", "recipes/Airlock", "entities/SheetSteel1", "graphs/Girder", "credits"] {
        browser.open(&site.path().join(format!("{page}.html")));
        assert_eq!(browser.value("document.documentElement.scrollWidth"), 360, "{page}");
    }
    assert_eq!(browser.post("/se/log", json!({"type": "browser"})), json!([]));
}

#[test]
#[ignore = "needs ../shared"]
fn diff_sees_the_telescreens_extra_board_go_and_no_moved_file() {
    let copy = copy();
    let prototypes = copy.path().join("Resources/Prototypes");
    fs::rename(prototypes.join("Entities/Objects"), prototypes.join("A")).unwrap();
    fs::rename(prototypes.join("Entities/Structures/Machines"), prototypes.join("Z")).unwrap();
    assert_eq!(diff(copy.path()), "Nothing changed in meaning.\n");

    let text = fs::read_to_string(copy.path().join(MONITORS)).unwrap();
    let board = text.find("prototype: SurveillanceCameraMonitorCircuitboard").unwrap();
    let (start, end) =
        (text[..board].rfind("- !type:").unwrap(), board + text[board..].find("steps:").unwrap());
    fs::write(copy.path().join(MONITORS), format!("{}{}", &text[..start - 2], &text[end..]))
        .unwrap();
    let report = diff(copy.path());
    let expected = [
        "node Wired › edge to TelescreenFrame › completed: loses",
        "refund: loses 1 SurveillanceCameraMonitorCircuitboard",
        "Findings that are gone\n  error material-dupe",
    ];
    assert!(
        expected.iter().all(|words| report.contains(words)) && report.lines().count() <= 11,
        "{report}"
    );
}

#[test]
#[ignore = "needs ../shared and Neovim"]
fn neovim_shows_a_finding_and_jumps_to_a_definition() {
    let copy = copy();
    let line = "- {type: entity, name: стена 🧱 é, id: OddWall, parent: [WallSolid, WalSolid]}";
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/real_content/neovim.lua");
    let mut neovim = Command::new("nvim");
    neovim
        .args(["--headless", "--clean", "-n", MONITORS, "-S"])
        .arg(script)
        .current_dir(copy.path());
    neovim.env("SERVER", env!("CARGO_BIN_EXE_hullwright")).env("LINE", line);
    let output = ["XDG_STATE_HOME", "XDG_CACHE_HOME"]
        .iter()
        .fold(&mut neovim, |neovim, name| neovim.env(name, copy.path()))
        .output()
        .unwrap();
    let seen: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(seen["marked"], "WalSolid");
    assert!(seen["message"].as_str().unwrap().contains("did you mean `WallSolid`?"));
    assert_eq!((&seen["file"], &seen["landed"]), (&json!("walls.yml"), &json!("WallSolid")));
}

#[test]
#[ignore = "needs ../shared"]
fn a_machine_is_added_as_the_manual_says() {
    let copy = copy();
    assert_eq!(crate::walkthrough::follow("ss14.md", copy.path()), 5);
    assert!(diff(copy.path()).contains("recipe MachineFrame with PolisherBoard is new"));
}
