//! Moves every sprite once for each frame that is drawn, and prints what a frame took.

#[path = "../../workload.rs"]
mod workload;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use workload::{Stopwatch, WINDOW, dots, step};

#[derive(Component)]
struct Velocity([f32; 2]);

fn spawn(mut commands: Commands) {
    // Its y points up, so it is turned over to show the same picture.
    let middle = Transform::from_xyz(WINDOW[0] as f32 / 2.0, WINDOW[1] as f32 / 2.0, 0.0);
    commands.spawn((Camera2d, Msaa::Off, middle.with_scale(Vec3::new(1.0, -1.0, 1.0))));
    for dot in dots() {
        let ([x, y], [red, green, blue]) = (dot.position, dot.color);
        let pixel = Sprite::from_color(Color::srgb_u8(red, green, blue), Vec2::ONE);
        commands.spawn((pixel, Transform::from_xyz(x, y, 0.0), Velocity(dot.velocity)));
    }
}

fn fly(mut sprites: Query<(&mut Transform, &Velocity)>) {
    sprites.par_iter_mut().for_each(|(mut transform, Velocity([x, y]))| {
        let position = &mut transform.translation;
        position.x = step(position.x, *x, WINDOW[0]);
        position.y = step(position.y, *y, WINDOW[1]);
    });
}

fn lap(
    mut stopwatch: Local<Stopwatch>,
    sprites: Query<&Transform, With<Velocity>>,
    adapter: Res<RenderAdapterInfo>,
    mut exit: MessageWriter<AppExit>,
) {
    if stopwatch.lap() {
        let positions = sprites.iter().map(|it| it.translation.truncate().into());
        stopwatch.report(positions, &format!("{} ({})", adapter.name, adapter.backend));
        exit.write(AppExit::Success);
    }
}

fn main() -> AppExit {
    let window = Window {
        resolution: WindowResolution::new(WINDOW[0], WINDOW[1]),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // Otherwise frames that draw nothing could be counted.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    App::new()
        .add_plugins(plugins)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, spawn)
        .add_systems(Update, fly)
        .add_systems(Last, lap)
        .run()
}
