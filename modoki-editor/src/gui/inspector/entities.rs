//! The Inspector of one or more entities.

use egui::style::ScrollAnimation;
use egui::{Button, Id, Popup, Rect, RichText, Ui, vec2};
use lucide_icons::Icon;
use modoki::ecs::{ComponentInfo, Guid, Record, Value, World};

use super::change::{Change, Edit, Phase, Request, changed_fields};
use super::form::{Form, MARGIN, note, padded, settling_menu};
use super::picker::{Offer, is_match};
use super::reading::{Common, Reading, offered_components, shown_values};
use super::text::Typed;
use super::values::filled;
use super::{Tools, instance, labels};
use crate::command::{Command, Op};
use crate::editor::Origin;
use crate::gui::Desk;
use crate::gui::entity_look::component_icon;
use crate::gui::strips::{cut_left, small_button};
use crate::gui::theme::{self, ROW};

const ATTRIBUTES: &str = "EntityAttributes";
/// JSON of more lines is cut short.
const MOST_LINES: usize = 200;

/// What the menu of a component offers, beside its overrides.
#[derive(Clone, Copy)]
enum Chore {
    Reset,
    Copy,
    Paste,
    Remove,
}

impl Tools {
    pub(super) fn entities(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, reading: &Reading) {
        let Some(&(first, _)) = reading.entities.first() else {
            return note(ui, "What was selected is gone.", theme::FAINT);
        };
        self.attributes(ui, desk, reading);
        if !desk.is_stopped() {
            let text = match desk.editor.origin(first) {
                Origin::Code => "The game has spawned it. Changes last until it stops.",
                _ => "Live values. Changes last until the game stops.",
            };
            note(ui, text, theme::PLAYING);
        }
        instance::bar(ui, desk, reading);
        for common in &reading.components {
            self.component(ui, desk, reading, common);
        }
        let unknown =
            reading.unknown(desk.editor.world()).map(|(name, it)| (name.to_owned(), it.clone()));
        for (name, value) in unknown.collect::<Vec<_>>() {
            self.unknown(ui, desk, reading, &name, &value);
        }
        instance::removals(ui, desk, reading);
        match reading.unshared {
            0 => {}
            1 => note(ui, "1 component is on only some of them.", theme::FAINT),
            count => {
                note(ui, format!("{count} components are on only some of them."), theme::FAINT)
            }
        }
        self.add_component(ui, desk, reading);
    }

    /// The switch and the name.
    fn attributes(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, reading: &Reading) {
        ui.add_space(7.0);
        let mut rect =
            ui.allocate_space(vec2(ui.available_width(), ROW)).1.shrink2(vec2(MARGIN, 0.0));
        ui.add_space(3.0);
        let (id, place) = (Id::unique(("inspector", ATTRIBUTES)), cut_left(&mut rect, 24.0));
        let mut form = Form::new(desk.editor, &mut self.state, id);
        let switched = form.named("Active", |form| form.switch(ui, place, reading.is_active));
        let mut cell = form.cell(ui, rect);
        let typed = form.named("Name", |form| {
            form.text_box(&mut cell, rect, id, reading.name.as_deref(), false)
        });
        let field = match (switched, typed) {
            (Some(is_on), _) => ("isActive", Value::from(is_on)),
            (_, Some(Typed::Finished(name))) if reading.name.as_ref() != Some(&name) => {
                ("name", name.into())
            }
            _ => return,
        };
        let set =
            |(guid, _): &(Guid, _)| Op::set(*guid, ATTRIBUTES, Record::from_iter([field.clone()]));
        desk.edit(reading.entities.iter().map(set).collect(), None);
    }

