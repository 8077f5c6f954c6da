use modoki_paint::{Camera2D, Text2D, TextAlign};

use super::*;

#[test]
fn text_entities_look_right() {
    let mut stage = Stage::new(360, 170);
    stage.add(shape(Sprite::Square, 0x406088, 180.0, 85.0), 180.0, 85.0);
    let words =
        Text2D::new("These words wrap over three lines").with_font_size(13.0).with_max_width(100.0);
    let aligned = [
        (TextAlign::Left, 0.0, 6.0),
        (TextAlign::Center, 0.5, 180.0),
        (TextAlign::Right, 1.0, 354.0),
    ];
    for (align, anchor, x) in aligned {
        stage.add(words.clone().with_align(align).with_anchor([anchor, 0.0]), x, 4.0);
    }
    let word = Text2D::new("Ag").with_font_size(40.0);
    let styled = [
        word.clone().with_weight(0.2),
        word.clone().with_outline_width(0.4).with_outline_color(Color::rgb(0xc02020)),
        word.clone()
            .with_shadow_opacity(1.0)
            .with_shadow_offset([0.1, 0.1])
            .with_shadow_softness(0.4),
        word.clone().with_glow_size(1.0).with_glow_color(Color::rgb(0xffc000)),
        word.with_opacity(0.4),
    ];
    for (column, text) in (0..).zip(styled) {
        stage.add(text, f64::from(column * 70 + 40), 82.0);
    }
    let spaced = Text2D::new("spaced\nlines").with_font_size(14.0).with_letter_spacing(5.0);
    stage.add(spaced.with_line_spacing(1.6), 70.0, 140.0);
    let tiny = stage.add(Text2D::new("scaled up").with_font_size(0.5), 250.0, 138.0);
    let mut transform = stage.world().get_mut::<Transform>(tiny).unwrap();
    (transform.scale, transform.rotation.z) = (glam::DVec3::splat(64.0), -0.15);
    assert_golden(&stage.frame(), "text_entities");
}

#[test]
fn an_edge_of_a_letter_stays_within_two_pixels_at_any_zoom() {
    let mut stage = Stage::new(2000, 3);
    stage.add(Text2D::new("I").with_font_size(20.0), 0.0, 0.0);
    let camera = stage.add(Camera2D::default(), 0.0, 0.0);
    for zoom in [3.0, 17.0, 130.0, 900.0] {
        stage.world().get_mut::<Camera2D>(camera).unwrap().zoom = zoom;
        let image = stage.frame();
        let grey = (0..2000).filter(|&x| (8..248).contains(&image.pixel(x, 1)[0])).count();
        // The stem of the default font's I is 202 of 2,048 units wide.
        let (inked, stem) = (red_area(&image) / 3.0, zoom * 20.0 * 202.0 / 2048.0);
        assert!(
            grey <= 4 && (inked / stem - 1.0).abs() < 0.03,
            "zoom {zoom}: {grey} grey, {inked} of {stem}"
        );
    }
}

#[test]
fn text_shares_a_draw_with_shapes_and_survives_the_atlas_filling_up() {
    let mut stage = Stage::new(300, 150);
    stage.add(Text2D::new("still").with_font_size(14.0), 30.0, 10.0);
    stage.add(square(BLUE, 20.0), 150.0, 75.0);
    let changing = stage.add(Text2D::new("A").with_font_size(120.0), 150.0, 75.0);
    let first = stage.frame();
    assert_eq!(stage.compositor.stats().draw_calls, 1);
    for letter in ('B'..='Z').chain('Б'..='Я').chain(['A']) {
        stage.world().get_mut::<Text2D>(changing).unwrap().text = letter.into();
        stage.frame();
    }
    let last = stage.frame();
    assert!(first.pixels().iter().zip(last.pixels()).all(|(a, b)| a[0].abs_diff(b[0]) <= 2));
    assert_eq!(stage.kept().atlas.side(), 512);
}

#[test]
fn odd_text_spoils_nothing_else() {
    let mut stage = Stage::new(16, 16);
    for odd in ODD_NUMBERS {
        let text = Text2D::new("a b").with_font_size(8.0).with_shadow_opacity(1.0);
        stage.add(text.clone().with_font_size(odd), 8.0, 8.0);
        stage.add(
            text.clone().with_max_width(odd).with_line_spacing(odd).with_letter_spacing(odd),
            8.0,
            8.0,
        );
        stage.add(
            text.clone().with_weight(odd).with_glow_size(odd).with_shadow_softness(odd),
            8.0,
            8.0,
        );
        stage.add(text.with_anchor([odd, odd]).with_shadow_offset([odd, 0.0]), 8.0, 8.0);
    }
    stage.add(square(GREEN, 2.0), 8.0, 8.0);
    assert_pixels(&stage.frame(), &[(8, 8, GREEN)]);
}
