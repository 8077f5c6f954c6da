//! Zones as line segments, for editors and debugging.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};
use modoki_ecs::{Entity, World};
use modoki_transform::Poses;

use crate::volume::{Form, Volume};
use crate::{Zone2D, Zone3D};

const SIDES_OF_A_HALF_CIRCLE: u32 = 24;

/// Gives `line` each segment of the entity's [`Zone2D`], in world coordinates. It reads only
/// components, so it works for an inactive entity and in a game that is not playing.
pub fn zone_outline_2d(world: &World, entity: Entity, mut line: impl FnMut(DVec2, DVec2)) {
    if let (Some(zone), Ok(pose)) = (world.get::<Zone2D>(entity), world.world_matrix(entity)) {
        trace(&Volume::in_2d(zone.shape, &pose), &mut |from, to| line(from.xy(), to.xy()));
    }
}

/// As [`zone_outline_2d`], for a [`Zone3D`]. A circle or a plane is drawn flat.
pub fn zone_outline_3d(world: &World, entity: Entity, mut line: impl FnMut(DVec3, DVec3)) {
    if let (Some(zone), Ok(pose)) = (world.get::<Zone3D>(entity), world.world_matrix(entity)) {
        trace(&Volume::in_3d(zone.shape, &pose), &mut line);
    }
}

fn trace(volume: &Volume, line: &mut dyn FnMut(DVec3, DVec3)) {
    let mut polyline = |points: &mut dyn Iterator<Item = DVec3>| {
        points.map(|point| volume.center + volume.axes * point).reduce(|from, to| {
            line(from, to);
            to
        });
    };
    let half = if volume.is_endless() { volume.half_size.with_y(0.0) } else { volume.half_size };
    let caps = if volume.form == Form::Capsule { half.x } else { 0.0 };
    let top = DVec3::Y * (half.y - caps);
    let arc = |center: DVec3, from: DVec3, toward: DVec3, angle: f64| {
        let sides = SIDES_OF_A_HALF_CIRCLE * (angle / PI) as u32;
        let turns = (0..=sides).map(move |side| angle * f64::from(side) / f64::from(sides));
        turns.map(DVec2::from_angle).map(move |it| center + (from * it.x + toward * it.y) * half.x)
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];

    // Upright lines stand on these points of the XZ plane.
    let feet = match volume.form {
        Form::Box if volume.is_2d => {
            return polyline(&mut corners.map(|(x, y)| half * DVec3::new(x, y, 0.0)).into_iter());
        }
        Form::Box => corners.map(|(x, z)| half * DVec3::new(x, 0.0, z)),
        _ => [DVec3::X, -DVec3::X, DVec3::Z, -DVec3::Z, DVec3::X].map(|side| side * half.x),
    };
    let sides = if volume.is_2d { 2 } else { 4 };
    for foot in feet.iter().take(if top.y > 0.0 { sides } else { 0 }) {
        polyline(&mut [foot + top, foot - top].into_iter());
    }
    for level in [top, -top].into_iter().take(if top.y > 0.0 { 2 } else { 1 }) {
        match volume.form {
            Form::Box => polyline(&mut feet.iter().map(|foot| foot + level)),
            _ if volume.is_2d => {}
            _ => polyline(&mut arc(level, DVec3::X, DVec3::Z, TAU)),
        }
    }
    if volume.form == Form::Capsule {
        for side in [DVec3::X, DVec3::Z].into_iter().take(sides / 2) {
            polyline(&mut arc(top, side, DVec3::Y, PI));
            polyline(&mut arc(-top, side, -DVec3::Y, PI));
        }
    }
}
