//! Chooses the editor for a value: the part in its own row, and the rows below that.

use egui::{Popup, Rect, Response, Ui};
use lucide_icons::Icon;
use modoki::ecs::{FieldInfo, FieldType, Value};

use super::form::Form;
use super::reference::Target;
use super::values::{AXES, blank, filled_field, fits, is_number, is_vector};
use crate::gui::strips::{cut_left, cut_right, paint_line, small_button};
use crate::gui::theme;

/// A list or a map with more than this starts folded.
const FEW_ITEMS: usize = 8;

/// One number or switch of a vector: its step in the path, its type, its value and its field.
pub(super) type Part<'v> = (String, &'v FieldType, &'v Value, &'v FieldInfo);

impl Form<'_> {
    /// `field` is the nearest field at or above the value. Its range and unit hold within it.
    pub(super) fn inline(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        of: &FieldType,
        value: &Value,
        field: &FieldInfo,
    ) {
        let mut cell = self.cell(ui, rect);
        self.editor_for(&mut cell, rect, of, value, field);
        self.handle = None;
        // A text of several lines is taller than its row.
        if cell.min_rect().bottom() > rect.bottom() + 2.0 {
            ui.advance_cursor_after_rect(rect.with_max_y(cell.min_rect().bottom() + 2.0));
        }
    }

    fn editor_for(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        of: &FieldType,
        value: &Value,
        field: &FieldInfo,
    ) {
        if let Some(target) =
            Target::of(of).filter(|_| matches!(value, Value::Text(_) | Value::Null))
        {
            return self.reference(ui, rect, &target, value.as_str().unwrap_or_default());
        }
        match (of, value) {
            (FieldType::Choice(names), Value::Text(name)) => {
                let is_unit = field.part_of.is_some_and(|(_, part)| part == "unit");
                self.choice(ui, rect, names, name, is_unit);
            }
            _ if !fits(of, value) => self.json(ui, rect, value),
            (FieldType::Bool, &Value::Bool(is_on)) => {
                let is_on = Some(is_on).filter(|_| !self.is_mixed());
                self.switch(ui, rect, is_on).into_iter().for_each(|it| self.set(it));
            }
            (FieldType::Number | FieldType::Integer, _) => {
                self.number(ui, rect, of, value, field, None)
            }
            (FieldType::Text, Value::Text(text)) => self.text(ui, rect, text, field.name == "text"),
            (FieldType::Color, _) => self.color(ui, rect, value),
            (FieldType::EntityHandle, _) => self.handle_of_entity(ui, rect, value),
            (FieldType::Optional(inner), _) => {
                self.optional(ui, rect, inner, value, Value::Null, field)
            }
            // A negative number is no colour.
            (FieldType::OneOf(types), _) if **types == [FieldType::Color, FieldType::Integer] => {
                self.optional(ui, rect, &FieldType::Color, value, (-1).into(), field);
            }
            (FieldType::OneOf(types), _) => {
                let place = cut_right(&mut rect, 20.0);
                let own = types.iter().find(|it| fits(it, value)).unwrap_or(&FieldType::Any);
                self.editor_for(ui, rect, own, value, field);
                self.other_types(ui, place, types, own, value);
            }
            (FieldType::Record(fields), _) if is_vector(fields) => {
                let parts = fields.iter().filter_map(|it| {
                    Some((it.name.to_owned(), &it.field_type, value.get(it.name)?, field))
                });
                self.vector(ui, rect, parts.collect());
            }
            (FieldType::List(inner), Value::List(items)) if self.is_tuple(of, value, field) => {
                let parts =
                    items.iter().enumerate().map(|(at, it)| (at.to_string(), &**inner, it, field));
                self.vector(ui, rect, parts.collect());
            }
            (FieldType::List(_) | FieldType::Map(_), _) => self.count_and_add(ui, rect, of, value),
            (FieldType::Record(_), Value::Record(entries)) => {
                let texts = entries.iter().filter_map(|(_, it)| it.as_str());
                let words =
                    texts.filter(|it| !it.is_empty() && it.parse::<modoki::ecs::Guid>().is_err());
                paint_line(ui, rect, &words.take(3).collect::<Vec<_>>().join(", "), theme::FAINT);
            }
            _ => self.json(ui, rect, value),
        }
    }

    /// Gives a value that has rows of its own an arrow in `caption`. Says whether they are shown.
    pub(super) fn fold_value(
        &mut self,
        ui: &Ui,
        caption: &mut Rect,
        toggle: &Response,
        of: &FieldType,
        value: &Value,
        field: &FieldInfo,
    ) -> bool {
        let own = narrowed(of, value);
        let count = match (own, value) {
            _ if self.is_mixed() => 0,
            (FieldType::Record(fields), Value::Record(_)) if !is_vector(fields) => {
                fields.len().min(1)
            }
            (FieldType::List(_), Value::List(_)) if self.is_tuple(own, value, field) => 0,
            (FieldType::List(_), Value::List(items)) => items.len(),
            (FieldType::Map(_), Value::Record(entries)) => entries.len(),
            _ => 0,
        };
        let is_untouched =
            || field.field_type == *own && *value == filled_field(field, &field.default);
        let starts_open =
            || count <= FEW_ITEMS && !(matches!(own, FieldType::Record(_)) && is_untouched());
        count > 0 && self.fold(ui, caption, toggle, starts_open)
    }

    pub(super) fn below(&mut self, ui: &mut Ui, of: &FieldType, value: &Value, field: &FieldInfo) {
        self.depth += 1;
        match (narrowed(of, value), value) {
            (FieldType::Record(fields), Value::Record(values)) => self.fields(ui, fields, values),
            (FieldType::List(inner), Value::List(items)) => self.items(ui, inner, items, field),
            (FieldType::Map(inner), Value::Record(entries)) => {
                self.entries(ui, inner, entries, field)
            }
            _ => {}
        }
        self.depth -= 1;
    }

    /// A few numbers are a point, or the like, unless they are a field's own list.
    fn is_tuple(&self, of: &FieldType, value: &Value, field: &FieldInfo) -> bool {
        matches!(of, FieldType::List(inner) if is_number(inner))
            && value.as_list().is_some_and(|items| (2..=AXES.len()).contains(&items.len()))
            && field.field_type != *of
            && !self.is_mixed()
    }

    pub(super) fn vector(&mut self, ui: &mut Ui, mut rect: Rect, parts: Vec<Part<'_>>) {
        const GAP: f32 = 3.0;
        self.handle = None;
        let width = (rect.width() + GAP) / parts.len() as f32 - GAP;
        for (at, (step, of, value, field)) in parts.into_iter().enumerate().take(AXES.len()) {
            let mut place = cut_left(&mut rect, width).round();
            cut_left(&mut rect, GAP);
            let named =
                field.part_of.filter(|_| field.name == step).map_or(&*step, |(_, part)| part);
            let axis = AXES.iter().position(|it| *it == named).unwrap_or(at);
            self.named(AXES[axis], |form| {
                form.at(&step, |form| {
                    let mut cell = form.cell(ui, place);
                    if is_number(of) && fits(of, value) {
                        return form.number(&mut cell, place, of, value, field, Some(axis));
                    }
                    paint_axis(&cell, &mut place, axis);
                    form.editor_for(&mut cell, place, of, value, field);
                });
            });
        }
    }

    /// A switch between `none` and a value of the type.
    fn optional(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        of: &FieldType,
        value: &Value,
        none: Value,
        field: &FieldInfo,
    ) {
        let (place, is_some) =
            (cut_left(&mut rect, 22.0), *value != Value::Null && fits(of, value));
        let shown = Some(is_some).filter(|_| !self.is_mixed());
        if *of != FieldType::EntityHandle
            && let Some(is_on) = self.named("is set", |form| form.switch(ui, place, shown))
        {
            self.set(if !is_on {
                none
            } else if is_some {
                value.clone()
            } else {
                blank(of)
            });
        }
        match is_some {
            true => self.editor_for(ui, rect, of, value, field),
            false => {
                _ = paint_line(ui, rect, if self.is_mixed() { "—" } else { "None" }, theme::FAINT)
            }
        }
    }

    fn other_types(
        &mut self,
        ui: &Ui,
        rect: Rect,
        types: &[FieldType],
        own: &FieldType,
        value: &Value,
    ) {
        let label = format!("Choose the type of {}", self.name);
        let button = small_button(ui, rect, self.id().with("type"), Icon::ChevronDown, &label);
        Popup::menu(&button).show(|ui| {
            for of in types {
                if ui.selectable_label(of == own, type_name(of)).clicked() && of != own {
                    self.set(match (of, value.get("0")) {
                        (FieldType::List(inner), _) if fits(inner, value) => {
                            vec![value.clone(); 2].into()
                        }
                        (_, Some(first)) if fits(of, first) => first.clone(),
                        _ => blank(of),
                    });
                }
            }
        });
    }
}

