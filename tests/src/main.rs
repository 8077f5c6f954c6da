//! Tests that span crates. They are one binary, so that it links once.
#![cfg(test)]

mod allocation;
mod bad_data;
mod command_line;
mod compat;
mod dependencies;
mod editor;
mod files;
#[path = "forager/game.rs"]
mod forager;
mod gameplay;
mod handover;
mod harness;
mod mistakes;
mod models;
mod new_projects;
mod pages;
mod particles;
mod physics;
mod projects;
mod replay;
mod scenarios;
mod shipping;
mod soak;
mod sound;
mod support;
#[cfg(target_os = "linux")]
mod surface;
mod three_d_cost;
mod two_d;
mod ui;
mod ui_pictures;
mod window;
