//! The title's lettering, and the icons of the HUD and the touch controls.

use super::*;
use crate::canvas::{fade, oval, scaled};

const HEART: &str = "M 0 13 C -22 -1 -11 -19 0 -7 C 11 -19 22 -1 0 13 Z";

pub(super) fn all() -> Vec<Picture> {
    let icon = |draw: &dyn Fn(&mut Canvas)| {
        sprite([48.0; 2], [24.0; 2], |canvas| canvas.with(scaled(1.5, 1.5), draw))
    };
    let sign = |path| icon(&|canvas| canvas.stroke(path, 3.2, CREAM));
    vec![
        ("art/title.png", sprite([480.0, 160.0], [22.0, 130.0], title)),
        ("art/heart.png", icon(&heart)),
        ("art/heart-lost.png", icon(&lost_heart)),
        ("art/left.png", sign("M 2 -7 L -5 0 L 2 7")),
        ("art/right.png", sign("M -2 -7 L 5 0 L -2 7")),
        ("art/jump.png", sign("M -7 -1 L 0 -8 L 7 -1 M 0 -7 V 8")),
        ("art/pause.png", sign("M -3.5 -6 V 6 M 3.5 -6 V 6")),
    ]
}

fn heart(canvas: &mut Canvas) {
    canvas.inked(HEART, fade([(-8.0, rgb(0xff8a80)), (2.0, CORAL), (14.0, WINE)]));
    canvas.stroke("M -9.5 -3 Q -9 -7 -5.5 -7", 1.8, WHITE * 0.85);
}

fn lost_heart(canvas: &mut Canvas) {
    canvas.fill(HEART, INK * 0.55);
    canvas.stroke(HEART, 1.2, STONE);
}

/// The origin is on the baseline. A lantern hangs from the L.
fn title(canvas: &mut Canvas) {
    let n = |x: u16| format!("M {x} -52 V 0 M {x} -26 c 0 -36 42 -36 42 -4 V 0 ");
    let letters = [
        "M 16 -106 V -14 Q 16 0 30 0 H 54 ",
        &oval(102.0, -26.0, 24.0, 26.0),
        "M 127 -52 V 0 ",
        &n(156),
        "M 232 -80 V -16 Q 232 2 250 -1 M 219 -52 H 250 ",
        "M 274 -25 H 319 C 320 -62 272 -60 272 -26 C 272 2 302 5 316 -5 ",
        "M 345 -52 V 0 M 345 -26 Q 347 -54 372 -52 ",
        &n(396),
    ];
    let letters = letters.concat();
    canvas.inked_line("M 20 -92 Q 40 -122 60 -112 M 20 -80 Q 30 -84 34 -105", 2.4, WOOD);
    canvas.with(at(0.0, 5.0, 0.0), |canvas| canvas.stroke(&letters, 21.0, INK));
    canvas.stroke(&letters, 21.0, INK);
    canvas.with(at(0.0, 2.5, 0.0), |canvas| canvas.stroke(&letters, 14.0, WINE.lerp(EMBER, 0.5)));
    canvas.stroke(&letters, 13.0, fade([(-64.0, CREAM), (8.0, AMBER)]));
    canvas.with(at(59.0, -111.0, 0.0) * scaled(2.2, 2.2), hero::lantern);
}
