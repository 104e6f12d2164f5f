//! Maps in the format of Space Station 14, and the looks that its code finishes.

use std::sync::Arc;

use base64::prelude::*;
use hullwright::content::{MemoryFiles, Problem, SourceFile};
use hullwright::map::{Map, Migrations, Uid};
use hullwright::pictures::{MapView, appearance_at_spawn, art};
use hullwright::prelude::*;
use hullwright::sprite::{Colour, DVec2, Figure, Layer};
use hullwright::ss14::{Outfit, missing_code};
use hullwright::{Count, Direction, GridId};

const PACK: &str = "
- {type: tile, id: Deck, sprite: /Textures/crate.rsi/closed.png}
- {type: tileAlias, id: OldDeck, target: Deck}
- {type: decal, id: Smear, sprite: {sprite: crate.rsi, state: open}}
- {type: entity, id: Cue, parent: Crate, components: [{type: Marker}]}
- {type: reagent, id: Ink, color: blue}
- {type: reagent, id: Sap, color: '#ff0000', metamorphicSprite: {sprite: crate.rsi, state: welded}}
- type: entity
  id: Flask
  components:
  - type: Appearance
  - type: Sprite
    sprite: crate.rsi
    layers: [{state: closed, map: [enum.SolutionContainerLayers.Base]}, {map: [enum.SolutionContainerLayers.Fill]}]
  - {type: SolutionContainerVisuals, metamorphic: true, maxFillLevels: 5, fillBaseName: fill-}
  - type: SolutionContainerManager
    solutions: {drink: {maxVol: 20, reagents: [{ReagentId: Ink, Quantity: 6}, {ReagentId: Sap, Quantity: 3}]}}
- type: entity
  id: Cocktail
  parent: Flask
  components:
  - {type: SolutionContainerManager, solutions: {drink: {maxVol: 20, reagents: [{ReagentId: Sap, Quantity: 3}]}}}
- type: entity
  id: Locker
  components:
  - type: Appearance
  - type: Sprite
    sprite: crate.rsi
    layers: [{state: closed, map: [enum.StorageVisualLayers.Base]}, {state: closed, map: [enum.StorageVisualLayers.Door]}]
  - {type: EntityStorage}
  - {type: EntityStorageVisuals, stateBaseClosed: welded, stateDoorClosed: open}
- {type: palette, id: Reds, colors: {first: '#ff0000'}}
- {type: barSign, id: Keg, icon: {sprite: crate.rsi, state: open}}
- type: entity
  id: Box
  abstract: true
  components:
  - type: Appearance
  - type: Sprite
    sprite: crate.rsi
    layers: [{state: closed, map: [lid, enum.GunVisualLayers.Mag, enum.VendingMachineVisualLayers.Base, enum.PipeVisualLayers.Pipe, enum.WiresVisualLayers.MaintenancePanel]}]
- {type: entity, id: Clip, parent: Box, components: [{type: MagazineVisuals, magState: mag, steps: 4}]}
- {type: entity, id: EmptyClip, parent: Clip, components: [{type: BallisticAmmoProvider}]}
- {type: entity, id: Vendor, parent: Box, components: [{type: VendingMachine, offState: welded}]}
- {type: entity, id: Sign, parent: Box, components: [{type: BarSign}]}
- {type: entity, id: Gift, parent: Box, components: [{type: RandomSprite, available: [{lid: {open: Reds}}]}]}
- {type: entity, id: RedPipe, parent: Box, components: [{type: PipeColorVisuals}, {type: AtmosPipeColor, color: red}]}
- type: entity
  id: Terminal
  parent: Box
  components:
  - {type: Computer}
  - {type: WiresPanel}
  - {type: WiresVisuals}
  - {type: GenericVisualizer, visuals: {enum.WiresVisuals.MaintenancePanelState: {lid: {False: {visible: true}}}}}
";

const MAP: &str = "\
meta:
  format: 7
tilemap:
  0: Space
  300: OldDeck
entities:
- proto: \"\"
  entities:
  - uid: 1
    components:
    - type: Map
  - uid: 2
    components:
    - {type: Transform, parent: 1, pos: '10,20', rot: 1.5707963267948966 rad}
    - type: MapGrid
      chunkSize: 2
      chunks:
        -1,0:
          ind: -1,0
          tiles: TILES
          version: 7
    - type: DecalGrid
      chunkCollection:
        nodes:
        - {node: {id: Smear, color: '#FF0000FF'}, decals: {4: '-2,0'}}
