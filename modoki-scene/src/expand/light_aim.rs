//! Keeps the lights of the original's scenes up to version 9 shining the way they did.
//!
//! Those aimed by yaw, then pitch, of the world Euler angles, and ignored their target. Ours shine
//! along their -Z or at their target, so the rotation is rewritten and the target cleared. A light
//! may be in a prefab or under one, so this waits until the scene is expanded.

use modoki_ecs::{Record, Value};
use modoki_transform::Transform;
use modoki_transform::glam::{DAffine3, DQuat, DVec3};

use super::{Expansion, Fault};
use crate::collections::HashMap;
use crate::document::record::overlay;

pub(crate) const TRANSFORM_FIELDS: [&str; 9] = ["x", "y", "z", "rx", "ry", "rz", "sx", "sy", "sz"];
const TARGET: [&str; 3] = ["targetX", "targetY", "targetZ"];

/// An entity's world matrix, before and after.
#[derive(Clone, Copy)]
struct Placed {
    old: DAffine3,
    new: DAffine3,
    is_turned: bool,
}

pub(super) fn migrate(expansion: &mut Expansion<'_>) {
    let mut is_needed = vec![false; expansion.nodes.len()];
    let lights: Vec<usize> =
        expansion.order.iter().copied().filter(|&node| is_aimed(expansion, node)).collect();
    for &light in &lights {
        let mut next = Some(light);
        while let Some(node) = next.filter(|&node| !is_needed[node]) {
            is_needed[node] = true;
            next = expansion.parents[node];
        }
    }
    let mut placed = HashMap::<usize, Placed>::default();
    for at in if lights.is_empty() { 0..0 } else { 0..expansion.order.len() } {
        let node = expansion.order[at];
        let parent = expansion.parents[node].and_then(|parent| placed.get(&parent).copied());
        if !is_needed[node] && !parent.is_some_and(|parent| parent.is_turned) {
            continue;
        }
        let is_aimed = is_aimed(expansion, node);
        if is_aimed {
            clear_target(expansion, node);
        }
        let Some(written) = expansion.component(node, "Transform") else { continue };
        let written = read_transform(&written);
        let [old_parent, new_parent] =
            parent.map_or([DAffine3::IDENTITY; 2], |it| [it.old, it.new]);
        let old = old_parent * written.matrix();

        let mut local = written;
        if parent.is_some_and(|parent| parent.is_turned) {
            // Under a parent of zero scale, any pose gives the same place.
            let _ = local.set_from_world(&new_parent, &old);
        }
        let angles = || if parent.is_some() { Transform::from_matrix(&old) } else { written };
        let is_turned = is_aimed && turn(&mut local, &new_parent, old_aim(angles().rotation));
        let changed = changed_fields(&written, &local);
        if !changed.is_empty() {
            overlay(expansion.migrated.entry(node).or_default(), "Transform", &changed.into());
        }
        placed.insert(node, Placed { old, new: new_parent * local.matrix(), is_turned });
    }
}

fn is_aimed(expansion: &Expansion<'_>, node: usize) -> bool {
    expansion.component(node, "Light").is_some_and(|light| {
        !matches!(light.get("lightType").and_then(Value::as_str), Some("ambient" | "point"))
    })
}

fn old_aim(angles: DVec3) -> DVec3 {
    let turned = |angles: [f64; 3]| Transform::IDENTITY.with_rotation(angles).matrix().matrix3;
    turned([0.0, angles.y, 0.0]) * turned([angles.x, 0.0, 0.0]) * DVec3::NEG_Z
}

/// Turns `local` the shortest way until its -Z is `aim` in the world. False if it need not or cannot.
fn turn(local: &mut Transform, parent: &DAffine3, aim: DVec3) -> bool {
    let wanted = parent.matrix3.inverse() * aim * local.scale.z.signum();
    match wanted.try_normalize() {
        Some(wanted) if !wanted.abs_diff_eq(local.forward(), 1e-12) => {
            local.rotate(DQuat::from_rotation_arc(local.forward(), wanted));
            // The shortest arc is only approximate for a turn of almost nothing or almost half.
            local.look_to(wanted, local.up());
            true
        }
        _ => false,
    }
}

fn clear_target(expansion: &mut Expansion<'_>, node: usize) {
    let light = expansion.component(node, "Light").unwrap_or_default();
    let is_set = |key: &&str| light.get(key).and_then(Value::as_f64).is_some_and(|it| it != 0.0);
    let cleared: Record = TARGET.into_iter().filter(is_set).map(|key| (key, 0)).collect();
    if !cleared.is_empty() {
        overlay(expansion.migrated.entry(node).or_default(), "Light", &cleared.into());
        expansion.faults.push((node, Fault::LightTargetCleared));
    }
}

fn numbers(transform: &Transform) -> [f64; 9] {
    let parts = [transform.position, transform.rotation, transform.scale];
    std::array::from_fn(|at| parts[at / 3][at % 3])
}

pub(crate) fn read_transform(fields: &Value) -> Transform {
    let defaults = numbers(&Transform::IDENTITY);
    let [position, rotation, scale] = [0, 3, 6].map(|start| {
        let field = |at: usize| {
            fields.get(TRANSFORM_FIELDS[at]).and_then(Value::as_f64).unwrap_or(defaults[at])
        };
        DVec3::new(field(start), field(start + 1), field(start + 2))
    });
    Transform { position, rotation, scale }
}

/// The fields of `new` that differ from `old` by more than rounding. None, if it is not finite.
pub(crate) fn changed_fields(old: &Transform, new: &Transform) -> Record {
    let fields = TRANSFORM_FIELDS.into_iter().zip(numbers(old).into_iter().zip(numbers(new)));
    fields
        .filter(|(_, (before, after))| new.is_finite() && (before - after).abs() > 1e-14)
        .map(|(name, (_, after))| (name, after))
        .collect()
}