pub(super) fn paint_axis(ui: &Ui, rect: &mut Rect, axis: usize) {
    let color = theme::AXES.get(axis).copied().unwrap_or(theme::FAINT);
    let (place, font) = (cut_left(rect, 13.0), egui::TextStyle::Small.resolve(ui.style()));
    let center = place.center() + egui::vec2(1.0, 0.0);
    ui.painter().text(center, egui::Align2::CENTER_CENTER, AXES[axis].to_uppercase(), font, color);
}

/// The one of its alternatives that the value is of.
fn narrowed<'t>(of: &'t FieldType, value: &Value) -> &'t FieldType {
    match of {
        FieldType::Optional(inner) => narrowed(inner, value),
        FieldType::OneOf(types) => {
            types.iter().find(|it| fits(it, value)).map_or(of, |it| narrowed(it, value))
        }
        _ => of,
    }
}

fn type_name(of: &FieldType) -> &'static str {
    match of {
        FieldType::Bool => "On or off",
        FieldType::Integer => "Whole number",
        FieldType::Number => "Number",
        FieldType::Text => "Text",
        FieldType::Color => "Colour",
        FieldType::Choice(_) => "Choice",
        FieldType::Asset(_) => "Asset",
        FieldType::EntityRef | FieldType::EntityHandle => "Entity",
        FieldType::List(_) => "List",
        FieldType::Map(_) | FieldType::Record(_) => "Fields",
        _ => "Other",
    }
}