- proto: Chest
  entities:
  - uid: 9
    components:
    - {type: Transform, parent: 2, pos: '-0.5,1.5', rot: 3.141592653589793 rad}
    - {type: ContainerContainer, containers: {entity_storage: !type:Container {ents: [3]}}}
- proto: SteelSheet
  entities:
  - {uid: 3, components: [{type: Transform, parent: 9}, {type: Stack, count: 7}]}
- proto: Cue
  entities:
  - {uid: 4, components: [{type: Transform, parent: 2, pos: '-1.5,0.5'}]}
- proto: Relic
  entities:
  - {uid: 5, components: [{type: Transform, parent: 2}]}
...
";

fn rules() -> Arc<Rules> {
    let files = [
        ("Prototypes/a.yml", PACK),
        ("migration.yml", "Chest: Crate\nCrate: Wall"),
        ("Migrations/fork.yml", "Relic: null"),
    ];
    hullwright::load(&[hullwright::built_in_pack(), Pack::new(MemoryFiles::from_iter(files))])
}

/// Its chunk has the floor in its south-west and its north-east corner.
fn text(version: u8) -> String {
    let tile = |number: u32, variant| {
        [&number.to_le_bytes()[..], &[0, variant, 5][..usize::from(version) - 4]].concat()
    };
    let tiles =
        BASE64_STANDARD.encode([tile(300, 2), tile(0, 0), tile(0, 0), tile(300, 0)].concat());
    MAP.replace("TILES", &tiles).replace("n: 7", &format!("n: {version}"))
}

fn read(rules: &Rules, text: &str) -> Result<Map, Problem> {
    let file = SourceFile::decode("deck.yml", text.into())?;
    Map::read(&file, rules.content(), &Migrations::load(rules.content()))
}

#[test]
fn both_versions_of_chunks_and_all_files_of_migrations_are_read() {
    let rules = rules();
    for (text, orientation) in
        [(text(6), 0), (text(7), 5), (format!("\u{feff}{}", text(7).replace('\n', "\r\n")), 5)]
    {
        let map = read(&rules, &text).unwrap();
        let tiles = map.grids()[0]
            .tiles
            .iter()
            .map(|it| (it.x, it.y, it.floor.as_str(), it.variant, it.orientation));
        assert_eq!(
            Vec::from_iter(tiles),
            [(-2, 0, "Deck", 2, orientation), (-1, 1, "Deck", 0, orientation)]
        );
        assert_eq!(Vec::from_iter(map.entity_counts().into_keys()), ["Crate", "Cue", "SteelSheet"]);
    }
}

#[test]
fn older_formats_give_the_same_map() {
    let tiles = [[44, 1, 0, 2], [0; 4], [0; 4], [44, 1, 0, 0]].concat();
    let grid = format!(
        "uid: 2, components: [{{type: Transform, parent: null}},
      {{type: MapGrid, chunkSize: 2, chunks: {{'-1,0': {{ind: '-1,0', tiles: '{}'}}}}}},
      {{type: DecalGrid, chunkCollection: {{'-1,0': {{4: {{id: Smear, coordinates: '-2,0'}}}}}}}}]",
        BASE64_STANDARD.encode(tiles)
    );
    let flat = format!("- {{{grid}}}\n- {{uid: 9, type: Chest}}\n- {{uid: 5, type: Relic}}");
    let grouped =
        format!("- {{entities: [{{{grid}}}]}}\n- {{proto: Chest, entities: [{{uid: 9}}]}}");
    let rules = rules();
    let new = read(&rules, &text(6)).unwrap();
    let decals =
        |map: &Map| Vec::from_iter(map.grids()[0].decals.iter().map(|it| (it.id, it.corner)));
    for (format, entities) in [(3, &flat), (4, &grouped), (5, &grouped)] {
        let head = format!("meta: {{format: {format}}}\ntilemap: {{0: Space, 300: OldDeck}}");
        let old = read(&rules, &format!("{head}\nentities:\n{entities}")).unwrap();
        assert_eq!((&old.grids()[0].tiles, decals(&old)), (&new.grids()[0].tiles, decals(&new)));
        assert_eq!(Vec::from_iter(old.entity_counts()), [("Crate".into(), 1)]);
    }
}

