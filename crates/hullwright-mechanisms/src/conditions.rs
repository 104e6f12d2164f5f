//! Each built-in condition is a [`Requirement`], with its text.

use hullwright_content::{Argument, Message, Node, ValueError};
use hullwright_core::{Name, Quantity};
use hullwright_kernel::behaviour::{Condition, GuideLine, Requirement};
use hullwright_kernel::{EntityRef, Reader, Registry};
use hullwright_protocol::Switch;

use crate::damage::DamageEntity;
use crate::machine::MachineFrame;
use crate::wires::Wires;

#[derive(Debug)]
struct Declared {
    requirement: Requirement,
    /// The answer for an entity that lacks what is tested.
    if_lacking: bool,
    hint: Option<Message>,
    guide: Vec<GuideLine>,
}

impl Declared {
    fn new(requirement: Requirement, if_lacking: bool) -> Self {
        Self { requirement, if_lacking, hint: None, guide: Vec::new() }
    }

    fn with_keys(self, hint: &str, guide: &str) -> Self {
        let message = |prefix, key| Message::new(&*format!("construction-{prefix}{key}"));
        let guide = vec![GuideLine::new(message("", guide))];
        Self { hint: Some(message("examine-condition-", hint)), guide, ..self }
    }

    /// Takes the text that content gives it.
    fn with_fields(self, node: &Node) -> Result<Self, ValueError> {
        let text =
            |key| Ok(node.optional::<Name>(key)?.filter(|id| !id.is_empty()).map(Message::new));
        let (line, icon) = (text("guideText")?.or(text("guideStep")?), node.optional("guideIcon")?);
        let guide = Vec::from_iter(line.map(|line| GuideLine::new(line).with_icon(icon)));
        Ok(Self { hint: text("examineText")?, guide, ..self })
    }

    fn test(&self, entity: EntityRef<'_>) -> Option<bool> {
        Some(match self.requirement {
            Requirement::Switch { switch, on } => {
                entity.def().has_switches.has(switch).then(|| entity.is(switch) == on)?
            }
            Requirement::Wires { cut } => {
                entity.def().mechanism::<Wires>()?.first_not(entity, cut).is_none()
            }
            Requirement::Container { container, filled } => {
                entity
                    .has_container(container)
                    .then(|| entity.contents(container).next())?
                    .is_some()
                    == filled
            }
            Requirement::FrameComplete => {
                entity.def().mechanism::<MachineFrame>()?;
                MachineFrame::missing(entity)?.is_empty()
            }
            Requirement::Reagent { solution, reagent, quantity } => {
                entity.solution(solution)?.quantity(reagent) >= quantity
            }
            Requirement::Drained { solution } => {
                entity.solution(solution)?.volume() == Quantity::ZERO
            }
            Requirement::Tag(tag) => entity.has_tag(tag),
            Requirement::Intact => entity.damage() == Quantity::ZERO,
            Requirement::OnTile { component, present } => {
                let mut on_tile = entity.world().anchored_on(entity.position().tile());
                !component.is_empty()
                    && on_tile.any(|e| e.def().has_component(component)) == present
            }
            Requirement::All(ref members) => members.iter().all(|member| member.holds(entity)),
            Requirement::Any(ref members) => members.iter().any(|member| member.holds(entity)),
            _ => return None,
        })
    }
}

impl Condition for Declared {
    fn holds(&self, entity: EntityRef<'_>) -> bool {
        self.test(entity).unwrap_or(self.if_lacking)
    }

    fn requirement(&self) -> Option<&Requirement> {
        Some(&self.requirement)
    }

    fn hints(&self, entity: EntityRef<'_>) -> Vec<Message> {
        let own = self.hint.clone().map(|hint| match self.requirement {
            Requirement::Reagent { solution, reagent, quantity } => {
                let held = entity.solution(solution).map(|found| found.quantity(reagent));
                hint.with("quantity", quantity - held.unwrap_or_default())
            }
            Requirement::Switch { .. } => {
                hint.with("entityName", Argument::EntityName(entity.prototype()))
            }
            _ => hint,
        });
        let more = match &self.requirement {
            Requirement::All(members) | Requirement::Any(members) => entity.hints(members),
            Requirement::FrameComplete => MachineFrame::hints(entity),
            _ => Vec::new(),
        };
        own.into_iter().chain(more).collect()
    }

    fn guide(&self) -> Vec<GuideLine> {
        self.guide.clone()
    }
}

fn pick(on: bool, yes: &'static str, no: &'static str) -> &'static str {
    if on { yes } else { no }
}

