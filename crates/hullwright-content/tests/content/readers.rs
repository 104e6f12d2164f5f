//! Plain files are read by a quicker route than others, and nothing may show which was taken.

use hullwright_content::{SourceFile, parse_documents};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

const SAMPLE: &str = "# top
- type: entity # why
  id: 'A b'
  parent: [B, \"C\", {k: v, n: [-1, 2]}, ]
  empty:
  \"a\\tb\": [\"\\\"\\u00e9\\\\\", 'it''s \\']
  components:
  - type: Sprite
    url: http://x#y
    layers:
      - state: é 桶
        map: [ a,
          b ]
      - - x
      -
                    far: in
  - !type:Bare
  - !type:Flow {a: !type:T 1}
  -   !type:Below
      key : null
  number: !type:Single
    0.5
";

const SCRAPS: &[&str] = &[
    " ", "  ", "\n", "\r\n", "\r", "\t", "-", "- ", ":", ": ", ",", "#", " #", "[", "]", "{", "}",
    "'", "\"", "\\", "!", "!type:X", "!type:X ", "&a ", "*a", "|", ">", "?", "? ", "%", "---",
    "...", "a", "a: b", "null", "\u{85}", "\u{a0}", "\n  ", "\n- ",
];

/// The nodes with their positions, and whether there were problems.
fn read(text: &str) -> (String, bool) {
    let mut problems = Vec::new();
    let documents =
        parse_documents(&SourceFile::decode("a.yml", text.into()).unwrap(), &mut problems);
    (format!("{documents:?}"), problems.is_empty())
}

#[test]
fn a_mangled_file_reads_the_same_by_either_route() {
    assert!(read(SAMPLE).1);
    let cases = std::env::var("PROPTEST_CASES").map_or(4000, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let edits = prop::collection::vec((0..SAMPLE.len(), 0..3_usize, select(SCRAPS)), 0..3);
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&edits, |edits| {
        let mut text = SAMPLE.to_owned();
        for (at, length, scrap) in edits {
            text.replace_range(
                text.floor_char_boundary(at)..text.floor_char_boundary(at + length),
                scrap,
            );
        }
        // Only the full parser knows the mark that ends a document.
        let (quick, full) = (read(&format!("{text}\n")), read(&format!("{text}\n...\n")));
        let differing = quick.0.split("Node").zip(full.0.split("Node")).find(|(a, b)| a != b);
        prop_assert!(quick == full, "{:?} in {:?}", differing, text);
        Ok(())
    });
    outcome.unwrap();
}
