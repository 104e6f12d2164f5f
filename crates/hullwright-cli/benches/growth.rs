//! The time and memory of commands on ten renamed copies of some content, over those on one. It needs GNU `time`.
//!
//! The arguments are a game's checkout, and perhaps a folder in which to keep the copies.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use hullwright::Name;
use hullwright::content::{Content, Node, Pack, Span};

const COPIES: usize = 10;
const PASSES: usize = 3;
/// The copies have their own of these, and share all else, such as tags, tools and materials, as a game and its forks do.
const COPIED: [&str; 6] = [
    "entity",
    "constructionGraph",
    "construction",
    "latheRecipe",
    "latheRecipePack",
    "entityTable",
];
/// Fields whose words are no such ids, whatever they look like.
const NOT_IDS: &str = "type state map name component components node to start startNode targetNode defaultTarget deconstructionTarget \
    drawdepth tags tag allTags anyTags tool qualities material stackType container store";

fn find_ids(node: &Node, key: &str, ids: &BTreeSet<Name>, found: &mut BTreeSet<Span>) {
    let is_id = |text: &Name| ids.contains(text) && NOT_IDS.split(' ').all(|other| other != key);
    found.extend(node.text().filter(is_id).map(|_| node.span()));
    node.items().iter().for_each(|item| find_ids(item, key, ids, found));
    for entry in node.entries() {
        found.extend(
            (["solids", "spawn"].contains(&key) && ids.contains(&entry.key))
                .then_some(entry.key_span),
        );
        find_ids(&entry.value, &entry.key, ids, found);
    }
}

fn write_copies(source: &Path, target: &Path) {
    let content = Content::load(&[Pack::open(source).unwrap()]);
    let own: Vec<_> = content
        .prototypes()
        .filter(|own| !own.location().file().path().starts_with("RobustToolbox"))
        .collect();
    let ids = own
        .iter()
        .filter(|own| COPIED.contains(&own.kind().as_str()))
        .map(|own| own.id())
        .collect();
    for file in walkdir::WalkDir::new(source)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let path = target.join(file.path().strip_prefix(source).unwrap());
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::copy(file.path(), path))
            .unwrap();
    }
    for file in own.chunk_by(|a, b| a.location().file().path() == b.location().file().path()) {
        let (first, mut spans) = (file[0].location(), BTreeSet::new());
        for own in file {
            if COPIED.contains(&own.kind().as_str()) || own.kind() == "microwaveMealRecipe" {
                find_ids(own.written(), "", &ids, &mut spans);
            }
            spans.extend(own.written().get("id").map(Node::span));
        }
        for copy in 1..COPIES {
            let mut text = first.file().text().to_owned();
            for bytes in spans.iter().rev().filter_map(|&span| content.locate(span).bytes()) {
                let end = bytes.start + text[bytes].trim_end_matches(['"', '\'']).len();
                text.insert_str(end, &format!("X{copy}"));
            }
            let path = target.join(first.file().path().replacen(
                "Prototypes/",
                &format!("Prototypes/Copy{copy}/"),
                1,
            ));
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(path, text))
                .unwrap();
        }
    }
}

/// Seconds, and megabytes at the peak.
fn measure(command: &str, content: &Path) -> [f64; 2] {
    let (scratch, mut timed) = (tempfile::tempdir().unwrap(), Command::new("time"));
    timed.args(["-f", "%M", env!("CARGO_BIN_EXE_hullwright"), command, "--content"]).arg(content);
    timed
        .args((command == "site").then(|| [Path::new("-o"), scratch.path()]).into_iter().flatten());
    let start = Instant::now();
    let said = String::from_utf8(timed.stdout(Stdio::null()).output().unwrap().stderr).unwrap();
    [start.elapsed().as_secs_f64(), said.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0]
}

fn main() {
    let (scratch, mut args) = (
        tempfile::tempdir().unwrap(),
        env::args().skip(1).filter(|arg| !arg.starts_with('-')).map(PathBuf::from),
    );
    let Some(one) = args.next() else {
        return eprintln!("give the absolute path of a checkout after `--`");
    };
    let ten = args.next().unwrap_or(scratch.path().into());
    write_copies(&one, &ten);
    for command in ["show", "check", "site"] {
        let passes = [(); PASSES].map(|()| [&one, &ten].map(|content| measure(command, content)));
        for (figure, unit) in ["seconds", "megabytes"].into_iter().enumerate() {
            let [small, large] = [0, 1].map(|side| {
                *passes
                    .map(|pass| pass[side][figure])
                    .select_nth_unstable_by(PASSES / 2, f64::total_cmp)
                    .1
            });
            println!("{command}.{unit}\t{small:.2}\n{command}.{unit}_ratio\t{:.1}", large / small);
        }
    }
}
