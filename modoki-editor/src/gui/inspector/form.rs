//! Rows of captions and editors, generated from field descriptions.

use std::collections::{BTreeSet, HashMap};

use egui::{Button, Id, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;
use modoki::ecs::{FieldInfo, FieldType, Record, Value};

use super::change::{Change, Edit, Phase, Request, Settling};
use super::labels;
use super::picker::Picker;
use super::values::{AXES, Path, filled_field, fits, is_number, is_vector};
use crate::editor::Editor;
use crate::gui::strips::{cut_left, cut_right, paint_icon, paint_line, small_button};
use crate::gui::theme::{self, ROW};

/// Between the panel's edges and what is in a row.
pub(super) const MARGIN: f32 = 10.0;
const INDENT: f32 = 10.0;
/// A form with more rows than this starts with its untouched groups folded.
const FEW_ROWS: usize = 12;

/// What forms keep from one frame to the next.
#[derive(Default)]
pub(super) struct FormState {
    /// The field in which a key has changed something, and its text.
    pub(super) typing: Option<(Id, String)>,
    /// The field that is being dragged, and its value before rounding.
    pub(super) dragging: Option<(Id, f64)>,
    /// What that drag has asked for last.
    pub(super) last_dragged: Value,
    pub(super) picked_color: Option<egui::ecolor::HsvaGamma>,
    pub(super) folds: HashMap<Id, bool>,
    /// How many more pages of a long list are shown.
    pub(super) pages: HashMap<Id, usize>,
    pub(super) picker: Picker,
}

/// One frame of one component, or of one section of a file. It changes nothing itself.
pub(super) struct Form<'a> {
    pub(super) editor: &'a Editor,
    pub(super) state: &'a mut FormState,
    /// The paths at which the selected entities differ.
    pub(super) mixed: &'a BTreeSet<Path>,
    pub(super) overridden: Vec<&'static str>,
    pub(super) shows_runtime_fields: bool,
    pub(super) requests: Vec<Request>,
    /// Of the value that is being shown.
    pub(super) path: Path,
    /// The captions down to it. Screen readers and tests know its editor by them.
    pub(super) name: String,
    pub(super) depth: usize,
    pub(super) is_read_only: bool,
    /// The caption of the row, which can be dragged in place of its number.
    pub(super) handle: Option<Response>,
    /// How much of the width goes to captions.
    caption_share: f32,
    root: Id,
}

pub(super) struct Row {
    pub(super) whole: Rect,
    pub(super) caption: Rect,
    pub(super) value: Rect,
}

static NO_PATHS: BTreeSet<Path> = BTreeSet::new();

impl<'a> Form<'a> {
    pub(super) fn new(editor: &'a Editor, state: &'a mut FormState, root: Id) -> Self {
        Self {
            editor,
            state,
            mixed: &NO_PATHS,
            overridden: Vec::new(),
            shows_runtime_fields: false,
            requests: Vec::new(),
            path: Path::new(),
            name: String::new(),
            depth: 0,
            is_read_only: false,
            handle: None,
            caption_share: 0.44,
            root,
        }
    }

    pub(super) fn with_narrow_captions(self) -> Self {
        Self { caption_share: 0.18, ..self }
    }

    pub(super) fn id(&self) -> Id {
        self.root.with(&self.path)
    }

    pub(super) fn is_mixed(&self) -> bool {
        self.mixed.contains(&self.path)
    }

    pub(super) fn edit(&mut self, edit: Edit, phase: Phase) {
        self.requests.push(Request::Change(vec![Change { path: self.path.clone(), edit }], phase));
    }

    pub(super) fn set(&mut self, value: impl Into<Value>) {
        self.edit(Edit::Set(value.into()), Phase::Done);
    }

    /// Runs `show` one `step` further down the path.
    pub(super) fn at<R>(&mut self, step: impl ToString, show: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(step.to_string());
        let shown = show(self);
        self.path.pop();
        shown
    }

