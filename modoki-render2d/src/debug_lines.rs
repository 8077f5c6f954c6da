//! Debug lines as thin boxes, in logical pixels.

use glam::{DAffine2, DVec2};
use modoki_paint::__private::{DebugLine, Ink, LocalBox, Surface};
use modoki_paint::Rect;

use crate::pixels::rgba;
use crate::scene::{Instance, Kind, Tile};

/// `None` if the line is not on `surface`, or not in view.
pub(crate) fn instance(line: &DebugLine, surface: &Surface) -> Option<Instance> {
    if line.canvas != surface.canvas {
        return None;
    }
    let ends = line.ends.map(|end| surface.positions.transform_point2(end));
    // Cut in `f64`, as an end may be too far away for an `f32`.
    let [from, to] = cut_to(surface.clip.bounds.inset(-2.0), ends)?;
    let along = (to - from).normalize_or(DVec2::X);
    let tile = Tile {
        local: LocalBox {
            center: DVec2::ZERO,
            half_size: DVec2::new(from.distance(to) + 1.0, 1.0) / 2.0,
        },
        kind: Kind::Square,
        area: [0.0; 4],
        color: rgba(Ink::new(line.color, 1.0)),
        adds: false,
    };
    Instance::sprite(
        &tile,
        &DAffine2::from_cols(along, along.perp(), from.midpoint(to)),
        DVec2::ZERO,
    )
}

fn cut_to(bounds: Rect, [from, to]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let (at_min, at_max) =
        ((bounds.min() - from) / (to - from), (bounds.max() - from) / (to - from));
    let enter = at_min.min(at_max).max_element().max(0.0);
    let leave = at_min.max(at_max).min_element().min(1.0);
    (enter <= leave).then(|| [enter, leave].map(|part| from + (to - from) * part))
}
