//! What grows on the ground, for looks alone. Each stands on the bottom of its picture.

use super::*;
use crate::canvas::{Dice, fade, oval, scaled};

pub(super) fn all() -> Vec<Picture> {
    let small = |draw: fn(&mut Canvas)| sprite([96.0, 64.0], [48.0, 64.0], draw);
    let mut tree = Canvas::new(320.0, 340.0, 1.5);
    tree.with(at(160.0, 340.0, 0.0), old_tree);
    vec![
        ("art/fern.png", small(|canvas| fern(canvas, fade([(-70.0, LEAF), (-10.0, PINE)])))),
        ("art/bluebells.png", small(bluebells)),
        ("art/stones.png", small(stones)),
        ("art/tree.png", tree),
    ]
}

pub(super) fn fern(canvas: &mut Canvas, paint: impl Paint + Copy) {
    for (reach, height) in [(-40.0, 24.0), (-24.0, 46.0), (4.0, 56.0), (26.0, 42.0), (41.0, 20.0)] {
        let stem = format!(
            "M 0 0 C 0 {} {} {} {reach} -{}",
            -0.73 * height,
            reach / 3.0,
            -1.045 * height,
            0.95 * height
        );
        canvas.stroke(&stem, 1.3, paint);
        for step in 3..11_u8 {
            let along = f32::from(step) / 10.0;
            let (x, y) = (reach * along * along, -height * along * (2.3 - 1.3 * along) * 0.95);
            let (ahead, up) = (2.0 * reach * along, -height * (2.3 - 2.6 * along));
            let size = (7.5 - 5.5 * along) / libm::hypotf(ahead, up);
            let (dx, dy) = (ahead * size, up * size);
            let (left, right) =
                ([x + dy + dx * 0.6, y - dx + dy * 0.6], [x - dy + dx * 0.6, y + dx + dy * 0.6]);
            let leaves = format!("M {} {} L {x} {y} L {} {}", left[0], left[1], right[0], right[1]);
            canvas.stroke(&leaves, 2.4, paint);
        }
    }
}

fn bluebells(canvas: &mut Canvas) {
    for (x, y, side) in [(-14.0, -30.0, -1.0), (2.0, -46.0, 1.0), (17.0, -26.0, 1.0)] {
        let tip = x + 9.0 * side;
        let stalk = format!(
            "M {} 0 Q {} {y} {x} {y} Q {tip} {y} {tip} {}",
            x * 0.3,
            x - 6.0 * side,
            y + 6.0
        );
        canvas.stroke(&stalk, 1.6, fade([(-40.0, LEAF), (0.0, PINE)]));
        canvas.with(at(tip, y + 5.0, -0.2 * side), |canvas| {
            canvas.glow(0.0, 7.0, 17.0, rgb(0x9fc8ff) * 0.6);
            let bell = "M -6.5 10 Q -4 8 -4 4 C -4 -2 4 -2 4 4 Q 4 8 6.5 10 L 2 9 L 0 11 L -2 9 Z";
            canvas.fill(bell, fade([(0.0, rgb(0x8f8cff)), (10.0, rgb(0xe4f2ff))]));
        });
    }
    canvas.fill(
        "M 0 0 Q -6 -16 -22 -14 Q -10 -8 -6 0 Z M 2 0 Q 8 -15 22 -11 Q 12 -7 8 0 Z",
        PINE.lerp(LEAF, 0.4),
    );
}

fn stones(canvas: &mut Canvas) {
    for (x, size) in [(-8.0, 1.0), (22.0, 0.55)] {
        canvas.with(at(x, 0.0, 0.0) * scaled(size, size), |canvas| {
            let stone = "M -26 0 L -23 -18 Q -20 -25 -8 -29 Q 4 -32 13 -26 L 24 -12 L 26 0 Z";
            canvas.fill(stone, fade([(-30.0, STONE.lerp(SLATE, 0.3)), (0.0, SLATE)]));
            canvas.within(stone, |canvas| {
                canvas.fill("M -30 0 L -30 -30 L -12 -18 L -6 0 Z", INK * 0.25);
                canvas.fill(
                    &(oval(-10.0, -30.0, 14.0, 8.0) + &oval(4.0, -31.0, 9.0, 6.0)),
                    PINE.lerp(LEAF, 0.5),
                );
            });
        });
    }
}

fn old_tree(canvas: &mut Canvas) {
    let mut dice = Dice(5);
    let mut crown = |canvas: &mut Canvas, clumps: &[(f32, f32, f32)], light: Color, dark: Color| {
        for &(x, y, size) in clumps {
            let mut clump = oval(x, y, size, size * 0.6);
            for puff in 0..16_u8 {
                let (sin, cos) = libm::sincosf(TAU * f32::from(puff) / 16.0);
                let radius = size * dice.between(0.17, 0.28);
                clump += &oval(x + cos * size * 0.9, y + sin * size * 0.52, radius, radius * 0.85);
            }
            canvas.with(at(1.5, -2.5, 0.0), |canvas| canvas.fill(&clump, light.lerp(LIME, 0.2)));
            canvas.fill(&clump, fade([(y - size * 0.7, light), (y + size * 0.6, dark)]));
        }
    };
    let (shade, bark) = (rgb(0x1f3558), fade([(-220.0, rgb(0x2a2044)), (0.0, rgb(0x4d3356))]));
    crown(canvas, &[(-70.0, -248.0, 58.0), (66.0, -254.0, 60.0)], PINE.lerp(shade, 0.5), shade);
    canvas.fill(
        "M -38 0 Q -12 -14 -14 -70 Q -18 -130 -4 -240 L 10 -240 Q 4 -130 14 -70 Q 14 -14 40 0 Z",
        bark,
    );
    canvas.stroke("M -6 -120 Q -30 -170 -88 -196 M 4 -140 Q 40 -170 84 -204", 9.0, bark);
    canvas.stroke("M 8 -16 Q 4 -50 5 -84 M -8 -30 Q -5 -60 -8 -104", 1.5, INK * 0.35);
    crown(
        canvas,
        &[(0.0, -280.0, 68.0), (-94.0, -206.0, 52.0), (92.0, -212.0, 54.0), (-4.0, -226.0, 50.0)],
        PINE.lerp(LEAF, 0.25),
        shade,
    );
    for (x, y) in [(-60.0, -176.0), (52.0, -172.0)] {
        canvas.glow(x, y + 20.0, 34.0, EMBER * 0.45);
        canvas.stroke(&format!("M {x} {y} v 8"), 1.1, INK);
        canvas.with(at(x, y + 8.0, 0.0) * scaled(0.8, 0.8), hero::lantern);
    }
}