    /// Runs `show` with `caption` added to the name.
    pub(super) fn named<R>(&mut self, caption: &str, show: impl FnOnce(&mut Self) -> R) -> R {
        let length = self.name.len();
        self.name += if length == 0 { "" } else { " " };
        self.name += caption;
        let shown = show(self);
        self.name.truncate(length);
        shown
    }

    /// The fields in no group, and then each group.
    pub(super) fn fields(&mut self, ui: &mut Ui, fields: &[FieldInfo], values: &Record) {
        let mut lines = lines_of(fields);
        lines.retain(|line| self.shows_runtime_fields || !line[0].is_runtime_only);
        if self.path.is_empty() && lines.iter().all(|line| line.len() == 3) {
            self.caption_share = 0.27;
        }
        let is_alone = |line: &[FieldInfo]| {
            let title = line[0].group.filter(|it| it.eq_ignore_ascii_case(name_of(line)));
            title.is_some() && lines.iter().filter(|other| other[0].group == title).count() == 1
        };
        let mut groups = vec![(None, Vec::new())];
        for &line in &lines {
            let title = line[0].group.filter(|_| !is_alone(line));
            match groups.iter_mut().find(|(own, _)| *own == title) {
                Some((_, members)) => members.push(line),
                None => groups.push((title, vec![line])),
            }
        }
        for (title, members) in groups {
            let all = || members.iter().copied().flatten();
            let is_set =
                |it: &FieldInfo| values.get(it.name) != Some(&filled_field(it, &it.default));
            let is_marked = all().any(|field| self.is_overridden(field));
            let starts_open = || lines.len() <= FEW_ROWS || is_marked || all().any(is_set);
            if title.is_none_or(|title| self.group(ui, title, is_marked, starts_open)) {
                self.depth += usize::from(title.is_some());
                members.iter().for_each(|line| self.line(ui, line, values));
                self.depth -= usize::from(title.is_some());
            }
        }
    }