    fn component(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, reading: &Reading, common: &Common) {
        let (info, name, is_stopped) = (&common.info, common.info.name(), desk.is_stopped());
        let is_overridden = |field| is_stopped && !reading.overriding(name, field).is_empty();
        let mut form = Form::new(desk.editor, &mut self.state, Id::unique(("inspector", name)));
        (form.mixed, form.shows_runtime_fields) = (&common.mixed, !is_stopped);
        if is_overridden(None) {
            form.overridden = info
                .fields()
                .iter()
                .map(|it| it.name)
                .filter(|it| is_overridden(Some(it)))
                .collect();
        }

        let top = ui.cursor().top();
        let (title, has_overrides) = (labels::of_component(name), is_overridden(None));
        let color = if has_overrides { theme::PREFAB } else { egui::Color32::WHITE };
        let (is_open, header, corner) = form.header(ui, component_icon(name), &title, color);
        let button = small_button(
            ui,
            corner,
            header.id.with("menu"),
            Icon::EllipsisVertical,
            &format!("{title} menu"),
        );
        let can_paste = self.copied.as_ref().is_some_and(|(copied, _)| *copied == name);
        let (mut chore, mut settling) = (None, None);
        let mut menu = |ui: &mut Ui| {
            for (it, label, is_possible) in [
                (Chore::Reset, "Reset", !info.fields().is_empty()),
                (Chore::Copy, "Copy values", !info.fields().is_empty() && common.mixed.is_empty()),
                (Chore::Paste, "Paste values", can_paste),
                (Chore::Remove, "Remove component", name != "Transform"),
            ] {
                chore = ui
                    .add_enabled(is_possible, Button::new(label))
                    .clicked()
                    .then_some(it)
                    .or(chore);
            }
            settling = settling_menu(ui, has_overrides);
        };
        Popup::menu(&button).show(&mut menu);
        header.context_menu(&mut menu);
        if !info.tooltip().is_empty() {
            header.on_hover_text(info.tooltip());
        }
        if is_open {
            form.fields(ui, info.fields(), &common.values);
            if let [(guid, _)] = reading.entities[..] {
                faults(info, reading.written(guid, name))
                    .for_each(|it| note(ui, it, theme::ACCENT));
            }
        }
        if self.just_added.take_if(|added| added == name).is_some() {
            // Of one that is taller than the panel, the top is shown.
            let bottom = ui.cursor().top().min(top + ui.clip_rect().height() - 2.0 * ROW);
            let whole = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=bottom);
            ui.scroll_to_rect_animation(whole, None, ScrollAnimation::none());
        }

        for request in form.requests {
            match request {
                Request::Change(changes, phase) => self.write(desk, reading, info, &changes, phase),
                Request::Settle(how, fields) => {
                    let each = |it: &&'static str| {
                        (reading.overriding(name, Some(it)), Some(name), Some(*it))
                    };
                    instance::settle(desk, how, fields.iter().map(each));
                }
                other => self.gesture.answer(desk, other),
            }
        }
        if let Some(how) = settling {
            instance::settle(desk, how, [(reading.overriding(name, None), Some(name), None)]);
        }
        let values = match chore {
            None => return,
            Some(Chore::Copy) => return self.copied = Some((name, common.values.clone())),
            Some(Chore::Remove) => return remove(desk, reading, name),
            Some(Chore::Reset) => filled(info.fields(), &Record::new()),
            Some(Chore::Paste) => self.copied.clone().unwrap_or_default().1,
        };
        let editable = info.fields().iter().filter(|it| !it.is_read_only && !it.is_runtime_only);
        let change = |name: &str| {
            Some(Change { path: vec![name.to_owned()], edit: Edit::Set(values.get(name)?.clone()) })
        };
        let changes: Vec<_> = editable.filter_map(|it| change(it.name)).collect();
        self.write(desk, reading, info, &changes, Phase::Done);
    }

    /// Each entity gets only the fields that change for it, and keeps the rest of their insides.
    fn write(
        &mut self,
        desk: &mut Desk<'_>,
        reading: &Reading,
        info: &ComponentInfo,
        changes: &[Change],
        phase: Phase,
    ) {
        let (world, is_stopped, nothing) = (desk.editor.world(), desk.is_stopped(), Record::new());
        let mut ops = Vec::new();
        for &(guid, entity) in reading.entities.iter().filter(|it| info.is_on(world, it.1)) {
            let written =
                reading.written(guid, info.name()).filter(|_| is_stopped).unwrap_or(&nothing);
            let mut fields = changed_fields(written, &shown_values(info, world, entity), changes);
            for (name, value) in fields.iter_mut() {
                if info.field(name).is_some_and(|it| it.is_json_text) {
                    *value = value.to_string().into();
                }
            }
            ops.extend((!fields.is_empty()).then(|| Op::set(guid, info.name(), fields)));
        }
        let command = (!ops.is_empty()).then(|| match is_stopped {
            true => Command::SceneMutate { path: None, ops, return_scene: false },
            false => Command::Tweak { ops },
        });
        self.gesture.run(desk, command, phase);
    }

    fn unknown(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        reading: &Reading,
        name: &str,
        value: &Value,
    ) {
        let mut form = Form::new(desk.editor, &mut self.state, Id::unique(("inspector", name)));
        let (is_open, header, corner) = form.header(ui, Icon::TriangleAlert, name, theme::ACCENT);
        let label = format!("Remove {name}");
        if desk.is_stopped()
            && small_button(ui, corner, header.id.with("remove"), Icon::X, &label).clicked()
        {
            remove(desk, reading, name);
        }
        if is_open {
            note(
                ui,
                "The game has no such component. It stays in the file as it is.",
                theme::FAINT,
            );
            let is_shared =
                reading.authored.iter().all(|(_, it)| it.components.get(name) == Some(value));
            let json = serde_json::to_string_pretty(value).unwrap_or_default();
            let mut lines: Vec<_> =
                json.lines().map(|it| &it[..it.floor_char_boundary(400)]).collect();
            if lines.len() > MOST_LINES {
                lines.splice(MOST_LINES.., ["…"]);
            }
            let text = if is_shared { lines.join("\n") } else { "They differ.".to_owned() };
            padded(ui, |ui| {
                egui::Frame::new().fill(theme::SUNKEN).corner_radius(3).inner_margin(6).show(
                    ui,
                    |ui| {
                        ui.set_width(ui.available_width());
                        ui.add(
                            egui::Label::new(RichText::new(text).monospace())
                                .selectable(true)
                                .wrap(),
                        );
                    },
                );
            });
        }
    }

    fn add_component(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, reading: &Reading) {
        ui.add_space(10.0);
        let button = padded(ui, |ui| {
            ui.add_sized([ui.available_width(), ROW + 2.0], Button::new("Add component"))
        });
        let world = desk.editor.world();
        let Some(name) = self.state.picker.show(&button, |query| addable(world, reading, query))
        else {
            return;
        };
        let has_it =
            |entity| world.registry().get(&name).is_some_and(|info| info.is_on(world, entity));
        let lacking = reading.entities.iter().filter(|(_, entity)| !has_it(*entity));
        let ops = lacking.map(|(guid, _)| Op::set(*guid, &name, Record::new())).collect();
        if desk.edit(ops, None).is_some() {
            self.state.folds.remove(&Form::header_id(Id::unique(("inspector", &*name))));
            self.just_added = Some(name);
        }
    }
}

