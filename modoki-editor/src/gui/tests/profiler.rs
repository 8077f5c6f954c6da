use egui::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::Rig;
use super::hands::*;
use crate::command::Command;
use crate::tests::yard;

/// Each system's name and milliseconds.
fn rows(rig: &Rig) -> Vec<(String, f64)> {
    let labels = rig.query_all_by_role(Role::ListItem).filter_map(|it| it.accesskit_node().label());
    let parsed = labels.map(|label| {
        let (name, time) = label.trim_end_matches(" ms").rsplit_once(": ").unwrap();
        (name.to_owned(), time.parse().unwrap())
    });
    parsed.collect()
}

#[test]
fn systems_are_listed_with_their_times_and_sorted_and_a_pause_keeps_the_figures() {
    let mut rig = Rig::on(yard(), Some("Profiler"), [700.0, 2000.0]);
    assert!(shows(&rig, "Play to see"));
    rig.command(Command::Play { seed: None });
    let drifts = |rig: &Rig| {
        rig.editor().profile().iter().any(|it| it.name == "drift" && !it.time.is_zero())
    };
    until(&mut rig, |rig| drifts(rig) && shows(rig, "The last"));
    rig.command(Command::Pause);
    let (by_time, profile) = (rows(&rig), rig.editor().profile().to_vec());
    assert!(by_time.len() == profile.len() && by_time.is_sorted_by(|a, b| a.1 >= b.1));
    let total: std::time::Duration = profile.iter().map(|it| it.time).sum();
    assert!(shows(&rig, &format!("Total {:.3} ms", total.as_secs_f64() * 1000.0)));

    click(&mut rig, "Sort by system");
    assert!(rows(&rig).is_sorted_by(|a, b| a.0 <= b.0));
    click(&mut rig, "Sort by system");
    assert!(rows(&rig).is_sorted_by(|a, b| a.0 >= b.0));
    click(&mut rig, "Sort by priority");
    assert!(rows(&rig).iter().map(|row| &row.0).eq(profile.iter().map(|it| &it.name)));
    click(&mut rig, "Sort by time");

    // Longer than it takes for the figures to be renewed.
    std::thread::sleep(std::time::Duration::from_millis(600));
    rig.settle();
    assert_eq!(rows(&rig), by_time);
    click(&mut rig, "Hold these figures");
    rig.command(Command::Stop);
    click(&mut rig, "Search systems");
    write(&mut rig, "DRIF");
    assert!(matches!(&rows(&rig)[..], [(name, _)] if name == "drift") && shows(&rig, "The last"));
}
