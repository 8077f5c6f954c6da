use std::collections::BTreeSet;
use std::sync::Arc;

use modoki_tasks::Pool;
use proptest::prelude::*;

use super::rig::*;
use super::*;

#[test]
fn what_two_scenes_share_is_not_reloaded_and_the_rest_is_freed() {
    let (mut rig, _) = Rig::with(&[]);
    let old = rig.load(material(11), &[]);
    let only_olds = Arc::downgrade(&rig.assets.get_shared(&texture(1)).unwrap());
    let _new = rig.load(material(12), &[]);
    let revision = rig.assets.revision();
    drop(old);
    assert_eq!(rig.text(1), Some("A"));
    rig.settle(&[]);
    assert_eq!([1, 2, 3].map(|it| rig.text(it)), [None, Some("B"), Some("C")]);
    assert_eq!((rig.loads(), only_olds.strong_count()), (3, 0));
    assert!(rig.assets.revision() > revision);
}

#[test]
fn an_asset_that_changes_hands_within_a_tick_stays() {
    let (mut rig, _) = Rig::with(&[]);
    drop(rig.load(material(11), &[]));
    let _new = rig.load(material(11), &[]);
    assert_eq!(rig.loads(), 2);
}

#[test]
fn dropping_an_owner_cancels_its_loads() {
    let (mut rig, _) = Rig::with(&[("a.png", "slow")]);
    let owner = rig.acquire(texture(1));
    assert!(rig.assets.poll().is_empty() && rig.assets.is_busy());
    drop(owner);
    assert!(rig.assets.poll().is_empty() && !rig.assets.is_busy());
    assert_eq!(rig.assets.count(), 0);
}

#[test]
fn a_long_circle_of_dependencies_loads_and_is_freed() {
    let id = |number: u128| Guid::from_u128(number % 5000);
    let link = |at| format!(r#"{{ "id": "{}", "base": "{}" }}"#, id(at), id(at + 1));
    let source: MemorySource = (0..5000).map(|at| (format!("{at}.mat.json"), link(at))).collect();
    let mut rig = Rig::new(source, Pool::inline());
    let owner = rig.load::<Material>(id(0).into(), &[]);
    assert_eq!(owner.progress().done, 5000);
    drop(owner);
    rig.settle(&[]);
    assert_eq!(rig.assets.count(), 0);
}

#[test]
fn a_thousand_swaps_leave_the_cache_and_the_heap_flat() {
    // The pool is inline, so that all is allocated on the thread that is measured.
    let (mut rig, _) = Rig::with(&[]);
    let mut scene = rig.load(texture(9), &["no texture"]);
    let mut swap_twice = |rig: &mut Rig| {
        for number in [11, 12] {
            let next = rig.acquire(material(number));
            next.acquire(&texture(9));
            assert_warnings(&rig.assets.wait(&next), &[]);
            scene = next;
            rig.settle(&[]);
            assert_eq!(rig.assets.count(), 4);
        }
    };
    (0..10).for_each(|_| swap_twice(&mut rig));
    let loads = rig.loads();
    let heap = allocation_counter::measure(|| (0..500).for_each(|_| swap_twice(&mut rig)));
    assert_eq!(rig.loads() - loads, 1000);
    assert_eq!((heap.bytes_current, heap.count_current), (0, 0));
}

#[test]
fn an_idle_tick_allocates_nothing() {
    let (mut rig, _) = Rig::with(&[]);
    let owner = rig.load(material(11), &[]);
    let heap = allocation_counter::measure(|| {
        owner.acquire(&material(11));
        assert!(rig.assets.poll().is_empty() && rig.text(1).is_some());
    });
    assert_eq!(heap.count_total, 0);
}

/// Materials 10 to 14, each with a base and a texture.
#[derive(Clone, Debug)]
enum Step {
    Acquire { owner: usize, material: u8 },
    Drop { owner: usize },
    Edit { material: u8, base: u8, texture: u8 },
    Poll,
}

fn step() -> impl Strategy<Value = Step> {
    (0..6, 0..3_usize, 10..15_u8, 10..15_u8, 1..4_u8).prop_map(
        |(kind, owner, material, base, texture)| match kind {
            0 => Step::Acquire { owner, material },
            1 => Step::Drop { owner },
            2 => Step::Edit { material, base, texture },
            _ => Step::Poll,
        },
    )
}

proptest! {
    #![proptest_config(fuzz::seeded(150))]

    #[test]
    fn in_the_end_exactly_what_owners_reach_is_loaded(steps in prop::collection::vec(step(), 0..60)) {
        let source = memory(&[&PROJECT[..6], &[("b.png", "slow")]].concat());
        let mut links = [(0, 0); 15];
        let mut edit = |material: u8, base, texture| {
            links[usize::from(material)] = (base, texture);
            let json = format!(r#"{{ "id": <{material}>, "base": <{base}>, "textures": [<{texture}>] }}"#);
            source.insert(format!("{material}.mat.json"), spelled(&json));
        };
        (10..15).for_each(|material| edit(material, material, 1));
        let mut rig = Rig::new(source.clone(), Pool::inline());
        let mut owners = [(); 3].map(|()| (rig.assets.new_owner(), Vec::new()));
        for step in steps {
            match step {
                Step::Acquire { owner, material: number } => {
                    owners[owner].0.acquire(&material(number));
                    owners[owner].1.push(number);
                }
                Step::Drop { owner } => owners[owner] = (rig.assets.new_owner(), Vec::new()),
                Step::Edit { material, base, texture } => edit(material, base, texture),
                Step::Poll => assert_warnings(&rig.assets.poll(), &[]),
            }
        }
        rig.settle(&[]);

        let mut all = BTreeSet::new();
        for (owner, mut open) in owners.iter().map(|(owner, roots)| (owner, roots.clone())) {
            let mut reached = BTreeSet::new();
            while let Some(number) = open.pop() {
                if reached.insert(number) && number >= 10 {
                    open.extend(<[u8; 2]>::from(links[usize::from(number)]));
                }
            }
            assert_eq!(owner.progress(), LoadProgress { done: reached.len(), total: reached.len() });
            all.extend(reached);
        }
        assert_eq!(rig.assets.count(), all.len());
        for number in all {
            assert!(rig.text(number).is_some() || rig.assets.get(&material(number)).is_some());
        }
    }
}
