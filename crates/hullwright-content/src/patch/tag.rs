/// A YAML tag that tells how a partial prototype changes the one that it patches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PatchTag {
    Remove,
    Clear,
    /// Inserts an item here. Below 0, it counts from the end.
    Index(i16),
    /// Merges into the item that is here already.
    CombineIndex(i16),
    /// The patch is dropped if there is nothing to patch.
    PartialOnly,
    /// It is a patch wherever its file is, with this rank among the others.
    Partial(i16),
}

impl PatchTag {
    /// Reads what follows the `!`, in any case.
    pub(crate) fn parse(tag: &str) -> Option<Self> {
        let (word, number) = tag.split_once(':').map_or((tag, None), |(w, n)| (w, Some(n)));
        let index = || match number? {
            "-0" => Some(i16::MAX),
            text => Some(text.parse::<i32>().ok()?.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
        };
        match (word.to_ascii_lowercase().as_str(), number) {
            ("remove", None) => Some(Self::Remove),
            ("clear", None) => Some(Self::Clear),
            ("partialonly", None) => Some(Self::PartialOnly),
            ("index", _) => index().map(Self::Index),
            ("combineindex", _) => index().map(Self::CombineIndex),
            ("partial", _) => index().map(Self::Partial),
            _ => None,
        }
    }
}
