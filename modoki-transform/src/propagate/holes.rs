const WORD: usize = u64::BITS as usize;

/// The slots that are not in use.
#[derive(Default)]
pub(super) struct Holes {
    /// A bit for each slot.
    words: Vec<u64>,
    /// A bit for each word that has one set.
    index: Vec<u64>,
    len: usize,
}

impl Holes {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Makes room for holes below `slots`, so that a despawn allocates nothing.
    pub(super) fn cover(&mut self, slots: usize) {
        self.words.resize(slots.div_ceil(WORD), 0);
        self.index.resize(slots.div_ceil(WORD * WORD), 0);
    }

    pub(super) fn add(&mut self, slot: usize) {
        self.words[slot / WORD] |= 1 << (slot % WORD);
        self.index[slot / WORD / WORD] |= 1 << (slot / WORD % WORD);
        self.len += 1;
    }

    /// Takes out the lowest one from `first` on.
    pub(super) fn take_from(&mut self, first: usize) -> Option<usize> {
        if self.len == 0 {
            return None;
        }
        let nearby = self.words.get(..=first / WORD)?;
        let slot = first_bit(nearby, first)
            .or_else(|| first_bit(&self.words, first_bit(&self.index, nearby.len())? * WORD))?;
        self.words[slot / WORD] &= !(1 << (slot % WORD));
        if self.words[slot / WORD] == 0 {
            self.index[slot / WORD / WORD] &= !(1 << (slot / WORD % WORD));
        }
        self.len -= 1;
        Some(slot)
    }
}

fn first_bit(words: &[u64], from: usize) -> Option<usize> {
    let mut wanted = u64::MAX << (from % WORD);
    words.iter().enumerate().skip(from / WORD).find_map(|(at, word)| {
        let bits = word & std::mem::replace(&mut wanted, u64::MAX);
        (bits != 0).then(|| at * WORD + bits.trailing_zeros() as usize)
    })
}

#[test]
fn holes_come_out_lowest_first_from_any_start() {
    let mut holes = Holes::default();
    holes.cover(20_000);
    [3, 63, 64, 4095, 4096, 19_999].into_iter().for_each(|slot| holes.add(slot));
    let taken = [4, 4, 65, 65, 65, 65, 20_000, 0].map(|first| holes.take_from(first));
    let expected = [Some(63), Some(64), Some(4095), Some(4096), Some(19_999), None, None, Some(3)];
    assert_eq!((taken, holes.len()), (expected, 0));
}
