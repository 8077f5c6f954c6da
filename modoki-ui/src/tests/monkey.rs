//! Random input on a UI that has one of everything, and keeps changing.

use modoki_frame::StateHash;
use modoki_input::{EditCommand, InputEvent, Key, MouseButton};
use modoki_paint::__private::Content;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::player::*;
use super::*;

#[derive(Clone, Debug)]
enum Move {
    Event(InputEvent),
    Tick,
    Hide(usize),
    Disable(usize),
    Retype(usize, ElementType),
    Rename(&'static str),
    Range([f64; 3]),
}

const NODES: usize = 7;

fn any_move() -> impl Strategy<Value = Move> {
    use Key::*;
    const KEYS: &[Key] = &[
        ArrowLeft,
        ArrowRight,
        ArrowUp,
        ArrowDown,
        Backspace,
        Delete,
        Home,
        Tab,
        Enter,
        Escape,
        ShiftLeft,
        ControlLeft,
    ];
    let text = || select(&["", "a b", "\u{301}", "אב", "👩‍👩‍👧", "\r\n", "fi"][..]);
    let point = || (-20.0..220.0, -20.0..260.0);
    let number = select(&[0.0, 1.0, -5.0, 1e-300, 1e300, f64::NAN, f64::INFINITY][..]);
    let kinds = select(&[ElementType::Div, ElementType::Input, ElementType::Range][..]);
    let commands = select(&[EditCommand::SelectAll, EditCommand::Cut][..]);
    let event = prop_oneof![
        4 => (select(KEYS), any::<bool>()).prop_map(|(key, down)| InputEvent::key(key, down)),
        2 => text().prop_map(InputEvent::text),
        1 => text().prop_map(|it| InputEvent::Compose { text: it.into(), cursor: Some(0..it.len()) }),
        1 => commands.prop_map(|command| InputEvent::Edit { command }),
        3 => point().prop_map(|(x, y)| InputEvent::mouse_move(x, y)),
        3 => any::<bool>().prop_map(|down| InputEvent::mouse_button(MouseButton::Left, down)),
        1 => point().prop_map(|(x, y)| InputEvent::wheel(x, -y)),
        1 => (0..2_u64, point()).prop_map(|(id, (x, y))| InputEvent::touch_start(id, x, y)),
        1 => (0..2_u64, point()).prop_map(|(id, (x, y))| InputEvent::touch_move(id, x, y)),
        1 => (0..2_u64).prop_map(|id| InputEvent::TouchEnd { id }),
    ];
    prop_oneof![
        20 => event.prop_map(Move::Event),
        8 => Just(Move::Tick),
        1 => (0..NODES).prop_map(Move::Hide),
        1 => (0..NODES).prop_map(Move::Disable),
        1 => (0..NODES, kinds).prop_map(|(node, kind)| Move::Retype(node, kind)),
        1 => text().prop_map(Move::Rename),
        1 => prop::array::uniform(number).prop_map(Move::Range),
    ]
}

fn play(moves: &[Move]) -> Screen {
    let mut ui = playable();
    let page = ui.add(None, sized(200.0, 220.0).with_overflow(Overflow::Scroll));
    let [field, plain, slider, _, jump, stick] = [(); 6].map(|()| ui.button(page, "hit"));
    let nodes: Vec<_> = ui.world().subtree(page).collect();
    for &node in &nodes[1..5] {
        ui.with(node, UiFocusable::default());
    }
    for node in [field, plain] {
        ui.edit(node).element_type = ElementType::Input;
    }
    ui.edit(slider).element_type = ElementType::Range;
    ui.with(field, UiBinding::input("name"));
    ui.with(slider, UiBinding::input("time"));
    ui.with(jump, UiTouchButton::default().with_button("jump"));
    ui.with(stick, UiTouchStick::default().with_x_axis("lookX"));
    ui.ui().focus(field);

    let mut waiting = Vec::new();
    for step in [Move::Tick].iter().chain(moves).cloned() {
        match step {
            Move::Event(event) => waiting.push(event),
            Move::Tick => _ = ui.send(waiting.drain(..)),
            Move::Hide(node) => ui.edit(nodes[node]).visible ^= true,
            Move::Disable(node) => ui.edit(nodes[node]).disabled ^= true,
            Move::Retype(node, kind) => ui.edit(nodes[node]).element_type = kind,
            Move::Rename(name) => ui.state().name = name.into(),
            Move::Range(numbers) => {
                let slider = &mut *ui.edit(slider);
                [slider.range_min, slider.range_max, slider.range_step] = numbers;
            }
        }
    }
    ui.send(waiting).send([InputEvent::FocusLost]);
    ui
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_input_is_survived_repeats_and_leaves_nothing_held(
        moves in prop::collection::vec(any_move(), 0..150),
    ) {
        let (mut ui, mut again) = (play(&moves), play(&moves));
        prop_assert_eq!(ui.0.take_failure().map(|failure| failure.to_string()), None);
        prop_assert!(!ui.input().held("jump") && ui.input().axis("lookX") == 0.0);
        prop_assert!(ui.state().time.is_finite() && again.state().time.is_finite());
        let [hash, other] = [&ui, &again].map(|it| StateHash::of(it.0.world()).value());
        prop_assert_eq!(hash, other);

        let items = ui.list().items();
        let count = |content| items.iter().filter(|item| item.content == content).count();
        prop_assert_eq!(count(Content::BeginGroup), count(Content::EndGroup));
        prop_assert_eq!(items, again.list().items());
    }
}
