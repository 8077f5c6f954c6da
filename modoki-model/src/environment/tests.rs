use glam::Vec3;
use modoki_assets::{Assets, MemorySource};
use modoki_ecs::{ChildOf, Named};
use modoki_frame::App;
use modoki_scene::ScenePlugin;
use modoki_tasks::Pool;

use super::EnvironmentMapError::{Damaged, Size, UnknownFormat, Unsupported};
use super::*;
use crate::ModelPlugin;

fn file(size: &str, body: &[u8]) -> Vec<u8> {
    [format!("#?RADIANCE\n# a note\nFORMAT=32-bit_rle_rgbe\n\n{size}\n").as_bytes(), body].concat()
}

fn reds(bytes: &[u8], longest_side: u32) -> Vec<f32> {
    let map = EnvironmentMap::decode(bytes, longest_side).unwrap();
    let width = map.width();
    (0..width * map.height()).map(|at| map.radiance(at % width, at / width).unwrap().x).collect()
}

/// One row of eight: five reds of 1, then 0.5, 0.25 and 0.
const RUNS: &[u8] = &[2, 2, 0, 8, 133, 128, 3, 64, 32, 0, 136, 0, 136, 0, 136, 129];
/// Reds of 1, 2, 4 and 8.
const PLAIN: &[u8] = &[128, 0, 0, 129, 128, 0, 0, 130, 128, 0, 0, 131, 128, 0, 0, 132];

#[test]
fn each_way_of_storing_a_row_is_read() {
    assert_eq!(reds(&file("-Y 1 +X 8", RUNS), 99), [1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.25, 0.0]);
    assert_eq!(reds(&file("-Y 1 +X 4", PLAIN), 99), [1.0, 2.0, 4.0, 8.0]);
    let repeats = [128, 0, 0, 130, 1, 1, 1, 2, 1, 1, 1, 1];
    assert_eq!(reds(&file("-Y 1 +X 259", &repeats), 999), [2.0; 259]);
    let from_windows = [b"#?RGBE\r\nEXPOSURE=1\r\n\r\n-Y 1  +X 4\r\n", PLAIN].concat();
    assert_eq!(reds(&from_windows, 99), [1.0, 2.0, 4.0, 8.0]);
}

#[test]
fn rows_and_columns_may_run_either_way() {
    assert_eq!(reds(&file("+Y 2 +X 2", PLAIN), 99), [4.0, 8.0, 1.0, 2.0]);
    assert_eq!(reds(&file("-Y 2 -X 2", PLAIN), 99), [2.0, 1.0, 8.0, 4.0]);
    assert_eq!(reds(&file("+Y 2 -X 2", PLAIN), 99), [8.0, 4.0, 2.0, 1.0]);
}

#[test]
fn scaling_down_keeps_the_mean() {
    assert_eq!(reds(&file("-Y 2 +X 2", PLAIN), 1), [3.75]);
    assert_eq!(reds(&file("-Y 1 +X 4", PLAIN), 3), [1.5, 6.0]);
    assert_eq!(reds(&file("-Y 3 +X 1", PLAIN), 2), [1.5, 4.0]);
}

