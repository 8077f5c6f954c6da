//! The forager as a program, with frames of uneven length and a thread that writes to its store.

mod game;

use std::thread::{sleep, spawn};
use std::time::Duration;

use modoki::frame::{Frame, FramePriority};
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

fn main() -> ExitCode {
    modoki::run(game::game().setup(unsettle).setup(|app| {
        app.add_plugin(Postprocessor::new("spinning", |draft| {
            let root = draft.root();
            Ok(draft.world_mut().insert(root, Rotate3D::default())?)
        }));
    }))
}