    /// Takes up the room for a row.
    pub(super) fn row(&self, ui: &mut Ui) -> Row {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW + 1.0));
        let mut value = whole.shrink2(vec2(0.0, 1.5));
        cut_right(&mut value, MARGIN);
        let mut caption =
            cut_left(&mut value, (whole.width() * self.caption_share).min(200.0).round());
        let indent = (MARGIN + self.depth as f32 * INDENT).min(caption.width() - 40.0);
        cut_left(&mut caption, indent.max(0.0));
        cut_right(&mut caption, 4.0);
        Row { whole, caption, value }
    }

    /// Where an editor goes. It is disabled if the field is read-only.
    pub(super) fn cell(&self, ui: &mut Ui, rect: Rect) -> Ui {
        let builder = UiBuilder::new().id_salt(("cell", &self.path)).max_rect(rect);
        ui.new_child(if self.is_read_only { builder.disabled() } else { builder })
    }

    /// Paints an arrow at the left of `caption`, and says whether it is open. `toggle` turns it.
    pub(super) fn fold(
        &mut self,
        ui: &Ui,
        caption: &mut Rect,
        toggle: &Response,
        starts_open: impl FnOnce() -> bool,
    ) -> bool {
        let is_open = self.state.folds.get(&toggle.id).copied().unwrap_or_else(starts_open)
            != toggle.clicked();
        // What has opened by itself does not close by itself, under the pointer.
        if is_open || toggle.clicked() {
            self.state.folds.insert(toggle.id, is_open);
        }
        let icon = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
        paint_icon(ui, cut_left(caption, 14.0).translate(vec2(-3.0, 0.0)), icon, theme::FAINT);
        is_open
    }

    fn group(
        &mut self,
        ui: &mut Ui,
        title: &str,
        is_marked: bool,
        starts_open: impl FnOnce() -> bool,
    ) -> bool {
        let row = self.row(ui);
        let mut rect = row.caption.union(row.value);
        let response = ui.interact(row.whole, self.id().with(("group", title)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::DisclosureTriangle, true, title));
        let is_open = self.fold(ui, &mut rect, &response, starts_open);
        let color = if is_marked { theme::PREFAB } else { theme::FAINT };
        let width =
            paint_line(ui, rect, title, if response.hovered() { theme::TEXT } else { color })
                .size()
                .x;
        cut_left(&mut rect, width + 8.0);
        ui.painter().hline(rect.x_range(), rect.center().y, (1.0_f32, theme::RAISED));
        is_open
    }

    fn is_overridden(&self, field: &FieldInfo) -> bool {
        self.path.is_empty() && self.overridden.contains(&field.name)
    }

    /// One field, or the parts of a vector or a length.
    fn line(&mut self, ui: &mut Ui, line: &[FieldInfo], values: &Record) {
        let (first, mut row) = (&line[0], self.row(ui));
        let value_of = |field: &FieldInfo| values.get(field.name).unwrap_or(&Value::Null);
        let (id, caption) =
            (self.id().with(("caption", first.name)), labels::of_field(name_of(line), first.group));
        let was_read_only = self.is_read_only;
        self.is_read_only |= first.is_read_only;

        let overridden: Vec<_> =
            line.iter().filter(|it| self.is_overridden(it)).map(|it| it.name).collect();
        let (of, value) = (&first.field_type, value_of(first));
        let is_record = matches!(of, FieldType::Record(it) if !is_vector(it) && fits(of, value));
        let response = ui.interact(row.caption, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &caption));
        response.context_menu(|ui| self.line_menu(ui, line, &overridden));
        if !overridden.is_empty() {
            let bar = row.whole.with_max_x(row.whole.left() + 2.5).shrink2(vec2(0.0, 1.0));
            ui.painter().rect_filled(bar, 0.0, theme::PREFAB);
            let (place, label) = (cut_right(&mut row.caption, 16.0), format!("Revert {caption}"));
            if small_button(ui, place, id.with("revert"), Icon::Undo2, &label).clicked() {
                self.requests.push(Request::Settle(Settling::Revert, overridden.clone()));
            }
        }
        let is_open = self.at(first.name, |form| {
            form.fold_value(ui, &mut row.caption, &response, of, value, first)
        });
        if is_record {
            row.caption = row.caption.union(row.value);
        }
        let color =
            if overridden.is_empty() { theme::TEXT.gamma_multiply(0.85) } else { theme::PREFAB };
        paint_line(ui, row.caption, &caption, color);
        let response = response.on_hover_ui(|ui| tooltip(ui, &caption, line));

        self.named(&caption, |form| match line {
            [number, unit] if unit.part_of.is_some_and(|(_, part)| part == "unit") => {
                let place = cut_right(&mut row.value, 56.0);
                cut_right(&mut row.value, 3.0);
                form.handle = Some(response);
                form.at(number.name, |form| form.inline(ui, row.value, of, value, number));
                form.named("unit", |form| {
                    form.at(unit.name, |form| {
                        form.inline(ui, place, &unit.field_type, value_of(unit), unit)
                    });
                });
            }
            [field] => form.at(field.name, |form| {
                form.handle = Some(response);
                if !is_record {
                    form.inline(ui, row.value, of, value, field);
                }
                if is_open {
                    form.below(ui, of, value, field);
                }
            }),
            _ => {
                let parts =
                    line.iter().map(|it| (it.name.to_owned(), &it.field_type, value_of(it), it));
                form.vector(ui, row.value, parts.collect());
            }
        });
        self.is_read_only = was_read_only;
    }

    fn line_menu(&mut self, ui: &mut Ui, line: &[FieldInfo], overridden: &[&'static str]) {
        if ui.add_enabled(!self.is_read_only, Button::new("Reset to default")).clicked() {
            let reset = |field: &FieldInfo| Change {
                path: [&self.path[..], &[field.name.to_owned()]].concat(),
                edit: Edit::Set(filled_field(field, &field.default)),
            };
            self.requests.push(Request::Change(line.iter().map(reset).collect(), Phase::Done));
        }
        if let Some(settling) = settling_menu(ui, !overridden.is_empty()) {
            self.requests.push(Request::Settle(settling, overridden.to_vec()));
        }
    }

    pub(super) fn header_id(root: Id) -> Id {
        root.with("header")
    }

    /// The bar over a component or a section. Says whether it is open, and what is left of it.
    pub(super) fn header(
        &mut self,
        ui: &mut Ui,
        icon: Icon,
        title: &str,
        color: egui::Color32,
    ) -> (bool, Response, Rect) {
        ui.add_space(5.0);
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW + 3.0));
        let response = ui.interact(whole, Self::header_id(self.root), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::DisclosureTriangle, true, title));
        ui.painter().rect_filled(whole, 0.0, theme::RAISED);
        let mut rect = whole.shrink2(vec2(MARGIN, 0.0));
        let is_open = self.fold(ui, &mut rect, &response, || true);
        paint_icon(ui, cut_left(&mut rect, 16.0), icon, theme::ACCENT);
        cut_left(&mut rect, 6.0);
        let corner = cut_right(&mut rect, 20.0);
        paint_line(ui, rect, title, color);
        ui.add_space(if is_open { 3.0 } else { 0.0 });
        (is_open, response, corner)
    }
}

