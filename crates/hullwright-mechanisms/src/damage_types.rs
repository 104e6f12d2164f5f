//! Damage as content writes it: by type, and by group of types.

use hullwright_content::{Content, Node, ValueError};
use hullwright_core::{Name, Quantity};

/// The damage types of a group.
pub(crate) fn damage_group(content: &Content, group: Name) -> Vec<Name> {
    let fields = content.get("damageGroup", group).map(|group| group.fields());
    fields.and_then(|fields| fields.field("damageTypes").ok()).unwrap_or_default()
}

/// Reads damage by `types`, and by `groups`, each of which is shared out among its types.
///
/// # Errors
/// If an amount is not a number.
pub fn read_damage(
    owner: &Node,
    key: &str,
    content: &Content,
) -> Result<Vec<(Name, Quantity)>, ValueError> {
    let Some(node) = owner.optional::<Node>(key)? else { return Ok(Vec::new()) };
    let mut damage = node.pairs("types")?;
    for (group, amount) in node.pairs::<Quantity>("groups")? {
        let types = damage_group(content, group);
        damage.extend(types.iter().map(|&kind| (kind, amount.share(1, types.len() as i64))));
    }
    Ok(damage)
}
