//! The camera, and the scenery that lags behind it.

use modoki::math;
use modoki::prelude::*;

use crate::hero::Hero;

/// Seconds in which the camera makes up about two thirds of its way, across and down.
const LAG: DVec2 = DVec2::new(0.3, 0.2);
/// From the hero to where the camera aims, when it faces right.
const LEAD: DVec2 = DVec2::new(150.0, -10.0);

/// Keeps a camera on the hero, and its view inside these edges.
#[derive(Component, Clone, Default)]
struct Follow {
    #[field(parts(x = "left", y = "top"))]
    min: DVec2,
    #[field(parts(x = "right", y = "bottom"))]
    max: DVec2,
}

/// A layer of scenery. This sets its position, so the pictures go on its children.
#[derive(Component, Clone, Default)]
struct Parallax {
    /// How fast it passes by: 0 is the sky, and 1 the level.
    #[field(range = 0.0..=2.0)]
    rate: f64,
}

pub(crate) fn plugin(app: &mut App) {
    app.register::<Follow>().register::<Parallax>();
    app.add_system(Priority::LATE_UPDATE, follow)
        .add_system(Priority::LATE_UPDATE, shift_layers.after(follow));
}

fn follow(
    mut cameras: Query<(&Follow, &Camera2D, &mut Transform), Without<Hero>>,
    heroes: Query<(&Transform, &Renderable2D), With<Hero>>,
    viewport: Res<Viewport>,
    time: Res<Time>,
) {
    let Ok((hero, look)) = heroes.single() else { return };
    let lead = if look.flip_x { LEAD.with_x(-LEAD.x) } else { LEAD };
    let share = LAG.map(|lag| 1.0 - math::exp(-time.delta / lag));
    for (edges, camera, mut pose) in &mut cameras {
        // The camera fits its height to the window's.
        let aspect = viewport.width / viewport.height.max(1.0);
        let half_view = DVec2::new(aspect, 1.0) * camera.reference_size.y / 2.0;
        let inside = |point: DVec2| point.min(edges.max - half_view).max(edges.min + half_view);
        let (here, aim) = (inside(pose.position.truncate()), hero.position.truncate() + lead);
        pose.position = (here + (inside(aim) - here) * share).extend(0.0);
    }
}

fn shift_layers(
    mut layers: Query<(&Parallax, &mut Transform), Without<Camera2D>>,
    cameras: Query<&Transform, With<Camera2D>>,
) {
    let Ok(camera) = cameras.single() else { return };
    for (layer, mut pose) in &mut layers {
        pose.position = camera.position * (1.0 - layer.rate);
    }
}
