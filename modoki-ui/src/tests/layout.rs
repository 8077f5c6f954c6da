use glam::dvec2;

use super::*;
use crate::outline::MAX_DEPTH;

#[test]
fn every_unit_resolves_and_zero_is_unset() {
    let mut ui = Screen::new();
    let parent = ui.add(None, sized(400.0, 500.0));
    for (length, width, height) in [
        (Length::px(10.5), 10.5, 10.5),
        (Length::percent(10.0), 40.0, 50.0),
        (Length::vw(10.0), 80.0, 80.0),
        (Length::vh(10.0), 60.0, 60.0),
        (Length::vmin(10.0), 60.0, 60.0),
        (Length::vmax(10.0), 80.0, 80.0),
        (Length::px(0.0), 400.0, 0.0),
    ] {
        let child = ui.add(parent, sized(length, length));
        ui.assert_rect(child, [0.0, 0.0, width, height]);
        ui.world().despawn(child);
    }
}

#[test]
fn percent_spacing_uses_the_parents_width_and_sizes_include_the_border() {
    let mut ui = Screen::new();
    let outer = sized(200.0, 300.0).with_border_width(4.0).with_padding(Length::percent(2.0));
    let outer = ui.add(None, outer);
    let inner = ui.add(outer, element().with_margin(Length::percent(10.0)).with_flex_grow(1.0));
    ui.assert_rect(outer, [0.0, 0.0, 200.0, 300.0]);
    ui.assert_rect(inner, [36.0, 36.0, 128.0, 228.0]);
}

#[test]
fn rows_justify_align_and_wrap() {
    let mut ui = Screen::new();
    let row = sized(100.0, 50.0)
        .with_flex_direction(FlexDirection::Row)
        .with_justify_content(JustifyContent::SpaceBetween)
        .with_align_items(AlignItems::Center)
        .with_gap(Length::px(10.0));
    let row = ui.add(None, row);
    let first = ui.add(row, sized(40.0, 10.0));
    let second = ui.add(row, sized(40.0, 10.0).with_align_self(AlignSelf::FlexEnd));
    ui.assert_rect(first, [0.0, 20.0, 40.0, 10.0]);
    ui.assert_rect(second, [60.0, 40.0, 40.0, 10.0]);

    ui.edit(first).width = Length::px(60.0);
    ui.assert_rect(second, [64.0, 40.0, 36.0, 10.0]);
    ui.edit(row).flex_wrap = FlexWrap::Wrap;
    ui.assert_rect(first, [0.0, 5.0, 60.0, 10.0]);
    ui.assert_rect(second, [0.0, 40.0, 40.0, 10.0]);
}

#[test]
fn all_sixteen_anchors_pin_inside_the_parents_border() {
    let mut ui = Screen::new();
    let parent = ui.add(None, sized(220.0, 120.0).with_border_width(10.0).with_padding(7.0));
    for (anchor, [x, y, width, height]) in [
        (Anchor::TopLeft, [0, 0, 20, 10]),
        (Anchor::Top, [90, 0, 20, 10]),
        (Anchor::TopRight, [180, 0, 20, 10]),
        (Anchor::Left, [0, 45, 20, 10]),
        (Anchor::Center, [90, 45, 20, 10]),
        (Anchor::Right, [180, 45, 20, 10]),
        (Anchor::BottomLeft, [0, 90, 20, 10]),
        (Anchor::Bottom, [90, 90, 20, 10]),
        (Anchor::BottomRight, [180, 90, 20, 10]),
        (Anchor::TopStretch, [0, 0, 200, 10]),
        (Anchor::HorizontalStretch, [0, 45, 200, 10]),
        (Anchor::BottomStretch, [0, 90, 200, 10]),
        (Anchor::LeftStretch, [0, 0, 20, 100]),
        (Anchor::VerticalStretch, [90, 0, 20, 100]),
        (Anchor::RightStretch, [180, 0, 20, 100]),
        (Anchor::Stretch, [0, 0, 200, 100]),
    ] {
        let child = ui.pin(parent, sized(20.0, 10.0).with_margin(5.0), UiAnchor::at(anchor));
        ui.assert_rect(child, [x + 10, y + 10, width, height].map(f64::from));
    }
}

