use std::f64::consts::PI;

use modoki_paint::{Camera2D, FillRule, LineCap, LineJoin, Path2D, PathData};

use super::*;

fn filled(data: &str, color: u32) -> Path2D {
    Path2D::filled(data.parse().unwrap(), Color::rgb(color))
}

fn stroked(data: &str, color: u32, width: f64) -> Path2D {
    Path2D::stroked(data.parse().unwrap(), Color::rgb(color), width)
}

const DISC: &str = "M -20 0 A 20 20 0 0 1 20 0 A 20 20 0 0 1 -20 0 Z";

#[test]
fn paths_look_right() {
    let mut stage = Stage::new(288, 120);
    let star = filled("M 0 -26 L 15 21 L -25 -8 L 25 -8 L -15 21 Z", 0xf0d040);
    stage.add(star.clone(), 32.0, 32.0);
    stage.add(star.with_fill_rule(FillRule::EvenOdd), 90.0, 32.0);
    let heart = filled("M 0 22 C -44 -8 -12 -34 0 -10 C 12 -34 44 -8 0 22 Z", 0xe05040);
    stage.add(heart.with_stroke_width(3.0), 148.0, 30.0);
    stage.add(
        stroked("M -22 20 C 60 -36 -60 -36 22 20", 0x40a0f0, 8.0).with_stroke_opacity(0.6),
        204.0,
        32.0,
    );
    stage.add(stroked(DISC, WHITE, 0.4), 258.0, 30.0);
    let styles = [
        (LineCap::Butt, LineJoin::Miter),
        (LineCap::Round, LineJoin::Round),
        (LineCap::Square, LineJoin::Bevel),
    ];
    for (column, (cap, join)) in (0..).zip(styles) {
        let peak = stroked("M -18 16 L 0 -14 L 18 16", 0x50b050, 10.0);
        stage.add(peak.with_line_cap(cap).with_line_join(join), f64::from(column * 62 + 34), 92.0);
    }
    let squashed = stage.add(filled(DISC, 0xa060d0), 234.0, 90.0);
    let mut transform = stage.world().get_mut::<Transform>(squashed).unwrap();
    (transform.scale, transform.rotation.z) = (glam::dvec3(-2.0, 0.6, 1.0), 0.3);
    assert_golden(&stage.frame(), "paths");
}

#[test]
fn a_path_inks_its_true_area_at_any_zoom() {
    let mut stage = Stage::new(64, 64);
    let camera = stage.add(Camera2D::default(), 0.0, 0.0);
    let speck = "M -.02 0 A .02 .02 0 0 1 .02 0 A .02 .02 0 0 1 -.02 0";
    for (path, zoom, area, error) in [
        (filled(DISC, RED), 1.0, 400.0 * PI, 0.02),
        (filled(speck, RED), 1000.0, 400.0 * PI, 0.02),
        (stroked(DISC, RED, 3.0), 1.0, 120.0 * PI, 0.02),
        (stroked(DISC, RED, 0.25), 1.0, 10.0 * PI, 0.05),
    ] {
        stage.world().get_mut::<Camera2D>(camera).unwrap().zoom = zoom;
        let entity = stage.add(path, 0.0, 0.0);
        let inked = red_area(&stage.frame());
        assert!((inked / area - 1.0).abs() < error, "{inked} is not {area}");
        stage.world().despawn(entity);
    }
}

#[test]
fn one_outline_is_tessellated_once_drawn_in_one_call_and_freed() {
    let mut stage = Stage::new(64, 16);
    let discs =
        [(0.0, RED), (64.0, GREEN)].map(|(x, color)| stage.add(filled(DISC, color), x, 8.0));
    assert_eq!(stage.stats_of_next_frame().draw_calls, 1);
    stage.world().get_mut::<Transform>(discs[0]).unwrap().rotation.z = 1.0;
    stage.world().get_mut::<Path2D>(discs[0]).unwrap().fill_color = Color::rgb(BLUE);
    assert_pixels(&stage.frame(), &[(4, 8, BLUE), (60, 8, GREEN)]);
    assert_eq!(stage.compositor.stats().bytes_uploaded, size_of::<crate::scene::Instance>() as u64);
    assert_eq!(stage.kept().scene.emitters.paths.mesh_count(), 1);
    discs.into_iter().for_each(|disc| _ = stage.world().despawn(disc));
    (0..62).for_each(|_| _ = stage.frame());
    assert_eq!(stage.kept().scene.emitters.paths.mesh_count(), 0);
}

#[test]
fn odd_paths_spoil_nothing_else() {
    let mut stage = Stage::new(16, 16);
    for odd in ODD_NUMBERS {
        let line = PathData::polyline([[0.0, 0.0], [odd, 3.0], [3.0, odd]])
            .quad_to([odd, odd], [0.0, 0.0]);
        stage.add(Path2D::filled(line, Color::WHITE).with_stroke_width(1.0), 8.0, 8.0);
        stage.add(stroked(DISC, RED, odd).with_line_join(LineJoin::Round), 8.0, 8.0);
        let scaled = stage.add(stroked(DISC, RED, 2.0), 8.0, 8.0);
        stage.world().get_mut::<Transform>(scaled).unwrap().scale.x = odd;
    }
    for data in ["", "M 1 1", "M 1 1 Z Z L 2 2", "M 1 1 C 1 1 1 1 1 1", "M 0 0 C 9 9 0 9 9 0"] {
        stage.add(filled(data, RED).with_stroke_width(2.0), 8.0, 8.0);
    }
    stage.add(square(GREEN, 2.0), 8.0, 8.0);
    assert_pixels(&stage.frame(), &[(8, 8, GREEN)]);
    assert!(stage.world().warnings().to_vec().iter().any(|it| it.contains("Path2D is NaN")));
}
