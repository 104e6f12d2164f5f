//! Each built-in action is no more than the [`Effect`]s that it is read as.

use hullwright_content::{Image, Node, ValueError};
use hullwright_core::appearance::ConstructionVisuals;
use hullwright_core::{Count, Decimal, Name, Value};
use hullwright_kernel::behaviour::{Effect, Handover, Snap};
use hullwright_kernel::{Reader, Registry};
use hullwright_protocol::{Sound, Switch};

use crate::damage_types::read_damage;
use crate::machine::{MACHINE_BOARD, MACHINE_PARTS};

pub(crate) fn register(registry: &mut Registry) {
    items(registry);
    containers(registry);
    state(registry);
    looks(registry);
    for_the_host(registry);
    thresholds(registry);
}

fn prototype_and_amount(node: &Node, reader: &mut Reader<'_>) -> Result<(Name, Count), ValueError> {
    let prototype = node.optional::<Node>("prototype")?.map(|id| reader.reference("entity", &id));
    Ok((prototype.transpose()?.unwrap_or_default(), node.field_or("amount", Count::ONE)?))
}

fn items(registry: &mut Registry) {
    registry
        .action("SpawnPrototype", |node, reader| {
            let (prototype, amount) = prototype_and_amount(node, reader)?;
            Ok(Effect::Spawn { prototype, amount })
        })
        .action("GivePrototype", |node, reader| {
            let (prototype, amount) = prototype_and_amount(node, reader)?;
            Ok(Effect::Give { prototype, amount })
        })
        .action("SpawnPrototypeAtContainer", |node, reader| {
            let (prototype, amount) = prototype_and_amount(node, reader)?;
            Ok(Effect::SpawnInside { prototype, amount, container: node.field("container")? })
        })
        .action("DeleteEntity", |_, _| Ok(Effect::Delete))
        .action("DestroyEntity", |_, _| Ok(Effect::Destroy))
        .action("SetStackCount", |node, _| {
            Ok(Effect::SetCount { count: node.field_or("amount", Count::ONE)? })
        })
        .action("BuildComputer", |node, _| {
            let container = node.field("container")?;
            Ok(Effect::BuildFromBoard { container, keep: vec![container] })
        })
        .action("BuildMachine", |_, _| {
            let keep = vec![MACHINE_BOARD.into(), MACHINE_PARTS.into()];
            Ok(Effect::BuildFromBoard { container: MACHINE_BOARD.into(), keep })
        });
}

fn containers(registry: &mut Registry) {
    fn handover(node: &Node) -> Result<Handover, ValueError> {
        Ok(Handover { pick_up: node.field("pickup")?, at_user: node.field("emptyAtUser")? })
    }
    registry
        .action("EmptyAllContainers", |node, _| {
            Ok(Effect::Empty { container: None, to: handover(node)? })
        })
        .action("EmptyContainer", |node, _| {
            Ok(Effect::Empty { container: Some(node.field("container")?), to: handover(node)? })
        })
        .action("DeleteEntitiesInContainer", |node, _| {
            Ok(Effect::DeleteContents { container: node.field("container")? })
        })
        .action("MoveContainer", |node, _| {
            let move_contents = |(from, to)| Effect::MoveContents { from, to };
            Ok(Vec::from_iter(node.optional("from")?.zip(node.optional("to")?).map(move_contents)))
        })
        .action("AddContainer", |node, _| {
            let own = |container| Effect::OwnContainer { container };
            Ok(Vec::from_iter(node.optional("container")?.map(own)))
        })
        // A frame's progress is always counted from what it holds, so there is nothing to redo.
        .action("MachineFrameRegenerateProgress", |_, _| Ok(Vec::new()));
}

fn state(registry: &mut Registry) {
    registry
        .action("SetAnchor", |node, _| {
            Ok(Effect::Set { switch: Switch::Anchored, on: node.field_or("value", true)? })
        })
        .action("SnapToGrid", |node, _| {
            let points = [("Center", Snap::Center), ("Edge", Snap::Edge)];
            let to = node.optional::<Node>("offset")?.map(|offset| offset.choice(&points));
            let to = to.transpose()?.unwrap_or(Snap::Center);
            Ok(Effect::SnapToGrid { to, face_south: node.field("southRotation")? })
        })
        .action("SetWiresPanelSecurity", |node, _| {
            Ok(Effect::GuardWires {
                examine: node.optional::<Name>("examine")?.filter(|text| !text.is_empty()),
                accessible: node.field_or("wiresAccessible", true)?,
            })
        })
        .action("DamageEntity", |node, reader| {
            Ok(Effect::Damage { damage: read_damage(node, "damage", reader.content())? })
        })
        .action("AttemptElectrocute", |_, _| Ok(Effect::Shock))
        .action("RaiseEvent", |node, _| {
            let event: Node = node.required("event")?;
            Ok(Effect::Signal {
                signal: event.tag().ok_or_else(|| event.expected("a `!type:` tag"))?,
                directed: node.field_or("directed", true)?,
                broadcast: node.field_or("broadcast", true)?,
            })
        })
        .action("ConditionalAction", |node, reader| {
            Ok(Effect::If {
                condition: reader.condition(&node.required("condition")?),
                on_user: node.field("passUser")?,
                then: reader.action(&node.required("action")?),
                otherwise: node.optional("else")?.map(|action| reader.action(&action)),
            })
        });
}

