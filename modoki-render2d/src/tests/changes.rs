//! A renderer that follows edits shows what a new one would, and visits only what changed.

use modoki_frame::Rng;
use modoki_paint::{BlendMode, Path2D, Text2D};

use super::*;
use crate::scene::Instance;

impl Stage {
    /// The frame as a renderer draws it that has seen none before.
    pub(super) fn draw_afresh(&mut self) -> Image {
        let following = std::mem::replace(&mut self.renderer, Renderer2D::new());
        let image = self.draw();
        self.renderer = following;
        image
    }

    fn visits_of_next_frame(&mut self) -> usize {
        self.frame();
        self.kept().scene.visited
    }
}

fn wedge(size: usize) -> Path2D {
    Path2D::filled(format!("M 0 0 L {size} 0 L 0 {size} Z").parse().unwrap(), Color::WHITE)
}

#[test]
fn a_frame_visits_only_the_entities_that_changed() {
    let mut stage = Stage::new(64, 64);
    let mut add = |at| stage.add(square(RED, 1.0), f64::from(at % 64), f64::from(at / 64));
    let sprites: Vec<_> = (0..3000).map(&mut add).collect();
    let label = stage.add((Text2D::new("10"), wedge(9)), 30.0, 30.0);
    assert_eq!(stage.visits_of_next_frame(), 3002);
    assert_eq!(stage.visits_of_next_frame(), 0);

    stage.world().get_mut::<Transform>(sprites[0]).unwrap().position.y = 60.0;
    stage.world().get_mut::<Renderable2D>(sprites[2999]).unwrap().opacity = 0.5;
    assert_eq!(stage.visits_of_next_frame(), 2);
    assert_eq!(stage.compositor.stats().bytes_uploaded, 2 * size_of::<Instance>() as u64);
    stage.world().get_mut::<Transform>(label).unwrap().position.x = 20.0;
    assert_eq!(stage.visits_of_next_frame(), 2);

    for x in [1e6, 5.0] {
        stage.world().get_mut::<Transform>(sprites[9]).unwrap().position.x = x;
        assert_eq!(stage.visits_of_next_frame(), 1, "its slot waits for it to come back");
    }
}

#[test]
fn following_random_edits_gives_the_picture_of_starting_afresh() {
    let mut rng = Rng::new(3);
    let mut pick = |below: usize| (rng.bits() % below as u64) as usize;
    let (mut stage, mut patched_frames) = (Stage::new(48, 48), 0);
    let entities: Vec<_> = (0..24)
        .map(|index| {
            let (x, y) = (pick(48) as f64, pick(48) as f64);
            let text = Text2D::new("abc").with_font_size(12.0);
            match index % 6 {
                0 => stage.add(text, x, y),
                1 => stage.add(wedge(9), x, y),
                2 => stage.add((square(BLUE, 5.0), text), x, y),
                _ => stage.add(square(RED, 6.0).with_opacity(0.6), x, y),
            }
        })
        .collect();
    for round in 0..200 {
        let (entity, world) = (entities[pick(entities.len())], stage.world());
        let blend_mode = [BlendMode::Normal, BlendMode::Add, BlendMode::Screen][pick(3)];
        let (sprite, color) = ([Sprite::Square, Sprite::Circle][pick(2)].clone(), pick(1 << 24));
        match pick(8) {
            0 => _ = world.remove::<Transform>(entity),
            1 if world.has::<Text2D>(entity) => {
                world.get_mut::<Text2D>(entity).unwrap().text = "wxyz"[pick(4)..].into();
            }
            1 if world.has::<Path2D>(entity) => _ = world.insert(entity, wedge(5 + pick(2))),
            1 | 2 if world.has::<Renderable2D>(entity) => {
                let look = shape(sprite, color as u32, 4.0, 7.0).with_blend_mode(blend_mode);
                _ = world.insert(entity, look.with_opacity(pick(3) as f64 / 2.0));
            }
            3 => _ = world.insert(entity, Transform::from_xyz(900.0, 0.0, 0.0)),
            _ => _ = world.insert(entity, Transform::from_xyz(pick(48) as f64, 20.0, 0.0)),
        }
        let followed = stage.frame();
        patched_frames += usize::from(stage.kept().scene.visited < entities.len());
        if round % 8 == 0 {
            assert!(followed == stage.draw_afresh(), "round {round}");
        }
    }
    assert!((100..200).contains(&patched_frames), "{patched_frames} frames were patched");
}
