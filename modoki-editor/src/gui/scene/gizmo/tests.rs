use std::f64::consts::{FRAC_PI_2, TAU};

use modoki::glam::{DAffine2, DAffine3, DQuat, dvec2, dvec3};
use modoki::paint::Rect;
use modoki::transform::Transform;

use super::*;
use crate::scene_view::{Orbit, Steps};

/// Offset in the window, as a panel is.
fn space() -> Lens {
    Lens::Space(Orbit::default().view(), Rect::new(300.0, 80.0, 800.0, 600.0))
}

fn plane() -> Lens {
    Lens::Plane(DAffine2::from_scale_angle_translation(dvec2(2.0, 2.0), 0.0, dvec2(300.0, 200.0)))
}

fn gizmo(mode: GizmoMode, lens: Lens, origin: DVec3) -> Gizmo {
    Gizmo { mode, lens, origin, axes: DMat3::IDENTITY }
}

/// Takes hold at one point of the world, and drags through others.
fn drag(gizmo: &Gizmo, handle: Handle, way: &[DVec3], steps: Option<Steps>) -> Change {
    let mut seen = way.iter().map(|point| gizmo.lens.project(*point).unwrap());
    let mut drag = Drag::new(gizmo.clone(), handle, seen.next().unwrap());
    seen.map(|at| drag.to(at, steps).unwrap()).last().unwrap()
}

fn parents() -> [DAffine3; 4] {
    let turned = Transform::from_xyz(1.0, -2.0, 0.5).with_rotation([0.3, 1.1, -0.7]);
    let scales = [[1.0; 3], [2.5; 3], [-2.0, 2.0, 2.0], [3.0, -0.5, 1.5]];
    scales.map(|scale| turned.with_scale(scale).matrix())
}

fn child() -> Transform {
    Transform::from_xyz(0.4, 0.2, -1.0).with_rotation([0.5, -0.2, 0.9])
}

#[test]
fn every_handle_is_taken_where_it_is_drawn() {
    for (mode, lens, count) in [
        (GizmoMode::Translate, space(), 7),
        (GizmoMode::Scale, space(), 7),
        (GizmoMode::Rotate, space(), 5),
        (GizmoMode::Translate, plane(), 4),
        (GizmoMode::Rotate, plane(), 1),
    ] {
        let gizmo = gizmo(mode, lens, dvec3(1.0, 0.5, 0.0));
        assert_eq!(gizmo.figures().len(), count, "{mode:?}");
        for (handle, figure) in gizmo.figures() {
            let at = match figure {
                Figure::Stem([_, tip]) => tip,
                Figure::Patch(corners) => corners[0].midpoint(corners[2]),
                Figure::Arc(points) => points[29],
                Figure::Disc(center, _) => center,
            };
            assert_eq!(gizmo.handle_at(at), Some(handle), "{mode:?}");
        }
        assert_eq!(gizmo.handle_at(gizmo.lens.project(gizmo.origin).unwrap() + 2.0 * REACH), None);
    }
}

#[test]
fn a_gizmo_behind_the_camera_has_no_handles_and_the_horizon_stops_a_drag() {
    let behind = Orbit::default().view().position * 2.0;
    assert!(gizmo(GizmoMode::Translate, space(), behind).figures().is_empty());

    let gizmo = gizmo(GizmoMode::Translate, space(), DVec3::ZERO);
    let start = gizmo.lens.project(DVec3::ZERO).unwrap();
    assert_eq!(
        Drag::new(gizmo, Handle::Plane(1), start).to(start - dvec2(0.0, 5000.0), None),
        None
    );
}

#[test]
fn the_grabbed_point_follows_the_pointer_within_the_handle() {
    let gizmo = gizmo(GizmoMode::Translate, space(), DVec3::Y);
    let moved =
        |handle, from, to| match drag(&gizmo, handle, &[DVec3::Y + from, DVec3::Y + to], None) {
            Change::Move(by) => by.map(tidy),
            other => panic!("{other:?}"),
        };
    assert_eq!(moved(Handle::Axis(2), DVec3::Z, DVec3::Z * -2.25), dvec3(0.0, 0.0, -3.25));
    assert_eq!(
        moved(Handle::Plane(1), dvec3(0.5, 0.0, 0.5), dvec3(2.0, 0.0, -1.0)),
        dvec3(1.5, 0.0, -1.5)
    );
    let off_the_axis = moved(Handle::Axis(0), DVec3::X, dvec3(2.0, 1.0, 0.0));
    assert!(off_the_axis.x > 0.0 && off_the_axis.y == 0.0 && off_the_axis.z == 0.0);
    let across = Orbit::default().view().rotation * dvec3(1.0, 2.0, 0.0);
    assert!(moved(Handle::Free, DVec3::ZERO, across).abs_diff_eq(across, 0.01));
}

