//! One object of a JSON file, as a form.

use egui::{Id, Ui};
use lucide_icons::Icon;
use modoki::ecs::{FieldInfo, FieldType, FieldValue, Record, Value};

use super::Tools;
use super::change::{Phase, Request, changed_fields};
use super::form::Form;
use super::values::filled;
use crate::command::Command;
use crate::gui::Desk;

pub(super) struct Section {
    pub(super) title: String,
    /// The keys down to the object.
    pub(super) path: &'static [&'static str],
    pub(super) fields: Vec<FieldInfo>,
    /// As the file has it.
    pub(super) written: Record,
    pub(super) values: Record,
    /// Shown in place of `values`, while a drag or typing that is not yet written goes on.
    draft: Option<Record>,
}

impl Section {
    pub(super) fn new(
        title: &str,
        path: &'static [&'static str],
        of: FieldType,
        file: &Record,
    ) -> Self {
        let fields = if let FieldType::Record(fields) = of { fields } else { Vec::new() };
        let written = path.iter().try_fold(file, |object, key| object.get(key)?.as_record());
        let written = written.cloned().unwrap_or_default();
        let values = filled(&fields, &written);
        Self { title: title.to_owned(), path, fields, written, values, draft: None }
    }

    /// With the fields of `T`, which have these `defaults`.
    pub(super) fn of<T: FieldValue>(
        title: &str,
        path: &'static [&'static str],
        defaults: &T,
        file: &Record,
    ) -> Self {
        let (mut of, defaults) = (T::field_type(), defaults.to_value());
        if let FieldType::Record(fields) = &mut of {
            fields
                .iter_mut()
                .for_each(|it| it.default = defaults.get(it.name).cloned().unwrap_or_default());
        }
        Self::new(title, path, of, file)
    }

    /// `fields`, wrapped in the keys down to the object.
    pub(super) fn patch(&self, fields: Record) -> Record {
        self.path.iter().rfold(fields, |inner, key| Record::from_iter([(*key, Value::from(inner))]))
    }
}

/// When a change reaches the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writing {
    /// During a drag too, so that the scene shows it.
    AtOnce,
    /// When the drag or the typing ends, since much is loaded again.
    AtTheEnd,
}

impl Tools {
    /// `rows` lays out its values, and `command` writes the top-level fields that have changed.
    pub(super) fn section(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        (icon, section, writing): (Icon, &mut Section, Writing),
        rows: impl FnOnce(&mut Form<'_>, &mut Ui, &[FieldInfo], &Record),
        command: impl Fn(&Section, Record) -> Result<Command, String>,
    ) {
        let mut form = Form::new(
            desk.editor,
            &mut self.state,
            Id::unique(("inspector", "file", &section.title)),
        );
        if form.header(ui, icon, &section.title, egui::Color32::WHITE).0 {
            rows(&mut form, ui, &section.fields, section.draft.as_ref().unwrap_or(&section.values));
        }
        for request in form.requests {
            section.draft = None;
            let Request::Change(changes, phase) = request else {
                self.gesture.answer(desk, request);
                continue;
            };
            if (writing, phase) == (Writing::AtTheEnd, Phase::Ongoing) {
                let mut draft = section.values.clone();
                crate::json::merge(
                    &mut draft,
                    &changed_fields(&section.values, &section.values, &changes),
                );
                section.draft = Some(draft);
                continue;
            }
            let fields = changed_fields(&section.written, &section.values, &changes);
            match (!fields.is_empty()).then(|| command(section, fields)).transpose() {
                Ok(command) => self.gesture.run(desk, command, phase),
                Err(problem) => self.gesture.answer(desk, Request::Complain(problem)),
            }
        }
    }
}