fn looks(registry: &mut Registry) {
    registry
        .action("VisualizerDataInt", |node, _| {
            let value = Some(Value::Int(node.field("data")?));
            let key = node.optional::<Name>("key")?.filter(|key| !key.is_empty());
            Ok(Vec::from_iter(key.map(|key| Effect::Appearance { key, value })))
        })
        .action("AppearanceChange", |node, _| {
            // The data is an enum's member, which visualizers know by its bare name.
            let member = |data: Name| data.rsplit('.').next().map(Value::from);
            Ok(Effect::Appearance {
                key: node.field_or("key", ConstructionVisuals::Key.into())?,
                value: node.optional("data")?.and_then(member),
            })
        })
        .action("SpriteStateChange", |node, _| {
            let (layer, state) = (node.field("layer")?, node.optional::<Name>("state")?);
            let change =
                |state| Effect::Layer { layer, sprite: None, state: Some(state), texture: None };
            Ok(Vec::from_iter(state.filter(|state| !state.is_empty()).map(change)))
        })
        .action("SpriteChange", |node, _| {
            let specifier: Node = node.required("specifier")?;
            let (sprite, state, texture) = match specifier.read()? {
                Image::File(texture) => (None, None, Some(texture)),
                Image::State { sprite, state } => (Some(sprite), Some(state), None),
                Image::Entity(_) => {
                    return Err(specifier.expected("a path, or `sprite` and `state`"));
                }
            };
            Ok(Effect::Layer { layer: node.field("layer")?, sprite, state, texture })
        });
}

fn play_sound(node: &Node, _: &mut Reader<'_>) -> Result<Vec<Effect>, ValueError> {
    let collection = node.optional::<Name>("soundCollection")?.filter(|id| !id.is_empty());
    let sound = match (collection, node.optional::<Node>("sound")?) {
        (Some(collection), _) => Some(Sound::Collection(collection)),
        (None, Some(sound)) if sound.text().is_some() => sound.text().map(Sound::File),
        (None, Some(sound)) => {
            let path = sound.optional("path")?.map(Sound::File);
            sound.optional("collection")?.map(Sound::Collection).or(path)
        }
        (None, None) => None,
    };
    let variation = node.field_or("variation", Decimal::from_millionths(125_000))?;
    Ok(Vec::from_iter(sound.map(|sound| Effect::Sound { sound, variation })))
}

fn for_the_host(registry: &mut Registry) {
    registry
        .action("PlaySound", play_sound)
        .action("PopupEveryone", |node, _| Ok(Effect::Popup { text: node.field("text")? }))
        .action("PopupUser", |node, _| {
            Ok(Effect::PopupUser { text: node.field("text")?, at_cursor: node.field("cursor")? })
        })
        .action("AdminLog", |node, _| Ok(Effect::Log { message: node.required("message")? }));
}

/// What the thresholds of `Destructible` do.
fn thresholds(registry: &mut Registry) {
    registry
        .action("PlaySoundBehavior", play_sound)
        .action("PlaySoundCollectionBehavior", play_sound)
        .action("ChangeConstructionNodeBehavior", |node, _| {
            Ok(Effect::ChangeNode { node: node.field("node")? })
        })
        .action("DoActsBehavior", |node, _| {
            let acts = node.optional::<Node>("acts")?.map(|acts| acts.flags()).transpose()?;
            let has = |act: &str| acts.iter().flatten().any(|name| name.eq_ignore_ascii_case(act));
            let signal = "BreakageEvent".into();
            let breakage = Effect::Signal { signal, directed: true, broadcast: true };
            let effects = [("Breakage", breakage), ("Destruction", Effect::Destroy)].into_iter();
            Ok(Vec::from_iter(effects.filter(|(act, _)| has(act)).map(|(_, effect)| effect)))
        })
        .action("SpawnEntitiesBehavior", |node, _| {
            let scatter = |(prototype, range): (Name, Node)| {
                Ok(Effect::Scatter {
                    prototype,
                    min: range.field("min")?,
                    max: range.field("max")?,
                })
            };
            node.pairs("spawn")?.into_iter().map(scatter).collect::<Result<Vec<_>, _>>()
        })
        .action("EmptyAllContainersBehaviour", |_, _| {
            Ok(Effect::Empty { container: None, to: Handover::DROP })
        })
        .action("EmptyContainersBehaviour", |node, _| {
            let empty = |name| Effect::Empty { container: Some(name), to: Handover::DROP };
            Ok(Vec::from_iter(node.field::<Vec<Name>>("containers")?.into_iter().map(empty)))
        });
}
