//! Fields that are typed in. One in which no key has changed anything asks for nothing.

use egui::{Align2, Id, Key, Margin, Rect, TextEdit, Ui};
use modoki::ecs::Value;

use super::change::{Edit, Phase, Request};
use super::form::Form;

pub(super) enum Typed {
    Changed(String),
    /// With Enter, or by leaving the field.
    Finished(String),
    /// With Escape.
    Cancelled,
}

impl Form<'_> {
    /// `shown` is `None` where the selected entities differ.
    pub(super) fn text_box(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        id: Id,
        shown: Option<&str>,
        has_lines: bool,
    ) -> Option<Typed> {
        let own = self.state.typing.as_ref().filter(|(typed_in, _)| *typed_in == id);
        let mut text = own.map_or(shown.unwrap_or_default(), |(_, text)| text).to_owned();
        let field = match has_lines {
            true => TextEdit::multiline(&mut text).desired_rows(1),
            false => TextEdit::singleline(&mut text).align(Align2::LEFT_CENTER),
        };
        let field = field.id(id).margin(Margin::symmetric(5, 2)).desired_width(rect.width());
        let field = field.min_size(rect.size()).hint_text(if shown.is_none() { "—" } else { "" });
        let mut place = ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect));
        let response = place.add(field).accessible_name(&*self.name);
        ui.expand_to_include_rect(response.rect.with_max_x(rect.right()));
        if response.gained_focus() {
            // Its own undo could bring back the text of another entity.
            if let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
                state.clear_undoer();
                state.store(ui.ctx(), id);
            }
            ui.scroll_to_rect(rect, None);
        }
        if response.changed() {
            self.state.typing = Some((id, text.clone()));
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            return response.changed().then_some(Typed::Changed(text));
        }
        self.state.typing.take_if(|(typed_in, _)| *typed_in == id)?;
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        Some(if is_cancelled { Typed::Cancelled } else { Typed::Finished(text) })
    }

    /// Asks for what `read` makes of the typing.
    pub(super) fn take_typed(
        &mut self,
        typed: Option<Typed>,
        read: impl Fn(&str) -> Result<Value, String>,
    ) {
        match typed {
            None => {}
            Some(Typed::Changed(text)) => {
                read(&text).into_iter().for_each(|it| self.edit(Edit::Set(it), Phase::Ongoing));
            }
            Some(Typed::Finished(text)) => match read(&text) {
                Ok(value) => self.set(value),
                Err(problem) => {
                    let problem = format!("{}: {problem}", self.name);
                    self.requests.extend([Request::Cancel, Request::Complain(problem)]);
                }
            },
            Some(Typed::Cancelled) => self.requests.push(Request::Cancel),
        }
    }

    pub(super) fn text(&mut self, ui: &mut Ui, rect: Rect, text: &str, is_prose: bool) {
        let shown = Some(text).filter(|_| !self.is_mixed());
        let typed = self.text_box(ui, rect, self.id(), shown, is_prose || text.contains('\n'));
        self.take_typed(typed, |text| Ok(text.into()));
    }

    /// For a value of any type, or of the wrong one. A bare word is taken as text.
    pub(super) fn json(&mut self, ui: &mut Ui, rect: Rect, value: &Value) {
        let shown = Some(value.to_string()).filter(|_| !self.is_mixed());
        let typed = self.text_box(ui, rect, self.id(), shown.as_deref(), false);
        let typed = typed.filter(|it| !matches!(it, Typed::Changed(_)));
        self.take_typed(typed, |text| match serde_json::from_str(text) {
            Err(_) if !text.trim_start().starts_with(['{', '[', '"']) => Ok(text.into()),
            read => read.map_err(|error| format!("that is not JSON: {error}")),
        });
    }
}
