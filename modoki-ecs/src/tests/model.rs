//! Random operations on a world and on a plain model of one.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::EntityError;

#[derive(Clone, Debug)]
enum Op {
    Spawn {
        a: Option<u32>,
        b: bool,
        parent: Option<Index>,
        deferred: bool,
    },
    SpawnBatch(u32),
    Despawn(Index),
    InsertA(Index, u32),
    InsertBAndTag(Index),
    RemoveA(Index),
    RemoveBAndTag(Index),
    WriteA(Index, u32),
    WriteEveryNthA(u32),
    /// Through slices, in the tables without a tag.
    WriteColumnsOfA,
    SetParent(Index, Option<Index>),
    SetActive(Index, bool),
    SetSortOrder(Index, i8),
    SetName(Index, u8),
    SetGuid(Index, Option<u8>),
    /// Moves the clock far enough for a few of these to use up the stamps.
    Age,
    Swap,
    Observe,
}

fn op() -> impl Strategy<Value = Op> {
    let (pick, option) = (any::<Index>, proptest::option::of::<BoxedStrategy<Index>>);
    prop_oneof![
        8 => (any::<Option<u32>>(), any::<bool>(), option(pick().boxed()), any::<bool>())
            .prop_map(|(a, b, parent, deferred)| Op::Spawn { a, b, parent, deferred }),
        1 => (0..150_u32).prop_map(Op::SpawnBatch),
        3 => pick().prop_map(Op::Despawn),
        3 => (pick(), any::<u32>()).prop_map(|(at, a)| Op::InsertA(at, a)),
        3 => pick().prop_map(Op::InsertBAndTag),
        2 => pick().prop_map(Op::RemoveA),
        2 => pick().prop_map(Op::RemoveBAndTag),
        3 => (pick(), any::<u32>()).prop_map(|(at, a)| Op::WriteA(at, a)),
        1 => (1..40_u32).prop_map(Op::WriteEveryNthA),
        8 => (pick(), option(pick().boxed())).prop_map(|(at, parent)| Op::SetParent(at, parent)),
        3 => (pick(), any::<bool>()).prop_map(|(at, active)| Op::SetActive(at, active)),
        4 => (pick(), -2..3_i8).prop_map(|(at, order)| Op::SetSortOrder(at, order)),
        3 => (pick(), 0..3_u8).prop_map(|(at, name)| Op::SetName(at, name)),
        3 => (pick(), proptest::option::of(0..3_u8)).prop_map(|(at, guid)| Op::SetGuid(at, guid)),
        2 => Just(Op::WriteColumnsOfA),
        1 => Just(Op::Age),
        1 => (0..4).prop_map(|n| if n == 0 { Op::Swap } else { Op::Observe }),
        4 => Just(Op::Observe),
    ]
}

#[derive(Default)]
struct Plain {
    a: Option<u32>,
    b: bool,
    tag: bool,
    a_added: bool,
    a_changed: bool,
    parent: Option<Entity>,
    switched_off: bool,
    /// Sort order, and when it came under its parent.
    order: (i8, u32),
    /// Each with when it was set.
    name: Option<(u8, u32)>,
    guid: Option<(u8, u32)>,
}

#[derive(Default)]
struct Model {
    alive: BTreeMap<Entity, Plain>,
    /// The dead too, so that operations meet stale handles.
    ever: Vec<Entity>,
    lost_a: Vec<Entity>,
    step: u32,
}

const NAMES: [&str; 3] = ["", "one", "two"];

fn text_of(entity: Entity) -> B {
    B(format!("of {entity}"))
}

impl Model {
    fn pick(&self, index: Index) -> Entity {
        // Favouring the newest makes operations meet each other.
        *index.get(&self.ever[self.ever.len().saturating_sub(8 + index.index(200))..])
    }

    fn next_step(&mut self) -> u32 {
        self.step += 1;
        self.step
    }

    fn add(&mut self, entity: Entity, a: Option<u32>, parent: Option<Entity>) {
        assert!(!self.ever.contains(&entity), "{entity} was handed out twice");
        self.ever.push(entity);
        if parent.is_none_or(|parent| self.alive.contains_key(&parent)) {
            let (order, new) = ((0, self.next_step()), a.is_some());
            let plain =
                Plain { a, a_added: new, a_changed: new, parent, order, ..Plain::default() };
            self.alive.insert(entity, plain);
        }
    }

