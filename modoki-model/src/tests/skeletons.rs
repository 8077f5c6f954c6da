use std::f32::consts::FRAC_1_SQRT_2;

use modoki_ecs::{Changed, ChildOf, Entity, Guid, Mut, Query, SystemState};
use modoki_frame::{Journal, PlayState, Time};
use modoki_scene::{Scenes, mark_persistent};
use modoki_transform::{Poses, WorldPoses};

use super::*;

/// One leg, at ten ticks a second.
pub(super) struct Stage {
    pub(super) app: App,
    pub(super) leg: Entity,
    model: AssetRef<Model>,
}

impl Stage {
    pub(super) fn new(source: MemorySource, animator: SkeletalAnimator) -> Self {
        let mut app = app(source);
        app.world_mut().resource_mut::<Time>().unwrap().set_tick_rate(10);
        let model = load::<Model>(&mut app, "model.gltf");
        app.world().resource::<SceneAssets>().unwrap().acquire(&animator.anim_set);
        let leg = app.world_mut().spawn((Transform::IDENTITY, SkinnedModel::new(&model), animator));
        Self { app, leg, model }
    }

    pub(super) fn playing(clip: &str) -> Self {
        Self::new(File::leg().source(), SkeletalAnimator::new(clip))
    }

    fn animator(&mut self) -> Mut<'_, SkeletalAnimator> {
        self.app.world_mut().get_mut(self.leg).unwrap()
    }

    fn knee_of(&self, leg: Entity, fraction: f64) -> glam::DAffine3 {
        let model = assets(&self.app).get(&self.model).unwrap();
        let posed = model.posed_between_ticks(self.app.world().get(leg), fraction);
        posed.node(model.find_node("rig:Knee").unwrap()).unwrap()
    }

    fn knee_after(&mut self, count: usize) -> DVec3 {
        ticks(&mut self.app, count);
        self.knee_of(self.leg, 1.0).translation
    }

    /// Those since the last call, as `tick kind clip`.
    fn journal(&mut self) -> Vec<String> {
        let mut journal = self.app.world_mut().resource_mut::<Journal>().unwrap();
        let own = journal.drain().filter(|entry| entry.kind.starts_with("@anim"));
        let clip =
            |payload: &modoki_ecs::Value| payload.get("clip").unwrap().as_str().unwrap().to_owned();
        own.map(|it| format!("{} {} {}", it.tick - 1, it.kind, clip(&it.payload))).collect()
    }
}

#[test]
fn step_linear_and_cubic_keys_follow_their_curves() {
    let mut file = File::leg();
    file.clip(
        "Step",
        "translation",
        "STEP",
        &[0.2, 0.5, 1.],
        &[1., 0., 0., 2., 0., 0., 3., 0., 0.],
    );
    // From 0, leaving at 3 a second, to 1, arriving level, in two seconds.
    let keys = [[0.; 3], [0.; 3], [3., 0., 0.], [0.; 3], [1., 0., 0.], [0.; 3]];
    file.clip("Cubic", "translation", "CUBICSPLINE", &[0., 2.], keys.as_flattened());
    // A quarter turn about Z, spelled the long way round.
    let turn = [0., 0., 0., 1., 0., 0., -FRAC_1_SQRT_2, -FRAC_1_SQRT_2];
    file.clip("Turn", "rotation", "LINEAR", &[0., 0.9], &turn);
    let stage = |clip| Stage::new(file.source(), SkeletalAnimator::new(clip));

    assert_near(stage("Slide").knee_after(3), [0.6, 1.0, 0.0]);
    assert_near(stage("Cubic").knee_after(10), [1.25, 0.0, 0.0]);
    let mut step = stage("Step");
    assert_eq!([1, 3, 2].map(|count| step.knee_after(count).x), [1.0, 1.0, 2.0]);
    let mut turn = stage("Turn");
    assert_near(turn.knee_after(3), [0.0, 1.0, 0.0]);
    assert_near(turn.knee_of(turn.leg, 1.0).matrix3.x_axis, [0.75_f64.sqrt(), 0.5, 0.0]);
}

