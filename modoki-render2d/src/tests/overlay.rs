use glam::DVec2;
use modoki_paint::__private::{
    Clip, Content, DisplayItem, DisplayList, Fonts, Ink, Panel, RoundedRect, TextEffects,
    TextShadow, TextStroke, TextStyle,
};
use modoki_paint::{BlendMode, Canvas2D, FontStyle, FontWeight, Rect, ScaleMode, TextAlign};

use super::*;
use crate::atlas::Atlas;

pub(super) const EVERYWHERE: Clip = Clip::new(Rect::new(0.0, 0.0, 1e4, 1e4));

fn ink(color: u32) -> Ink {
    Ink::new(Color::rgb(color), 1.0)
}

fn panel(rect: Rect, radius: f64, color: u32) -> Panel {
    let shape = RoundedRect::new(rect, radius);
    Panel { shape, fill: ink(color), border: ink(WHITE), border_width: 0.0 }
}

impl Stage {
    pub(super) fn with_list(width: u32, height: u32) -> Self {
        let mut stage = Self::new(width, height);
        stage.world().insert_resource(Fonts::default());
        stage.world().insert_resource(DisplayList::new(|_, _| true));
        stage
    }

    fn restart(&mut self) {
        self.world().resource_mut::<DisplayList>().unwrap().restart();
    }

    pub(super) fn paint(&mut self, content: Content, clip: Clip, opacity: f32) {
        let item = DisplayItem { content, clip, opacity };
        self.world().resource_mut::<DisplayList>().unwrap().push(item);
    }

    fn fill(&mut self, panel: Panel) {
        self.paint(Content::Panel(panel), EVERYWHERE, 1.0);
    }

    fn write(&mut self, text: &str, style: TextStyle, rect: Rect, clip: Clip) {
        let mut glyphs = Vec::new();
        let shaped = self.world().resource_mut::<Fonts>().unwrap().shape(text, style);
        shaped.place(rect.width as f32, &mut glyphs);
        let mut list = self.world().resource_mut::<DisplayList>().unwrap();
        let content = list.text(&glyphs, rect.min(), style.size, ink(WHITE));
        self.paint(content, clip, 1.0);
    }
}

#[test]
fn boxes_borders_and_rounded_clips_look_right() {
    let mut stage = Stage::with_list(192, 64);
    stage.fill(panel(Rect::new(0.0, 24.0, 192.0, 16.0), 0.0, 0x606060));
    stage.fill(Panel {
        border_width: 3.0,
        ..panel(Rect::new(6.0, 8.0, 40.0, 48.0), 12.0, 0x2e9e5b)
    });
    let glassy = Panel {
        border: Ink::new(Color::rgb(WHITE), 0.4),
        border_width: 6.0,
        ..panel(Rect::new(52.0, 12.0, 40.0, 40.0), 999.0, 0xe05040)
    };
    stage.paint(Content::Panel(glassy), EVERYWHERE, 0.7);
    let clip = EVERYWHERE.within(RoundedRect::new(Rect::new(100.0, 8.0, 84.0, 48.0), 18.0));
    stage.paint(Content::Panel(panel(Rect::new(90.0, 0.0, 70.0, 64.0), 0.0, 0x3060c0)), clip, 1.0);
    stage.write("Clipped", TextStyle::new(26.0), Rect::new(98.0, 2.0, 200.0, 0.0), clip);
    assert_golden(&stage.frame(), "panels");
}

#[test]
fn text_looks_right_at_one_and_a_half_times_the_scale() {
    let mut stage = Stage::with_list(270, 150);
    stage.scale = 1.5;
    let line = |y| Rect::new(4.0, y, 172.0, 0.0);
    let title =
        TextStyle { weight: FontWeight::Bold, align: TextAlign::Center, ..TextStyle::new(22.0) };
    stage.write("AVATAR ★", title, line(2.0), EVERYWHERE);
    let body = TextStyle { max_lines: Some(2), ellipsis: true, ..TextStyle::new(12.0) };
    let words = "Five jackdaws wrap over two lines of the office, and then they are cut short.";
    stage.write(words, body, line(30.0), EVERYWHERE);
    let italic =
        TextStyle { style: FontStyle::Italic, letter_spacing: 2.0, ..TextStyle::new(13.0) };
    stage.write("Việt Ωμέγα Жук", italic, line(62.0), EVERYWHERE);
    let right = TextStyle { align: TextAlign::Right, ..TextStyle::new(14.0) };
    stage.write("שלום 12 السلام", right, line(80.0), EVERYWHERE);
    assert_golden(&stage.frame(), "text");
}

