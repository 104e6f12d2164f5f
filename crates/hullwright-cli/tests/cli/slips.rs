//! No command is silent about what may make its answer wrong.

use crate::{Ran, folder, run_in};

const SHELF: &str = "
- type: entity
  id: Shelf
  parent: BaseStructure
  components:
  - {type: Construction, graph: Shelf, node: shelf}
  - {type: Lock, locked: false}
  - type: Damageable
  - type: Destructible
    thresholds:
    - {trigger: !type:DamageTrigger {damage: 9}, behaviors: [!type:ExplodeBehavior {}]}
- type: constructionGraph
  id: Shelf
  start: start
  graph:
  - {node: start, edges: [{to: shelf, steps: [{material: Steel, amount: 4}]}]}
  - {node: shelf, entity: Shelf}
- {type: construction, id: Shelf, graph: Shelf, targetNode: shelf}
";

fn run_on(pack: &str, command: &str) -> Ran {
    let root = folder(&[
        ("Prototypes/shelf.yml", pack),
        ("shelf.yml", "steps: [{spawn: Shelf}, {damage: it, types: {Blunt: 9}}]"),
        ("girder.yml", "steps: [{spawn: Girder}]"),
        ("own.yml", "prototypes: [{type: entity, id: Box, parnet: Crate}]\nsteps: [{spawn: Box}]"),
    ]);
    run_in(root.path(), &Vec::from_iter(command.split(' ').chain(["--built-in"])))
}

#[test]
fn a_slip_is_reported_by_the_commands_whose_answer_rests_on_it() {
    let all = ["build Shelf", "guide Shelf", "plan Shelf", "run shelf.yml"];
    for (right, wrong, commands) in [
        ("amount", "amuont", &all[..]),
        ("locked", "lokced", &all),
        ("type: Construction,", "type: Constructon,", &all),
        ("type: construction,", "type: constructon,", &all),
        ("damage: 9", "damgae: 9", &all[3..]),
    ] {
        let word = wrong.trim_start_matches("type: ").split([':', ',']).next().unwrap();
        for command in all {
            let stderr = run_on(&SHELF.replace(right, wrong), command).stderr;
            let is_told = stderr.contains(&format!("`{word}`")) && stderr.contains("did you mean");
            assert_eq!(is_told, commands.contains(&command), "{wrong}, {command}: {stderr}");
        }
    }
}

#[test]
fn a_slip_in_something_else_is_left_to_check() {
    for command in ["build Girder", "guide Girder", "run girder.yml"] {
        let ran = run_on(&SHELF.replace("locked", "lokced"), command);
        assert!(ran.code == 0 && !ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn a_slip_in_a_scenarios_own_prototypes_is_reported() {
    assert!(run_on(SHELF, "run own.yml").stderr.contains("did you mean `parent`?"));
}

#[test]
fn a_behaviour_that_is_not_simulated_is_named() {
    let ran = run_on(SHELF, "run shelf.yml --json");
    assert_eq!(ran.json()["shelf.yml"]["not_simulated"][0], "ExplodeBehavior");
    for stderr in [ran.stderr, run_on(SHELF, "check").stderr] {
        assert!(stderr.contains("not simulated: `ExplodeBehavior`"), "{stderr}");
    }
}

#[test]
fn many_behaviours_that_are_not_simulated_are_counted() {
    let many = Vec::from_iter((1..=9).map(|n| format!("!type:Odd{n}Behavior {{}}")));
    let pack = SHELF.replace("!type:ExplodeBehavior {}", &many.join(", "));
    let stderr = run_on(&pack, "check").stderr;
    assert!(stderr.contains("`Odd4Behavior`, and 5 more; --verbose shows all"), "{stderr}");
    assert!(run_on(&pack, "check --verbose").stderr.contains("`Odd9Behavior`"));
}

#[test]
fn a_plan_leaves_its_vessel_and_lists_it_once() {
    let bar = "
- {type: reagent, id: Sap}
- {type: reagent, id: Tonic}
- {type: reagent, id: Fizz}
- {type: mixingCategory, id: Shake}
- {type: reaction, id: Tonic, minTemp: 350, reactants: {Sap: {}}, products: {Tonic: 1}}
- {type: reaction, id: Fizz, requiredMixerCategories: [Shake], reactants: {Sap: {}}, products: {Fizz: 1}}
- {type: entity, id: Hob, components: [{type: SolutionHeater}]}
- type: entity
  id: Flask
  components:
  - {type: Item}
  - {type: SolutionContainerManager, solutions: {default: {maxVol: 50}}}
  - {type: RefillableSolution}
  - {type: DrainableSolution}
  - {type: MixableSolution}
- {type: entity, id: Tumbler, parent: Flask, components: [{type: SolutionContainerManager, solutions: {default: {maxVol: 60}}}]}
- {type: entity, id: Shaker, parent: Flask, components: [{type: ReactionMixer, mixerType: Handheld, reactionTypes: [Shake]}]}
- {type: entity, id: Jug, parent: Flask, components: [{type: SolutionContainerManager, solutions: {default: {reagents: [{ReagentId: Sap, Quantity: 9}]}}}]}";
    let left = |command: &str| {
        let stdout = run_on(&format!("{SHELF}{bar}"), command).stdout;
        stdout.lines().find(|line| line.starts_with("Left")).expect(&stdout).to_owned()
    };
    let shaken = left("plan Fizz --have Shaker --have Jug");
    assert_eq!(shaken.matches("Shaker").count(), 1, "{shaken}");
    let heated = left("plan Tonic --have Tumbler --have Hob --have Jug");
    assert!(heated.contains("vessel"), "{heated}");
}

#[test]
fn show_names_the_patch_that_set_a_value() {
    let pack = format!(
        "{SHELF}- type: !PartialOnly entity\n  id: Shelf\n  components: [{{type: Lock, locked: true}}]"
    );
    let shown = &run_on(&pack, "show Shelf --json").json()["Shelf"];
    assert_eq!(shown["origins"]["Lock"]["locked"], "Prototypes/shelf.yml:21");
    assert_eq!(shown["patches"][0], "Prototypes/shelf.yml:19");
}
