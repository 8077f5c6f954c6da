use std::ops::{Bound, RangeBounds};

use modoki_ecs::Guid;

/// The world's random numbers, as a resource. One seed always gives the same numbers, on every
/// platform and in every release.
///
/// It is SplitMix64, which is fast and statistically sound, but not fit for secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    seed: u64,
    state: u64,
    guids_made: u64,
}

/// Seed 1.
impl Default for Rng {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Rng {
    /// The numbers that `seed` gives.
    pub const fn new(seed: u64) -> Self {
        Self { seed, state: seed, guids_made: 0 }
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.state)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// A whole number in `range`, each as likely as any other: `rng.int(1..=6)`.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn int(&mut self, range: impl RangeBounds<i64>) -> i64 {
        let end = |bound: Bound<&i64>, inward: i128, open: i64| match bound {
            Bound::Included(&end) => i128::from(end),
            Bound::Excluded(&end) => i128::from(end) + inward,
            Bound::Unbounded => i128::from(open),
        };
        let (low, high) =
            (end(range.start_bound(), 1, i64::MIN), end(range.end_bound(), -1, i64::MAX));
        assert!(low <= high, "`Rng::int` needs a range that is not empty");
        let offset = match u64::try_from(high - low + 1) {
            Ok(count) => self.below(count),
            Err(_) => self.bits(),
        };
        (low + i128::from(offset)) as i64
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `items`. If there are none, no number is drawn.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len() as u64) as usize])
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A generator of its own, for a job or for effects that must not disturb this one.
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// A new GUID, from the seed and a counter. It draws no number.
    pub fn guid(&mut self) -> Guid {
        self.guids_made += 1;
        let high = scramble(scramble(self.seed) ^ self.guids_made);
        let low = scramble(high.wrapping_add(self.seed));
        Guid::from_u128(u128::from(high) << 64 | u128::from(low))
    }

    /// Lemire's method: the few products that would favour some results are drawn again.
    fn below(&mut self, count: u64) -> u64 {
        let unfair = count.wrapping_neg() % count;
        loop {
            let product = u128::from(self.bits()) * u128::from(count);
            if product as u64 >= unfair {
                return (product >> 64) as u64;
            }
        }
    }

    pub(crate) fn state(&self) -> [u64; 2] {
        [self.state, self.guids_made]
    }
}

/// A one-to-one mix, in which each bit of the input affects every bit of the output.
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The published test vector of SplitMix64. Recordings rely on these never changing.
    #[test]
    fn a_seed_gives_the_numbers_of_the_reference() {
        let mut rng = Rng::new(1_234_567);
        let expected =
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!([rng.bits(), rng.bits(), rng.bits()], expected);
    }

    #[test]
    fn a_die_is_fair_and_ranges_keep_their_ends() {
        let mut rng = Rng::default();
        let mut counts = [0; 6];
        (0..60_000).for_each(|_| counts[rng.int(1..=6) as usize - 1] += 1);
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
        assert_eq!([rng.int(-3..-2), rng.int(i64::MAX..)], [-3, i64::MAX]);
        assert_ne!(rng.int(..), rng.int(..));
        assert!((0..1000).all(|_| (2.0..3.0).contains(&rng.between(2.0, 3.0))));
        assert!((0..1000).all(|_| rng.chance(1.0) && !rng.chance(0.0)));
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut rng = Rng::default();
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            items
        };
        assert_eq!((0..100).map(shuffled).collect::<std::collections::BTreeSet<_>>().len(), 6);
    }

    #[test]
    fn guids_and_empty_picks_leave_the_numbers_alone() {
        let (mut rng, mut plain) = (Rng::new(7), Rng::new(7));
        let guids = [rng.guid(), rng.guid(), Rng::new(8).guid()];
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert_eq!(rng.bits(), plain.bits());
        assert_eq!(plain.guid(), guids[0]);
        assert!(guids[0] != guids[1] && guids[0] != guids[2]);
    }
}
