use modoki_ecs::prelude::*;

use super::*;
use crate::{Action, ActionError, ActionSpec, Actions, PlayState, Priority};

fn raises(names: &'static [&'static str]) -> impl FnMut(&mut World) {
    move |world| names.iter().for_each(|name| world.resource_or_default::<Actions>().raise(*name))
}

#[test]
fn actions_run_depth_first_as_soon_as_their_system_returns() {
    let (mut app, _) = app();
    app.add_system(Priority::GAME, raises(&["outer", "last"]))
        .add_system(Priority::GAME, logs("next system"))
        .add_action("outer", raises(&["inner"]))
        .add_action("inner", says("inner"))
        .add_action("last", says("last"));
    app.tick();
    assert_eq!(take_log(&mut app), ["inner", "last", "next system"]);
}

#[test]
fn a_handler_gets_payload_params_and_target() {
    #[derive(FieldValue, Default)]
    struct Blow {
        force: f64,
    }

    let (mut app, _) = app();
    let strike = |action: Res<Action>, mut commands: Commands| -> SystemResult {
        let name =
            format!("{} {}", action.payload_as::<String>()?, action.params_as::<Blow>()?.force);
        commands.set_name(action.target.ok_or("no target")?, name);
        Ok(())
    };
    app.add_action(
        ActionSpec::new("strike").with_payload::<String>().with_params::<Blow>(),
        strike,
    );
    let target = app.world_mut().spawn(());
    let good = Action::new("strike").with_payload("axe").with_target(target);
    assert_eq!(app.dispatch(good.clone().with_param("force", 2).with_param("forse", 9)), Ok(()));
    assert!(matches!(app.dispatch(good.clone().with_payload(1)), Err(ActionError::Invalid(_))));
    assert!(matches!(app.dispatch(good.with_param("force", "big")), Err(ActionError::Invalid(_))));
    assert_eq!(app.world().name(target), Some("axe 2"));
    assert_eq!(
        warnings(&app),
        [
            "action `strike` has no parameter `forse`; did you mean `force`?",
            "action `strike`, payload: expected a string, found 1",
            r#"action `strike`, params: expected a number, found "big" at `force`"#,
        ]
    );
    let spec = app.actions().find(|spec| spec.name() == "strike").unwrap();
    assert_eq!(spec.params()[0].name, "force");
}

#[test]
fn an_unknown_action_warns_once_with_the_nearest() {
    let (mut app, _) = app();
    app.add_system(Priority::GAME, raises(&["engine.quiet"]));
    ticks(&mut app, 3);
    assert_eq!(warnings(&app), ["unknown action `engine.quiet`; did you mean `engine.quit`?"]);
}

#[test]
fn actions_are_ignored_unless_playing_or_stepping() {
    let (mut app, _) = app();
    app.insert_resource(PlayState::Paused).add_action("ping", says("ping"));
    app.add_system(Priority::PROJECTION, raises(&["ping"]));
    assert_eq!(app.dispatch("ping"), Err(ActionError::NotPlaying));
    app.tick();
    assert_eq!(take_log(&mut app), [""; 0]);
    app.step();
    assert_eq!(take_log(&mut app), ["ping"]);
}

#[test]
fn a_chain_that_branches_for_ever_is_stopped_and_its_neighbours_run() {
    let (mut app, _) = app();
    app.add_system(Priority::GAME, raises(&["hen", "bystander"]))
        .add_action("hen", raises(&["egg", "egg"]))
        .add_action("egg", raises(&["hen", "hen"]))
        .add_action("bystander", says("bystander"));
    app.tick();
    assert_eq!(take_log(&mut app), ["bystander"]);
    let [warning] = &warnings(&app)[..] else { panic!("{:?}", warnings(&app)) };
    assert!(warning.ends_with("64 deep: `hen`, then `egg`, then `hen`"), "{warning}");
}

#[test]
fn a_loop_through_commands_is_stopped_too() {
    let (mut app, _) = app();
    app.add_action("again", |mut commands: Commands| {
        commands.run(raises(&["again"]));
    });
    app.add_action("fork", |mut commands: Commands| _ = commands.run(raises(&["fork", "fork"])));
    for (at, name) in ["again", "fork"].into_iter().enumerate() {
        app.dispatch(name).unwrap();
        assert!(warnings(&app)[at].contains(&format!("`{name}` and commands raise each other")));
    }
}

#[test]
fn a_systems_actions_cover_others_and_go_with_it() {
    let (mut app, _) = app();
    app.add_action("fire", says("plain"));
    app.add_system(Priority::GAME, (|| {}).named("turret").action("fire", says("turret")));
    app.dispatch("fire").unwrap();
    app.remove_system("turret");
    app.dispatch("fire").unwrap();
    assert!(app.remove_action("fire"));
    assert!(matches!(app.dispatch("fire"), Err(ActionError::Unknown(_))));
    assert_eq!(take_log(&mut app), ["turret", "plain"]);
}

#[test]
fn quitting_lets_the_tick_finish_and_runs_no_other() {
    let (mut app, clock) = app();
    app.add_system(Priority::GAME, raises(&["engine.quit"]))
        .add_system(Priority::AUDIO, logs("late"));
    app.start();
    app.poll();
    clock.advance(ms(90));
    app.poll();
    assert!(app.has_quit());
    assert_eq!(take_log(&mut app), ["late"]);
}
