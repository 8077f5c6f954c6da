use std::cell::RefCell;
use std::io::{self, Cursor, Write};
use std::rc::Rc;

use modoki_ecs::prelude::*;
use modoki_ecs::{Record, Value};
use modoki_frame::{Action, Job, Jobs, Priority, Progress, Rng, StateHash, Store, Time, Viewport};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Component, Clone, Default)]
struct Walker {
    place: f64,
}

#[derive(FieldValue, Default)]
struct Inbox {
    gift: f64,
    note: Value,
    progress: f64,
    answer: u64,
}

/// Depends on every kind of thing that can enter a run. From tick `changes_at` on it walks faster.
fn set_up(app: &mut App, changes_at: u64) {
    let walk = move |mut walkers: Query<&mut Walker>,
                     (input, viewport, time): (Res<Input>, Res<Viewport>, Res<Time>),
                     mut rng: ResMut<Rng>| {
        let speed = if time.tick < changes_at { viewport.width } else { 1e6 };
        for mut walker in &mut walkers {
            walker.place += input.axis("moveX") * speed + rng.unit() + input.text().len() as f64;
        }
    };
    let watch = |job: Res<Job>, mut inbox: ResMut<Store<Inbox>>| inbox.progress = job.progress();
    let remember = |action: Res<Action>, mut inbox: ResMut<Store<Inbox>>| {
        let target = action.target.map(Entity::to_bits).into();
        inbox.gift = f64::from(matches!(action.params.get("whole"), Some(Value::Number(_))));
        inbox.note = vec![action.payload.clone(), action.params.clone().into(), target].into();
    };
    app.add_plugin(InputPlugin).register::<Walker>().add_store("inbox", Inbox::default());
    app.add_system(Priority::GAME, walk)
        .add_system(Priority::GAME, watch)
        .add_action("note", remember);
    app.add_system(Priority::TIME, |mut queue: ResMut<InputQueue>| {
        queue.push(InputEvent::text("x"))
    });
    app.world_mut().spawn(Walker::default());

    // It gives another answer in each run.
    static RUNS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(1);
    let work = |progress: Progress| async move {
        progress.report(0.3).await;
        u64::MAX - RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
    };
    let job =
        app.world_mut().resource_or_default::<Jobs>().spawn("guess", work, |world, answer| {
            world.resource_or_default::<Store<Inbox>>().answer = answer;
        });
    app.insert_resource(job);
}

