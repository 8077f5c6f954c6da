//! The Inspector of a file.

use egui::{Button, Id, Ui};
use lucide_icons::Icon;
use modoki::assets::EntryKind;
use modoki::ecs::{FieldValue, Record, Value};

use super::form::{Form, note, padded};
use super::section::{Section, Writing};
use super::{Tools, labels};
use crate::command::Command;
use crate::editor::Editor;
use crate::gui::assets::look::look_of;
use crate::gui::desk::{Cue, Desk};
use crate::gui::strips::{cut_right, paint_line, small_button};
use crate::gui::theme::{self, ROW};
use crate::refusal::Result;

/// A file as it was when it was last read.
pub(super) struct Asset {
    /// `None` for a folder, or for a file outside the assets.
    kind: Option<EntryKind>,
    facts: Vec<(&'static str, String)>,
    sections: Result<Vec<Section>>,
}

/// The top level of a texture's sidecar.
#[derive(FieldValue, Default)]
struct Image {
    /// For 2D and UI, an image starts with no mipmaps and with clamped edges.
    #[field(name = "type")]
    used_in: Usage,
}

#[derive(FieldValue, Default)]
enum Usage {
    #[default]
    #[field(name = "3d")]
    Solid,
    #[field(name = "2d")]
    Flat,
    Ui,
}

#[derive(FieldValue, Default)]
struct Sampling {
    /// Nearest keeps each pixel a sharp square.
    filter: Filter,
    /// Keeps the image smooth when it is drawn small.
    mipmaps: bool,
    /// In 3D: linear for maps of numbers, such as normals or roughness.
    colorspace: ColorSpace,
    /// In 3D: what lies beyond the left and right edges.
    wrap_s: Wrap,
    /// In 3D: what lies beyond the top and bottom edges.
    wrap_t: Wrap,
    /// Turns the image upside down.
    flip_y: bool,
    /// Inverts green, for a normal map whose Y points down.
    flip_green: bool,
}

#[derive(FieldValue, Default)]
enum Filter {
    #[default]
    Linear,
    Nearest,
}

#[derive(FieldValue, Default)]
enum ColorSpace {
    #[default]
    Srgb,
    Linear,
}

#[derive(FieldValue, Clone, Copy, Default)]
enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(FieldValue, Default)]
struct Border {
    /// The left edge that does not stretch, in the image's pixels.
    #[field(parts(value = "l"), range = 0.0.., step = 1.0)]
    left: Inset,
    /// The right edge that does not stretch.
    #[field(parts(value = "r"), range = 0.0.., step = 1.0)]
    right: Inset,
    /// The top edge that does not stretch.
    #[field(parts(value = "t"), range = 0.0.., step = 1.0)]
    top: Inset,
    /// The bottom edge that does not stretch.
    #[field(parts(value = "b"), range = 0.0.., step = 1.0)]
    bottom: Inset,
    /// UI pixels to one pixel of the border.
    #[field(range = 0.0..)]
    scale: f64,
}

/// A part of its own, so that its row is named as the field is, and not by the file's one letter.
#[derive(Default)]
struct Inset {
    value: f64,
}

impl Asset {
    pub(super) fn read(editor: &Editor, path: &str) -> Self {
        let resolved = editor.folder.resolve(path).ok();
        let entry =
            resolved.as_ref().and_then(|it| editor.manifest().at(editor.folder.in_assets(it)?));
        let file = resolved.and_then(|it| editor.folder.locate(&it).metadata().ok());
        let asset_type = editor.asset_type_of(path).filter(|_| entry.is_some());
        let kind = match (asset_type, entry, &file) {
            (Some(own), ..) => own.name,
            (_, Some(entry), _) => entry.kind().name(),
            (.., Some(file)) => {
                if file.is_dir() {
                    "folder"
                } else {
                    "file"
                }
            }
            (.., None) => "missing",
        };
        let mut facts = vec![("Path", path.to_owned()), ("Kind", labels::of_choice(kind))];
        facts.extend(entry.map(|it| ("GUID", it.guid().to_string())));
        facts.extend(file.filter(|it| it.is_file()).map(|it| ("Size", size(it.len()))));
        let rect = entry.and_then(|it| it.slice()?.rect);
        facts.extend(
            rect.map(|[x, y, width, height]| ("Part", format!("{width} × {height} at {x}, {y}"))),
        );

        let sections = match (asset_type, entry.map(|it| it.kind())) {
            (Some(own), _) => editor.read_asset(path).map(|file| {
                vec![Section::new(&labels::of_choice(own.name), &[], own.field_type.clone(), &file)]
            }),
            (_, Some(EntryKind::Texture)) => editor.read_meta(path).map(|it| texture_sections(&it)),
            _ => Ok(Vec::new()),
        };
        Self { kind: entry.map(|it| it.kind()), facts, sections }
    }

