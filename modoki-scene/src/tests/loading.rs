use std::sync::{Arc, Mutex};
use std::time::Duration;

use modoki_assets::{AssetLoader, Assets, LoadContext, LoadError, MemorySource};
use modoki_ecs::AssetKind;
use modoki_ecs::prelude::*;
use modoki_frame::{
    Action, App, CurrentScene, Journal, ManualClock, NamedValues, Priority, StateHash, Time,
};
use modoki_tasks::Pool;
use modoki_transform::Transform;

use crate::*;

struct Song(String);

impl AssetKind for Song {
    const NAME: &str = "song";
}

/// Notes each load, and takes several slices over it.
#[derive(Clone, Default)]
struct Songs(Arc<Mutex<Vec<String>>>);

impl AssetLoader for Songs {
    type Asset = Song;

    async fn load(&self, context: &mut LoadContext) -> Result<Song, LoadError> {
        for _ in 0..8 {
            context.pause().await;
        }
        let song = String::from_utf8(context.read().await?)?;
        self.0.lock().unwrap().push(song.clone());
        Ok(Song(song))
    }
}

#[derive(Component, Clone, Default)]
struct Radio {
    song: AssetRef<Song>,
}

fn guid(number: u128) -> Guid {
    Guid::from_u128(number)
}

const THEME: u128 = 0xa1;
const DRIPS: u128 = 0xa2;
const SQUEAK: u128 = 0xa3;
const BAT: u128 = 0xb1;
const HERO: u128 = 0xe1;

fn radio(name: &str, song: u128) -> String {
    format!(r#"{{ "name": "{name}", "traits": {{ "Radio": {{ "song": "{}" }} }} }}"#, guid(song))
}

fn scene(entities: &[String]) -> String {
    format!(r#"{{ "entities": [{}] }}"#, entities.join(","))
}

fn bat(x: u32) -> String {
    format!(
        r#"{{ "id": "{}", "rootLocalId": 1, "entities": [{{ "localId": 1, "name": "Bat",
            "traits": {{ "Transform": {{ "x": {x} }}, "Radio": {{ "song": "{}" }} }} }}] }}"#,
        guid(BAT),
        guid(SQUEAK)
    )
}

struct Rig {
    app: App,
    clock: ManualClock,
    files: MemorySource,
    songs: Songs,
}