#[test]
fn light_is_kept_to_nine_bits_and_what_is_no_light_is_black() {
    let kept = |light: Vec3| EnvironmentMap::from_fn(1, |_| light).radiance(0, 0).unwrap();
    for light in [1e-4, 0.3, 0.9999, 1.0, 777.0, 60_000.0].map(|x| Vec3::new(x, x / 2.0, x / 3.0)) {
        assert!(kept(light).abs_diff_eq(light, light.x / 500.0), "{light}");
    }
    assert_eq!(kept(Vec3::new(f32::NAN, -1.0, f32::INFINITY)), Vec3::new(0.0, 0.0, 65_408.0));
    assert_eq!(reds(&file("-Y 1 +X 2", &[255, 0, 0, 255, 255, 0, 0, 0]), 9), [65_408.0, 0.0]);
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (bytes, error) in [
        (b"\x89PNG".to_vec(), UnknownFormat),
        (vec![0x76, 0x2f, 0x31, 0x01], Unsupported("OpenEXR")),
        (b"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n".to_vec(), Unsupported("XYZ colour")),
        (file("+X 2 -Y 2", PLAIN), Unsupported("a picture stored in columns")),
        (file("-Y 99999999999 +X 4", PLAIN), Size(4, 99_999_999_999)),
        (file("-Y 0 +X 4", PLAIN), Size(4, 0)),
        (file("-Y 16384 +X 16384", PLAIN), Damaged("it ends before its last row")),
        (file("-Y 1 +X 9", RUNS), Damaged("a row is not as wide as the picture")),
        (file("-Y 1 +X 8", &[2, 2, 0, 8, 137, 0]), Damaged("a run of pixels does not fit its row")),
    ] {
        assert_eq!(EnvironmentMap::decode(&bytes, 4096), Err(error));
    }
}

#[test]
fn no_cut_and_no_changed_byte_makes_a_map_of_the_wrong_size_or_a_panic() {
    for whole in [file("-Y 2 +X 8", &RUNS.repeat(2)), file("-Y 2 +X 2", PLAIN)] {
        for at in 0..whole.len() {
            assert!(EnvironmentMap::decode(&whole[..at], 4).is_err());
            for byte in [0, 1, 2, b'\n', b'9', 127, 128, 129, 255] {
                let mut bytes = whole.clone();
                bytes[at] = byte;
                if let Ok(map) = EnvironmentMap::decode(&bytes, 3) {
                    assert_eq!(super::texels_of(&map).len() as u32, map.width() * map.height());
                }
            }
        }
    }
}

#[test]
fn what_code_assigns_is_loaded_at_its_sidecars_size_and_white_needs_no_file() {
    let sidecar =
        r#"{ "id": "11111111-1111-4111-8111-111111111111", "environment": { "maxSize": 2 } }"#;
    let files = [("sky.hdr", file("-Y 1 +X 4", PLAIN)), ("sky.hdr.meta.json", sidecar.into())];
    let mut app = App::new();
    app.add_plugin(ScenePlugin::new(MemorySource::from_iter(files), Pool::inline()));
    app.add_plugin(ModelPlugin);
    let sky = app.world().resource::<Assets>().unwrap().manifest().reference("sky.hdr").unwrap();
    app.world_mut().spawn(Environment::new(&sky));
    app.world_mut().spawn(Environment::new(EnvironmentMap::WHITE));
    app.tick();
    app.tick();
    let assets = app.world().resource::<Assets>().unwrap();
    assert_eq!(assets.get(&sky).unwrap().width(), 2);
    assert_eq!(assets.get(&EnvironmentMap::WHITE).unwrap().radiance(0, 0), Some(Vec3::ONE));
    assert_eq!(app.world().warnings().to_vec(), [""; 0]);
}

#[test]
fn the_first_active_one_is_used_and_its_odd_values_warn() {
    let mut app = App::new();
    app.add_plugin(ModelPlugin);
    let world = app.world_mut();
    let room = world.spawn(Named::new("Room"));
    world.spawn(Environment::default().with_intensity(3.0));
    let odd = Environment::default().with_intensity(-1.0);
    let odd = world.spawn((Named::new("Lamp"), odd, ChildOf(room)));
    assert_eq!(Environment::of(world).unwrap().intensity, 0.0);
    world.set_active(room, false).unwrap();
    assert_eq!(Environment::of(world).unwrap().intensity, 3.0);
    app.tick();
    let who = app.world().describe(odd);
    let expected = format!("{who}: Environment.intensity must be from 0 to 1000000; 0 is used");
    assert_eq!(app.world().warnings().to_vec(), [expected]);
}
