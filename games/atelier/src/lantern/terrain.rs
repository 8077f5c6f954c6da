//! Pictures that tile. The sidecars give the borders that stay at their edges.

use libm::sinf;

use super::*;
use crate::canvas::{CLEAR, Dice, fade, oval};

const SOIL: Color = rgb(0x33244d);

pub(super) fn all() -> Vec<Picture> {
    vec![
        ("art/ground.png", sprite([224.0, 224.0], [0.0; 2], ground)),
        ("art/log.png", sprite([96.0, 40.0], [0.0; 2], log)),
        ("art/thorns.png", sprite([40.0, 40.0], [0.0; 2], thorns)),
        ("art/water.png", sprite([160.0, 80.0], [0.0; 2], water)),
    ]
}

/// The solid part is 12 inside each edge. What repeats runs from 32 to 192 across, and from 72 to 192 down.
fn ground(canvas: &mut Canvas) {
    let block = "M 12 16 L 212 16 L 212 190 Q 212 212 190 212 L 34 212 Q 12 212 12 190 Z";
    canvas.inked(block, fade([(24.0, rgb(0x66406a)), (70.0, SOIL)]));
    canvas.within(block, |canvas| {
        canvas.repeating(160.0, |canvas| {
            let mut dice = Dice(3);
            for (column, row) in (0..12_u8).map(|cell| (f32::from(cell % 4), f32::from(cell / 4))) {
                let x = 40.0 * column + 17.0 * row + dice.between(0.0, 22.0);
                let (y, size) =
                    (56.0 + 44.0 * row + dice.between(0.0, 30.0), dice.between(2.5, 10.0));
                // None may cross the line where the middle starts again.
                let y = if (y - 72.0).abs() < size { 72.0 - size } else { y };
                canvas.fill(&oval(x, y + 1.5, size * 1.3, size * 0.8), INK * 0.4);
                canvas.fill(&oval(x, y, size * 1.3, size * 0.8), SOIL.lerp(STONE, 0.17));
                canvas.fill(
                    &oval(x + size * 0.2, y - size * 0.3, size * 0.7, size * 0.3),
                    STONE * 0.15,
                );
            }
            canvas.stroke(
                "M 60 30 q 6 12 0 20 t 3 16 M 61 47 q 8 2 10 10 M 140 30 q -6 10 -1 18 t -4 12",
                1.6,
                WOOD * 0.3,
            );
        });
        canvas.stroke("M 12 16 L 12 190 Q 12 212 34 212 L 190 212", 12.0, INK * 0.35);
        canvas.stroke("M 212 16 L 212 190", 6.0, STONE * 0.22);
    });

    let mut turf = "M 16 12 Q 7 12 8 24 Q 9 35 20 33 Q 26 36 32 28 ".to_owned();
    for (width, depth) in [(22, 14), (16, 8), (28, 20), (18, 9), (24, 15), (30, 11), (22, 18)] {
        turf += &format!("q {} {depth} {width} 0 ", width / 2);
    }
    turf += "Q 198 37 204 33 Q 215 35 216 24 Q 217 12 208 12 Z";
    canvas.within(block, |canvas| {
        canvas.with(at(0.0, 5.0, 0.0), |canvas| canvas.fill(&turf, INK * 0.4))
    });
    let green = fade([(3.0, LIME), (13.0, LIME.lerp(LEAF, 0.35)), (19.0, LEAF), (36.0, PINE)]);
    canvas.inked(&turf, green);
    canvas.within("M 14 0 H 210 V 30 H 14 Z", |canvas| {
        canvas.repeating(160.0, |canvas| {
            let mut dice = Dice(8);
            for blade in 0..40_u8 {
                let x = 4.0 * f32::from(blade) + dice.between(0.0, 3.0);
                let (lean, height) = (dice.between(-3.0, 4.0), dice.between(5.0, 12.0));
                canvas.fill(
                    &format!("M {x} 15 q 0 -5 {} -{height} L {} 15 Z", lean + 2.0, x + 5.0),
                    green,
                );
            }
        });
    });
}

/// Its top is 8 down, and what repeats runs from 16 to 80.
fn log(canvas: &mut Canvas) {
    let log = "M 11 9 H 85 C 95 9 95 27 85 27 H 11 C 1 27 1 9 11 9 Z";
    canvas.stroke("M 34 26 q -3 5 0 10 M 60 26 q 2 3 0 6", 1.6, PINE);
    canvas.inked(log, fade([(10.0, WOOD), (27.0, BARK)]));
    canvas.stroke("M 20 20 h 18 M 46 23 h 14 M 56 18 h 20", 1.2, INK * 0.35);
    canvas.fill(&oval(86.5, 18.0, 5.0, 8.0), WOOD.lerp(CREAM, 0.45));
    canvas.stroke(&oval(86.5, 18.0, 2.0, 4.0), 1.0, BARK * 0.7);
    let moss = "M 10 7.5 H 80 Q 85 9 80 13 q -7 5 -14 0 q -11 8 -22 0 q -6 4 -12 0 q -8 6 -16 0 Q 3 16 5 11 Q 6 8 10 7.5 Z";
    canvas.fill(moss, fade([(8.0, LIME), (15.0, LEAF)]));
}

fn thorns(canvas: &mut Canvas) {
    for (x, lean, height) in [(9.0, -0.14, 27.0), (31.0, 0.16, 25.0), (20.0, 0.0, 36.0)] {
        canvas.with(at(x, 41.0, lean), |canvas| {
            let paint =
                fade([(-height, CREAM), (-height * 0.6, rgb(0xff4f8b)), (0.0, rgb(0x581f50))]);
            canvas.inked(&format!("M -7 0 Q -2 -12 0 -{height} Q 2 -12 7 0 Z"), paint);
        });
    }
    canvas.repeating(40.0, |canvas| canvas.inked_line("M 0 37 q 10 -7 20 0 t 20 0", 2.4, WINE));
}

/// Grey, for each level to tint.
fn water(canvas: &mut Canvas) {
    let grey = |level: f32| WHITE.lerp(rgb(0), 1.0 - level);
    let depth =
        fade([(7.5, CLEAR), (8.5, WHITE), (10.0, WHITE), (11.5, grey(0.7)), (60.0, grey(0.4))]);
    canvas.flood(|point: glam::Vec2| {
        depth.at(point.with_y(point.y + 2.0 * sinf(TAU * point.x / 80.0)))
    });
    canvas.stroke(
        "M 14 21 h 26 M 84 26 h 34 M 50 34 h 16 M 128 18 h 14 M 124 39 h 20",
        1.5,
        WHITE * 0.3,
    );
}