#[test]
fn a_border_lies_over_the_fill_and_they_fade_as_one() {
    let mut stage = Stage::with_list(12, 12);
    let framed = Panel {
        border: ink(BLUE),
        border_width: 2.0,
        ..panel(Rect::new(1.0, 1.0, 10.0, 10.0), 0.0, RED)
    };
    stage.paint(Content::Panel(framed), EVERYWHERE, 0.5);
    assert_pixels(
        &stage.frame(),
        &[(0, 5, BLACK), (1, 5, 0x000080), (2, 5, 0x000080), (3, 5, 0x800000)],
    );
}

#[test]
fn neighbours_of_fractional_size_leave_no_gap_and_do_not_overlap() {
    let mut stage = Stage::with_list(50, 4);
    stage.scale = 1.25;
    for index in 0..7 {
        let rect = Rect::new(f64::from(index) * 40.0 / 7.0, 0.0, 40.0 / 7.0, 4.0);
        stage.paint(Content::Panel(panel(rect, 0.0, RED)), EVERYWHERE, 0.5);
    }
    let row: Vec<_> = (0..50).map(|x| (x, 1, 0x800000)).collect();
    assert_pixels(&stage.frame(), &row);
}

#[test]
fn a_canvas_is_fitted_stacked_clipped_and_faded_in_place() {
    let mut stage = Stage::with_list(40, 20);
    let canvas =
        Canvas2D::default().with_reference_size(DVec2::ONE).with_scale_mode(ScaleMode::Cover);
    let canvas = stage.world().spawn(canvas);
    let flood = stage.add(square(RED, 5.0), 0.5, 0.5);
    stage.world().set_parent(flood, canvas).unwrap();
    stage.add(square(WHITE, 50.0), 0.0, 0.0);
    assert_pixels(&stage.frame(), &[(20, 10, WHITE)]);

    stage.restart();
    stage.fill(panel(Rect::new(4.0, 0.0, 36.0, 20.0), 0.0, BLUE));
    let rect = Rect::new(10.0, 0.0, 20.0, 20.0);
    let clip = EVERYWHERE.within(RoundedRect::new(rect, 8.0));
    stage.paint(Content::Canvas { entity: canvas, rect }, clip, 0.5);
    stage.fill(panel(Rect::new(25.0, 8.0, 10.0, 4.0), 0.0, GREEN));
    let expected =
        [(2, 10, WHITE), (9, 10, BLUE), (10, 0, BLUE), (11, 10, 0x800080), (26, 10, GREEN)];
    assert_pixels(&stage.frame(), &expected);
    assert_eq!(stage.compositor.stats().draw_calls, 4);

    // In a group, multiplying darkens what is there, and shows as it is where nothing is.
    stage.world().get_mut::<Renderable2D>(flood).unwrap().blend_mode = BlendMode::Multiply;
    stage.restart();
    stage.fill(panel(Rect::new(0.0, 0.0, 40.0, 20.0), 0.0, 0));
    stage.paint(Content::BeginGroup, EVERYWHERE, 0.5);
    stage.fill(panel(Rect::new(0.0, 0.0, 20.0, 20.0), 0.0, 0x80ffff));
    stage.paint(
        Content::Canvas { entity: canvas, rect },
        EVERYWHERE.within(RoundedRect::new(rect, 0.0)),
        1.0,
    );
    stage.paint(Content::EndGroup, EVERYWHERE, 1.0);
    assert_pixels(&stage.frame(), &[(15, 10, 0x400000), (25, 10, 0x800000)]);
}

#[test]
fn a_still_list_is_one_draw_and_no_upload() {
    let mut stage = Stage::with_list(100, 100);
    let paint = |stage: &mut Stage, last: &str| {
        stage.restart();
        for (row, text) in (0..).zip(["one", "two", last]) {
            let rect = Rect::new(0.0, f64::from(row) * 20.0, 90.0, 18.0);
            stage.fill(panel(rect, 4.0, BLUE));
            stage.write(text, TextStyle::new(14.0), rect, Clip::new(rect));
        }
    };
    paint(&mut stage, "o");
    assert_eq!(stage.stats_of_next_frame().draw_calls, 1);
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, 0);
    paint(&mut stage, "t");
    assert_eq!(
        stage.stats_of_next_frame().bytes_uploaded,
        size_of::<crate::overlay::Quad>() as u64
    );
}

