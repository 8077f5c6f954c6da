//! A picture of the shown world in a panel. It is drawn again only when something has changed.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, emath::GuiRounding, pos2, vec2,
};
use modoki::assets::Assets;
use modoki::frame::{PlayState, Time};
use modoki::glam::DVec2;
use modoki::gpu::PixelSize;
use modoki::paint::__private::{DisplayList, TextLayouts};
use modoki::transform::WorldPoses;

use super::desk::Desk;
use super::screen::Picture;
use super::theme;
use crate::editor::Editor;
use crate::painter::Sight;

/// It differs whenever the shown world may look different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    /// The stage, and how many scenes it has been through.
    world: [u64; 2],
    assets: u64,
    content: [u64; 6],
}

impl Stamp {
    pub(super) fn of(editor: &Editor) -> Self {
        let (world, is_playing) = (editor.world(), editor.play_state() == PlayState::Playing);
        let content = [
            editor.revision(),
            world.resource().filter(|_| is_playing).map_or(0, |time: &Time| time.tick),
            world.structure_version(),
            world.resource().map_or(0, WorldPoses::version),
            world.resource().map_or(0, DisplayList::version),
            world.resource().map_or(0, TextLayouts::version),
        ];
        let assets = world.resource().map_or(0, Assets::revision);
        Self { world: [editor.shown().number, world.swap_count()], assets, content }
    }

    pub(super) fn is_of_same_world(self, other: Self) -> bool {
        self.world == other.world
    }

    pub(super) fn has_same_assets(self, other: Self) -> bool {
        self.is_of_same_world(other) && self.assets == other.assets
    }
}

#[derive(Default)]
pub(super) struct LivePicture {
    picture: Option<Picture>,
    drawn: Option<(Stamp, Sight, PixelSize, modoki::frame::Viewport)>,
    fault: Option<String>,
}

impl LivePicture {
    /// Fills `rect` with a picture that is `logical_width` of the game's pixels wide.
    pub(super) fn show(
        &mut self,
        painter: &Painter,
        desk: &mut Desk<'_>,
        rect: Rect,
        logical_width: f64,
        sight: Sight,
    ) {
        let Some(screen) = desk.screen.as_deref_mut() else { return };
        let (picture, stage) =
            (self.picture.get_or_insert_with(|| screen.new_picture()), desk.editor.shown());
        let pixels = (rect.size() * painter.pixels_per_point()).round();
        let size = PixelSize::new(pixels.x as u32, pixels.y as u32);
        // The game is drawn between its ticks too.
        let is_moving = sight == Sight::Game && stage.state() == PlayState::Playing;
        let wanted = (Stamp::of(desk.editor), sight, size, stage.viewport());
        if is_moving || self.drawn.as_ref() != Some(&wanted) {
            let outcome = picture.painter.paint(
                stage,
                &wanted.1,
                size,
                f64::from(size.width) / logical_width,
            );
            (self.drawn, self.fault) = (Some(wanted), outcome.err().map(|fault| fault.to_string()));
            #[cfg(test)]
            (desk.shared.pictures_drawn += 1);
        }
        if let Some(texture) = screen.texture_of(picture) {
            painter.image(
                texture,
                rect,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        self.fault.iter().for_each(|fault| {
            caption(painter, rect.center(), Align2::CENTER_CENTER, fault, theme::ERROR)
        });
    }
}

/// What is left of a panel below its toolbar, on whole pixels, unless that is next to nothing.
pub(super) fn take_rest(ui: &mut Ui) -> Option<Rect> {
    let mut rect = ui.available_rect_before_wrap().intersect(ui.clip_rect());
    rect.min.y -= ui.spacing().item_spacing.y;
    let rect = Some(rect.round_to_pixels(ui.pixels_per_point()))
        .filter(|it| it.size().min_elem() >= 8.0)?;
    ui.allocate_rect(rect, Sense::hover());
    Some(rect)
}

/// Small text on a dark plate, which is kept inside the view.
pub(super) fn caption(painter: &Painter, at: Pos2, align: Align2, text: &str, color: Color32) {
    let (view, margin) = (painter.clip_rect(), vec2(6.0, 3.0));
    let galley = painter.layout(
        text.to_owned(),
        FontId::proportional(12.0),
        color,
        view.width() - 4.0 * margin.x,
    );
    let size = galley.size() + 2.0 * margin;
    let corner = align.anchor_size(at, size).min.min(view.max - size).max(view.min);
    painter.rect_filled(
        Rect::from_min_size(corner, size),
        4.0,
        theme::BACKDROP.gamma_multiply(0.85),
    );
    painter.galley(corner + margin, galley, color);
}

pub(super) fn to_pos(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

pub(super) fn from_pos(point: Pos2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

pub(super) fn from_rect(rect: Rect) -> modoki::paint::Rect {
    modoki::paint::Rect::from_corners(from_pos(rect.min), from_pos(rect.max))
}
