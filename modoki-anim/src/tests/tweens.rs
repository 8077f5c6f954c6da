use modoki_scene::mark_persistent;

use super::*;
use crate::{Ease, Tween, TweenFinished, TweenId, Tweens};

fn x(pose: &mut Transform) -> &mut f64 {
    &mut pose.position.x
}

fn start(tween: Tween) -> (Rig, Entity, TweenId) {
    let mut rig = Rig::new();
    let coin = rig.world().spawn((Named::new("Coin"), Transform::default(), Lamp::default()));
    let id = rig.world().resource_or_default::<Tweens>().start(coin, tween);
    (rig, coin, id)
}

fn xs<const N: usize>(tween: Tween) -> [f64; N] {
    let (mut rig, coin, _) = start(tween);
    rig.xs(coin)
}

#[test]
fn a_chain_loses_no_time_between_its_links() {
    let chain = Tween::to(x, 15.0, 0.15).then(Tween::by(x, -20.0, 0.2)).delay(0.1);
    assert_eq!(xs(chain), [0.0, 10.0, 10.0, 0.0, -5.0, -5.0]);
}

#[test]
fn an_easing_goes_to_the_changes_that_have_none() {
    let first = Tween::from_to(x, 4.0, 8.0, 0.2).ease(Ease::QuadIn);
    assert_eq!(xs(first.then(Tween::by(x, 4.0, 0.2)).ease(Ease::QuadOut)), [5.0, 8.0, 11.0, 12.0]);
}

#[test]
fn repeats_start_over_or_add_up_and_a_yoyo_returns() {
    assert_eq!(xs(Tween::to(x, 4.0, 0.2).repeat(2)), [2.0, 0.0, 2.0, 4.0, 4.0]);
    assert_eq!(xs(Tween::by(x, 4.0, 0.2).repeat(2)), [2.0, 4.0, 6.0, 8.0, 8.0]);
    let stairs = Tween::by(x, 4.0, 0.2).repeat(2);
    assert_eq!(xs(stairs.yoyo()), [2.0, 4.0, 6.0, 8.0, 6.0, 4.0, 2.0, 0.0, 0.0]);
    let there = Tween::by(x, 4.0, 0.2).then(Tween::to(x, 10.0, 0.1));
    assert_eq!(xs(there.yoyo().forever()), [2.0, 4.0, 10.0, 4.0, 2.0, 0.0, 2.0, 4.0, 10.0]);
    assert_eq!(xs(Tween::by(x, 1.0, 0.0).forever()), [1.0, 2.0]);
    assert_eq!(xs(Tween::by(x, 1.0, 0.1).repeat(0)), [0.0]);
}

#[test]
fn fields_by_name_run_side_by_side_and_the_end_is_announced() {
    let fade = Tween::field("Lamp", "color", Color::rgb(0x808080), 0.2)
        .with(Tween::field("Lamp", "watts", 9, 0.4))
        .with(Tween::field("Lamp", "isLit", true, 0.2));
    let (mut rig, coin, id) = start(fade.then_raise("a").then_despawn());
    let half = Lamp { color: Color::rgb(0x404040), watts: 2, ..Lamp::default() };
    assert_eq!(*rig.tick(1).get::<Lamp>(coin), half);
    assert!(rig.tick(2).get::<Lamp>(coin).is_lit);
    assert_eq!(rig.tick(2).world().events::<TweenFinished>(), [TweenFinished { id, entity: coin }]);
    assert_eq!(rig.world().resource_or_default::<Heard>().0[0].1.target, Some(coin));
    assert!(rig.heard() == "a@4" && !rig.world().contains(coin));
    assert!(!rig.world().resource_or_default::<Tweens>().is_running(id));
}

#[test]
fn it_waits_while_inactive_and_only_an_unscaled_one_runs_in_a_pause() {
    let (mut rig, coin, id) = start(Tween::to(x, 10.0, 1.0));
    rig.tick(1).world().set_active(coin, false).unwrap();
    rig.tick(3).world().set_active(coin, true).unwrap();
    rig.set_time_scale(0.0);
    assert_eq!(rig.xs(coin), [1.0]);
    let mut tweens = rig.world().resource_or_default::<Tweens>();
    let second = tweens.replace(coin, Tween::to(x, 5.0, 0.4).unscaled());
    assert!(!tweens.is_running(id) && tweens.is_tweening(coin));
    assert_eq!(rig.xs(coin), [2.0, 3.0]);
    assert!(rig.world().resource_or_default::<Tweens>().cancel(second));
    assert_eq!(rig.xs(coin), [3.0]);
}

#[test]
fn a_custom_one_may_start_another() {
    let relay = Tween::custom(0.0, |world, entity, _| {
        world.resource_or_default::<Tweens>().replace(entity, Tween::to(x, 1.0, 0.1));
    });
    assert_eq!(xs(relay.forever()), [0.0, 1.0]);
}

#[test]
fn one_that_cannot_run_warns_by_name_and_writes_nothing() {
    let (mut rig, coin, _) = start(Tween::to(x, f64::NAN, 1.0));
    for tween in [
        Tween::to(x, 1.0, f64::NAN),
        Tween::field("Transform", "xx", 1.0, 1.0),
        Tween::to(|spin: &mut modoki_frame::Rotate3D| &mut spin.speed, 1.0, 1.0),
    ] {
        rig.world().resource_or_default::<Tweens>().start(coin, tween);
    }
    assert_eq!(rig.xs(coin), [0.0, 0.0]);
    rig.assert_warnings(&[
        r#"entity "Coin": a tween is stopped: its start or its end is not finite"#,
        "its length is NaN",
        "unknown field `Transform.xx`",
        "it has no Rotate3D",
    ]);
}

#[test]
fn only_that_of_a_persistent_entity_crosses_a_swap() {
    let (mut rig, coin, _) = start(Tween::to(x, 10.0, 1.0));
    let mortal = rig.world().spawn(Transform::default());
    let doomed = rig.world().resource_or_default::<Tweens>().start(mortal, Tween::wait(9.0));
    mark_persistent(rig.world(), coin).unwrap();
    rig.tick(2).swap_scene();
    let coin = rig.tick(1).world().find_by_name("Coin").unwrap();
    assert_eq!(rig.xs(coin), [4.0]);
    assert!(!rig.world().resource_or_default::<Tweens>().is_running(doomed));
}

#[test]
fn steady_ticks_allocate_nothing() {
    let both = Tween::move_by([1.0; 3], 0.3).with(Tween::field("Lamp", "color", Color::WHITE, 0.5));
    start(both.yoyo().forever()).0.assert_steady_ticks_allocate_nothing();
}

#[test]
fn a_rotation_makes_whole_turns() {
    let (mut rig, coin, _) = start(Tween::rotate_to([0.0, 0.0, 20.0], 0.2));
    assert_eq!(rig.tick(1).get::<Transform>(coin).rotation.z, 10.0);
    assert_eq!(rig.tick(1).get::<Transform>(coin).rotation.z, 20.0);
}
