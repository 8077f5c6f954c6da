use modoki_assets::AssetOwner;
use modoki_ecs::{AssetRef, Guid};
use modoki_paint::__private::{Content, ImageBox, RoundedRect};
use modoki_paint::{BlendMode, Camera2D, ImageMode, Rect, SpriteImage};

use super::overlay::EVERYWHERE;
use super::*;
use crate::pipelines::Shading;
use crate::plan::Source;

const NEAREST: &str = r#"{ "texture": { "filter": "nearest" } }"#;
/// For a texture of 16 by 8, as if that were a half-size copy of the sheet.
const HALVES: &str = r#"{ "spriteSheet": { "width": 32, "height": 16 }, "sprites": [
    { "name": "left", "rect": { "x": 0, "y": 0, "w": 16, "h": 16 } },
    { "name": "right", "rect": { "x": 16, "y": 0, "w": 16, "h": 16 } } ] }"#;

fn opaque(color: u32) -> [u8; 4] {
    (color << 8 | 0xff).to_be_bytes()
}

fn halves(x: u32, _: u32) -> [u8; 4] {
    opaque(if x < 8 { RED } else { GREEN })
}

/// A flag of 16 by 8 that shows which way it is turned.
fn flag(x: u32, y: u32) -> [u8; 4] {
    match (x, y) {
        (0..5, 0..4) => opaque(0xf0d040),
        (13.., 3..5) => [0; 4],
        _ => opaque(if y % 4 < 2 { 0xe05040 } else { WHITE }),
    }
}

