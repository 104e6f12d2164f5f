//! The store alone, on real files.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use hullwright_save::{Cause, FORMAT, Key, SaveError, Saves, Slot, Store};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

const CREDITS: Key<u64> = Key::new("credits");
const CREW: Key<Vec<String>> = Key::new("crew");
/// Names the folder in which a test that has started itself again is to play its second part.
const CHILD: &str = "HULLWRIGHT_TEST_SAVES";

/// A folder whose first slot has 200 credits and a cook.
fn saved() -> (TempDir, Saves) {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path().join("Spielstände von mir"));
    let mut store = saves.open(Slot(0)).unwrap();
    store.save(CREDITS, &200).unwrap();
    store.save(CREW, &vec!["cook".into()]).unwrap();
    (folder, saves)
}

fn contents(store: &Store) -> Result<(u64, Vec<String>), SaveError> {
    Ok((*store.load(CREDITS)?, store.load(CREW)?.into_copy()))
}

fn assert_untouched(saves: &Saves) {
    assert_eq!(contents(&saves.open(Slot(0)).unwrap()), Ok((200, vec!["cook".into()])));
}

fn assert_passes(mut command: Command, test: &str, folder: &Path) {
    let output = command.args(["--exact", test]).env(CHILD, folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
}

#[test]
fn a_list_that_is_edited_in_place_is_saved() {
    let (_folder, saves) = saved();
    let mut store = saves.open(Slot(0)).unwrap();
    store.edit(CREW, |crew| crew.push("pilot".into())).unwrap();
    store.edit(CREDITS, |credits| *credits -= 45).unwrap();
    drop(store);
    let crew = vec!["cook".into(), "pilot".into()];
    assert_eq!(contents(&saves.open(Slot(0)).unwrap()), Ok((155, crew)));
}

#[test]
fn slots_are_apart_and_reading_writes_nothing() {
    let (_folder, saves) = saved();
    let mut other = saves.open(Slot(12)).unwrap();
    assert_eq!(contents(&other), Ok((0, vec![])));
    other.edit(CREW, |crew| crew.len()).unwrap();
    assert_eq!((other.find(CREDITS), other.keys("")), (Ok(None), Ok(vec![])));
    assert_eq!(saves.slots(), Ok(vec![Slot(0), Slot(12)]));

    other.save(CREDITS, &5).unwrap();
    other.delete("credits").unwrap();
    assert_eq!(other.find(CREDITS), Ok(None));
    assert_eq!(saves.delete(Slot(12)).unwrap_err().cause, Cause::InUse);
    drop(other);
    saves.delete(Slot(12)).unwrap();
    assert_eq!(saves.slots(), Ok(vec![Slot(0)]));
    assert_untouched(&saves);
}

#[test]
fn an_action_that_fails_or_panics_commits_nothing() {
    let (_folder, saves) = saved();
    let mut store = saves.open(Slot(0)).unwrap();
    let failed = store.act(|action| {
        *action.edit(CREDITS)? = 0;
        action.delete("crew");
        action.edit::<String>("credits").map(drop)
    });
    assert!(matches!(failed, Err(SaveError { cause: Cause::WrongType { .. }, .. })));
    let panicking = std::panic::AssertUnwindSafe(|| {
        store.act(|action| -> Result<(), SaveError> {
            *action.edit(CREDITS)? = 0;
            panic!("half way")
        })
    });
    assert!(std::panic::catch_unwind(panicking).is_err());
    drop(store);
    assert_untouched(&saves);
}

#[test]
fn a_wrong_type_is_an_error_that_names_the_key() {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Old {
        hull: u32,
    }
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct New {
        hull: u32,
        #[serde(default)]
        shields: u32,
    }

    let (_folder, saves) = saved();
    let mut store = saves.open(Slot(0)).unwrap();
    store.save("large", &300_u32).unwrap();
    store.save("new", &New { hull: 1, shields: 2 }).unwrap();
    for (key, error) in [
        ("credits", store.load::<String>("credits").err()),
        ("credits", store.edit("credits", |list: &mut Vec<u8>| list.push(1)).err()),
        ("crew", store.load::<BTreeMap<String, u8>>("crew").err()),
        ("large", store.load::<u8>("large").err()),
        ("new", store.load::<Old>("new").err()),
    ] {
        let error = error.unwrap();
        assert!(matches!(error.cause, Cause::WrongType { .. }), "{error}");
        assert!(error.to_string().contains(&format!("key `{key}`")), "{error}");
    }
    store.save("old", &Old { hull: 7 }).unwrap();
    assert_eq!(*store.load::<New>("old").unwrap(), New { hull: 7, shields: 0 });
    drop(store);
    assert_untouched(&saves);
}

#[test]
fn no_key_or_name_of_a_game_is_a_path() {
    let (folder, saves) = saved();
    let files =
        || fs::read_dir(folder.path()).unwrap().chain(fs::read_dir(saves.folder()).unwrap());
    let (before, mut store) = (files().count(), saves.open(Slot(0)).unwrap());
    for key in ["../escape", "a/b", "C:\\x", "", "\0"] {
        store.save(key, &key.to_owned()).unwrap();
        assert_eq!(*store.load::<String>(key).unwrap(), key);
    }
    assert_eq!(files().count(), before);
    for name in ["..", "a/b", "a\\b", "", "C:"] {
        assert_eq!(Saves::of_game(name).unwrap_err().cause, Cause::BadName(name.into()));
    }
}

#[test]
fn damage_is_an_error_or_harmless_and_never_another_value() {
    let (_folder, saves) = saved();
    let path = saves.path(Slot(0));
    let whole = fs::read(&path).unwrap();
    let used: Vec<_> = (0..whole.len()).filter(|&at| whole[at] != 0).collect();
    let name = whole.windows(4).enumerate().filter(|(_, bytes)| bytes == b"cook").map(|(at, _)| at);
    let flipped =
        used.iter().copied().step_by(used.len() / 150 + 1).chain(0..64).chain(name).map(|at| {
            let mut bytes = whole.clone();
            bytes[at] ^= 0x11;
            bytes
        });
    let cut = [0, 3, 100, 4096, whole.len() / 2].map(|length| whole[..length].to_vec());
    let mut refusals = 0;
    for bytes in flipped.chain(cut).chain([b"credits: 200\n".repeat(999)]) {
        fs::write(&path, &bytes).unwrap();
        match saves.open(Slot(0)).and_then(|store| contents(&store)) {
            Ok(found) => assert_eq!(found, (200, vec!["cook".into()])),
            Err(error) => {
                assert!(matches!(error.cause, Cause::Damaged(_)), "{error}");
                // The header notes that the file was open.
                let after = fs::read(&path).unwrap();
                assert!(after.get(4096..) == bytes.get(4096..), "the file was written over");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 20, "only {refusals} were noticed");
}

#[test]
fn a_newer_version_is_refused_and_left_alone() {
    let (_folder, saves) = saved();
    let set_format = |format: u32| {
        let database = redb::Database::open(saves.path(Slot(0))).unwrap();
        let transaction = database.begin_write().unwrap();
        let meta = redb::TableDefinition::<&[u8], &[u8]>::new("meta");
        let mut table = transaction.open_table(meta).unwrap();
        table.insert(&b"format"[..], &format.to_le_bytes()[..]).unwrap();
        drop(table);
        transaction.commit().unwrap();
    };
    set_format(FORMAT + 1);
    assert_eq!(saves.open(Slot(0)).unwrap_err().cause, Cause::Newer(FORMAT + 1));
    set_format(FORMAT);
    assert_untouched(&saves);
}

#[test]
fn an_older_version_is_marked_by_its_first_write() {
    let (_folder, saves) = saved();
    let swap_format = |format: u32| {
        let database = redb::Database::open(saves.path(Slot(0))).unwrap();
        let transaction = database.begin_write().unwrap();
        let meta = redb::TableDefinition::<&[u8], &[u8]>::new("meta");
        let mut table = transaction.open_table(meta).unwrap();
        let old = table.insert(&b"format"[..], &format.to_le_bytes()[..]).unwrap();
        let old = u32::from_le_bytes(old.unwrap().value().try_into().unwrap());
        drop(table);
        transaction.commit().unwrap();
        old
    };
    assert_eq!(swap_format(1), FORMAT);
    assert_untouched(&saves);
    assert_eq!(swap_format(1), 1);
    saves.open(Slot(0)).unwrap().edit(CREDITS, |credits| *credits += 1).unwrap();
    assert_eq!(swap_format(1), FORMAT);
}

#[test]
fn a_lack_of_memory_is_not_damage() {
    let error = std::io::Error::from(std::io::ErrorKind::OutOfMemory);
    assert_eq!(Cause::from(error), Cause::OutOfMemory);
}

#[test]
fn a_second_process_is_refused() {
    if let Some(folder) = env::var_os(CHILD) {
        return assert_eq!(Saves::in_folder(folder).open(Slot(0)).unwrap_err().cause, Cause::InUse);
    }
    let (_folder, saves) = saved();
    let store = saves.open(Slot(0)).unwrap();
    let again = Command::new(env::current_exe().unwrap());
    assert_passes(again, "a_second_process_is_refused", saves.folder());
    assert_eq!(store.load(CREDITS).map(|credits| *credits), Ok(200));
}

#[test]
fn a_save_reopens_while_other_programs_are_started() {
    let (_folder, saves) = saved();
    let starter = std::thread::spawn(|| {
        for _ in 0..200 {
            Command::new(env::current_exe().unwrap()).arg("--list").output().unwrap();
        }
    });
    while !starter.is_finished() {
        assert_untouched(&saves);
    }
    starter.join().unwrap();
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    if let Some(folder) = env::var_os(CHILD) {
        let mut store = Saves::in_folder(folder).open(Slot(0)).unwrap();
        let noise: Vec<_> =
            (0..2_000_000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
        let failed = store.act(|action| {
            *action.edit(CREDITS)? = 0;
            action.save("noise", &noise)
        });
        assert!(matches!(failed, Err(SaveError { cause: Cause::DiskFull(_), .. })), "{failed:?}");
        return store.save("afterwards", &true).unwrap();
    }
    let (_folder, saves) = saved();
    let mut limited = Command::new("sh");
    limited
        .args(["-c", r#"trap "" XFSZ; ulimit -f 8192; exec "$0" "$@""#])
        .arg(env::current_exe().unwrap());
    assert_passes(limited, "a_full_disk_is_named_and_loses_nothing", saves.folder());
    assert_untouched(&saves);
    assert_eq!(saves.open(Slot(0)).unwrap().keys("").unwrap(), ["afterwards", "credits", "crew"]);
}
