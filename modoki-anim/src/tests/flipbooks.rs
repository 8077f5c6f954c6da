use modoki_paint::{Renderable2D, Sprite};

use super::*;
use crate::{Flipbook, FlipbookMode, Flipbooks, SpriteAnimator};

const FRAMES: [Sprite; 3] = [Sprite::Circle, Sprite::Square, Sprite::Triangle];

fn frog(rig: &mut Rig, set: AssetRef<Flipbooks>) -> Entity {
    rig.world().spawn((Named::new("Frog"), Renderable2D::default(), SpriteAnimator::new(set)))
}

/// The index of the frame after each tick.
fn shown(rig: &mut Rig, frog: Entity, ticks: usize) -> String {
    let next = |_| {
        let sprite = &rig.tick(1).get::<Renderable2D>(frog).sprite;
        FRAMES.iter().position(|it| it == sprite).map_or("-".into(), |at| at.to_string())
    };
    (0..ticks).map(next).collect()
}

#[test]
fn each_mode_shows_its_frames_and_a_finite_one_ends() {
    for (mode, cycles, expected, end) in [
        (FlipbookMode::Loop, 0, "0120120120", None),
        (FlipbookMode::Loop, 2, "0120122222", Some(7)),
        (FlipbookMode::Once, 5, "0122222222", Some(4)),
        (FlipbookMode::PingPong, 0, "0121012101", None),
        (FlipbookMode::PingPong, 1, "0121000000", Some(5)),
    ] {
        let mut rig = Rig::new();
        let clip = Flipbook::new(FRAMES, 10.0).with_mode(mode).with_cycles(cycles);
        let set = rig.add(Flipbooks::default().with_clip("hop", clip));
        let frog = frog(&mut rig, set);
        assert_eq!(shown(&mut rig, frog, 10), expected);
        assert_eq!(rig.get::<SpriteAnimator>(frog).playing, end.is_none());
        assert_eq!(
            rig.journal("@anim-finish", "clip"),
            Vec::from_iter(end.map(|at| (at, "hop".into())))
        );
    }
}

#[test]
fn a_written_file_reads_back_in_order_and_code_can_assign_it() {
    let set = Flipbooks::default()
        .with_clip("walk", Flipbook::new(FRAMES, 5.0))
        .with_clip("die", Flipbook::new([Sprite::Triangle], 12.0).with_mode(FlipbookMode::PingPong))
        .with_clip("empty", Flipbook::default());
    let text = String::from_utf8(set.to_bytes(Guid::derive("frog"))).unwrap();
    assert!(text.contains("\n      \"fps\": 5\n") && !text.contains("cycles"), "{text}");
    let mut rig = Rig::with_files(&[("frog.spriteanim.json", &text)]);
    let file = AssetRef::new(Guid::derive("frog"));
    let frog = frog(&mut rig, file.clone());
    assert_eq!(shown(&mut rig, frog, 4), "-001", "the file comes in the next tick");
    assert_eq!(rig.world().resource::<Assets>().unwrap().get(&file), Some(&set));

    let play = |clip| Action::new("engine.playClip").with_target(frog).with_payload(clip);
    rig.app.dispatch(play("die")).unwrap();
    assert_eq!(shown(&mut rig, frog, 2), "22");
    rig.app.dispatch(play("empty")).unwrap();
    assert_eq!(shown(&mut rig, frog, 1), "2");
    rig.app.dispatch(play("walk")).unwrap();
    rig.tick(2).world().set_active(frog, false).unwrap();
    rig.tick(9).world().set_active(frog, true).unwrap();
    assert_eq!(shown(&mut rig, frog, 3), "112");
    rig.assert_steady_ticks_allocate_nothing();
    rig.assert_warnings(&[]);
}

#[test]
fn bad_clips_and_animators_warn_and_the_rest_plays() {
    let text = r#"{ "clips": { "a": { "fps": 0 }, "b": { "frames": ["hop.png"] }, "c": { "mode": "lop" },
        "hop": { "frames": ["square"], "fsp": 3 } } }"#;
    let mut rig = Rig::with_files(&[("frog.spriteanim.json", text)]);
    let file = rig.file("frog.spriteanim.json");
    let frog = frog(&mut rig, file.clone());
    rig.world().spawn((Named::new("Ghost"), SpriteAnimator::new(file)));
    assert_eq!(shown(&mut rig, frog, 2), "-1");
    rig.edit::<SpriteAnimator>(frog).play("hpo");
    rig.tick(2).assert_warnings(&[
        "`clips.a` is left out: `fps` is 0",
        "never its path",
        "did you mean `loop`?",
        "`clips.hop.fsp`",
        r#"entity "Ghost": SpriteAnimator needs a Renderable2D"#,
        r#"entity "Frog": SpriteAnimator has no clip `hpo`; did you mean `hop`?"#,
    ]);
}
