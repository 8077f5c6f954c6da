use modoki_ecs::{Active, Query, Res, World};
use modoki_frame::{App, IntoSystemConfig, PlayState, Plugin, Priority, Time};
use modoki_input::Input;

use super::dim::{Collider, Controller, Joint, OnCollision, RigidBody, SYSTEM, Settings, steering};
use super::world::{PhysicsWorld, Stage};
use crate::PhysicsLayers;

super::dim::named! {
    /// Registers one dimension's components, and steps them at [`Priority::PHYSICS`].
    #[derive(Clone, Copy, Debug, Default)]
    pub struct PhysicsPlugin as PhysicsPlugin2D or PhysicsPlugin3D;
}

impl Plugin for PhysicsPlugin {
    fn build(self, app: &mut App) {
        app.register::<Settings>().register::<RigidBody>().register::<Collider>();
        app.register::<Joint>().register::<Controller>().register::<OnCollision>();
        app.insert_resource(PhysicsWorld::default());
        app.world_mut().resource_or_default::<PhysicsLayers>();

        let name = |suffix: &str| format!("{SYSTEM}{suffix}");
        let sync = |world: &mut World| PhysicsWorld::run(world, Stage::Sync);
        let step = |world: &mut World| PhysicsWorld::run(world, Stage::Step);
        let mut last_tick = 0;
        let forget_when_stopped = move |world: &mut World| {
            let tick = world.resource().map_or(0, |time: &Time| time.tick);
            let is_ticking = std::mem::replace(&mut last_tick, tick) != tick;
            if !is_ticking && world.resource() == Some(&PlayState::Stopped) {
                world.resource_or_default::<PhysicsWorld>().forget();
            }
        };
        // The early sync lets game logic query what was spawned between two ticks. The late one
        // takes corrections in while their parents still stand where they were made.
        app.add_system(Priority::TIME + 2, sync.named(name(".early")))
            .add_system(Priority::GAME - 1, steer.named(name(".input")))
            .add_system(Priority::PHYSICS, step.named(name("")))
            .add_system(Priority::TRANSFORM - 1, sync.named(name(".late")))
            .add_system(Priority::TRANSFORM, forget_when_stopped.named(name(".stop")));
    }
}

fn steer(
    mut characters: Query<&mut Controller, Active>,
    input: Option<Res<Input>>,
    time: Res<Time>,
) {
    // A key that works a pause menu must not be waiting as a jump when the game goes on.
    let Some(input) = input.filter(|_| time.delta > 0.0) else { return };
    for mut character in characters.iter_mut().filter(|character| character.read_input) {
        let (direction, jump_buttons) = steering(&input, character.mode);
        character.set_if_different(Controller {
            direction,
            jump: character.jump || jump_buttons.iter().any(|button| input.pressed(button)),
            jump_held: jump_buttons.iter().any(|button| input.held(button)),
            ..*character
        });
    }
}
