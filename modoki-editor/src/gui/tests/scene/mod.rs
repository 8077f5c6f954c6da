//! The rig that the tests of the Scene view share.

mod drops;
mod tools;

use std::f64::consts::FRAC_PI_2;
use std::ops::{Deref, DerefMut};

use egui::{
    DragAndDrop, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2,
};
use egui_kittest::kittest::Queryable;
use modoki::assets::write_atomically;
use modoki::ecs::{Component, Entity, Record};
use modoki::glam::{DVec2, DVec3, dvec2, dvec3};
use modoki::gpu::Image;
use modoki::model::Renderable3DPrimitive;
use modoki::paint::Renderable2D;
use modoki::transform::{Poses, Transform};
use modoki::ui::UiLayout;

use super::Rig;
use crate::command::{Command, Op, Spec};
use crate::gui::desk::Dragged;
use crate::gui::live_picture::{from_rect, to_pos};
use crate::gui::scene::Eye;
use crate::json::literal;
use crate::scene_view::{GizmoMode, GizmoSpace, OrbitChange, ViewMode};
use crate::tests::CART;
use crate::which::guid_of;

const LEFT: PointerButton = PointerButton::Primary;

/// The yard from the front, with a sphere beside the crate and another for the cart's wheel.
fn space() -> View {
    let mut rig = View(Rig::alone("Scene"));
    let ball = r#"{ "Transform": { "x": 3 }, "Renderable3DPrimitive": { "mesh": "sphere" } }"#;
    rig.add("Ball", ball);
    rig.put("Wheel", "Renderable3DPrimitive", "{}");
    rig.choose(&[]);
    let orbit = OrbitChange {
        target: Some([0.0; 3]),
        yaw: Some(0.2),
        pitch: Some(-0.5),
        distance: Some(12.0),
        orthographic: None,
    };
    rig.command(Command::SetCamera { orbit });
    rig
}

/// A level with a tile in the game's frame, a tile far beyond it, and a panel over them.
fn plane() -> View {
    let mut rig = View(Rig::alone("Scene"));
    rig.command(Command::NewScene { mode: Some(ViewMode::Plane), force: true });
    let tile =
        r#""Renderable2D": { "sprite": "square", "width": 80, "height": 80, "color": 65280 }"#;
    rig.add("Near", &format!(r#"{{ "Transform": {{ "x": -400 }}, {tile} }}"#));
    rig.add("Far", &format!(r#"{{ "Transform": {{ "x": 1200 }}, {tile} }}"#));
    rig.add("Screen", r#"{ "RenderableUI": true, "UIElement": {}, "UIAnchor": {} }"#);
    rig.command(Command::CreateEntity {
        spec: Spec { kind: "ui".into(), ..Spec::default() },
        parent_guid: None,
    });
    rig.state_mut().editor.view.plane.span = 2.2;
    rig.choose(&[]);
    rig
}

/// The Scene panel, and a mouse that knows where things are in it.
struct View(Rig);

impl Deref for View {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

impl DerefMut for View {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.0
    }
}

impl View {
    fn add(&mut self, name: &str, traits: &str) {
        let op = Op::AddEntity {
            name: Some(name.into()),
            parent_id: None,
            traits: literal(traits),
            prefab: None,
        };
        self.command(Command::SceneMutate { path: None, ops: vec![op], return_scene: false });
    }

    fn put(&mut self, name: &str, component: &str, fields: &str) {
        let op =
            Op::set(guid_of(self.editor().world(), self.named(name)), component, literal(fields));
        self.command(Command::SceneMutate { path: None, ops: vec![op], return_scene: false });
    }

    fn choose(&mut self, names: &[&str]) {
        self.command(Command::SetSelection {
            guids: names.iter().map(|&name| name.into()).collect(),
            asset: None,
        });
    }

    fn named(&self, name: &str) -> Entity {
        self.editor().world().find_by_name(name).unwrap()
    }

    fn chosen(&self) -> Vec<&str> {
        self.editor().selected().map(|it| self.editor().world().name(it).unwrap()).collect()
    }

    fn spot_of(&self, name: &str) -> DVec3 {
        self.editor().world().world_position(self.named(name)).unwrap()
    }

    fn pose_of(&self, name: &str) -> Transform {
        *self.editor().world().get(self.named(name)).unwrap()
    }

    fn eye(&self) -> Eye {
        Eye::new(
            self.editor().world(),
            self.editor().view,
            from_rect(self.get_by_label("Scene view").rect()),
        )
    }

    /// Where a point of the world is in the window.
    fn seen(&self, point: impl Into<DVec3>) -> Pos2 {
        to_pos(self.eye().lens(self.editor().world(), None).unwrap().project(point.into()).unwrap())
    }

    fn mouse(&mut self, button: PointerButton, pressed: bool, pos: Pos2, modifiers: Modifiers) {
        self.event(Event::ModifiersChanged(modifiers));
        self.hover_at(pos);
        self.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.settle();
    }

    fn sweep_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.mouse(button, true, from, modifiers);
        self.hover_at(from.lerp(to, 0.5));
        self.mouse(button, false, to, modifiers);
        self.event(Event::ModifiersChanged(Modifiers::NONE));
    }

    fn sweep(&mut self, from: Pos2, to: Pos2) {
        self.sweep_with(LEFT, Modifiers::NONE, from, to);
    }

    fn tap_on(&mut self, name: &str, modifiers: Modifiers) {
        let at = self.seen(self.spot_of(name));
        self.sweep_with(LEFT, modifiers, at, at);
    }

    fn tap_key(&mut self, key: Key) {
        self.key_press(key);
        self.settle();
    }

    fn undo_label(&self) -> Option<String> {
        self.editor().undo_labels()[0].map(str::to_owned)
    }
}
