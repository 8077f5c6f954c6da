//! Each decoder checks the size in the header before it makes room for pixels.

use std::fmt::Display;
use std::io::Cursor;

use super::{Texture, TextureError, check_size};
use crate::format::ImageFormat;

pub(super) fn decode(bytes: &[u8]) -> Result<Texture, TextureError> {
    match ImageFormat::of(bytes).ok_or(TextureError::UnknownFormat)? {
        ImageFormat::Png => png(bytes),
        ImageFormat::Jpeg => jpeg(bytes),
        ImageFormat::WebP => webp(bytes),
    }
}

fn png(bytes: &[u8]) -> Result<Texture, TextureError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    from_samples(frame.width, frame.height, &samples[..frame.buffer_size()])
}

#[cfg(not(feature = "jpeg"))]
fn jpeg(_: &[u8]) -> Result<Texture, TextureError> {
    Err(TextureError::NeedsFeature("jpeg"))
}

#[cfg(feature = "jpeg")]
fn jpeg(bytes: &[u8]) -> Result<Texture, TextureError> {
    use zune_jpeg::JpegDecoder;
    use zune_jpeg::zune_core::colorspace::ColorSpace;
    use zune_jpeg::zune_core::options::DecoderOptions;

    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let (width, height) = (width as u32, height as u32);
    check_size(width, height)?;
    from_samples(width, height, &decoder.decode().map_err(damaged)?)
}

#[cfg(not(feature = "webp"))]
fn webp(_: &[u8]) -> Result<Texture, TextureError> {
    Err(TextureError::NeedsFeature("webp"))
}

#[cfg(feature = "webp")]
fn webp(bytes: &[u8]) -> Result<Texture, TextureError> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut samples).map_err(damaged)?;
    from_samples(width, height, &samples)
}

/// Takes grey or colour, with or without alpha.
fn from_samples(width: u32, height: u32, samples: &[u8]) -> Result<Texture, TextureError> {
    check_size(width, height)?;
    let count = (width * height) as usize;
    let pixels = match (samples.len() / count, samples.len() % count) {
        (1, 0) => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        (2, 0) => samples.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect(),
        (3, 0) => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        (4, 0) => samples.as_chunks().0.to_vec(),
        _ => return Err(damaged("its pixels do not match its size")),
    };
    Ok(Texture::new(width, height, pixels))
}

fn damaged(fault: impl Display) -> TextureError {
    TextureError::Damaged(fault.to_string().trim().to_owned())
}
