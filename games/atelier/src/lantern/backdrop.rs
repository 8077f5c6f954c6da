//! Skies, and the layers of scenery in front of them. The layers are grey, for each level to tint,
//! and repeat sideways.

use glam::Vec2;
use libm::{cosf, sinf};

use super::*;
use crate::canvas::{CLEAR, Dice, fade, oval, scaled};

const WIDTH: f32 = 1024.0;
const SHADOW: Color = rgb(0xb4b4b4);

pub(super) fn all() -> Vec<Picture> {
    vec![
        ("art/sky-dusk.png", sky([0x1f1c54, 0x5a3684, 0xc85a8c, 0xffa070, 0xffdc98])),
        ("art/sky-night.png", sky([0x080c28, 0x101e4a, 0x1a4470, 0x2f7c8c, 0x62b4a8])),
        ("art/sky-dawn.png", sky([0x10143c, 0x283480, 0x5c6cc0, 0xc49cd4, 0xffd0c0])),
        ("art/stars.png", layer(400.0, stars)),
        ("art/clouds.png", layer(200.0, clouds)),
        (
            "art/peaks.png",
            layer(320.0, |it| ridge(it, [(3.0, 36.0, 1.0), (5.0, 18.0, 0.0), (17.0, 5.0, 2.0)])),
        ),
        (
            "art/mountains.png",
            layer(320.0, |it| ridge(it, [(2.0, 28.0, 4.0), (7.0, 14.0, 1.0), (23.0, 3.0, 0.0)])),
        ),
        ("art/pines.png", layer(320.0, pines)),
        ("art/thicket.png", layer(240.0, thicket)),
        ("art/trunks.png", layer(720.0, trunks)),
        ("art/moon.png", sprite([96.0; 2], [48.0; 2], moon)),
        ("art/glow.png", sprite([96.0; 2], [48.0; 2], |canvas| canvas.glow(0.0, 0.0, 48.0, WHITE))),
        ("art/gloom.png", sprite([128.0; 2], [64.0; 2], gloom)),
    ]
}

fn sky(colors: [u32; 5]) -> Canvas {
    let [a, b, c, d, e] = colors.map(rgb);
    let mut canvas = Canvas::new(2.0, 256.0, 1.0);
    canvas.flood(fade([(0.0, a), (60.0, b), (115.0, c), (160.0, d), (200.0, e)]));
    canvas
}

fn layer(height: f32, draw: fn(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, height, 1.25);
    canvas.repeating(WIDTH, draw);
    canvas
}

/// The land below a line whose height at each x is given. It overlaps its next repeat.
fn land(bottom: f32, height: impl Fn(f32) -> f32) -> String {
    let points = (0..=257_u16).map(|step| f32::from(step) * 4.0);
    let line: String = points.map(|x| format!("L {x} {} ", height(x))).collect();
    format!("M 0 {bottom} {line} V {bottom} Z")
}

fn wave(x: f32, repeats: f32, shift: f32) -> f32 {
    sinf(TAU * x / WIDTH * repeats + shift)
}

fn stars(canvas: &mut Canvas) {
    let mut dice = Dice(1);
    for star in 0..170 {
        let (x, y, size) =
            (dice.between(0.0, WIDTH), dice.between(8.0, 390.0), dice.between(0.5, 1.3));
        let light = WHITE * (1.0 - y / 400.0);
        canvas.fill(&oval(x, y, size, size), light);
        if star % 14 == 0 {
            canvas.glow(x, y, 8.0, light * 0.5);
            canvas.fill(&(oval(x, y, 5.0, 0.6) + &oval(x, y, 0.6, 5.0)), light);
        }
    }
}

fn clouds(canvas: &mut Canvas) {
    let mut dice = Dice(12);
    for (x, y, length) in
        [(130.0, 70.0, 130.0), (430.0, 160.0, 170.0), (700.0, 60.0, 90.0), (880.0, 130.0, 120.0)]
    {
        let mut cloud =
            oval(x, y, length * 1.25, 4.0) + &oval(x + 50.0, y + 13.0, length * 0.6, 2.5);
        for puff in -4..=4_i8 {
            let along = f32::from(puff) / 5.0;
            let height = (1.1 - along.abs()) * dice.between(11.0, 22.0);
            cloud += &oval(x + along * length, y + 2.0 - height, height * 1.5 + 14.0, height);
        }
        canvas.fill(&cloud, fade([(y - 44.0, WHITE * 0.2), (y + 4.0, WHITE)]));
    }
}

/// A ridge with these waves on it: their repeats, their heights and their shifts.
fn ridge(canvas: &mut Canvas, waves: [(f32, f32, f32); 3]) {
    let crag = |x, (repeats, height, shift)| height * libm::asinf(wave(x, repeats, shift) * 0.995);
    let line = |x| 95.0 + waves.into_iter().map(|it| crag(x, it)).sum::<f32>();
    canvas.fill(&land(320.0, line), fade([(20.0, rgb(0xe0e0e0)), (200.0, WHITE)]));
}

