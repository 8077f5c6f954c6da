//! Colours, fonts and spacing.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke,
    TextStyle, Theme, vec2,
};

use crate::console::Level;

/// Behind the tabs and between the panels.
pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x14, 0x15, 0x1b);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x21, 0x23, 0x2c);
/// Toolbars and section headers.
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x2a, 0x2d, 0x39);
/// Text fields.
pub(crate) const SUNKEN: Color32 = Color32::from_rgb(0x17, 0x18, 0x1f);
pub(crate) const LINE: Color32 = Color32::from_rgb(0x38, 0x3b, 0x4a);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xdc, 0xde, 0xe6);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0x8b, 0x90, 0xa3);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xf5, 0xb9, 0x42);
pub(crate) const SELECTED: Color32 = Color32::from_rgb(0x37, 0x4a, 0x7d);
/// Instances and overrides.
pub(crate) const PREFAB: Color32 = Color32::from_rgb(0x78, 0xb7, 0xff);
pub(crate) const PLAYING: Color32 = Color32::from_rgb(0x4c, 0xd1, 0x8a);
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xff, 0x74, 0x74);
/// X, Y and Z.
pub(crate) const AXES: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x5a, 0x5a),
    Color32::from_rgb(0x7f, 0xd4, 0x4f),
    Color32::from_rgb(0x54, 0x94, 0xff),
];

/// The height of a row in a list.
pub(crate) const ROW: f32 = 22.0;

pub(crate) fn color_of(level: Level) -> Color32 {
    match level {
        Level::Info => TEXT,
        Level::Warn => ACCENT,
        Level::Error => ERROR,
    }
}

pub(crate) fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES);
    fonts.font_data.insert("icons".to_owned(), Arc::new(icons));
    // Before the emoji fonts, which use some of the same private characters.
    fonts.families.values_mut().for_each(|family| family.insert(1, "icons".to_owned()));
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        for (text, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(text, FontId::new(size, FontFamily::Proportional));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size.y = ROW - 2.0;
        style.spacing.window_margin = Margin::same(14);
        // It takes a jump into a list that has just grown for a pull past the end, and springs back.
        style.spacing.scroll.kinetic.rubber_band = false;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.05;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, RAISED);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (SUNKEN, RAISED);
        (visuals.warn_fg_color, visuals.error_fg_color) = (ACCENT, ERROR);
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(FAINT), PREFAB);
        visuals.window_stroke = Stroke::new(1.0_f32, LINE);
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0_f32, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        for (state, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, Color32::from_rgb(0x35, 0x38, 0x47), TEXT),
            (&mut widgets.hovered, Color32::from_rgb(0x44, 0x48, 0x5b), Color32::WHITE),
            (&mut widgets.active, SELECTED, Color32::WHITE),
            (&mut widgets.open, LINE, Color32::WHITE),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
            (state.corner_radius, state.expansion) = (CornerRadius::same(3), 0.0);
        }
        widgets.noninteractive.bg_stroke.color = LINE;
    });
}

pub(crate) fn dock_style(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.main_surface_border_stroke = Stroke::NONE;
    (dock.separator.width, dock.separator.extra) = (3.0, 90.0);
    (dock.separator.color_idle, dock.separator.color_hovered) = (BACKDROP, SELECTED);
    dock.separator.color_dragged = ACCENT;
    (dock.tab_bar.bg_fill, dock.tab_bar.hline_color, dock.tab_bar.height) =
        (BACKDROP, BACKDROP, 26.0);
    dock.tab_bar.corner_radius = CornerRadius::ZERO;
    let tab = &mut dock.tab;
    (tab.tab_body.bg_fill, tab.tab_body.stroke) = (PANEL, Stroke::NONE);
    (tab.tab_body.inner_margin, tab.tab_body.corner_radius) = (Margin::ZERO, CornerRadius::ZERO);
    for (state, fill, text) in [
        (&mut tab.active, RAISED, TEXT),
        (&mut tab.active_with_kb_focus, RAISED, TEXT),
        (&mut tab.focused, RAISED, ACCENT),
        (&mut tab.focused_with_kb_focus, RAISED, ACCENT),
        (&mut tab.inactive, BACKDROP, FAINT),
        (&mut tab.inactive_with_kb_focus, BACKDROP, TEXT),
        (&mut tab.hovered, PANEL, TEXT),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, fill, text);
        state.corner_radius = CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 };
    }
    dock
}
