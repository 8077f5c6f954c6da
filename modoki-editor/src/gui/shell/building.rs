//! The Build menu, and a build's progress in the status bar.

use std::time::Duration;

use egui::{Button, ProgressBar, Ui};

use crate::command::{BuildOrder, Command, Platform};
use crate::gui::desk::{Cue, Desk};

const PLATFORMS: [(Platform, &str); 4] = [
    (Platform::Desktop, "For this computer"),
    (Platform::Web, "For the web"),
    (Platform::Android, "For Android"),
    (Platform::Ios, "For iOS"),
];

pub(super) fn menu(ui: &mut Ui, desk: &mut Desk<'_>) {
    ui.set_min_width(230.0);
    let is_building = desk.editor.is_building();
    for (platform, label) in PLATFORMS {
        if ui.add_enabled(!is_building, Button::new(label)).clicked() {
            let dev = desk.shared.builds_for_development;
            desk.cue(Cue::Show("Console".into()));
            desk.run(Command::Build(BuildOrder { platform, dev, ..BuildOrder::default() }));
        }
    }
    ui.separator();
    ui.checkbox(&mut desk.shared.builds_for_development, "Development build")
        .on_hover_text("Builds sooner, and runs slower");
    if ui.add_enabled(is_building, Button::new("Cancel the build")).clicked() {
        desk.run(Command::CancelBuild);
    }
}

/// From the right.
pub(super) fn progress(ui: &mut Ui, desk: &mut Desk<'_>) {
    let Some(feed) = desk.editor.build_feed().filter(|_| desk.editor.is_building()) else { return };
    let log = feed.borrow();
    let (step, progress) = log.position();
    let label = format!("Building for {}: {step}", log.target);
    drop(log);
    ui.separator();
    if ui.small_button("Cancel").clicked() {
        desk.run(Command::CancelBuild);
    }
    if let Some(progress) = progress {
        ui.add(ProgressBar::new(progress as f32).desired_width(120.0).desired_height(8.0));
    }
    ui.label(label);
    ui.ctx().request_repaint_after(Duration::from_millis(250));
}
