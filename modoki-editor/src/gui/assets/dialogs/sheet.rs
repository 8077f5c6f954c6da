//! A sprite sheet as a dialog shows it, beside the dialog's own controls.

use egui::{
    Color32, ColorImage, Pos2, Rect, Response, Role, Sense, TextureHandle, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};
use modoki::tasks::{Pool, Task};

use crate::editor::Editor;
use crate::gui::assets::thumbnails::images::{decode, shrunk, upload};
use crate::gui::rows::paint_hint;
use crate::gui::theme;

/// The longest side that every device takes.
const MOST_PIXELS: u32 = 2048;
const CONTROLS_WIDTH: f32 = 230.0;
pub(super) const DIALOG_WIDTH: f32 = 760.0;

pub(super) enum Sheet {
    Loading(Task<Result<(ColorImage, [u32; 2]), String>>),
    /// With the size of the file's image, which may be larger than the texture.
    Loaded(TextureHandle, [u32; 2]),
    Broken(String),
}

impl Sheet {
    pub(super) fn load(path: &str, editor: &Editor, pool: &Pool) -> Self {
        let file = editor.root().join(path);
        Self::Loading(pool.spawn(|_| async move {
            let texture = decode(&file)?;
            let size = [texture.width(), texture.height()];
            Ok((shrunk(&texture, [0, 0, size[0], size[1]], MOST_PIXELS), size))
        }))
    }

    pub(super) fn size(&self) -> Option<[u32; 2]> {
        match self {
            Self::Loaded(_, size) => Some(*size),
            _ => None,
        }
    }

    /// Takes the left of a row. Once the image is there, the response covers just that.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Response> {
        if let Self::Loading(task) = self {
            ui.ctx().request_repaint();
            match task.take().map(|outcome| outcome.map_err(|panic| panic.to_string()).flatten()) {
                Some(Ok((image, size))) => {
                    *self = Self::Loaded(upload(ui.ctx(), image, true), size)
                }
                Some(Err(fault)) => *self = Self::Broken(fault),
                None => {}
            }
        }
        let height = (ui.ctx().content_rect().height() - 200.0).clamp(120.0, 400.0);
        let width = (ui.available_width() - CONTROLS_WIDTH).max(80.0);
        let (id, room) = ui.allocate_space(vec2(width, height));
        ui.painter().rect_filled(room, 4, theme::SUNKEN);
        ui.add_space(6.0);
        match self {
            Self::Loading(_) => paint_hint(ui, room, "Loading…"),
            Self::Broken(fault) => paint_hint(ui, room, fault),
            Self::Loaded(..) => {}
        }
        let place =
            self.paint(ui, room.shrink(8.0), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)))?;
        let response = ui.interact(place, id.with("sheet"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The sheet"));
        Some(response)
    }

    /// Fits a part, in fractions of the image, into `room`. Returns where it went.
    pub(super) fn paint(&self, ui: &Ui, room: Rect, part: Rect) -> Option<Rect> {
        let Self::Loaded(texture, [width, height]) = self else { return None };
        let pixels = (part.size() * vec2(*width as f32, *height as f32)).max(Vec2::splat(1.0));
        let place =
            Rect::from_center_size(room.center(), pixels * (room.size() / pixels).min_elem());
        ui.painter().rect_filled(place, 0, theme::PANEL);
        ui.painter().image(texture.id(), place, part, Color32::WHITE);
        Some(place)
    }
}
