//! Tests that span crates. They are one binary, so that it links once.
#![cfg(test)]

mod allocation;
mod command_line;
mod dependencies;
mod projects;
mod support;
mod window;
