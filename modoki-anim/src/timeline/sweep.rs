use crate::TOLERANCE;

/// One move of a playhead.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub(super) from: f64,
    pub(super) to: f64,
    /// A jump leaves out signals and sounds.
    pub(super) is_jump: bool,
    pub(super) includes_from: bool,
    pub(super) is_looping: bool,
    /// The end of the block that drives it, if that may come before its own.
    pub(super) limit: f64,
    /// The block that drives it has just begun.
    pub(super) is_restart: bool,
}

impl Sweep {
    pub(super) fn forwards(from: f64, to: f64, includes_from: bool, is_looping: bool) -> Self {
        let limit = f64::INFINITY;
        Self { from, to, is_jump: false, includes_from, is_looping, limit, is_restart: false }
    }

    pub(super) fn jump(to: f64) -> Self {
        Self { is_jump: true, ..Self::forwards(to, to, false, false) }
    }

    pub(super) fn has_passed_before(self, time: f64) -> bool {
        if self.includes_from {
            time < self.from - TOLERANCE
        } else {
            time <= self.from + TOLERANCE
        }
    }

    pub(super) fn has_reached(self, time: f64) -> bool {
        time <= self.to + TOLERANCE
    }
}
