//! Character controllers. They move after the step, so they see platforms and crates where this
//! tick's picture shows them.

use modoki_ecs::{Entity, EntityMap, With, World};
use modoki_transform::{Transform, math};

use super::bodies::{self, Kind};
use super::check;
use super::colliders::{entity_of, is_one_way};
use super::dim::rapier::geometry::ColliderHandle;
use super::dim::rapier::math::Pose;
use super::dim::{Controller, DVector, RigidBody, UP, Vector, narrow, widen};
use super::hooks::{Impact, velocity_at};
use super::ledger::Witness;
use super::mover::Mover;
use super::simulation::{Simulation, Units};
use super::sweep::{Surface, Sweep};
use super::write_back::write_motion;
use crate::CharacterMode;
use crate::check::{ANY, Check, NOT_NEGATIVE};

#[derive(Default)]
pub(super) struct Characters {
    memories: EntityMap<Memory>,
    // The rest is empty between steps.
    listed: Vec<Entity>,
    met: Vec<Surface>,
}

/// What a character keeps from one step to the next.
#[derive(Clone, Copy, Default)]
struct Memory {
    /// What it stands on, and where that was.
    ground: Option<(ColliderHandle, Pose)>,
    ground_normal: Vector,
    /// The velocity that its own steering has reached.
    pace: Vector,
    /// Whether it is rising from a jump that can still be cut short.
    is_jumping: bool,
    /// How fast it is slipping down that ground.
    slip: f32,
    /// Seconds left in which it may jump without ground, and in which a jump still waits.
    grace: f32,
    jump_wait: f32,
    written_vel_y: f64,
}

/// A controller's numbers, checked, in metres.
struct Tuning {
    velocity: Vector,
    acceleration: f32,
    rise: f32,
    jump_speed: f32,
    jump_cut: f32,
    gravity: f32,
    max_fall_speed: f32,
    coyote_time: f32,
    jump_buffer_time: f32,
    /// Cosine and sine.
    steepest: [f32; 2],
    steepest_without_slip: [f32; 2],
    step_height: f32,
    step_width: f32,
    snap: f32,
    skin: f32,
}

impl Tuning {
    fn new(it: &Controller, gravity: Vector, units: Units, check: Check) -> Self {
        let default = Controller::default();
        let amount = |field, value, default| check.number(field, value, NOT_NEGATIVE, default);
        let length = |field, value, default| units.meters(amount(field, value, default));
        let limit = |field, value| match length(field, value, 0.0) {
            0.0 => f32::INFINITY,
            limit => limit,
        };
        let angle = |field, degrees, most, default| {
            let (sin, cos) =
                math::sin_cos(check.number(field, degrees, 0.0..=most, default).to_radians());
            [cos as f32, sin as f32]
        };
        Self {
            velocity: narrow(check.or_zero("the direction", it.direction))
                * length("speed", it.speed, default.speed),
            acceleration: limit("acceleration", it.acceleration),
            rise: units.meters(check.or_zero("velY", it.vel_y)) * UP.y,
            jump_speed: length("jumpSpeed", it.jump_speed, default.jump_speed),
            jump_cut: check.number("jumpCut", it.jump_cut, 0.0..=1.0, 0.0) as f32,
            max_fall_speed: limit("maxFallSpeed", it.max_fall_speed),
            gravity: -gravity.dot(UP)
                * check.number("gravityScale", it.gravity_scale, ANY, 1.0) as f32,
            coyote_time: amount("coyoteTime", it.coyote_time, 0.0) as f32,
            jump_buffer_time: amount("jumpBufferTime", it.jump_buffer_time, 0.0) as f32,
            steepest: angle("maxSlopeClimbDeg", it.max_slope_climb_deg, 90.0, 46.0),
            steepest_without_slip: angle("minSlopeSlideDeg", it.min_slope_slide_deg, 90.0, 30.0),
            step_height: length("autostepHeight", it.autostep_height, 0.0),
            step_width: length("autostepMinWidth", it.autostep_min_width, 0.0),
            snap: length("snapToGroundDist", it.snap_to_ground_dist, 0.0),
            // With less, rounding would put it inside things.
            skin: length("skin", it.skin, default.skin).max(0.005),
        }
    }
}

impl Characters {
    pub(super) fn forget(&mut self, entity: Entity) {
        self.memories.remove(entity);
    }

    pub(super) fn drop_riders(&mut self, ground: ColliderHandle) {
        for (_, memory) in self.memories.iter_mut() {
            memory.ground.take_if(|(handle, _)| *handle == ground);
        }
    }

    /// The game has moved a character. To another height, that ends its fall, unless the game has
    /// also given it a new one. Only sideways, as at the edge of a screen, it does not.
    pub(super) fn note_jump(&mut self, world: &mut World, entity: Entity, jump: Vector) {
        if let (Some(memory), Some(mut controller)) =
            (self.memories.get_mut(entity), world.get_mut::<Controller>(entity))
            && jump.dot(UP).abs() > 1e-4
        {
            if controller.vel_y == memory.written_vel_y {
                controller.vel_y = 0.0;
            }
            *memory = Memory::default();
        }
    }
}

