//! Helpers for the tests of a layer. Each panics, with a message that says what to look at.

use std::path::Path;
use std::{env, fs};

use modoki_ecs::World;
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{Compositor, FrameStats, Gpu, Image, Layer, PixelSize};

/// A channel may be off by this much in any number of pixels: drivers round differently.
const ROUNDING: u8 = 3;
/// The share of pixels that may be off by more: drivers cover the edges of triangles differently.
const STRAY_SHARE: f64 = 0.002;

/// Opens a headless device.
///
/// # Panics
/// Without an adapter, so that a test fails in place of being skipped.
#[track_caller]
pub fn gpu() -> Gpu {
    Gpu::headless().unwrap_or_else(|error| panic!("{error}"))
}

/// How many buffers, textures and render pipelines are held on the device.
///
/// # Panics
/// In a browser, which keeps no count.
pub fn live_objects(gpu: &Gpu) -> [usize; 3] {
    let hub = gpu.instance.generate_report().expect("a native back end").hub;
    [hub.buffers, hub.textures, hub.render_pipelines].map(|report| report.num_kept_from_user)
}

/// Draws one frame of one layer at a scale factor of 1.
///
/// # Panics
/// On any error.
#[track_caller]
pub fn render(
    gpu: &Gpu,
    layer: &mut dyn Layer,
    world: &World,
    size: impl Into<PixelSize>,
) -> (Image, FrameStats) {
    let mut compositor = Compositor::new(gpu);
    let drawn = compositor.begin_frame(size, 1.0).and_then(|()| compositor.draw(layer, world));
    match drawn.and_then(|()| compositor.read_back()) {
        Ok(image) => (image, compositor.stats()),
        Err(error) => panic!("{error}"),
    }
}

/// Translates every entry point of a WGSL source to GLSL ES 300, as WebGL2 needs.
///
/// # Panics
/// If the source is invalid, has no entry point, or uses what WebGL2 lacks.
#[track_caller]
pub fn assert_fits_webgl2(name: &str, wgsl: &str) {
    if let Err(error) = translate(wgsl) {
        panic!("{name} does not fit WebGL2: {error}");
    }
}

fn translate(wgsl: &str) -> Result<(), String> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| error.emit_to_string(wgsl))?;
    if module.entry_points.is_empty() {
        return Err("it has no entry point".to_owned());
    }
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    for entry in &module.entry_points {
        let stage = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        glsl::Writer::new(String::new(), &module, &info, &options, &stage, Default::default())
            .and_then(|mut writer| writer.write())
            .map_err(|error| format!("{}: {error}", entry.name))?;
    }
    Ok(())
}

/// Compares `image` with the PNG at `golden`. With `MODOKI_BLESS=1`, writes that file instead.
///
/// # Panics
/// If more than 0.2% of the pixels differ by more than 3 in a channel. The actual picture is then
/// written to the temporary folder, and the message names it.
#[track_caller]
pub fn assert_matches_golden(image: &Image, golden: impl AsRef<Path>) {
    let golden = golden.as_ref();
    if env::var_os("MODOKI_BLESS").is_some_and(|value| value == "1") {
        return save(image, golden);
    }
    let expected = Image::read_png(golden).map_err(|error| error.to_string());
    if let Err(difference) = expected.and_then(|expected| compare(image, &expected)) {
        let actual = env::temp_dir()
            .join(format!("modoki-actual-{}", std::process::id()))
            .join(golden.file_name().unwrap_or_default());
        save(image, &actual);
        panic!(
            "{difference}\n  golden: {}\n  actual: {}\nIf the actual picture is right, run the \
             test again with MODOKI_BLESS=1.",
            golden.display(),
            actual.display(),
        );
    }
}

fn save(image: &Image, path: &Path) {
    // If the folder cannot be made, the write says so.
    let _ = path.parent().map(fs::create_dir_all);
    image.write_png(path).unwrap_or_else(|error| panic!("{error}"));
}

fn compare(actual: &Image, expected: &Image) -> Result<(), String> {
    if actual.size() != expected.size() {
        return Err(format!("the picture is {}, not {}", actual.size(), expected.size()));
    }
    let pairs = actual.pixels().iter().zip(expected.pixels());
    let total = pairs.len();
    let stray = pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > ROUNDING));
    match stray.count() {
        stray if stray as f64 <= total as f64 * STRAY_SHARE => Ok(()),
        stray => Err(format!("{stray} of {total} pixels differ by more than {ROUNDING}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_storage_buffer_does_not_fit_webgl2() {
        let shader = |space| {
            format!(
                "@group(0) @binding(0) var<{space}> color: vec4f;
                 @fragment fn shade() -> @location(0) vec4f {{ return color; }}"
            )
        };
        assert_eq!(translate(&shader("uniform")), Ok(()));
        assert!(translate(&shader("storage")).unwrap_err().starts_with("shade:"));
        assert!(translate("").is_err());
    }

    #[test]
    fn rounding_and_a_few_stray_pixels_pass_and_more_does_not() {
        let gray = |level: u8, stray: u32| {
            Image::from_fn((100, 10), |x, y| [if y == 0 && x < stray { 0 } else { level }; 4])
        };
        assert_eq!(compare(&gray(103, 2), &gray(100, 0)), Ok(()));
        assert!(compare(&gray(104, 0), &gray(100, 0)).is_err());
        assert!(compare(&gray(100, 3), &gray(100, 0)).is_err());
        assert!(compare(&Image::from_fn((10, 100), |_, _| [100; 4]), &gray(100, 0)).is_err());
    }
}
