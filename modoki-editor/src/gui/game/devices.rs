//! The screens that the Game view can stand in for, and which was chosen.

use modoki::assets::{read_json, write_atomically};
use modoki::frame::{Insets, Viewport};
use serde::{Deserialize, Serialize};

use crate::console::Level;
use crate::editor::Editor;
use crate::json::pretty;

const FILE: &str = "device.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Desktop,
    Phone,
    Tablet,
}

pub(super) struct Device {
    pub(super) name: &'static str,
    pub(super) family: Family,
    /// In logical pixels.
    pub(super) size: [f64; 2],
    scale_factor: f64,
    /// As it is usually held, and turned. Each is clockwise from the top.
    insets: [[f64; 4]; 2],
}

const fn device(
    name: &'static str,
    family: Family,
    size: [f64; 2],
    scale_factor: f64,
    insets: [[f64; 4]; 2],
) -> Device {
    Device { name, family, size, scale_factor, insets }
}

const fn desktop(name: &'static str, size: [f64; 2]) -> Device {
    device(name, Family::Desktop, size, 1.0, [[0.0; 4]; 2])
}

#[rustfmt::skip]
pub(super) const DEVICES: &[Device] = &[
    desktop("HD", [1280.0, 720.0]),
    desktop("Full HD", [1920.0, 1080.0]),
    desktop("Quad HD", [2560.0, 1440.0]),
    desktop("Ultrawide", [2560.0, 1080.0]),
    desktop("Handheld", [1280.0, 800.0]),
    device("Small phone", Family::Phone, [375.0, 667.0], 2.0, [[20.0, 0.0, 0.0, 0.0], [0.0; 4]]),
    device("Phone with a notch", Family::Phone, [390.0, 844.0], 3.0, [[47.0, 0.0, 34.0, 0.0], [0.0, 47.0, 21.0, 47.0]]),
    device("Phone with a camera hole", Family::Phone, [412.0, 915.0], 2.625, [[40.0, 0.0, 24.0, 0.0], [0.0, 0.0, 24.0, 40.0]]),
    device("Large phone", Family::Phone, [430.0, 932.0], 3.0, [[59.0, 0.0, 34.0, 0.0], [0.0, 59.0, 21.0, 59.0]]),
    device("Tablet", Family::Tablet, [820.0, 1180.0], 2.0, [[24.0, 0.0, 20.0, 0.0]; 2]),
    device("Wide tablet", Family::Tablet, [800.0, 1280.0], 2.0, [[24.0, 0.0, 32.0, 0.0]; 2]),
];

/// It is remembered for each project.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Choice {
    /// With none that is known, the game is as large as the panel.
    pub(super) device: Option<String>,
    pub(super) is_turned: bool,
    pub(super) hides_safe_area: bool,
}

impl Choice {
    pub(super) fn read(editor: &mut Editor) -> Self {
        let read = read_json(editor.folder.private(FILE));
        read.inspect_err(|error| {
            if !error.is_not_found() {
                editor
                    .console
                    .say(Level::Warn, format!("{error}; choose the Game view's device again"));
            }
        })
        .unwrap_or_default()
    }

    pub(super) fn write(&self, editor: &mut Editor) {
        let written = write_atomically(editor.folder.private(FILE), &pretty(self));
        written.unwrap_or_else(|error| editor.console.say(Level::Warn, error));
    }

    pub(super) fn device(&self) -> Option<&'static Device> {
        DEVICES.iter().find(|device| Some(device.name) == self.device.as_deref())
    }

    pub(super) fn has_touch(&self) -> bool {
        self.device().is_some_and(|device| device.family != Family::Desktop)
    }

    pub(super) fn viewport(&self) -> Option<Viewport> {
        let (device, turn) = (self.device()?, usize::from(self.is_turned));
        let [top, right, bottom, left] = device.insets[turn];
        let viewport = Viewport::new(device.size[turn], device.size[1 - turn]);
        Some(
            viewport
                .with_scale_factor(device.scale_factor)
                .with_safe_area(Insets::new(top, right, bottom, left)),
        )
    }
}
