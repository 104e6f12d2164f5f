use hullwright_content::Message;

use crate::EntityRef;
use crate::behaviour::{Condition, Named};

impl EntityRef<'_> {
    /// What someone who examines it is told, line by line: how to build it or take it apart, and what
    /// its mechanisms have to say.
    pub fn examine(self) -> Vec<Message> {
        let rules = self.world().rules();
        if let Some((recipe, _)) = self.plan() {
            let header = Message::new("construction-ghost-examine-message");
            let steps = recipe.path.first().into_iter().flat_map(|&edge| &rules[edge].steps);
            let hints = steps.filter_map(|step| step.kind.hint());
            return [header.with("name", recipe.title(rules))].into_iter().chain(hints).collect();
        }
        let teardown = self.def().buildable.and_then(|buildable| buildable.deconstruction_target);
        let target = self.target();
        let header = target.map(|target| match Some(target) == teardown {
            true => Message::new("deconstruction-header-text"),
            false => Message::new("construction-component-to-create-header")
                .with("targetName", rules[target].name),
        });
        let towards_target = || Some((*rules.path(self.node_id()?, target?)?.first()?, 0));
        let mut lines = Vec::from_iter(header);
        if let Some((edge, step)) = self.progress().or_else(towards_target) {
            let hints = self.hints(&rules[edge].conditions);
            let step = rules[edge].steps.get(step).filter(|_| hints.is_empty());
            lines.extend(hints.into_iter().chain(step.and_then(|step| step.kind.hint())));
        }
        let marks = self.item().visible_data().map(|(key, _)| rules.catalog().attachment(key));
        lines.extend(marks.filter_map(|mark| mark.examine).map(Message::new));
        lines.extend(self.def().mechanisms().flat_map(|mechanism| mechanism.describe(self)));
        lines
    }

    /// The hints of those conditions that do not hold.
    pub(crate) fn hints(self, conditions: &[Named<dyn Condition>]) -> Vec<Message> {
        let unmet = conditions.iter().filter(|condition| !condition.holds(self));
        unmet.flat_map(|condition| condition.hints(self)).collect()
    }
}