#[test]
fn an_amended_item_looks_as_it_would_in_a_new_list() {
    let mut stage = Stage::with_list(60, 20);
    let at = |x| panel(Rect::new(x, 2.0, 16.0, 16.0), 3.0, RED);
    stage.fill(at(0.0));
    stage.fill(at(-99.0));
    stage.paint(Content::BeginGroup, EVERYWHERE, 0.5);
    stage.fill(at(20.0));
    stage.fill(at(24.0));
    stage.paint(Content::EndGroup, EVERYWHERE, 1.0);
    let mut last = stage.frame();
    let corner = |radius| RoundedRect::new(Rect::new(0.0, 0.0, 20.0, 20.0), radius);
    let cut_twice =
        EVERYWHERE.within(corner(10.0)).within(RoundedRect::new(at(3.0).shape.rect, 2.0));
    // A move, out of view, into view, within a group, and under other clips.
    let amendments = [(0, 3.0), (0, -99.0), (1, 44.0), (4, 34.0)].map(|it| (it, EVERYWHERE));
    for ((index, x), clip) in amendments.into_iter().chain([((1, 3.0), cut_twice)]) {
        let item = DisplayItem { content: Content::Panel(at(x)), clip, opacity: 1.0 };
        let mut list = stage.world().resource_mut::<DisplayList>().unwrap();
        assert!(list.amend(index..index + 1, |list| list.push(item)));
        let followed = stage.frame();
        assert!(followed != last && followed == stage.draw_afresh(), "item {index} at {x}");
        last = followed;
    }
}

#[test]
fn the_atlas_evicts_old_glyphs_and_grows_only_for_those_in_use() {
    let show = |stage: &mut Stage, sizes: std::ops::Range<u8>| {
        stage.restart();
        for size in sizes {
            stage.write(
                "WM",
                TextStyle::new(size.into()),
                Rect::new(0.0, 0.0, 300.0, 0.0),
                EVERYWHERE,
            );
        }
        stage.frame()
    };
    let mut stage = Stage::with_list(300, 150);
    let fresh = show(&mut stage, 100..101);
    for size in 100..140 {
        show(&mut stage, size..size + 1);
    }
    assert_eq!(stage.kept().atlas.side(), 512);
    assert_eq!(show(&mut stage, 100..101), fresh);
    show(&mut stage, 100..140);
    assert!(stage.kept().atlas.side() > 512);
    assert_eq!(show(&mut stage, 100..101), fresh);
}

#[test]
fn text_too_big_for_the_atlas_is_drawn_from_smaller_bitmaps() {
    let area = |atlas: Option<Atlas>| {
        let mut stage = Stage::with_list(420, 240);
        if let Some(atlas) = atlas {
            stage.kept().atlas = atlas;
        }
        stage.write("HOB", TextStyle::new(180.0), Rect::new(0.0, 0.0, 420.0, 0.0), EVERYWHERE);
        red_area(&stage.frame())
    };
    let (sharp, coarse) = (area(None), area(Some(Atlas::new(128))));
    assert!(sharp > 10_000.0 && (coarse / sharp - 1.0).abs() < 0.03, "{coarse} is not {sharp}");
}

#[test]
fn extreme_font_sizes_spoil_nothing_else() {
    let mut stage = Stage::with_list(32, 32);
    for size in [0.01, 0.4, 3000.0, 10_000.0] {
        let rect = Rect::new(0.0, f64::from(size) / -2.0, 32.0, 0.0);
        stage.write("Wide words", TextStyle::new(size), rect, EVERYWHERE);
    }
    stage.fill(panel(Rect::new(-1e7, 8.0, 2e7, 8.0), 1e7, GREEN));
    assert_pixels(&stage.frame(), &[(16, 8, GREEN), (0, 15, GREEN)]);
}

#[test]
fn text_shadows_and_strokes_look_right() {
    let mut stage = Stage::with_list(300, 56);
    stage.fill(panel(Rect::new(0.0, 0.0, 300.0, 56.0), 0.0, 0x5080b0));
    let shadow = |blur| Some(TextShadow { offset: dvec2(3.0, 3.0), blur, ink: ink(BLACK) });
    let stroke = Some(TextStroke { width: 4.0, ink: ink(0xc02020) });
    let all = [(shadow(0.0), None), (shadow(10.0), None), (None, stroke), (shadow(3.0), stroke)];
    let mut glyphs = Vec::new();
    let style = TextStyle { weight: FontWeight::Bold, ..TextStyle::new(36.0) };
    stage.world().resource_mut::<Fonts>().unwrap().shape("Ag", style).place(99.0, &mut glyphs);
    for (column, (shadow, stroke)) in (0..).zip(all) {
        let (origin, effects) =
            (dvec2(f64::from(column * 72 + 10), 4.0), TextEffects { shadow, stroke });
        let mut list = stage.world().resource_mut::<DisplayList>().unwrap();
        let content = list.text_with(&glyphs, origin, 36.0, ink(WHITE), effects);
        stage.paint(content, EVERYWHERE, 1.0);
    }
    assert_golden(&stage.frame(), "text_effects");
}

