//! The 3D view's grid.

use modoki::ecs::Color;
use modoki::glam::DVec3;
use modoki::model::DebugLines3D;

use crate::scene_view::Orbit;

const AXES: [Color; 3] = [Color::rgb(0xc04a4a), Color::rgb(0x62a53e), Color::rgb(0x4676d0)];
const LINE: Color = Color::rgb(0x80858f);
/// Lines are opaque and of one colour, so each fades in this many parts.
const PARTS: i32 = 16;

/// It lies on the ground, or faces a camera that looks straight along an axis with no perspective.
/// It gets coarser as the camera backs off, and fades into the background.
pub(crate) fn draw(lines: &mut DebugLines3D, orbit: Orbit) {
    let view = orbit.view();
    let back = view.rotation * DVec3::Z;
    let normal = (0..3).find(|&axis| orbit.orthographic && back[axis].abs() > 0.999).unwrap_or(1);
    let distance = orbit.distance.clamp(1e-3, 1e7).max(if orbit.orthographic {
        0.0
    } else {
        view.position.y.abs()
    });
    let level = (distance / 4.0).log10();
    let (step, radius) = (10.0_f64.powf(level.floor()), 2.0 * distance);
    let mut center = DVec3::from(orbit.target);
    // Just beyond zero, so that it does not flicker on a floor there.
    center[normal] =
        -distance * 5e-3 * if orbit.orthographic { back } else { view.position }[normal].signum();

    for (along, across) in [(1, 2), (2, 1)].map(|(a, b)| ((normal + a) % 3, (normal + b) % 3)) {
        let [first, last] = [-radius, radius].map(|side| ((center[across] + side) / step) as i64);
        for index in (first..=last).take(200) {
            let fine = 0.4 * (1.0 - (level - level.floor()));
            let (color, strength) = match index {
                0 => (AXES[along], 1.0),
                _ if index % 100 == 0 => (LINE, 0.7),
                _ => (LINE, if index % 10 == 0 { 0.4 + 0.75 * fine } else { fine }),
            };
            let point = |part: f64| {
                let mut point =
                    center + DVec3::AXES[along] * radius * (2.0 * part / f64::from(PARTS) - 1.0);
                point[across] = index as f64 * step;
                point
            };
            for part in (0..PARTS).map(f64::from) {
                let share = strength
                    * (1.0 - point(part + 0.5).distance_squared(center) / (radius * radius));
                if share > 0.04 {
                    lines
                        .pen(mix(view.camera.clear_color, color, share))
                        .line(point(part), point(part + 1.0));
                }
            }
        }
    }
}

fn mix(from: Color, to: Color, share: f64) -> Color {
    let [r, g, b] = [(from.r, to.r), (from.g, to.g), (from.b, to.b)]
        .map(|(from, to)| (f64::from(from) + (f64::from(to) - f64::from(from)) * share) as u32);
    Color::rgb(r << 16 | g << 8 | b)
}