    fn line_of(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |entity| self.alive[entity].parent)
    }

    fn children(&self, parent: Option<Entity>) -> Vec<Entity> {
        let mut children = self.select(|_, plain| plain.parent == parent);
        children.sort_by_key(|child| self.alive[child].order);
        children
    }

    fn select(&self, keep: impl Fn(Entity, &Plain) -> bool) -> Vec<Entity> {
        self.alive
            .iter()
            .filter(|(entity, plain)| keep(**entity, plain))
            .map(|(entity, _)| *entity)
            .collect()
    }

    fn is_active(&self, entity: Entity) -> bool {
        self.line_of(entity).all(|above| !self.alive[&above].switched_off)
    }

    fn kill(&mut self, doomed: Vec<Entity>) {
        for entity in doomed {
            self.lost_a
                .extend(self.alive.remove(&entity).and_then(|plain| plain.a).map(|_| entity));
        }
    }

    /// Checks that the world accepted an edit just if the entity lives, and makes it here too.
    fn edit(
        &mut self,
        entity: Entity,
        result: Result<(), EntityError>,
        edit: impl FnOnce(&mut Plain, u32),
    ) {
        let step = self.next_step();
        let found = self.alive.get_mut(&entity).map(|plain| edit(plain, step));
        assert_eq!(result, found.ok_or(EntityError::NotFound(entity)));
    }

    fn apply(&mut self, world: &mut World, op: Op) {
        match op {
            Op::Spawn { a, b, parent, deferred } => {
                let parent = parent.map(|parent| self.pick(parent));
                let entity = match (parent, deferred) {
                    (Some(parent), true) => world.commands().spawn(ChildOf(parent)),
                    (Some(parent), false) => world.spawn(ChildOf(parent)),
                    (None, true) => world.commands().spawn(()),
                    (None, false) => world.spawn(()),
                };
                a.inspect(|&a| _ = world.commands().insert(entity, A(a)));
                b.then(|| _ = world.commands().insert(entity, text_of(entity)));
                world.apply_commands();
                self.add(entity, a, parent);
                self.alive.entry(entity).and_modify(|plain| plain.b = b);
            }
            Op::SpawnBatch(count) => {
                // The filter hides the length, so the table grows in the middle of the batch.
                let batch = world.spawn_batch((0..count).filter(|_| true).map(A));
                assert_eq!(batch.len(), count as usize);
                batch.iter().zip(0..).for_each(|(&entity, a)| self.add(entity, Some(a), None));
            }
            Op::Despawn(at) => {
                let top = self.pick(at);
                assert_eq!(world.despawn(top), self.alive.contains_key(&top));
                self.kill(self.select(|entity, _| self.line_of(entity).any(|above| above == top)));
            }
            Op::InsertA(at, a) => {
                let entity = self.pick(at);
                self.edit(entity, world.insert(entity, A(a)), |plain, _| {
                    plain.a_added |= plain.a.replace(a).is_none();
                    plain.a_changed = true;
                });
            }
            Op::InsertBAndTag(at) => {
                let entity = self.pick(at);
                let result = world.insert(entity, (Tag, text_of(entity)));
                self.edit(entity, result, |plain, _| (plain.b, plain.tag) = (true, true));
            }
            Op::RemoveA(at) => {
                let entity = self.pick(at);
                let had = self.alive.get_mut(&entity).and_then(|plain| plain.a.take());
                assert_eq!(world.remove::<A>(entity), had.map(A));
                self.lost_a.extend(had.map(|_| entity));
            }
            Op::RemoveBAndTag(at) => {
                let entity = self.pick(at);
                let take = |plain: &mut Plain| {
                    (std::mem::take(&mut plain.b), std::mem::take(&mut plain.tag))
                };
                let (b, tag) = self.alive.get_mut(&entity).map(take).unwrap_or_default();
                assert_eq!(
                    world.remove::<(B, Tag)>(entity),
                    (b.then(|| text_of(entity)), tag.then_some(Tag))
                );
            }
            Op::WriteA(at, a) => {
                let entity = self.pick(at);
                world.get_mut::<A>(entity).into_iter().for_each(|mut present| present.0 = a);
                if let Some(Plain { a: Some(present), a_changed, .. }) = self.alive.get_mut(&entity)
                {
                    (*present, *a_changed) = (a, true);
                }
            }
            Op::WriteEveryNthA(n) => {
                world
                    .query_mut::<&mut A>()
                    .into_iter()
                    .filter(|a| a.0 % n == 0)
                    .for_each(|mut a| a.0 ^= 1);
                for plain in
                    self.alive.values_mut().filter(|plain| plain.a.is_some_and(|a| a % n == 0))
                {
                    (plain.a, plain.a_changed) = (plain.a.map(|a| a ^ 1), true);
                }
            }
            Op::WriteColumnsOfA => {
                let mut query = world.query_filtered_mut::<&mut A, Without<Tag>>();
                query.slices_mut().flatten().for_each(|a| a.0 ^= 2);
                for plain in self.alive.values_mut().filter(|plain| !plain.tag) {
                    (plain.a, plain.a_changed) = (plain.a.map(|a| a ^ 2), true);
                }
            }
            Op::SetParent(at, parent) => {
                self.set_parent(world, self.pick(at), parent.map(|at| self.pick(at)))
            }
            Op::SetActive(at, active) => {
                let entity = self.pick(at);
                self.edit(entity, world.set_active(entity, active), |plain, _| {
                    plain.switched_off = !active
                });
            }
            Op::SetSortOrder(at, order) => {
                let entity = self.pick(at);
                self.edit(entity, world.set_sort_order(entity, order.into()), |plain, _| {
                    plain.order.0 = order
                });
            }
            Op::SetName(at, name) => {
                let entity = self.pick(at);
                let result = world.set_name(entity, NAMES[usize::from(name)]);
                self.edit(entity, result, |plain, step| {
                    set_key(&mut plain.name, (name > 0).then_some(name), step)
                });
            }
            Op::SetGuid(at, guid) => {
                let entity = self.pick(at);
                let result = world.set_guid(entity, guid.map(|guid| Guid::from_u128(guid.into())));
                self.edit(entity, result, |plain, step| set_key(&mut plain.guid, guid, step));
            }
            Op::Swap => {
                let mut staged = world.staging();
                let entity = staged.spawn(A(7));
                world.swap(staged);
                self.kill(self.select(|_, _| true));
                self.add(entity, Some(7), None);
            }
            Op::Age | Op::Observe => {}
        }
    }

    fn set_parent(&mut self, world: &mut World, child: Entity, parent: Option<Entity>) {
        let result = world.set_parent(child, parent);
        match parent.filter(|_| self.alive.contains_key(&child)) {
            Some(parent) if !self.alive.contains_key(&parent) => {
                assert_eq!(result, Err(EntityError::NotFound(parent)));
            }
            Some(parent) if self.line_of(parent).any(|above| above == child) => {
                assert_eq!(result, Err(EntityError::Cycle { child, parent }));
            }
            _ => self.edit(child, result, |plain, step| {
                if plain.parent != parent {
                    (plain.parent, plain.order.1) = (parent, step);
                }
            }),
        }
    }

    fn compare_contents(&self, world: &World) {
        assert_eq!(world.entity_count(), self.alive.len());
        for &entity in self.ever.iter().filter(|entity| !self.alive.contains_key(entity)) {
            assert!(!world.contains(entity) && !world.has::<A>(entity) && !world.is_active(entity));
            assert_ne!(world.find_by_id(entity.id()), Some(entity));
        }
        let query = world.query::<(Entity, Option<&A>, Option<&B>, Has<Tag>)>();
        assert_eq!(query.iter().count(), self.alive.len());
        for (entity, a, b, tag) in &query {
            let plain = &self.alive[&entity];
            assert_eq!((a.map(|a| a.0), tag), (plain.a, plain.tag));
            assert_eq!(b, plain.b.then(|| text_of(entity)).as_ref());
            assert_eq!(query.get(entity), Ok((entity, a, b, tag)));
            assert_eq!(world.find_by_id(entity.id()), Some(entity));
            assert_eq!(
                (world.parent(entity), world.is_active(entity)),
                (plain.parent, self.is_active(entity))
            );
        }
        let parents: BTreeSet<_> = self.alive.values().filter_map(|plain| plain.parent).collect();
        for &entity in self.alive.keys() {
            let children =
                if parents.contains(&entity) { self.children(Some(entity)) } else { Vec::new() };
            assert_eq!(world.children(entity).collect::<Vec<_>>(), children);
        }
        assert_eq!(world.roots().collect::<Vec<_>>(), self.children(None));
        for key in 0..3 {
            let holders = |of: fn(&Plain) -> Option<(u8, u32)>| {
                let mut holders =
                    self.select(|_, plain| of(plain).is_some_and(|(held, _)| held == key));
                holders.sort_by_key(|entity| of(&self.alive[entity]));
                holders
            };
            let named: Vec<_> =
                world.hierarchy().find_all_by_name(NAMES[usize::from(key)]).collect();
            assert_eq!(named, holders(|plain| plain.name));
            let found = world.find_by_guid(Guid::from_u128(key.into()));
            assert_eq!(found, holders(|plain| plain.guid).first().copied());
        }
    }
}

