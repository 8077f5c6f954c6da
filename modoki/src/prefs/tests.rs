use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use modoki_frame::{App, ManualClock};
use tempfile::TempDir;

use super::*;

struct Run {
    app: App,
    clock: ManualClock,
}

fn file(data: &TempDir) -> PathBuf {
    data.path().join("modoki/sky/prefs.json")
}

fn saved_volume(data: &TempDir) -> Option<f64> {
    let json: Value = modoki_assets::read_json(file(data)).ok()?;
    json.get("values")?.get("volume")?.as_f64()
}

fn data_with(text: &str) -> TempDir {
    let data = TempDir::new().unwrap();
    modoki_assets::write_atomically(file(&data), text.as_bytes()).unwrap();
    data
}

impl Run {
    fn start(data: &TempDir) -> Self {
        let clock = ManualClock::default();
        let mut app = App::with_clock(clock.clone());
        app.replace_service::<dyn PrefsStorage>(Box::new(PrefsFile::under(
            Some(data.path()),
            "sky",
        )));
        app.add_plugin(load_and_keep_saved).start();
        app.poll();
        Self { app, clock }
    }

    fn prefs(&mut self) -> &mut Prefs {
        self.app.world_mut().resource_or_default::<Prefs>().into_inner()
    }

    /// Each takes 50 ms.
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.clock.advance(Duration::from_millis(50));
            self.app.poll();
        }
    }

    fn warning(&self) -> String {
        let [warning] = &self.app.world().warnings().to_vec()[..] else {
            panic!("not one warning")
        };
        warning.clone()
    }
}

#[test]
fn a_change_is_saved_once_it_rests_or_has_waited_long_enough() {
    let data = TempDir::new().unwrap();
    let mut run = Run::start(&data);
    run.prefs().set("volume", -1.0);
    run.frames(3);
    assert_eq!(saved_volume(&data), None);
    run.frames(1);
    assert_eq!(saved_volume(&data), Some(-1.0));
    for frame in 1..=50 {
        run.prefs().set("volume", frame);
        run.frames(1);
    }
    assert_eq!(saved_volume(&data), Some(40.0));
    run.prefs().flush();
    run.frames(1);
    assert_eq!(saved_volume(&data), Some(50.0));
}

#[test]
fn the_next_run_has_what_the_last_one_set_as_it_ended() {
    let data = data_with(r#"{ "values": { "unknown": [1], "old": 1 } }"#);
    let mut run = Run::start(&data);
    run.prefs().set("names", vec!["Å".to_owned()]);
    run.prefs().set("times", [f64::INFINITY, 2.0]);
    run.prefs().remove("old");
    drop(run);
    let mut run = Run::start(&data);
    assert!(run.prefs().keys().eq(["names", "times", "unknown"]));
    assert_eq!(run.prefs().get("names"), Some(vec!["Å".to_owned()]));
    assert_eq!(run.prefs().get::<bool>("names"), None);
    assert_eq!(run.prefs().get("times"), Some([f64::INFINITY, 2.0]));
    *run.prefs() = Prefs { values: BTreeMap::new(), ..run.prefs().clone() };
    run.frames(1);
    assert_eq!(run.warning(), r#"the pref `names`: expected true or false, found ["Å"]"#);
    drop(run);
    assert_eq!(Run::start(&data).prefs().keys().count(), 0);
}

#[test]
fn each_corrupt_file_is_set_aside() {
    let data = TempDir::new().unwrap();
    for (number, text) in [(1, r#"{ "values": { "vol"#), (2, "[]"), (3, "")] {
        modoki_assets::write_atomically(file(&data), text.as_bytes()).unwrap();
        let mut run = Run::start(&data);
        run.prefs().set("volume", 1.0);
        let aside = file(&data).with_file_name(format!("prefs.corrupt-{number}.json"));
        assert!(run.warning().ends_with(&format!("set aside as {}", aside.display())));
        drop(run);
        assert_eq!((&*fs::read_to_string(aside).unwrap(), saved_volume(&data)), (text, Some(1.0)));
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let newer = r#"{ "formatVersion": 2, "slots": [] }"#;
    let data = data_with(newer);
    let mut run = Run::start(&data);
    run.prefs().set("volume", 1.0);
    run.frames(50);
    assert!(run.warning().contains("formatVersion 2"));
    drop(run);
    assert_eq!(fs::read_to_string(file(&data)).unwrap(), newer);
}

#[test]
fn a_failed_write_is_reported_and_tried_again() {
    let data = TempDir::new().unwrap();
    let mut run = Run::start(&data);
    let obstacle = data.path().join("modoki");
    fs::write(&obstacle, "").unwrap();
    run.prefs().set("volume", 1.0);
    run.frames(10);
    assert!(run.warning().starts_with("the prefs are not saved yet: cannot write"));
    fs::remove_file(obstacle).unwrap();
    run.frames(40);
    assert_eq!(saved_volume(&data), Some(1.0));
}

#[test]
fn no_id_leads_out_of_the_folder() {
    let data = TempDir::new().unwrap();
    let ids = ["..", "../up", "/root", "a/b", "a%2F%b", "", ".", "org.sky.hopper"];
    for id in ids {
        PrefsFile::under(Some(data.path()), id).save(&Record::new()).unwrap();
    }
    let folders: Vec<_> = fs::read_dir(data.path().join("modoki")).unwrap().flatten().collect();
    assert_eq!(
        folders.iter().filter(|it| it.path().join("prefs.json").is_file()).count(),
        ids.len()
    );
    assert!(folders.iter().any(|it| it.file_name() == "org.sky.hopper"));
}
