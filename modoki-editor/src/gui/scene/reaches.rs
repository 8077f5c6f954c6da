//! How far cameras see, lights shine and sounds carry, and where colliders and zones end.

use std::f64::consts::TAU;

use egui::{Color32, Stroke};
use modoki::__private::{outline_2d, outline_3d};
use modoki::ecs::{Color, Entity, FieldValue, World};
use modoki::glam::{DAffine3, DQuat, DVec2, DVec3};
use modoki::model::{Camera, DebugLines3D, DebugPen3D, Light, LightType, Projection, facing};
use modoki::transform::WorldPoses;

use super::lens::{Eye, Lens};
use super::pen::{Pen, color32};

const CAMERA: Color = Color::rgb(0xdcdee6);
const LIGHT: Color = Color::rgb(0xf5d976);
const SOLID: Color = Color::rgb(0x4ade80);
const SOUND: Color = Color::rgb(0x7cc7ff);

/// What is not selected is fainter, and shows only which way it faces.
pub(super) fn draw(pen: &mut Pen, world: &World, eye: Eye, entity: Entity, is_selected: bool) {
    let Some(lens) = eye.lens_of(world, entity).filter(|_| !pen.is_full()) else { return };
    let stroke = |color: Color32| {
        Stroke::new(1.0_f32, color.gamma_multiply(if is_selected { 1.0 } else { 0.55 }))
    };
    let edge = stroke(color32(zone_color(world, entity).unwrap_or(SOLID)));
    for ends in collider_and_zone_outline(world, entity, eye.is_flat()) {
        pen.line_in(&lens, ends, edge);
    }

    let Some(at) = world.resource::<WorldPoses>().and_then(|it| it.position(entity)) else {
        return;
    };
    let (mut lines, token) = (DebugLines3D::default(), 36.0 * lens.unit_at(at).abs());
    let placed = |turn| DAffine3::from_rotation_translation(turn, at);
    if let Some(camera) = world.get::<Camera>(entity).map(Camera::sanitized) {
        let depths = if is_selected { [camera.near, camera.far] } else { [0.0, token] };
        frustum(
            lines.pen(CAMERA).within(placed(facing(world, entity))),
            &camera,
            eye.frame,
            depths,
        );
    }
    if let Some(light) = world.get::<Light>(entity).map(Light::sanitized) {
        let aim =
            DQuat::from_rotation_arc(DVec3::NEG_Z, light.direction(at, facing(world, entity)));
        beam(lines.pen(LIGHT).within(placed(aim)), &light, token, is_selected);
    }
    for radius in sound_ranges(world, entity).into_iter().flatten().filter(|_| is_selected) {
        match lens {
            Lens::Space(..) => _ = lines.pen(SOUND).sphere(at, radius),
            Lens::Plane(_) => _ = lines.pen(SOUND).circle(at, DVec3::Z, radius),
        }
    }
    lines
        .lines()
        .iter()
        .for_each(|line| pen.line_in(&lens, line.ends, stroke(color32(line.color))));
}

fn frustum(pen: &mut DebugPen3D<'_>, camera: &Camera, frame: DVec2, depths: [f64; 2]) {
    let half = DVec2::new(frame.x / frame.y, 1.0) / camera.clip_from_view(1.0).y_axis.y;
    let [near, far] = depths.map(|depth| {
        let half = if camera.projection == Projection::Perspective { half * depth } else { half };
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|it| (half * DVec2::from(it)).extend(-depth))
    });
    pen.polyline(near).polyline(far);
    (0..4).for_each(|corner| _ = pen.line(near[corner], far[corner]));
}

/// Along -Z. `token` is a length that looks small, for what has no end.
fn beam(pen: &mut DebugPen3D<'_>, light: &Light, token: f64, is_selected: bool) {
    let around = |count: u32| {
        (0..count)
            .map(move |it| DVec2::from_angle(TAU * f64::from(it) / f64::from(count)).extend(0.0))
    };
    match light.light_type {
        LightType::Directional | LightType::Spot if !is_selected => {
            _ = pen.line(DVec3::ZERO, DVec3::NEG_Z * token)
        }
        LightType::Directional => {
            pen.circle(DVec3::ZERO, DVec3::Z, token / 2.0);
            around(8)
                .map(|it| it * token / 2.0)
                .for_each(|it| _ = pen.line(it, it.with_z(-3.0 * token)));
        }
        LightType::Spot => {
            let length = if light.distance > 0.0 { light.distance } else { 5.0 * token };
            let rim = DVec2::from_angle(light.angle) * length;
            pen.circle(DVec3::NEG_Z * rim.x, DVec3::Z, rim.y);
            around(4).for_each(|it| _ = pen.line(DVec3::ZERO, (it * rim.y).with_z(-rim.x)));
        }
        LightType::Point if is_selected && light.distance > 0.0 => {
            _ = pen.sphere(DVec3::ZERO, light.distance)
        }
        _ => {}
    }
}

/// Where a spatial sound starts to fade, and where it stops fading.
fn sound_ranges(world: &World, entity: Entity) -> Option<[f64; 2]> {
    let source = world.registry().get("AudioSource")?;
    let read = |field| source.read(world, entity, field).ok();
    read("spatial")?
        .as_bool()?
        .then_some([read("refDistance")?.as_f64()?, read("maxDistance")?.as_f64()?])
}

fn zone_color(world: &World, entity: Entity) -> Option<Color> {
    let mut zones = ["Zone2D", "Zone3D"].into_iter().filter_map(|name| world.registry().get(name));
    let zone = zones.find(|info| info.is_on(world, entity))?;
    Color::from_value(&zone.read(world, entity, "color").ok()?).ok()
}

/// The segments of an entity's collider and zone, in the world. In 2D their z is zero.
fn collider_and_zone_outline(world: &World, entity: Entity, is_flat: bool) -> Vec<[DVec3; 2]> {
    let mut segments = Vec::new();
    match is_flat {
        true => {
            outline_2d(world, entity, &mut |a, b| segments.push([a.extend(0.0), b.extend(0.0)]))
        }
        false => outline_3d(world, entity, &mut |a, b| segments.push([a, b])),
    }
    segments
}

#[cfg(test)]
mod tests {
    use modoki::ecs::{Color, Component, World};

    // The editor can be built without the real one.
    #[derive(Component, Clone, Default)]
    struct Zone2D {
        color: Color,
    }

    #[test]
    fn a_zone_is_outlined_in_its_own_color() {
        let (mut world, color) = (World::new(), Color::rgb(0xff00ff));
        _ = world.register::<Zone2D>();
        let zone = world.spawn(Zone2D { color });
        assert_eq!(super::zone_color(&world, zone), Some(color));
    }
}
