//! What holds for any version of the game and any fork:
//! `HULLWRIGHT_CHECKOUT=/path/to/fork cargo test --test real_content any_checkout -- --ignored`.
//!
//! With no such variable, they use the content in the folder `shared`.

use std::env;
use std::process::Command;
use std::sync::Arc;

use hullwright::content::{SourceFile, parse_documents};
use hullwright::map::{Map, Migrations};
use hullwright::prelude::*;
use rayon::prelude::*;
use serde_json::Value;

use crate::{CORPORA, corpus, entries};

fn checkouts() -> Vec<String> {
    env::var("HULLWRIGHT_CHECKOUT").map_or_else(|_| CORPORA.map(corpus).into(), |path| vec![path])
}

/// The JSON of a command that may find faults in the content, but must not fail itself.
fn answer(args: &[&str]) -> Value {
    let output =
        Command::new(env!("CARGO_BIN_EXE_hullwright")).args(args).arg("--json").output().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs a checkout"]
fn every_file_reads_the_same_by_either_route() {
    for checkout in checkouts() {
        for file in Content::load(&[Pack::open(checkout).unwrap()]).files() {
            let read = |ending: &str| {
                let text =
                    SourceFile::decode("a.yml", [file.text(), ending].concat().into()).unwrap();
                format!("{:?}", parse_documents(&text, &mut Vec::new()))
            };
            // Only the full parser knows the mark that ends a document.
            assert!(read("\n") == read("\n...\n"), "{}", file.path());
        }
    }
}

#[test]
#[ignore = "needs a checkout"]
fn nearly_every_recipe_is_built_and_the_rest_say_why_not() {
    for checkout in checkouts() {
        let reports = answer(&["build", "--all", "--content", &checkout]);
        let left = Vec::from_iter(entries(&reports).iter().filter(|(_, it)| it["built"] != true));
        assert!(left.len() * 20 < entries(&reports).len(), "{left:?}");
        assert!(left.iter().all(|(_, report)| report["reason"].is_string()), "{left:?}");
    }
}

#[test]
#[ignore = "needs a checkout"]
fn every_map_loads_with_every_entity() {
    for checkout in checkouts() {
        let rules = hullwright::load(&[Pack::open(checkout).unwrap()]);
        let (content, migrations) = (rules.content(), Migrations::load(rules.content()));
        Map::paths(content).par_iter().for_each(|path| {
            let map = Map::load(content, path, &migrations).unwrap();
            assert_eq!(map.lay_out(&mut World::new(Arc::clone(&rules))).problems, [], "{path}");
        });
    }
}

#[test]
#[ignore = "needs a checkout"]
fn it_does_not_differ_from_itself() {
    let checkout = checkouts().pop().unwrap();
    for (part, changes) in entries(&answer(&["diff", &checkout, &checkout])) {
        assert_eq!(changes, &Value::Array(Vec::new()), "{part}");
    }
}
