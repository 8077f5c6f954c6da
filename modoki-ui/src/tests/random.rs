use glam::DVec2;
use modoki_ecs::Color;
use modoki_paint::__private::{Content, DisplayItem, PlacedGlyph};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

const PLAIN: &[f64] = &[0.0, 0.0, 0.0, 1.0, 7.5, 20.0, 60.0, 130.0];
const ODD: &[f64] =
    &[0.0, 1.0, 50.0, -40.0, 1e-40, 1e9, -1e300, 1e300, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

fn lengths<const N: usize>(numbers: &'static [f64]) -> impl Strategy<Value = [Length; N]> {
    let unit = select(&[Unit::Px, Unit::Percent, Unit::Vmin][..]);
    prop::array::uniform((select(numbers), unit).prop_map(|(value, unit)| Length { value, unit }))
}

fn any_element(numbers: &'static [f64]) -> impl Strategy<Value = UiElement> {
    let text = select(&["", "", "Go", "a few words that wrap", "שלום world\n\nend"][..]);
    let parts = (lengths::<9>(numbers), prop::array::uniform::<_, 6>(select(numbers)));
    (parts, any::<[bool; 5]>(), text, 0..3_u32, 0..8).prop_map(
        |((lengths, numbers), flags, text, max_lines, hidden)| UiElement {
            width: lengths[0],
            height: lengths[1],
            min_width: lengths[2],
            max_height: lengths[3],
            padding_left: lengths[4],
            margin_top: lengths[5],
            gap: lengths[6],
            font_size: lengths[7],
            letter_spacing: lengths[8],
            flex_grow: numbers[0],
            flex_shrink: numbers[1],
            border_width: numbers[2],
            border_radius: numbers[3],
            line_height: numbers[4],
            text_opacity: numbers[5],
            flex_direction: if flags[0] { FlexDirection::Row } else { FlexDirection::Column },
            flex_wrap: if flags[1] { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            align_items: if flags[2] { AlignItems::Center } else { AlignItems::Stretch },
            overflow: if flags[3] { Overflow::Hidden } else { Overflow::Visible },
            text_overflow: if flags[4] { TextOverflow::Ellipsis } else { TextOverflow::Clip },
            visible: hidden != 0,
            max_lines,
            ..label(text).with_background(Color::rgb(0x808080))
        },
    )
}

#[derive(Clone, Debug)]
enum Edit {
    Spawn(Option<Index>, UiElement),
    Write(Index, UiElement),
    Pin(Index, UiAnchor),
    Unpin(Index),
    Restyle(Index, u8),
    Reparent(Index, Option<Index>),
    Despawn(Index),
    Resize(f64),
}

fn edits(numbers: &'static [f64]) -> impl Strategy<Value = Vec<Edit>> {
    let (node, parent) = (any::<Index>, || prop::option::weighted(0.8, any::<Index>()));
    let anchor = select(&[Anchor::Center, Anchor::TopStretch, Anchor::Stretch][..]);
    let anchor = (anchor, lengths::<2>(numbers), select(numbers)).prop_map(
        |(anchor, [left, bottom], pivot)| UiAnchor {
            anchor,
            left,
            bottom,
            pivot: DVec2::splat(pivot),
            ..UiAnchor::default()
        },
    );
    let edit = prop_oneof![
        6 => (parent(), any_element(numbers)).prop_map(|(at, it)| Edit::Spawn(at, it)),
        3 => (node(), any_element(numbers)).prop_map(|(at, it)| Edit::Write(at, it)),
        2 => (node(), anchor).prop_map(|(at, it)| Edit::Pin(at, it)),
        1 => node().prop_map(Edit::Unpin),
        6 => (node(), 0..8_u8).prop_map(|(at, how)| Edit::Restyle(at, how)),
        1 => (node(), parent()).prop_map(|(at, parent)| Edit::Reparent(at, parent)),
        1 => node().prop_map(Edit::Despawn),
        1 => select(numbers).prop_map(|width| Edit::Resize(width * 10.0)),
    ];
    prop::collection::vec(edit, 1..30)
}

/// A small edit, which may leave the rest of the UI alone.
fn restyle(world: &mut World, node: Entity, how: u8) -> Option<()> {
    if how < 2 {
        world.get_mut::<UiAnchor>(node)?.left.value += 3.0;
        return Some(());
    }
    let mut element = world.get_mut::<UiElement>(node)?;
    match how {
        2 => element.background_color.r ^= 0xff,
        3 => element.border_radius += 5.0,
        4 => element.text = element.text.replace('G', "N"),
        5 => element.opacity = (element.opacity + 0.75) % 1.25,
        6 => element.overflow = Overflow::Scroll,
        _ => element.padding_left.value += 2.0,
    }
    Some(())
}

/// The rect of every node that `edits` leave and what is painted, with a tick after each edit or
/// only after the last.
fn outcome_of(
    edits: &[Edit],
    tick_between: bool,
) -> (Vec<Option<Rect>>, Vec<DisplayItem>, Vec<PlacedGlyph>) {
    let mut ui = Screen::new();
    let mut nodes = vec![ui.add(None, element())];
    let plate = ui.pin(None, label("Go").with_background(Color::WHITE), UiAnchor::default());
    nodes.extend([plate, ui.add(plate, label("Go"))]);
    for edit in edits.iter().cloned() {
        let pick = |index: Index| *index.get(&nodes);
        let world = ui.world();
        // An edit of a despawned node, or one that would make a cycle, is refused in both runs.
        match edit {
            Edit::Spawn(parent, element) => {
                let node = world.spawn((RenderableUi, element));
                _ = world.set_parent(node, parent.map(pick));
                nodes.push(node);
            }
            Edit::Write(node, element) => _ = world.insert(pick(node), element),
            Edit::Pin(node, anchor) => _ = world.insert(pick(node), anchor),
            Edit::Unpin(node) => _ = world.remove::<UiAnchor>(pick(node)),
            Edit::Restyle(node, how) => _ = restyle(world, pick(node), how),
            Edit::Reparent(node, parent) => _ = world.set_parent(pick(node), parent.map(pick)),
            Edit::Despawn(node) => _ = world.despawn(pick(node)),
            Edit::Resize(width) => _ = world.insert_resource(Viewport::new(width, 600.0)),
        }
        if tick_between {
            ui.0.tick();
        }
    }
    let rects = nodes.iter().map(|&node| ui.try_rect(node)).collect();
    assert_eq!(ui.world().warnings().to_vec(), [""; 0], "the system failed");
    let list = ui.list();
    let glyphs = list.items().iter().flat_map(|item| match &item.content {
        Content::Text(run) => list.glyphs(run),
        _ => &[],
    });
    (rects, list.items().to_vec(), glyphs.copied().collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn following_edits_gives_the_same_layout_and_picture_as_starting_afresh(edits in edits(PLAIN)) {
        prop_assert_eq!(outcome_of(&edits, true), outcome_of(&edits, false));
    }

    #[test]
    fn odd_numbers_give_finite_rects(edits in edits(ODD)) {
        for rect in outcome_of(&edits, true).0.into_iter().flatten() {
            prop_assert!(rect.max().is_finite() && rect.size().min_element() >= 0.0, "{rect:?}");
        }
    }
}
