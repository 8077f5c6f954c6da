//! Wick: a hood, two eyes and a lantern.

use std::f32::consts::{PI, TAU};

use libm::{cosf, sinf};

use super::*;
use crate::canvas::{fade, oval, scaled};

#[derive(Clone, Copy)]
struct Pose {
    /// How far the body is raised, and how far it leans forward.
    lift: f32,
    lean: f32,
    stretch: f32,
    /// From below the hips, on the ground.
    feet: [[f32; 2]; 2],
    /// How far the hood's tip and the cloak's hem are blown up.
    wind: f32,
    /// The lantern's angle.
    swing: f32,
    /// How open the eyes are, and how far down they look.
    eyes: f32,
    gaze: f32,
}

const STANDING: Pose = Pose {
    lift: 0.0,
    lean: 0.0,
    stretch: 1.0,
    feet: [[5.0, 0.0], [-5.0, 0.0]],
    wind: 0.0,
    swing: 0.0,
    eyes: 1.0,
    gaze: 0.0,
};

/// Four frames of standing, a blink, eight of running, one of rising and two of falling.
pub(super) fn all() -> Vec<Picture> {
    let idle = |frame: u8| {
        let angle = TAU * f32::from(frame) / 4.0;
        let (stretch, swing) = (1.0 + 0.02 * sinf(angle), 0.07 * cosf(angle));
        Pose { stretch, swing, wind: -3.0 - cosf(angle), ..STANDING }
    };
    let run = |frame: u8| {
        let angle = TAU * f32::from(frame) / 8.0;
        let foot = |angle| [-10.0 * cosf(angle), -7.0 * sinf(angle).max(0.0)];
        Pose {
            lift: 1.5 + 1.8 * cosf(2.0 * angle),
            lean: 0.13,
            feet: [foot(angle), foot(angle + PI)],
            wind: 4.0 + 3.0 * sinf(2.0 * angle),
            swing: 0.25 + 0.2 * sinf(angle),
            ..STANDING
        }
    };
    let feet = [[7.0, -5.0], [-7.0, 1.0]];
    let rise =
        Pose { stretch: 1.08, lean: 0.05, feet, wind: -9.0, swing: 0.2, gaze: -2.0, ..STANDING };
    let feet = [[9.0, -1.0], [-8.0, -4.0]];
    let fall =
        |wind, swing| Pose { lean: -0.06, feet, wind, swing, eyes: 1.2, gaze: 1.5, ..STANDING };

    let poses = (0..4).map(idle).chain([Pose { eyes: 0.2, ..idle(0) }]).chain((0..8).map(run));
    let poses = poses.chain([rise, fall(11.0, -0.5), fall(14.0, -0.62)]);
    let frames = poses.map(|pose| sprite([96.0, 80.0], [48.0, 76.0], |canvas| draw(canvas, pose)));
    vec![("art/wick.png", Canvas::strip(&frames.collect::<Vec<_>>()))]
}

fn draw(canvas: &mut Canvas, pose: Pose) {
    for ([x, y], hip) in pose.feet.into_iter().zip([3.0, -3.0]) {
        canvas.stroke(&format!("M {hip} -14 L {x} {}", y - 3.0), 4.5, INK);
        canvas.inked(&oval(x + 1.5, y - 2.8, 4.2, 2.3), WOOD);
    }
    let body = at(0.0, -8.0 - pose.lift, pose.lean) * scaled(1.0 / pose.stretch, pose.stretch);
    canvas.with(body * at(0.0, -17.0, 0.0), |canvas| {
        canvas.inked_line("M 11 12 Q 22 -4 22 -24 Q 23 -35 33 -30", 2.0, WOOD);
        cloak(canvas, pose.wind);
        canvas.inked(&oval(15.5, 5.0, 3.0, 3.0), CREAM);
        hood(canvas, pose);
        canvas.with(at(33.0, -30.0, pose.swing - pose.lean), lantern);
    });
}

fn cloak(canvas: &mut Canvas, wind: f32) {
    let (x, y) = (-15.0 - wind.max(0.0) * 0.6, 15.0 - wind.max(0.0) * 0.6);
    let cloak =
        format!("M -8 -4 Q -12 4 {x} {y} Q -10 19 -5 16 Q 0 20 5 16 Q 10 18 13 14 Q 12 4 8 -4 Z");
    canvas.inked(&cloak, fade([(-2.0, WINE), (8.0, CORAL)]));
    canvas.within(&cloak, |canvas| {
        canvas.fill(&oval(-17.0, 6.0, 11.0, 20.0), WINE * 0.7);
        canvas.glow(16.0, 4.0, 16.0, AMBER * 0.8);
    });
    let y = 6.0 - wind;
    let scarf = format!("M -6 0 Q -14 {} -23 {y} L -20 {} Q -12 6 -5 3 Z", wind * 0.3, y + 5.0);
    canvas.inked(&scarf, EMBER);
    canvas.inked_line("M -8 0 Q 1 5 9 0", 3.6, AMBER);
}

fn hood(canvas: &mut Canvas, Pose { wind, eyes, gaze, .. }: Pose) {
    let (x, y) = (-31.0 + wind.abs() * 0.3, -24.0 - wind * 1.1);
    let hood = format!(
        "M -14 -6 C -17 -12 -17 -19 -15 -24 Q -21 -27 {x} {y} Q -22 -38 -3 -33 \
         C 11 -31 18 -21 16 -11 C 14 1 -9 3 -14 -6 Z"
    );
    canvas.inked(&hood, WINE.lerp(CORAL, 0.3));
    canvas.within(&hood, |canvas| {
        canvas.fill(&oval(3.0, -22.0, 17.0, 19.0), CORAL);
        canvas.fill(&oval(-14.0, -40.0, 20.0, 11.0), CORAL);
        canvas.glow(17.0, -23.0, 22.0, AMBER * 0.9);
    });
    canvas.inked(&oval(x, y, 2.6, 2.6), AMBER);
    canvas.fill(&oval(4.0, -13.5, 11.6, 10.4), CREAM.lerp(CORAL, 0.35));
    canvas.fill(&oval(4.4, -13.5, 10.2, 9.0), INK);
    for x in [1.2, 9.4] {
        canvas.glow(x, -14.0 + gaze, 6.5, AMBER * 0.5 * eyes.min(1.0));
        canvas.fill(&oval(x, -14.0 + gaze, 2.2, 3.5 * eyes), CREAM);
    }
}

/// It hangs from the origin.
pub(super) fn lantern(canvas: &mut Canvas) {
    canvas.glow(0.0, 14.0, 14.0, AMBER);
    canvas.glow(0.0, 14.0, 14.0, CREAM);
    canvas.stroke("M 0 0 L 0 6", 1.4, INK);
    canvas.stroke(&oval(0.0, 14.0, 6.6, 7.4), 1.4, EMBER);
    canvas.fill(&oval(0.0, 14.0, 6.6, 7.4), rgb(0xffdc6a));
    canvas.stroke(&oval(0.0, 14.0, 3.4, 7.2), 0.6, EMBER);
    canvas.glow(0.0, 14.5, 9.0, WHITE);
    canvas.fill(&oval(0.0, 14.5, 2.2, 3.0), WHITE);
    canvas.stroke("M -3 6.5 L 3 6.5 M -2.5 21.5 L 2.5 21.5", 2.4, BARK);
}
