//! Effects and the tune, all in F major.

use crate::Asset;
use crate::synth::{Timbre, Track, Voice, pitch};

const BELL: Voice = Voice::new(Timbre::Bell).decay(0.22).release(0.4);
const MARIMBA: Voice = Voice::new(Timbre::Marimba).decay(0.16).release(0.25);
const FLUTE: Voice = Voice::new(Timbre::Triangle).attack(0.03).release(0.15).vibrato(0.15);
const PLUCK: Voice = Voice::new(Timbre::Pluck).decay(0.35).release(0.12);
const PAD: Voice = Voice::new(Timbre::Pad).attack(0.35).release(0.6);
const SINE: Voice = Voice::new(Timbre::Sine);
const NOISE: Voice = Voice::new(Timbre::Noise);

pub(super) fn all() -> Vec<Asset> {
    let once = Track::once;
    let knock = once().note(MARIMBA.decay(0.035), 0.0, 0.05, pitch("C4")).note(
        NOISE.decay(0.012),
        0.0,
        0.04,
        1_500.0,
    );
    let won = once().play(BELL, 0.11, "F5 A5 C6 F6 - C6 F6+A6 - - -").play(
        PLUCK.gain(0.7),
        0.11,
        "F3 - - A3+C4 - - F3+C4+F4 - - -",
    );
    let lost =
        once().play(FLUTE.decay(0.7), 0.24, "A4 G4 E4 D4 - -").play(PLUCK, 0.24, "F3 - A2 D3 - -");
    vec![
        ("sounds/click.wav", once().play(MARIMBA.decay(0.04), 0.04, "C5 F5").wav(0.4)),
        (
            "sounds/jump.wav",
            once().note(SINE.decay(0.08).slide(12.0), 0.0, 0.13, pitch("C4")).wav(0.4),
        ),
        ("sounds/knock.wav", knock.wav(0.6)),
        (
            "sounds/spring.wav",
            once()
                .note(
                    FLUTE.attack(0.004).decay(0.2).slide(22.0).vibrato(1.5),
                    0.0,
                    0.35,
                    pitch("F3"),
                )
                .wav(0.55),
        ),
        ("sounds/gem.wav", once().play(BELL.decay(0.12), 0.06, "C6 F6").echo(0.11, 0.25).wav(0.45)),
        (
            "sounds/checkpoint.wav",
            once().play(MARIMBA, 0.08, "F4 A4 C5 F5+A5").echo(0.16, 0.25).wav(0.55),
        ),
        (
            "sounds/fall.wav",
            once().note(FLUTE.decay(0.4).slide(-20.0), 0.0, 0.7, pitch("C6")).wav(0.4),
        ),
        (
            "sounds/tick.wav",
            once().play(Voice::new(Timbre::Square).decay(0.04), 0.07, "C5").wav(0.25),
        ),
        ("sounds/go.wav", once().play(BELL, 0.12, "C5 F5+A5+C6 -").wav(0.5)),
        ("sounds/won.wav", won.echo(0.22, 0.25).wav(0.7)),
        ("sounds/lost.wav", lost.wav(0.55)),
        (
            "sounds/roll.wav",
            Track::looped(1.0).play(NOISE.attack(0.25).release(0.35), 0.25, "D3+A3").wav(0.5),
        ),
        ("sounds/tune.wav", tune().wav(0.6)),
    ]
}

/// Eight bars at 100 beats a minute.
fn tune() -> Track {
    const EIGHTH: f64 = 0.3;
    let melody = "A4 . C5 F5 . E5 C5 . | G4 . C5 E5 . D5 C5 . | F4 . A4 D5 . E5 F5 A5 | G5 - F5 D5 - . . . | \
                  A4 . C5 F5 . G5 A5 . | G5 . E5 C5 . D5 E5 . | F5 . D5 Bb4 . C5 D5 F5 | E5 - G5 C5 - . . .";
    let flute =
        ". . . . | A5 - G5 - | F5 - - . | . . . . | C6 - - - | C6 - G5 - | Bb5 - A5 - | G5 - - .";
    let chords = "F3+A3+C4 E3+G3+C4 F3+A3+D4 F3+Bb3+D4 F3+A3+C4 E3+A3+C4 F3+Bb3+D4 E3+G3+C4";
    let bass = "F2 - . F2 C3 - F2 . | C2 - . C3 G2 - E2 . | D2 - . D3 A2 - D2 . | Bb2 - . Bb2 F2 - G2 . | \
                F2 - . F2 C3 - F2 . | A2 - . A2 E2 - A2 . | Bb2 - . Bb2 F2 - Bb2 . | C3 - . C3 G2 - E2 .";
    Track::looped(64.0 * EIGHTH)
        .play(MARIMBA, EIGHTH, melody)
        .play(FLUTE.gain(0.13), 2.0 * EIGHTH, flute)
        .echo(1.5 * EIGHTH, 0.3)
        .play(PAD.gain(0.16), 8.0 * EIGHTH, chords)
        .play(PLUCK.gain(0.8), EIGHTH, bass)
        .play(SINE.gain(0.5).decay(0.06).slide(-30.0), EIGHTH, "A2 . . . A2 . . .")
        .play(NOISE.gain(0.16).attack(0.012).decay(0.025), EIGHTH, ". A8 E7 A8 . A8 E7 A8")
}
