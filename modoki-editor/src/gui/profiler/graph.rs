//! Recent frames as bars.

use std::time::Duration;

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::milliseconds;
use crate::gui::rows::paint_hint;
use crate::gui::theme;
use crate::stage::{FrameTime, MOST_FRAMES};

const FRAME_AT_60: Duration = Duration::from_micros(16_667);

/// Fills `ui`. The newest frame is on the right.
pub(super) fn graph(ui: &mut Ui, frames: &[FrameTime]) {
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let (painter, font) = (ui.painter_at(room), FontId::proportional(11.0));
    painter.rect_filled(room, 4, theme::SUNKEN);
    let Some(longest) = frames.iter().map(|frame| frame.whole).max() else {
        return paint_hint(ui, room, "Play to see the game's frames.");
    };
    let label = || format!("The last {} frames", frames.len());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, label()));

    // The scale goes in steps, so that the bars hold still.
    let steps = (longest.div_duration_f32(FRAME_AT_60).ceil() as u32).clamp(2, 1 << 16);
    let (top, plot) = (FRAME_AT_60 * steps.next_power_of_two(), room.with_min_y(room.top() + 20.0));
    let height_of = |time: Duration| plot.bottom() - plot.height() * time.div_duration_f32(top);
    let width = plot.width() / MOST_FRAMES as f32;
    let left_of = |at: usize| plot.right() - (frames.len() - at) as f32 * width;
    let pointed =
        response.hover_pos().and_then(|at| (0..frames.len()).rfind(|it| left_of(*it) <= at.x));
    for (at, frame) in frames.iter().enumerate() {
        let whole = if pointed == Some(at) { theme::PREFAB } else { theme::SELECTED };
        for (time, color) in [(frame.whole, whole), (frame.ticks, theme::ACCENT)] {
            let corner = pos2(left_of(at), height_of(time).min(plot.bottom() - 1.0));
            painter.rect_filled(
                Rect::from_min_max(corner, pos2(corner.x + width, plot.bottom())),
                0,
                color,
            );
        }
    }
    for time in [FRAME_AT_60, top] {
        painter.hline(
            plot.x_range(),
            height_of(time),
            Stroke::new(1.0_f32, theme::FAINT.gamma_multiply(0.5)),
        );
    }
    let scale = format!("{:.0} ms", milliseconds(top));
    painter.text(
        plot.left_top() + vec2(4.0, 1.0),
        Align2::LEFT_TOP,
        scale,
        font.clone(),
        theme::FAINT,
    );
    if steps <= 4 {
        let at = pos2(plot.left() + 4.0, height_of(FRAME_AT_60));
        painter.text(at, Align2::LEFT_BOTTOM, "60 fps", font.clone(), theme::FAINT);
    }

    let shown = pointed.map_or(frames, |at| &frames[at..=at]);
    let mean = |of: fn(&FrameTime) -> Duration| {
        milliseconds(shown.iter().map(of).sum::<Duration>()) / shown.len() as f64
    };
    let ticks = format!("Ticks {:.2} ms", mean(|frame| frame.ticks));
    let corner = room.left_top() + vec2(6.0, 4.0);
    let taken = painter.text(corner, Align2::LEFT_TOP, ticks, font.clone(), theme::ACCENT);
    let whole = format!("Frame {:.1} ms", mean(|frame| frame.whole));
    painter.text(taken.right_top() + vec2(12.0, 0.0), Align2::LEFT_TOP, whole, font, theme::PREFAB);
}
