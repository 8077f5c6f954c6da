use std::fmt;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::PixelSize;

/// The most pixels a side of an image file may have.
const MAX_SIDE: u32 = 16_384;

/// A picture in memory: 8-bit sRGB with alpha, in rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: PixelSize,
    pub(crate) rgba: Vec<u8>,
}

impl Image {
    /// An image whose pixel at (x, y) is `pixel(x, y)`.
    pub fn from_fn(size: impl Into<PixelSize>, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let size = size.into();
        let places = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
        Self { size, rgba: places.flat_map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Width and height.
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// Every pixel, as red, green, blue and alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// Red, green, blue and alpha at `x` from the left and `y` from the top.
    ///
    /// # Panics
    /// If the place is outside the image.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let size = self.size;
        assert!(x < size.width && y < size.height, "({x}, {y}) is outside an image of {size}");
        self.pixels()[y as usize * size.width as usize + x as usize]
    }

    /// Reads a PNG file of any colour type and depth.
    ///
    /// # Errors
    /// If the file cannot be read, is not a PNG, or is over 16,384 pixels a side.
    pub fn read_png(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let path = path.as_ref();
        decode(path).map_err(|cause| ImageError { verb: "read", path: path.to_owned(), cause })
    }

    /// Writes the image as an 8-bit RGBA PNG file.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write_png(&self, path: impl AsRef<Path>) -> Result<(), ImageError> {
        let path = path.as_ref();
        self.encode().and_then(|bytes| Ok(fs::write(path, bytes)?)).map_err(|cause| ImageError {
            verb: "write",
            path: path.to_owned(),
            cause,
        })
    }

    /// The bytes of a PNG file. An empty image has none.
    pub fn to_png(&self) -> Option<Vec<u8>> {
        self.encode().ok()
    }

    fn encode(&self) -> Result<Vec<u8>, Cause> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        writer.finish()?;
        Ok(bytes)
    }
}

fn decode(path: &Path) -> Result<Image, Cause> {
    let mut decoder = png::Decoder::new(Cursor::new(fs::read(path)?));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let size = PixelSize::from(reader.info().size());
    let length = reader
        .output_buffer_size()
        .filter(|_| size.width.max(size.height) <= MAX_SIDE)
        .ok_or_else(|| format!("it is {size}, and the limit is {MAX_SIDE} pixels a side"))?;
    let mut rgba = vec![0; length];
    if reader.next_frame(&mut rgba)?.color_type == png::ColorType::GrayscaleAlpha {
        let pairs = rgba.as_chunks().0.iter();
        rgba = pairs.flat_map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect();
    }
    Ok(Image { size, rgba })
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.size)
    }
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// An image file could not be read or written. The message names the file and the cause.
#[derive(Debug)]
pub struct ImageError {
    verb: &'static str,
    path: PathBuf,
    cause: Cause,
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot {} {}: {}", self.verb, self.path.display(), self.cause)
    }
}

impl std::error::Error for ImageError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_comes_back_as_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture.png");
        let image = Image::from_fn((3, 2), |x, y| [x as u8, y as u8, 200, 128]);
        image.write_png(&path).unwrap();
        assert_eq!(Image::read_png(&path).unwrap(), image);
        assert_eq!(image.pixel(2, 1), [2, 1, 200, 128]);
    }

    #[test]
    fn gray_and_rgb_files_are_widened_to_rgba() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("picture.png");
        for (color, data, expected) in [
            (png::ColorType::Grayscale, &[7][..], [7, 7, 7, 255]),
            (png::ColorType::Rgb, &[1, 2, 3], [1, 2, 3, 255]),
        ] {
            let mut encoder = png::Encoder::new(fs::File::create(&path).unwrap(), 1, 1);
            encoder.set_color(color);
            encoder.write_header().unwrap().write_image_data(data).unwrap();
            assert_eq!(Image::read_png(&path).unwrap().pixels(), [expected]);
        }
    }

    #[test]
    fn errors_name_the_file_and_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let wide = Image::from_fn((MAX_SIDE + 1, 1), |_, _| [0; 4]);
        let error = wide.write_png(folder.path().join("missing/shot.png")).unwrap_err().to_string();
        assert!(error.starts_with("cannot write") && error.contains("shot.png"), "{error}");

        let path = folder.path().join("wide.png");
        wide.write_png(&path).unwrap();
        let error = Image::read_png(&path).unwrap_err().to_string();
        assert!(error.contains("wide.png") && error.contains("16385x1"), "{error}");
    }
}
