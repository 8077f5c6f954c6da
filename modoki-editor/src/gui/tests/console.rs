use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use modoki::ecs::Record;
use modoki::frame::{self, Journal};

use super::Rig;
use super::hands::*;
use crate::command::Command;
use crate::console::Level;
use crate::tests::guid;

fn rig() -> Rig {
    let mut rig = Rig::alone("Console");
    rig.command(Command::ClearConsole);
    rig
}

fn say(rig: &mut Rig, level: Level, text: &str) {
    rig.state_mut().editor.console.say(level, text);
    rig.settle();
}

fn record(rig: &mut Rig, level: frame::Level, kind: &'static str, payload: Record) {
    let world = rig.state_mut().editor.shown_mut().world_mut();
    world.resource_or_default::<Journal>().record_at(level, kind, payload);
    rig.settle();
}

fn lines(rig: &Rig) -> Vec<String> {
    rig.query_all_by_role(Role::ListItem).filter_map(|it| it.accesskit_node().label()).collect()
}

fn selected(rig: &Rig) -> Vec<String> {
    rig.editor().selection().iter().map(ToString::to_string).collect()
}

#[test]
fn log_and_journal_are_listed_in_order_filtered_and_counted_and_outlast_the_run() {
    let mut rig = rig();
    rig.command(Command::Step { ticks: None, seed: None });
    click(&mut rig, "Clear the log and the journal");
    assert!(shows(&rig, "journal show here"));
    say(&mut rig, Level::Warn, "the crate is wet");
    record(&mut rig, frame::Level::Info, "opened", Record::from_iter([("what", guid(3))]));
    say(&mut rig, Level::Error, "no key");
    say(&mut rig, Level::Error, "no key");
    record(&mut rig, frame::Level::Error, "lost", Record::from_iter([("lives", 0)]));
    rig.command(Command::Stop);
    let all = ["the crate is wet", "opened   what: Crate", "no key", "lost   lives: 0"];
    assert_eq!(lines(&rig), all);
    rig.picture("console");

    click(&mut rig, "Errors: 2");
    assert_eq!(lines(&rig), all[..2]);
    click(&mut rig, "Log: 1");
    assert_eq!(lines(&rig), all[1..2]);
    click(&mut rig, "Errors: 1");
    click(&mut rig, "Log: 2");
    let copied = click(&mut rig, "Copy all that is listed").unwrap();
    assert!(
        copied.contains(&guid(3)) && copied.contains("\nno key (2 times)\ntick 1: lost {"),
        "{copied}"
    );
    press(&mut rig, Modifiers::COMMAND, Key::F);
    write(&mut rig, "CRATE");
    say(&mut rig, Level::Info, "a crate");
    say(&mut rig, Level::Info, "a barrel");
    assert_eq!(lines(&rig), [all[0], all[1], "a crate"]);

    rig.command(Command::Step { ticks: None, seed: None });
    assert!(!shows(&rig, "opened"), "a new run has a new journal");
}

#[test]
fn a_click_selects_the_entity_and_shows_the_line_whole() {
    let mut rig = Rig::alone("Console");
    choose(&mut rig, "Wishes");
    assert_eq!(selected(&rig), [guid(2)]);
    let compiled = "error[E0308]: mismatched types\n --> src/main.rs:4:9\n  |\n4 |     let a: u8 = \"\";\n  |                 ^^";
    say(&mut rig, Level::Warn, "entity \"Light\": too dim");
    say(&mut rig, Level::Info, &format!("{} {} hit {}", guid(99), guid(3), guid(1)));
    say(&mut rig, Level::Error, compiled);
    click(&mut rig, "entity \"Light\": too dim");
    assert_eq!(selected(&rig), [guid(4)]);
    press(&mut rig, Modifiers::NONE, Key::ArrowDown);
    assert_eq!(selected(&rig), [guid(3)]);
    choose(&mut rig, "  Yard");
    assert_eq!(selected(&rig), [guid(1)]);

    click(&mut rig, "error[E0308]: mismatched types");
    assert_eq!(selected(&rig), [guid(1)]);
    assert_eq!(rig.get_by_label("The whole line").value().as_deref(), Some(compiled));
    assert_eq!(click(&mut rig, "Copy the line").as_deref(), Some(compiled));
    rig.picture("console-chosen");
}

#[test]
fn it_follows_the_end_and_holds_still_once_it_is_scrolled_up() {
    let mut rig = rig();
    let say_many = |rig: &mut Rig, numbers: std::ops::Range<u32>| {
        numbers
            .for_each(|it| rig.state_mut().editor.console.say(Level::Info, format!("line {it}")));
        rig.settle();
    };
    say_many(&mut rig, 0..100);
    say_many(&mut rig, 100..1200);
    assert!(lines(&rig).len() < 30 && lines(&rig).last().unwrap() == "line 1199");
    rig.get_by_label("line 1190").hover();
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    rig.event(egui::Event::MouseWheel {
        unit,
        delta: vec2(0.0, 300.0),
        phase,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    rig.run_steps(40);
    let place = rect_of(&rig, "line 1175");
    say_many(&mut rig, 1200..1300);
    assert!(!shows(&rig, "line 1298") && rect_of(&rig, "line 1175").min.distance(place.min) < 1.1);
    click(&mut rig, "Follow the end");
    say_many(&mut rig, 1300..1310);
    assert_eq!(lines(&rig).last().unwrap(), "line 1309");
}
