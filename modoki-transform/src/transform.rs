use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::euler::{SinCos, angles_of};

/// Position, rotation and scale, relative to the parent.
///
/// A point is scaled, turned about Z, then Y, then X, and then moved: the matrix is
/// T · Rx · Ry · Rz · S. 3D space is right-handed with +Y up, and things face -Z. 2D uses X and Y,
/// with +Y down, and turns about Z.
///
/// The fields stay exactly as they are written: 7 radians stays 7, and a scale may be negative or
/// zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "ecs", derive(modoki_ecs::Component), component(category = "Core"))]
#[repr(C)]
pub struct Transform {
    /// Where it is, in the parent's space.
    #[cfg_attr(feature = "ecs", field(parts(x = "x", y = "y", z = "z"), group = "Position"))]
    pub position: DVec3,
    /// Euler angles in XYZ order, in radians.
    #[cfg_attr(
        feature = "ecs",
        field(parts(x = "rx", y = "ry", z = "rz"), group = "Rotation", angle)
    )]
    pub rotation: DVec3,
    /// Its size along each of its own axes. A negative one mirrors it.
    #[cfg_attr(feature = "ecs", field(parts(x = "sx", y = "sy", z = "sz"), group = "Scale"))]
    pub scale: DVec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Where the parent is, not turned, at full size. This is the default.
    pub const IDENTITY: Self = Self::from_position(DVec3::ZERO);

    /// At `position`, not turned, at full size.
    pub const fn from_position(position: DVec3) -> Self {
        Self { position, rotation: DVec3::ZERO, scale: DVec3::ONE }
    }

    /// At `(x, y, z)`, not turned, at full size.
    pub const fn from_xyz(x: f64, y: f64, z: f64) -> Self {
        Self::from_position(DVec3::new(x, y, z))
    }

    /// At `(x, y)` in 2D, not turned, at full size.
    pub const fn from_xy(x: f64, y: f64) -> Self {
        Self::from_xyz(x, y, 0.0)
    }

    /// Returns it at `position`.
    #[must_use]
    pub fn with_position(self, position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Returns it with these Euler angles.
    #[must_use]
    pub fn with_rotation(self, rotation: impl Into<DVec3>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Returns it with this scale.
    #[must_use]
    pub fn with_scale(self, scale: impl Into<DVec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Returns it after [`set_quat`](Self::set_quat).
    #[must_use]
    pub fn with_quat(mut self, quat: DQuat) -> Self {
        self.set_quat(quat);
        self
    }

    /// Returns it after [`look_at`](Self::look_at).
    #[must_use]
    pub fn looking_at(mut self, target: DVec3, up: DVec3) -> Self {
        self.look_at(target, up);
        self
    }

    /// The matrix that takes a point from its own space to its parent's.
    #[inline]
    pub fn matrix(&self) -> DAffine3 {
        DAffine3 {
            matrix3: SinCos::of(self.rotation).matrix(self.scale),
            translation: self.position,
        }
    }

    /// Whether no number in it is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// The rotation as a quaternion.
    pub fn quat(&self) -> DQuat {
        let SinCos { sin, cos } = SinCos::of(self.rotation * 0.5);
        DQuat::from_xyzw(sin.x, 0.0, 0.0, cos.x)
            * DQuat::from_xyzw(0.0, sin.y, 0.0, cos.y)
            * DQuat::from_xyzw(0.0, 0.0, sin.z, cos.z)
    }

    /// Sets the rotation from a quaternion, with the Euler angles that are closest to the present
    /// ones. So turning bit by bit never makes an angle jump. A zero quaternion changes nothing.
    pub fn set_quat(&mut self, quat: DQuat) {
        let (quat, present) = (quat / quat.length(), self.quat());
        if quat.is_finite()
            && !quat.abs_diff_eq(present, 1e-15)
            && !quat.abs_diff_eq(-present, 1e-15)
        {
            self.rotation = angles_of(&DMat3::from_quat(quat), self.rotation);
        }
    }

    /// Turns it on the spot, about an axis of the parent's space.
    pub fn rotate(&mut self, turn: DQuat) {
        self.set_quat(turn * self.quat());
    }

    /// Turns it on the spot, about an axis of its own.
    pub fn rotate_local(&mut self, turn: DQuat) {
        self.set_quat(self.quat() * turn);
    }

    /// Turns it to face `target`, a point in the parent's space. See [`look_to`](Self::look_to).
    pub fn look_at(&mut self, target: DVec3, up: DVec3) {
        self.look_to(target - self.position, up);
    }

    /// Turns it so that its -Z points along `direction`, and its +Y as near to `up` as it can.
    ///
    /// A zero direction changes nothing. If `up` is zero or along the direction, it keeps its
    /// present right-hand side as far as it can.
    pub fn look_to(&mut self, direction: DVec3, up: DVec3) {
        let Some(back) = (-direction).try_normalize() else { return };
        let sides = [up.normalize_or_zero().cross(back), self.right()];
        let across = sides
            .into_iter()
            .map(|side| side - back * side.dot(back))
            .find(|side| side.length() > 1e-9);
        let right = across.map_or_else(|| back.any_orthonormal_vector(), DVec3::normalize);
        self.rotation = angles_of(&DMat3::from_cols(right, back.cross(right), back), self.rotation);
    }

    /// The way it faces, its -Z, as a unit vector in the parent's space.
    pub fn forward(&self) -> DVec3 {
        -self.axes().z_axis
    }

    /// Its +X, as a unit vector in the parent's space.
    pub fn right(&self) -> DVec3 {
        self.axes().x_axis
    }

    /// Its +Y, as a unit vector in the parent's space.
    pub fn up(&self) -> DVec3 {
        self.axes().y_axis
    }

    fn axes(&self) -> DMat3 {
        SinCos::of(self.rotation).matrix(DVec3::ONE)
    }
}
