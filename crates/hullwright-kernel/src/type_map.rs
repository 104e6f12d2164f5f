//! Values by their type, in the order in which they were added.

use std::any::TypeId;
use std::fmt;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

const HINTS: usize = 512;

/// A list whose entries can be found by a type, nearly always with one comparison.
#[derive(Clone)]
pub(crate) struct TypeMap<V> {
    entries: Vec<(TypeId, V)>,
    /// Where to look first, by the hash of the type.
    hints: [u8; HINTS],
}

#[inline]
fn hint(id: TypeId) -> usize {
    FixedState::default().hash_one(id) as usize % HINTS
}

impl<V> TypeMap<V> {
    #[inline(always)]
    pub(crate) fn position<T: 'static>(&self) -> Option<usize> {
        let id = TypeId::of::<T>();
        // An unused hint is 0, so the others count from 1.
        let first = usize::from(self.hints[hint(id)]).checked_sub(1)?;
        match self.entries.get(first) {
            Some((own, _)) if *own == id => Some(first),
            _ => self.search(id),
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, id: TypeId) -> Option<usize> {
        self.entries.iter().position(|(own, _)| *own == id)
    }

    /// The value for `T`, as `cast` gives it. That must refuse the values for other types, which saves
    /// comparing the type twice.
    #[inline(always)]
    pub(crate) fn find<'m, T: 'static, R>(
        &'m self,
        cast: impl Fn(&'m V) -> Option<R>,
    ) -> Option<R> {
        let id = TypeId::of::<T>();
        let (_, first) = self.entries.get(usize::from(self.hints[hint(id)]).wrapping_sub(1))?;
        match cast(first) {
            Some(found) => Some(found),
            None => cast(&self.entries[self.search(id)?].1),
        }
    }

    /// Adds a value for a type, or replaces the one that it has.
    pub(crate) fn insert(&mut self, id: TypeId, value: V) -> &mut V {
        let index = self.entries.iter().position(|(own, _)| *own == id);
        match index {
            Some(index) => self.entries[index].1 = value,
            None => self.entries.push((id, value)),
        }
        let index = index.unwrap_or(self.entries.len() - 1);
        self.hints[hint(id)] = u8::try_from(index + 1).unwrap_or(u8::MAX);
        &mut self.entries[index].1
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> &V {
        &self.entries[index].1
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, index: usize) -> &mut V {
        &mut self.entries[index].1
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.iter().map(|(_, value)| value)
    }

    /// A map with the same types at the same positions.
    pub(crate) fn map<W>(&self, mut convert: impl FnMut(&V) -> W) -> TypeMap<W> {
        let entries = self.entries.iter().map(|(id, value)| (*id, convert(value))).collect();
        TypeMap { entries, hints: self.hints }
    }
}

impl<V> Default for TypeMap<V> {
    fn default() -> Self {
        Self { entries: Vec::new(), hints: [0; HINTS] }
    }
}

impl<V> fmt::Debug for TypeMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TypeMap({} entries)", self.len())
    }
}
