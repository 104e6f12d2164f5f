//! Does what a page of the manual says.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Saves each listing under the name before it, and runs each `console` block. Gives how many commands there were.
pub(crate) fn follow(page: &str, start: &Path) -> usize {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page))
            .unwrap();
    let (mut here, mut printed, mut commands) = (start.to_owned(), String::new(), 0);
    for [before, block] in Vec::from_iter(text.split("```")).as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap();
        if language != "console" {
            fs::write(here.join(before.rsplit('`').nth(1).unwrap()), body).unwrap();
            continue;
        }
        for line in body.lines() {
            match Vec::from_iter(line.split(' '))[..] {
                ["$", "cd", folder] => here.push(folder),
                ["$", "hullwright", ref args @ ..] => {
                    let output = Command::new(env!("CARGO_BIN_EXE_hullwright"))
                        .args(args)
                        .current_dir(&here)
                        .output()
                        .unwrap();
                    (printed, commands) = (String::from_utf8(output.stdout).unwrap(), commands + 1);
                    assert!(
                        output.status.success(),
                        "{line}\n{printed}{}",
                        String::from_utf8_lossy(&output.stderr)
                    );
                }
                _ => assert!(printed.contains(line.trim_end_matches(" …")), "{line}\n{printed}"),
            }
        }
    }
    commands
}
