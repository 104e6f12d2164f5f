//! Counts what a file shows of its eras.

use std::iter::Sum;
use std::sync::LazyLock;

use hullwright_core::{Name, NameMap, name};

use super::facts::{RENAMES, SIGNS, Sign, Written};
use crate::declaration::Declaration;
use crate::prototype::components_of;
use crate::{Entry, FieldName, Node, Rename};

#[derive(Clone, Copy, Default)]
pub(crate) struct Signs {
    seen: [u32; Sign::COUNT],
    /// For each of [`RENAMES`], the uses of our name and of the other.
    pub(super) uses: [[u32; 2]; RENAMES.len()],
}

/// One thing to look for in a prototype or a component.
#[derive(Clone, Copy)]
enum Probe {
    Sign(Written, Sign),
    Spelling { rename: usize, side: usize },
}

/// The probes for each kind of prototype and for each component, so that most cost one look-up.
#[derive(Default)]
struct Probes {
    kinds: NameMap<Vec<Probe>>,
    components: NameMap<Vec<Probe>>,
}

static PROBES: LazyLock<Probes> = LazyLock::new(|| {
    let mut probes = Probes::default();
    for &(written, sign) in SIGNS {
        let (table, name) = match written {
            Written::Kind(kind) | Written::KindField(kind, _) => (&mut probes.kinds, kind),
            Written::IdPrefix(_) => (&mut probes.kinds, "entity"),
            Written::Component(name) | Written::Field(name, _) => (&mut probes.components, name),
        };
        table.entry(name.into()).or_default().push(Probe::Sign(written, sign));
    }
    for (rename, Rename { ours, other, .. }) in RENAMES.iter().enumerate() {
        for (side, field) in [ours, other].into_iter().enumerate() {
            let own = probes.components.entry(field.component.into()).or_default();
            own.push(Probe::Spelling { rename, side });
        }
    }
    probes
});

impl Rename {
    /// Where a component has one of the field's two names.
    pub(super) fn uses<'n>(
        &self,
        name: FieldName,
        component: &'n Node,
    ) -> impl Iterator<Item = &'n Entry> {
        let nested =
            self.within.iter().filter_map(|key| component.get(key)).flat_map(Node::children);
        let mappings = self.within.is_empty().then_some(component).into_iter().chain(nested);
        mappings.flat_map(Node::entries).filter(move |entry| entry.key == name.key)
    }
}

impl Signs {
    pub(crate) fn count(declarations: &[Declaration]) -> Self {
        let (mut signs, probes) = (Self::default(), &*PROBES);
        for declaration @ &Declaration { kind, id, .. } in declarations {
            let node = &declaration.passing_node();
            signs.probe(probes.kinds.get(&kind), id, node);
            for (name, component) in components_of(node).filter(|_| kind == name!("entity")) {
                signs.probe(probes.components.get(&name), id, component);
            }
        }
        signs
    }

    fn probe(&mut self, probes: Option<&Vec<Probe>>, id: Name, mapping: &Node) {
        for &probe in probes.into_iter().flatten() {
            match probe {
                Probe::Sign(written, sign) => {
                    self.seen[sign as usize] += u32::from(match written {
                        Written::Kind(_) | Written::Component(_) => true,
                        Written::KindField(_, key) | Written::Field(_, key) => {
                            mapping.get(key).is_some()
                        }
                        Written::IdPrefix(prefix) => id.starts_with(prefix),
                    });
                }
                Probe::Spelling { rename, side } => {
                    let field = &RENAMES[rename];
                    let uses = field.uses([field.ours, field.other][side], mapping);
                    self.uses[rename][side] += uses.count() as u32;
                }
            }
        }
    }

    pub(super) fn times(&self, sign: Sign) -> u32 {
        self.seen[sign as usize]
    }

    pub(super) fn outnumbers(&self, sign: Sign, other: Sign) -> bool {
        self.times(sign) > self.times(other)
    }

    pub(super) fn has(&self, sign: Sign) -> bool {
        self.times(sign) > 0
    }
}

impl Sum for Signs {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            seen: std::array::from_fn(|n| a.seen[n] + b.seen[n]),
            uses: std::array::from_fn(|n| [0, 1].map(|side| a.uses[n][side] + b.uses[n][side])),
        })
    }
}
