//! The layer under every host, called as they call it.

mod calls;
mod plain;
mod scripts;

use hullwright_host::Host;
use serde_json::{Value, json};

fn send(host: &mut Host, call: Value) -> Value {
    serde_json::from_str(&host.call_json(&call.to_string())).unwrap()
}

fn done(host: &mut Host, call: Value) -> Value {
    let reply = send(host, call);
    assert_ne!(reply["type"], "failed", "{reply}");
    reply
}

fn failure(host: &mut Host, call: Value) -> String {
    send(host, call)["failure"]["message"].as_str().expect("it should fail").into()
}

fn create(host: &mut Host, call: Value) -> Value {
    done(host, call)["outcome"]["entity"].clone()
}

fn with_floor() -> Host {
    let mut host = Host::default();
    done(&mut host, json!({"type": "load_content"}));
    done(
        &mut host,
        json!({"type": "set_floor", "from": [-4, -4], "to": [4, 4], "floor": "Plating"}),
    );
    host
}
