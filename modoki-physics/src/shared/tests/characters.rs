//! Each test runs with a box and with a capsule, both 1.6 high.

use modoki_frame::Phase::{Enter, Exit};
use modoki_input::{InputEvent, InputQueue};

use super::*;
use crate::CharacterMode;

/// The height of one that stands at 0.
const STANDING: f64 = 0.82;

struct Course {
    rig: Rig,
    hero: Entity,
    floor: Entity,
}

impl std::ops::Deref for Course {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig
    }
}

impl std::ops::DerefMut for Course {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.rig
    }
}

fn courses() -> [Course; 2] {
    [block(0.3, 0.8), capsule(0.3, 0.5)].map(|shape| {
        let (mut rig, floor) = Rig::with_floor();
        let controller = Controller::default()
            .with_read_input(false)
            .with_speed(3.0 * METER)
            .with_jump_speed(6.0 * METER);
        let hero = rig.spawn((at(0.0, 0.8), RigidBody::kinematic(), shape, controller));
        rig.run(3);
        Course { rig, hero, floor }
    })
}

impl Course {
    fn steer(&mut self) -> Mut<'_, Controller> {
        self.rig.edit(self.hero)
    }

    fn state(&self) -> Controller {
        self.get(self.hero)
    }

    fn here(&self) -> DVec2 {
        self.place(self.hero)
    }

    fn put(&mut self, x: f64, y: f64) {
        *self.rig.edit::<Transform>(self.hero) = at(x, y);
    }

    /// Returns in how many of the ticks it was in the air.
    fn walk(&mut self, direction: f64, ticks: u32) -> usize {
        self.steer().direction = v(direction, 0.0) / METER;
        (0..ticks).filter(|_| !self.rig.run(1).get::<Controller>(self.hero).grounded).count()
    }

    /// A ramp that rises to the right from (1, 0), 4 long, to a plateau.
    fn add_ramp(&mut self, degrees: f64) -> DVec2 {
        let along = DVec2::from_angle(degrees.to_radians());
        let (center, top) = (DVec2::X + along * 2.0 - along.perp(), DVec2::X + along * 4.0);
        self.spawn((tilted(at(center.x, center.y), degrees.to_radians()), block(2.0, 1.0)));
        self.spawn((at(top.x + 5.0, top.y - 0.5), block(5.0, 0.5)));
        top
    }

    /// Returns the highest point.
    fn jump(&mut self, ticks: u32) -> f64 {
        self.steer().jump = true;
        (0..ticks).map(|_| self.rig.run(1).place(self.hero).y).fold(f64::MIN, f64::max)
    }
}

#[test]
fn it_stands_perfectly_still_and_walks_over_seams_at_full_speed() {
    for mut course in courses() {
        near(course.here().y, STANDING, 2e-3);
        let seen = course.world().checkpoint();
        assert!(course.rig.run(60).get::<Controller>(course.hero).grounded);
        assert!(!course.world().changed_since::<Transform>(seen));
        assert!(!course.world().changed_since::<Controller>(seen));
        assert_eq!(allocation_counter::measure(|| _ = course.run(5)).count_total, 0);
        assert_eq!(
            (course.state().ground, course.state().readback_ready),
            (Some(course.floor), true)
        );

        course.rig.world().despawn(course.floor);
        (-2..40).for_each(|tile| {
            _ = course.spawn((at(f64::from(tile) * 0.5, -0.25), block(0.25, 0.25)))
        });
        for tick in 1..=300 {
            assert_eq!(course.walk(1.0, 1), 0);
            assert!(course.here().abs_diff_eq(DVec2::new(f64::from(tick) * 0.05, STANDING), 3e-3));
        }
        near(course.velocity(course.hero).x, 3.0, 1e-3);
    }
}

#[test]
fn a_wall_stops_it_without_trembling_and_does_not_catch_a_jump() {
    for mut course in courses() {
        let wall: Vec<_> = (0..10)
            .map(|row| course.spawn((at(2.25, 0.25 + f64::from(row) * 0.5), block(0.25, 0.25))))
            .collect();
        course.walk(1.0, 60);
        let stop = course.here();
        near(stop.x, 2.0 - 0.32, 3e-3);
        assert_eq!((course.walk(1.0, 30), course.here(), course.state().on_wall), (0, stop, true));
        assert_eq!(course.phases(course.hero, wall[1]), [Enter]);
        near(course.jump(80) - STANDING, 36.0 / 19.62, 0.06);
        assert!(course.state().grounded && course.here().abs_diff_eq(stop, 3e-3));
        assert_eq!(course.phases(course.hero, course.floor), [Enter, Exit, Enter]);
    }
}

