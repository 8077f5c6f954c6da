use modoki_frame::Rng;
use proptest::prelude::*;
use proptest::sample::Index;

use super::edits::{set, yard};
use super::random::*;
use super::*;
use crate::{Edit, Overrides, Target};

fn any_json() -> impl Strategy<Value = Json> {
    let finite = any::<f64>().prop_filter_map("finite", |it| it.is_finite().then(|| json!(it)));
    let leaf = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::from),
        any::<i64>().prop_map(Json::from),
        any::<u64>().prop_map(Json::from),
        finite,
        any::<String>().prop_map(Json::from),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        let object = prop::collection::btree_map(".{0,4}", inner.clone(), 0..4);
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Json::from),
            object.prop_map(|it| json!(it))
        ]
    })
}

fn choices(most: usize) -> impl Strategy<Value = Vec<[usize; 4]>> {
    prop::collection::vec([0..15_usize, 0..64_usize, 0..64_usize, 0..12_usize], 1..most)
}

fn value_under<'a>(file: &'a Json, key: &str) -> Option<&'a Json> {
    places(file).iter().find_map(|place| file.pointer(place)?.get(key))
}

/// Two trees that are each one author's, and entities that both work on.
fn shared_base() -> Scene {
    let mut entities = vec![entry("Shared", 1, 0), instance(2, CART, json!({}))];
    for (top, side) in [(10, "Left"), (20, "Right")] {
        let mut cart = instance(top + 3, CART, json!({}));
        cart["traits"]["EntityAttributes"] =
            json!({ "name": format!("{side} cart"), "parentId": guid(top + 1) });
        let plain = |name: &str, own, parent| entry(&format!("{side} {name}"), own, parent);
        entities.extend([
            plain("top", top, 0),
            plain("a", top + 1, top),
            plain("b", top + 2, top),
            cart,
        ]);
    }
    scene(entities.into())
}

