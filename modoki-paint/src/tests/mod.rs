mod picking;
mod pointer;
mod views;

use glam::{DVec2, dvec2};
use modoki_ecs::{Bundle, ChildOf, Entity};
use modoki_frame::{App, Viewport};
use modoki_input::InputPlugin;
use modoki_transform::Transform;

use crate::*;

fn app() -> App {
    let mut app = App::new();
    app.add_plugin(InputPlugin)
        .add_plugin(PaintPlugin)
        .insert_resource(Viewport::new(400.0, 200.0));
    app
}

fn spawn(app: &mut App, bundle: impl Bundle, x: f64, y: f64) -> Entity {
    app.world_mut().spawn((bundle, Transform::from_xyz(x, y, 0.0)))
}

/// 40 units a side.
fn square() -> Renderable2D {
    Renderable2D::new(Sprite::Square)
}
