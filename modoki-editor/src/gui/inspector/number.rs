//! Numbers, to drag or to type. What is shown is rounded, and is never written back.

use egui::{CursorIcon, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo};
use modoki::ecs::{FieldInfo, FieldType, Value};

use super::by_type::paint_axis;
use super::change::{Edit, Phase};
use super::choosers::paint_well;
use super::form::Form;
use crate::gui::strips::{cut_left, paint_line, select_all};
use crate::gui::theme;

/// How a field's numbers are shown.
struct Scale<'a> {
    field: &'a FieldInfo,
    is_whole: bool,
}

impl Form<'_> {
    pub(super) fn number(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        of: &FieldType,
        value: &Value,
        field: &FieldInfo,
        axis: Option<usize>,
    ) {
        let (id, scale) = (self.id(), Scale { field, is_whole: *of == FieldType::Integer });
        let (number, is_mixed) = (scale.shown(value.as_f64().unwrap_or_default()), self.is_mixed());
        let in_full = match value {
            Value::Integer(whole) if !field.is_angle => whole.to_string(),
            _ => exact(number),
        };
        let in_full = Some(in_full).filter(|_| !is_mixed);

        let (has_focus, had_focus) = ui.memory_mut(|memory| {
            if ui.is_enabled() {
                memory.interested_in_focus(id, ui.layer_id());
            }
            (memory.has_focus(id), memory.had_focus_last_frame(id))
        });
        if has_focus || self.state.typing.as_ref().is_some_and(|(typed_in, _)| *typed_in == id) {
            if has_focus && !had_focus {
                select_all(ui, id, in_full.as_deref().unwrap_or_default());
            }
            let typed = self.text_box(ui, rect, id, in_full.as_deref(), false);
            return self.take_typed(typed, |text| scale.read(text));
        }

        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(in_full.clone().unwrap_or_else(|| "mixed".to_owned())),
            ..WidgetInfo::labeled(Role::SpinButton, ui.is_enabled(), &self.name)
        });
        if response.clicked() {
            response.request_focus();
            select_all(ui, id, in_full.as_deref().unwrap_or_default());
        }
        paint_well(ui, rect, &response);
        if let Some((min, max)) = scale.range().filter(|_| !is_mixed) {
            let share = ((number - min) / (max - min)).clamp(0.0, 1.0) as f32;
            let bar = rect.with_max_x(rect.left() + rect.width() * share);
            ui.painter().rect_filled(bar, 3.0, theme::SELECTED.gamma_multiply(0.75));
        }
        let width = rect.width();
        match axis {
            Some(axis) => paint_axis(ui, &mut rect, axis),
            None => _ = cut_left(&mut rect, 3.0),
        }
        cut_left(&mut rect, 2.0);
        let unit = if field.is_angle { "°" } else { "" };
        let digits = (rect.width() / 7.6) as usize;
        let text = if is_mixed {
            "—".to_owned()
        } else {
            brief(number, digits.saturating_sub(unit.len() / 2)) + unit
        };
        let color = match &self.path[..] {
            _ if is_mixed => theme::FAINT,
            [name] if self.overridden.contains(&&**name) => theme::PREFAB,
            _ => theme::TEXT,
        };
        paint_line(ui, rect, &text, color);

        let handles = [Some(response), self.handle.take().filter(|_| ui.is_enabled())];
        for handle in handles.into_iter().flatten() {
            self.drag(
                ui,
                &handle.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal),
                &scale,
                number,
                width,
            );
        }
    }

    /// Shift is ten times as fast, and Alt a tenth.
    fn drag(&mut self, ui: &Ui, handle: &Response, scale: &Scale<'_>, number: f64, width: f32) {
        let (id, held) = (handle.id, ui.input(|input| input.modifiers));
        let own = self.state.dragging.filter(|(dragged, _)| *dragged == id).map(|(_, it)| it);
        if handle.dragged_by(PointerButton::Primary) && handle.drag_delta().x != 0.0 {
            let from = own.unwrap_or(if number.is_finite() { number } else { 0.0 });
            let factor = if held.shift {
                10.0
            } else if held.alt {
                0.1
            } else {
                1.0
            };
            let speed = scale.speed(from, width) * factor;
            let to = scale.clamped(from + f64::from(handle.drag_delta().x) * speed);
            self.state.dragging = Some((id, to));
            self.drag_to(scale.stored(scale.rounded(to, speed)));
        } else if own.is_some() && !handle.dragged() {
            self.finish_drag();
        }
    }

    pub(super) fn drag_to(&mut self, value: Value) {
        self.state.last_dragged = value.clone();
        self.edit(Edit::Set(value), Phase::Ongoing);
    }

    /// Asks once more for the last value of a drag, as its final one.
    pub(super) fn finish_drag(&mut self) {
        self.state.dragging = None;
        let last = std::mem::take(&mut self.state.last_dragged);
        self.set(last);
    }
}

