//! Reads the cargo components.

use hullwright_cargo::{Block, Machine, MachineKind, Role};
use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::{Count, Face, Name};
use hullwright_kernel::limits::{SLOTS, STACKS_IN_SLOT};
use hullwright_kernel::rules::{Access, EntityDef, Port, Spill};
use hullwright_kernel::{Reader, Registry};
use hullwright_protocol::Filter;

use crate::def::{BlockDef, CargoDef, GroupDef, LogisticsDef};
use crate::mechanism::{Hopper, Piece};
use crate::settings::{read_face, read_settings};

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("CargoDuct", |node, def, reader| {
            take_part(node, def, reader, CargoDef::Duct { channel: node.optional("channel")? });
            Ok(())
        })
        .component("CargoMachine", machine)
        .component("Logistics", logistics);
}

fn take_part(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>, part: CargoDef) {
    if def.cargo().is_some() {
        let text = "an entity can have only one of `CargoDuct`, `CargoMachine` and `Logistics`";
        return reader.report(Problem::error(text), node.span());
    }
    if def.footprint().is_large()
        && !matches!(part, CargoDef::Block(BlockDef { machine: None, .. }))
    {
        let text = "a duct or a cargo machine covers one tile, so it can have no `Footprint`";
        return reader.report(Problem::error(text), node.span());
    }
    def.insert_part(part);
    def.add_mechanism(Piece);
}

fn add_slots(def: &mut EntityDef, name: Name, slots: u32, stacks: u32) {
    let container = def.add_container(name);
    (container.access, container.spill) = (Access::Free, Spill::Always);
    (container.slots, container.stacks) = (slots, stacks);
}

fn machine(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let names = MachineKind::ALL.map(|kind| (kind.to_string(), kind));
    let kinds = names.each_ref().map(|(name, kind)| (name.as_str(), *kind));
    let kind = node.required::<Node>("kind")?.choice(&kinds)?;
    let mut machine = Machine::new(kind);
    for (setting, written) in read_settings(node)? {
        if let Err(error) = machine.set(setting) {
            reader.report(Problem::error(format!("a {kind}: {error}")), written.span());
        }
    }
    for sample in node.field::<Vec<Node>>("samples")? {
        reader.reference("entity", &sample)?;
    }
    let tilt = match node.optional::<Node>("front")? {
        Some(front) if kind.reaches_behind() => {
            Some(front.choice(&[("up", Face::Up), ("down", Face::Down)])?)
        }
        Some(front) => return Err(front.expected("no `front`, as this machine cannot tilt")),
        None => None,
    };
    let rate = node.field_or("rate", Count::ONE)?;

    let numbered: Vec<_> = (0..).map(hullwright_cargo::SlotId).take(kind.slots()).collect();
    let Block { groups: laid_out, faces, .. } =
        Block::machine(machine.clone(), tilt.unwrap_or(Face::South), &numbered)
            .map_err(|error| node.expected(error.to_string()))?;
    let mut groups = Vec::new();
    for group in &laid_out {
        // Groups that share their slots share the container of the first.
        let owner = laid_out.iter().find(|other| other.slots == group.slots).unwrap_or(group);
        let containers = Vec::from_iter((!group.slots.is_empty()).then_some(owner.name));
        containers.iter().for_each(|&name| add_slots(def, name, group.slots.len() as u32, 1));
        let (name, role) = (group.name, group.role);
        groups.push(GroupDef { name, role, containers, filter: Filter::default() });
    }
    let block = BlockDef {
        groups,
        faces,
        ports: Vec::new(),
        rate,
        takes_clicks: false,
        machine: Some(machine),
        tilt,
    };
    take_part(node, def, reader, CargoDef::Block(block));
    Ok(())
}

fn size(fields: &Node, key: &str, limit: u32) -> Result<u32, ValueError> {
    let Some(written) = fields.optional::<Node>(key)? else { return Ok(1) };
    let expected = format!("a number from 1 to {limit}");
    written.parse(&expected, |text| text.parse().ok().filter(|size| (1..=limit).contains(size)))
}

fn logistics(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let written = node.pairs::<Node>("groups")?;
    let with_slots = written.iter().filter(|(_, fields)| fields.get("of").is_none());
    let owners: Vec<_> = with_slots.map(|(name, _)| (name.as_str(), *name)).collect();
    let mut groups = Vec::new();
    for (name, fields) in &written {
        let roles = [("Input", Role::Input), ("Output", Role::Output), ("Both", Role::Both)];
        let role = fields.get("role").map_or(Ok(Role::Both), |role| role.choice(&roles))?;
        let containers = if fields.get("of").is_some() {
            let shared = fields.field::<Vec<Node>>("of")?;
            shared.iter().map(|owner| owner.choice(&owners)).collect::<Result<_, _>>()?
        } else {
            let slots = size(fields, "slots", SLOTS)?;
            add_slots(def, *name, slots, size(fields, "stacks", STACKS_IN_SLOT)?);
            vec![*name]
        };
        groups.push(GroupDef { name: *name, role, containers, filter: fields.read()? });
    }

    let names = groups.iter().map(|group| (group.name.as_str(), Some(group.name)));
    let names: Vec<_> = names.chain([("none", None)]).collect();
    let mut faces = [None; 6];
    node.pairs::<Name>("faces")?;
    for entry in node.get("faces").map_or(&[][..], Node::entries) {
        let group = entry.value.choice(&names)?;
        if entry.key == "all" {
            faces = [group; 6];
        } else {
            faces[read_face(entry, Face::South)? as usize] = group;
        }
    }
    let mut ports = Vec::new();
    for fields in node.field::<Vec<Node>>("ports")? {
        let group = fields.required::<Node>("group")?.choice(&names)?;
        ports.push((Port::read(&fields, def.footprint())?, group));
    }
    let rate = node.field_or("rate", Count::ONE)?;
    let takes_clicks = node.field_or("clickInsert", true)?;
    let block = BlockDef { groups, faces, ports, rate, takes_clicks, machine: None, tilt: None };
    take_part(node, def, reader, CargoDef::Block(block));
    if takes_clicks {
        def.add_mechanism(Hopper);
    }
    Ok(())
}
