//! Turns a change in the world into an entity's own fields.

use modoki::ecs::Record;
use modoki::glam::{DAffine3, DMat3, DQuat, DVec3};
use modoki::paint::__private::flatten;
use modoki::transform::Transform;

use super::{Change, Gizmo};

const FIELDS: [[&str; 3]; 3] = [["x", "y", "z"], ["rx", "ry", "rz"], ["sx", "sy", "sz"]];

/// An entity as it was when a drag began.
#[derive(Clone, Copy, Debug)]
pub(in crate::gui::scene) struct Subject {
    local: Transform,
    parent: DAffine3,
    /// How the parent is turned and mirrored, without its scale and shear.
    parent_axes: DMat3,
    is_flat: bool,
}

impl Subject {
    /// `None` under a parent that a scale of zero has flattened. In 2D, depth plays no part.
    pub(in crate::gui::scene) fn new(
        local: Transform,
        mut parent: DAffine3,
        is_flat: bool,
    ) -> Option<Self> {
        if is_flat {
            let flat = flatten(&parent);
            let [x, y, at] = [flat.x_axis, flat.y_axis, flat.translation].map(|it| it.extend(0.0));
            parent = DAffine3::from_cols(x, y, DVec3::Z, at);
        }
        let x = parent.x_axis.try_normalize()?;
        let y = parent.y_axis.reject_from(x).try_normalize()?;
        let z = x.cross(y) * parent.matrix3.determinant().signum();
        let is_sound = parent.z_axis.normalize_or_zero().dot(z) > 1e-9 && local.is_finite();
        is_sound.then_some(Self { local, parent, parent_axes: DMat3::from_cols(x, y, z), is_flat })
    }

    pub(in crate::gui::scene) fn position(&self) -> DVec3 {
        let position = self.parent.transform_point3(self.local.position);
        if self.is_flat { position.with_z(0.0) } else { position }
    }

    /// Its own axes, in the world.
    pub(in crate::gui::scene) fn axes(&self) -> DMat3 {
        self.parent_axes
            * match self.is_flat {
                true => DMat3::from_rotation_z(self.local.rotation.z),
                false => DMat3::from_quat(self.local.quat()),
            }
    }

    /// The Transform that puts the entity at `position` in the world.
    pub(in crate::gui::scene) fn placed_at(&self, position: DVec3) -> Transform {
        let shift = self.parent.matrix3.inverse() * (position - self.position());
        self.local
            .with_position(settled(self.local.position, (self.local.position + shift).map(tidy)))
    }

    pub(in crate::gui::scene) fn after(&self, change: Change, gizmo: &Gizmo) -> Transform {
        let arm = self.position() - gizmo.origin;
        match change {
            Change::Move(by) => self.placed_at(self.position() + by),
            Change::Turn { axis, angle } => {
                let position = gizmo.origin + DQuat::from_axis_angle(axis, angle) * arm;
                self.placed_at(position)
                    .with_rotation(settled(self.local.rotation, self.turned(axis, angle)))
            }
            Change::Stretch(factors) => {
                let stretch = gizmo.axes * DMat3::from_diagonal(factors) * gizmo.axes.transpose();
                let own = DVec3::from(
                    [0, 1, 2].map(|it| self.axes().col(it)).map(|it| it.dot(stretch * it)),
                );
                let scale = settled(self.local.scale, (self.local.scale * own).map(tidy));
                self.placed_at(gizmo.origin + stretch * arm).with_scale(scale)
            }
        }
    }

    /// The fields in which `new` differs.
    pub(in crate::gui::scene) fn changed_fields(&self, new: &Transform) -> Record {
        let numbers = |it: &Transform| {
            [it.position, it.rotation, it.scale].into_iter().flat_map(|it| it.to_array())
        };
        let all = FIELDS.into_iter().flatten().zip(numbers(&self.local).zip(numbers(new)));
        all.filter(|(_, (old, new))| old != new && new.is_finite())
            .map(|(name, (_, new))| (name, new))
            .collect()
    }

    fn turned(&self, axis: DVec3, angle: f64) -> DVec3 {
        // A mirror reverses the sense of a turn.
        let axis = self.parent_axes.transpose() * axis * self.parent_axes.determinant().signum();
        let mut angles = self.local.rotation;
        let tilt = DQuat::from_rotation_x(angles.x);
        let gimbals = [
            DVec3::X,
            tilt * DVec3::Y,
            if self.is_flat { DVec3::Z } else { self.local.quat() * DVec3::Z },
        ];
        // Where one angle can take the whole turn it does, so that the others stay as they were typed.
        match (0..3).rfind(|&it| gimbals[it].cross(axis).length() < 1e-9) {
            Some(one) => angles[one] += angle * gimbals[one].dot(axis).signum(),
            None => {
                angles = self
                    .local
                    .with_quat(DQuat::from_axis_angle(axis, angle) * self.local.quat())
                    .rotation
            }
        }
        angles
    }
}

/// Drops the last digits, which are rounding errors.
pub(in crate::gui::scene) fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// `new`, except where it differs from `old` only by what [`tidy`] does.
fn settled(old: DVec3, new: DVec3) -> DVec3 {
    DVec3::select((new - old).abs().cmple(DVec3::splat(6e-7)), old, new)
}