#[test]
fn offsets_move_a_point_anchor_and_inset_a_stretched_one() {
    let mut ui = Screen::new();
    let offsets = UiAnchor::default()
        .with_left(Length::px(5.0))
        .with_right(Length::percent(10.0))
        .with_top(Length::percent(10.0))
        .with_bottom(Length::vw(1.0))
        .with_pivot(dvec2(0.25, 1.0));
    let point = ui.pin(None, sized(40.0, 20.0), offsets.clone().with_anchor(Anchor::Center));
    ui.assert_rect(point, [315.0, 332.0, 40.0, 20.0]);
    let stretched = ui.pin(None, sized(40.0, 20.0), offsets);
    ui.assert_rect(stretched, [5.0, 60.0, 715.0, 532.0]);
}

#[test]
fn align_self_fits_a_vertically_stretched_node_to_its_content() {
    let mut ui = Screen::new();
    let node = ui.pin(None, sized(50.0, 50.0), UiAnchor::default().with_top(100.0));
    let content = ui.add(node, sized(10.0, 200.0));
    for (align, y, height) in [
        (AlignSelf::Stretch, 100.0, 500.0),
        (AlignSelf::FlexStart, 100.0, 200.0),
        (AlignSelf::Center, 250.0, 200.0),
        (AlignSelf::FlexEnd, 400.0, 200.0),
    ] {
        ui.edit(node).align_self = align;
        ui.assert_rect(node, [0.0, y, 800.0, height]);
    }
    ui.edit(node).align_self = AlignSelf::Center;
    ui.edit(content).height = Length::px(560.0);
    ui.assert_rect(node, [0.0, 40.0, 800.0, 560.0]);
}

#[test]
fn a_column_wraps_at_its_own_height_and_not_at_its_parents() {
    let mut ui = Screen::new();
    let parent = ui.add(None, sized(200.0, 100.0));
    let column = ui.add(parent, element().with_flex_wrap(FlexWrap::Wrap));
    ui.add(column, sized(10.0, 80.0));
    let second = ui.add(column, sized(10.0, 80.0));
    ui.assert_rect(second, [0.0, 80.0, 10.0, 80.0]);
    ui.edit(column).height = Length::px(120.0);
    ui.assert_rect(column, [0.0, 0.0, 200.0, 100.0]);
    ui.assert_rect(second, [100.0, 0.0, 10.0, 80.0]);
}

#[test]
fn a_node_that_fits_its_content_makes_room_for_percent_margins() {
    let mut ui = Screen::new();
    let parent = ui.add(None, element().with_align_self(AlignSelf::FlexStart));
    ui.add(parent, sized(200.0, 30.0).with_margin_top(Length::percent(10.0)));
    ui.assert_rect(parent, [0.0, 0.0, 200.0, 50.0]);
}

#[test]
fn text_comes_before_children_and_wraps_to_its_node() {
    let mut ui = Screen::new();
    let parent = ui.add(None, label("one two three").with_width(Length::px(200.0)));
    let child = ui.add(parent, sized(10.0, 10.0));
    ui.assert_rect(child, [0.0, 19.0, 10.0, 10.0]);
    ui.edit(parent).width = Length::px(70.0);
    ui.assert_rect(child, [0.0, 38.0, 10.0, 10.0]);
    ui.edit(parent).text_overflow = TextOverflow::Ellipsis;
    ui.assert_rect(child, [0.0, 19.0, 10.0, 10.0]);
}

#[test]
fn an_anchored_label_wraps_only_when_its_parent_is_too_narrow() {
    let mut ui = Screen::new();
    let parent = ui.add(None, sized(300.0, 100.0));
    let score = ui.pin(parent, label("Score 120"), UiAnchor::at(Anchor::TopRight));
    let rect = ui.try_rect(score).unwrap();
    assert_eq!((rect.max().x, rect.height), (300.0, 19.0));
    ui.edit(parent).width = Length::px(60.0);
    ui.assert_rect(score, [0.0, 0.0, 60.0, 38.0]);
}

#[test]
fn a_node_under_something_else_is_a_root() {
    let mut ui = Screen::new();
    let panel = ui.add(None, sized(100.0, 100.0));
    let folder = ui.world().spawn(modoki_ecs::ChildOf(panel));
    let node = ui.pin(folder, element(), UiAnchor::default());
    ui.assert_rect(node, [0.0, 0.0, 800.0, 600.0]);
}

