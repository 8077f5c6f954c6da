use std::cell::Cell;

/// A moment in a world's history of changes, from [`World::checkpoint`](crate::World::checkpoint).
///
/// It counts system runs and checkpoints, not steps of a game's time, and never wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(u64);

impl Tick {
    /// Before anything happened: since then, everything has changed. This is the default.
    pub const START: Self = Self(0);
}

/// A tick as rows store it: counted from the clock's base, so that it fits in 4 bytes.
///
/// Stored stamps are at least 1. The type is signed because baseline x86-64 has vector
/// comparisons for signed lanes only. It is no narrower because on AMD's Zen a store of one or two
/// bytes slows a query's loop by half.
pub(crate) type Stamp = i32;

/// How far back a world still tells changes apart after it has moved its base.
const HORIZON: u64 = 1 << 30;

/// Hands out ticks, and translates them to stamps.
///
/// Stamps never wrap. When they would, the base moves up and stored stamps move down, stopping
/// at 1. A reader that has been away for longer than [`HORIZON`] then sees everything as changed,
/// and misses nothing.
pub(crate) struct ChangeClock {
    now: Cell<u64>,
    base: u64,
}

impl ChangeClock {
    pub(crate) fn new() -> Self {
        Self { now: Cell::new(1), base: 0 }
    }

    /// The tick that changes get at present.
    #[inline]
    pub(crate) fn now(&self) -> Tick {
        Tick(self.now.get())
    }

    /// Ends the present tick, and returns it.
    #[inline]
    pub(crate) fn advance(&self) -> Tick {
        Tick(self.now.replace(self.now.get() + 1))
    }

    #[inline]
    pub(crate) fn stamp(&self, tick: Tick) -> Stamp {
        tick.0.saturating_sub(self.base).min(Stamp::MAX as u64) as Stamp
    }

    #[inline]
    pub(crate) fn is_out_of_stamps(&self) -> bool {
        self.now.get() - self.base >= Stamp::MAX as u64
    }

    /// Moves the base up, and returns how far stored stamps must move down.
    pub(crate) fn rebase(&mut self) -> Stamp {
        let base = self.now.get() - HORIZON;
        let shift = self.stamp(Tick(base));
        self.base = base;
        shift
    }

    /// Makes all of this clock's stamps later than every tick of `earlier`.
    pub(crate) fn continue_after(&mut self, earlier: &Self) {
        let elapsed = self.now.get() - self.base;
        self.base = earlier.now.get();
        self.now.set(self.base + elapsed);
    }

    #[cfg(test)]
    pub(crate) fn skip(&self, ticks: u64) {
        self.now.set(self.now.get() + ticks);
    }
}
