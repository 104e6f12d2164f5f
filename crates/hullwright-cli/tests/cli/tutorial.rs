//! Does what the tutorial says.

use std::fs;
use std::path::Path;

use crate::{folder, run_in};

#[test]
fn the_tutorial_works_as_written() {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/tutorial.md"))
            .unwrap();
    let (root, parts) = (folder(&[]), Vec::from_iter(text.split("```")));
    let (mut here, mut printed, mut commands) = (root.path().to_owned(), String::new(), 0);
    for [before, block] in parts.as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap();
        if language != "console" {
            fs::write(here.join(before.rsplit('`').nth(1).unwrap()), body).unwrap();
            continue;
        }
        for line in body.lines() {
            match Vec::from_iter(line.split(' '))[..] {
                ["$", "cd", folder] => here.push(folder),
                ["$", "hullwright", ref args @ ..] => {
                    let ran = run_in(&here, args);
                    assert_eq!(ran.code, 0, "{line}\n{}{}", ran.stdout, ran.stderr);
                    (printed, commands) = (ran.stdout, commands + 1);
                }
                _ => assert!(printed.contains(line), "{line}\n{printed}"),
            }
        }
    }
    assert!(commands >= 8);
}
