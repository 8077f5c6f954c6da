//! Programs that were written against the public API of 0.1.

mod ecs_alone;
mod game_2d;
mod game_3d;
mod transforms;
mod ui;