#[test]
fn a_ceiling_ends_a_jump_at_once() {
    for mut course in courses() {
        let roof = course.spawn((at(0.0, 2.5), block(3.0, 0.5)));
        course.steer().jump = true;
        let ticks =
            (0..20).position(|_| course.rig.run(1).get::<Controller>(course.hero).on_ceiling);
        assert_eq!((ticks, course.state().vel_y), (Some(3), 0.0));
        near(course.here().y, 2.0 - STANDING, 3e-3);
        let bump = course.events.last().unwrap().seen_from(course.hero).unwrap();
        assert!(bump.other == roof && flat(bump.contact.unwrap().normal * METER).y < -0.99);
        assert!(course.run(20).get::<Controller>(bump.this).grounded);
    }
}

#[test]
fn it_goes_up_and_down_a_ramp_at_full_pace_without_leaving_the_ground() {
    for degrees in [10.0, 25.0, 45.0] {
        for mut course in courses() {
            let top = course.add_ramp(degrees);
            assert_eq!(course.walk(1.0, 140), 0, "{degrees}");
            assert!(
                course.here().abs_diff_eq(DVec2::new(7.0, top.y + STANDING), 0.02),
                "{}",
                course.here()
            );
            assert_eq!(course.walk(-1.0, 140), 0, "{degrees}");
            assert!(
                course.here().abs_diff_eq(DVec2::new(0.0, STANDING), 0.02),
                "{}",
                course.here()
            );
        }
    }
}

#[test]
fn it_grips_a_gentle_slope_slips_on_a_steep_one_and_cannot_climb_a_steeper() {
    for (degrees, slips) in [(25.0, false), (40.0, true)] {
        for mut course in courses() {
            course.add_ramp(degrees);
            course.walk(1.0, 60);
            let stop = course.here();
            assert_eq!(course.walk(0.0, 60), 0);
            assert!(if slips { course.here().x < stop.x - 0.4 } else { course.here() == stop });
            near(
                course.state().ground_normal.x,
                -modoki_transform::math::sin(f64::to_radians(degrees)),
                0.01,
            );
        }
    }
    for mut course in courses() {
        course.add_ramp(55.0);
        assert_eq!(course.walk(1.0, 120), 0);
        near(course.here().y, STANDING, 0.01);
        course.jump(150);
        near(course.here().y, STANDING, 0.01);
    }
}

#[test]
fn it_takes_stairs_that_are_low_and_wide_enough() {
    for speed in [1.0, 0.2] {
        for mut course in courses() {
            for step in (1..=4).map(f64::from) {
                course.spawn((at(10.5 + step * 0.5, step * 0.25 - 0.5), block(10.0, 0.5)));
            }
            course.spawn((at(6.0, 1.2), block(1.0, 0.2)));
            assert_eq!(course.walk(1.0, 40), 0);
            assert!(course.here().x < 0.8, "no autostep");
            let climber = course
                .state()
                .with_autostep_height(0.3 * METER)
                .with_snap_to_ground_dist(0.3 * METER);
            *course.steer() = climber;
            let ticks = (110.0 / speed) as u32;
            assert_eq!(course.walk(speed, ticks), 0, "{speed}");
            let before_the_high_one = DVec2::new(5.0 - 0.32, 1.0 + STANDING);
            assert!(
                course.here().abs_diff_eq(before_the_high_one, 0.01),
                "{speed}: {}",
                course.here()
            );
            assert_eq!(course.walk(-speed, ticks), 0, "{speed}");
            near(course.here().y, STANDING, 0.01);
        }
    }
    for mut course in courses() {
        course.spawn((at(2.0, 0.0), block(1.0, 0.25)));
        course.spawn((at(2.2, 2.0), block(1.0, 2.0)));
        let picky =
            course.state().with_autostep_height(0.3 * METER).with_autostep_min_width(0.5 * METER);
        *course.steer() = picky;
        course.walk(1.0, 60);
        near(course.here().y, STANDING, 0.01);
    }
}