impl Rig {
    fn on(pool: Pool) -> Self {
        let hero = format!(
            r#"{{ "name": "Hero", "traits": {{ "Persistent": true, "EntityAttributes": {{ "guid": "{0}" }} }} }},
               {{ "name": "Hat", "traits": {{ "EntityAttributes": {{ "parentId": "{0}" }} }} }}"#,
            guid(HERO)
        );
        let instance = format!(r#"{{ "prefab": "{}", "traits": {{}} }}"#, guid(BAT));
        let files = MemorySource::from_iter([
            ("scenes/title.json", scene(&[radio("Title", THEME)])),
            ("scenes/cave.json", scene(&[radio("Cave", THEME), radio("Pool", DRIPS), instance])),
            ("scenes/home.json", scene(&[hero])),
            ("scenes/broken.json", r#"{ "formatVersion": 99, "entities": [] }"#.to_owned()),
            ("bat.prefab.json", bat(1)),
        ]);
        for (name, id) in [("theme", THEME), ("drips", DRIPS), ("squeak", SQUEAK)] {
            files.insert(format!("{name}.song"), name);
            files
                .insert(format!("{name}.song.meta.json"), format!(r#"{{ "id": "{}" }}"#, guid(id)));
        }
        let (clock, songs) = (ManualClock::default(), Songs::default());
        let mut app = App::with_clock(clock.clone());
        app.add_plugin(ScenePlugin::new(files.clone(), pool)).register::<Radio>();
        app.world_mut().resource_mut::<Assets>().unwrap().add_loader(songs.clone());
        start_scene(&mut app, "title").unwrap();
        app.start();
        app.poll();
        Self { app, clock, files, songs }
    }

    fn new() -> Self {
        Self::on(Pool::inline())
    }

    fn scenes(&mut self) -> &mut Scenes {
        self.app.world_mut().resource_mut::<Scenes>().unwrap().into_inner()
    }

    fn act(&mut self, action: &'static str, scene: &str) -> (String, bool) {
        self.app.dispatch(Action::new(action).with_payload(scene)).unwrap();
        self.app.tick();
        (self.place(), self.app.world().value("canGoBack") == Some(true.into()))
    }

    fn go(&mut self, scene: &str) {
        self.act("engine.loadScene", scene);
    }

    fn place(&self) -> String {
        let path = &self.app.world().resource::<CurrentScene>().unwrap().path;
        path.trim_start_matches("scenes/").trim_end_matches(".json").to_owned()
    }

    /// A frame by the clock, in which one tick is due. Says whether it ran.
    fn frame(&mut self) -> bool {
        let before = self.tick();
        self.clock.advance(Duration::from_secs(1) / 60);
        assert!(self.app.poll());
        self.tick() > before
    }

    fn tick(&self) -> u64 {
        self.app.world().resource::<Time>().unwrap().tick
    }

    fn number(&self, name: &str) -> f64 {
        self.app.world().value(name).unwrap().as_f64().unwrap()
    }

    fn cached_songs(&mut self) -> Vec<&str> {
        self.app.tick();
        let assets = self.app.world().resource::<Assets>().unwrap();
        assets.iter::<Song>().map(|(_, song)| &*song.0).collect()
    }

    fn names(&self) -> Vec<&str> {
        let tree = self.app.world().hierarchy();
        let mut names: Vec<_> = tree.depth_first().filter_map(|entity| tree.name(entity)).collect();
        names.sort_unstable();
        names
    }

    fn warnings(&self) -> Vec<String> {
        self.app.world().warnings().to_vec()
    }
}

#[test]
fn a_load_is_in_place_with_its_assets_before_the_next_tick_while_frames_go_on() {
    let mut rig = Rig::new();
    let check = |radios: Query<&Radio>, assets: Res<Assets>| {
        assert!(radios.iter().all(|radio| assets.get(&radio.song).is_some()));
    };
    rig.app.add_system(Priority::TIME, check);
    rig.scenes().load("cave");
    let mut progress = Vec::new();
    while !rig.frame() {
        assert_eq!(rig.names(), ["Title"]);
        progress.push(rig.number("loadProgress"));
    }
    assert!(
        progress.is_sorted() && progress.iter().any(|it| 0.0 < *it && *it < 1.0),
        "{progress:?}"
    );
    assert_eq!((rig.tick(), rig.number("loadProgress")), (2, 1.0));
    assert_eq!((rig.names(), rig.warnings()), (vec!["Bat", "Cave", "Pool"], vec![]));
}

#[test]
fn what_two_scenes_share_is_loaded_once_and_the_rest_is_freed() {
    let mut rig = Rig::on(Pool::new());
    rig.go("cave");
    assert_eq!(rig.cached_songs(), ["theme", "drips", "squeak"]);
    rig.go("title");
    assert_eq!(rig.cached_songs(), ["theme"]);
    assert_eq!(rig.app.world().resource::<Prefabs>().unwrap().iter().len(), 0);
    assert_eq!(rig.songs.0.lock().unwrap().len(), 3);
}

#[test]
fn the_history_follows_the_player() {
    let mut rig = Rig::new();
    let steps = [
        ("engine.navigateBack", "", "title", false),
        ("engine.loadScene", "title", "title", false),
        ("engine.loadScene", "cave", "cave", true),
        ("engine.reload", "", "cave", true),
        ("engine.loadScene", "broken", "cave", true),
        ("engine.loadScene", "title", "title", false),
        ("engine.loadScene", "home", "home", true),
        ("engine.loadScene", "cave", "cave", true),
        ("engine.navigateBack", "", "home", true),
        ("engine.navigateBack", "", "title", false),
    ];
    for (action, scene, place, can_go_back) in steps {
        assert_eq!(rig.act(action, scene), (place.to_owned(), can_go_back), "{action} {scene}");
    }
    assert_eq!(rig.app.world().swap_count(), 8);
    rig.scenes().replace("cave");
    rig.app.tick();
    assert!(!rig.scenes().can_go_back());

    ["title", "home", "cave"].iter().cycle().take(60).for_each(|scene| rig.go(scene));
    assert_eq!((1..).find(|_| !rig.act("engine.navigateBack", "").1), Some(50));
}

#[test]
fn a_failed_load_leaves_the_scene_as_it_was_and_warns_once() {
    let (mut rig, mut undisturbed) = (Rig::new(), Rig::new());
    for scene in ["broken", "broken", "cvae"] {
        rig.go(scene);
        undisturbed.app.tick();
    }
    let hash = |rig: &Rig| StateHash::of(rig.app.world()).value();
    assert_eq!(hash(&rig), hash(&undisturbed));
    let [broken, unknown] = &rig.warnings()[..] else { panic!("{:?}", rig.warnings()) };
    assert!(
        broken.starts_with("scene `scenes/broken.json` was not loaded: ")
            && broken.contains("formatVersion 99")
    );
    assert!(unknown.ends_with("did you mean `cave`?"), "{unknown}");
    assert!(unknown.ends_with(rig.app.world().value("loadError").unwrap().as_str().unwrap()));
    assert_eq!(rig.app.world().resource::<Journal>().unwrap().of_kind("@scene-failed").count(), 3);

    rig.files.insert("scenes/broken.json", scene(&[]));
    assert_eq!(rig.act("engine.loadScene", "broken").0, "broken");
}

#[test]
fn a_load_can_be_cancelled_or_replaced_at_any_point() {
    for (replacement, place) in [(None, "title"), (Some("home"), "home")] {
        for frames in 1.. {
            let mut rig = Rig::new();
            rig.scenes().load("cave");
            if (0..frames).any(|_| rig.frame()) {
                assert!(frames > 3);
                break;
            }
            match replacement {
                Some(scene) => rig.scenes().load(scene),
                None => rig.scenes().cancel(),
            }
            while !rig.frame() {}
            assert_eq!(
                (&*rig.place(), rig.app.world().swap_count()),
                (place, replacement.is_some().into())
            );
            assert_eq!(rig.cached_songs().len(), usize::from(replacement.is_none()));
        }
    }
}

#[test]
fn a_preload_lets_ticks_go_on_and_spares_the_load_its_files() {
    let mut rig = Rig::new();
    rig.scenes().preload("cave");
    rig.go("title");
    while rig.number("preloadProgress") < 1.0 {
        assert!(rig.frame());
    }
    assert!(rig.tick() > 4 && rig.place() == "title");
    rig.songs.0.lock().unwrap().clear();
    rig.scenes().load("cave");
    assert!(rig.frame());
    assert_eq!((&*rig.place(), rig.number("preloadProgress")), ("cave", 0.0));
    assert!(rig.songs.0.lock().unwrap().is_empty());
}

#[test]
fn a_persistent_tree_crosses_whole_and_shadows_the_files_copy() {
    struct Unregistered(u8);
    impl Component for Unregistered {}

    let mut rig = Rig::new();
    rig.go("cave");
    let world = rig.app.world_mut();
    let pool = world.find_by_name("Pool").unwrap();
    mark_persistent(world, pool).unwrap();
    rig.go("home");
    assert_eq!(rig.cached_songs(), ["drips"]);

    let world = rig.app.world_mut();
    let [hero, hat, pool] = ["Hero", "Hat", "Pool"].map(|name| world.find_by_name(name).unwrap());
    let refusal = mark_persistent(world, hat).unwrap_err().to_string();
    assert!(refusal.contains("Hat") && refusal.ends_with("only a root can be `Persistent`"));
    world.insert(hat, Unregistered(7)).unwrap();
    world.remove::<Persistent>(pool);
    world.set_parent(pool, hero).unwrap();
    for (scene, names) in
        [("home", &["Hat", "Hero", "Pool"][..]), ("cave", &["Bat", "Cave", "Hat", "Hero", "Pool"])]
    {
        rig.go(scene);
        assert_eq!(rig.names(), names);
        let world = rig.app.world();
        let hat = world.find_by_name("Hat").unwrap();
        assert_eq!(world.get::<Unregistered>(hat).map(|it| it.0), Some(7));
        assert!(world.parent(hat) == world.find_by_guid(guid(HERO)) && !world.contains(hero));
    }
    assert_eq!(rig.warnings(), [""; 0]);
}

#[test]
fn a_persistent_child_of_a_plain_root_warns_and_ends() {
    let mut rig = Rig::new();
    let title = rig.app.world().find_by_name("Title").unwrap();
    rig.app.world_mut().spawn((Named::new("Stowaway"), ChildOf(title), Persistent));
    rig.go("home");
    assert_eq!(rig.names(), ["Hat", "Hero"]);
    assert!(rig.warnings()[0].contains("Stowaway"));

    let home = String::from_utf8(rig.files.remove("scenes/home.json").unwrap()).unwrap();
    let hat_too =
        home.replace(r#""Hat", "traits": {"#, r#""Hat", "traits": { "Persistent": true,"#);
    let prefabs = Prefabs::new();
    let problems = |text: &str| {
        let context = Context::new(rig.app.world().registry(), &prefabs);
        let findings = Scene::parse("home.json", text.as_bytes()).unwrap().check(context);
        findings.into_iter().map(|finding| finding.problem).collect::<Vec<_>>()
    };
    assert_eq!(problems(&hat_too), [""; 0]);
    let hat_only = hat_too.replacen(r#""Persistent": true,"#, "", 1);
    assert_eq!(problems(&hat_only), ["only a root can be `Persistent`, so the tag has no effect"]);
}

#[test]
fn hooks_see_both_worlds_and_one_that_fails_stops_nothing() {
    let mut rig = Rig::new();
    let scenes = rig.scenes();
    scenes.before_swap("broken", |_, _| -> SystemResult { panic!("no") });
    scenes.before_swap("tag", |world, staged| {
        staged.spawn(Named::new(format!(
            "{} before {}",
            world.entity_count(),
            staged.entity_count()
        )));
    });
    scenes.on_swap("count", |world, old| {
        world.spawn(Named::new(format!("{} after {}", world.entity_count(), old.entity_count())));
    });
    rig.go("cave");
    assert_eq!(rig.names(), ["1 before 3", "4 after 1", "Bat", "Cave", "Pool"]);
    assert_eq!(rig.warnings(), ["swap hook `broken` failed: it panicked: no"]);
    assert!(rig.scenes().remove_hook("tag") && !rig.scenes().remove_hook("tag"));
    rig.go("title");
    assert_eq!(rig.names(), ["1 after 5", "Title"]);
}

#[test]
fn a_prefab_that_no_scene_names_is_loaded_when_it_is_spawned_and_held_by_the_scene() {
    let mut rig = Rig::on(Pool::new());
    for _ in 0..2 {
        let world = rig.app.world_mut();
        let prefab =
            world.resource::<Assets>().unwrap().manifest().reference::<Prefab>("bat.prefab.json");
        let bat = world.spawn_prefab(prefab.unwrap(), None, None);
        assert!(
            world
                .resource::<Assets>()
                .unwrap()
                .get(&world.get::<Radio>(bat).unwrap().song)
                .is_some()
        );
        assert_eq!(rig.cached_songs(), ["theme", "squeak"]);
        rig.go("title");
        assert_eq!(rig.cached_songs(), ["theme"]);
    }
}

#[test]
fn what_a_system_acquires_is_there_in_the_next_tick() {
    let mut rig = Rig::new();
    let drips = AssetRef::<Song>::from(guid(DRIPS));
    rig.app.world().resource::<SceneAssets>().unwrap().acquire(&drips);
    assert!(!rig.frame());
    while !rig.frame() {}
    assert!(rig.app.world().resource::<Assets>().unwrap().get(&drips).is_some());
}

#[test]
fn an_edit_to_the_scene_or_its_prefab_reloads_it_unless_the_file_is_broken() {
    let mut rig = Rig::new();
    rig.go("cave");
    let mut edit = |path: &str, text: String| {
        rig.files.insert(path, text);
        (0..20).for_each(|_| _ = rig.frame());
        let world = rig.app.world();
        let x = world
            .find_by_name("Bat")
            .and_then(|bat| world.get::<Transform>(bat))
            .map(|it| it.position.x);
        (world.swap_count(), x)
    };
    assert_eq!(edit("drips.song", "splash".into()), (1, Some(1.0)));
    assert_eq!(edit("scenes/title.json", scene(&[])), (1, Some(1.0)));
    assert_eq!(edit("bat.prefab.json", bat(5)), (2, Some(5.0)));
    assert_eq!(edit("scenes/cave.json", "{".into()), (2, Some(5.0)));
    assert_eq!(edit("scenes/cave.json", scene(&[radio("Pool", DRIPS)])), (3, None));
    assert_eq!(rig.cached_songs(), ["splash"]);
}

#[test]
fn an_edit_to_the_old_scene_does_not_cancel_a_load() {
    let mut rig = Rig::new();
    rig.scenes().load("cave");
    assert!(!rig.frame());
    rig.files.insert("scenes/title.json", scene(&[]));
    (0..30).for_each(|_| _ = rig.frame());
    assert_eq!((&*rig.place(), rig.app.world().swap_count()), ("cave", 1));
}

#[test]
fn a_missing_asset_or_prefab_warns_once_and_the_scene_loads() {
    let mut rig = Rig::new();
    ["drips.song", "drips.song.meta.json", "bat.prefab.json"]
        .iter()
        .for_each(|it| _ = rig.files.remove(it));
    (0..5).for_each(|_| _ = rig.frame());
    for scene in ["cave", "title", "cave"] {
        assert_eq!(rig.act("engine.loadScene", scene).0, scene);
    }
    let naming = |id| rig.warnings().iter().filter(|it| it.contains(&guid(id).to_string())).count();
    assert_eq!([naming(DRIPS), naming(BAT)], [1, 1], "{:?}", rig.warnings());
    rig.files.insert("bat.prefab.json", bat(1));
    (0..30).for_each(|_| _ = rig.frame());
    assert_eq!(rig.names(), ["Bat", "Cave", "Pool"]);
}

#[test]
fn a_supplied_scene_loads_like_a_file() {
    let mut rig = Rig::new();
    let made = Scene::parse("made.json", scene(&[radio("Made", DRIPS)]).as_bytes()).unwrap();
    let made = supply_scene(rig.app.world_mut(), made).unwrap().to_string();
    rig.go(&made);
    rig.go("cave");
    assert_eq!(rig.act("engine.navigateBack", "").0, "made");
    assert_eq!(rig.cached_songs(), ["drips"]);
}

#[test]
fn a_thousand_swaps_leave_the_caches_and_the_heap_flat() {
    let mut rig = Rig::new();
    rig.app.world_mut().resource_or_default::<Journal>().set_capacity(10);
    let mut swap = |count: usize| {
        let heap = allocation_counter::measure(|| {
            for scene in ["cave", "home", "title", "broken"].iter().cycle().take(count / 3 * 4) {
                rig.go(scene);
                rig.songs.0.lock().unwrap().clear();
            }
        });
        (heap.bytes_current, rig.app.world().resource::<Assets>().unwrap().count())
    };
    let (warming_up, cached) = swap(180);
    assert!(warming_up > 0, "the counter counts");
    assert_eq!(swap(1002), (0, cached));
    assert_eq!(rig.app.world().swap_count(), 1182);
}
