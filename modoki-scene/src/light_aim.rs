//! Keeps the lights of the original's scenes up to version 9 shining the way they did.
//!
//! Those aimed by yaw, then pitch, of the world Euler angles, and ignored their target. Ours shine
//! along their -Z or at their target, so the rotation is rewritten and the target cleared.

use modoki_ecs::{Record, Value};
use modoki_transform::Transform;
use modoki_transform::glam::{DAffine3, DQuat, DVec3};

use crate::SceneEntity;
use crate::document::Report;
use crate::migrate::fields_mut;

const FIELDS: [&str; 9] = ["x", "y", "z", "rx", "ry", "rz", "sx", "sy", "sz"];
const TARGET: [&str; 3] = ["targetX", "targetY", "targetZ"];

/// An entity's world matrix, before and after.
#[derive(Clone, Copy)]
struct Placed {
    old: DAffine3,
    new: DAffine3,
    is_turned: bool,
}

pub(crate) fn migrate(entities: &mut [SceneEntity], order: &[usize], report: &mut Report<'_>) {
    if !entities.iter().any(is_aimed) {
        return;
    }
    let mut placed: Vec<Option<Placed>> = vec![None; entities.len()];
    for &index in order {
        let entity = &mut entities[index];
        let is_aimed = is_aimed(entity);
        if is_aimed && clear_target(entity) {
            report
                .entity(entity, "scenes up to version 9 ignore a light's target, so it is cleared");
        }
        let Some(written) = entity.component("Transform").map(read_transform) else { continue };
        let parent = entity.parent.and_then(|parent| placed[parent]);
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
        write_changes(entity, &written, &local);
        placed[index] = Some(Placed { old, new: new_parent * local.matrix(), is_turned });
    }
}

fn is_aimed(entity: &SceneEntity) -> bool {
    entity.component("Light").is_some_and(|light| {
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

fn clear_target(entity: &mut SceneEntity) -> bool {
    let Some(light) = component_mut(entity, "Light") else { return false };
    let is_set = TARGET.iter().filter_map(|key| light.get(key)?.as_f64()).any(|part| part != 0.0);
    if is_set {
        for key in TARGET {
            light.remove(key);
        }
    }
    is_set
}

fn numbers(transform: &Transform) -> [f64; 9] {
    let parts = [transform.position, transform.rotation, transform.scale];
    std::array::from_fn(|at| parts[at / 3][at % 3])
}

fn read_transform(fields: &Value) -> Transform {
    let defaults = numbers(&Transform::IDENTITY);
    let [position, rotation, scale] = [0, 3, 6].map(|start| {
        let field =
            |at: usize| fields.get(FIELDS[at]).and_then(Value::as_f64).unwrap_or(defaults[at]);
        DVec3::new(field(start), field(start + 1), field(start + 2))
    });
    Transform { position, rotation, scale }
}

fn write_changes(entity: &mut SceneEntity, old: &Transform, new: &Transform) {
    if old == new || !new.is_finite() {
        return;
    }
    let Some(fields) = component_mut(entity, "Transform") else { return };
    for ((name, old), new) in FIELDS.into_iter().zip(numbers(old)).zip(numbers(new)) {
        if (old - new).abs() > 1e-14 {
            fields.insert(name, new);
        }
    }
}

fn component_mut<'a>(entity: &'a mut SceneEntity, name: &str) -> Option<&'a mut Record> {
    fields_mut(fields_mut(&mut entity.keys, "traits")?, name)
}
