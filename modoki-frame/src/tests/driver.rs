use super::ms;
use crate::driver::FrameDriver;
use crate::{Frame, FramePriority, ManualClock};

type Driver = FrameDriver<Vec<&'static str>>;

fn driver() -> (Driver, ManualClock) {
    let clock = ManualClock::default();
    (FrameDriver::new(clock.clone(), |_, _| {}), clock)
}

fn add(driver: &mut Driver, key: &'static str, priority: FramePriority, word: &'static str) {
    driver.add_callback(key, priority, move |log: &mut Vec<_>, _: &Frame| log.push(word));
}

/// How many frames run when it is polled every `period` microseconds for ten seconds.
fn frames_in_ten_seconds(target: u32, period: u64) -> (usize, f64) {
    let (mut driver, clock) = driver();
    driver.set_target_fps(target);
    driver.start();
    let polls = (0..10_000_000 / period).map(|_| {
        clock.advance(std::time::Duration::from_micros(period));
        driver.poll(&mut Vec::new())
    });
    (polls.filter(|&ran| ran).count(), driver.fps())
}

#[test]
fn callbacks_run_by_priority_and_a_key_is_replaced_or_removed() {
    let (mut driver, _) = driver();
    add(&mut driver, "gizmo", FramePriority::EDITOR_3D, "gizmo");
    add(&mut driver, "2d", FramePriority::RENDER_2D, "old");
    add(&mut driver, "3d", FramePriority::RENDER_3D, "3d");
    add(&mut driver, "ecs", FramePriority::ECS, "ecs");
    add(&mut driver, "2d", FramePriority::RENDER_2D, "2d");
    assert!(driver.remove_callback("gizmo") && !driver.remove_callback("gizmo"));
    let mut log = Vec::new();
    driver.step(&mut log);
    assert_eq!(log, ["ecs", "3d", "2d"]);
}

#[test]
fn it_runs_until_every_start_has_had_its_stop() {
    let (mut driver, clock) = driver();
    let poll = |driver: &mut Driver| {
        clock.advance(ms(20));
        driver.poll(&mut Vec::new())
    };
    driver.stop();
    assert!(!poll(&mut driver));
    driver.start();
    driver.start();
    driver.stop();
    assert!(poll(&mut driver));
    driver.stop();
    assert!(!poll(&mut driver));
    assert_eq!(driver.time_to_next_frame(), None);
}

#[test]
fn the_target_rate_holds_on_any_faster_display_and_is_measured() {
    for period in [16_660, 13_333, 6_944, 1_000] {
        let (frames, fps) = frames_in_ten_seconds(60, period);
        assert!((599..=601).contains(&frames), "{frames} frames at {period} µs");
        assert!((fps - 60.0).abs() < 1.0, "{fps} at {period} µs");
    }
    assert_eq!(frames_in_ten_seconds(0, 1_000), (10_000, 1000.0));
}

#[test]
fn frames_that_were_missed_are_not_made_up_for() {
    let (mut driver, clock) = driver();
    driver.start();
    driver.poll(&mut Vec::new());
    clock.advance(ms(5_000));
    assert!(driver.poll(&mut Vec::new()) && !driver.poll(&mut Vec::new()));
    clock.advance(driver.time_to_next_frame().unwrap());
    assert!(driver.poll(&mut Vec::new()));
}

#[test]
fn a_callback_is_removed_after_ten_failures_in_a_row_and_not_before() {
    let (mut driver, _) = driver();
    driver.add_callback("flaky", FramePriority::ECS, |_: &mut Vec<_>, frame: &Frame| {
        if frame.index == 9 { Ok(()) } else { Err("no luck") }
    });
    add(&mut driver, "steady", FramePriority::RENDER_2D, "steady");
    let mut log = Vec::new();
    (0..19).for_each(|_| driver.step(&mut log));
    assert_eq!(driver.callbacks().count(), 2);
    driver.step(&mut log);
    assert_eq!(driver.callbacks().collect::<Vec<_>>(), [("steady", FramePriority::RENDER_2D)]);
    assert_eq!(log.len(), 20);
}
