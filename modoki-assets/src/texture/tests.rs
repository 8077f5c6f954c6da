#![cfg(test)]

use modoki_tasks::Pool;

use super::*;
use crate::{Assets, MemorySource};

fn png(width: u32, height: u32, color: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn webp(samples: &[u8; 8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image_webp::WebPEncoder::new(&mut bytes);
    encoder.encode(samples, 2, 1, image_webp::ColorType::Rgba8).unwrap();
    bytes
}

/// One block of 8 by 8 whose only coefficient, with a step of 64, lifts mid grey by 8.
fn grey_jpeg() -> Vec<u8> {
    let table = |class, symbol| [&[0xff, 0xc4, 0, 20, class, 1][..], &[0; 15], &[symbol]].concat();
    let parts: [&[u8]; 6] = [
        &[0xff, 0xd8, 0xff, 0xdb, 0, 67, 0],
        &[64; 64],
        &[0xff, 0xc0, 0, 11, 8, 0, 8, 0, 8, 1, 1, 0x11, 0],
        &table(0x00, 1),
        &table(0x10, 0),
        &[0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0, 0b0101_1111, 0xff, 0xd9],
    ];
    parts.concat()
}

#[test]
fn every_format_decodes_to_rgba() {
    let pixels = |bytes: Vec<u8>| Texture::decode(&bytes).unwrap().pixels().to_vec();
    assert_eq!(pixels(png(1, 1, png::ColorType::GrayscaleAlpha, &[7, 9])), [[7, 7, 7, 9]]);
    assert_eq!(pixels(png(1, 1, png::ColorType::Rgb, &[1, 2, 3])), [[1, 2, 3, 255]]);
    assert_eq!(pixels(webp(&[1, 2, 3, 4, 5, 6, 7, 8])), [[1, 2, 3, 4], [5, 6, 7, 8]]);
    assert_eq!(pixels(grey_jpeg()), [[136, 136, 136, 255]; 64]);
}

#[test]
fn a_side_over_the_limit_is_refused_by_name() {
    let wide = |width| {
        Texture::decode(&png(width, 1, png::ColorType::Grayscale, &vec![0; width as usize]))
    };
    assert_eq!(wide(16_384).map(|texture| texture.width()), Ok(16_384));
    assert!(wide(16_385).unwrap_err().to_string().ends_with("the limit of 16384"));
}

#[test]
fn no_cut_or_flipped_byte_panics() {
    let mut refused = 0;
    for file in [png(1, 1, png::ColorType::Rgb, &[1, 2, 3]), webp(&[9; 8]), grey_jpeg()] {
        for at in 0..file.len() {
            let mut flipped = file.clone();
            flipped[at] ^= 1;
            refused += usize::from(Texture::decode(&flipped).is_err());
            refused += usize::from(Texture::decode(&file[..at]).is_err());
        }
    }
    assert!(refused > 200, "{refused}");
}

#[test]
fn the_sidecar_sets_the_filter_and_a_broken_file_gives_the_placeholder() {
    let sidecar = br#"{ "type": "2d", "texture": { "filter": "nearest" } }"#;
    let files = MemorySource::from_iter([
        ("dot.png", png(1, 1, png::ColorType::Rgb, &[1, 2, 3])),
        ("dot.png.meta.json", sidecar.to_vec()),
        ("text.png", b"words".to_vec()),
    ]);
    let mut assets = Assets::new(files, Pool::inline());
    let owner = assets.add_loader(TextureLoader).new_owner();
    let [dot, text] =
        ["dot.png", "text.png"].map(|path| assets.manifest().reference::<Texture>(path).unwrap());
    owner.acquire(&dot);
    owner.acquire(&text);
    let warnings = assets.wait(&owner);
    assert!(
        warnings
            .iter()
            .map(|it| it.as_str())
            .any(|it| it.contains("text.png") && it.contains("not a PNG")),
        "{warnings:?}"
    );
    let dot = assets.get(&dot).unwrap();
    assert_eq!((dot.filter(), dot.has_mipmaps()), (TextureFilter::Nearest, false));
    assert_eq!(assets.get(&text), assets.placeholder());
}