impl Scale<'_> {
    fn shown(&self, stored: f64) -> f64 {
        if self.field.is_angle { stored.to_degrees() } else { stored }
    }

    fn stored(&self, shown: f64) -> Value {
        let number = if self.field.is_angle { shown.to_radians() } else { shown };
        let number = self.field.min.map_or(number, |min| number.max(min));
        let number = self.field.max.map_or(number, |max| number.min(max));
        // Adding zero turns -0 into 0.
        if self.is_whole {
            Value::Integer(number.round() as i128)
        } else {
            Value::Number(number + 0.0)
        }
    }

    fn range(&self) -> Option<(f64, f64)> {
        let (min, max) = self.field.min.zip(self.field.max).filter(|(min, max)| min < max)?;
        Some((self.shown(min), self.shown(max)))
    }

    fn clamped(&self, shown: f64) -> f64 {
        let shown = self.field.min.map_or(shown, |min| shown.max(self.shown(min)));
        self.field.max.map_or(shown, |max| shown.min(self.shown(max)))
    }

    /// For each point that the pointer moves.
    fn speed(&self, number: f64, width: f32) -> f64 {
        let usual = self.field.default.as_f64().unwrap_or_default().abs();
        match (self.range(), self.field.step) {
            (Some((min, max)), _) => (max - min) / f64::from(width.max(100.0)),
            (_, Some(step)) => self.shown(step) / 4.0,
            _ if self.field.is_angle => 0.5,
            _ if usual > 0.0 && usual < 0.05 => usual / 10.0,
            _ if self.is_whole => 0.1 * number.abs().sqrt().max(1.0),
            _ => 0.03 * number.abs().sqrt().max(1.0),
        }
    }

    /// To the field's step, or else to as few digits as a drag at this speed can tell apart.
    fn rounded(&self, number: f64, speed: f64) -> f64 {
        let step = self.field.step.filter(|step| *step > 0.0).map(|step| self.shown(step));
        let step = step.unwrap_or_else(|| 10_f64.powf((speed * 2.0).log10().floor()));
        let number = (number / step).round() * step;
        exact(number).parse().unwrap_or(number)
    }

    fn read(&self, text: &str) -> Result<Value, String> {
        let text = text.trim().trim_end_matches('°');
        let is_free = self.is_whole && self.field.min.or(self.field.max).is_none();
        match (text.parse(), worked_out(text).filter(|number| number.is_finite())) {
            // A double would round it.
            (Ok(whole), _) if is_free => Ok(Value::Integer(whole)),
            (_, Some(number)) => Ok(self.stored(number)),
            (_, None) => Err(format!("`{text}` is not a number")),
        }
    }
}

/// A number, or a sum of products of numbers, such as `2 * 1.5 - 1/3`.
fn worked_out(text: &str) -> Option<f64> {
    let (mut sum, mut term, mut sign, mut start) = (0.0, 0.0, '+', 0);
    for (at, next) in text.char_indices().chain([(text.len(), '+')]) {
        let operand = text[start..at].trim();
        let is_in_number = at < text.len() && (operand.is_empty() || operand.ends_with(['e', 'E']));
        if !"+-*/".contains(next) || is_in_number {
            continue;
        }
        let number: f64 = operand.parse().ok()?;
        match sign {
            '*' => term *= number,
            '/' => term /= number,
            _ => sum += std::mem::replace(&mut term, if sign == '-' { -number } else { number }),
        }
        (sign, start) = (next, at + 1);
    }
    Some(sum + term)
}

/// Twelve digits, which leaves out the noise of turning radians into degrees.
pub(super) fn exact(number: f64) -> String {
    let number = format!("{number:.11e}").parse().unwrap_or(number) + 0.0;
    let is_plain = number == 0.0 || (1e-7..1e15).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}

/// In about `room` characters, if the whole part allows.
fn brief(number: f64, room: usize) -> String {
    if number.abs() >= 1e12 || number != 0.0 && number.abs() < 1e-6 && room >= 8 {
        return format!("{number:.1e}");
    }
    let wanted = if number.abs() < 0.01 { 6 } else { 3 };
    let decimals = room.saturating_sub(format!("{number:.0}").len()).min(wanted);
    exact(format!("{number:.decimals$}").parse().unwrap_or(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_worked_out_and_nonsense_is_not() {
        let good = ["-2", "1e-3", "2 * -1.5 - 1/4", "1+2*3", " .5 "];
        assert_eq!(good.map(worked_out), [-2.0, 0.001, -3.25, 7.0, 0.5].map(Some));
        assert_eq!(["", "-", "2+", "1e", "é+1", "1,5", "*"].map(worked_out), [None; 7]);
    }

    #[test]
    fn numbers_are_shown_without_noise() {
        assert_eq!([0.1 + 0.2, -0.0, 1e300, f64::NAN].map(exact), ["0.3", "0", "1e300", "NaN"]);
        let shown = [17.188_733, -1234.567, -0.0002, 1e-17].map(|it| brief(it, 6));
        assert_eq!(shown, ["17.189", "-1234.6", "-0.0002", "0"]);
    }
}
