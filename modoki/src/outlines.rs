//! Draws colliders and zones as debug lines.

use modoki_ecs::{Setters, World};
use modoki_frame::{App, IntoSystemConfig, Priority};

/// Which invisible shapes are outlined in the picture, as a resource. `--outlines` turns on both.
///
/// A collider is green if its body is dynamic, grey if that is asleep, orange if it is kinematic, blue
/// if it is static, and yellow if it is a sensor. A zone has its own colour.
#[derive(Setters, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlines {
    /// Every active collider.
    pub colliders: bool,
    /// Every active zone.
    pub zones: bool,
}

impl Outlines {
    /// Colliders and zones.
    pub const ALL: Self = Self { colliders: true, zones: true };

    pub(crate) fn add_to(app: &mut App) {
        app.world_mut().resource_or_default::<Self>();
        app.add_system(Priority::PROJECTION, draw.named("engine.outlines"));
    }
}

#[allow(unused_macros, reason = "a build may lack physics or drawing")]
macro_rules! trace_colliders {
    ($world:ident, $wanted:ident, $trace:ident, $Collider:ident, $Body:ident, $outline:ident) => {{
        use modoki_ecs::{Active, Color, Entity};
        use modoki_physics::{BodyType, $Body, $Collider, $outline};
        let colliders = $world.query_filtered::<(Entity, &$Collider), Active>();
        for (entity, collider) in colliders.iter().take_while(|_| $wanted.colliders) {
            let body = $world.get::<$Body>(entity).or_else(|| $world.get($world.parent(entity)?));
            let color = match body.map(|body| (body.body_type, body.is_sleeping)) {
                _ if collider.is_sensor => 0xfacc15,
                Some((BodyType::Dynamic, false)) => 0x4ade80,
                Some((BodyType::Dynamic, true)) => 0x9ca3af,
                Some((BodyType::Kinematic, _)) => 0xfb923c,
                _ => 0x60a5fa,
            };
            $trace(entity, Color::rgb(color), |world, entity, line| $outline(world, entity, line));
        }
    }};
}

#[allow(unused_macros, reason = "a build may lack zones or drawing")]
macro_rules! trace_zones {
    ($world:ident, $wanted:ident, $trace:ident, $Zone:ident, $outline:ident) => {{
        use modoki_ecs::{Active, Entity};
        use modoki_zones::{$Zone, $outline};
        let zones = $world.query_filtered::<(Entity, &$Zone), Active>();
        for (entity, zone) in zones.iter().take_while(|_| $wanted.zones) {
            $trace(entity, zone.color, |world, entity, line| $outline(world, entity, line));
        }
    }};
}

#[allow(unused_variables, reason = "a build may have nothing to outline")]
fn draw(world: &mut World) {
    let Some(&wanted) = world.resource::<Outlines>().filter(|it| it.colliders || it.zones) else {
        return;
    };
    #[cfg(feature = "2d")]
    world.resource_scope(|world, lines: &mut modoki_paint::DebugLines2D| {
        #[cfg(any(feature = "physics2d", feature = "zones"))]
        let mut trace = |entity, color, outline: fn(&World, _, &mut dyn FnMut(_, _))| {
            let mut pen = lines.pen(color);
            modoki_paint::__private::canvas_of(world, entity).map(|canvas| pen.on(canvas));
            outline(world, entity, &mut |from, to| _ = pen.line(from, to));
        };
        #[cfg(feature = "physics2d")]
        trace_colliders!(world, wanted, trace, Collider2D, RigidBody2D, collider_outline_2d);
        #[cfg(feature = "zones")]
        trace_zones!(world, wanted, trace, Zone2D, zone_outline_2d);
    });
    #[cfg(feature = "3d")]
    world.resource_scope(|world, lines: &mut modoki_model::DebugLines3D| {
        #[cfg(any(feature = "physics3d", feature = "zones"))]
        let mut trace = |entity, color, outline: fn(&World, _, &mut dyn FnMut(_, _))| {
            // A collider often lies just inside the mesh that it stands for.
            let mut pen = lines.pen(color);
            outline(world, entity, &mut |from, to| _ = pen.on_top().line(from, to));
        };
        #[cfg(feature = "physics3d")]
        trace_colliders!(world, wanted, trace, Collider3D, RigidBody3D, collider_outline_3d);
        #[cfg(feature = "zones")]
        trace_zones!(world, wanted, trace, Zone3D, zone_outline_3d);
    });
}
