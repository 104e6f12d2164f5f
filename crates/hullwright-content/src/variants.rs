//! `!type:CreateVariants`, by which one declaration stands for several prototypes.

use hullwright_core::name;

use crate::node::Mark;
use crate::{Entry, Node, Shape, Span};

/// Why a declaration makes no variants.
#[derive(Debug, thiserror::Error)]
pub(crate) enum VariantError {
    #[error("`!type:CreateVariants` needs a list under `values` or `sequences`")]
    NoList(Span),
    #[error("this `!type:CreateVariants` has {found} of the {wanted} values that its ids need")]
    TooShort { span: Span, found: usize, wanted: usize },
    #[error("`!type:CreateVariants` works only in a prototype whose `id` has it too")]
    PlainId(Span),
}

impl VariantError {
    pub(crate) fn span(&self) -> Span {
        match *self {
            Self::NoList(span) | Self::TooShort { span, .. } | Self::PlainId(span) => span,
        }
    }
}

impl Node {
    /// The value for each variant, if this is a `!type:CreateVariants` that lists them.
    pub fn variants(&self) -> Option<&[Node]> {
        let list = is_tagged(self).then(|| self.get("sequences").or(self.get("values")))??;
        Some(list.items()).filter(|items| !items.is_empty())
    }

    /// This declaration with each `!type:CreateVariants` replaced by its value for one variant.
    #[must_use]
    pub fn variant(&self, number: usize) -> Self {
        choose(self, number)
    }
}

fn is_tagged(node: &Node) -> bool {
    node.tag() == Some(name!("CreateVariants"))
}

fn tagged_within(node: &Node) -> impl Iterator<Item = &Node> {
    node.descendants().filter(|inner| is_tagged(inner))
}

/// How many prototypes a declaration makes; `None` if it has no variants.
pub(crate) fn count(declaration: &Node) -> Result<Option<usize>, VariantError> {
    let Some(ids) = declaration.get("id").filter(|id| is_tagged(id)) else {
        let stray = tagged_within(declaration).next();
        return stray.map_or(Ok(None), |stray| Err(VariantError::PlainId(stray.span())));
    };
    let length =
        |node: &Node| node.variants().map(<[_]>::len).ok_or(VariantError::NoList(node.span()));
    let wanted = length(ids)?;
    for node in tagged_within(declaration) {
        let found = length(node)?;
        if found < wanted {
            return Err(VariantError::TooShort { span: node.span(), found, wanted });
        }
    }
    Ok(Some(wanted))
}

/// Each chosen value keeps its own place in the file.
pub(crate) fn choose(node: &Node, variant: usize) -> Node {
    if let Some(chosen) = node.variants().and_then(|values| values.get(variant)) {
        return Node { mark: Some(Mark::Variant), ..chosen.clone() };
    }
    let entry = |old: &Entry| Entry { value: choose(&old.value, variant), ..*old };
    match node.shape() {
        Shape::List(items) => {
            node.reshaped(Shape::List(items.iter().map(|item| choose(item, variant)).collect()))
        }
        Shape::Map(entries) => node.reshaped(Shape::Map(entries.iter().map(entry).collect())),
        _ => node.clone(),
    }
}
