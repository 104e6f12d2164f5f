//! Explains the parts of patches that change nothing, though their author must have meant them to.

use super::{Miss, PatchTag, Target};
use crate::load::ParsedFile;
use crate::prototype::components_of;
use crate::{Content, Node, Problem, Prototype};

impl Content {
    /// The parts of partial prototypes that have no effect, and patch tags outside any patch.
    pub fn idle_patches(&self) -> Vec<Problem> {
        let missed = self.index.misses.iter().filter_map(|&(n, miss)| explain(self.at(n), miss));
        let has_tag = |file: &ParsedFile| file.source.iter().any(|s| s.text().contains("!Remove"));
        let tagged: Vec<_> = self.files.iter().map(|file| has_tag(file)).collect();
        let suspects = self.prototypes().filter(|own| tagged[own.record().original.file]);
        missed.chain(suspects.filter_map(stray_removal)).collect()
    }
}

fn explain(patched: Prototype<'_>, Miss { span, target }: Miss) -> Option<Problem> {
    let owner = format!("{} `{}`", patched.kind(), patched.id());
    let component = |name| components_of(patched.inherited()).find(|(own, _)| *own == name);
    let (what, kept) = match target {
        Target::Component(name) => (format!("the component `{name}`"), component(name)?.1),
        Target::Field { component: None, key } => {
            (format!("`{key}`"), patched.inherited().get(&key)?)
        }
        Target::Field { component: Some(name), key } => {
            (format!("`{key}` of `{name}`"), component(name)?.1.get(&key)?)
        }
        Target::Item { length } => {
            let text = format!("{owner}: `!CombineIndex` has nothing to merge this into");
            let help =
                format!("it counts from 0, among the {length} that the prototype lists itself");
            return Some(Problem::warning(text).with_help(help).at(patched.content.locate(span)));
        }
    };
    let parent = patched.writer_of(kept.span()).filter(|writer| writer.id() != patched.id())?;
    let text = format!("{owner} keeps {what}, which it inherits from `{}`", parent.id());
    let help =
        "a patch removes only what the prototype has itself; patch the parent, or change `parent`";
    Some(Problem::warning(text).with_help(help).at(patched.content.locate(span)))
}

/// With nothing to patch, the game reads `!Remove x` as a plain `x`.
fn stray_removal(prototype: Prototype<'_>) -> Option<Problem> {
    let is_removal = |node: &&Node| node.item_tag() == Some(PatchTag::Remove);
    let original = prototype.declarations().next()?;
    let span = original.descendants().find(is_removal)?.span();
    let (kind, id) = (prototype.kind(), prototype.id());
    let problem =
        Problem::warning(format!("{kind} `{id}` patches nothing, so `!Remove` is ignored"))
            .with_help(
                "check its id, or write `type: !PartialOnly` if there may be nothing to patch",
            );
    Some(problem.at(prototype.content.locate(span)))
}
