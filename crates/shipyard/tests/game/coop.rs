//! A host and its guests as processes, on loopback.

use std::fs;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use bevy_hullwright::hullwright::content::Content;
use bevy_hullwright::hullwright::{self, Direction, Tile};
use serde_json::{Value, json};
use shipyard::net::{Guest, Manifest, News, Parting, secret_for};
use shipyard_session::protocol::{Plan, Request, Speed};
use shipyard_session::{campaign_pack, players_pack};
use tempfile::TempDir;

use crate::process::{Process, eventually, shipyard};

fn host(more: &[&str]) -> (Process, String, TempDir) {
    let saves = tempfile::tempdir().unwrap();
    let host = Process::start(
        shipyard(&["--headless", "--host", "127.0.0.1:0", "--save"]).arg(saves.path()).args(more),
    );
    let address = host.expect("listening on ");
    (host, address, saves)
}

fn join(address: &str) -> Process {
    let mut guest = Process::start(&mut shipyard(&["--headless", "--join", address]));
    until(&mut guest, "a board", |board| board.is_object());
    guest
}

fn status(player: &mut Process) -> Value {
    player.send("status");
    player.next_json()
}

fn until(player: &mut Process, what: &str, holds: impl Fn(&Value) -> bool) {
    eventually(what, || holds(&status(player)["board"]).then_some(()));
}

fn ask(player: &mut Process, requests: impl IntoIterator<Item = Request>) {
    requests.into_iter().for_each(|request| player.send(&json!(request).to_string()));
}

fn wall_at(x: i32, y: i32) -> Request {
    Request::Build {
        plan: Plan { blueprint: "Wall".into(), facing: Direction::South },
        sites: vec![Tile::new(x, y).centre()],
    }
}

#[test]
fn a_host_and_two_guests_agree_though_one_joins_late() {
    let (mut host, address, _saves) = host(&[]);
    let mut early = join(&address);
    let (buy, click) = (|id: &str| Request::Buy(id.into()), |x, y| Request::Click(Tile::new(x, y)));
    ask(
        &mut early,
        [
            Request::OpenShop,
            buy("Cannon"),
            click(4, 2),
            Request::CloseShop,
            wall_at(1, 3),
            Request::SetSpeed(Speed::Fastest),
        ],
    );
    until(&mut early, "loaded guns", |board| {
        board["hint"].as_str().unwrap().contains("guns are loaded")
    });

    let mut late = join(&address);
    ask(
        &mut late,
        [
            Request::OpenShop,
            buy("Rigger"),
            click(-4, 1),
            Request::CloseShop,
            wall_at(-2, 3),
            Request::Battle,
            Request::Aim(Some(Tile::new(19, 0))),
        ],
    );
    until(&mut early, "a victory", |board| board["voyage"]["victories"] == 1);
    ask(&mut early, [Request::SetSpeed(Speed::Paused)]);
    until(&mut host, "the pause", |board| board["speed"] == "Paused");

    let shared = |player: &mut Process| {
        let status = status(player);
        (status["view"].clone(), status["tick"].clone(), status["board"]["voyage"].clone())
    };
    let truth = shared(&mut host);
    assert_eq!((&truth.2["credits"], &truth.2["crew"]), (&json!(200 - 75 - 65 + 130), &json!(2)));
    for guest in [&mut early, &mut late] {
        eventually("agreement", || (shared(guest) == truth).then_some(()));
    }
    late.send("quit");
    late.exits_well();
    assert_eq!(host.expect("player 3 has left"), ": it has gone");
}

fn connect(address: &str, secret: Option<&str>) -> Guest {
    let content = Content::load(&[hullwright::built_in_pack(), campaign_pack(), players_pack()]);
    Guest::connect(address.parse().unwrap(), secret, &Manifest::of(&content)).unwrap()
}

const STEP: Duration = Duration::from_millis(15);