#[test]
fn the_deepest_tree_lays_out_and_a_deeper_node_is_refused_by_name() {
    let mut ui = Screen::new();
    let mut deepest = None;
    for depth in 0..MAX_DEPTH {
        let direction = [FlexDirection::Row, FlexDirection::Column][depth % 2];
        let node = element().with_flex_direction(direction).with_padding(1.0);
        deepest = Some(ui.add(deepest, node));
    }
    let deepest = deepest.unwrap();
    ui.edit(deepest).text = "at the very bottom".into();
    let too_deep = ui.add(deepest, element());
    ui.world().set_name(too_deep, "Abyss").unwrap();

    assert_eq!(ui.try_rect(deepest).unwrap().min(), dvec2(255.0, 255.0));
    assert_eq!(ui.try_rect(too_deep), None);
    let expected = "entity \"Abyss\" is not shown: UI may be nested at most 256 deep";
    assert_eq!(ui.world().warnings().to_vec(), [expected]);
}

#[test]
fn the_work_of_layout_does_not_explode_with_depth() {
    // Taffy allocates for each container that it lays out, so allocations count its work.
    let work = |depth: u32| {
        let mut ui = Screen::new();
        (0..depth).fold(None, |parent, level| {
            let column = label("a b")
                .with_height(f64::from(500 - level))
                .with_flex_wrap(FlexWrap::Wrap)
                .with_align_items(AlignItems::Center);
            Some(ui.add(parent, column))
        });
        allocation_counter::measure(|| _ = ui.list()).count_total
    };
    let (shallow, deep) = (work(6), work(12));
    assert!(deep < 8 * shallow, "{deep} allocations against {shallow}");
}

#[test]
fn an_element_without_the_tag_warns() {
    let mut ui = Screen::new();
    let untagged = ui.world().spawn(element());
    assert_eq!(ui.try_rect(untagged), None);
    assert!(ui.world().warnings().to_vec()[0].contains("needs a RenderableUI"));
}

#[test]
fn anchored_nodes_keep_clear_of_the_parts_of_the_safe_area_that_they_reach() {
    let mut ui = Screen::new();
    let root = ui.pin(None, element().with_padding(15.0), UiAnchor::default());
    let content = ui.add(root, element().with_flex_grow(1.0));
    let corner = ui.pin(root, sized(50.0, 50.0), UiAnchor::at(Anchor::BottomRight).with_right(5.0));
    let bar = ui.pin(root, element(), UiAnchor::at(Anchor::TopStretch));
    let title = ui.add(bar, label("Title"));
    let dialog = ui.pin(root, sized(200.0, 100.0), UiAnchor::at(Anchor::Center));
    let sheet = ui.pin(dialog, element(), UiAnchor::default());
    let in_dialog = ui.add(sheet, label("Sure?"));
    ui.assert_rect(content, [15.0, 15.0, 770.0, 570.0]);

    let insets = modoki_frame::Insets::new(40.0, 10.0, 20.0, 30.0);
    ui.world().insert_resource(Viewport::new(800.0, 600.0).with_safe_area(insets));
    ui.assert_rect(content, [30.0, 40.0, 755.0, 540.0]);
    ui.assert_rect(corner, [735.0, 530.0, 50.0, 50.0]);
    ui.assert_rect(bar, [0.0, 0.0, 800.0, 59.0]);
    ui.assert_rect(title, [30.0, 40.0, 760.0, 19.0]);
    ui.assert_rect(in_dialog, [300.0, 250.0, 200.0, 19.0]);
    ui.world().get_mut::<UiAnchor>(root).unwrap().safe_area = false;
    ui.assert_rect(content, [15.0, 15.0, 770.0, 570.0]);
}

#[test]
fn rounding_never_wraps_a_label_that_fits_its_text() {
    let mut ui = Screen::new();
    let row = ui.add(None, element().with_flex_direction(FlexDirection::Row));
    let labels = [ui.add(row, element()), ui.pin(None, element(), UiAnchor::at(Anchor::TopRight))];
    for step in 0..200 {
        let (size, padding) = (9.0 + f64::from(step) * 0.137, f64::from(step % 23) * 7.0 / 3.0);
        let scale = [1.0, 1.25, 1.5, 2.625][step as usize % 4];
        ui.0.insert_resource(Viewport::new(4000.0 / scale, 600.0).with_scale_factor(scale));
        let heights = ["on", "Roll on to the very last island"].map(|text| {
            let look =
                label(text).with_font_size(size).with_padding(padding).with_border_width(0.7);
            labels.iter().for_each(|&it| *ui.edit(it) = look.clone());
            labels.map(|it| ui.try_rect(it).unwrap().height)
        });
        assert_eq!(heights[0], heights[1], "at size {size} with padding {padding}");
    }
}