#[test]
fn a_map_is_laid_out_with_its_containers_and_overrides() {
    let rules = rules();
    let mut world = World::new(Arc::clone(&rules));
    let layout = read(&rules, &text(7)).unwrap().lay_out(&mut world);
    assert_eq!((layout.problems, layout.grids[&Uid(2)]), (Vec::new(), GridId::MAIN));
    let [chest, steel] = [9, 3].map(|uid| world.entity(layout.entities[&Uid(uid)]).unwrap());
    assert_eq!(
        (chest.position().tile(), chest.view().pose.rotation.direction()),
        (Tile::new(-1, 1), Direction::North)
    );
    assert_eq!((steel.holder().unwrap().id(), steel.item().count()), (chest.id(), Count(7)));
    assert_eq!(world.floor(Tile::new(-2, 0)).unwrap().id, "Deck");
}

#[test]
fn an_unknown_prototype_or_a_lost_parent_costs_only_that_entity() {
    let rules = rules();
    for (old, new, cause) in [
        ("proto: Cue", "proto: Queue", "`Queue`"),
        ("parent: 2, pos: '-1.5", "parent: 4, pos: '-1.5", "parent"),
    ] {
        let map = read(&rules, &text(7).replace(old, new)).unwrap();
        let layout = map.lay_out(&mut World::new(Arc::clone(&rules)));
        assert_eq!((layout.entities.len(), layout.problems.len()), (2, 1));
        assert!(layout.problems[0].message.contains(cause), "{}", layout.problems[0]);
    }
}

#[test]
fn damage_is_refused_at_its_line() {
    let rules = rules();
    for (old, new, line, cause) in [
        ("format: 7", "format: 2", 2, "3 to 7"),
        ("tiles: ", "tiles: AAAA", 20, "2 × 2 tiles"),
        ("300: ", "301: ", 20, "300"),
        ("ind: -1,0", "ind: 2000000000,0", 19, "index"),
        ("chunkSize: 2", "chunkSize: 99999", 19, "256"),
        ("uid: 4", "uid: 9", 37, "no other entity"),
        ("meta:", "beta:", 1, "not a map"),
    ] {
        let problem = read(&rules, &text(7).replace(old, new)).unwrap_err();
        assert!(
            problem.message.contains(cause) && problem.location.as_ref().unwrap().line() == line,
            "{problem}"
        );
    }
}

#[test]
fn every_start_of_a_map_is_read_or_refused() {
    let (rules, text) = (rules(), text(7));
    let maps = (0..text.len()).filter_map(|end| read(&rules, &text[..end]).ok());
    let most =
        maps.map(|map| map.lay_out(&mut World::new(Arc::clone(&rules))).entities.len()).max();
    assert!(most >= Some(3));
}

#[test]
fn a_picture_has_the_grid_upright_with_its_decals_and_no_markers() {
    let rules = rules();
    let (map, art) = (read(&rules, &text(7)).unwrap(), art(rules.content()));
    let (frame, area) = MapView::default().frame(&map, &rules, &art).unwrap();
    assert_eq!((area.min, area.max), (DVec2::new(-3.0, -1.0), DVec2::new(1.0, 3.0)));
    let corner = DVec2::new(-1.5, 0.5);
    let decal = &frame.layers[2];
    assert!(
        decal.tint == Colour::from_hex(0xFF_00_00_FF)
            && decal.transform.translation.distance(corner) < 1e-6
    );
    assert!(frame.entity_at(DVec2::new(-0.5, 1.5)).is_some() && frame.entity_at(corner).is_none());
    let view = MapView { shows_markers: true, ..MapView::default() };
    assert!(view.frame(&map, &rules, &art).unwrap().0.entity_at(corner).is_some());
}

#[test]
fn entities_spawn_with_the_look_that_the_games_code_gives_them() {
    let rules = rules();
    let layers = |id: &str| -> Vec<Layer> {
        let data = appearance_at_spawn(&rules, id.into()).unwrap();
        art(rules.content()).figure(id, &data).sprite().layers.clone()
    };
    let states = |id| {
        Vec::from_iter(layers(id).iter().filter(|it| it.is_visible).map(|it| it.state.unwrap()))
    };
    assert_eq!(states("Locker"), ["welded", "open"]);
    assert_eq!(states("Flask"), ["closed", "fill-2"]);
    assert_eq!(layers("Flask")[1].colour, Colour::from_hex(0x55_00_AA_FF));
    for (id, wanted) in [
        ("Cocktail", "welded"),
        ("Clip", "mag-3"),
        ("Vendor", "welded"),
        ("Sign", "open"),
        ("Gift", "open"),
    ] {
        assert_eq!(states(id), [wanted], "{id}");
    }
    assert_eq!(["EmptyClip", "Terminal"].map(|id| states(id).len()), [0, 0]);
    assert_eq!(
        ["Gift", "RedPipe"].map(|id| layers(id)[0].colour),
        [Colour::from_hex(0xFF_00_00_FF); 2]
    );
}