#[test]
fn snapping_lands_on_the_grid_or_goes_in_steps() {
    let (steps, origin) = (Some(Steps::default()), dvec3(0.3, 0.2, 0.0));
    let mut moving = gizmo(GizmoMode::Translate, space(), origin);
    let way = [origin, origin + DVec3::X * 1.1];
    assert_eq!(drag(&moving, Handle::Axis(0), &way, steps).to_string(), "X +1.2");
    moving.axes = DMat3::from_rotation_y(-FRAC_PI_2);
    assert_eq!(drag(&moving, Handle::Axis(2), &way, steps).to_string(), "X +1");

    let flat = gizmo(GizmoMode::Translate, plane(), dvec3(3.0, 0.0, 0.0));
    assert_eq!(
        drag(&flat, Handle::Free, &[DVec3::ZERO, dvec3(11.0, -9.0, 0.0)], steps).to_string(),
        "X +13   Y -8"
    );

    let turning = gizmo(GizmoMode::Rotate, space(), DVec3::ZERO);
    let way = [DVec3::Z, DQuat::from_rotation_y(0.6) * DVec3::Z];
    assert_eq!(drag(&turning, Handle::Axis(1), &way, steps).to_string(), "30°");
    assert_eq!(drag(&turning, Handle::Axis(1), &way, None).to_string(), "34.4°");

    let scaling = gizmo(GizmoMode::Scale, space(), DVec3::ZERO);
    let scaled = |to: f64| {
        drag(
            &scaling,
            Handle::Axis(1),
            &[1.0, to].map(|it| DVec3::Y * it * scaling.length()),
            steps,
        )
    };
    assert_eq!(scaled(1.53), Change::Stretch(dvec3(1.0, 1.5, 1.0)));
    assert_eq!(scaled(-1.0), Change::Stretch(dvec3(1.0, 0.1, 1.0)));
}

#[test]
fn a_ring_goes_round_more_than_once_and_writes_one_angle() {
    let gizmo = gizmo(GizmoMode::Rotate, space(), DVec3::ZERO);
    let way: Vec<_> =
        (0..=10).map(|it| DQuat::from_rotation_y(f64::from(it) * TAU / 8.0) * DVec3::X).collect();
    let subject =
        Subject::new(Transform::IDENTITY.with_rotation([0.0, 7.0, 0.3]), DAffine3::IDENTITY, false)
            .unwrap();
    let fields =
        subject.changed_fields(&subject.after(drag(&gizmo, Handle::Axis(1), &way, None), &gizmo));
    assert_eq!(fields.len(), 1);
    assert!((fields.get("ry").unwrap().as_f64().unwrap() - 7.0 - 1.25 * TAU).abs() < 1e-9);
}

#[test]
fn a_ring_seen_edge_on_and_the_trackball_turn_their_near_side_with_the_pointer() {
    let level = Orbit { yaw: 0.0, pitch: 0.0, ..Orbit::default() };
    let gizmo = gizmo(
        GizmoMode::Rotate,
        Lens::Space(level.view(), Rect::new(0.0, 0.0, 800.0, 600.0)),
        DVec3::ZERO,
    );
    for handle in [Handle::Axis(1), Handle::Free] {
        let Change::Turn { axis, angle } =
            drag(&gizmo, handle, &[DVec3::ZERO, DVec3::X * gizmo.length()], None)
        else {
            panic!("{handle:?}");
        };
        assert!((axis * angle).abs_diff_eq(DVec3::Y, 1e-3), "{handle:?}: {axis} {angle}");
    }
}

#[test]
fn a_move_is_the_same_in_the_world_under_any_parent() {
    let (gizmo, by) = (gizmo(GizmoMode::Translate, space(), DVec3::ZERO), dvec3(1.0, 0.0, -2.0));
    for parent in parents() {
        let subject = Subject::new(child(), parent, false).unwrap();
        let moved = subject.after(Change::Move(by), &gizmo);
        assert!(parent.transform_point3(moved.position).abs_diff_eq(subject.position() + by, 1e-5));
        assert_eq!(moved.with_position(child().position), child());
    }
}

