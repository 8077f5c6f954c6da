use egui::{Event, Modifiers, PointerButton, Pos2, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;
use modoki::frame::{Insets, Viewport};
use modoki::glam::DVec2;
use modoki::input::{Input, InputEvent, Key, MouseButton};
use modoki::{CursorGrab, WindowSettings};

use super::Rig;
use crate::command::Command;
use crate::gui::desk::Cue;
use crate::tests::yard;

impl Rig {
    fn use_device(&mut self, name: &str) {
        self.get_by_label("Device").click();
        self.settle();
        self.get_by_label_contains(name).click();
        self.settle();
    }

    fn viewport(&self) -> Viewport {
        self.editor().shown().viewport()
    }

    /// As the window would hand them over. Then the game takes them in.
    fn give_input(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &Input {
        self.state_mut().shell.shared.player_input.extend(events);
        self.settle();
        self.state_mut().editor.shown_mut().step();
        self.editor().world().resource().unwrap()
    }

    fn press_in_game(&mut self, at: Pos2) -> &Input {
        self.hover_at(at);
        self.settle();
        self.give_input([
            InputEvent::mouse_move(at.x.into(), at.y.into()),
            InputEvent::mouse_button(MouseButton::Left, true),
        ])
    }
}

#[test]
fn a_device_sets_the_viewport_and_is_remembered_even_while_the_panel_is_hidden() {
    let mut rig = Rig::alone("Game");
    let size = rig.get_by_label("Game view").rect().size();
    assert_eq!(rig.viewport(), Viewport::new(size.x.into(), size.y.into()));
    rig.use_device("notch");
    rig.picture("game-phone");
    rig.get_by_label("Turn the device").click();
    rig.settle();
    let turned = Viewport::new(844.0, 390.0)
        .with_scale_factor(3.0)
        .with_safe_area(Insets::new(0.0, 47.0, 21.0, 47.0));
    assert_eq!(rig.viewport(), turned);
    let middle = rig.get_by_label("Game view").rect().center();
    let [red, green, ..] = rig.picture("game-turned").pixel(middle.x as u32, middle.y as u32);
    assert!(red > 150 && green < 80, "{red} {green}");

    let kept = std::fs::read(rig.editor().folder.private("device.json")).unwrap();
    for (bytes, viewport) in [(&kept[..], turned), (b"{ \"device\": 4", Viewport::default())] {
        let folder = yard();
        modoki::assets::write_atomically(folder.path().join(".modoki/device.json"), bytes).unwrap();
        let rig = Rig::on(folder, Some("Scene"), [300.0, 300.0]);
        assert_eq!(rig.viewport(), viewport);
        assert_eq!(
            rig.editor().console.lines().iter().any(|it| it.text.contains("device.json")),
            viewport != turned
        );
    }
}

#[test]
fn the_game_has_the_input_until_another_panel_takes_the_focus_or_its_place() {
    let mut rig = Rig::whole();
    rig.command(Command::Play { seed: None });
    rig.use_device("Full HD");
    let middle = rig.get_by_label("Game view").rect().center();
    let input = rig.press_in_game(middle);
    assert!(input.mouse_position().unwrap().abs_diff_eq(DVec2::new(960.0, 540.0), 0.01));
    let jump = || [InputEvent::key(Key::Space, true)];
    assert!(rig.give_input(jump()).held("jump") && rig.state().shell.shared.game_has_keys);

    let click = |rig: &mut Rig, pos| {
        rig.hover_at(pos);
        for pressed in [true, false] {
            rig.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        rig.settle();
    };
    click(&mut rig, Pos2::new(1200.0, 600.0));
    assert!(!rig.give_input(jump()).held("jump") && !rig.state().shell.shared.game_has_keys);
    click(&mut rig, middle);
    assert!(rig.give_input(jump()).held("jump"));
    rig.state_mut().shell.shared.cues.push(Cue::Show("Scene".into()));
    assert!(!rig.give_input([]).held("jump"));
}

#[test]
fn on_a_phone_a_click_is_a_touch() {
    let mut rig = Rig::alone("Game");
    rig.use_device("Small phone");
    rig.command(Command::Play { seed: None });
    let middle = rig.get_by_label("Game view").rect().center();
    let input = rig.press_in_game(middle);
    let touches: Vec<_> = input.touches().iter().map(|touch| touch.position.round()).collect();
    assert_eq!((touches, input.mouse_position()), (vec![DVec2::new(188.0, 334.0)], None));
}

#[test]
fn a_game_that_locks_the_cursor_has_it_until_escape() {
    let mut rig = Rig::alone("Game");
    rig.command(Command::Play { seed: None });
    let grabs = |rig: &mut Rig| {
        rig.step();
        let commands = &rig.output().viewport_output[&ViewportId::ROOT].commands;
        commands.iter().find_map(|it| {
            if let ViewportCommand::CursorGrab(grab) = it {
                Some(*grab != egui::CursorGrab::None)
            } else {
                None
            }
        })
    };
    assert_eq!(grabs(&mut rig), None);
    rig.state_mut()
        .editor
        .shown_mut()
        .world_mut()
        .resource_or_default::<WindowSettings>()
        .cursor_grab = CursorGrab::Locked;
    assert_eq!(grabs(&mut rig), Some(true));
    rig.key_down(egui::Key::Escape);
    assert_eq!([grabs(&mut rig), grabs(&mut rig)], [Some(false), None]);
}