fn set_key(held: &mut Option<(u8, u32)>, key: Option<u8>, step: u32) {
    if held.map(|(key, _)| key) != key {
        *held = key.map(|key| (key, step));
    }
}

/// Systems that watch the world, each with what the model says it should find.
struct Observers {
    filters: Vec<(Probe, fn(&Model, Entity, &Plain) -> bool)>,
    removed: Probe,
}

impl Observers {
    fn new(world: &mut World) -> Self {
        let filters: Vec<(Probe, fn(&Model, Entity, &Plain) -> bool)> = vec![
            (Probe::of::<Changed<A>>(world), |_, _, it| it.a.is_some() && it.a_changed),
            (Probe::of::<Added<A>>(world), |_, _, it| it.a.is_some() && it.a_added),
            (Probe::of::<(With<B>, Without<A>)>(world), |_, _, it| it.b && it.a.is_none()),
            (Probe::of::<(Changed<A>, Active)>(world), |model, entity, it| {
                it.a.is_some() && it.a_changed && model.is_active(entity)
            }),
            (Probe::of::<Or<(Added<A>, With<Tag>)>>(world), |_, _, it| {
                it.a.is_some() && it.a_added || it.tag
            }),
        ];
        Self { filters, removed: Probe::of_removed::<A>(world) }
    }