#[derive(Clone, Default)]
struct Disk {
    bytes: Rc<RefCell<Vec<u8>>>,
    full_at: Option<usize>,
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.full_at {
            Some(room) if self.bytes.borrow().len() >= room => {
                Err(io::ErrorKind::StorageFull.into())
            }
            _ => self.bytes.borrow_mut().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn start() -> RunStart {
    let prefs = Record::from_iter([("$cash", Value::from(f64::INFINITY))]);
    RunStart::default().with_game("walk").with_seed(u64::MAX).with_prefs(prefs)
}

fn play(disk: Disk) -> (App, io::Result<u64>) {
    let mut rig = Rig { app: App::new() };
    rig.app
        .insert_resource(Rng::new(start().seed))
        .insert_resource(Jobs::with_pool(modoki_tasks::Pool::inline()));
    set_up(&mut rig.app, u64::MAX);
    let recorder = Recorder::start(&mut rig.app, &start(), disk);
    let walker = rig.app.world().roots().next().unwrap();
    for tick in 1..=12 {
        match tick {
            2 => rig.push([down(Key::D), InputEvent::text("é")]),
            4 => _ = rig.app.insert_resource(Viewport::new(300.5, 200.0)),
            5 => {
                let writer = rig.app.world().resource::<Store<Inbox>>().unwrap().writer();
                writer.update(|inbox| inbox.gift = f64::NAN);
            }
            7 => {
                let note =
                    Action::new("note").with_payload(f64::NEG_INFINITY).with_param("$", "NaN");
                rig.app.dispatch(note.with_param("whole", 1.0).with_target(walker)).unwrap();
            }
            _ => {}
        }
        rig.app.tick();
    }
    (rig.app, recorder.finish())
}

fn recording() -> (String, u64) {
    let disk = Disk::default();
    let (app, ticks) = play(disk.clone());
    assert_eq!(ticks.unwrap(), 12);
    (String::from_utf8(disk.bytes.take()).unwrap(), StateHash::of(app.world()).value())
}

fn replay(recording: impl Into<Vec<u8>>, changes_at: u64) -> Result<App, ReplayError> {
    let replay = Replay::open(Cursor::new(recording.into()))?;
    let mut rig = Rig { app: App::new() };
    replay.prepare(&mut rig.app);
    set_up(&mut rig.app, changes_at);
    replay.attach(&mut rig.app);
    while !rig.app.has_quit() {
        // None of this may get in.
        rig.app
            .world()
            .resource::<Store<Inbox>>()
            .unwrap()
            .writer()
            .update(|inbox| inbox.gift = 1.0);
        rig.app.insert_resource(Viewport::new(1.0, 1.0)).dispatch("note").unwrap_err();
        rig.tick([down(Key::A)]);
    }
    replay.finish().map(|_| rig.app)
}

fn error(recording: impl Into<Vec<u8>>, changes_at: u64) -> String {
    replay(recording, changes_at).expect_err("it should fail").to_string()
}

#[test]
fn a_replay_gets_all_that_entered_the_run_and_nothing_else() {
    let (recording, hash) = recording();
    assert_eq!(Replay::open(Cursor::new(recording.clone())).unwrap().start(), &start());
    let resaved = format!("\u{feff}{}\r\n", recording.replace('\n', "\r\n"));
    for text in [recording, resaved] {
        let app = replay(text, u64::MAX).unwrap();
        assert_eq!(StateHash::of(app.world()).value(), hash);
        assert!(app.world().resource::<Store<Inbox>>().unwrap().answer > u64::MAX / 2);
    }
}

#[test]
fn a_divergence_names_its_first_tick_and_what_differs() {
    assert_eq!(error(recording().0, 9), "the replay diverged at tick 9, in: Walker");
}

#[test]
fn a_game_that_quits_at_another_tick_has_diverged() {
    let quitting = recording().0.replacen(r#"{"tick":6,"#, r#"{"tick":6,"quit":true,"#, 1);
    let action =
        r#"{"tick":6,"arrived":[{"action":{"name":"engine.quit","payload":null,"params":{}}}],"#;
    for changed in [quitting, recording().0.replacen(r#"{"tick":6,"#, action, 1)] {
        assert_eq!(
            error(changed, u64::MAX),
            "the replay diverged at tick 6, in: whether the game quit"
        );
    }
}

#[test]
fn another_versions_recording_only_warns() {
    let older = recording().0.replacen(env!("CARGO_PKG_VERSION"), "0.0.1", 1);
    let app = replay(older, 9).unwrap();
    assert_eq!(app.world().resource::<Time>().unwrap().tick, 12);
    assert_eq!(
        app.world().warnings().to_vec(),
        [
            "the replay diverged at tick 9, in: Walker; it goes on, since Modoki 0.0.1 made the recording"
        ]
    );
}

#[test]
fn a_recording_that_is_cut_anywhere_says_where() {
    let (recording, _) = recording();
    for length in 0..recording.len() - 1 {
        let kept = &recording.as_bytes()[..length];
        let ends_a_line = recording.as_bytes()[length] == b'\n';
        let whole = kept.iter().filter(|byte| **byte == b'\n').count() + usize::from(ends_a_line);
        let (line, ticks) = (whole + 1, whole.saturating_sub(1));
        let ticks = ticks as u64;
        assert_eq!(
            replay(kept, u64::MAX).err(),
            Some(ReplayError::Truncated { line: line as u64, ticks })
        );
    }
}

#[test]
fn a_damaged_recording_names_the_line() {
    let (recording, _) = recording();
    let damaged = |from, to| error(recording.replacen(from, to, 1), u64::MAX);
    let typo = damaged("KeyD", "KeyDD");
    assert!(typo.starts_with("line 3: ") && typo.contains("unknown key `KeyDD`"), "{typo}");
    assert_eq!(damaged(r#"{"tick":3"#, r#"{"tick":4"#), "line 4: expected tick 3 here");
    assert!(damaged("300.5", "-1").starts_with("line 5: no viewport has that size"));
    assert!(damaged(r#"Version":1"#, r#"Version":2"#).ends_with("update Modoki"));
    assert!(damaged("formatVersion", "entities").starts_with("line 1: this is not a recording"));
}

#[test]
fn a_full_disk_stops_the_recording_and_only_a_run_that_has_just_begun() {
    for (room, ticks) in [(0, 1), (1, 12)] {
        let (app, outcome) = play(Disk { full_at: Some(room), ..Disk::default() });
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(app.world().resource::<Time>().unwrap().tick, ticks);
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mutated_recording_never_panics(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..16_usize), 1..4)) {
        let mut bytes = recording().0.into_bytes();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = b"{}[]\",:-09e.\n\\ \xff"[byte];
        }
        if let Ok(app) = replay(bytes, u64::MAX) {
            prop_assert_eq!(app.world().resource::<Time>().unwrap().tick, 12);
        }
    }
}
