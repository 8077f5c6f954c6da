//! Programs that were written against the public API of 0.1.

mod ecs_alone;
mod editor;
mod game_2d;
mod game_3d;
mod roles;
mod spinner;
mod transforms;
mod ui;
