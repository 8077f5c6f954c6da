//! Things that Wick uses. Each stands on the bottom of its picture.

use libm::sinf;

use super::*;
use crate::canvas::{fade, oval, scaled};

pub(super) fn all() -> Vec<Picture> {
    let bounce = [1.0, 0.55, 1.3, 0.85, 1.1]
        .map(|height| sprite([88.0, 64.0], [44.0, 62.0], |canvas| mushroom(canvas, height)));
    vec![
        ("art/mushroom.png", Canvas::strip(&bounce)),
        ("art/lamp.png", sprite([64.0, 112.0], [32.0, 110.0], lamp)),
        ("art/beacon.png", sprite([128.0, 160.0], [64.0, 158.0], beacon)),
        ("art/flame.png", cycle(64.0, 6, flame)),
    ]
}

fn mushroom(canvas: &mut Canvas, height: f32) {
    canvas.with(scaled(1.0 / height.sqrt(), height), |canvas| {
        let stem = fade([(-18.0, STONE), (-4.0, CREAM)]);
        canvas.inked("M -8 -20 Q -7 -8 -11 0 L 11 0 Q 7 -8 8 -20 Z", stem);
        let cap = "M -29 -19 C -28 -48 28 -48 29 -19 Q 0 -10 -29 -19 Z";
        canvas.inked(cap, fade([(-40.0, rgb(0x8ff5ee)), (-16.0, rgb(0x2a8fd8))]));
        canvas.within(cap, |canvas| {
            for (x, y, size) in
                [(-19.0, -27.0, 5.0), (-2.0, -34.0, 6.0), (17.0, -28.0, 5.5), (2.0, -22.0, 3.0)]
            {
                canvas.fill(&oval(x, y, size, size * 0.7), WHITE * 0.9);
            }
            canvas.stroke("M -29 -19 Q 0 -10 29 -19", 4.0, INK * 0.3);
        });
    });
}

/// Its flame goes 80 above the ground.
fn lamp(canvas: &mut Canvas) {
    canvas.inked_line("M 0 -4 Q -3 -34 0 -64", 4.5, fade([(-64.0, WOOD), (0.0, BARK)]));
    canvas.inked("M -11 0 Q -10 -10 0 -10 Q 10 -10 11 0 Z", fade([(-10.0, STONE), (0.0, SLATE)]));
    let glass = "M -9 -67 L -13 -93 L 13 -93 L 9 -67 Z";
    canvas.fill(glass, INK * 0.55);
    canvas.inked_line(glass, 1.6, STONE);
    canvas.inked(
        "M -19 -92 Q -6 -97 0 -106 Q 6 -97 19 -92 Z",
        fade([(-106.0, CORAL), (-90.0, WINE)]),
    );
    canvas.inked_line("M -10 -65 L 10 -65", 3.0, WOOD);
}

/// A stone shrine. Its flame goes 88 above the ground.
fn beacon(canvas: &mut Canvas) {
    let block = |canvas: &mut Canvas, half: f32, top: f32, bottom: f32| {
        let path = format!("M -{half} {top} L {half} {top} L {half} {bottom} L -{half} {bottom} Z");
        canvas.inked(&path, fade([(top, STONE), (bottom, SLATE)]));
        canvas.stroke(
            &format!("M {} {} H {}", 2.0 - half, top + 1.5, half - 2.0),
            1.4,
            CREAM * 0.4,
        );
    };
    for (half, top, bottom) in [(13.0, -54.0, -18.0), (26.0, -22.0, -10.0), (40.0, -11.0, 0.0)] {
        block(canvas, half, top, bottom);
    }
    canvas.stroke("M 0 -47 Q 8 -36 0 -30 Q -8 -36 0 -47", 1.6, AMBER * 0.8);
    block(canvas, 27.0, -116.0, -62.0);
    canvas.fill("M -19 -64 L -19 -94 C -19 -116 19 -116 19 -94 L 19 -64 Z", INK);
    block(canvas, 36.0, -64.0, -53.0);
    let roof = "M -56 -122 Q -22 -120 0 -146 Q 22 -120 56 -122 Q 50 -111 38 -111 L -38 -111 Q -50 -111 -56 -122 Z";
    canvas.inked(roof, fade([(-140.0, CORAL), (-110.0, WINE)]));
    canvas.stroke("M -50 -119 Q -20 -118 0 -141", 1.5, AMBER * 0.6);
    canvas.inked(&oval(0.0, -149.0, 5.0, 5.5), AMBER);
    for x in [-46.0, 46.0] {
        canvas.inked_line(&format!("M {x} -111 v 9"), 0.6, AMBER);
        canvas.inked(&oval(x, -98.0, 3.0, 4.5), AMBER);
    }
    canvas.fill("M -41 -11 q 12 -5 24 0 q -3 7 -8 3 q -4 8 -9 1 q -5 4 -7 -4 Z", LEAF);
}

fn flame(canvas: &mut Canvas, angle: f32) {
    for (size, color, lag) in [(1.0, EMBER, 0.0), (0.74, AMBER, 1.0), (0.45, CREAM, 2.0)] {
        let (x, y) = (6.0 * sinf(angle + lag), -48.0 + 4.0 * sinf(2.0 * angle + lag));
        let bend = -0.8 * x;
        let tongue = format!(
            "M 0 0 C -24 0 -19 -22 {} -33 Q {bend} -39 {x} {y} Q {} -36 {} -28 C 22 -14 18 0 0 0 Z",
            bend - 7.0,
            bend + 8.0,
            bend * 0.5 + 12.0,
        );
        canvas.with(at(0.0, 24.0, 0.0) * scaled(size, size), |canvas| canvas.fill(&tongue, color));
    }
}