fn remove(desk: &mut Desk<'_>, reading: &Reading, name: &str) {
    let op = |(guid, _): &(Guid, _)| Op::RemoveTrait {
        entity: (*guid).into(),
        component: name.to_owned(),
    };
    desk.edit(reading.entities.iter().map(op).collect(), None);
}

/// By category, with the game's own first. A search lists the names that start with it first.
fn addable(world: &World, reading: &Reading, query: &str) -> Vec<Offer> {
    let category = |info: &ComponentInfo| info.category().unwrap_or("Game");
    let is_lacking =
        |info: &&ComponentInfo| reading.components.iter().all(|it| it.info.name() != info.name());
    let is_found =
        |info: &&ComponentInfo| is_match(query, &format!("{} {}", info.name(), category(info)));
    let mut found: Vec<_> = offered_components(world).filter(is_lacking).filter(is_found).collect();
    let offer = |info: &ComponentInfo| Offer {
        tooltip: info.tooltip(),
        ..Offer::new(info.name(), component_icon(info.name()), labels::of_component(info.name()))
    };
    if !query.is_empty() {
        let start = query.replace(' ', "").to_lowercase();
        found.sort_by_key(|info| (!info.name().to_lowercase().starts_with(&start), info.name()));
        return found
            .iter()
            .map(|it| Offer { detail: category(it).to_owned(), ..offer(it) })
            .collect();
    }
    found.sort_by_key(|info| (info.category(), info.name()));
    let runs = found.chunk_by(|a, b| a.category() == b.category());
    runs.flat_map(|run| {
        std::iter::once(Offer::heading(category(run[0]))).chain(run.iter().map(|it| offer(it)))
    })
    .collect()
}

/// What the file has for the component that the game cannot read.
fn faults<'a>(
    info: &'a ComponentInfo,
    written: Option<&'a Record>,
) -> impl Iterator<Item = String> {
    let fields = written.into_iter().flat_map(Record::iter);
    let errors = fields.filter_map(|(key, value)| info.create().write(key, value).err());
    errors.take(5).map(|error| format!("Kept in the file, and not used: {error}"))
}
