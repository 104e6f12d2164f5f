//! Partial prototypes, which change a prototype that is defined elsewhere.
//!
//! A patch works on the mapping as it is written, before inheritance. Every value keeps the place
//! where it was written, so a patched mapping has values from several files.

mod idle;
mod tag;

use hullwright_core::{Name, name};
pub(crate) use tag::PatchTag;

use crate::{Entry, Node, Shape, Span, limits};

/// A part of a patch that found nothing to work on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Miss {
    pub(crate) span: Span,
    pub(crate) target: Target,
}

/// What a [`Miss`] was meant for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Component(Name),
    /// A field, or an item of it, of the prototype or of one of its components.
    Field {
        component: Option<Name>,
        key: Name,
    },
    /// The item that a `!CombineIndex` names, in a list of this length.
    Item {
        length: usize,
    },
}

/// Applying the patches of some content takes more than [`limits::PATCH_STEPS`].
pub(crate) struct TooMuchWork;

/// Where in a prototype a mapping or a list is.
#[derive(Clone, Copy)]
enum Level {
    Prototype {
        is_entity: bool,
    },
    Components,
    Component(Name),
    /// The value of a field of either.
    Field(Target),
    Deeper,
}

impl Level {
    fn below(self, key: Name) -> Self {
        match self {
            Self::Prototype { is_entity: true } if key == name!("components") => Self::Components,
            Self::Prototype { .. } => Self::Field(Target::Field { component: None, key }),
            Self::Component(name) => Self::Field(Target::Field { component: Some(name), key }),
            _ => Self::Deeper,
        }
    }

