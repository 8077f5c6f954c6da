use modoki_transform::Poses;
use modoki_transform::glam::DVec3;
use modoki_transform::math::{cos, sin};

use super::*;

fn migrated(version: u32, entry: &Json, key: &str) -> Json {
    let scene = parse(&json!({ "version": version, "entities": [entry] })).unwrap();
    let bare = Project { registry: Registry::default(), prefabs: Prefabs::new() };
    let mut saved = bare.json(&scene)["entities"][0][key].take();
    saved.as_object_mut().map(|traits| traits.remove("EntityAttributes"));
    saved
}

#[test]
fn each_step_applies_only_to_older_files() {
    let entry = json!({ "traits": {
        "Renderable2D": { "isActive": false },
        "Renderable3D": { "isActive": false, "isVisible": true },
        "UIAnchor": { "zIndex": 4 }, "UIElement": true,
        "CameraFrame": { "showGizmo": true },
    } });
    let from_8 = json!({
        "Renderable2D": { "isVisible": false }, "Renderable3D": { "isVisible": true },
        "UIAnchor": {}, "UIElement": { "zIndex": 4 }, "CameraFrame": {},
    });
    assert_eq!(migrated(8, &entry, "traits"), from_8);
    assert_eq!(migrated(12, &entry, "traits")["Renderable2D"], json!({ "isActive": false }));
    assert_eq!(migrated(12, &entry, "traits")["UIElement"], from_8["UIElement"]);
    assert_eq!(migrated(13, &entry, "traits")["UIAnchor"], json!({ "zIndex": 4 }));
    assert_eq!(migrated(13, &entry, "traits")["CameraFrame"], json!({}));
}

#[test]
fn an_instances_edits_are_migrated_too() {
    let instance = |field: &str| {
        let traits = json!({ "SkinnedModel": { field: false } });
        json!({ "prefab": guid(1), "overrides": { "1": traits },
            "nestedOverrides": { "2.7": { "1": traits } },
            "added": [{ "parentLocalId": 1, "guid": guid(2), "traits": {},
                        "children": [{ "guid": guid(3), "traits": traits }] }] })
    };
    for key in ["overrides", "nestedOverrides", "added"] {
        assert_eq!(migrated(8, &instance("isActive"), key), instance("isVisible")[key]);
    }
}

/// Where the original aimed a light with these angles.
pub(super) fn old_aim(rx: f64, ry: f64) -> DVec3 {
    DVec3::new(-sin(ry) * cos(rx), sin(rx), -cos(ry) * cos(rx))
}

fn lit(version: u32) -> (World, Vec<Entity>) {
    let mut entries =
        [entry("rig", 1, 0), entry("sun", 2, 0), entry("spot", 3, 1), entry("bulb", 4, 3)];
    let transforms = [
        json!({ "ry": 0.5, "x": 1, "sx": 2, "sy": 2, "sz": 2 }),
        json!({ "rx": -0.9, "ry": 0.4 }),
        json!({ "rx": -1.1, "rz": 0.3, "y": 2 }),
        json!({ "z": -1, "rx": 0.2 }),
    ];
    for (entry, transform) in entries.iter_mut().zip(transforms) {
        entry["traits"]["Transform"] = transform;
    }
    entries[1]["traits"]["Light"] = json!(true);
    entries[2]["traits"]["Light"] = json!({ "lightType": "spot" });
    load(&json!({ "version": version, "entities": entries }))
}

#[test]
fn old_lights_keep_their_direction_and_their_children_their_place() {
    let ((old, entities), (untouched, same)) = (lit(9), lit(10));
    for light in [1, 2] {
        let DVec3 { x, y, .. } = untouched.world_pose(same[light]).unwrap().rotation;
        let aim = old_aim(x, y);
        assert!(!untouched.world_pose(same[light]).unwrap().forward().abs_diff_eq(aim, 0.01));
        assert!(old.world_pose(entities[light]).unwrap().forward().abs_diff_eq(aim, 1e-12));
    }
    let bulb = old.world_matrix(entities[3]).unwrap();
    assert!(bulb.abs_diff_eq(untouched.world_matrix(same[3]).unwrap(), 1e-12));
}

#[test]
fn a_light_that_is_aimed_alike_is_left_as_written_but_loses_an_ignored_target() {
    let entry = json!({ "traits": { "Transform": { "rx": 7 }, "Light": { "targetY": 2 } } });
    assert_eq!(
        migrated(9, &entry, "traits"),
        json!({ "Transform": { "rx": 7 }, "Light": { "targetY": 0 } })
    );
    assert_eq!(migrated(10, &entry, "traits"), entry["traits"]);
}

#[test]
fn an_anchors_z_index_is_moved_in_an_override_and_kept_where_it_cannot_be() {
    let traits = json!({ "UIAnchor": { "zIndex": 5 } });
    assert_eq!(
        migrated(12, &json!({ "prefab": guid(1), "overrides": { "2": traits } }), "overrides"),
        json!({ "2": { "UIAnchor": {}, "UIElement": { "zIndex": 5 } } })
    );
    assert_eq!(migrated(12, &json!({ "traits": traits }), "traits"), traits);
}

#[test]
fn what_the_original_ignores_on_an_instance_is_kept_with_no_effect() {
    let attributes = json!({ "name": "Shop", "isActive": false, "sortOrder": 4 });
    let shop = instance(2, WHEEL, json!({ "traits": { "EntityAttributes": attributes } }));
    let (project, scene) = (carts(), parse(&json!({ "version": 14, "entities": [shop] })).unwrap());
    let saved = &project.json(&scene)["entities"][0];
    assert_eq!(
        (&saved["name"], &saved["traits (ignored)"]["EntityAttributes"]),
        (&json!("Shop"), &json!({ "isActive": false, "sortOrder": 4 }))
    );
    assert_says(&project.findings(&scene), &["ignores {\"EntityAttributes\""]);
    let world = project.spawn(&project.reloaded(&scene));
    assert!(world.is_active(world.find_by_name("Wheel").unwrap()));
}
