//! The icon and the colour of each kind of asset.

use egui::Color32;
use lucide_icons::Icon;
use modoki::assets::EntryKind;

use crate::gui::theme;

const ART: Color32 = Color32::from_rgb(0xe8, 0x8f, 0xd0);
const SOLID: Color32 = Color32::from_rgb(0x6f, 0xd6, 0xcf);
const MOTION: Color32 = Color32::from_rgb(0xb5, 0x9c, 0xff);

/// No kind is a folder.
pub(in crate::gui) fn look_of(kind: Option<EntryKind>) -> (Icon, Color32) {
    let Some(kind) = kind else { return (Icon::Folder, theme::ACCENT) };
    match kind {
        EntryKind::Scene => (Icon::Clapperboard, theme::PLAYING),
        EntryKind::Prefab => (Icon::Package, theme::PREFAB),
        EntryKind::Mesh => (Icon::Box, SOLID),
        EntryKind::Model => (Icon::Boxes, SOLID),
        EntryKind::Environment => (Icon::Globe, SOLID),
        EntryKind::Material => (Icon::Palette, ART),
        EntryKind::Shader => (Icon::FileCode, ART),
        EntryKind::Texture => (Icon::Image, ART),
        EntryKind::Sprite => (Icon::Scissors, ART),
        EntryKind::Atlas => (Icon::Images, ART),
        EntryKind::Particle => (Icon::Sparkles, MOTION),
        EntryKind::Animation => (Icon::Spline, MOTION),
        EntryKind::AnimSet | EntryKind::Rig2D => (Icon::Bone, MOTION),
        EntryKind::SpriteAnim => (Icon::Film, MOTION),
        EntryKind::Timeline => (Icon::ChartNoAxesGantt, MOTION),
        EntryKind::Audio => (Icon::Music, MOTION),
        EntryKind::Font => (Icon::Type, theme::TEXT),
        EntryKind::Data => (Icon::Braces, theme::FAINT),
        _ => (Icon::File, theme::FAINT),
    }
}

/// A kind's name as a menu has it.
pub(super) fn title_of(kind: &str) -> String {
    let mut letters = if kind == EntryKind::SpriteAnim.name() { "flipbook" } else { kind }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
