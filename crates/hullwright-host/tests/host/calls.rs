use hullwright::scenario::Unobserved;
use hullwright_host::Host;
use serde_json::{Value, json};

use crate::{create, done, failure, with_floor};

fn hash(host: &mut Host) -> Value {
    done(host, json!("get_state"))["hash"].clone()
}

#[test]
fn crew_build_a_wall_from_what_its_requisites_name() {
    let mut host = with_floor();
    let crew =
        create(&mut host, json!({"type": "spawn_actor", "prototype": "Deckhand", "at": [-3, 0]}));
    let act = json!({"type": "place_ghost", "recipe": "Wall", "at": [2, 1]});
    let ghost = create(&mut host, json!({"type": "act", "user": crew, "act": act}));
    done(&mut host, json!({"type": "assign", "to": ghost, "request": "build"}));
    let stall = done(&mut host, json!("get_jobs"))["jobs"][0]["stall"].clone();
    assert!(stall.as_str().unwrap().contains("lacks"), "{stall}");

    let requisites =
        done(&mut host, json!({"type": "get_requisites", "recipe": "Wall"}))["requisites"].clone();
    assert_eq!(requisites, json!([{"prototype": "SteelSheet", "count": 4}]));
    done(
        &mut host,
        json!({"type": "spawn", "prototype": "SteelSheet", "count": 4, "place": [0, 3]}),
    );
    done(&mut host, json!("step"));
    let step = done(&mut host, json!({"type": "step", "ticks": 400}));
    assert!(
        step["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["type"] == "job_ended" && it["is_done"] == true)
    );
    assert_eq!(step["moved"][0]["entity"], crew);

    let wall =
        done(&mut host, json!({"type": "get_entities_on", "tile": [2, 1]}))["entities"][0].clone();
    let info = &done(&mut host, json!({"type": "get_entity", "entity": wall}))["info"];
    assert_eq!((&info["view"]["prototype"], &info["position"]), (&json!("Wall"), &json!([2, 1])));
    assert_eq!(info["switches"], json!(["anchored"]));
}

#[test]
fn the_tour_ends_as_it_does_in_rust_and_its_film_winds_both_ways() {
    let rules = hullwright::load(&[hullwright::built_in_pack()]);
    let own =
        hullwright::tour().play(&rules, &hullwright::registry(), &mut Unobserved).world.hash();
    let mut host = with_floor();
    assert_eq!(done(&mut host, json!("play"))["hash"], own.to_string());
    assert_eq!(hash(&mut host), own.to_string());
    let [early, late, again] = [1, 40, 1]
        .map(|seconds| done(&mut host, json!({"type": "render_film", "seconds": seconds})));
    assert!(early == again && early["pixels"] != late["pixels"]);
}

#[test]
fn a_save_opens_and_the_next_step_tells_what_went() {
    let (folder, mut host) = (tempfile::tempdir().unwrap(), with_floor());
    assert!(
        failure(&mut host, json!({"type": "open", "folder": folder.path()}))
            .contains("has no saved world")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    done(&mut host, json!({"type": "save", "folder": folder.path()}));
    let (saved, wall) = (
        hash(&mut host),
        create(&mut host, json!({"type": "spawn", "prototype": "Wall", "place": [0, 0]})),
    );
    done(&mut host, json!("step"));
    done(&mut host, json!({"type": "open", "folder": folder.path()}));
    assert_eq!(hash(&mut host), saved);
    assert_eq!(
        done(&mut host, json!("step"))["changes"],
        json!([{"type": "removed", "entity": wall}])
    );
}

#[test]
fn an_edit_is_taken_in_unless_it_brings_an_error() {
    let load = |text: &str| json!({"type": "load_content", "packs": ["built_in", {"type": "files", "files": {"Prototypes/a.yml": text}}]});
    let mut host = with_floor();
    done(&mut host, load("- {type: entity, id: Rock, name: rock}"));
    let rock = create(&mut host, json!({"type": "spawn", "prototype": "Rock", "place": [0, 0]}));
    done(&mut host, load("- {type: entity, id: Rock, name: stone}"));
    let reply = crate::send(&mut host, load("# 🪨\n- {type: entity, id: Rock, parent: Nope}"));
    let finding = &reply["failure"]["findings"][0];
    assert_eq!([&finding["line"], &finding["start"], &finding["end"]], [2, 40, 44]);
    assert_eq!(
        done(&mut host, json!({"type": "get_entity", "entity": rock}))["info"]["name"],
        "stone"
    );
}

#[test]
fn layers_lie_about_the_middles_of_tiles_and_follow_steps() {
    let mut host = with_floor();
    let frame = json!({"type": "frame", "viewport": {"from": [-4, -4], "to": [4, 4]}});
    done(&mut host, frame.clone());
    let girder =
        create(&mut host, json!({"type": "spawn", "prototype": "Girder", "place": [2, -1]}));
    done(&mut host, json!({"type": "step", "ticks": 0}));
    let layers = done(&mut host, frame)["layers"].clone();
    let own = layers.as_array().unwrap().iter().find(|it| it["entity"] == girder).unwrap();
    assert_eq!(own["transform"], json!([1, 0, 0, 1, 2, -1]));
    assert_eq!(
        done(&mut host, json!({"type": "get_picture", "picture": own["picture"]}))["pixels"]["width"],
        32
    );
    let vast =
        json!({"from": [-2_000_000_000, -2_000_000_000], "to": [2_000_000_000, 2_000_000_000]});
    assert!(failure(&mut host, json!({"type": "frame", "viewport": vast})).contains("at most"));
    let vast = json!({"from": [-2000, -2000], "to": [2000, 2000]});
    assert!(failure(&mut host, json!({"type": "render", "viewport": vast})).contains("limit"));
}

#[test]
fn the_planner_works_alone_and_on_content() {
    let mut host = Host::default();
    assert!(failure(&mut host, json!("step")).contains("no content"));
    let saw =
        json!({"name": "saw up", "takes": {"log": 1}, "gives": {"plank": 4}, "needs": ["saw"]});
    done(&mut host, json!({"type": "set_book", "recipes": [saw]}));
    let plan = done(
        &mut host,
        json!({"type": "solve", "want": {"plank": 5}, "have": {"log": 2, "saw": 1, "hat": 1}}),
    );
    assert_eq!(plan["crafts"], json!([{"recipe": "saw up", "times": 2}]));
    assert!(
        failure(&mut host, json!({"type": "solve", "want": {"plonk": 1}}))
            .contains("did you mean `plank`")
    );

    let plan = done(
        &mut with_floor(),
        json!({"type": "solve", "want": {"Wall": 1}, "have": {"Steel": 4}}),
    );
    assert_eq!((&plan["status"], &plan["cost"]), (&json!("optimal"), &json!(1)));
}

#[test]
fn an_id_that_is_of_something_else_in_the_next_world_comes_into_view_anew() {
    let mut host = with_floor();
    let wrench =
        create(&mut host, json!({"type": "spawn", "prototype": "Wrench", "place": [0, 0]}));
    done(&mut host, json!("step"));
    done(&mut host, json!("start"));
    assert_eq!(
        create(&mut host, json!({"type": "spawn", "prototype": "Crowbar", "place": [0, 0]})),
        wrench
    );
    let step = done(&mut host, json!("step"));
    let [.., gone, come] = &step["changes"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&gone["type"], &come["view"]["prototype"]), (&json!("removed"), &json!("Crowbar")));
}
