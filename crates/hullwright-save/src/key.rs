use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

/// The name under which a value of type `T` is saved. It may be any text, and is never a path.
///
/// Plain text will do for a key wherever the type is clear otherwise.
pub struct Key<T> {
    name: Cow<'static, str>,
    value: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    /// A key that can be a constant.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), value: PhantomData }
    }

    /// Its text.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl<T> From<String> for Key<T> {
    fn from(name: String) -> Self {
        Self { name: name.into(), value: PhantomData }
    }
}

impl<T> From<&str> for Key<T> {
    fn from(name: &str) -> Self {
        name.to_owned().into()
    }
}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
