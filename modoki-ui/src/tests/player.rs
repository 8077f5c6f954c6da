//! A UI with a store, and a player at its controls.

use glam::DVec2;
use modoki_ecs::{FieldValue, Res, ResMut, Value};
use modoki_frame::{Action, NamedValues, Store};
use modoki_input::{Input, InputEvent, InputPlugin, InputQueue, Key, MouseButton};

use super::*;

#[derive(FieldValue, Default)]
pub(super) struct State {
    pub score: i64,
    pub time: f64,
    pub name: String,
    pub is_open: bool,
    pub items: Vec<Item>,
}

#[derive(FieldValue, Default, Clone)]
pub(super) struct Item {
    pub title: String,
    pub tags: Vec<String>,
}

#[derive(Default)]
struct Heard(Vec<Action>);

/// The action `note` is kept for [`Screen::heard`].
pub(super) fn playable() -> Screen {
    let mut ui = Screen::new();
    let note = |action: Res<Action>, mut heard: ResMut<Heard>| heard.0.push(action.clone());
    ui.0.add_plugin(InputPlugin).insert_resource(Heard::default());
    ui.0.add_store("state", State::default()).add_action("note", note);
    ui
}

pub(super) fn notes(event: UiEvent) -> UiAction {
    UiAction::new([Reaction::call("note").with_event(event)])
}

impl Screen {
    pub(super) fn with(&mut self, entity: Entity, component: impl modoki_ecs::Component) -> Entity {
        self.world().insert(entity, component).unwrap();
        entity
    }

    /// 100 by 40. Its payload is `name`.
    pub(super) fn button(&mut self, parent: impl Into<Option<Entity>>, name: &str) -> Entity {
        let button = self.add(parent, sized(100.0, 40.0).with_flex_shrink(0.0));
        self.with(button, UiAction::new([Reaction::call("note").with_payload(name)]))
    }

    pub(super) fn state(&mut self) -> &mut State {
        self.world().resource_mut::<Store<State>>().unwrap().into_inner()
    }

    pub(super) fn value(&self, name: &str) -> Value {
        self.0.world().try_value(name).unwrap()
    }

    pub(super) fn ui(&mut self) -> &mut Ui {
        self.world().resource_mut::<Ui>().unwrap().into_inner()
    }

    pub(super) fn layout(&self) -> &UiLayout {
        self.0.world().resource().unwrap()
    }

    pub(super) fn input(&self) -> &Input {
        self.0.world().resource().unwrap()
    }

    pub(super) fn warnings(&self) -> String {
        self.0.world().warnings().to_vec().join("\n")
    }

    pub(super) fn heard_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.world().resource_or_default::<Heard>().0)
    }

    /// The payloads since the last call.
    pub(super) fn heard(&mut self) -> String {
        let payloads = self.heard_actions().into_iter().map(|it| it.payload.to_string());
        payloads.collect::<Vec<_>>().join(" ").replace('"', "")
    }

    /// After a tick.
    pub(super) fn text(&mut self, entity: Entity) -> String {
        self.0.tick();
        self.layout().text(entity).unwrap().to_owned()
    }

    pub(super) fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.tick());
        self
    }

    /// In one tick.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &mut Self {
        let mut queue = self.world().resource_or_default::<InputQueue>();
        events.into_iter().for_each(|event| queue.push(event));
        self.wait(1)
    }

    pub(super) fn point(&mut self, x: f64, y: f64) -> &mut Self {
        self.send([InputEvent::mouse_move(x, y)])
    }

    pub(super) fn mouse(&mut self, down: bool) -> &mut Self {
        self.send([InputEvent::mouse_button(MouseButton::Left, down)])
    }

    pub(super) fn click(&mut self, x: f64, y: f64) -> &mut Self {
        self.point(x, y).mouse(true).mouse(false)
    }

    /// Presses the keys in order, and lets go of them all.
    pub(super) fn chord(&mut self, keys: &[Key]) -> &mut Self {
        let all = |down| keys.iter().map(move |&key| InputEvent::key(key, down));
        self.send(all(true).chain(all(false)))
    }

    pub(super) fn key(&mut self, key: Key) -> &mut Self {
        self.chord(&[key])
    }

    pub(super) fn write(&mut self, text: &str) -> &mut Self {
        self.send([InputEvent::text(text)])
    }

    pub(super) fn offset(&self, entity: Entity) -> [f64; 2] {
        self.layout().scroll_offset(entity).map(DVec2::into).unwrap()
    }
}
