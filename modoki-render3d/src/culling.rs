//! Finds what a view can see.

use std::ops::Range;

use glam::{DMat4, DVec3, DVec4};
use modoki_model::Bounds;

/// The most draw calls that one batch is split into.
const MOST_RUNS: usize = 4;
/// Unseen instances with fewer triangles than this between them cost less than a draw call.
const CHEAP_TRIANGLES: usize = 2000;

/// Six planes that face inwards.
pub(crate) struct Frustum([DVec4; 6]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Hidden,
    Partly,
    Wholly,
}

impl Frustum {
    pub(crate) fn new(clip_from_world: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length()))
    }

    pub(crate) fn touches_sphere(&self, center: DVec3, radius: f64) -> bool {
        // A far plane at a huge distance has no normal left. NaN then leaves the sphere in.
        !self.0.iter().any(|plane| plane.dot(center.extend(1.0)) < -radius)
    }

    pub(crate) fn sight(&self, bounds: &Bounds) -> Sight {
        let (center, half) = (bounds.center().extend(1.0), bounds.size() / 2.0);
        let mut sight = Sight::Wholly;
        for plane in &self.0 {
            let (distance, reach) = (plane.dot(center), plane.truncate().abs().dot(half));
            if distance < -reach {
                return Sight::Hidden;
            }
            if distance < reach {
                sight = Sight::Partly;
            }
        }
        sight
    }
}

/// The slots of a batch that a view draws, one run to a draw call.
#[derive(Default)]
pub(crate) struct Runs(Vec<Range<usize>>);

impl Runs {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds slots that come after all the others. It bridges a gap that is not worth a draw call,
    /// and the narrowest one if there would be too many.
    pub(crate) fn add(&mut self, slots: Range<usize>, triangles_each: usize) {
        match self.0.last_mut() {
            Some(last) if (slots.start - last.end) * triangles_each < CHEAP_TRIANGLES => {
                last.end = slots.end;
            }
            _ => self.0.push(slots),
        }
        if self.0.len() > MOST_RUNS {
            let gap_before = |&at: &usize| self.0[at].start - self.0[at - 1].end;
            let narrowest = (1..self.0.len()).min_by_key(gap_before).unwrap_or(1);
            self.0[narrowest - 1].end = self.0.remove(narrowest).end;
        }
    }

    pub(crate) fn as_slice(&self) -> &[Range<usize>] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_gaps_are_kept_and_cheap_ones_bridged() {
        let runs_of = |triangles| {
            let mut runs = Runs::default();
            for start in [0, 1, 50, 55, 200, 203, 400] {
                runs.add(start..start + 1, triangles);
            }
            runs.0
        };
        assert_eq!(runs_of(10_000), [0..2, 50..56, 200..204, 400..401]);
        assert_eq!(runs_of(12), [0..204, 400..401]);
    }
}