#[test]
fn each_instance_has_its_own_pose_and_one_with_no_animator_loops_the_first_clip() {
    let mut stage = Stage::playing("Rise");
    let bare = stage.app.world_mut().spawn((Transform::IDENTITY, SkinnedModel::new(&stage.model)));
    assert_near(stage.knee_after(15), [0.0, 4.0, 0.0]);
    assert_near(stage.knee_of(bare, 1.0).translation, [1.0, 1.0, 0.0]);
    assert_near(stage.knee_of(bare, 0.5).translation, [0.9, 1.0, 0.0]);
    let bounds = world_bounds(stage.app.world(), stage.leg).unwrap();
    assert_near(bounds.min, [0.0; 3]);
    assert_near(bounds.max, [0.5, 5.0, 0.0]);
}

#[test]
fn clips_start_loop_and_finish_once_each() {
    let mut stage = Stage::playing("");
    ticks(&mut stage.app, 25);
    assert_eq!(
        stage.journal(),
        ["1 @anim-start Slide", "10 @anim-loop Slide", "20 @anim-loop Slide"]
    );
    stage.animator().looping = false;
    assert_near(stage.knee_after(20), [2.0, 1.0, 0.0]);
    assert_eq!(stage.journal(), ["30 @anim-finish Slide"]);
    let live = stage.animator().clone();
    assert_eq!(
        (&*live.active_clip, live.normalized_time, live.effective_paused),
        ("Slide", 1.0, true)
    );

    stage.animator().speed = -2.0;
    stage.animator().restart("Slide");
    assert_near(stage.knee_after(1), [1.6, 1.0, 0.0]);
    assert_near(stage.knee_after(5), [0.0, 1.0, 0.0]);
    let [event] = stage.app.world().events::<SkeletalEvent>() else { panic!("one event") };
    assert_eq!(
        (event.entity, event.kind, &*event.clip),
        (stage.leg, SkeletalEventKind::Finish, "Slide")
    );
    assert_eq!(stage.journal(), ["46 @anim-start Slide", "50 @anim-finish Slide"]);
    stage.animator().restart("Slide");
    assert_near(stage.knee_after(1), [1.6, 1.0, 0.0]);
}

#[test]
fn a_crossfade_blends_two_running_clips_and_another_can_interrupt_it() {
    let mut stage =
        Stage::new(File::leg().source(), SkeletalAnimator::new("Slide").with_fade_duration(0.4));
    assert_near(stage.knee_after(2), [0.4, 1.0, 0.0]);
    stage.animator().play("Rise");
    assert_near(stage.knee_after(2), [0.4, 1.2, 0.0]);
    assert_eq!(stage.animator().weight, 0.5);

    stage.animator().play("Slide");
    // Under the new clip's quarter: a quarter of Slide at 0.5 s, and three of Rise at 0.3 s.
    assert_near(stage.knee_after(1), [0.75 * 0.25 + 0.25 * 0.2, 0.75 * 1.45 + 0.25, 0.0]);
    assert_near(stage.knee_after(3), [0.8, 1.0, 0.0]);
    assert_eq!(stage.animator().weight, 1.0);
}

#[test]
fn a_seek_or_a_cut_is_not_blended_between_ticks() {
    let mut stage = Stage::playing("Slide");
    ticks(&mut stage.app, 2);
    stage.animator().time = 0.7;
    ticks(&mut stage.app, 1);
    assert_near(stage.knee_of(stage.leg, 0.0).translation, [1.6, 1.0, 0.0]);
    stage.animator().play("Rise");
    ticks(&mut stage.app, 1);
    assert_near(stage.knee_of(stage.leg, 0.0).translation, [0.0, 1.2, 0.0]);
}

