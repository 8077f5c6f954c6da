use glam::{DMat3, DMat4, DQuat, DVec3};
use modoki_ecs::{Active, Component, Entity, World};
use modoki_transform::{Transform, WorldPoses};

use crate::Camera;

/// The one point of view from which a world is seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View3D {
    /// The camera's entity, or `None` for the default view.
    pub entity: Option<Entity>,
    /// Its [sanitized](Camera::sanitized) settings.
    pub camera: Camera,
    /// Where it is in the world.
    pub position: DVec3,
    /// How it is turned in the world.
    pub rotation: DQuat,
}

/// The view of a world without a camera: from (0, 8, 14), facing the origin.
impl Default for View3D {
    fn default() -> Self {
        let position = DVec3::new(0.0, 8.0, 14.0);
        let rotation = DQuat::from_rotation_arc(DVec3::Z, position.normalize());
        Self { entity: None, camera: Camera::default(), position, rotation }
    }
}

impl View3D {
    /// The view of the active camera that comes last in the hierarchy, or the default view.
    ///
    /// It reads [`WorldPoses`], so it is as of the last tick.
    pub fn of(world: &World) -> Self {
        let Some(poses) = world.resource::<WorldPoses>() else { return Self::default() };
        let cameras = world.query_filtered::<(Entity, &Camera), Active>();
        let posed = cameras.into_iter().filter_map(|(entity, camera)| {
            poses.position(entity).map(|position| (entity, camera, position))
        });
        let chosen = posed.max_by(|a, b| world.hierarchy().compare(a.0, b.0));
        chosen.map_or_else(Self::default, |(entity, camera, position)| Self {
            entity: Some(entity),
            camera: camera.sanitized(),
            position,
            rotation: facing(world, entity),
        })
    }

    /// The matrix to clip space from world space, with `origin` as that space's zero.
    ///
    /// An origin near the camera keeps the numbers small enough to narrow to `f32`.
    pub fn clip_from_world(&self, aspect: f64, origin: DVec3) -> DMat4 {
        self.camera.clip_from_view(aspect)
            * DMat4::from_quat(self.rotation.inverse())
            * DMat4::from_translation(origin - self.position)
    }
}

/// How a camera or a light is turned in the world as of the last tick, with scale and shear left
/// out. The direction of its -Z is kept exactly.
pub fn facing(world: &World, entity: Entity) -> DQuat {
    let from_pose = || {
        let pose = world.resource::<WorldPoses>()?.get(entity)?;
        let back = pose.matrix3.z_axis.try_normalize()?;
        let right = pose.matrix3.y_axis.cross(back).try_normalize()?;
        Some(DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize())
    };
    // A zero scale wipes the rotation from the matrix, but the transforms still have it.
    from_pose().unwrap_or_else(|| {
        let chain = std::iter::once(entity).chain(world.ancestors(entity));
        let turns = chain.filter_map(|link| world.get::<Transform>(link)).map(Transform::quat);
        turns.filter(|turn| turn.is_finite()).fold(DQuat::IDENTITY, |inner, outer| outer * inner)
    })
}

/// The `C` of the active entity that comes first in the hierarchy.
pub(crate) fn first_active<C: Component>(world: &World) -> Option<&C> {
    let active = world.query_filtered::<(Entity, &C), Active>().into_iter();
    active.min_by(|a, b| world.hierarchy().compare(a.0, b.0)).map(|(_, component)| component)
}

#[cfg(test)]
mod tests {
    use modoki_ecs::ChildOf;
    use modoki_frame::App;

    use super::*;

    fn view_after_tick(app: &mut App) -> View3D {
        app.tick();
        View3D::of(app.world())
    }

    #[test]
    fn without_a_camera_the_origin_is_in_the_middle_of_the_view() {
        let view = view_after_tick(&mut App::new());
        let clip = view.clip_from_world(1.0, DVec3::ZERO).project_point3(DVec3::ZERO);
        assert!(clip.truncate().length() < 1e-12 && (0.0..1.0).contains(&clip.z), "{clip}");
        assert!((view.rotation * DVec3::X).abs_diff_eq(DVec3::X, 1e-12));
    }

    #[test]
    fn the_last_active_camera_in_the_hierarchy_wins_whatever_the_spawn_order() {
        let mut app = App::new();
        let world = app.world_mut();
        let camera = || (Transform::default(), Camera::default());
        let first = world.spawn(camera());
        let second = world.spawn(camera());
        let under_first = world.spawn((Transform::default(), Camera::default(), ChildOf(first)));
        world.spawn((Camera::default(),));
        assert_eq!(view_after_tick(&mut app).entity, Some(second));

        app.world_mut().set_active(second, false).unwrap();
        assert_eq!(view_after_tick(&mut app).entity, Some(under_first));
        app.world_mut().set_active(first, false).unwrap();
        assert_eq!(view_after_tick(&mut app), View3D::default());
    }

    #[test]
    fn scale_does_not_change_where_a_camera_looks() {
        let turned = Transform::default().with_rotation(DVec3::new(-0.4, 0.7, 0.2));
        let rig = Transform::default().with_rotation(DVec3::new(0.0, 1.0, 0.0));
        for scale in [[3.0, 0.5, 9.0], [-1.0, 1.0, 1.0], [1.0, 1.0, 0.0], [0.0; 3]] {
            let mut app = App::new();
            let parent = app.world_mut().spawn((rig,));
            let scaled = turned.with_scale(DVec3::from(scale));
            app.world_mut().spawn((scaled, Camera::default(), ChildOf(parent)));
            let rotation = view_after_tick(&mut app).rotation;
            assert!(rotation.dot(rig.quat() * turned.quat()).abs() > 1.0 - 1e-12, "{scale:?}");
        }
    }
}
