//! `render-scene`.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use modoki::frame::Viewport;
use modoki::glam::DVec2;
use modoki::gpu::{Gpu, GpuError, PixelSize};
use serde_json::{Value as Json, json};

use super::query::{Eye, PictureQuery};
use crate::editor::Editor;
use crate::painter::{Painter, Sight};
use crate::refusal::{Reason, Result};
use crate::scene_view::ViewMode;

pub(super) const DATA_URL: &str = "data:image/png;base64,";
const LARGEST_SIDE: u32 = 4096;

pub(super) fn render(
    editor: &mut Editor,
    painter: &mut Option<Painter>,
    query: &PictureQuery,
) -> Result<Json> {
    let viewport = editor.shown().viewport();
    let aspect = viewport.width / viewport.height;
    let side = |pixels: f64| (pixels.round() as u32).clamp(1, LARGEST_SIDE);
    let width = query
        .width
        .unwrap_or(side(query.height.map_or(viewport.width, |it| f64::from(it) * aspect)));
    let height = query.height.unwrap_or(side(f64::from(width) / aspect));
    if [width, height].iter().any(|side| !(1..=LARGEST_SIDE).contains(side)) {
        return Err(Reason::Invalid
            .because(format!("`width` and `height` must be from 1 to {LARGEST_SIDE}")));
    }
    let sight = match query.camera {
        Eye::Game => Sight::Game,
        Eye::Editor if editor.view.mode == ViewMode::Plane => {
            let size = DVec2::new(width.into(), height.into());
            Sight::Plane(editor.view.plane.shown(DVec2::new(viewport.width, viewport.height), size))
        }
        Eye::Editor => Sight::Orbit { orbit: editor.view.orbit, has_grid: false },
    };

    // A picture of the viewport's shape shows its layout, scaled. Any other is laid out afresh.
    let is_same_shape = (f64::from(width) / aspect - f64::from(height)).abs() < 1.0;
    let scale = if is_same_shape { f64::from(width) / viewport.width } else { 1.0 };
    if !is_same_shape && sight == Sight::Game {
        editor.shown_mut().set_viewport(Viewport::new(width.into(), height.into()));
    }
    editor.wait_for_assets();
    let mut draw = || -> Result<_, GpuError> {
        let painter = match painter {
            Some(painter) => painter,
            None => painter.insert(Painter::new(&Gpu::headless()?)),
        };
        painter.paint(editor.shown(), &sight, PixelSize::new(width, height), scale)?;
        painter.read_back()
    };
    let image = draw();
    editor.set_viewport(viewport);
    let png = image.map_err(|error| Reason::Failed.because(error))?.to_png().unwrap_or_default();
    Ok(
        json!({ "width": width, "height": height, "dataUrl": DATA_URL.to_owned() + &BASE64_STANDARD.encode(png) }),
    )
}
