//! The state that one system keeps for each entity, by the entity's index.

use std::any::Any;
use std::fmt::Debug;

const PAGE: usize = 64;

/// The largest value that is stored in its page. Larger ones would make a page with few of them costly.
const INLINE: usize = 32;

/// Values in pages, which exist only where there are values.
#[derive(Clone, Debug)]
struct Pages<T>(Vec<Option<Box<[Option<T>; PAGE]>>>);

impl<T> Pages<T> {
    #[inline]
    fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / PAGE)?.as_ref()?[index % PAGE].as_ref()
    }

    #[inline]
    fn place(&mut self, index: usize) -> Option<&mut Option<T>> {
        Some(&mut self.0.get_mut(index / PAGE)?.as_mut()?[index % PAGE])
    }

    #[inline]
    fn insert(&mut self, index: usize, value: T) {
        if self.0.len() <= index / PAGE {
            self.0.resize_with(index / PAGE + 1, || None);
        }
        let page = self.0[index / PAGE].get_or_insert_with(|| Box::new([const { None }; PAGE]));
        page[index % PAGE] = Some(value);
    }
}

/// Only one of the two is used, by the size of `T`.
#[derive(Clone, Debug)]
pub(crate) struct Column<T> {
    inline: Pages<T>,
    boxed: Pages<Box<T>>,
}

impl<T> Column<T> {
    const IS_INLINE: bool = size_of::<T>() <= INLINE;

    pub(crate) fn new() -> Self {
        Self { inline: Pages(Vec::new()), boxed: Pages(Vec::new()) }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        if Self::IS_INLINE { self.inline.get(index) } else { Some(self.boxed.get(index)?) }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if Self::IS_INLINE {
            self.inline.place(index)?.as_mut()
        } else {
            self.boxed.place(index)?.as_deref_mut()
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize, value: T) {
        if Self::IS_INLINE {
            self.inline.insert(index, value);
        } else {
            self.boxed.insert(index, Box::new(value));
        }
    }

    #[inline]
    pub(crate) fn take(&mut self, index: usize) -> Option<T> {
        if Self::IS_INLINE {
            self.inline.place(index)?.take()
        } else {
            Some(*self.boxed.place(index)?.take()?)
        }
    }
}

/// A column of any type.
pub(crate) trait AnyColumn: Any + Debug + Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyColumn>;
    fn clear(&mut self, index: usize);
    fn prefetch(&self, index: usize);
}

impl<T: Clone + Debug + Send + Sync + 'static> AnyColumn for Column<T> {
    fn clone_box(&self) -> Box<dyn AnyColumn> {
        Box::new(self.clone())
    }

    fn clear(&mut self, index: usize) {
        self.take(index);
    }

    fn prefetch(&self, index: usize) {
        if let Some(Some(page)) = self.inline.0.get(index / PAGE) {
            prefetch_index::prefetch_index(&page[..], index % PAGE);
        }
    }
}

impl dyn AnyColumn {
    #[inline]
    pub(crate) fn of<T: 'static>(&self) -> Option<&Column<T>> {
        (self as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(crate) fn of_mut<T: 'static>(&mut self) -> Option<&mut Column<T>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Clone for Box<dyn AnyColumn> {
    fn clone(&self) -> Self {
        (**self).clone_box()
    }
}

/// The bit of a column in `Entity::columns`.
#[inline]
pub(crate) fn bit(column: usize) -> u8 {
    1 << (column % 8)
}

/// The numbers of the columns, out of `count`, whose bits are set. They come in order.
#[inline]
pub(crate) fn numbers(set: u8, count: usize) -> impl Iterator<Item = usize> {
    let (mut left, mut first) = (set, 0);
    std::iter::from_fn(move || {
        if left == 0 {
            (left, first) = (set, first + 8);
        }
        let number = first + left.trailing_zeros() as usize;
        (set != 0 && number < count).then(|| left &= left - 1).map(|()| number)
    })
}
