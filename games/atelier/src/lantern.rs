//! The assets of the 2D game. Sizes are in the game's units, of which the screen is 540 high.

mod backdrop;
mod creatures;
mod hero;
mod interface;
mod plants;
mod props;
mod sounds;
mod terrain;

use std::f32::consts::TAU;

use crate::Asset;
use crate::canvas::{Canvas, Color, Paint, at, rgb};

const INK: Color = rgb(0x191230);
const WHITE: Color = rgb(0xffffff);
const CREAM: Color = rgb(0xfff4d0);
const AMBER: Color = rgb(0xffc257);
const EMBER: Color = rgb(0xf58a3c);
const CORAL: Color = rgb(0xf2605c);
const WINE: Color = rgb(0x9c2f58);
const LIME: Color = rgb(0xc4f0a0);
const LEAF: Color = rgb(0x4fbf8f);
const PINE: Color = rgb(0x216a70);
const WOOD: Color = rgb(0xb07a5e);
const BARK: Color = rgb(0x603c50);
const STONE: Color = rgb(0x8c84b4);
const SLATE: Color = rgb(0x463e72);

pub(crate) fn assets() -> Vec<Asset> {
    let pictures = [
        hero::all(),
        creatures::all(),
        props::all(),
        plants::all(),
        terrain::all(),
        backdrop::all(),
        interface::all(),
    ];
    let pictures = pictures.into_iter().flatten().map(|(path, canvas)| (path, canvas.png()));
    pictures.chain(sounds::all()).collect()
}

type Picture = (&'static str, Canvas);

/// A picture with two pixels to the unit, drawn about the point `origin`.
fn sprite(size: [f32; 2], origin: [f32; 2], draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(size[0], size[1], 2.0);
    canvas.with(at(origin[0], origin[1], 0.0), draw);
    canvas
}

/// A loop of square frames, each drawn about its middle and given its share of a turn.
fn cycle(side: f32, frames: u8, draw: impl Fn(&mut Canvas, f32)) -> Canvas {
    let frame = |index| {
        let angle = TAU * f32::from(index) / f32::from(frames);
        sprite([side; 2], [side / 2.0; 2], |canvas| draw(canvas, angle))
    };
    Canvas::strip(&(0..frames).map(frame).collect::<Vec<_>>())
}

/// What can be touched has a dark outline, which the scenery lacks.
impl Canvas {
    fn inked(&mut self, path: &str, paint: impl Paint) {
        self.stroke(path, 2.6, INK);
        self.fill(path, paint);
    }

    fn inked_line(&mut self, path: &str, width: f32, paint: impl Paint) {
        self.stroke(path, width + 2.4, INK);
        self.stroke(path, width, paint);
    }
}