#[test]
fn an_animset_gives_settings_and_lends_clips_by_node_name() {
    let mut library = File::leg();
    library.clip("Sink", "translation", "LINEAR", &[0., 1.], &[0., 1., 0., 0., 0., 0.]);
    library.json["scenes"] = json!([{ "nodes": [1] }]);
    library.json["buffers"][0]["uri"] = "library.bin".into();
    let (files, source) = (File::leg().source(), Guid::derive("library"));
    files.insert("library.gltf", library.json.to_string());
    files.insert("library.bin", library.bytes);
    files.insert("library.gltf.meta.json", json!({ "id": source.to_string() }).to_string());
    files.insert("set.animset.json", json!({
        "id": Guid::derive("set").to_string(), "source": source.to_string(),
        "clips": [{ "name": "Slide", "speed": 2, "loop": false }, { "name": "Sink", "fadeDuration": 0.2 }, { "name": "Sank" }],
    }).to_string());

    let mut stage =
        Stage::new(files, SkeletalAnimator::new("Slide").with_anim_set(Guid::derive("set")));
    assert_near(stage.knee_after(1), [0.4, 1.0, 0.0]);
    stage.animator().speed = 3.0;
    assert_near(stage.knee_after(1), [1.0, 1.0, 0.0]);
    assert_near(stage.knee_after(4), [2.0, 1.0, 0.0]);
    stage.animator().speed = 1.0;
    stage.animator().play("Sink");
    assert_near(stage.knee_after(1), [1.0, 0.95, 0.0]);
    assert_eq!(warnings(&stage.app).lines().count(), 1);
    assert_has(
        &warnings(&stage.app),
        "animSet: the model has no clip `Sank`; did you mean `Sink`?",
    );
}

#[test]
fn a_model_that_code_assigns_starts_in_the_same_tick_whoever_else_has_loaded_it() {
    for is_preloaded in [false, true] {
        let mut app = app(File::leg().source());
        let (model, other) =
            (assets(&app).manifest().reference("model.gltf"), assets(&app).new_owner());
        let model: AssetRef<Model> = model.unwrap();
        if is_preloaded {
            other.acquire(&model);
        }
        ticks(&mut app, 10);
        assert_eq!(assets(&app).get(&model).is_some(), is_preloaded);
        let leg = app.world_mut().spawn((Transform::IDENTITY, SkinnedModel::new(model)));
        for has_pose in [false, true] {
            app.tick();
            assert_eq!(app.world().has::<ModelPose>(leg), has_pose);
        }
    }
}

#[test]
fn an_unknown_clip_warns_and_plays_the_first_and_odd_numbers_do_not_spread() {
    let mut stage = Stage::playing("rise");
    assert_near(stage.knee_after(2), [0.4, 1.0, 0.0]);
    assert_has(&warnings(&stage.app), "the model has no clip `rise`; did you mean `Rise`?");
    for odd in [f64::NAN, f64::INFINITY, -1e308, 1e308, -1.0] {
        let clip = if stage.animator().clip == "Rise" { "Slide" } else { "Rise" };
        *stage.animator() =
            SkeletalAnimator::new(clip).with_speed(odd).with_time(odd).with_fade_duration(odd);
        assert!(stage.knee_after(3).is_finite());
        assert!((0.0..=1.0).contains(&stage.animator().normalized_time), "{odd}");
    }
}

#[test]
fn a_still_pose_is_not_written_and_a_running_one_allocates_nothing() {
    let holds: [fn(&mut Stage, bool); 4] = [
        |stage, holds| stage.animator().playing = !holds,
        |stage, holds| stage.app.world_mut().set_active(stage.leg, !holds).unwrap(),
        |stage, holds| {
            stage.app.world_mut().resource_mut::<Time>().unwrap().scale = f64::from(!holds)
        },
        |stage, holds| {
            _ = stage.app.insert_resource(if holds {
                PlayState::Paused
            } else {
                PlayState::Playing
            })
        },
    ];
    for hold in holds {
        let mut stage = Stage::playing("Rise");
        let mut changed =
            SystemState::<Query<Entity, Changed<ModelPose>>>::new(stage.app.world_mut()).unwrap();
        ticks(&mut stage.app, 3);
        hold(&mut stage, true);
        assert_near(stage.knee_after(2), [0.0, 1.6, 0.0]);
        assert_eq!(changed.get(stage.app.world_mut()).unwrap().iter().count(), 1);
        ticks(&mut stage.app, 2);
        assert_eq!(changed.get(stage.app.world_mut()).unwrap().iter().count(), 0);
        hold(&mut stage, false);
        assert_near(stage.knee_after(3), [0.0, 2.2, 0.0]);
        assert_eq!(allocation_counter::measure(|| ticks(&mut stage.app, 5)).count_total, 0);
    }
}