#[test]
fn a_turn_is_rigid_about_the_pivot_under_turned_scaled_and_mirrored_parents() {
    let gizmo = gizmo(GizmoMode::Rotate, space(), dvec3(2.0, 1.0, 0.0));
    let (axis, angle) = (dvec3(1.0, 2.0, -2.0) / 3.0, 0.8);
    let pivot = DAffine3::from_translation(gizmo.origin);
    let turn = pivot * DAffine3::from_axis_angle(axis, angle) * pivot.inverse();
    for (index, parent) in parents().into_iter().enumerate() {
        let turned = Subject::new(child(), parent, false)
            .unwrap()
            .after(Change::Turn { axis, angle }, &gizmo);
        let (actual, wanted) = (parent * turned.matrix(), turn * parent * child().matrix());
        assert!(actual.translation.abs_diff_eq(wanted.translation, 1e-5), "parent {index}");
        // Under the last, which is uneven, no Transform could keep the shape.
        assert!(index == 3 || actual.abs_diff_eq(wanted, 1e-5), "parent {index}");
        assert_eq!(turned.scale, DVec3::ONE);
    }
}

#[test]
fn a_local_handle_changes_only_its_own_axis_under_any_parent() {
    for parent in parents() {
        let subject = Subject::new(child().with_scale([-2.0, 1.0, 3.0]), parent, false).unwrap();
        let gizmo =
            Gizmo { axes: subject.axes(), ..gizmo(GizmoMode::Scale, space(), subject.position()) };
        let fields = |change| subject.changed_fields(&subject.after(change, &gizmo));
        assert_eq!(
            fields(Change::Stretch(dvec3(1.5, 1.0, 1.0))),
            [("sx", -3.0)].into_iter().collect()
        );
        let turned = fields(Change::Turn { axis: gizmo.axes.z_axis, angle: 0.5 });
        assert_eq!(turned.iter().map(|it| it.0).collect::<Vec<_>>(), ["rz"]);
    }
}

#[test]
fn scaling_several_spreads_them_and_finds_the_axis_of_each() {
    let gizmo = gizmo(GizmoMode::Scale, space(), DVec3::X);
    let other = Transform::from_xyz(3.0, 1.0, 0.0).with_rotation([0.0, FRAC_PI_2, 0.0]);
    let after = Subject::new(other, DAffine3::IDENTITY, false)
        .unwrap()
        .after(Change::Stretch(dvec3(2.0, 1.0, 1.0)), &gizmo);
    assert_eq!(after, other.with_position([5.0, 1.0, 0.0]).with_scale([1.0, 1.0, 2.0]));
}

#[test]
fn no_change_writes_nothing_even_at_a_pole() {
    let local = Transform::from_xyz(0.123_456_789, 0.0, 0.0).with_rotation([0.4, FRAC_PI_2, 7.0]);
    let (subject, gizmo) = (
        Subject::new(local, parents()[3], false).unwrap(),
        gizmo(GizmoMode::Rotate, space(), DVec3::ONE),
    );
    for change in [
        Change::Move(DVec3::ZERO),
        Change::Turn { axis: DVec3::Y, angle: 0.0 },
        Change::Stretch(DVec3::ONE),
    ] {
        assert!(subject.changed_fields(&subject.after(change, &gizmo)).is_empty(), "{change:?}");
    }
}

#[test]
fn a_flat_parent_is_refused_in_3d_and_fine_in_2d_where_a_mirror_reverses_rz() {
    let parent = Transform::IDENTITY.with_scale([-2.0, 2.0, 0.0]).matrix();
    let local = Transform::from_xyz(1.0, 0.0, 5.0).with_rotation([0.3, 0.0, 0.0]);
    assert!(Subject::new(local, parent, false).is_none());

    let subject = Subject::new(local, parent, true).unwrap();
    let gizmo = gizmo(GizmoMode::Rotate, plane(), subject.position());
    let fields = |change| subject.changed_fields(&subject.after(change, &gizmo));
    assert_eq!(fields(Change::Move(DVec3::X * 4.0)), [("x", -1.0)].into_iter().collect());
    let clockwise =
        drag(&gizmo, Handle::Axis(2), &[gizmo.origin + DVec3::X, gizmo.origin + DVec3::Y], None);
    assert_eq!(fields(clockwise), [("rz", -FRAC_PI_2)].into_iter().collect());
}