impl Memory {
    /// Moves with the ground. Returns how fast that has lifted it.
    fn ride(&self, mover: &mut Mover, delta: f32) -> f32 {
        let Some((handle, was_at)) = self.ground else { return 0.0 };
        let ground = mover.sweep.rapier.colliders.get(handle);
        let Some(ground) = ground.filter(|ground| *ground.position() != was_at) else { return 0.0 };
        let feet = mover.position - UP * mover.sweep.leg_length();
        let carried = ground.position() * was_at.inverse_transform_point(feet) - feet;
        mover.sweep.ignored = Some(ground);
        mover.slide(carried);
        mover.sweep.ignored = None;
        (carried.dot(UP) / delta).max(0.0)
    }

    /// The level velocity of a character that stands still on a slope too steep for its grip.
    fn slip(&mut self, tuning: &Tuning, delta: f32) -> Vector {
        let downhill = self.ground_normal.reject_from_normalized(UP);
        let (cos, [grip_cos, grip_sin]) =
            (self.ground_normal.dot(UP), tuning.steepest_without_slip);
        let pull = tuning.gravity * (downhill.length() * grip_cos - cos * grip_sin);
        let is_slipping = self.ground.is_some() && tuning.velocity == Vector::ZERO && pull > 0.05;
        self.slip = if is_slipping { self.slip + pull * delta } else { 0.0 };
        downhill.normalize_or_zero() * self.slip * cos
    }

    /// One step on foot. Returns the velocity that it tried to move at, and its speed of rise now.
    fn stride(
        &mut self,
        mover: &mut Mover,
        controller: &mut Controller,
        tuning: &Tuning,
        delta: f32,
    ) -> (Vector, f32) {
        let lift = self.ride(mover, delta);
        mover.make_room(tuning.rise, true);
        let ground = self.ground.and_then(|(handle, _)| mover.sweep.rapier.colliders.get(handle));
        if controller.drop_through && ground.is_some_and(is_one_way) {
            mover.sweep.passes_one_way = true;
            mover.slide(-UP * tuning.skin * 2.0);
            (self.ground, self.grace, controller.jump) = (None, 0.0, false);
        }

        let mut rise = (tuning.rise - tuning.gravity * delta).max(-tuning.max_fall_speed);
        // A speed that the game has written, as for a bounce, is not the button's to cut.
        self.is_jumping &= rise > 0.0 && controller.vel_y == self.written_vel_y;
        if self.is_jumping && !controller.jump_held {
            (rise, self.is_jumping) = (rise * (1.0 - tuning.jump_cut), false);
        }
        let wants_jump = controller.jump || self.jump_wait > 0.0;
        controller.jumped = wants_jump && (self.ground.is_some() || self.grace > 0.0);
        self.jump_wait =
            if controller.jump { tuning.jump_buffer_time } else { self.jump_wait - delta };
        if controller.jumped {
            (rise, self.jump_wait, self.is_jumping) = (tuning.jump_speed + lift, 0.0, true);
        }
        let is_on_foot = self.ground.is_some() && rise <= 0.0;

        let pace = self.pace.reject_from_normalized(UP) + self.slip(tuning, delta);
        mover.walk(pace * delta, is_on_foot);
        if is_on_foot && mover.ground.is_none() {
            // It keeps to any slope that it could climb, also over a crest.
            let [cos, sin] = tuning.steepest;
            mover.settle(tuning.snap.max(2.0 * pace.length() * delta * sin / cos.max(0.2)));
        }
        if mover.ground.is_none() {
            mover.fly(rise * delta);
        }
        self.grace = match mover.ground {
            Some(_) => tuning.coyote_time + delta / 2.0,
            None if rise > 0.0 => 0.0,
            None => self.grace,
        } - delta;
        let has_stopped = mover.ground.is_some() || mover.has_met_ceiling;
        (pace + UP * rise, if has_stopped { 0.0 } else { rise })
    }
}

impl Simulation {
    pub(super) fn move_characters(&mut self, world: &mut World, delta: f32) {
        let mut listed = std::mem::take(&mut self.characters.listed);
        listed.extend(world.query_filtered::<Entity, With<Controller>>());
        for entity in listed.drain(..) {
            self.move_character(world, entity, delta);
        }
        self.characters.listed = listed;
    }

