//! Gives fields that the game has renamed or moved the names that the engine reads.

use crate::edit::Components;
use crate::{Content, Entry, Node, RENAMES, Rename, Spelling};

pub(super) fn rewrite(components: &mut Components<'_>, content: &Content) {
    for (number, rename) in RENAMES.iter().enumerate() {
        if content.eras.iter().all(|eras| eras.spellings[number] == Spelling::Ours) {
            continue;
        }
        // A parent may be from a pack of another era than its heir.
        let spelling = |entry: &Entry| content.eras_at(entry.key_span).spellings[number];
        let source = components.get(rename.other.component);
        components.edit(rename.ours.component, |component| match rename.within {
            [] => renamed(component, source.as_ref(), rename, spelling),
            lists => lists.iter().fold(component.clone(), |component, key| {
                let one = |part: &Node| renamed(part, Some(part), rename, spelling);
                component.with(key, component.get(key).map(|parts| parts.each(one)))
            }),
        });
    }
}

fn renamed(
    mapping: &Node,
    source: Option<&Node>,
    rename: &Rename,
    spelling: impl Fn(&Entry) -> Spelling,
) -> Node {
    let find = |mapping: &Node, key: &str, unread: Spelling| {
        let mut entries = mapping.entries().iter().enumerate();
        let (n, entry) =
            entries.find(|(_, entry)| entry.key == key && spelling(entry) != unread)?;
        Some((n, entry.value.clone()))
    };
    let ours = find(mapping, rename.ours.key, Spelling::Other);
    let other = source.and_then(|source| find(source, rename.other.key, Spelling::Ours));
    // An heir's own fields come before those that it inherits.
    match ours.into_iter().chain(other).min_by_key(|&(n, _)| n) {
        Some((_, value)) => mapping.with(rename.ours.key, value),
        None if mapping.get(rename.ours.key).is_some() => mapping.without(rename.ours.key),
        None => mapping.clone(),
    }
}
