/// A set of small numbers that gives its lowest quickly.
#[derive(Clone, Debug, Default)]
pub(super) struct IndexSet {
    /// A bit for each number.
    words: Vec<u64>,
    /// A bit for each of those words that is not zero.
    summary: Vec<u64>,
    /// No word of the summary before this one has a bit.
    first: usize,
    len: usize,
}

impl IndexSet {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Adds a number that is not in the set.
    #[inline]
    pub(super) fn insert(&mut self, index: usize) {
        let word = index / 64;
        if self.words.len() <= word {
            self.words.resize(word + 1, 0);
            self.summary.resize(word / 64 + 1, 0);
        }
        self.words[word] |= 1 << (index % 64);
        self.summary[word / 64] |= 1 << (word % 64);
        self.first = if self.len == 0 { word / 64 } else { self.first.min(word / 64) };
        self.len += 1;
    }

    #[inline]
    pub(super) fn pop_lowest(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        self.first += self.summary[self.first..].iter().position(|&bits| bits != 0)?;
        let summary = &mut self.summary[self.first];
        let word = self.first * 64 + summary.trailing_zeros() as usize;
        let bits = &mut self.words[word];
        let index = word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        if *bits == 0 {
            *summary &= *summary - 1;
        }
        Some(index)
    }
}