    pub(super) fn icon(&self) -> Icon {
        look_of(self.kind).0
    }
}

fn texture_sections(meta: &Record) -> Vec<Section> {
    let is_flat = matches!(meta.get("type").and_then(Value::as_str), Some("2d" | "ui"));
    let wrap = if is_flat { Wrap::Clamp } else { Wrap::Repeat };
    let sampling =
        Sampling { mipmaps: !is_flat, wrap_s: wrap, wrap_t: wrap, ..Sampling::default() };
    vec![
        Section::of("Texture", &[], &Image::default(), meta),
        Section::of("Sampling", &["texture"], &sampling, meta),
        Section::of(
            "Nine-slice border",
            &["border"],
            &Border { scale: 1.0, ..Border::default() },
            meta,
        ),
    ]
}

fn size(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

impl Tools {
    pub(super) fn asset(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        path: &str,
        asset: &mut Asset,
    ) {
        ui.add_space(5.0);
        let form = Form::new(desk.editor, &mut self.state, Id::unique("inspector facts"))
            .with_narrow_captions();
        let mut is_revealed = false;
        for (caption, fact) in &asset.facts {
            let mut row = form.row(ui);
            let id = form.id().with(caption);
            paint_line(ui, row.caption, caption, theme::FAINT);
            let mut is_clicked = |icon, label| {
                small_button(ui, cut_right(&mut row.value, 20.0), id, icon, label).clicked()
            };
            match *caption {
                "Path" => is_revealed = is_clicked(Icon::LocateFixed, "Show in Assets"),
                "GUID" if is_clicked(Icon::Copy, "Copy the GUID") => {
                    ui.ctx().copy_text(fact.clone())
                }
                _ => {}
            }
            let mut cell = form.cell(ui, row.value);
            cell.horizontal_centered(|ui| ui.add(egui::Label::new(fact).truncate()));
        }
        if is_revealed {
            desk.cue(Cue::RevealAsset(path.to_owned()));
        }

        let (kind, own_path) = (asset.kind, || path.to_owned());
        let offer = match kind {
            Some(EntryKind::Scene) => {
                Some(("Open", Command::LoadScene { path: own_path(), force: false }))
            }
            Some(EntryKind::Prefab) => Some(("Open", Command::OpenPrefab { path: own_path() })),
            Some(EntryKind::Model) => Some(("Reimport", Command::Reimport { path: own_path() })),
            _ => None,
        };
        if let Some((label, command)) = offer
            && padded(ui, |ui| ui.add_sized([ui.available_width(), ROW + 2.0], Button::new(label)))
                .clicked()
        {
            desk.run(command);
        }

        let (icon, is_texture) = (asset.icon(), kind == Some(EntryKind::Texture));
        let writing = if is_texture { Writing::AtTheEnd } else { Writing::AtOnce };
        let command = |section: &Section, fields| {
            Ok(match is_texture {
                true => Command::WriteMeta { path: own_path(), meta: section.patch(fields) },
                false => Command::AssetWrite { path: own_path(), data: fields },
            })
        };
        match &mut asset.sections {
            Ok(sections) => {
                for section in sections {
                    self.section(
                        ui,
                        desk,
                        (icon, section, writing),
                        |form, ui, of, it| form.fields(ui, of, it),
                        command,
                    );
                }
            }
            Err(refusal) => note(ui, refusal.to_string(), theme::ERROR),
        }
    }
}
