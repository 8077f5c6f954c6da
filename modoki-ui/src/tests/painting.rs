use modoki_ecs::Color;
use modoki_paint::__private::{Clip, Content, RoundedRect};
use modoki_paint::Canvas2D;

use super::*;

/// A box that can be told from the others by its blue.
fn tile(mark: u32) -> UiElement {
    sized(100.0, 100.0).with_background(Color::rgb(mark))
}

fn painted_marks(ui: &mut Screen) -> Vec<u8> {
    let marks = ui.list().items().iter().filter_map(|item| match item.content {
        Content::Panel(panel) => Some(panel.fill.color.b),
        _ => None,
    });
    marks.collect()
}

#[test]
fn z_index_lifts_a_node_until_it_meets_an_ancestor_that_stacks() {
    let mut ui = Screen::new();
    let first = ui.add(None, tile(1));
    ui.add(first, tile(2).with_z_index(5));
    ui.add(first, tile(3));
    ui.add(None, tile(4));
    ui.add(None, tile(5).with_z_index(-1));
    assert_eq!(painted_marks(&mut ui), [5, 1, 3, 4, 2]);
    ui.edit(first).opacity = 0.5;
    assert_eq!(painted_marks(&mut ui), [5, 1, 3, 2, 4]);
    ui.edit(first).z_index = 1;
    assert_eq!(painted_marks(&mut ui), [5, 4, 1, 3, 2]);
}

#[test]
fn clips_and_opacity_reach_the_whole_subtree() {
    let mut ui = Screen::new();
    let frame =
        tile(1).with_overflow(Overflow::Hidden).with_border_width(5.0).with_border_radius(20.0);
    let frame = ui.add(None, frame.with_opacity(0.5));
    let strip = sized(500.0, 30.0).with_overflow(Overflow::Scroll).with_opacity(0.5);
    let strip = ui.add(frame, strip);
    ui.pin(strip, tile(2), UiAnchor::at(Anchor::TopLeft));
    ui.pin(strip, tile(3), UiAnchor::at(Anchor::TopRight));

    let items = ui.list().items();
    let [outer_group, frame, inner_group, inner, _, _] = items else { panic!("{items:?}") };
    for group in [outer_group, inner_group] {
        assert_eq!((&group.content, group.opacity), (&Content::BeginGroup, 0.5));
    }
    assert!(items[4..].iter().all(|item| item.content == Content::EndGroup));
    assert_eq!(frame.clip, Clip::new(Rect::new(0.0, 0.0, 800.0, 600.0)));
    let corners = Some(RoundedRect::new(Rect::new(5.0, 5.0, 90.0, 90.0), 15.0));
    assert_eq!(inner.clip.bounds, Rect::new(5.0, 5.0, 90.0, 30.0));
    assert_eq!(inner.clip.rounded().first().copied(), corners);
}

#[test]
fn a_node_paints_its_box_then_its_canvas_then_its_text() {
    let mut ui = Screen::new();
    let node = ui.add(None, tile(1).with_text("Hi").with_border_width(2.0).with_padding(3.0));
    ui.list();
    ui.world().insert(node, Canvas2D::default()).unwrap();

    let list = ui.list();
    let [panel, canvas, text] = list.items() else { panic!("{:?}", list.items()) };
    assert!(matches!(panel.content, Content::Panel(_)));
    let rect = Rect::new(2.0, 2.0, 96.0, 96.0);
    assert_eq!(
        (&canvas.content, canvas.clip.bounds),
        (&Content::Canvas { entity: node, rect }, rect)
    );
    let Content::Text(run) = &text.content else { panic!("{text:?}") };
    assert_eq!((run.origin.x, run.origin.y, list.glyphs(run).len()), (5.0, 5.0, 2));
}

#[test]
fn a_colour_with_no_opacity_paints_nothing() {
    let mut ui = Screen::new();
    ui.add(None, sized(10.0, 10.0).with_background_color(Color::rgb(0xff0000)));
    let faded = ui.add(None, tile(1).with_opacity(0.0));
    ui.add(faded, tile(2).with_text("unseen"));
    assert_eq!(ui.list().items(), []);
}

#[test]
fn the_focus_ring_has_the_colour_of_its_node() {
    let (mut ui, amber) = (Screen::new(), Color::rgb(0xffc860));
    let button = ui.add(None, tile(1));
    ui.with(button, crate::UiFocusable::default().with_ring_color(amber));
    let last = ui.list().items().last().unwrap().content.clone();
    assert!(matches!(last, Content::Panel(ring) if ring.border.color == amber), "{last:?}");
}
