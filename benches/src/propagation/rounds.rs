//! What happens to a forest in a tick. A sample times the edits and the propagation together.

use fastrand::Rng;

use super::Scene;
use super::forest::{Forest, Pose, TREE, level_of, parent_of};
use crate::harness::{Checksum, Meter, Round};

#[derive(Clone, Copy)]
pub enum Motion {
    None,
    /// A hundredth of the nodes, other ones each tick.
    SomeShift,
    RootsShift,
    RootsTurn,
    AllTurn,
    /// A hundredth of the nodes: a third each are spawned, despawned and reparented.
    Churn,
    Fly,
}

struct Player<S: Scene> {
    scene: S,
    nodes: Vec<S::Entity>,
    roots: Vec<S::Entity>,
    /// The leaves that the last tick of churn added.
    sprouts: Vec<S::Entity>,
    random: Rng,
    rounds: u32,
}

pub fn play<S: Scene>(mut scene: S, forest: Forest, motion: Motion) -> Round {
    let nodes = forest.plant(&mut scene);
    scene.propagate();
    let roots = nodes.iter().copied().step_by(TREE).collect();
    let random = Rng::with_seed(2);
    let mut player = Player { scene, nodes, roots, sprouts: Vec::new(), random, rounds: 0 };
    Box::new(move |meter| {
        // The first sample warms the caches for the others, as far as the forest fits them.
        (0..3).for_each(|_| player.sample(motion, meter));
        player.rounds += 1;
        player.checksum()
    })
}

impl<S: Scene> Player<S> {
    fn sample(&mut self, motion: Motion, meter: &mut Meter) {
        // Going back and forth keeps single precision from drifting, and each round ends elsewhere.
        let step = if self.rounds.is_multiple_of(2) { 0.5 } else { -0.5 };
        let count = self.nodes.len();
        // What a tick costs depends on how high in their trees the chosen nodes are. Several ticks
        // to a sample keep the minimum from being the luckiest choice.
        let varied_ticks = (800_000 / count).max(1);
        match motion {
            Motion::None => self.ticks(meter, 0..10, |_, _| {}),
            Motion::RootsShift => self.ticks(meter, 0..1, |it, _| it.scene.shift(&it.roots, step)),
            Motion::RootsTurn => self.ticks(meter, 0..1, |it, _| it.scene.turn(&it.roots, step)),
            Motion::AllTurn => self.ticks(meter, 0..1, |it, _| it.scene.turn_all(step)),
            Motion::Fly => self.ticks(meter, 0..1, |it, _| it.scene.fly(step)),
            Motion::SomeShift => {
                let mut pick = || self.nodes[self.random.usize(..count)];
                let plans: Vec<Vec<_>> =
                    (0..varied_ticks).map(|_| (0..count / 100).map(|_| pick()).collect()).collect();
                self.ticks(meter, plans.iter(), |it, moved| it.scene.shift(moved, step));
            }
            Motion::Churn => {
                let plans: Vec<Vec<_>> = (0..varied_ticks)
                    .map(|_| (0..count / 300).map(|_| self.plan_graft()).collect())
                    .collect();
                self.ticks(meter, plans.iter(), |it, grafts| it.churn(grafts));
            }
        }
    }

    fn ticks<Plan>(
        &mut self,
        meter: &mut Meter,
        plans: impl ExactSizeIterator<Item = Plan>,
        edit: impl Fn(&mut Self, Plan),
    ) {
        meter.time(plans.len() * self.nodes.len(), || {
            for plan in plans {
                edit(self, plan);
                self.scene.propagate();
            }
        });
    }

    /// The new parent is as deep as the old one, so there is never a cycle and the depth stays.
    fn plan_graft(&mut self) -> Graft<S::Entity> {
        let (random, nodes) = (&mut self.random, &self.nodes);
        let [from, to] = [(); 2].map(|()| random.usize(..nodes.len() / TREE) * TREE);
        let place = random.usize(1..TREE);
        let level = level_of(parent_of(place).expect("only place 0 is a root"));
        Graft {
            moved: nodes[from + place],
            new_parent: nodes[to + random.usize(level)],
            sprout: Pose::random(random),
            sprout_parent: nodes[random.usize(..nodes.len())],
        }
    }

    fn churn(&mut self, grafts: &[Graft<S::Entity>]) {
        self.sprouts.drain(..).for_each(|sprout| self.scene.despawn(sprout));
        for graft in grafts {
            self.scene.set_parent(graft.moved, graft.new_parent);
            self.sprouts.push(self.scene.spawn(graft.sprout, Some(graft.sprout_parent)));
        }
    }

    fn checksum(&self) -> Checksum {
        let reading = |&entity| {
            let [x, y, z] = self.scene.locate(entity, [1.0, 2.0, 3.0]);
            x + 0.7 * y + 0.4 * z
        };
        Checksum::Close(self.nodes.iter().chain(&self.sprouts).map(reading).collect())
    }
}

/// One reparenting and one spawn.
struct Graft<Entity> {
    moved: Entity,
    new_parent: Entity,
    sprout: Pose,
    sprout_parent: Entity,
}