fn is_seated(guest: &mut Guest) -> Result<(), Parting> {
    eventually("an answer", || {
        guest
            .exchange(STEP)
            .map(|news| news.iter().any(|news| matches!(news, News::Board(_))).then_some(()))
            .transpose()
    })
}

#[test]
fn a_malformed_or_flooding_guest_is_dropped_and_the_game_goes_on() {
    let (mut host, address, _saves) = host(&[]);
    let mut honest = join(&address);
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&[7; 900], &address).unwrap();

    let request = |request: Request| postcard::to_stdvec(&request).unwrap();
    for (messages, reason) in [
        (vec![vec![255; 40]], "a request cannot be read"),
        (vec![request(Request::Buy("x".repeat(100_000)))], "a request cannot be read"),
        (vec![request(Request::Select(None)); 5000], "too many requests"),
    ] {
        let mut guest = connect(&address, None);
        is_seated(&mut guest).unwrap();
        [Request::OpenShop, Request::Buy("Cannon".into())]
            .iter()
            .for_each(|request| guest.send(request));
        messages.into_iter().for_each(|bytes| guest.send_bytes(bytes));
        assert_eq!(
            eventually("the refusal", || guest.exchange(STEP).err()),
            Parting::Refused(reason.into())
        );
        assert_eq!(host.expect("player 3 has left: "), reason);
    }
    // What they were placing went back to the shop, which is free again.
    ask(&mut honest, [Request::OpenShop]);
    until(&mut honest, "the shop", |board| {
        board["voyage"]["stage"]["Shopping"].is_array() && board["voyage"]["credits"] == 200
    });
    host.send("quit");
    host.exits_well();
}

#[test]
fn only_the_secret_lets_a_guest_in_and_beyond_loopback_there_always_is_one() {
    let (_host, address, _saves) = host(&["--secret", "swordfish"]);
    assert_eq!(is_seated(&mut connect(&address, Some("swordfish"))), Ok(()));
    for wrong in [None, Some("Swordfish")] {
        let mut guest = connect(&address, wrong);
        assert_eq!(
            eventually("the end", || guest
                .exchange(STEP * 10)
                .inspect(|news| assert!(news.is_empty()))
                .err()),
            Parting::NoAnswer
        );
    }

    let secret = |address: &str, chosen: Option<&str>| {
        secret_for(address.parse::<SocketAddr>().unwrap(), chosen.map(Into::into))
    };
    assert_eq!((secret("127.0.0.1:1", None), secret("[::1]:1", None)), (None, None));
    let made =
        [secret("0.0.0.0:1", None), secret("[::]:1", Some(" ")), secret("192.0.2.1:1", Some(""))]
            .map(Option::unwrap);
    assert!(made.iter().all(|secret| secret.len() == 20) && made[0] != made[1]);
}

#[test]
fn other_content_is_refused_by_name_but_other_line_ends_are_not() {
    let [ours, same, other] = [
        "- type: entity\n  id: Gem\n",
        "\u{feff}- type: entity\r\n  id: Gem",
        "- type: entity\n  id: Jewel\n",
    ]
    .map(|text| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Prototypes")).unwrap();
        fs::write(folder.path().join("Prototypes/gems.yml"), text).unwrap();
        folder
    });
    let host = Process::start(
        shipyard(&["--headless", "--host", "127.0.0.1:0", "--content"]).arg(ours.path()),
    );
    let guest = |content: &TempDir, address: &str| {
        let mut command = shipyard(&["--headless", "--join", address, "--content"]);
        command.arg(content.path());
        command
    };
    let address = host.expect("listening on ");
    let refused = guest(&other, &address).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&refused.stderr),
        "error: the host refuses: your `Prototypes/gems.yml` differs from the host's\n"
    );
    assert_eq!(refused.status.code(), Some(2));
    until(&mut Process::start(&mut guest(&same, &address)), "a board", |board| board.is_object());
}
