//! The site in a browser, the diff, and the language server in Neovim.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::browser::Browser;
use crate::{corpus, json};

const MONITORS: &str =
    "Resources/Prototypes/Recipes/Construction/Graphs/utilities/wallmount_telemonitors.yml";
const ENTER: char = '\u{e007}';
const TAB: char = '\u{e004}';
const ESCAPE: char = '\u{e00c}';

/// That of ss14-2026, which several tests read.
static SITE: LazyLock<PathBuf> = LazyLock::new(|| site("ss14-2026"));

fn site(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("site-{name}"));
    _ = fs::remove_dir_all(&folder);
    json(name, &["site", "-o", folder.to_str().unwrap()]);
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
    for (site, least) in [(SITE.clone(), 9000), (site("ss14-2021"), 150)] {
        let name = site.display().to_string();
        let files = WalkDir::new(site).into_iter().map(|entry| entry.unwrap().into_path());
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
                let file = link.split_once('#').map_or(link, |parts| parts.0);
                assert!(page.with_file_name(file).is_file(), "{} has {link}", page.display());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn a_browser_searches_opens_a_recipe_and_follows_used_in() {
    let (site, browser) = (&*SITE, Browser::start());
    let heading = || browser.value("document.querySelector('h1').textContent");
    browser.open(&site.join("index.html"));
    browser.press("/METAL rod");
    browser.find("#results [aria-selected=true][href='entities/PartRodMetal1.html']");
    browser.press(&ENTER.to_string());
    browser.click("#made-from a[href$='recipes/MetalRod.html']");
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
    for page in [
        "index",
        "recipes/Airlock",
        "entities/SheetSteel1",
        "graphs/Girder",
        "reagents/Water",
        "credits",
    ] {
        browser.open(&site.join(format!("{page}.html")));
        assert_eq!(browser.value("document.documentElement.scrollWidth"), 360, "{page}");
    }
    assert_eq!(browser.post("/se/log", json!({"type": "browser"})), json!([]));
}

#[test]
#[ignore = "needs ../shared and Chromium"]
fn the_search_forgives_typos_and_plurals_and_back_keeps_the_place() {
    let (site, browser) = (&*SITE, Browser::start());
    let open = |page: &str| browser.open(&site.join(page));
    for (typed, first) in [
        ("reinforced walls", "entities/WallReinforced.html"),
        ("protolate", "entities/Protolathe.html"),
        ("airlok", "entities/Airlock.html"),
        ("burgers", "entities/FoodBurgerPlain.html"),
        ("wall", "entities/WallSolid.html"),
        ("cable", "entities/CableApcStack1.html"),
        ("cherries", "entities/FoodCherry.html"),
        ("bicardine", "reagents/Bicaridine.html"),
    ] {
        // Enter comes before the index has been loaded.
        open("index.html");
        browser.press(&format!("/{typed}{ENTER}"));
        browser.find("#how-to-get");
        let path = browser.value("location.pathname");
        assert!(path.as_str().unwrap().ends_with(first), "{typed}: {path}");
    }

    browser.press("/burger");
    browser.find("#results .all");
    let names = browser.value(
        "[...document.querySelectorAll('#results a')].map(a => a.lastChild.firstChild?.data)",
    );
    let names = Vec::from_iter(names.as_array().unwrap().iter().filter_map(Value::as_str));
    assert_eq!((names.len(), BTreeSet::from_iter(&names).len()), (12, 12));
    for key in [TAB, ESCAPE] {
        browser.press(&key.to_string());
        assert_eq!(browser.value("document.activeElement.id"), "search");
    }
    assert_eq!(browser.value("document.getElementById('results').hidden"), true);
    browser.press("s");
    browser.click("#results .all");
    browser.find("#all-results li:nth-child(25) a");

    open("entities/Wrench.html");
    browser.click("#tool-in:not([open]) summary");
    browser.value("document.querySelector('#tool-in li:nth-child(90)').scrollIntoView()");
    let place = || browser.value("[document.getElementById('tool-in').open, scrollY]");
    let before = place();
    assert!(before[0] == true && before[1].as_f64() > Some(1000.0), "{before}");
    browser.click("#tool-in li:nth-child(92) a");
    for way in ["/back", "/refresh"] {
        browser.post(way, json!({}));
        assert!((0..100).any(|_| place() == before), "{way}: {} for {before}", place());
    }
    assert_eq!(browser.post("/se/log", json!({"type": "browser"})), json!([]));
}

#[test]
#[ignore = "needs ../shared"]
fn the_site_says_how_to_get_things() {
    for (page, words) in [
        ("entities/FoodCakeBatter", &["12 u", "reagents/Egg.html"][..]),
        ("reagents/Egg", &["kitchen/crack-FoodEgg.html"]),
        ("entities/FoodEgg", &["bought from ChefVend"]),
        ("entities/FoodDoughSlice", &["slicing dough"]),
        ("entities/FoodMeatCooked", &["entities/FoodMeat.html"]),
        ("entities/RipleyLArm", &["Used in", "kitchen/MechRipley-from-RipleyHarness.html"]),
        ("entities/CommsComputerCircuitboard", &["No station makes this"]),
        (
            "crafts/WeaponAdvancedLaser",
            &["Portable Microfusion Weaponry", ">15</b>", "steel sheets"],
        ),
        ("crafts/RecipePancake", &["Set the timer to <b>5 s"]),
        ("recipes/ModularGrenadeRecipe", &[">payload<"]),
        (
            "recipes/MachineFrame-SMESMachineCircuitboard",
            &["Use a Wrench", "Add SMES machine board", "4x power cell", "Taking it apart"],
        ),
        ("categories/Machines", &["MachineFrame-ProtolatheMachineCircuitboard"]),
    ] {
        let text = fs::read_to_string(SITE.join(format!("{page}.html"))).unwrap();
        assert_eq!(words.iter().find(|own| !text.contains(**own)), None, "{page}");
    }
    let data: Value = serde_json::from_slice(&fs::read(SITE.join("data.json")).unwrap()).unwrap();
    assert!(data["entities"].get("MeleeDebugGib").is_none());
    let airlock = &data["graphs"]["Airlock"];
    let mut back = Vec::new();
    for edge in airlock["edges"].as_array().unwrap() {
        let node = |end: &str| {
            airlock["nodes"][edge[end].as_u64().unwrap() as usize]["node"].as_str().unwrap()
        };
        back.push((node("from"), node("to"), edge["is_back"] == true));
    }
    for (from, to, is_back) in &back {
        assert!(!back.contains(&(to, from, *is_back)), "{from} and {to} lead the same way");
    }
    assert!(back.contains(&("glassElectronics", "glassAirlock", false)));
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
