//! Packs on disk that have symbolic links.

use std::fs;
use std::os::unix::fs::symlink;

use hullwright_content::{Content, Pack};

/// Loads a pack that has the entity `A` and these links, beside a folder `shared` that has `B`.
fn load(links: &[(&str, &str)]) -> (Vec<String>, Vec<String>) {
    let root = tempfile::tempdir().unwrap();
    for (folder, id) in [("Prototypes/walls", "A"), ("shared", "B")] {
        let folder = root.path().join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("file.yml"), format!("- {{type: entity, id: {id}}}")).unwrap();
    }
    links.iter().for_each(|(link, target)| symlink(target, root.path().join(link)).unwrap());
    let content = Content::load(&[Pack::open(root.path()).unwrap()]);
    let ids = content.prototypes().map(|found| found.id().to_string()).collect();
    (ids, content.problems().iter().map(|problem| problem.message.clone()).collect())
}

#[test]
fn linked_folders_and_files_are_read() {
    for link in [("Prototypes/x", "../shared"), ("Prototypes/x.yml", "../shared/file.yml")] {
        assert_eq!(load(&[link]), (vec!["A".into(), "B".into()], vec![]));
    }
}

#[test]
fn an_editors_lock_is_passed_over() {
    assert_eq!(load(&[("Prototypes/walls/.#file.yml", "me@here.1")]), (vec!["A".into()], vec![]));
}

#[test]
fn a_link_to_nothing_or_in_a_loop_is_named_and_the_rest_loads_once() {
    let there = ("Prototypes/x", "../shared");
    for (link, shown) in [
        (("Prototypes/gone", "nowhere"), "`Prototypes/gone`"),
        (("Prototypes/walls/up", ".."), "`Prototypes/walls/up`: this link leads back"),
        (("shared/back", "../Prototypes"), "`Prototypes/x/back`: this link leads back"),
    ] {
        let (ids, problems) = load(&[there, link]);
        assert_eq!(ids, ["A", "B"]);
        assert!(matches!(&problems[..], [only] if only.contains(shown)), "{problems:?}");
    }
}
