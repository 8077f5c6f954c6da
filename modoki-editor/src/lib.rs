//! Modoki's editor. One set of commands, with undo, serves its panels, HTTP and MCP.
//!
//! A project with no code is edited by `modoki edit`. A game with code has a second binary, behind
//! its feature `editor`, that hands the same [`Game`](modoki::Game) to [`run`]:
//!
//! ```
//! use modoki::ecs::Record;
//! use modoki::prelude::*;
//! use modoki_editor::GameEditor;
//!
//! #[derive(Component, Clone, Default)]
//! struct Coin {
//!     worth: u32,
//! }
//!
//! // The binary is `fn main() -> ExitCode { modoki_editor::run(editor()) }`.
//! fn editor() -> GameEditor {
//!     let game = Game::new("miner").setup(|app| _ = app.register::<Coin>());
//!     let coin = Record::from_iter([("Transform", true), ("Coin", true)]);
//!     GameEditor::new(game).template("Pickups/Coin", coin)
//! }
//! # let project = tempfile::tempdir()?;
//! # std::fs::write(project.path().join("project.config.json"), "{}")?;
//! # let open = modoki_editor::__private::Editor::open(&editor(), Some(project.path())).unwrap();
//! # assert!(open.world().registry().get("Coin").is_some());
//! # assert!(open.templates().iter().any(|it| it.menu == "Pickups" && it.name == "Coin"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | `gui` (default) | the window and its panels; without it only `--headless` works |
//! | `unstable-egui` | the module `panel`, for a game's own panels; outside the stability promise |
#![forbid(unsafe_code)]
#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "some parts serve only the panels"))]
#![allow(clippy::disallowed_methods, reason = "editing is not simulation")]

mod api;
mod bounds;
mod build_log;
mod cli;
mod code;
mod command;
mod console;
mod document;
mod editor;
mod grid;
#[cfg(feature = "gui")]
mod gui;
mod history;
mod host;
mod json;
mod painter;
#[cfg(feature = "gui")]
mod preferences;
mod project;
mod refusal;
mod scene_view;
mod setup;
mod stage;
mod stock;
#[cfg(test)]
mod tests;
mod tweaks;
mod which;

pub use cli::run;
pub use setup::GameEditor;

/// What a game's own panel is written with. Outside the stability promise.
#[cfg(feature = "unstable-egui")]
pub mod panel {
    pub use egui;

    pub use crate::__private::{Command, Desk, Done, Editor, Level, Op, Panel, Spec, Which};
    pub use crate::__private::{entity_of, guid_of};
}

/// For Modoki's own programs. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::api::Router;
    pub use crate::cli::{dispatch, stock_commands};
    pub use crate::command::{
        BuildOrder, Command, Done, Encoding, Keep, Op, Place, Platform, Spec,
    };
    pub use crate::console::{Console, Event, Level, Line};
    pub use crate::editor::{Authored, ChangeLog, Editor, Origin, Work};
    #[cfg(feature = "gui")]
    pub use crate::gui::{Desk, Panel, Shell};
    pub use crate::refusal::{Reason, Refusal};
    pub use crate::scene_view::{GizmoMode, GizmoSpace, Orbit, Plane, SceneView, Steps, ViewMode};
    pub use crate::setup::{AssetType, Template};
    pub use crate::stage::{FrameTime, SystemTime};
    pub use crate::which::{Which, entity_of, guid_of};
}