fn pines(canvas: &mut Canvas) {
    let hill = |x| 150.0 + 22.0 * wave(x, 2.0, 0.5) + 10.0 * wave(x, 5.0, 2.0);
    let (mut dice, mist) = (Dice(4), fade([(60.0, SHADOW), (280.0, WHITE)]));
    canvas.fill(&land(320.0, hill), mist);
    for tree in 0..56_u8 {
        let x = f32::from(tree) * WIDTH / 56.0 + dice.between(0.0, 14.0);
        let height = dice.between(34.0, 76.0) + 30.0 * wave(x, 3.0, 1.0);
        for tier in (0..6_u8).map(|tier| f32::from(tier) / 6.0) {
            let (top, half) =
                (hill(x) + 8.0 - height * (1.0 - tier * 0.85), height * (0.07 + 0.2 * tier));
            let drop = height * 0.26;
            canvas.fill(&format!("M {x} {top} l {half} {drop} h {} Z", -2.0 * half), mist);
        }
    }
}

fn thicket(canvas: &mut Canvas) {
    let hill = |x| 130.0 + 16.0 * wave(x, 3.0, 2.0) + 10.0 * wave(x, 1.0, 0.0);
    let (mut dice, mist) = (Dice(9), fade([(40.0, SHADOW), (230.0, WHITE)]));
    canvas.fill(&land(240.0, hill), mist);
    for _ in 0..13 {
        let (x, size) = (dice.between(0.0, WIDTH), dice.between(18.0, 46.0));
        for leaf in 0..11_u8 {
            let (angle, radius) = (TAU * f32::from(leaf) / 20.0, size * dice.between(0.25, 0.42));
            canvas.fill(
                &oval(
                    x + size * cosf(angle),
                    hill(x) + 8.0 - size * 0.8 * sinf(angle),
                    radius,
                    radius,
                ),
                mist,
            );
        }
        canvas.fill(&oval(x, hill(x) + 8.0, size, size * 0.8), mist);
    }
    for _ in 0..9 {
        let (x, size) = (dice.between(0.0, WIDTH), dice.between(0.8, 1.5));
        let y = hill(x) + 6.0;
        let mist = move |point: Vec2| mist.at(point * size + y);
        canvas.with(at(x, y, 0.0) * scaled(size, size), |canvas| plants::fern(canvas, mist));
    }
}

fn trunks(canvas: &mut Canvas) {
    let (mut dice, mist) = (Dice(21), fade([(200.0, SHADOW), (700.0, WHITE)]));
    for (x, half) in [(70.0, 22.0), (250.0, 11.0), (440.0, 30.0), (660.0, 14.0), (850.0, 19.0)] {
        let (lean, side) = (dice.between(-30.0, 30.0), dice.between(-1.0, 1.0).signum());
        canvas.with(at(x, 0.0, 0.0), |canvas| {
            let (left, right, root) = (lean - half * 0.7, lean + half * 0.7, half * 2.2);
            let trunk = format!(
                "M {left} 0 C -{half} 300 -{half} 600 -{root} 720 H {root} C {half} 600 {half} 300 {right} 0 Z"
            );
            canvas.fill(&trunk, mist);
            for (y, side) in [(dice.between(300.0, 360.0), side), (dice.between(240.0, 290.0), -side)] {
                let bough = format!("M 0 {y} q {} -30 {} -190", 80.0 * side, 110.0 * side);
                canvas.stroke(&bough, half * 0.5, mist);
            }
        });
    }
    let roof = |x| 170.0 + 26.0 * wave(x, 3.0, 0.0) + 14.0 * wave(x, 7.0, 1.0);
    canvas.fill(&land(0.0, roof), mist);
    for leaf in 0..110_u8 {
        let (x, size) = (f32::from(leaf) * WIDTH / 110.0, dice.between(7.0, 20.0));
        canvas.fill(&oval(x, roof(x) + dice.between(-6.0, 10.0), size, size * 0.75), mist);
        if leaf % 9 == 0 {
            for bead in 0..dice.between(5.0, 15.0) as u8 {
                let bead = f32::from(bead);
                canvas.fill(
                    &oval(x + 2.0 * sinf(bead * 2.4), roof(x) + 16.0 + bead * 8.0, 2.6, 5.5),
                    mist,
                );
            }
        }
    }
}

fn moon(canvas: &mut Canvas) {
    let disc = oval(0.0, 0.0, 46.0, 46.0);
    canvas.fill(&disc, rgb(0xe6e6e6));
    canvas.within(&disc, |canvas| {
        canvas.fill(&oval(7.0, -6.0, 46.0, 46.0), WHITE);
        for (x, y, size) in
            [(-14.0, -14.0, 10.0), (16.0, 12.0, 13.0), (-12.0, 20.0, 6.0), (18.0, -22.0, 5.0)]
        {
            canvas.fill(&oval(x, y, size, size), SHADOW * 0.22);
        }
    });
}

/// The dark that closes in around a light in its middle.
fn gloom(canvas: &mut Canvas) {
    let rim = fade([(7.0, CLEAR), (18.0, WHITE * 0.55), (30.0, WHITE * 0.88), (44.0, WHITE)]);
    canvas.flood(|point: Vec2| rim.at(Vec2::splat(point.length())));
}
