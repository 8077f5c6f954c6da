//! The project's physics layers, and which of them meet.

use egui::{Button, Popup, PopupCloseBehavior, Ui};
use lucide_icons::Icon;
use modoki::ecs::{FieldValue, Record, Value};

use super::change::{Change, Edit, Phase, Request};
use super::form::{Form, note, padded};
use super::lists::unused;
use super::text::Typed;
use crate::gui::strips::{cut_right, small_button};
use crate::gui::theme;

const MOST: usize = u16::BITS as usize;

/// The config's `physics`.
#[derive(FieldValue, Clone, PartialEq)]
pub(super) struct Layers {
    layers: Vec<String>,
    /// For each layer, a bit for each that it meets. A missing row has them all.
    collision_matrix: Vec<u16>,
}

impl Default for Layers {
    fn default() -> Self {
        Self { layers: vec!["Default".to_owned()], collision_matrix: vec![u16::MAX] }
    }
}

impl Layers {
    /// They do if either row says so.
    fn meet(&self, a: usize, b: usize) -> bool {
        let has =
            |row: usize, bit| self.collision_matrix.get(row).is_none_or(|it| it >> bit & 1 == 1);
        has(a, b) || has(b, a)
    }

    fn set_meeting(&mut self, a: usize, b: usize, meet: bool) {
        self.collision_matrix.resize(self.layers.len(), u16::MAX);
        for (row, bit) in [(a, b), (b, a)] {
            let row = &mut self.collision_matrix[row];
            *row = *row & !(1 << bit) | u16::from(meet) << bit;
        }
    }

    /// The layers after it move down by one bit, and keep what they meet.
    fn remove(&mut self, layer: usize) {
        self.collision_matrix.resize(self.layers.len(), u16::MAX);
        self.layers.remove(layer);
        self.collision_matrix.remove(layer);
        let below = (1 << layer) - 1;
        for row in &mut self.collision_matrix {
            *row = *row & below | *row >> 1 & !below | 1 << (MOST - 1);
        }
    }
}

pub(super) fn rows(form: &mut Form<'_>, ui: &mut Ui, values: &Record) {
    let old = match Layers::from_value(&values.clone().into()) {
        Ok(layers) => layers,
        Err(error) => return note(ui, format!("`physics`: {error}"), theme::ERROR),
    };
    let (mut new, names) = (old.clone(), &old.layers[..old.layers.len().min(MOST)]);
    let mut removed = None;
    for (at, name) in names.iter().enumerate() {
        let (mut row, id) = (form.row(ui), form.id().with(at));
        let mut cell = form.cell(ui, row.caption);
        let typed = form.named(&format!("Layer {at}"), |form| {
            form.text_box(&mut cell, row.caption, id, Some(name), false)
        });
        if let Some(Typed::Finished(name)) = typed {
            new.layers[at] = name.trim().to_owned();
        }
        let place = cut_right(&mut row.value, 20.0);
        if at > 0
            && small_button(ui, place, id.with("remove"), Icon::Minus, &format!("Remove {name}"))
                .clicked()
        {
            removed = Some(at);
        }
        let met: Vec<_> =
            (0..names.len()).filter(|it| old.meet(at, *it)).map(|it| &*names[it]).collect();
        let text = match met.len() {
            0 => "Meets nothing".to_owned(),
            count if count == names.len() => "Meets all".to_owned(),
            _ => format!("Meets {}", met.join(", ")),
        };
        let button = form.named(&format!("What {name} meets"), |form| {
            form.drop_down(ui, row.value, id.with("meets"), &text)
        });
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            for (other, name) in names.iter().enumerate() {
                let mut meet = old.meet(at, other);
                if ui.checkbox(&mut meet, name).changed() {
                    new.set_meeting(at, other, meet);
                }
            }
        });
    }
    removed.into_iter().for_each(|at| new.remove(at));
    if padded(ui, |ui| ui.add_enabled(names.len() < MOST, Button::new("Add a layer"))).clicked() {
        new.layers.push(unused("Layer", |name| names.iter().any(|it| it == name)));
    }
    if let Some(Value::Record(fields)) = (new != old).then(|| new.to_value()) {
        let change = |(key, it): (&str, &Value)| Change {
            path: vec![key.to_owned()],
            edit: Edit::Set(it.clone()),
        };
        form.requests.push(Request::Change(fields.iter().map(change).collect(), Phase::Done));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removing_a_layer_leaves_the_others_meeting_as_they_did() {
        let mut all =
            Layers { layers: ["a", "b", "c", "d"].map(Into::into).into(), ..Layers::default() };
        all.set_meeting(0, 3, false);
        all.set_meeting(2, 2, false);
        all.remove(1);
        let table = [0, 1, 2].map(|a| [0, 1, 2].map(|b| u8::from(all.meet(a, b))));
        assert_eq!(table, [[1, 1, 0], [1, 0, 1], [0, 1, 1]]);
    }
}