#[test]
fn text_over_several_lines_is_read_as_in_any_other_file() {
    let rules = rules();
    for (written, wanted) in [
        (">-\n        a\n        b\n\n        c\n\n", "a b\nc"),
        ("|2+\n         a # b\n\n", " a # b\n\n"),
    ] {
        let paper = format!(
            "    - type: Paper\n      content: {written}      next: 1\n- proto: SteelSheet"
        );
        let map = read(&rules, &text(7).replace("- proto: SteelSheet", &paper)).unwrap();
        let own = map.entity(Uid(9)).unwrap().component("Paper").unwrap();
        assert_eq!(
            (own.required::<Name>("content").unwrap().as_str(), own.entries().len()),
            (wanted, 3)
        );
    }
}

const LOOKS: &str = "
- {type: entity, id: Worn, abstract: true, components: [{type: Appearance}, {type: Sprite, sprite: crate.rsi, layers: [{state: closed, map: [lid, enum.PoweredLightLayers.Glow, enum.PipeVisualLayers.Pipe]}]}]}
- {type: entity, id: Belt, parent: Worn, components: [{type: ItemMapper, mapLayers: {open: {whitelist: {components: [Stack]}}, welded: {minCount: 2}}}]}
- {type: entity, id: FullBelt, parent: Belt, components: [{type: StorageFill, contents: [{id: SteelSheet}]}]}
- {type: entity, id: Hat, parent: Worn, components: [{type: Clothing, slots: [HEAD], equippedState: welded}]}
- {type: entity, id: Torso, components: [{type: VisualOrgan, layer: enum.HumanoidVisualLayers.Chest, data: {sprite: crate.rsi, state: open}}]}
- {type: species, id: Crab, defaultSkinTone: red}
- type: entity
  id: Person
  components:
  - {type: Appearance}
  - {type: Sprite, layers: [{map: [enum.HumanoidVisualLayers.Chest]}, {map: [head]}, {sprite: crate.rsi, state: closed}]}
  - {type: InitialBody, organs: {Torso: Torso}}
  - {type: HumanoidProfile, species: Crab}
  - {type: Inventory}
- {type: entity, id: Fitting, parent: Worn, components: [{type: PoweredLight}, {type: PoweredLightVisuals}]}
- {type: entity, id: RedBulb, components: [{type: Item}, {type: LightBulb, color: red}]}
- {type: entity, id: LitFitting, parent: Fitting, components: [{type: PoweredLight, hasLampOnSpawn: RedBulb}]}
- {type: entity, id: Odd, parent: Worn, components: [{type: OddVisuals}, {type: GenericVisualizer, visuals: {mood: {lid: {A: {state: open}, B: {state: welded}}}, rest: {lid: {A: {state: open}, B: {state: closed}}}}}]}
";

#[test]
fn belts_bodies_and_lamps_show_what_they_have_and_an_unfinished_look_is_named() {
    let rules = hullwright::load(&[hullwright::built_in_pack(), Pack::from_yaml(LOOKS)]);
    let (art, red) = (art(rules.content()), Colour::from_hex(0xFF_00_00_FF));
    let spawned = |id: &str| art.figure(id, &appearance_at_spawn(&rules, id.into()).unwrap());
    let states = |figure: &Figure| {
        Vec::from_iter(
            figure.sprite().layers.iter().filter(|it| it.is_visible).filter_map(|it| it.state),
        )
    };
    assert_eq!(states(&spawned("Belt")), ["closed"]);
    assert_eq!(states(&spawned("FullBelt")), ["closed", "open"]);
    assert!(states(&spawned("Fitting")).is_empty());
    assert_eq!(spawned("LitFitting").sprite().layers[0].colour, red);

    let mut person = spawned("Person");
    assert_eq!(person.sprite().layers[0].colour, red);
    let slot = Outfit::slot_for(rules.content().get("entity", "Hat").unwrap()).unwrap();
    let bare = person.data().clone();
    person.update(&bare.clone().with(Outfit::key(slot), "Hat"), 0.0);
    assert_eq!(states(&person), ["open", "welded", "closed"]);
    person.update(&bare, 0.0);
    assert_eq!(states(&person), ["open", "closed"]);

    assert_eq!(missing_code(&art, &spawned("Odd")), ["OddVisuals", "mood"]);
    assert!(missing_code(&art, &person).is_empty());
}
