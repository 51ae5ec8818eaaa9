//! Notes which of many numbered things have changed, so that a step can visit just those.

const WORD: u32 = u64::BITS;

/// A set of indices. They are visited in rising order, however they were marked.
#[derive(Default)]
pub struct Marks {
    /// It ends at the last word that has had a mark since it was last empty.
    words: Vec<u64>,
}

impl Marks {
    #[inline]
    pub fn mark(&mut self, index: u32) {
        let word = (index / WORD) as usize;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (index % WORD);
    }

    pub fn unmark(&mut self, index: u32) {
        if let Some(word) = self.words.get_mut((index / WORD) as usize) {
            *word &= !(1 << (index % WORD));
        }
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }

    pub fn has(&self, index: u32) -> bool {
        self.words.get((index / WORD) as usize).is_some_and(|word| word >> (index % WORD) & 1 == 1)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let (mut next, mut rest) = (0, 0u64);
        std::iter::from_fn(move || {
            while rest == 0 {
                (rest, next) = (*self.words.get(next as usize)?, next + 1);
            }
            Some((next - 1) * WORD + take_lowest(&mut rest))
        })
    }

    /// Visits each, and keeps those that `keep` wants.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        for (place, word) in (0..).zip(&mut self.words) {
            let mut rest = *word;
            while rest != 0 {
                let bit = take_lowest(&mut rest);
                if !keep(place * WORD + bit) {
                    *word &= !(1 << bit);
                }
            }
        }
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }

    /// Visits each, and leaves none.
    #[inline]
    pub fn take(&mut self, visit: impl FnMut(u32)) {
        self.iter().for_each(visit);
        self.clear();
    }

    #[inline]
    pub fn clear(&mut self) {
        self.words.clear();
    }
}

impl Extend<u32> for Marks {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, indices: I) {
        indices.into_iter().for_each(|index| self.mark(index));
    }
}

/// Clears a word's lowest set bit, and returns its place.
#[inline]
fn take_lowest(word: &mut u64) -> u32 {
    std::mem::replace(word, *word & (*word - 1)).trailing_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_visited_once_each_in_rising_order() {
        let mut marks = Marks::default();
        marks.extend([700, 3, 64, 3, 63]);
        assert_eq!(Vec::from_iter(marks.iter()), [3, 63, 64, 700]);
        assert!(marks.has(64) && !marks.has(65) && !marks.has(9000));

        marks.retain(|index| index % 2 == 1);
        assert_eq!(Vec::from_iter(marks.iter()), [3, 63]);
        marks.retain(|_| false);
        assert!(marks.is_empty());
    }
}
