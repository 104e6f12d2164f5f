//! What someone who examines an entity is told.

use hullwright_content::Message;
use hullwright_kernel::EntityRef;

use crate::ghost::plan;
use crate::graph::{ConstructionDef, GraphRules};
use crate::node_state::GraphEntity;

pub(crate) fn examine(entity: EntityRef<'_>) -> Vec<Message> {
    let rules = entity.world().rules();
    if let Some((recipe, _)) = plan(entity) {
        let header = Message::new("construction-ghost-examine-message");
        let steps = recipe.path.first().into_iter().flat_map(|&edge| &rules[edge].steps);
        let hints = steps.filter_map(|step| step.kind.hint());
        return [header.with("name", recipe.title(rules))].into_iter().chain(hints).collect();
    }
    let teardown = entity.def().buildable().and_then(|buildable| buildable.deconstruction_target);
    let target = entity.target();
    let header = target.map(|target| match Some(target) == teardown {
        true => Message::new("deconstruction-header-text"),
        false => Message::new("construction-component-to-create-header")
            .with("targetName", rules[target].name),
    });
    let towards_target = || Some((*rules.path(entity.node_id()?, target?)?.first()?, 0));
    let mut lines = Vec::from_iter(header);
    if let Some((edge, step)) = entity.progress().or_else(towards_target) {
        let hints = entity.hints(&rules[edge].conditions);
        let step = rules[edge].steps.get(step).filter(|_| hints.is_empty());
        lines.extend(hints.into_iter().chain(step.and_then(|step| step.kind.hint())));
    }
    let marks = entity.item().visible_data().map(|(key, _)| rules.catalog().attachment(key));
    lines.extend(marks.filter_map(|mark| mark.examine).map(Message::new));
    lines.extend(entity.def().mechanisms().flat_map(|mechanism| mechanism.describe(entity)));
    lines
}
