//! How the process of the language server ends.

use std::io::Write;
use std::process::Stdio;

use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::{command, folder};

/// The exit code and standard error, after these messages and then some bytes.
fn serve(args: &[&str], methods: &[&str], rest: &str) -> (i32, String) {
    let mut input = Vec::new();
    for (id, &method) in (1..).zip(methods) {
        let message = match method {
            "exit" => Message::from(Notification::new(method.into(), ())),
            _ => Request::new(id.into(), method.into(), json!({"capabilities": {}})).into(),
        };
        message.write(&mut input).unwrap();
    }
    input.extend(rest.bytes());
    let root = folder(&[]);
    let mut server = command(root.path(), &[&["lsp"], args].concat());
    server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = server.spawn().unwrap();
    server.stdin.take().unwrap().write_all(&input).unwrap();
    let output = server.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_exit_code_says_whether_the_server_was_shut_down() {
    for (methods, code) in [
        (&["initialize", "shutdown", "exit"][..], 0),
        (&["initialize", "shutdown", "textDocument/hover", "exit"], 0),
        (&["initialize", "shutdown"], 0),
        (&["initialize", "exit"], 1),
        (&["shutdown", "exit"], 1),
        (&["initialize"], 2),
    ] {
        assert_eq!(serve(&["--stdio"], methods, "").0, code, "{methods:?}");
    }
}

#[test]
fn it_starts_on_a_pack_that_does_not_exist_yet() {
    assert_eq!(serve(&["--content", "later"], &["initialize", "shutdown", "exit"], "").0, 0);
}

#[test]
fn a_message_that_is_not_json_ends_it_with_the_reason() {
    let (code, said) = serve(&[], &["initialize"], "Content-Length: 1\r\n\r\n{");
    assert!(code == 2 && said.contains("malformed"), "{said}");
}
