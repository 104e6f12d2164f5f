//! How soon the language server reports a fault after an edit, against a cold `check`.
//!
//! The arguments are a content folder, and the file in it to edit. By default that is the largest file of graphs.

use std::io::{BufReader, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use hullwright::content::{Content, Pack};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const PASSES: usize = 11;

fn hullwright(command: &str, folder: &Path) -> Command {
    let mut process = Command::new(env!("CARGO_BIN_EXE_hullwright"));
    process.args([command, "--content"]).arg(folder);
    process
}

fn send(server: &mut impl Write, method: &str, params: Value) {
    Message::from(Notification::new(method.into(), params)).write(server).unwrap();
}

fn main() {
    let mut args = env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let Some(folder) = args.next().map(|arg| path::absolute(arg).unwrap()) else {
        return eprintln!("give the absolute path of a content folder after `--`");
    };
    let content = Content::load(&[Pack::open(&folder).unwrap()]);
    let largest = content
        .of_kind("constructionGraph")
        .map(|graph| graph.location())
        .max_by_key(|at| at.file().text().len())
        .unwrap();
    let file = folder.join(args.next().unwrap_or(largest.file().path().into()));
    let (text, uri) =
        (fs::read_to_string(&file).unwrap(), url::Url::from_file_path(&file).unwrap().to_string());

    let check = |_| {
        let start = Instant::now();
        hullwright("check", &folder).output().unwrap();
        start.elapsed()
    };
    let cold = (0..PASSES).map(check).collect();
    let mut server =
        hullwright("lsp", &folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    Message::from(Request::new(1.into(), "initialize".into(), json!({"capabilities": {}})))
        .write(&mut input)
        .unwrap();
    send(&mut input, "initialized", json!({}));
    let document = json!({"uri": uri, "languageId": "yaml", "version": 0, "text": text});
    send(&mut input, "textDocument/didOpen", json!({"textDocument": document}));

    let mut edits = Vec::new();
    for pass in 0..PASSES {
        // Lets the server finish its full check.
        thread::sleep(Duration::from_secs(2));
        let (typo, start) = (format!("typo{pass}x"), Instant::now());
        let key = if text.contains("- to: ") { "- to: " } else { "  - type: " };
        let change = json!([{"text": text.replacen(key, &format!("{key}{typo}"), 1)}]);
        send(
            &mut input,
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": pass + 1}, "contentChanges": change}),
        );
        while !matches!(Message::read(&mut output).unwrap().unwrap(), Message::Notification(news) if news.params.to_string().contains(&typo))
        {
        }
        edits.push(start.elapsed());
    }
    server.kill().and_then(|()| server.wait()).unwrap();
    let [cold, edit] =
        [cold, edits].map(|mut times| times.select_nth_unstable(PASSES / 2).1.as_secs_f64() * 1e3);
    println!(
        "check.cold_ms\t{cold:.0}\nlsp.edit_ms\t{edit:.0}\nlsp.edit_ratio\t{:.2}",
        edit / cold
    );
}