#[test]
fn a_stopped_editor_shows_the_frame_that_it_seeks_to() {
    let mut stage = Stage::playing("Slide");
    stage.app.insert_resource(PlayState::Stopped);
    stage.animator().time = 0.5;
    assert_near(stage.knee_after(2), [1.0, 1.0, 0.0]);
    stage.animator().clip = "Rise".into();
    assert_near(stage.knee_after(1), [0.0, 1.0, 0.0]);
    assert_eq!(stage.journal(), [""; 0]);
}

#[test]
fn a_clip_goes_on_through_a_reload_and_a_scene_swap() {
    let files = File::leg().source();
    files.insert("scenes/next.json", r#"{ "entities": [] }"#);
    let mut stage = Stage::new(files.clone(), SkeletalAnimator::new("Rise"));
    ticks(&mut stage.app, 2);
    let mut shifted = File::leg();
    shifted.json["nodes"][1]["translation"] = json!([0, 0, 7]);
    files.insert("model.gltf", shifted.json.to_string());
    assert_near(stage.knee_after(8), [0.0, 3.0, 7.0]);

    stage.app.world_mut().set_name(stage.leg, "Hero").unwrap();
    mark_persistent(stage.app.world_mut(), stage.leg).unwrap();
    stage.app.world_mut().resource_mut::<Scenes>().unwrap().load("next");
    ticks(&mut stage.app, 1);
    assert_eq!(stage.app.world().swap_count(), 1);
    stage.leg = stage.app.world().find_by_name("Hero").unwrap();
    assert_near(stage.knee_after(2), [0.0, 3.6, 7.0]);

    stage.app.world_mut().remove::<SkinnedModel>(stage.leg).unwrap();
    ticks(&mut stage.app, 1);
    assert!(!stage.app.world().has::<ModelPose>(stage.leg));
}

#[test]
fn an_attachment_takes_a_bones_place_and_turn_in_the_same_tick_but_not_its_scale() {
    let mut stage = Stage::playing("Slide");
    let (world, guid) = (stage.app.world_mut(), Guid::derive("leg"));
    let quarter = DVec3::Z * std::f64::consts::FRAC_PI_2;
    let placed =
        Transform::from_xyz(10.0, 0.0, 0.0).with_rotation(quarter).with_scale(DVec3::splat(3.0));
    *world.get_mut(stage.leg).unwrap() = placed;
    world.set_guid(stage.leg, guid).unwrap();
    let at_knee = BoneAttachment::new("rig:Knee");
    let sword =
        world.spawn((Transform::IDENTITY, at_knee.clone().with_target(guid).with_offset(DVec3::X)));
    let pad = world.spawn((Transform::IDENTITY, at_knee, ChildOf(stage.leg)));
    ticks(&mut stage.app, 5);

    let pose = |entity| stage.app.world().resource::<WorldPoses>().unwrap().get(entity).unwrap();
    assert_near(pose(pad).translation, [7.0, 3.0, 0.0]);
    assert_near(pose(sword).translation, [7.0, 4.0, 0.0]);
    assert_near(pose(sword).matrix3.x_axis, [0.0, 1.0, 0.0]);
    assert_eq!(warnings(&stage.app), "");

    let world = stage.app.world_mut();
    world.get_mut::<BoneAttachment>(pad).unwrap().bone = "Hips".into();
    world.set_parent(stage.leg, sword).unwrap();
    let before = world.world_position(sword);
    ticks(&mut stage.app, 2);
    assert_eq!(stage.app.world().world_position(sword), before);
    assert_has(&warnings(&stage.app), "the model has no bone `Hips`; did you mean `Hip`?");
    assert_has(
        &warnings(&stage.app),
        "BoneAttachment.target must be an entity with a SkinnedModel",
    );
}
