//! Moves every sprite once for each frame that is drawn, and prints what a frame took.

#[path = "../../workload.rs"]
mod workload;

use modoki::frame::{Frame, FramePriority};
use modoki::gpu::FrameStats;
use modoki::prelude::*;
use workload::{SPRITES, Stopwatch, WINDOW, dots, step};

/// A tick must fall into every frame. Those beyond the first move nothing.
const TICKS_A_SECOND: u32 = 500;

#[derive(Component)]
struct Velocity([f32; 2]);

/// A resource: whether this frame's move is still to be made.
struct IsDue(bool);

fn fly(mut sprites: Query<(&mut Transform, &Velocity)>, mut is_due: ResMut<IsDue>) {
    if !std::mem::take(&mut is_due.0) {
        return;
    }
    for (mut transform, Velocity([x, y])) in &mut sprites {
        let position = &mut transform.position;
        position.x = step(position.x as f32, *x, WINDOW[0]).into();
        position.y = step(position.y as f32, *y, WINDOW[1]).into();
    }
}

fn set_up(app: &mut App) {
    let window = WindowSettings::default().with_width(WINDOW[0]).with_height(WINDOW[1]);
    app.insert_resource(window.with_vsync(false)).set_target_fps(0);
    app.insert_resource(IsDue(true)).add_system(Priority::GAME, fly);
    app.world_mut().resource_or_default::<Time>().set_tick_rate(TICKS_A_SECOND);
    app.world_mut().spawn_batch(dots().map(|dot| {
        let ([x, y], [red, green, blue]) = (dot.position, dot.color);
        let color = Color::rgb(u32::from_be_bytes([0, red, green, blue]));
        let pixel = Renderable2D::new(Sprite::Square).with_half_size([0.5; 2]).with_color(color);
        (pixel, Transform::from_xyz(x.into(), y.into(), 0.0), Velocity(dot.velocity))
    }));

    let mut stopwatch = Stopwatch::default();
    app.add_frame_callback("lap", FramePriority(i32::MAX), move |world: &mut World, _: &Frame| {
        world.insert_resource(IsDue(true));
        if stopwatch.lap() {
            let sent = world.resource::<FrameStats>().map_or(0, |stats| stats.bytes_uploaded);
            assert!(sent >= 32 * SPRITES as u64, "the last frame did not draw every sprite anew");
            let positions = world.query::<&Transform>().into_iter();
            let positions = positions.map(|it| [it.position.x as f32, it.position.y as f32]);
            let state = world.resource::<Store<GameState>>().expect("the engine adds it");
            stopwatch.report(positions, &state.renderer);
            world.resource_or_default::<Actions>().raise("engine.quit");
        }
    });
}

fn main() -> ExitCode {
    modoki::run(Game::new("sprites").setup(set_up))
}
