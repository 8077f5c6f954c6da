//! The three scenes. All of each is in view, and what moves stays so.

use modoki::ecs::Bundle;
use modoki::gpu::Layer;
use modoki::prelude::*;
use modoki_render2d::Renderer2D;
use modoki_render3d::Renderer3D;

/// Which of a scene's things move in every tick.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    /// A hundredth, which were spawned in a row and lie side by side.
    FewTogether,
    /// Every hundredth.
    FewScattered,
    All,
}

impl Motion {
    fn includes(self, index: usize, count: usize) -> bool {
        match self {
            Self::Still => false,
            Self::FewTogether => index < count / 100,
            Self::FewScattered => index.is_multiple_of(100),
            Self::All => true,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub things: &'static str,
    pub full_count: usize,
    /// In pixels.
    pub size: (u32, u32),
    /// Spawns that many things, and adds the system that moves them.
    pub set_up: fn(&mut App, usize, Motion),
    pub renderer: fn() -> Box<dyn Layer>,
}

pub const SCENES: [Scene; 3] = [
    Scene {
        things: "sprites",
        full_count: 100_000,
        size: (320, 180),
        set_up: sprites,
        renderer: || Box::new(Renderer2D::new()),
    },
    Scene {
        things: "cubes",
        full_count: 100_000,
        size: (320, 180),
        set_up: cubes,
        renderer: || Box::new(Renderer3D::new()),
    },
    Scene {
        things: "UI nodes",
        full_count: 5_000,
        size: (1280, 720),
        set_up: name_plates,
        renderer: || Box::new(Renderer2D::new()),
    },
];

/// Moves from side to side about this x.
#[derive(Component)]
struct Sways(f64);

/// Differs between any two ticks in a row, and so does the mean of two.
fn sway(time: &Time) -> f64 {
    (time.tick % 3) as f64
}

/// A place in the unit square, row by row.
fn grid(index: usize, count: usize) -> DVec2 {
    let side = count.isqrt() + 1;
    DVec2::new((index % side) as f64, (index / side) as f64) / side as f64
}

fn color(index: usize) -> Color {
    Color::rgb((index as u32).wrapping_mul(0x9e37_79b9) >> 8 | 0x404040)
}

fn place(app: &mut App, drawn: impl Bundle, at: DVec2, moves: bool) {
    let world = app.world_mut();
    let transform = Transform::from_xyz(at.x, at.y, 0.0);
    match moves {
        true => world.spawn((drawn, transform, Sways(at.x))),
        false => world.spawn((drawn, transform)),
    };
}

fn move_transforms(mut movers: Query<(&mut Transform, &Sways)>, time: Res<Time>) {
    let shift = sway(&time);
    for (mut transform, Sways(home)) in &mut movers {
        transform.position.x = home + shift;
    }
}

fn sprites(app: &mut App, count: usize, motion: Motion) {
    for index in 0..count {
        let pixel = Renderable2D::new(Sprite::Square).with_half_size([0.5; 2]);
        let at = grid(index, count) * DVec2::new(316.0, 178.0) + 1.0;
        place(app, pixel.with_color(color(index)), at, motion.includes(index, count));
    }
    app.add_system(Priority::GAME, move_transforms);
}

/// A wall of them, with one light and no shadows.
fn cubes(app: &mut App, count: usize, motion: Motion) {
    app.world_mut().spawn((Camera::default().with_fov(60.0), Transform::from_xyz(0.0, 0.0, 200.0)));
    app.world_mut().spawn((Light::default(), Transform::default()));
    for index in 0..count {
        let cube = Renderable3DPrimitive::default().with_mesh(Shape::Cube).with_size(0.5);
        let at = (grid(index, count) - 0.5) * 200.0;
        place(app, cube.with_color(color(index)), at, motion.includes(index, count));
    }
    app.add_system(Priority::GAME, move_transforms);
}

/// Each is two nodes: an anchored box, and in it a number.
fn name_plates(app: &mut App, nodes: usize, motion: Motion) {
    let (world, count) = (app.world_mut(), nodes / 2);
    for index in 0..count {
        let at = grid(index, count) * DVec2::new(1250.0, 700.0);
        let anchor = UiAnchor::at(Anchor::TopLeft).with_left(at.x).with_top(at.y);
        let plate = UiElement::default().with_background(color(index)).with_border_radius(3.0);
        let plate = match motion.includes(index, count) {
            true => world.spawn((RenderableUi, plate, anchor, Sways(at.x))),
            false => world.spawn((RenderableUi, plate, anchor)),
        };
        let number = UiElement::default().with_text(index.to_string()).with_font_size(9.0);
        world.spawn((RenderableUi, number, ChildOf(plate)));
    }
    app.add_system(
        Priority::GAME,
        |mut movers: Query<(&mut UiAnchor, &Sways)>, time: Res<Time>| {
            for (mut anchor, Sways(home)) in &mut movers {
                anchor.left = (home + sway(&time)).into();
            }
        },
    );
}
