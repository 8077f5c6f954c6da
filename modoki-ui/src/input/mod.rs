//! Sees the player's input before the game does, and keeps what is meant for the UI.
//!
//! It works on the last tick's layout, which is what the player saw, and counts time in ticks.

mod keyboard;
mod pointer;
mod scrolling;
mod sliding;
mod target;
mod touch_controls;
mod typing;

use modoki_ecs::{Entity, Value, World};
use modoki_frame::Time;
use modoki_input::__private::CursorCover;
use modoki_input::{InputEvent, InputQueue};

pub(crate) use self::keyboard::Keyboard;
pub(crate) use self::pointer::Pointers;
pub(crate) use self::target::Target;
use crate::dispatch::Happening;
use crate::tree::Tree;
use crate::{Ui, UiEvent, UiLayout};

pub(crate) fn intercept(world: &mut World) {
    world.resource_scope(|world, queue: &mut InputQueue| {
        world.resource_scope(|world, layout: &mut UiLayout| {
            world.resource_scope(|world, ui: &mut Ui| {
                let time = world.resource::<Time>();
                let (tick, step) = time.map_or((0, 1.0 / 60.0), |time| (time.tick, time.step()));
                let mut handler = Handler { world, tree: &mut layout.tree, ui, tick, step };
                handler.drop_lost_grips();
                queue.intercept(|event| handler.takes(event));
                handler.send_touch_controls(queue);
                handler.end_tick();
                ui.pointers.hover(&layout.tree, world, false);
                *world.resource_or_default() = CursorCover(ui.blocks_pointer());
            });
        });
    });
}

struct Handler<'a> {
    world: &'a World,
    tree: &'a mut Tree,
    ui: &'a mut Ui,
    tick: u64,
    /// Seconds in a tick, whatever the time scale.
    step: f64,
}

impl Handler<'_> {
    fn takes(&mut self, event: &InputEvent) -> bool {
        self.pointer_takes(event) | self.keyboard_takes(event)
    }

    fn end_tick(&mut self) {
        self.glide();
        self.repeat_navigation();
        if let Some(editor) = &mut self.ui.editor {
            editor.idle_ticks = editor.idle_ticks.wrapping_add(1);
        }
    }

    fn report(&mut self, entity: Entity, event: UiEvent, value: Option<Value>) {
        self.ui.happenings.push(Happening { entity, event, value });
    }
}
