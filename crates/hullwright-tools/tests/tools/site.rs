use std::collections::BTreeSet;
use std::fs;

use hullwright_tools::site::{FolderError, Site};
use serde_json::{Value, json};

use crate::{MARKUP, buildable, folder, presenter, with};

fn site(yaml: &str) -> Site {
    Site::new(&presenter(&with(yaml)), MARKUP)
}

fn amounts(list: &Value) -> BTreeSet<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|amount| format!("{} {}", amount["count"], amount["entity"].as_str().unwrap()))
        .collect()
}

#[test]
fn the_data_has_bills_refunds_uses_and_credits() {
    let data: Value = serde_json::from_slice(&site("").files()["data.json"]).unwrap();
    let number = data["recipes"]
        .as_array()
        .unwrap()
        .iter()
        .position(|recipe| recipe["id"] == "Crate")
        .unwrap();
    let recipe = &data["recipes"][number];
    assert_eq!(amounts(&recipe["takes"]), ["3 SteelSheet".to_owned()].into());
    assert_eq!(amounts(&recipe["refund"]), amounts(&recipe["takes"]));
    assert!(
        amounts(&recipe["raw"]).iter().any(|amount| amount.ends_with("IronOre")),
        "{}",
        recipe["raw"]
    );
    assert!(recipe["steps"].as_array().unwrap().iter().any(|step| step["picture"].is_string()));
    assert!(data["entities"]["SteelSheet"]["used_in"].as_array().unwrap().contains(&json!(number)));
    assert_eq!(data["entities"]["Crate"]["made_by"], json!([number]));
    assert!(data["credits"].as_array().unwrap().iter().any(|credit| credit["path"] == "crate.rsi" && credit["licence"] == "MIT OR Apache-2.0"));
}

#[test]
fn any_id_gets_a_safe_page_of_its_own_and_text_stays_text() {
    let ids = [
        "../../out",
        "/etc/x",
        "a\\b",
        "CON",
        "wall",
        "WALL",
        "Стена",
        "",
        "index",
        &"x".repeat(400),
    ];
    let (plain, site) = (site(""), site(&ids.map(buildable).concat()));
    let recipes = |site: &Site| {
        site.files()
            .keys()
            .filter(|path| path.starts_with("recipes/"))
            .map(|path| path.to_lowercase())
            .collect::<BTreeSet<_>>()
            .len()
    };
    assert_eq!(recipes(&site), recipes(&plain) + ids.len());
    for (path, bytes) in site.files() {
        assert!(
            path.len() < 120
                && path.matches('/').count() <= 1
                && !path.contains("..")
                && !path.ends_with("/CON.html"),
            "{path}"
        );
        assert!(path.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c)), "{path}");
        assert!(
            !path.ends_with(".html") || !String::from_utf8_lossy(bytes).contains("<script>alert"),
            "{path}"
        );
    }
}

#[test]
fn the_same_content_gives_the_same_files() {
    assert!(site("").files() == site("").files());
}

#[test]
fn it_replaces_its_own_files_and_no_others() {
    let root = folder([("CNAME".to_owned(), "mine"), ("recipes/Notes.html".to_owned(), "mine")]);
    let (old, new, read) = (site(&(buildable("Gone") + &buildable("Edited"))), site(""), |path| {
        fs::read(root.path().join(path)).ok()
    });
    old.write(root.path()).unwrap();
    fs::write(root.path().join("recipes/Edited.html"), "mine").unwrap();
    new.write(root.path()).unwrap();
    assert_eq!(read("recipes/Gone.html"), None);
    assert_eq!(read("index.html").as_ref(), new.files().get("index.html"));

    assert!(
        matches!(old.write(root.path()), Err(FolderError::Foreign(path)) if path.ends_with("recipes/Edited.html"))
    );
    assert_eq!(read("recipes/Gone.html"), None);
    for path in ["CNAME", "recipes/Notes.html", "recipes/Edited.html"] {
        assert_eq!(read(path).unwrap(), b"mine");
    }
}

#[cfg(unix)]
#[test]
fn neither_a_link_nor_a_forged_record_leads_out_of_the_folder() {
    let (site, root) = (site(""), folder([("outside/kept".to_owned(), "")]));
    let (inside, outside) = (root.path().join("inside"), root.path().join("outside"));
    site.write(&inside).unwrap();
    fs::write(outside.join("kept"), &site.files()["style.css"]).unwrap();
    let record = fs::read_to_string(inside.join(".hullwright-site")).unwrap();
    let line = record.lines().find(|line| line.ends_with(" style.css")).unwrap();
    let forged = ["../outside/kept", outside.join("kept").to_str().unwrap()]
        .map(|path| line.replace("style.css", path) + "\n");
    fs::write(inside.join(".hullwright-site"), record.clone() + &forged.concat()).unwrap();
    site.write(&inside).unwrap();

    fs::remove_dir_all(inside.join("recipes")).unwrap();
    std::os::unix::fs::symlink(&outside, inside.join("recipes")).unwrap();
    assert!(matches!(site.write(&inside), Err(FolderError::Foreign(_))));
    assert_eq!(fs::read_dir(outside).unwrap().count(), 1);
}
