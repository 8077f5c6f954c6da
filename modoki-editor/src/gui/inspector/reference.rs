//! Fields that point at an asset or an entity.

use egui::{
    Color32, CursorIcon, DragAndDrop, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo,
};
use lucide_icons::Icon;
use modoki::assets::{Entry, EntryKind, Manifest};
use modoki::ecs::{AssetRef, Entity, FieldType, FieldValue, Guid, Value};

use super::change::Request;
use super::choosers::paint_well;
use super::form::Form;
use super::labels;
use super::picker::{MOST_OFFERS, Offer, is_match};
use crate::editor::Editor;
use crate::gui::assets::look::look_of;
use crate::gui::desk::{Cue, Dragged};
use crate::gui::entity_look::{asset_path, entity_icon, entity_name};
use crate::gui::strips::{cut_left, cut_right, paint_icon, paint_line, small_button};
use crate::gui::theme;
use crate::which::entity_of;

/// What a field may point at.
pub(super) enum Target {
    Entity,
    Asset {
        kind: &'static str,
        /// What may stand in an asset's place, such as a sprite's `circle`.
        words: &'static [&'static str],
        /// Whether any other text may too, such as a font's family.
        takes_text: bool,
    },
}

/// How the field shows what it points at.
struct Look {
    icon: Icon,
    text: String,
    color: Color32,
    tooltip: String,
    reveal: Option<Cue>,
}

impl Target {
    pub(super) fn of(field_type: &FieldType) -> Option<Self> {
        let types = match field_type {
            FieldType::EntityRef => return Some(Self::Entity),
            FieldType::OneOf(types) => types,
            one => std::slice::from_ref(one),
        };
        let (mut kind, mut words, mut takes_text) = (None, &[][..], false);
        for of in types {
            match of {
                FieldType::Asset(name) => kind = Some(*name),
                FieldType::Choice(names) => words = names,
                FieldType::Text => takes_text = true,
                _ => return None,
            }
        }
        Some(Self::Asset { kind: kind?, words, takes_text })
    }

    fn look(&self, editor: &Editor, reference: &str) -> Look {
        let plain = |icon, text: String, color| Look {
            icon,
            tooltip: text.clone(),
            text,
            color,
            reveal: None,
        };
        let what = if let Self::Asset { kind, .. } = self { kind } else { "entity" };
        let Ok(guid) = reference.parse::<Guid>() else {
            return match reference {
                "" => Look {
                    tooltip: format!("No {what}. Click to choose, or drop one here."),
                    ..plain(Icon::CircleDashed, "None".to_owned(), theme::FAINT)
                },
                word => plain(Icon::Shapes, word.to_owned(), theme::TEXT),
            };
        };
        let found = match self {
            Self::Entity => entity_of(editor.world(), guid).map(|entity| {
                let (icon, name) =
                    (entity_icon(editor.world(), entity), entity_name(editor.world(), entity));
                Look { reveal: Some(Cue::RevealEntity(guid)), ..plain(icon, name, theme::TEXT) }
            }),
            Self::Asset { kind, .. } => match editor.manifest().check(kind, reference) {
                Err(error) => Some(Look {
                    tooltip: error.to_string(),
                    ..plain(Icon::TriangleAlert, format!("Missing {kind}"), theme::ERROR)
                }),
                Ok(()) => Some(match editor.manifest().get(guid).zip(asset_path(editor, guid)) {
                    Some((entry, path)) => Look {
                        tooltip: path.clone(),
                        reveal: Some(Cue::RevealAsset(path)),
                        ..plain(look_of(Some(entry.kind())).0, asset_name(entry), theme::TEXT)
                    },
                    None => plain(Icon::Box, "Built in".to_owned(), theme::TEXT),
                }),
            },
        };
        found.unwrap_or_else(|| Look {
            tooltip: format!("No entity has the GUID {guid}"),
            ..plain(Icon::TriangleAlert, "Missing entity".to_owned(), theme::ERROR)
        })
    }

    fn offers(&self, editor: &Editor, query: &str) -> Vec<Offer> {
        let mut offers =
            Vec::from_iter(query.is_empty().then(|| Offer::new("", Icon::CircleDashed, "None")));
        match *self {
            Self::Entity => {
                let world = editor.world();
                let offer = |entity: Entity| {
                    let name = Some(entity_name(world, entity)).filter(|it| is_match(query, it))?;
                    let guid = world.guid(entity).filter(|_| !editor.is_preview(entity))?;
                    let detail =
                        world.parent(entity).map(|it| format!("in {}", entity_name(world, it)));
                    let offer = Offer::new(guid, entity_icon(world, entity), name);
                    Some(Offer { detail: detail.unwrap_or_default(), ..offer })
                };
                offers.extend(world.hierarchy().depth_first().filter_map(offer).take(MOST_OFFERS));
            }
            Self::Asset { kind, words, takes_text } => {
                let words = words.iter().filter(|word| !word.is_empty() && is_match(query, word));
                offers.extend(
                    words.map(|word| Offer::new(word, Icon::Shapes, labels::of_choice(word))),
                );
                let manifest = editor.manifest();
                // A texture is offered as its whole sprite.
                let is_offered = |entry: &&Entry| {
                    (kind != "sprite" || entry.kind() == EntryKind::Sprite)
                        && is_match(query, entry.path())
                        && manifest.check(kind, &entry.guid().to_string()).is_ok()
                };
                let offer = |entry: &Entry| Offer {
                    detail: entry.path().rsplit_once('/').unwrap_or_default().0.to_owned(),
                    ..Offer::new(entry.guid(), look_of(Some(entry.kind())).0, asset_name(entry))
                };
                offers.extend(
                    manifest.entries().iter().filter(is_offered).map(offer).take(MOST_OFFERS),
                );
                if takes_text && !query.is_empty() || AssetRef::<()>::from_url(query).is_some() {
                    offers.push(Offer::new(query, Icon::Type, format!("Use “{query}”")));
                }
            }
        }
        if offers.len() >= MOST_OFFERS {
            offers.push(Offer::heading("Type more, to find the rest."));
        }
        offers
    }

