//! Entities that are put together from tagged parts.

use hullwright_core::view::Place;
use hullwright_core::{Count, Name};
use hullwright_kernel::behaviour::{Click, Mechanism, Offer};
use hullwright_kernel::system::hooks::Triggered;
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_protocol::Trigger;

use crate::records::Chosen;

/// Takes a set of tagged parts, in any order and with no delay.
#[derive(Debug)]
pub struct PartAssembly {
    /// Each assembly, with the tags of its parts.
    pub assemblies: Vec<(Name, Vec<Name>)>,
    /// The container for the parts.
    pub container: Name,
}

impl PartAssembly {
    /// The tags that an assembly still lacks; `None` if the entity cannot become that assembly.
    pub fn missing(&self, entity: EntityRef<'_>, assembly: Name) -> Option<Vec<Name>> {
        let mut tags = self.assemblies.iter().find(|(id, _)| *id == assembly)?.1.clone();
        for part in entity.contents(self.container) {
            entity.data().is_none_or(|Chosen(chosen)| chosen == assembly).then_some(())?;
            if let Some(filled) = tags.iter().position(|&tag| part.has_tag(tag)) {
                tags.remove(filled);
            }
        }
        Some(tags)
    }

    fn assembly_for(&self, world: &WorldState, click: Click) -> Option<Name> {
        let (entity, part) = (world.entity(click.target)?, world.entity(click.item?)?.item());
        let fits = |&id: &Name| {
            self.missing(entity, id).into_iter().flatten().any(|tag| part.has_tag(tag))
        };
        self.assemblies.iter().map(|&(id, _)| id).find(fits).filter(|_| part.can_give(Count::ONE))
    }
}

impl Mechanism for PartAssembly {
    fn outranks_construction(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        self.assembly_for(target.world(), click)
            .filter(|_| click.item != Some(click.target))
            .map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let Some((assembly, part)) = self.assembly_for(world, click).zip(click.item) else {
            return;
        };
        world.set_data(click.target, &Chosen(assembly));
        world.move_entity(part, Place::Inside(click.target, self.container));
        world.raise(Triggered { entity: click.target, trigger: Trigger::PartAdded });
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("PartAssembly", |node, def, _| {
        let container =
            def.add_container(node.field_or::<Name>("containerId", "part-container".into())?).name;
        def.add_mechanism(PartAssembly { assemblies: node.pairs("parts")?, container });
        Ok(())
    });
}