    fn compare(&mut self, world: &mut World, model: &mut Model) {
        let sorted = |mut entities: Vec<Entity>| {
            entities.sort();
            entities
        };
        model.compare_contents(world);
        for (probe, expected) in &mut self.filters {
            assert_eq!(
                sorted(probe.run(world)),
                model.select(|entity, plain| expected(model, entity, plain))
            );
        }
        assert_eq!(sorted(self.removed.run(world)), sorted(std::mem::take(&mut model.lost_a)));
        model
            .alive
            .values_mut()
            .for_each(|plain| (plain.a_added, plain.a_changed) = (false, false));
    }
}

/// Returns the order of iteration at the end.
fn play(ops: &[Op], observe: bool) -> Vec<Entity> {
    let (mut world, mut model) = (World::new(), Model::default());
    let mut observers = Observers::new(&mut world);
    model.add(world.spawn(()), None, None);
    for op in ops.iter().cloned().chain([Op::Observe]) {
        if observe && matches!(op, Op::Observe | Op::Age) {
            observers.compare(&mut world, &mut model);
        }
        if matches!(op, Op::Age) {
            world.storage.clock.skip((1 << 30) - 100_000);
        }
        model.apply(&mut world, op);
    }
    world.query::<Entity>().iter().chain(world.hierarchy().depth_first()).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_world_behaves_like_the_plain_model_whether_or_not_it_is_watched(
        ops in proptest::collection::vec(op(), 1..160)
    ) {
        prop_assert_eq!(play(&ops, true), play(&ops, false));
    }
}
