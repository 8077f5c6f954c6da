//! Works out the poses of turned roots four at a time, as physics leaves them.

use modoki_ecs::__private::prefetch;
use modoki_ecs::Entity;

use super::{Intake, LOOK_AHEAD, NONE, TURNED};
use crate::Transform;
use crate::dial::{LARGEST, Real, sin_cos_of_modest};
use crate::euler::axes;
use crate::four::{Avx, Four};

/// Where among a transform's doubles its rotation starts, and where the last four do.
const ROTATION: usize = std::mem::offset_of!(Transform, rotation) / size_of::<f64>();
const TO_THE_END: usize = size_of::<Transform>() / size_of::<f64>() - 4;

impl Intake<'_> {
    /// Takes rows for as long as all of four are roots that have turned. Returns how many.
    #[inline(never)]
    pub(super) fn take_turned_roots(&mut self, entities: &[Entity], rows: &[Transform]) -> usize {
        let Some(avx) = Avx::detect() else { return 0 };
        let (entities, rows) = (entities.as_chunks().0, rows.as_chunks().0);
        let flat = self.take_fours::<true>(avx, entities, rows);
        4 * (flat + self.take_fours::<false>(avx, &entities[flat..], &rows[flat..]))
    }

    /// With `IS_FLAT` it stops at a turn about X or Y, and has far less to work out.
    #[inline(always)]
    fn take_fours<const IS_FLAT: bool>(
        &mut self,
        avx: Avx,
        entities: &[[Entity; 4]],
        rows: &[[Transform; 4]],
    ) -> usize {
        avx.run(
            #[inline(always)]
            move || {
                let mut this = self.trimmed();
                let Some(first) = rows.first() else { return 0 };
                let mut next = sines_and_cosines::<IS_FLAT>(avx, first);
                for (at, (entities, four)) in entities.iter().zip(rows).enumerate() {
                    // They are taken a round early, so that nothing waits for them.
                    let turns = next;
                    next = sines_and_cosines::<IS_FLAT>(avx, rows.get(at + 1).unwrap_or(four));
                    if this.take_four(avx, entities, four, &turns).is_none() {
                        return at;
                    }
                }
                rows.len()
            },
        )
    }

    /// Does nothing unless it can take all, and their slots follow each other.
    #[inline(always)]
    fn take_four(
        &mut self,
        avx: Avx,
        entities: &[Entity; 4],
        rows: &[Transform; 4],
        &[sin, cos]: &[[Four; 3]; 2],
    ) -> Option<()> {
        let at = self.place_of(entities[0]);
        let shapes = self.shapes.get_mut(at..)?.first_chunk_mut::<4>()?;
        let slot = (at + self.results.first) as u32;
        for (entity, slot) in entities[1..].iter().zip(slot + 1..) {
            (*self.slots.get(entity.id() as usize)? == slot).then_some(())?;
        }
        (self.parents[at..][..4] == [NONE; 4]).then_some(())?;
        let turned = read_each::<ROTATION>(avx, rows);
        for (now, before) in turned.into_iter().zip(&*shapes) {
            (!now.equals(avx.read::<0, _>(before))).then_some(())?;
        }
        let ahead = at + 2 * LOOK_AHEAD;
        prefetch(shapes.as_ptr().wrapping_add(2 * LOOK_AHEAD), 4);
        prefetch(self.results.axes.as_ptr().wrapping_add(ahead), 4);
        prefetch(self.results.spots.as_ptr().wrapping_add(ahead), 4);

        let (positions, scaled) = (read_each::<0>(avx, rows), read_each::<TO_THE_END>(avx, rows));
        let [_, x, y, z] = Four::transposed(scaled);
        // One NaN or infinity among all these spoils the sum.
        let sum = (positions[0] + positions[1]) + (positions[2] + positions[3]);
        (sum * sum + squared([x, y, z]) + cos[2]).is_below(f64::INFINITY).then_some(())?;

        let [a, b, c, d, e, f, g, h, last] = axes(sin, cos, [x, y, z]);
        let (front, back) = (Four::transposed([a, b, c, d]), Four::transposed([e, f, g, h]));
        let moved_at = f64::from_bits(self.results.note_four(at));
        let (all_axes, spots) =
            (&mut self.results.axes[at..][..4], &mut self.results.spots[at..][..4]);
        for lane in 0..4 {
            turned[lane].write::<0, _>(&mut shapes[lane]);
            scaled[lane].write::<2, _>(&mut shapes[lane]);
            front[lane].write::<0, _>(&mut all_axes[lane]);
            back[lane].write::<4, _>(&mut all_axes[lane]);
            all_axes[lane].z_axis.z = last.lanes()[lane];
            positions[lane].with_last(moved_at).write::<0, _>(&mut spots[lane]);
        }
        self.marks[at..][..4].fill(TURNED);
        Some(())
    }
}

#[inline(always)]
fn read_each<const AT: usize>(avx: Avx, [a, b, c, d]: &[Transform; 4]) -> [Four; 4] {
    [avx.read::<AT, _>(a), avx.read::<AT, _>(b), avx.read::<AT, _>(c), avx.read::<AT, _>(d)]
}

#[inline(always)]
fn squared([x, y, z]: [Four; 3]) -> Four {
    x * x + y * y + z * z
}

/// The last cosine is NaN unless all the angles are within the table's range, and as flat as asked.
#[inline(always)]
fn sines_and_cosines<const IS_FLAT: bool>(avx: Avx, rows: &[Transform; 4]) -> [[Four; 3]; 2] {
    let [x, y, z, _] = Four::transposed(read_each::<ROTATION>(avx, rows));
    let (angles, zero) = ([x, y, z], avx.four([0.0; 4]));
    let (mut sin, mut cos) = ([zero; 3], [avx.four([1.0; 4]); 3]);
    let is_fit = match IS_FLAT {
        true => x.equals(zero) & y.equals(zero) & (z * z).is_below(LARGEST * LARGEST),
        false => squared(angles).is_below(LARGEST * LARGEST),
    };
    if !is_fit {
        cos[2] = avx.four([f64::NAN; 4]);
        return [sin, cos];
    }
    for axis in if IS_FLAT { 2..3 } else { 0..3 } {
        if IS_FLAT || !angles[axis].equals(zero) {
            (sin[axis], cos[axis]) = sin_cos_of_modest(angles[axis]);
        }
    }
    [sin, cos]
}
