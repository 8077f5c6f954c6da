//! A player who looks at the course, and touches nothing but a gamepad's left stick and its A button.
//!
//! Physics is chaotic, so a fixed list of inputs would win on one build only. This steers, from each child of a
//! level's `Route` to the next.

use modoki::TestError;
use modoki::input::InputEvent;
use modoki::prelude::*;

const CRUISE: f64 = 5.5;
/// A ferry that has slowed to this speed will have docked by the time the marble is at the edge.
const DOCKING: f64 = 1.0;

/// Why a leg of the route was cut short.
enum Stop {
    Fell,
    Won,
    Failed(TestError),
}

impl From<TestError> for Stop {
    fn from(error: TestError) -> Self {
        Self::Failed(error)
    }
}

pub(crate) fn roll_to_goal(test: &mut Harness) -> TestResult {
    let route: Vec<Entity> = test.world().children(test.entity("Route")?).collect();
    let mut bot = Bot { marble: test.entity("Marble")?, test };
    loop {
        let distance = |stop: usize| bot.place(route[stop]).distance(bot.place(bot.marble));
        let nearest = (0..route.len()).min_by(|a, b| distance(*a).total_cmp(&distance(*b)));
        match route[nearest.unwrap_or(0)..]
            .windows(2)
            .try_for_each(|leg| bot.travel(leg[0], leg[1]))
        {
            Err(Stop::Fell) => {}
            Err(Stop::Won) => return bot.hold(DVec3::ZERO, false),
            Err(Stop::Failed(error)) => return Err(error),
            Ok(()) => panic!("the route ended short of the goal"),
        }
    }
}

struct Bot<'a> {
    test: &'a mut Harness,
    marble: Entity,
}

impl Bot<'_> {
    fn travel(&mut self, from: Entity, to: Entity) -> Result<(), Stop> {
        let ferry = [(from, to), (to, from)].into_iter().find(|(it, _)| self.is(*it, "Ferry"));
        if let Some((ferry, dock)) = ferry {
            let closing = |bot: &Self| bot.velocity(ferry).dot(bot.way(ferry, dock));
            self.wait(|bot| bot.place(from), |bot| closing(bot) > DOCKING)?;
            self.wait(|bot| bot.place(from), |bot| closing(bot) < DOCKING)?;
        }
        if self.is(to, "Hammer") {
            return self.dodge(to, self.way(from, to));
        }
        if let Some(turn) = self.sweeper_on(from) {
            self.circle(from, turn, self.way(from, to))?;
        }
        let near = match self.sweeper_on(to) {
            Some(_) => 3.6,
            None if self.is(to, "Goal") => 0.0,
            None => 1.2,
        };
        let mut stalled = 0;
        while self.place(self.marble).distance(self.place(to)) > near {
            // It keeps to the line between the two, where the bridge is.
            let (here, end, way) = (self.place(self.marble), self.place(to), self.way(from, to));
            let aim = end - way * ((end - here).dot(way) - 1.5).max(0.0);
            let is_gap = ferry.is_none() && !self.is(from, "Spring") && self.is_at_edge(way)?;
            stalled = if self.velocity(self.marble).length() < 0.3 { stalled + 1 } else { 0 };
            let jumps = is_gap || stalled % 30 == 29;
            self.steer(((aim - here) * 4.0).clamp_length_max(CRUISE), jumps)?;
        }
        Ok(())
    }

    /// Goes round an island the way its sweeper turns, as far as the way out.
    fn circle(&mut self, island: Entity, turn: f64, exit: DVec3) -> Result<(), Stop> {
        while self.way(island, self.marble).dot(exit) < 0.93 {
            let outward = self.way(island, self.marble);
            let lane = self.place(island) + outward * 2.2 - self.place(self.marble);
            self.steer(DVec3::Y.cross(outward) * 3.6 * turn.signum() + lane * 3.0, false)?;
        }
        Ok(())
    }

    /// How fast it turns, if there is one.
    fn sweeper_on(&self, island: Entity) -> Option<f64> {
        let world = self.test.world();
        let is_here = |sweeper: &Entity| self.place(*sweeper).distance(self.place(island)) < 1.0;
        Some(
            world
                .get::<Rotate3D>(world.hierarchy().find_all_by_name("Sweeper").find(is_here)?)?
                .speed,
        )
    }

    /// Waits in front of a hammer until it swings through the middle.
    fn dodge(&mut self, hammer: Entity, way: DVec3) -> Result<(), Stop> {
        let spot = self.place(hammer) - way * 1.9;
        self.wait(|_| spot, |bot| bot.place(bot.marble).distance(spot) < 0.3)?;
        let pendulum = self.test.world().children(hammer).find(|it| self.is(*it, "Pendulum"));
        let pendulum = pendulum.expect("a hammer has a pendulum");
        let side =
            |bot: &Self| bot.test.world().get::<Transform>(pendulum).map(|it| it.rotation.z > 0.0);
        let first = side(self);
        self.wait(|_| spot, |bot| side(bot) != first)
    }

    fn wait(
        &mut self,
        spot: impl Fn(&Self) -> DVec3,
        is_over: impl Fn(&Self) -> bool,
    ) -> Result<(), Stop> {
        while !is_over(self) {
            let back = (spot(self) - self.place(self.marble)) * 3.0;
            self.steer(back.clamp_length_max(CRUISE), false)?;
        }
        Ok(())
    }

    fn is_at_edge(&self, way: DVec3) -> TestResult<bool> {
        let ahead = self.test.get::<Transform>("Marble")?.position + way * 0.5;
        let others = PhysicsFilter::solids().excluding(self.marble);
        Ok(self
            .test
            .resource::<PhysicsWorld3D>()?
            .cast_ray(ahead, DVec3::NEG_Y, 2.0, others)
            .is_none())
    }

    /// Runs a tick with the stick tilted to reach a velocity.
    fn steer(&mut self, wanted: DVec3, jumps: bool) -> Result<(), Stop> {
        let marbles = self.test.value("round.marbles")?;
        let tilt = (wanted - self.velocity(self.marble)) * 0.8 + wanted * 0.15;
        self.hold(tilt.clamp_length_max(1.0), jumps)?;
        match self.test.value("round.stage")?.as_str() {
            Some("playing") if self.test.value("round.marbles")? != marbles => Err(Stop::Fell),
            Some("playing") => Ok(()),
            Some("won") => Err(Stop::Won),
            _ => panic!("the bot lost, at {}", self.place(self.marble)),
        }
    }

    fn hold(&mut self, tilt: DVec3, jumps: bool) -> TestResult {
        self.test
            .input(InputEvent::PadAxis { pad: 0, axis: PadAxis::LeftX, value: tilt.x })
            .input(InputEvent::PadAxis { pad: 0, axis: PadAxis::LeftY, value: -tilt.z })
            .input(InputEvent::PadButton { pad: 0, button: PadButton::South, down: jumps })
            .step(1)
            .map(drop)
    }

    fn is(&self, entity: Entity, kind: &str) -> bool {
        self.test.world().name(entity).is_some_and(|name| name.starts_with(kind))
    }

    /// Seen from above, as are the two below.
    fn place(&self, entity: Entity) -> DVec3 {
        self.test.world().world_position(entity).expect("it has a pose").with_y(0.0)
    }

    fn velocity(&self, entity: Entity) -> DVec3 {
        self.test
            .world()
            .get::<RigidBody3D>(entity)
            .map_or(DVec3::ZERO, |body| body.velocity.with_y(0.0))
    }

    fn way(&self, from: Entity, to: Entity) -> DVec3 {
        (self.place(to) - self.place(from)).normalize()
    }
}
