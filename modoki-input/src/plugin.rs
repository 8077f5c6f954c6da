use modoki_ecs::{Res, ResMut, Warnings};
use modoki_frame::{App, IntoSystemConfig, Plugin, Priority};

use crate::{Bindings, Input, InputQueue, TextEntry};

/// Adds the resources [`Input`], [`InputQueue`], [`Bindings`] and [`TextEntry`], keeping any that
/// are there, and two systems:
///
/// | name | priority | does |
/// |---|---|---|
/// | `engine.input` | 50 | drains the queue |
/// | `engine.inputSettle` | 200 | warns of unknown names; ends presses while the app is not playing |
#[derive(Clone, Copy, Debug, Default)]
pub struct InputPlugin;

impl Plugin for InputPlugin {
    fn build(self, app: &mut App) {
        let world = app.world_mut();
        world.resource_or_default::<Input>();
        world.resource_or_default::<InputQueue>();
        world.resource_or_default::<Bindings>();
        world.resource_or_default::<TextEntry>();
        app.add_system(Priority::INPUT, drain.named("engine.input"))
            .add_system(Priority::TRANSFORM, settle.named("engine.inputSettle"));
    }
}

fn drain(mut input: ResMut<Input>, mut queue: ResMut<InputQueue>, bindings: Res<Bindings>) {
    input.tick(&mut queue, &bindings, bindings.is_changed());
}

fn settle(mut input: ResMut<Input>, bindings: Res<Bindings>, warnings: &Warnings) {
    input.settle(&bindings, warnings);
}