    /// The GUID to write for what is dragged, if the field takes it.
    fn accept(&self, editor: &Editor, dragged: &Dragged) -> Option<Guid> {
        match (self, dragged) {
            (Self::Entity, Dragged::Entities(all)) => {
                all.last().copied().filter(|it| editor.world().find_by_guid(*it).is_some())
            }
            (Self::Asset { kind, .. }, Dragged::Asset { guid, .. }) => {
                let manifest = editor.manifest();
                let meant = if *kind == "sprite" { whole_sprite(manifest, *guid) } else { None };
                Some(meant.unwrap_or(*guid))
                    .filter(|it| manifest.check(kind, &it.to_string()).is_ok())
            }
            _ => None,
        }
    }
}

impl Form<'_> {
    pub(super) fn reference(&mut self, ui: &Ui, mut rect: Rect, target: &Target, reference: &str) {
        let (id, editor) = (self.id(), self.editor);
        let mut look = target.look(editor, if self.is_mixed() { "" } else { reference });
        if self.is_mixed() {
            (look.text, look.tooltip) = ("—".to_owned(), "They differ.".to_owned());
        }
        let response = ui.interact(rect, id, Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(look.text.clone()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), &self.name)
        });
        paint_well(ui, rect, &response);
        self.take_drop(ui, &response, target);

        if !reference.is_empty() || self.is_mixed() {
            let (place, label) = (cut_right(&mut rect, 20.0), format!("Clear {}", self.name));
            if small_button(ui, place, id.with("clear"), Icon::X, &label).clicked() {
                self.set("");
            }
        } else {
            paint_icon(ui, cut_right(&mut rect, 18.0), Icon::ChevronDown, theme::FAINT);
        }
        if let Some(cue) = look.reveal {
            let (place, label) =
                (cut_right(&mut rect, 16.0), format!("Show where {} is", look.text));
            if small_button(ui, place, id.with("reveal"), Icon::LocateFixed, &label).clicked() {
                self.requests.push(Request::Cue(cue));
            }
        }
        paint_icon(ui, cut_left(&mut rect, 22.0), look.icon, look.color.gamma_multiply(0.8));
        paint_line(ui, rect, &look.text, look.color);
        let chosen = self.state.picker.show(&response, |query| target.offers(editor, query));
        chosen.into_iter().for_each(|it| self.set(it));
        response.on_hover_text(look.tooltip);
    }

    /// While something is dragged, each field that would take it is outlined.
    fn take_drop(&mut self, ui: &Ui, field: &Response, target: &Target) {
        let Some(dragged) = DragAndDrop::payload::<Dragged>(ui.ctx()) else { return };
        let Some(guid) = target.accept(self.editor, &dragged).filter(|_| ui.is_enabled()) else {
            if field.contains_pointer() {
                ui.ctx().set_cursor_icon(CursorIcon::NotAllowed);
            }
            return;
        };
        let color = theme::ACCENT.gamma_multiply(if field.contains_pointer() { 1.0 } else { 0.4 });
        ui.painter().rect_stroke(field.rect, 3.0, (1.5_f32, color), StrokeKind::Inside);
        if field.dnd_release_payload::<Dragged>().is_some() {
            self.set(guid.to_string());
        }
    }

    /// A handle means nothing outside its run, so it is only shown.
    pub(super) fn handle_of_entity(&self, ui: &Ui, rect: Rect, value: &Value) {
        let world = self.editor.world();
        let entity = Entity::from_value(value).ok().filter(|it| world.contains(*it));
        let text = entity.map_or("Gone".to_owned(), |it| entity_name(world, it));
        paint_line(ui, rect, if self.is_mixed() { "—" } else { &text }, theme::FAINT);
    }
}

fn whole_sprite(manifest: &Manifest, texture: Guid) -> Option<Guid> {
    let is_whole =
        |it: &&Entry| it.slice().is_some_and(|it| it.texture == texture && it.rect.is_none());
    manifest.entries().iter().find(is_whole).map(Entry::guid)
}

/// The name of its file, less the endings, or its own as a sprite.
pub(super) fn asset_name(entry: &Entry) -> String {
    let file = entry.path().rsplit('/').next().unwrap_or_default();
    let stem = file.strip_suffix(".json").unwrap_or(file);
    match entry.slice().filter(|slice| !slice.name.is_empty()) {
        Some(slice) => slice.name.clone(),
        None => stem.rsplit_once('.').map_or(stem, |(stem, _)| stem).to_owned(),
    }
}
