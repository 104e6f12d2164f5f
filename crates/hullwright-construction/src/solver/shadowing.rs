//! Whether one step takes every trigger that another would.

use hullwright_kernel::Rules;
use hullwright_protocol::Need;

/// Whether everything that meets the need `narrow` also meets `wide`.
///
/// A trigger goes to the first edge that takes it, so an edge that begins with `wide` shadows a later
/// one that begins with `narrow`, as long as its conditions hold.
pub fn covers(wide: &Need, narrow: &Need, rules: &Rules) -> bool {
    match (wide, narrow) {
        (Need::Tool { quality: wide, .. }, Need::Tool { quality: narrow, .. }) => wide == narrow,
        (
            Need::Item { filter: wide, amount: least, .. },
            Need::Item { filter: narrow, amount, .. },
        ) => {
            let admits_all = || {
                let items = rules.matching(narrow);
                !items.is_empty() && items.into_iter().all(|def| wide.matches_def(def))
            };
            least <= amount && (wide == narrow || admits_all())
        }
        (&Need::Temperature { min, max }, &Need::Temperature { min: low, max: high }) => {
            min <= low && max.is_none_or(|max| high.is_some_and(|high| high <= max))
        }
        _ => wide == narrow,
    }
}
