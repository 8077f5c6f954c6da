//! Lists and maps: adding, removing, reordering and renaming what is in them.

use egui::{Button, DragAndDrop, Id, Rect, Role, Sense, Ui, WidgetInfo};
use lucide_icons::Icon;
use modoki::ecs::{FieldInfo, FieldType, Record, Value};

use super::change::{Edit, Phase, Request};
use super::form::{Form, Row};
use super::text::Typed;
use super::values::blank;
use crate::gui::strips::{cut_left, cut_right, paint_icon, paint_line, small_button};
use crate::gui::theme;

/// How many items are laid out before more must be asked for.
const PAGE: usize = 50;

/// An item that is being dragged: its list, and its index.
struct DraggedItem(Id, usize);

impl Form<'_> {
    /// The row of the list or map itself.
    pub(super) fn count_and_add(&mut self, ui: &Ui, mut rect: Rect, of: &FieldType, value: &Value) {
        let count = value.as_list().map(<[_]>::len).or(value.as_record().map(Record::len));
        let (place, label) = (cut_right(&mut rect, 20.0), format!("Add to {}", self.name));
        let text = match count.unwrap_or(0) {
            _ if self.is_mixed() => "They differ".to_owned(),
            0 => "Empty".to_owned(),
            1 => "1 item".to_owned(),
            count => format!("{count} items"),
        };
        paint_line(ui, rect, &text, theme::FAINT);
        if !small_button(ui, place, self.id().with("add"), Icon::Plus, &label).clicked() {
            return;
        }
        self.handle.iter().for_each(|caption| _ = self.state.folds.insert(caption.id, true));
        match (of, value) {
            (FieldType::List(inner), Value::List(items)) => {
                // Only a neighbour tells how long an array must be.
                let like_last = items.last().filter(|it| it.as_list().is_some()).cloned();
                self.edit(
                    Edit::Insert(usize::MAX, like_last.unwrap_or_else(|| blank(inner))),
                    Phase::Done,
                );
            }
            (FieldType::Map(inner), Value::Record(entries)) => {
                self.add_entry(entries, blank(inner))
            }
            _ => {}
        }
    }

    pub(super) fn add_entry(&mut self, entries: &Record, value: Value) {
        self.at(unused("new", |key| entries.get(key).is_some()), |form| form.set(value));
    }

    pub(super) fn items(
        &mut self,
        ui: &mut Ui,
        of: &FieldType,
        items: &[Value],
        field: &FieldInfo,
    ) {
        let (list, mut drop) = (self.id(), None);
        let dragged = DragAndDrop::payload::<DraggedItem>(ui.ctx()).filter(|it| it.0 == list);
        for (at, item) in items.iter().enumerate().take(self.shown_count()) {
            let mut row = self.row(ui);
            let grip =
                ui.interact(row.caption, list.with(("item", at)), Sense::CLICK | Sense::DRAG);
            grip.widget_info(|| {
                WidgetInfo::labeled(Role::ListItem, true, format!("{} {at}", self.name))
            });
            if !self.is_read_only {
                grip.dnd_set_drag_payload(DraggedItem(list, at));
                grip.context_menu(|ui| self.item_menu(ui, items, at));
            }
            let is_open =
                self.at(at, |form| form.fold_value(ui, &mut row.caption, &grip, of, item, field));
            paint_icon(ui, cut_left(&mut row.caption, 14.0), Icon::GripVertical, theme::FAINT);
            let is_moving = dragged.as_ref().is_some_and(|it| it.1 == at);
            paint_line(
                ui,
                row.caption,
                &format!(" {at}"),
                if is_moving { theme::ACCENT } else { theme::FAINT },
            );
            grip.on_hover_text("Drag to reorder");
            let top = row.whole.top();
            self.named(&at.to_string(), |form| {
                form.at(at, |form| form.member(ui, row, of, item, field, is_open))
            });

            let span = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top());
            let pointer = ui.ctx().pointer_interact_pos().filter(|it| span.contains(*it));
            if let Some(from) = pointer.and(dragged.as_ref()).map(|it| it.1).filter(|it| *it != at)
            {
                let y = if from < at { span.bottom() } else { span.top() };
                ui.painter().hline(span.x_range(), y, (2.0_f32, theme::ACCENT));
                drop = Some(Edit::Move { from, to: at });
            }
        }
        if let Some(edit) = drop.filter(|_| ui.input(|input| input.pointer.primary_released())) {
            self.edit(edit, Phase::Done);
        }
        self.more(ui, items.len());
    }

    pub(super) fn entries(
        &mut self,
        ui: &mut Ui,
        of: &FieldType,
        entries: &Record,
        field: &FieldInfo,
    ) {
        for (key, value) in entries.iter().take(self.shown_count()) {
            let mut row = self.row(ui);
            self.named(key, |form| {
                form.at(key, |form| {
                    let arrow = row.caption.with_max_x(row.caption.left() + 14.0);
                    let toggle = ui.interact(arrow, form.id().with("fold"), Sense::CLICK);
                    let is_open = form.fold_value(ui, &mut row.caption, &toggle, of, value, field);
                    form.key(ui, row.caption, key, entries);
                    form.member(ui, row, of, value, field, is_open);
                });
            });
        }
        self.more(ui, entries.len());
    }

    fn key(&mut self, ui: &mut Ui, rect: Rect, key: &str, entries: &Record) {
        let (mut cell, id) = (self.cell(ui, rect), self.id().with("key"));
        match self.named("name", |form| form.text_box(&mut cell, rect, id, Some(key), false)) {
            Some(Typed::Finished(new)) if new.trim().is_empty() || new == key => {}
            Some(Typed::Finished(new)) if entries.get(&new).is_some() => {
                self.requests.push(Request::Complain(format!("there is a `{new}` already")));
            }
            Some(Typed::Finished(new)) => self.edit(Edit::Rename(new), Phase::Done),
            _ => {}
        }
    }

    /// An item's or an entry's value, and the button that removes it.
    fn member(
        &mut self,
        ui: &mut Ui,
        mut row: Row,
        of: &FieldType,
        value: &Value,
        field: &FieldInfo,
        is_open: bool,
    ) {
        let (place, label) = (cut_right(&mut row.value, 20.0), format!("Remove {}", self.name));
        self.inline(ui, row.value, of, value, field);
        if !self.is_read_only
            && small_button(ui, place, self.id().with("remove"), Icon::Minus, &label).clicked()
        {
            self.edit(Edit::Remove, Phase::Done);
        }
        if is_open {
            self.below(ui, of, value, field);
        }
    }

    fn item_menu(&mut self, ui: &mut Ui, items: &[Value], at: usize) {
        let places = [
            ("Move up", at.checked_sub(1)),
            ("Move down", Some(at + 1).filter(|it| *it < items.len())),
        ];
        for (label, to) in places {
            if ui.add_enabled(to.is_some(), Button::new(label)).clicked() {
                self.edit(Edit::Move { from: at, to: to.unwrap_or(at) }, Phase::Done);
            }
        }
        if ui.button("Duplicate item").clicked() {
            self.edit(Edit::Insert(at + 1, items[at].clone()), Phase::Done);
        }
    }

    fn shown_count(&self) -> usize {
        PAGE * (1 + self.state.pages.get(&self.id()).copied().unwrap_or(0))
    }

    fn more(&mut self, ui: &mut Ui, count: usize) {
        if let Some(hidden @ 1..) = count.checked_sub(self.shown_count()) {
            let label = format!("Show {} more of {count}", hidden.min(PAGE));
            let rect = self.row(ui).value;
            if ui.place(rect, Button::new(label).truncate()).clicked() {
                let id = self.id();
                *self.state.pages.entry(id).or_default() += 1;
            }
        }
    }
}

/// `stem`, with a number if it needs one.
pub(super) fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|it| format!("{stem}{it}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
