//! The pause menu is a focus scope, so the UI itself closes it on `cancel`.

use modoki::input::InputEvent;
use modoki::prelude::*;

use crate::run::{Run, Stage};

const SCOPE: &str = "paused";

pub(crate) fn plugin(app: &mut App) {
    app.add_system(Priority::GAME, pause);
}

fn pause(input: Res<Input>, run: Res<Store<Run>>, mut ui: ResMut<Ui>, mut time: ResMut<Time>) {
    let is_asked = input.pressed("pause");
    let has_left = input.events().contains(&InputEvent::FocusLost);
    match ui.scope() {
        "" if run.stage == Stage::Playing && (is_asked || has_left) => ui.push_scope(SCOPE),
        SCOPE if is_asked => ui.pop_scope(),
        _ => {}
    }
    time.scale = if run.stage == Stage::Playing && !ui.scope().is_empty() { 0.0 } else { 1.0 };
}
