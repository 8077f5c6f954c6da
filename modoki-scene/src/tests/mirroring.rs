use modoki_frame::Rng;
use proptest::prelude::*;

use super::edits::{set, yard};
use super::random::{any_edit, config, guids_in};
use super::*;
use crate::{Edit, Mirror};

fn picture(world: &World) -> Vec<String> {
    let line = |entity| {
        let components = world.components_of(entity).map(|info| info.copy_from(world, entity));
        let parent = world.parent(entity).and_then(|parent| world.guid(parent));
        let attributes =
            (world.name(entity), world.hierarchy().sort_order(entity), world.is_active(entity));
        let components: Vec<_> = components.collect();
        format!("{:?} {parent:?} {attributes:?} {components:?}", world.guid(entity))
    };
    world.hierarchy().depth_first().map(line).collect()
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_mirrored_world_equals_a_fresh_spawn_after_any_edits_and_undoing(
        choices in prop::collection::vec([0..15_usize, 0..64_usize, 0..64_usize, 0..12_usize], 1..16),
    ) {
        let (project, mut scene) = (carts(), yard());
        let (mut world, mut mirror, mut rng) = (empty_world(), Mirror::new(), Rng::new(1));
        mirror.show(&scene, &mut world, &project.prefabs).unwrap();
        let mut undos = Vec::new();
        for choice in choices {
            let edit = any_edit(choice, &guids_in(&scene, &project));
            if let Ok(edited) = scene.edit_with(&[edit], project.context(), &mut || rng.guid()) {
                mirror.follow(&scene, &edited.undo, &mut world, &project.prefabs).unwrap();
                prop_assert_eq!(picture(&world), picture(&project.spawn(&scene)));
                undos.push(edited.undo);
            }
        }
        for undo in undos.into_iter().rev() {
            let redo = scene.undo(undo);
            mirror.follow(&scene, &redo, &mut world, &project.prefabs).unwrap();
            prop_assert_eq!(picture(&world), picture(&project.spawn(&scene)));
        }
    }
}

#[test]
fn an_edit_writes_only_its_own_component_and_spares_other_entities() {
    let project = Project::with(&[]);
    let mut scene = parse(&json!({ "entities": [entry("A", 1, 0), entry("B", 2, 1)] })).unwrap();
    let setup = [set(id(1), "Health", json!({})), set(id(1), "Transform", json!({}))];
    scene.edit(&setup, project.context()).unwrap();
    let (mut world, mut mirror) = (empty_world(), Mirror::new());
    let stranger = world.spawn((Boss,));
    mirror.show(&scene, &mut world, &project.prefabs).unwrap();
    let (a, since) = (mirror.entity(id(1)).unwrap(), world.checkpoint());

    for edit in [set(id(1), "Transform", json!({ "x": 2 })), Edit::remove([id(2)])] {
        let edited = scene.edit(&[edit], project.context()).unwrap();
        mirror.follow(&scene, &edited.undo, &mut world, &project.prefabs).unwrap();
    }
    assert_eq!(world.get::<Transform>(a).unwrap().position.x, 2.0);
    assert!(!world.changed_since::<Health>(since));
    assert!(world.contains(stranger) && mirror.entity(id(2)).is_none());
}

#[test]
fn what_is_copied_pastes_into_another_scene_with_its_references_and_instances() {
    let project = carts();
    let mut cart = instance(3, CART, json!({}));
    cart["traits"]["EntityAttributes"] = json!({ "parentId": guid(2) });
    let mut from = scene(json!([entry("Top", 1, 0), entry("Dog", 2, 1), cart]));
    let follow = set(id(2), "Follow", json!({ "target": member(3, "5").to_string() }));
    from.edit(&[follow], project.context()).unwrap();
    let copied = project.reloaded(&from.copy([id(2)], project.context()).unwrap());

    let mut to = scene(json!([entry("Dog", 7, 0)]));
    let paste = Edit::paste(copied, Some(id(7).into()));
    let created = to.edit(&[paste.clone(), paste], project.context()).unwrap().created;
    let world = project.spawn(&to);
    let dogs: Vec<_> = world.children(world.find_by_guid(id(7)).unwrap()).collect();
    let names: Vec<_> = dogs.iter().map(|&dog| world.name(dog).unwrap()).collect();
    assert_eq!(names, ["Dog (2)", "Dog (3)"]);
    for (dog, guid) in dogs.into_iter().zip(created) {
        assert_eq!(world.guid(dog), Some(guid));
        let followed = world.get::<Follow>(dog).unwrap().target.resolve(world.hierarchy());
        assert!(world.ancestors(followed.unwrap()).any(|above| above == dog));
    }
    assert!(project.findings(&to).is_empty());
}