/// The rows of a menu that are about overrides, if `has_any`.
pub(super) fn settling_menu(ui: &mut Ui, has_any: bool) -> Option<Settling> {
    let rows = [(Settling::Revert, "Revert to prefab"), (Settling::Apply, "Apply to prefab")];
    let clicked = rows.map(|(it, label)| (has_any && ui.button(label).clicked()).then_some(it));
    clicked.into_iter().flatten().next()
}

/// A line of text that wraps within the margins.
pub(super) fn note(ui: &mut Ui, text: impl Into<String>, color: egui::Color32) {
    let label = egui::Label::new(egui::RichText::new(text).color(color)).wrap();
    padded(ui, |ui| ui.add(label));
}

pub(super) fn padded<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    egui::Frame::new()
        .inner_margin(egui::Margin::symmetric(MARGIN as i8, 3))
        .show(ui, contents)
        .inner
}

/// The parts of a vector, or a length and its unit, share a line. Other parts have their own.
fn lines_of(fields: &[FieldInfo]) -> Vec<&[FieldInfo]> {
    let is_axis = |field: &FieldInfo, part| {
        AXES.contains(&part)
            && (is_number(&field.field_type) || field.field_type == FieldType::Bool)
    };
    let share_line = |a: &FieldInfo, b: &FieldInfo| match a.part_of.zip(b.part_of) {
        Some(((whole, _), (other, _))) if whole != other => false,
        Some(((_, "value"), (_, "unit"))) => is_number(&a.field_type),
        Some(((_, first), (_, second))) => is_axis(a, first) && is_axis(b, second),
        None => false,
    };
    fields.chunk_by(share_line).collect()
}

fn name_of(line: &[FieldInfo]) -> &'static str {
    line[0]
        .part_of
        .filter(|(_, part)| line.len() > 1 || *part == "value")
        .map_or(line[0].name, |(whole, _)| whole)
}

fn tooltip(ui: &mut Ui, caption: &str, line: &[FieldInfo]) {
    let field = &line[0];
    ui.set_max_width(280.0);
    ui.strong(caption);
    if !field.tooltip.is_empty() {
        ui.label(field.tooltip);
    }
    let shown = |it: f64| super::number::exact(if field.is_angle { it.to_degrees() } else { it });
    match (field.min.map(shown), field.max.map(shown)) {
        (Some(min), Some(max)) => _ = ui.weak(format!("From {min} to {max}")),
        (Some(min), None) => _ = ui.weak(format!("At least {min}")),
        (None, Some(max)) => _ = ui.weak(format!("At most {max}")),
        (None, None) => {}
    }
    let names: Vec<_> = line.iter().map(|field| field.name).collect();
    ui.weak(format!("In files: {}", names.join(", ")));
}
