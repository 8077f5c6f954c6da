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
/// comparisons for signed lanes only.
pub(crate) type Stamp = i32;

/// One of the latest ticks, in one byte, so that recording a write costs little memory traffic.
/// Zero stands for any earlier tick, which is called *settled*.
pub(crate) type Recent = u8;

/// How many ticks stay recent when the clock settles. A row that is written at least this often
/// never needs more than its byte.
const KEPT_RECENT: Stamp = 128;

/// How far back a world still tells changes apart after it has moved its base.
const HORIZON: u64 = 1 << 30;

/// The present, in both of the forms that rows store.
#[derive(Clone, Copy)]
pub(crate) struct Now {
    pub(crate) stamp: Stamp,
    pub(crate) recent: Recent,
}

/// A moment after which changes are news, in the forms that rows are compared with.
#[derive(Clone, Copy)]
pub(crate) struct Since {
    pub(crate) stamp: Stamp,
    pub(crate) recent: Recent,
    /// It is so long ago that settled writes can be news too.
    pub(crate) predates_settling: bool,
}

/// What stored marks must do when the clock settles, in this order.
#[derive(Clone, Copy)]
pub(crate) struct Settling {
    /// The stamp that recent ticks have been counting from.
    pub(crate) from: Stamp,
    /// Recent ticks up to this one become stamps, and later ones move down by it.
    pub(crate) through: Recent,
    /// How far stamps move down, if the base has moved up.
    pub(crate) shift: Option<Stamp>,
}

/// Hands out ticks, and translates them to stamps.
///
/// When [`Recent`] ticks would overflow, the clock *settles*: the older half become [`Stamp`]s.
///
/// Stamps never wrap. When they would, the base moves up and stored stamps move down, stopping
/// at 1. A reader that has been away for longer than [`HORIZON`] then sees everything as changed,
/// and misses nothing.
pub(crate) struct ChangeClock {
    now: Cell<u64>,
    base: u64,
    settled: Stamp,
}

impl ChangeClock {
    pub(crate) fn new() -> Self {
        Self { now: Cell::new(1), base: 0, settled: 0 }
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

    /// What writes are marked with. It means nothing while the clock [must settle](Self::must_settle).
    #[inline(always)]
    pub(crate) fn marks(&self) -> Now {
        let stamp = (self.now.get() - self.base) as Stamp;
        Now { stamp, recent: stamp.wrapping_sub(self.settled) as Recent }
    }

    #[inline]
    pub(crate) fn since(&self, tick: Tick) -> Since {
        let stamp = tick.0.saturating_sub(self.base).min(Stamp::MAX as u64) as Stamp;
        let recent = (stamp - self.settled).clamp(0, Recent::MAX.into()) as Recent;
        Since { stamp, recent, predates_settling: stamp < self.settled }
    }

    #[inline(always)]
    pub(crate) fn must_settle(&self) -> bool {
        self.now.get() - self.base > self.settled as u64 + u64::from(Recent::MAX)
    }

    pub(crate) fn settle(&mut self) -> Settling {
        let from = self.settled;
        let count = self.now.get() - self.base - (from + KEPT_RECENT) as u64;
        let through = Recent::try_from(count).unwrap_or(Recent::MAX);
        let is_running_out =
            self.now.get() - self.base >= Stamp::MAX as u64 - u64::from(Recent::MAX);
        let shift = is_running_out.then(|| {
            let base = self.now.get() - HORIZON;
            let shift = self.since(Tick(base)).stamp;
            self.base = base;
            shift
        });
        self.settled = self.marks().stamp - KEPT_RECENT;
        Settling { from, through, shift }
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