/// Makes edits that touch nothing that the other `side` does, and returns them.
fn edit_one_side(
    scene: &mut Scene,
    project: &Project,
    side: usize,
    choices: &[[usize; 4]],
) -> Vec<Edit> {
    let (top, mut rng) = (id([10, 20][side]), Rng::new(side as u64));
    let mut made = Vec::new();
    for &[kind, a, b, c] in choices {
        let outline = scene.outline(project.context()).unwrap();
        let is_own = |it: &crate::SceneEntity<'_>| {
            std::iter::successors(it.parent(), |it| it.parent()).any(|it| it.guid() == top)
        };
        let own: Vec<Guid> = outline.entities().filter(is_own).map(|it| it.guid()).collect();
        let shared = [id(1), id(2), member(2, "4.2"), member(2, "5")][a % 4];
        let edit = match (b % 3, kind % 3) {
            // Copies are numbered across the whole scene, so they are not disjoint.
            (1.., _) if kind != 8 && !own.is_empty() => any_edit([kind, a, b, c], &own),
            (_, 0) => set(shared, "Transform", json!({ ["x", "y"][side]: c })),
            (_, 1) => set(shared, ["Look", "Weather"][side], json!({})),
            _ => Edit::add(
                Some(Target::from(shared)),
                record(json!({ "EntityAttributes": { "sortOrder": c } })),
            ),
        };
        let mut trial = rng.clone();
        if scene
            .edit_with(std::slice::from_ref(&edit), project.context(), &mut || trial.guid())
            .is_ok()
        {
            rng = trial;
            made.push(edit);
        }
    }
    made
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn a_save_keeps_unknown_data_and_the_next_has_the_same_bytes(
        additions in prop::collection::vec((any::<Index>(), any_json()), 1..8),
        header in prop::sample::select(vec![json!({}), json!({ "version": 8 }), json!({ "version": 13 })]),
    ) {
        let (project, mut file) = (carts(), rich_scene(header));
        let objects: Vec<_> = places(&file).into_iter().filter(|it| file.pointer(it).unwrap().is_object()).collect();
        for (number, (place, value)) in additions.iter().enumerate() {
            file.pointer_mut(place.get(&objects).as_str()).unwrap()[format!("unknown {number}")] = value.clone();
        }
        let scene = parse(&file).unwrap();
        let again = project.reloaded(&scene);
        prop_assert_eq!(project.text(&again), project.text(&scene));
        prop_assert_eq!(project.meaning(&again), project.meaning(&scene));
        let saved = project.json(&again);
        for (number, (_, value)) in additions.iter().enumerate() {
            let exact = |json: &Json| serde_json::from_value::<Value>(json.clone()).unwrap();
            prop_assert_eq!(value_under(&saved, &format!("unknown {number}")).map(exact), Some(exact(value)));
        }
    }

    #[test]
    fn any_edits_survive_a_save_and_are_undone_to_the_byte(choices in choices(24), is_rich: bool) {
        let project = carts();
        let mut scene = if is_rich { parse(&rich_scene(json!({ "version": 9 }))).unwrap() } else { yard() };
        let before = project.text(&scene);
        let undos = edit_at_random(&mut scene, &project, &choices, 1);
        let (after, reloaded) = (project.text(&scene), project.reloaded(&scene));
        prop_assert_eq!(project.meaning(&reloaded), project.meaning(&scene));
        prop_assert_eq!(&project.text(&reloaded), &after);

        let redos: Vec<_> = undos.into_iter().rev().map(|undo| scene.undo(undo)).collect();
        prop_assert_eq!(project.text(&scene), before);
        redos.into_iter().rev().for_each(|redo| _ = scene.undo(redo));
        prop_assert_eq!(project.text(&scene), after);
    }

    #[test]
    fn merging_disjoint_edits_equals_applying_both(left in choices(12), right in choices(12)) {
        let (project, base) = (carts(), shared_base());
        let (mut ours, mut theirs) = (base.clone(), base.clone());
        edit_one_side(&mut ours, &project, 0, &left);
        let their_edits = edit_one_side(&mut theirs, &project, 1, &right);
        let (mut both, mut rng) = (ours.clone(), Rng::new(1));
        both.edit_with(&their_edits, project.context(), &mut || rng.guid()).unwrap();

        let [ours, theirs] = [ours, theirs].map(|side| project.reloaded(&side));
        for (ours, theirs) in [(&ours, &theirs), (&theirs, &ours)] {
            let merged = Scene::merge(&base, ours, theirs, project.context()).unwrap();
            prop_assert_eq!(merged.conflicts, []);
            prop_assert_eq!(project.text(&merged.result), project.text(&both));
        }
    }

    #[test]
    fn any_merge_is_a_sound_tree_with_all_that_was_added(left in choices(10), right in choices(10)) {
        let (project, base) = (carts(), yard());
        let [ours, theirs] = [(left, 1), (right, 2)].map(|(choices, seed)| {
            let mut side = base.clone();
            edit_at_random(&mut side, &project, &choices, seed);
            project.reloaded(&side)
        });
        let merge = |ours, theirs| Scene::merge(&base, ours, theirs, project.context()).unwrap();
        for alone in [merge(&ours, &base), merge(&base, &ours), merge(&ours, &ours)] {
            prop_assert_eq!((project.text(&alone.result), alone.conflicts), (project.text(&ours), vec![]));
        }
        let merged = merge(&ours, &theirs);
        let findings = project.findings(&project.reloaded(&merged.result));
        prop_assert!(findings.iter().all(|it| !it.contains("parentId") && !it.contains("not spawned")), "{:#?}", findings);
        let mut added = [&ours, &theirs].into_iter().flat_map(|side| side.document().entries());
        let is_lost = |id| base.document().get(id).is_none() && merged.result.document().get(id).is_none();
        prop_assert!(!added.any(|entry| is_lost(entry.id)));
        if merged.conflicts.is_empty() {
            prop_assert_eq!(project.text(&merge(&theirs, &ours).result), project.text(&merged.result));
        }
    }

    #[test]
    fn applying_or_extracting_changes_only_guids(choices in choices(16), chosen: Index, extracts: bool) {
        let (mut project, mut scene) = (carts(), yard());
        edit_at_random(&mut scene, &project, &choices, 1);
        let guids = guids_in(&scene, &project);
        prop_assume!(!guids.is_empty());
        // Each entity by its place in the tree, in place of its GUID.
        let shape = |scene: &Scene, project: &Project| {
            let mut text = project.meaning(scene).join("\n");
            for (place, guid) in guids_in(scene, project).iter().enumerate() {
                text = text.replace(&guid.to_string(), &format!("#{place}"));
            }
            // What is left is a reference that leads nowhere.
            text.split('"').filter(|piece| piece.parse::<Guid>().is_err()).collect::<String>()
        };
        let (before, target) = (shape(&scene, &project), *chosen.get(&guids));
        let outcome = match extracts {
            true => scene.extract_prefab(target, "new.prefab.json", project.context()),
            false => scene.apply_overrides(target, &Overrides::All, project.context()),
        };
        let Ok((prefab, _)) = outcome else { return Ok(()) };
        // Other instances of the prefab change, as they should.
        let uses = |it: crate::SceneEntity<'_>| it.prefab() == prefab.guid();
        if scene.outline(project.context()).unwrap().entities().filter(|it| uses(*it)).count() == 1 {
            project.add(Prefab::parse("", &prefab.to_bytes(project.context()).unwrap()).unwrap());
            prop_assert_eq!(shape(&project.reloaded(&scene), &project), before);
        }
    }
}
