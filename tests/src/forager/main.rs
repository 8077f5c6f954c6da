//! The forager as a program, with frames of uneven length and a thread that writes to its store.

mod game;

use std::thread::{sleep, spawn};
use std::time::Duration;

use modoki::UiLayer;
use modoki::frame::{Frame, FramePriority};
use modoki::gpu::unstable::{GpuExt, wgpu};
use modoki::gpu::{GpuError, Layer, LayerFrame};
use modoki::input::InputEvent;
use modoki::model::Postprocessor;
use modoki::prelude::*;

fn unsettle(app: &mut App) {
    let writer = app.world_mut().resource_or_default::<Store<game::Diary>>().writer();
    spawn(move || {
        while writer.update(|diary| diary.weather += 1) {
            sleep(Duration::from_millis(23));
        }
    });
    // Some frames get no tick, and some get several.
    app.set_target_fps(0).add_frame_callback("stutter", FramePriority(50), |_, frame: &Frame| {
        if !frame.is_step {
            sleep(Duration::from_millis([0, 0, 3, 45, 0, 11, 70][frame.index as usize % 7]));
        }
    });
}

/// Destroys the GPU device when Delete is pressed, as a crash of the driver would.
#[derive(Default)]
struct Saboteur {
    is_armed: bool,
}

impl Layer for Saboteur {
    fn name(&self) -> &str {
        "saboteur"
    }

    fn draw(&mut self, _: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        if self.is_armed {
            frame.gpu.device().destroy();
            // Unlike a real loss, this one is reported only when the device is polled.
            _ = frame.gpu.device().poll(wgpu::PollType::wait_indefinitely());
        }
        Ok(())
    }
}

impl UiLayer for Saboteur {
    fn input(&mut self, event: &InputEvent, _: &World, _: &mut Actions) -> bool {
        self.is_armed |= *event == InputEvent::key(Key::Delete, true);
        false
    }
}

fn main() -> ExitCode {
    let game = match std::env::var_os("FORAGER_LOSES_ITS_DEVICE") {
        Some(_) => game::game().ui_layer(Saboteur::default),
        None => game::game(),
    };
    modoki::run(game.setup(unsettle).setup(|app| {
        app.add_plugin(Postprocessor::new("spinning", |draft| {
            let root = draft.root();
            Ok(draft.world_mut().insert(root, Rotate3D::default())?)
        }));
    }))
}