#[test]
fn it_rides_a_platform_in_every_direction_and_a_teleport_leaves_it_behind() {
    for one_way in [false, true] {
        for mut course in courses() {
            let lift = course.spawn((
                at(0.0, 10.0),
                RigidBody::kinematic(),
                block(2.0, 0.2).with_one_way(one_way),
            ));
            course.put(0.5, 11.1);
            course.run(20);
            for [x, y] in [[0.1, 0.0], [0.0, 0.15], [-0.05, -0.15], [0.0, 0.0]] {
                for _ in 0..30 {
                    course.edit::<Transform>(lift).position += at(x, y).position;
                    assert_eq!(course.walk(0.0, 1), 0);
                    let offset = course.here() - course.place(lift);
                    assert!(offset.abs_diff_eq(DVec2::new(0.5, 0.2 + STANDING), 4e-3), "{offset}");
                }
            }
            assert_eq!(course.phases(course.hero, lift), [Enter]);
            course.physics().teleport(lift, v(20.0, 10.0));
            assert_eq!(course.walk(0.0, 2), 2);
            near(course.here().x, 2.0, 0.01);
        }
    }
}

#[test]
fn a_rising_platform_catches_it_and_a_moving_wall_shoves_it() {
    for mut course in courses() {
        let lift = course.spawn((
            at(0.0, 3.0),
            RigidBody::kinematic(),
            block(2.0, 0.05).with_one_way(true),
        ));
        course.put(0.0, 6.0);
        for _ in 0..40 {
            course.edit::<Transform>(lift).position += at(0.0, 0.1).position;
            course.run(1);
        }
        near(course.here().y, 7.05 + STANDING, 0.01);

        course.put(10.0, STANDING);
        let ram = course.spawn((at(8.0, 1.0), RigidBody::kinematic(), block(0.5, 1.0)));
        for _ in 0..60 {
            course.edit::<Transform>(ram).position += at(0.05, 0.0).position;
            course.run(1);
        }
        assert!(course.here().abs_diff_eq(DVec2::new(11.82, STANDING), 0.01), "{}", course.here());
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back() {
    for mut course in courses() {
        let shelf = course.spawn((at(0.0, 1.2), block(2.0, 0.1).with_one_way(true)));
        near(course.run(5).place(shelf).y, 1.2, 1e-9);
        near(course.here().y, STANDING, 0.01);
        course.jump(80);
        near(course.here().y, 1.3 + STANDING, 0.01);
        course.steer().drop_through = true;
        course.run(60);
        near(course.here().y, STANDING, 0.01);
        assert_eq!(course.phases(course.hero, shelf), [Enter, Exit]);
    }
}

#[test]
fn it_pushes_a_light_crate_and_not_a_heavy_one_and_triggers_sensors() {
    for (density, moves) in [(0.5, true), (5000.0, false)] {
        for mut course in courses() {
            let crate_ = course.spawn((
                at(2.0, 0.5),
                RigidBody::dynamic(),
                block(0.5, 0.5).with_density(density),
            ));
            let coin = course.spawn((at(0.6, 1.0), ball(0.1).sensor()));
            assert_eq!(course.walk(1.0, 120), 0);
            let x = course.place(crate_).x;
            assert!(if moves { x > 5.0 } else { x < 2.02 }, "{x}");
            near(course.place(crate_).y, 0.5, 0.02);
            assert_eq!(course.phases(course.hero, coin), [Enter, Exit]);
            assert_eq!(course.phases(course.hero, crate_), [Enter]);
        }
    }
}

#[test]
fn two_characters_meet_once_and_a_stomp_shows_in_the_normal() {
    for mut course in courses() {
        let idle = course.state();
        let foe = course.spawn((at(2.0, STANDING), RigidBody::kinematic(), block(0.3, 0.8), idle));
        course.walk(1.0, 60);
        assert_eq!(course.phases(course.hero, foe), [Enter]);
        near(course.place(foe).x, 2.0, 1e-4);
        course.put(2.0, 4.0);
        course.walk(0.0, 60);
        let stomp = course.events.last().unwrap().seen_from(course.hero).unwrap();
        assert!(stomp.other == foe && flat(stomp.contact.unwrap().normal * METER).y > 0.99);
        near(stomp.contact.unwrap().speed / METER, 5.5, 0.3);
        course.steer().vel_y = v(0.0, 4.0).y;
        assert_eq!(course.walk(0.0, 30), 30);
    }
}

#[test]
fn coyote_time_and_the_jump_buffer_forgive_only_when_set() {
    for allowance in [0.0, 0.15] {
        for mut course in courses() {
            let forgiving =
                course.state().with_coyote_time(allowance).with_jump_buffer_time(allowance);
            *course.steer() = forgiving;
            course.put(0.0, STANDING + 0.05);
            assert_eq!(course.jump(80) > 2.0, allowance > 0.0);

            course.put(49.5, STANDING);
            course.run(2);
            while course.walk(1.0, 1) == 0 {}
            course.walk(1.0, 3);
            assert_eq!(course.jump(30) > 2.0, allowance > 0.0);
            course.steer().jump = true;
            assert!(!course.rig.run(1).get::<Controller>(course.hero).jumped);
        }
    }
}

#[test]
fn letting_go_cuts_a_jump_short_but_not_a_bounce() {
    for mut course in courses() {
        *course.steer() = course.state().with_jump_cut(0.5).with_jump_held(true);
        let full = course.jump(90) - STANDING;
        course.steer().jump_held = false;
        let hop = course.jump(90) - STANDING;
        near(hop / full, 0.27, 0.05);

        let start = course.jump(1);
        course.steer().vel_y = v(0.0, 7.0).y;
        course.run(42);
        near(course.here().y - start, 2.44, 0.05);
    }
}

#[test]
fn it_gathers_and_loses_speed_at_its_acceleration() {
    for mut course in courses() {
        course.steer().acceleration = 6.0 * METER;
        course.walk(1.0, 30);
        near(course.here().x, 0.775, 0.01);
        course.walk(1.0, 20);
        near(course.here().x, 1.775, 0.01);
        course.walk(0.0, 60);
        near(course.here().x, 2.5, 0.01);
    }
}

#[test]
fn a_fall_keeps_to_its_limit_and_ends_in_one_landing() {
    for mut course in courses() {
        course.steer().max_fall_speed = 4.0 * METER;
        course.put(0.0, 6.0);
        let hero = course.hero;
        near(course.run(60).get::<Controller>(hero).vel_y, v(0.0, -4.0).y, 0.01 * METER);
        assert_eq!((0..60).filter(|_| course.run(1).get::<Controller>(hero).landed).count(), 1);
    }
}

#[test]
fn a_teleport_ends_a_fall_but_turning_round_or_a_sideways_nudge_does_not() {
    for mut course in courses() {
        course.put(0.0, 30.0);
        let hero = course.hero;
        let mut transform = course.run(30).edit::<Transform>(hero);
        transform.scale.x = -1.0;
        transform.position.x += METER;
        near(course.run(30).get::<Controller>(hero).vel_y, v(0.0, -9.81).y, 0.01 * METER);
        course.put(0.0, 30.0);
        near(course.run(1).get::<Controller>(hero).vel_y, v(0.0, -9.81 / 60.0).y, 0.01 * METER);
    }
}

#[test]
fn it_can_jump_out_of_a_wedge_and_never_falls_through_a_thin_floor() {
    for mut course in courses() {
        for side in [-1.0, 1.0] {
            course.spawn((tilted(at(10.0 + side * 1.2, 5.0), side * 1.1), block(3.0, 0.1)));
        }
        course.put(10.1, 8.0);
        course.run(120);
        let stuck = course.here().y;
        assert!(stuck > 3.0 && course.state().grounded);
        assert!(course.jump(40) > stuck + 1.5);

        course.spawn((at(20.0, 5.0), block(2.0, 0.01)));
        course.put(20.0, 50.0);
        course.steer().vel_y = v(0.0, -300.0).y;
        course.run(30);
        near(course.here().y, 5.01 + STANDING, 0.01);
    }
}

#[test]
fn top_down_has_no_gravity_and_slides_along_walls() {
    for mut course in courses() {
        let roamer =
            course.state().with_mode(CharacterMode::TopDown).with_direction(v(1.0, 1.0) / METER);
        *course.steer() = roamer;
        course.spawn((at(2.0, 0.0), block(0.5, 50.0)));
        course.run(60);
        assert!(
            course.here().abs_diff_eq(DVec2::new(1.18, 3.0 + STANDING), 0.01),
            "{}",
            course.here()
        );
        assert!(course.state().grounded && course.state().on_wall);
    }
}

#[test]
fn the_players_input_drives_it_unless_that_is_switched_off() {
    for read_input in [true, false] {
        let [mut course, _] = courses();
        course.steer().read_input = read_input;
        let mut queue = course.world().resource_or_default::<InputQueue>();
        queue.push(InputEvent::axis("moveX", 1.0));
        queue.push(InputEvent::button("jump", true));
        course.run(20);
        near(course.here().x, if read_input { 1.0 } else { 0.0 }, 1e-3);
        assert_eq!(course.state().grounded, !read_input);
    }
}
