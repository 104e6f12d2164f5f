//! The life of a server, and its errors.

use hullwright_tools::lsp::ServeError;
use lsp_server::Message;
use serde_json::{Value, json};

use super::{Client, HEIR, SEAT, UNKNOWN, tree, uri};

const INVALID_REQUEST: Result<Value, i32> = Err(-32600);
const METHOD_NOT_FOUND: Result<Value, i32> = Err(-32601);
const INVALID_PARAMS: Result<Value, i32> = Err(-32602);
const NOT_INITIALIZED: Result<Value, i32> = Err(-32002);

#[test]
fn before_initialize_requests_are_refused_and_notifications_dropped() {
    let (client, root) = (Client::connect(&[]), tree(&[("Prototypes/a.yml", HEIR)]));
    client.open(&root.path().join("Prototypes/a.yml"), HEIR);
    for method in ["textDocument/hover", "shutdown", "unheard/of"] {
        assert_eq!(client.ask(method, Value::Null), NOT_INITIALIZED);
    }
    client.ask("initialize", json!({"capabilities": {}})).unwrap();
    client.sync();
    assert!(client.shown.borrow().is_empty());
}

#[test]
fn initialize_may_fail_and_succeeds_only_once() {
    let client = Client::connect(&[]);
    for params in [json!(7), json!({"capabilities": {}, "workspaceFolders": 7})] {
        assert_eq!(client.ask("initialize", params), INVALID_PARAMS);
    }
    let odd = json!({"capabilities": {"workspace": {"applyEdit": []}}, "trace": "loud"});
    let abilities = &client.ask("initialize", odd.clone()).unwrap()["capabilities"];
    assert_eq!(abilities["textDocumentSync"], json!({"openClose": true, "change": 1}));
    assert_eq!(
        abilities["workspace"]["workspaceFolders"],
        json!({"supported": true, "changeNotifications": true})
    );
    assert_eq!(client.ask("initialize", odd), INVALID_REQUEST);
}

#[test]
fn a_root_stands_in_for_workspace_folders() {
    let root = tree(&[("Prototypes/a.yml", HEIR)]);
    for (key, value) in [("rootUri", json!(uri(root.path()))), ("rootPath", json!(root.path()))] {
        let client = Client::connect(&[]);
        client
            .ask("initialize", json!({"capabilities": {}, "workspaceFolders": null, key: value}))
            .unwrap();
        client.findings(&root.path().join("Prototypes/a.yml"), UNKNOWN);
    }
}

#[test]
fn unknown_methods_and_bad_params_have_their_codes() {
    let client = Client::start(&[], &[]);
    for method in ["textDocument/moniker", "unheard/of", "$/unheardOf", "exit"] {
        assert_eq!(client.ask(method, json!({})), METHOD_NOT_FOUND);
    }
    let negative =
        json!({"textDocument": {"uri": "untitled:1"}, "position": {"line": -1, "character": 0}});
    for method in ["hover", "definition", "references", "completion", "codeAction"] {
        for params in [&Value::Null, &json!(7), &json!({}), &negative] {
            assert_eq!(
                client.ask(&format!("textDocument/{method}"), params.clone()),
                INVALID_PARAMS
            );
        }
    }
}

#[test]
fn a_bad_notification_is_logged_and_an_unknown_one_is_not() {
    let client = Client::start(&[], &[]);
    client.tell("$/cancelRequest", json!({"id": 1}));
    client.tell("unheard/of", json!(7));
    client.tell("textDocument/didOpen", json!({}));
    let logged = client.heard("window/logMessage");
    assert!(logged["message"].as_str().unwrap().contains("textDocument/didOpen"), "{logged}");
}

#[test]
fn findings_name_the_version_that_they_are_for() {
    let root = tree(&[("Prototypes/a.yml", SEAT)]);
    let (client, file) = (Client::start(&[], &[]), root.path().join("Prototypes/a.yml"));
    client.open(&file, SEAT);
    client.findings(&file, &[]);
    client.change(&file, json!([{"text": HEIR}]));
    assert_eq!(client.heard("textDocument/publishDiagnostics")["version"], client.counter.get());
}

#[test]
fn after_shutdown_requests_are_invalid_and_notifications_dropped() {
    let root = tree(&[("Prototypes/a.yml", HEIR)]);
    let client = Client::start(&[], &[]);
    assert_eq!(client.ask("shutdown", Value::Null), Ok(Value::Null));
    client.open(&root.path().join("Prototypes/a.yml"), HEIR);
    for method in ["textDocument/hover", "shutdown", "initialize", "unheard/of"] {
        assert_eq!(client.ask(method, json!({})), INVALID_REQUEST);
    }
    assert!(client.shown.borrow().is_empty());
    let rest = client.connection.receiver.clone();
    assert_eq!(client.exit(), Ok(()));
    assert!(Vec::<Message>::from_iter(rest).is_empty());
}

#[test]
fn leaving_without_shutdown_is_an_error() {
    assert_eq!(Client::connect(&[]).exit(), Err(ServeError::ExitWithoutShutdown));
    assert_eq!(Client::start(&[], &[]).exit(), Err(ServeError::ExitWithoutShutdown));
    for Client { connection, server, .. } in [Client::connect(&[]), Client::start(&[], &[])] {
        drop(connection);
        assert_eq!(server.join().unwrap(), Err(ServeError::Disconnected));
    }
}