pub(crate) fn register(registry: &mut Registry) {
    switches(registry);
    contents(registry);
    registry
        .condition("AllWiresCut", |node, _| {
            let cut = node.field_or("value", true)?;
            let key = pick(cut, "all-wires-cut", "all-wires-intact");
            Ok(Declared::new(Requirement::Wires { cut }, true)
                .with_keys(key, &format!("guide-condition-{key}")))
        })
        .condition("HasTag", |node, _| {
            let guide = vec![GuideLine::default()];
            Ok(Declared { guide, ..Declared::new(Requirement::Tag(node.field("tag")?), false) })
        })
        .condition("ComponentInTile", |node, _| {
            let (component, present) = (node.field("component")?, node.field("hasEntity")?);
            Declared::new(Requirement::OnTile { component, present }, false).with_fields(node)
        })
        .condition("AllConditions", |node, reader| {
            let members = reader.list(node, "conditions", Reader::condition);
            let guide = members.iter().flat_map(|member| member.guide()).collect();
            Ok(Declared { guide, ..Declared::new(Requirement::All(members), true) })
        })
        .condition("AnyConditions", |node, reader| {
            let members = reader.list(node, "conditions", Reader::condition);
            let lines: Vec<_> = members.iter().flat_map(|member| member.guide()).collect();
            let mut any = Declared::new(Requirement::Any(members), false)
                .with_keys("any-conditions", "guide-condition-any-conditions");
            any.guide.extend(lines.into_iter().map(GuideLine::indented));
            Ok(any)
        });
}

fn switches(registry: &mut Registry) {
    fn switch(switch: Switch, on: bool, if_lacking: bool, key: &str, guide: &str) -> Declared {
        Declared::new(Requirement::Switch { switch, on }, if_lacking)
            .with_keys(key, &format!("{guide}{key}"))
    }
    fn bolted(node: &Node, _: &mut Reader<'_>) -> Result<Declared, ValueError> {
        let on = node.field_or("value", true)?;
        Ok(switch(
            Switch::Bolted,
            on,
            true,
            pick(on, "airlock-bolt", "airlock-unbolt"),
            "step-condition-",
        ))
    }
    fn welded(on: bool, if_lacking: bool) -> Declared {
        switch(
            Switch::Welded,
            on,
            if_lacking,
            pick(on, "door-weld", "door-unweld"),
            "guide-condition-",
        )
    }
    registry
        .condition("EntityAnchored", |node, _| {
            let on = node.field_or("anchored", true)?;
            let key = pick(on, "entity-anchored", "entity-unanchored");
            Ok(switch(Switch::Anchored, on, false, key, "step-condition-"))
        })
        .condition("WirePanel", |node, _| {
            let (on, if_lacking) =
                (node.field_or("open", true)?, node.field_or("ifMissing", true)?);
            let key = pick(on, "wire-panel-open", "wire-panel-close");
            Ok(switch(Switch::PanelOpen, on, if_lacking, key, "step-condition-"))
        })
        .condition("DoorBolted", bolted)
        .condition("AirlockBolted", bolted)
        .condition("DoorWelded", |node, _| Ok(welded(node.field_or("welded", true)?, false)))
        .condition("StorageWelded", |node, _| {
            let on = node.field_or("welded", true)?;
            Ok(welded(on, !on))
        })
        .condition("Locked", |node, _| {
            let on = node.field_or("locked", true)?;
            Ok(switch(
                Switch::Locked,
                on,
                true,
                pick(on, "lock", "unlock"),
                "step-condition-wire-panel-",
            ))
        });
}

fn contents(registry: &mut Registry) {
    fn container(node: &Node, filled: bool) -> Result<Declared, ValueError> {
        let requirement = Requirement::Container { container: node.field("container")?, filled };
        Declared::new(requirement, node.field("ifMissing")?).with_fields(node)
    }
    registry
        .condition("ContainerEmpty", |node, _| container(node, false))
        .condition("ContainerNotEmpty", |node, _| container(node, true))
        .condition("MachineFrameComplete", |node, _| {
            let line = |key: &str, icon| {
                let line = GuideLine::new(Message::new(key)).with_icon(node.optional(icon)?);
                Ok(GuideLine { number: Some(0), ..line })
            };
            let guide = vec![
                line("construction-step-condition-machine-frame-board", "guideIconBoard")?,
                line("construction-step-condition-machine-frame-parts", "guideIconParts")?,
            ];
            Ok(Declared { guide, ..Declared::new(Requirement::FrameComplete, false) })
        })
        .condition("SolutionEmpty", |node, _| {
            let requirement = Requirement::Drained { solution: node.field("solution")? };
            Ok(Declared::new(requirement, false)
                .with_keys("solution-empty", "guide-condition-solution-empty"))
        })
        .condition("MinSolution", |node, reader| {
            let reagent: Node = node.required("reagent")?;
            let reagent = reagent.text().map_or_else(|| reagent.required("ReagentId"), Ok)?;
            let (solution, quantity) =
                (node.required("solution")?, node.field_or("quantity", Quantity::units(1))?);
            let name = reader
                .content()
                .get("reagent", reagent)
                .and_then(|r| r.fields().get("name")?.text());
            let message = |key: &str| {
                Message::new(key).with("reagent", Message::new(name.unwrap_or(reagent)))
            };
            let line =
                message("construction-guide-condition-min-solution").with("quantity", quantity);
            Ok(Declared {
                hint: Some(message("construction-examine-condition-min-solution")),
                guide: vec![GuideLine::new(line)],
                ..Declared::new(Requirement::Reagent { solution, reagent, quantity }, false)
            })
        });
}