impl Stage {
    pub(super) fn write_png(
        &mut self,
        path: &str,
        (width, height): (u32, u32),
        sidecar: &str,
        pixel: impl Fn(u32, u32) -> [u8; 4],
    ) {
        let samples: Vec<_> =
            (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        self.files.insert(path, bytes);
        self.files.insert(format!("{path}.meta.json"), sidecar);
        self.settle_assets();
    }

    pub(super) fn settle_assets(&mut self) {
        let mut assets = self.world().resource_mut::<Assets>().unwrap();
        while {
            drop(assets.poll());
            assets.is_busy()
        } {}
    }

    fn load(&mut self, path: &str) -> AssetRef<SpriteImage> {
        let found = self.world().resource::<Assets>().unwrap().manifest().reference(path);
        let sprite = found.unwrap_or_else(|_| Guid::derive(path).into());
        self.world().resource::<AssetOwner>().unwrap().acquire(&sprite);
        self.settle_assets();
        sprite
    }

    fn image(&mut self, path: &str, half_width: f64, half_height: f64) -> Renderable2D {
        shape(Sprite::Image(self.load(path)), WHITE, half_width, half_height)
    }
}

#[test]
fn the_narrow_shaders_of_large_batches_give_the_same_pixels() {
    for narrow in [Shading::Squares, Shading::WholeImages] {
        let mut stage = Stage::new(160, 100);
        stage.write_png("flag.png", (16, 8), "{}", flag);
        let look = if narrow == Shading::Squares {
            square(RED, 1.0)
        } else {
            stage.image("flag.png", 1.0, 1.0)
        };
        for at in 0..1000_u32 {
            let half_size = [0.3, 1.0, 2.5][at as usize % 3];
            let look = look.clone().with_half_size([half_size; 2]).with_opacity(0.8);
            let sprite = stage.add(look, f64::from(at % 40) * 4.1, f64::from(at / 40) * 4.1);
            stage.world().get_mut::<Transform>(sprite).unwrap().rotation.z = f64::from(at % 2);
        }
        let shaded = |stage: &mut Stage, wanted| matches!(stage.kept().plan.draws[0].source, Source::Scene(_, it) if it == wanted);
        let quick = stage.frame();
        assert!(shaded(&mut stage, narrow) && red_area(&quick) > 2000.0);
        stage.add(shape(Sprite::Circle, RED, 1.0, 1.0), -5.0, 0.0);
        let general = stage.frame();
        assert!(shaded(&mut stage, Shading::Any));
        let [quick, general] = [&quick, &general].map(|it| it.pixels().as_flattened());
        assert!(quick.iter().zip(general).all(|(a, b)| a.abs_diff(*b) <= 1));
    }
}

#[test]
fn images_look_right() {
    let mut stage = Stage::new(288, 112);
    stage.write_png("smooth.png", (16, 8), "{}", flag);
    stage.write_png("sharp.png", (16, 8), NEAREST, flag);
    stage.add(shape(Sprite::Square, 0x204068, 144.0, 56.0), 144.0, 56.0);
    let (smooth, sharp) =
        (stage.image("smooth.png", 24.0, 24.0), stage.image("sharp.png", 24.0, 24.0));
    let missing = stage.image("missing.png", 24.0, 24.0);
    let fitted = sharp.clone().with_keep_aspect(true);
    let cells = [
        smooth,
        sharp.clone(),
        fitted.clone().with_flip_x(true),
        fitted.clone().with_flip_y(true).with_pivot([0.5, 1.0]),
        missing,
        sharp.clone().with_color(Color::rgb(0x40ff80)).with_opacity(0.6),
        sharp.clone().with_blend_mode(BlendMode::Add).with_opacity(0.5),
        sharp.clone().with_blend_mode(BlendMode::Multiply),
        sharp.with_blend_mode(BlendMode::Screen),
        fitted,
    ];
    let cells = (0..).zip(cells).map(|(at, cell)| {
        stage.add(cell, f64::from(at % 5 * 56 + 32), f64::from(at / 5 * 54 + 29))
    });
    let turned = cells.fold(None, |_, entity| Some(entity)).unwrap();
    stage.world().get_mut::<Transform>(turned).unwrap().rotation.z = 0.4;
    assert_golden(&stage.frame(), "images");
}

#[test]
fn the_four_modes_and_nine_slices_look_right() {
    let mut stage = Stage::with_list(300, 110);
    stage.write_png("flag.png", (16, 8), NEAREST, flag);
    let sidecar = r#"{ "border": { "l": 4, "r": 4, "t": 4, "b": 4, "scale": 3 } }"#;
    stage.write_png("frame.png", (12, 12), sidecar, |x, y| {
        opaque([0x304058, 0x40a0f0, 0xf0d040][usize::from(x / 4 != 1) + usize::from(y / 4 != 1)])
    });
    let (flag, frame) = (stage.load("flag.png"), stage.load("frame.png"));
    let boxes = [
        (&flag, ImageMode::Cover, Rect::new(6.0, 6.0, 48.0, 48.0), 0.0),
        (&flag, ImageMode::Contain, Rect::new(66.0, 6.0, 48.0, 48.0), 0.0),
        (&flag, ImageMode::Fill, Rect::new(126.0, 6.0, 48.0, 48.0), 0.0),
        (&flag, ImageMode::None, Rect::new(186.0, 6.0, 48.0, 48.0), 0.0),
        (&flag, ImageMode::Fill, Rect::new(246.0, 6.0, 48.0, 48.0), 16.0),
        (&frame, ImageMode::None, Rect::new(6.3, 62.6, 170.5, 41.2), 0.0),
        (&frame, ImageMode::Cover, Rect::new(186.0, 74.0, 100.0, 16.0), 0.0),
    ];
    for (sprite, mode, rect, radius) in boxes {
        let image =
            ImageBox { sprite: sprite.clone(), shape: RoundedRect::new(rect, radius), mode };
        stage.paint(Content::Image(image), EVERYWHERE, 1.0);
    }
    assert_golden(&stage.frame(), "image_boxes");
}

#[test]
fn tiles_of_an_atlas_neither_bleed_nor_leave_seams_at_any_zoom() {
    let mut stage = Stage::new(24, 24);
    stage.write_png("tiles.png", (16, 8), HALVES, halves);
    let tile = stage.image("tiles.png#left", 4.0, 4.0);
    for at in 0..400 {
        stage.add(tile.clone(), f64::from(at % 20 * 8), f64::from(at / 20 * 8));
    }
    let camera = stage.add(Camera2D::default(), 76.3, 75.85);
    for zoom in [0.17, 0.7, 1.0, 3.3, 41.0] {
        stage.world().get_mut::<Camera2D>(camera).unwrap().zoom = zoom;
        assert!(stage.frame().pixels().iter().all(|&pixel| pixel == opaque(RED)), "zoom {zoom}");
    }
}

#[test]
fn transparent_pixels_lend_no_colour_and_a_small_image_is_averaged() {
    let mut stage = Stage::new(16, 4);
    stage
        .write_png("edge.png", (2, 1), "{}", |x, _| [[255, 0, 0, 255], [0, 255, 0, 0]][x as usize]);
    stage.write_png("fine.png", (64, 64), "{}", |x, _| {
        opaque(if x % 8 < 2 { WHITE } else { BLACK })
    });
    let (edge, fine) = (stage.image("edge.png", 4.0, 2.0), stage.image("fine.png", 2.0, 2.0));
    stage.add(edge, 4.0, 2.0);
    stage.add(fine, 12.0, 2.0);
    assert_pixels(
        &stage.frame(),
        &[(1, 1, RED), (3, 1, 0x9f0000), (7, 1, BLACK), (11, 1, 0x404040)],
    );
}

#[test]
fn a_texture_is_scaled_down_to_fit_replaced_when_it_changes_and_freed_with_its_asset() {
    let mut stage = Stage::new(8, 8);
    stage.kept().images.largest_side = 5;
    stage.write_png("tiles.png", (16, 8), HALVES, halves);
    let right = stage.image("tiles.png#right", 4.0, 4.0);
    stage.add(right, 4.0, 4.0);
    assert_pixels(&stage.frame(), &[(0, 0, GREEN), (7, 7, GREEN)]);
    assert_eq!(stage.kept().images.sizes(), [(4, 2)]);

    stage.write_png("tiles.png", (2, 1), HALVES, |_, _| opaque(BLUE));
    assert_pixels(&stage.frame(), &[(4, 4, BLUE)]);
    assert_eq!(stage.kept().images.sizes(), [(2, 1)]);

    stage.world().remove_resource::<AssetOwner>();
    stage.settle_assets();
    assert_pixels(&stage.frame(), &[(4, 4, BLACK)]);
    assert_eq!(stage.kept().images.sizes(), []);
}

#[test]
fn a_hundred_thousand_moving_sprites_of_one_atlas_take_one_draw_call() {
    let mut stage = Stage::new(401, 250);
    stage.write_png("tiles.png", (16, 8), HALVES, halves);
    let dots = ["tiles.png#left", "tiles.png#right"].map(|path| stage.image(path, 0.5, 0.5));
    stage.world().spawn_batch((0..100_000).map(|at| {
        let place = Transform::from_xyz(f64::from(at % 400) - 0.5, f64::from(at / 400) + 0.5, 0.0);
        (dots[at as usize % 2].clone(), place)
    }));
    for [even, odd] in [[RED, GREEN], [GREEN, RED]] {
        for mut transform in stage.world().query_mut::<&mut Transform>() {
            transform.position.x += 1.0;
        }
        let image = stage.frame();
        assert_pixels(&image, &[(2, 0, even), (399, 249, odd)]);
        assert_eq!((red_area(&image), stage.kept().scene.batches.list.len()), (50_000.0, 1));
    }
    assert_eq!(stage.stats_of_next_frame().bytes_uploaded, 0);
}

#[test]
fn a_tiled_image_repeats_a_whole_number_of_times_inside_its_border() {
    const FRAMED: &str =
        r#"{ "texture": { "filter": "nearest" }, "border": { "l": 2, "r": 2, "t": 0, "b": 0 } }"#;
    let mut stage = Stage::new(64, 48);
    stage.write_png("plain.png", (16, 8), NEAREST, halves);
    stage.write_png("framed.png", (16, 8), FRAMED, |x, y| match x {
        2..14 => halves(x, y),
        _ => opaque(BLUE),
    });
    let plain = stage.image("plain.png", 30.0, 4.0).with_tile_scale(1.0);
    let framed = stage.image("framed.png", 28.0, 8.0).with_tile_scale(2.0);
    stage.add(plain.clone(), 30.0, 4.0);
    stage.add(plain.clone().with_flip_x(true), 30.0, 14.0);
    stage.add(framed, 28.0, 30.0);
    let picture = stage.frame();
    // Four repeats of 15 pixels fit where 3.75 of 16 would.
    assert_pixels(
        &picture,
        &[(1, 4, RED), (14, 4, GREEN), (15, 4, RED), (59, 4, GREEN), (60, 4, BLACK)],
    );
    assert_pixels(&picture, &[(1, 14, GREEN), (59, 14, RED)]);
    let row = [(3, BLUE), (4, RED), (27, GREEN), (28, RED), (51, GREEN), (52, BLUE), (56, BLACK)];
    assert_pixels(&picture, &row.map(|(x, color)| (x, 30, color)));

    for odd in ODD_NUMBERS {
        stage.add(plain.clone().with_tile_scale(odd), 30.0, 44.0);
        stage.add(plain.clone().with_half_size([odd, 2.0]), 30.0, 44.0);
    }
    assert_pixels(&stage.frame(), &[(1, 4, RED)]);
}

#[test]
fn a_slice_that_is_drawn_small_is_averaged() {
    const SLICED: &str =
        r#"{ "sprites": [{ "name": "most", "rect": { "x": 0, "y": 0, "w": 32, "h": 32 } }] }"#;
    let mut stage = Stage::new(8, 8);
    // One sample from the middle of each four columns would see none of the red.
    stage.write_png("lines.png", (40, 32), SLICED, |x, _| {
        opaque(if x % 4 == 0 { RED } else { BLACK })
    });
    let small = stage.image("lines.png#most", 4.0, 4.0);
    stage.add(small, 4.0, 4.0);
    assert_pixels(&stage.frame(), &[(3, 3, 0x400000)]);
}