    /// Whether a key only says what is being patched.
    fn is_address(self, key: Name) -> bool {
        match self {
            Self::Prototype { .. } => key == name!("type") || key == name!("id"),
            Self::Component(_) => key == name!("type"),
            _ => false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Patcher {
    steps: u64,
    pub(crate) misses: Vec<Miss>,
}

impl Patcher {
    /// A prototype's own mapping with a patch applied.
    pub(crate) fn apply(&mut self, own: &Node, patch: &Node) -> Result<Node, TooMuchWork> {
        let is_entity = own.type_name() == Some(name!("entity"));
        self.mapping(own, patch, Level::Prototype { is_entity })
    }

    fn spend(&mut self, steps: usize) -> Result<(), TooMuchWork> {
        self.steps += steps as u64;
        if self.steps > limits::PATCH_STEPS { Err(TooMuchWork) } else { Ok(()) }
    }

    /// Only what could be inherited is noted. To remove what is nowhere is no fault.
    fn note_miss(&mut self, span: Span, level: Level) {
        if let Level::Field(target) = level {
            self.misses.push(Miss { span, target });
        }
    }

    fn mapping(&mut self, old: &Node, patch: &Node, level: Level) -> Result<Node, TooMuchWork> {
        let mut entries = old.entries().to_vec();
        for change in patch.entries().iter().filter(|change| !level.is_address(change.key)) {
            self.spend(entries.len())?;
            let index = entries.iter().position(|entry| entry.key == change.key);
            let (present, level) = (index.map(|n| &entries[n].value), level.below(change.key));
            if index.is_none() && (change.has(PatchTag::Remove) || is_bare_clear(change)) {
                self.note_miss(change.key_span, level);
            } else if change.has(PatchTag::Remove) {
                let is_meant =
                    is_empty(change) || present.is_some_and(|v| v.is_like(&change.value));
                entries.retain(|entry| !is_meant || entry.key != change.key);
            } else if let Some(value) = self.value(present, change, level)? {
                let entry = Entry { value, ..*change };
                match index {
                    Some(n) => entries[n] = entry,
                    None => entries.push(entry),
                }
            }
        }
        Ok(old.reshaped(Shape::Map(entries.into())))
    }

    /// The new value of a key; `None` if it stays as it is.
    fn value(
        &mut self,
        present: Option<&Node>,
        change: &Entry,
        level: Level,
    ) -> Result<Option<Node>, TooMuchWork> {
        let (patch, clears) = (&change.value, change.has(PatchTag::Clear));
        let is_list = |node: &Node| matches!(node.shape(), Shape::List(_));
        let Some(present) = present.filter(|present| !present.is_null()) else {
            // The patch's own tags still apply, to a value with nothing in it.
            let made = match patch.shape() {
                Shape::List(_) => self.list(&[], patch, level)?,
                Shape::Map(_) => self.mapping(&patch.emptied(), patch, level)?,
                _ => return Ok((!is_empty(change)).then(|| patch.clone())),
            };
            let is_filled = made.children().next().is_some();
            return Ok(is_filled.then_some(made));
        };
        let kept = if clears { present.emptied() } else { present.clone() };
        Ok(Some(match (present.shape(), patch.shape()) {
            (Shape::Text(_), _) if is_bare_clear(change) && change.key == name!("parent") => {
                patch.list([])
            }
            (Shape::List(_) | Shape::Map(_), _) if is_bare_clear(change) => kept,
            _ if is_empty(change) => return Ok(None),
            (Shape::Map(_), Shape::Map(_)) => self.mapping(&kept, patch, level)?,
            // A single value counts as a list of one, where the other side is a list.
            (Shape::List(_) | Shape::Text(_), Shape::List(_) | Shape::Text(_))
                if is_list(present) || is_list(patch) =>
            {
                self.list(if clears { &[] } else { present.values() }, patch, level)?
            }
            _ => patch.clone(),
        }))
    }

    fn list(&mut self, old: &[Node], patch: &Node, level: Level) -> Result<Node, TooMuchWork> {
        self.spend(old.len())?;
        let mut items = old.to_vec();
        for change in patch.values() {
            let tag = change.item_tag();
            if let (Level::Components, Some(name)) = (level, change.type_name()) {
                self.spend(items.len())?;
                self.component(&mut items, name, change)?;
                continue;
            }
            self.spend(if tag.is_some() { items.len() } else { 1 })?;
            match tag {
                Some(PatchTag::Remove) => match items.iter().position(|i| i.is_like(change)) {
                    Some(n) => _ = items.remove(n),
                    None => self.note_miss(change.span(), level),
                },
                Some(PatchTag::Index(n)) => items.insert(place(n, items.len()), change.clone()),
                Some(PatchTag::CombineIndex(n)) => self.combine_item(&mut items, n, change)?,
                _ => items.push(change.clone()),
            }
        }
        Ok(patch.list(items))
    }

    fn combine_item(
        &mut self,
        items: &mut [Node],
        n: i16,
        change: &Node,
    ) -> Result<(), TooMuchWork> {
        let length = items.len();
        match (items.get_mut(place(n, length)), change.shape()) {
            (Some(item), Shape::Map(_)) if matches!(item.shape(), Shape::Map(_)) => {
                *item = self.mapping(item, change, Level::Deeper)?;
            }
            (Some(item), Shape::List(_)) if matches!(item.shape(), Shape::List(_)) => {
                *item = self.list(item.items(), change, Level::Deeper)?;
            }
            _ => self.misses.push(Miss { span: change.span(), target: Target::Item { length } }),
        }
        Ok(())
    }

    /// Components are written as a list, but go by their `type`.
    fn component(
        &mut self,
        components: &mut Vec<Node>,
        name: Name,
        change: &Node,
    ) -> Result<(), TooMuchWork> {
        let index = components.iter().position(|own| own.type_name() == Some(name));
        let type_entry = change.entries().iter().find(|entry| entry.key == name!("type"));
        let removes = change.patch_tag() == Some(PatchTag::Remove)
            || type_entry.is_some_and(|entry| entry.has(PatchTag::Remove));
        match index {
            Some(n) if removes => _ = components.remove(n),
            None if removes => {
                self.misses.push(Miss { span: change.span(), target: Target::Component(name) });
            }
            Some(n) => {
                components[n] = self.mapping(&components[n], change, Level::Component(name))?
            }
            None => {
                let bare = change.reshaped(Shape::Map(type_entry.into_iter().cloned().collect()));
                components.push(self.mapping(&bare, change, Level::Component(name))?);
            }
        }
        Ok(())
    }
}

fn place(index: i16, length: usize) -> usize {
    let distance = usize::from(index.unsigned_abs());
    if index < 0 { length.saturating_sub(distance) } else { distance.min(length) }
}

/// Nothing at all, `""`, `[]` or `{}`, none of which the game writes over a value. `null` does.
fn is_empty(change: &Entry) -> bool {
    match change.value.shape() {
        // An omitted value is placed at its key.
        Shape::Null => change.value.span() == change.key_span,
        Shape::Text(text) => text.trim().is_empty(),
        Shape::List(_) | Shape::Map(_) => change.value.children().next().is_none(),
    }
}

fn is_bare_clear(change: &Entry) -> bool {
    change.has(PatchTag::Clear) && is_empty(change)
}

impl Entry {
    /// A tag means the same on a key as on its value.
    fn has(&self, tag: PatchTag) -> bool {
        self.key_tag == Some(tag) || self.value.patch_tag() == Some(tag)
    }
}

impl Node {
    /// The tag of an item of a list. In `- !Index:0 id: X`, YAML gives it to the first key.
    pub(crate) fn item_tag(&self) -> Option<PatchTag> {
        self.patch_tag().or_else(|| self.entries().first()?.key_tag)
    }

    fn emptied(&self) -> Self {
        match self.shape() {
            Shape::List(_) => self.reshaped(Shape::List([].into())),
            _ => self.reshaped(Shape::Map([].into())),
        }
    }

    /// Whether it reads the same as a value that is to be removed. That one has no room for a `!type:`.
    fn is_like(&self, removed: &Self) -> bool {
        Self { tag: removed.tag.and(self.tag), ..self.clone() }.is_same(removed)
    }
}