#[test]
fn groups_fade_as_one_picture_at_any_depth() {
    let bar = |x, color| panel(Rect::new(x, 0.0, 8.0, 4.0), 0.0, color);
    let mut stage = Stage::with_list(32, 4);
    for (depth, inner) in [(1, 0x004040), (9, 0x004040)] {
        stage.restart();
        stage.paint(Content::BeginGroup, EVERYWHERE, 0.5);
        stage.fill(bar(0.0, RED));
        stage.fill(bar(4.0, BLUE));
        for level in 0..depth {
            stage.paint(Content::BeginGroup, EVERYWHERE, if level == 0 { 0.5 } else { 0.9999 });
        }
        stage.fill(bar(8.0, RED));
        stage.fill(bar(8.0, GREEN));
        (0..=depth).for_each(|_| stage.paint(Content::EndGroup, EVERYWHERE, 1.0));
        // This one is left open, and must not show what the last one drew on their texture.
        stage.paint(Content::BeginGroup, EVERYWHERE, 0.5);
        stage.fill(panel(Rect::new(0.0, 3.0, 1.0, 1.0), 0.0, WHITE));
        stage.fill(bar(24.0, WHITE));
        let expected = [
            (2, 1, 0x800000),
            (6, 1, 0x000080),
            (10, 1, inner),
            (14, 1, 0x004000),
            (26, 1, 0x808080),
        ];
        assert_pixels(&stage.frame(), &expected);
    }
}

#[test]
fn nested_rounded_clips_and_groups_look_right() {
    let mut stage = Stage::with_list(192, 64);
    stage.fill(panel(Rect::new(0.0, 28.0, 192.0, 8.0), 0.0, 0x808080));
    let mut clip = EVERYWHERE;
    for (x, y, color) in [(4.0, 4.0, 0x3060c0), (20.0, -10.0, 0xe05040), (30.0, 22.0, 0xf0d040)] {
        clip = clip.within(RoundedRect::new(Rect::new(x, y, 56.0, 56.0), 28.0));
        stage.paint(Content::Panel(panel(Rect::new(0.0, 0.0, 99.0, 99.0), 0.0, color)), clip, 1.0);
    }
    stage.paint(Content::BeginGroup, EVERYWHERE, 0.6);
    stage.fill(panel(Rect::new(80.0, 6.0, 70.0, 40.0), 8.0, 0x2e9e5b));
    stage.fill(panel(Rect::new(112.0, 20.0, 70.0, 40.0), 8.0, 0xa060d0));
    stage.write("Group", TextStyle::new(20.0), Rect::new(96.0, 18.0, 200.0, 0.0), EVERYWHERE);
    stage.paint(Content::EndGroup, EVERYWHERE, 1.0);
    assert_golden(&stage.frame(), "clips_and_groups");
}

#[test]
fn a_view_shows_entities_beyond_the_viewport_and_the_ui_only_inside_it() {
    let mut stage = Stage::with_list(100, 40);
    stage.world().insert_resource(modoki_frame::Viewport::new(40.0, 40.0));
    let (viewport, rect) = (Rect::new(0.0, 0.0, 40.0, 40.0), Rect::new(0.0, 20.0, 40.0, 20.0));
    stage.add(modoki_paint::Camera2D::default(), 0.0, 0.0);
    stage.add(square(RED, 4.0), -60.0, 0.0);
    let canvas = stage.world().spawn(Canvas2D::default().with_reference_size(rect.size()));
    stage.add((square(GREEN, 4.0), modoki_ecs::ChildOf(canvas)), 100.0, 10.0);
    stage.paint(Content::Canvas { entity: canvas, rect }, Clip::new(rect), 1.0);
    let wide = panel(Rect::new(10.0, 0.0, 90.0, 10.0), 0.0, BLUE);
    stage.paint(Content::Panel(wide), Clip::new(viewport), 1.0);

    stage.renderer.set_view(Rect::new(-80.0, -20.0, 200.0, 80.0));
    let inside = [(44, 12, BLACK), (45, 12, BLUE), (59, 12, BLUE), (60, 12, BLACK)];
    assert_pixels(&stage.frame(), &[&inside[..], &[(20, 20, RED), (90, 25, GREEN)]].concat());
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, 0);
    let (world, far) = (stage.app.world(), dvec2(100.0, 30.0));
    assert!(modoki_paint::pick(world, far).is_none());
    assert!(modoki_paint::__private::pick_unclipped(world, far).is_some());

    stage.renderer.set_view(None);
    assert_pixels(&stage.frame(), &[(12, 5, BLUE), (20, 20, BLACK), (90, 25, BLACK)]);
}