    fn move_character(&mut self, world: &mut World, entity: Entity, delta: f32) -> Option<()> {
        let body = self.bodies.get(entity).filter(|body| body.kind == Kind::Character)?.handle;
        let own = &self.rapier.colliders[self.parts.get(entity)?.handle];
        let mut controller = *world.get::<Controller>(entity)?;
        let check = check(world, entity, "CharacterController");
        let tuning = Tuning::new(&controller, self.rapier.gravity, self.units, check);
        let mut memory = self.characters.memories.get(entity).copied().unwrap_or_default();
        memory.pace = memory.pace.move_towards(tuning.velocity, tuning.acceleration * delta);
        let start = *self.rapier.bodies[body].position();
        let mut mover = Mover {
            sweep: Sweep {
                rapier: &self.rapier,
                own,
                skin: tuning.skin,
                // A slope of exactly the steepest angle is climbed, whatever the rounding.
                flatness: (tuning.steepest[0] - 2e-3).max(0.05),
                ignored: None,
                passes_one_way: false,
            },
            position: start.translation,
            step_height: tuning.step_height,
            step_width: tuning.step_width,
            ground: None,
            has_met_wall: false,
            has_met_ceiling: false,
            met: &mut self.characters.met,
        };
        let has_feet = controller.mode == CharacterMode::Platformer;
        let (velocity, rise) = if has_feet {
            memory.stride(&mut mover, &mut controller, &tuning, delta)
        } else {
            mover.make_room(0.0, false);
            mover.has_met_wall = mover.slide(memory.pace * delta);
            controller.jumped = false;
            (memory.pace, 0.0)
        };
        let Mover { sweep, position, ground, has_met_wall, has_met_ceiling, met, .. } = mover;
        sweep.nearby(position, tuning.skin * 1.5, rise, |surface| met.push(surface));

        let under = ground.map(|ground| (ground.collider, &self.rapier.colliders[ground.collider]));
        memory.ground = under.map(|(handle, collider)| (handle, *collider.position()));
        memory.ground_normal = ground.map_or(Vector::ZERO, |ground| ground.normal);
        // Adding zero turns -0 into 0.
        memory.written_vel_y = f64::from(rise * UP.y) * self.units.0 + 0.0;
        self.characters.memories.insert(entity, memory);
        world.get_mut::<Controller>(entity)?.set_if_different(Controller {
            jump: false,
            drop_through: false,
            vel_y: memory.written_vel_y,
            grounded: ground.is_some() || !has_feet,
            landed: ground.is_some() && controller.readback_ready && !controller.grounded,
            on_wall: has_met_wall,
            on_ceiling: has_met_ceiling,
            readback_ready: true,
            ground: under.map(|(_, collider)| entity_of(collider)),
            ground_normal: widen(memory.ground_normal),
            ..controller
        });

        self.meet(world, entity, velocity, ground.map(|ground| ground.collider));
        let position = Some(position).filter(|it| it.length() <= 1e9).unwrap_or(start.translation);
        if position != start.translation {
            self.put_body(body, Pose::from_parts(position, start.rotation));
        }
        self.write_character(
            world,
            entity,
            self.units.to_world((position - start.translation) / delta),
        )
    }

    /// Reports what a character has met, and pushes those of them that are dynamic.
    fn meet(
        &mut self,
        world: &mut World,
        entity: Entity,
        velocity: Vector,
        ground: Option<ColliderHandle>,
    ) {
        let (met, rapier) = (&mut self.characters.met, &mut self.rapier);
        let Some(own) = self.parts.get(entity).map(|part| &rapier.colliders[part.handle]) else {
            return;
        };
        let mass = own.parent().map_or(0.0, |body| rapier.bodies[body].mass());
        for (at, &Surface { collider, point, normal, .. }) in met.iter().enumerate() {
            if met[..at].iter().any(|earlier| earlier.collider == collider) {
                continue;
            }
            let other = &rapier.colliders[collider];
            let speed = (velocity_at(other, point, &rapier.bodies) - velocity).dot(normal).max(0.0);
            let impact = Impact { point, normal, speed };
            self.ledger.hold(world, [own, other], Witness::Character, Some(impact), self.units);

            let pushed = other.parent().filter(|&body| rapier.bodies[body].is_dynamic());
            if let Some(body) =
                pushed.filter(|_| ground != Some(collider) && velocity.dot(normal) < -0.2)
            {
                // As if they stuck together, and through its centre, so that a crate does not topple.
                let body = &mut rapier.bodies[body];
                let shared_mass = mass * body.mass() / (mass + body.mass()).max(f32::MIN_POSITIVE);
                body.apply_impulse(-normal * speed * shared_mass, true);
                if let Some(mut component) = world.get_mut::<RigidBody>(bodies::entity_of(body)) {
                    write_motion(&mut component, body, self.units);
                }
                self.is_disturbed = true;
            }
        }
        let is_met =
            |other| met.iter().any(|it| entity_of(&rapier.colliders[it.collider]) == other);
        self.ledger.release_unless(entity, is_met);
        met.clear();
    }

    fn write_character(
        &mut self,
        world: &mut World,
        entity: Entity,
        velocity: DVector,
    ) -> Option<()> {
        let mut component = world.get_mut::<RigidBody>(entity)?;
        component.set_if_different(RigidBody { velocity, ..*component });
        let body = self.bodies.get_mut(entity).filter(|_| velocity != DVector::ZERO)?;
        match body.is_nested {
            true => self.write_back.defer(entity),
            false => {
                let mut local = world.get_mut::<Transform>(entity)?;
                body.write_root(&mut local, &self.rapier.bodies[body.handle], self.units);
            }
        }
        Some(())
    }
}
