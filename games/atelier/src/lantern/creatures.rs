//! Fireflies, and what is out to get Wick. All face right.

use std::f32::consts::PI;

use libm::{cosf, sinf};

use super::*;
use crate::canvas::{fade, oval, scaled};

const GLOW: Color = rgb(0xeaff7a);
const VIOLET: Color = rgb(0x7a4fe0);
const ORCHID: Color = rgb(0xd9a0ff);

pub(super) fn all() -> Vec<Picture> {
    vec![
        ("art/firefly.png", cycle(56.0, 8, firefly)),
        ("art/beetle.png", cycle(64.0, 6, beetle)),
        ("art/burr.png", cycle(64.0, 6, burr)),
        ("art/bat.png", cycle(80.0, 6, bat)),
    ]
}

fn firefly(canvas: &mut Canvas, angle: f32) {
    canvas.with(at(0.0, 2.5 * sinf(angle), -0.5 + 0.12 * cosf(angle)), |canvas| {
        canvas.glow(-1.0, 0.0, 24.0, GLOW * (0.7 + 0.2 * cosf(angle)));
        for wing in [-0.9, -0.2] {
            canvas.with(at(4.0, -3.0, wing + 0.35 * cosf(4.0 * angle)), |canvas| {
                canvas.fill(&oval(0.0, -6.0, 3.0, 6.0), WHITE * 0.7);
            });
        }
        canvas.fill(&oval(-2.0, 0.0, 7.0, 5.6), GLOW);
        canvas.fill(&oval(-2.5, 0.0, 4.6, 3.5), WHITE);
        canvas.stroke("M 8 -3 Q 9 -8 13 -7", 0.9, INK);
        canvas.fill(&oval(6.5, 0.0, 4.0, 3.9), INK);
        canvas.fill(&oval(8.0, -0.6, 1.2, 1.4), WHITE);
    });
}

/// Round and smooth, so it looks safe to land on.
fn beetle(canvas: &mut Canvas, angle: f32) {
    for (hip, lag) in [(-13.0, 0.0), (-3.0, PI), (7.0, 0.0)] {
        let (x, y) = (hip - 4.0 * cosf(angle + lag), 16.5 - 3.0 * sinf(angle + lag).max(0.0));
        canvas.stroke(&format!("M {hip} 6 L {} 11 L {x} {y} l 2 0", x - 2.0), 3.0, INK);
    }
    canvas.with(at(0.0, 0.8 * sinf(2.0 * angle), 0.04 * sinf(angle)), |canvas| {
        canvas.inked("M 20 2 Q 27 -3 25 -14 Q 33 -4 26 7 Z", CREAM);
        canvas.inked(&oval(17.0, 3.0, 9.0, 7.5), SLATE);
        let shell = "M -22 8 C -25 -20 14 -22 14 8 Q -4 12 -22 8 Z";
        canvas.inked(shell, fade([(-14.0, rgb(0x62d0ff)), (9.0, VIOLET)]));
        canvas.within(shell, |canvas| {
            for (x, y, radius) in [(-14.0, 0.0, 3.2), (-4.0, -4.0, 3.8), (6.0, 2.0, 3.0)] {
                canvas.fill(&oval(x, y, radius, radius), INK * 0.45);
            }
            canvas.stroke("M -22 8 Q -4 12 14 8", 4.0, ORCHID * 0.7);
            canvas.stroke("M -15 -6 Q -10 -11 -3 -11", 2.2, WHITE * 0.8);
        });
        glare(canvas, 20.0, 2.5);
    });
}

/// All spines, so it does not.
fn burr(canvas: &mut Canvas, angle: f32) {
    for (hip, lag) in [(-6.0, 0.0), (6.0, PI)] {
        let (x, y) = (hip - 4.0 * cosf(angle + lag), 15.0 - 3.0 * sinf(angle + lag).max(0.0));
        canvas.inked(&oval(x, y, 4.5, 2.2), EMBER);
    }
    canvas.with(at(0.0, -1.0 + sinf(2.0 * angle), 0.1 * sinf(angle)), |canvas| {
        for spine in -5..=5_i8 {
            let length = if spine % 2 == 0 { 27.0 } else { 22.0 };
            canvas.with(at(0.0, 0.0, f32::from(spine) * 0.4), |canvas| {
                let paint = fade([(-length, CREAM), (-17.0, rgb(0xff4f8b)), (-10.0, WINE)]);
                canvas.inked(&format!("M -4 -11 L 0 -{length} L 4 -11 Z"), paint);
            });
        }
        canvas.inked(&oval(0.0, 0.0, 15.0, 13.5), fade([(-12.0, WINE), (12.0, rgb(0x3c1c48))]));
        glare(canvas, 9.0, 0.0);
        canvas.with(scaled(-1.0, 1.0), |canvas| glare(canvas, 1.0, 0.0));
        canvas.stroke("M 1 8 Q 4 5.5 7 8", 1.3, INK);
    });
}

fn bat(canvas: &mut Canvas, angle: f32) {
    canvas.with(at(0.0, -3.0 * sinf(angle), 0.0), |canvas| {
        for side in [-1.0, 1.0] {
            canvas.with(scaled(side, 1.0) * at(7.0, -1.0, 0.65 * sinf(angle) - 0.1), |canvas| {
                let wing = "M 0 -3 Q 8 -14 16 -12 Q 25 -8 28 3 Q 22 -1 18 6 Q 13 1 9 8 Q 5 4 0 6 Z";
                canvas.inked(wing, fade([(-12.0, ORCHID), (6.0, VIOLET)]));
                canvas.stroke("M 15 -11 L 18 5 M 15 -11 L 9 7", 0.9, INK * 0.5);
            });
            canvas
                .with(scaled(side, 1.0), |canvas| canvas.inked("M 2 -9 L 9 -19 L 10 -4 Z", ORCHID));
        }
        canvas.inked(&oval(0.0, 0.0, 11.5, 11.5), fade([(-10.0, VIOLET), (12.0, SLATE)]));
        glare(canvas, 6.0, -1.5);
        canvas.with(scaled(-1.0, 1.0), |canvas| glare(canvas, 3.0, -1.5));
        canvas.fill("M -2 5 L -0.7 9 L 0.6 5 Z M 3 5 L 4.3 9 L 5.6 5 Z", WHITE);
    });
}

/// An eye under a frown.
fn glare(canvas: &mut Canvas, x: f32, y: f32) {
    canvas.with(at(x, y, 0.0), |canvas| {
        canvas.fill(&oval(0.0, 0.0, 3.3, 3.6), CREAM);
        canvas.fill(&oval(0.2, 0.6, 1.5, 1.9), INK);
        canvas.stroke("M -3.8 -2 L 3.5 -4.4", 1.8, INK);
    });
}
