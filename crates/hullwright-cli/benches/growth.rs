//! The time and memory of commands on ten renamed copies of some content, over those on one. It needs GNU `time`.
//!
//! The arguments are a game's checkout, whose maps and C# are copied too, and perhaps the commands to time.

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

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

/// Pieces of C#, each a word or nothing with the sign after it.
fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn word(piece: &str) -> &str {
    piece.trim_end_matches(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// Each copy of the game's own C# has its own names for all the types that it declares.
fn copy_code_and_maps(files: &[PathBuf], source: &Path, target: &Path) {
    let is_code = |file: &&PathBuf| {
        file.extension().is_some_and(|it| it == "cs")
            && file.to_string_lossy().starts_with("Content.")
    };
    let read = |file| String::from_utf8_lossy(&fs::read(source.join(file)).unwrap()).into_owned();
    let code = Vec::from_iter(files.iter().filter(is_code).map(|file| (file, read(file))));
    let pairs = code.iter().flat_map(|(_, text)| words(text).zip(words(text).skip(1)));
    let declared = pairs.filter(|(keyword, name)| {
        ["class ", "struct ", "enum ", "interface ", "record "].contains(keyword)
            && name.starts_with(char::is_uppercase)
    });
    let types = BTreeSet::from_iter(declared.map(|(_, name)| word(name)));
    for copy in 1..COPIES {
        let prefix = format!("X{copy}");
        let path = |file: &Path| {
            target
                .join(file)
                .with_file_name(prefix.clone() + &file.file_name().unwrap().to_string_lossy())
        };
        for (file, text) in &code {
            let renamed = words(text)
                .flat_map(|it| [if types.contains(word(it)) { &prefix } else { "" }, it]);
            write(&path(file), String::from_iter(renamed));
        }
        for map in files.iter().filter(|file| file.starts_with("Resources/Maps")) {
            write(&path(map), fs::read(source.join(map)).unwrap());
        }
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
    let files =
        walkdir::WalkDir::new(source).into_iter().flatten().filter(|it| it.file_type().is_file());
    let files =
        Vec::from_iter(files.map(|file| file.path().strip_prefix(source).unwrap().to_owned()));
    files.iter().for_each(|file| write(&target.join(file), fs::read(source.join(file)).unwrap()));
    copy_code_and_maps(&files, source, target);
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
            write(&path, text);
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
    let mut args = env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let Some(one) = args.next().map(PathBuf::from) else {
        return eprintln!("give the absolute path of a checkout after `--`");
    };
    let (scratch, chosen) = (tempfile::tempdir().unwrap(), Vec::from_iter(args));
    let ten = scratch.path().to_owned();
    write_copies(&one, &ten);
    let is_chosen = |command: &&str| chosen.is_empty() || chosen.iter().any(|it| it == command);
    for command in ["show", "check", "site"].into_iter().filter(is_chosen) {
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
