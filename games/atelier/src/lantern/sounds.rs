//! Effects and the tune, all in D minor.

use crate::Asset;
use crate::synth::{Timbre, Track, Voice, pitch};

const BELL: Voice = Voice::new(Timbre::Bell).decay(0.2).release(0.3);
const HARP: Voice = Voice::new(Timbre::Pluck).decay(0.3).release(0.25);
const FLUTE: Voice = Voice::new(Timbre::Triangle).attack(0.03).release(0.12).vibrato(0.15);
const BLIP: Voice = Voice::new(Timbre::Triangle).decay(0.08);
const NOISE: Voice = Voice::new(Timbre::Noise);

pub(super) fn all() -> Vec<Asset> {
    let once = Track::once;
    let glide = |voice: Voice, semitones, seconds, note| {
        once().note(voice.slide(semitones), 0.0, seconds, pitch(note))
    };
    let hiss = |decay| NOISE.decay(decay).gain(0.5);
    let splash = once().note(NOISE.attack(0.02).decay(0.12).slide(-14.0), 0.0, 0.4, 2_400.0);
    let beacon = once().play(BELL, 0.1, "D5 F5 A5 D6 - C6 D6+F#6 - - -");
    vec![
        ("sounds/click.wav", once().play(HARP.decay(0.04).release(0.05), 0.04, "A4 D5").wav(0.35)),
        ("sounds/jump.wav", glide(BLIP, 10.0, 0.12, "D4").wav(0.3)),
        ("sounds/land.wav", once().note(NOISE.decay(0.025), 0.0, 0.06, 300.0).wav(0.22)),
        ("sounds/firefly.wav", once().play(BELL.decay(0.1), 0.055, "A5 D6").wav(0.35)),
        ("sounds/heart.wav", once().play(BELL.decay(0.12), 0.07, "F5 A5 C6 F6").wav(0.45)),
        ("sounds/spring.wav", glide(BLIP.decay(0.16).vibrato(1.5), 21.0, 0.3, "D3").wav(0.5)),
        (
            "sounds/stomp.wav",
            glide(BLIP, -16.0, 0.14, "A4").note(hiss(0.03), 0.0, 0.1, 1_200.0).wav(0.55),
        ),
        (
            "sounds/hurt.wav",
            glide(Voice::new(Timbre::Square).decay(0.12), -11.0, 0.25, "F4")
                .note(hiss(0.05), 0.0, 0.15, 700.0)
                .wav(0.45),
        ),
        ("sounds/splash.wav", splash.wav(0.45)),
        ("sounds/lamp.wav", once().play(HARP, 0.07, "D4 A4 D5 F5+A5").wav(0.5)),
        ("sounds/beacon.wav", beacon.play(HARP, 0.1, "D3 - - A3 - - D3+A3+F#4 - - -").wav(0.6)),
        ("sounds/lost.wav", once().play(FLUTE.decay(0.6), 0.17, ". A4 F4 E4 D4 -").wav(0.45)),
        ("sounds/tune.wav", tune().wav(0.55)),
    ]
}

/// A waltz of twelve bars.
fn tune() -> Track {
    const EIGHTH: f64 = 0.2;
    let melody = "A4 - D5 - E5 - | F5 - - E5 D5 - | D5 - F5 - Bb5 - | A5 - - - - . | \
                  G5 - - F5 E5 - | F5 - D5 - A4 - | Bb4 - D5 - G5 F5 | E5 - - - - . | \
                  F5 - - G5 A5 - | G5 - E5 - C5 - | D5 - F5 - E5 C#5 | D5 - - - . .";
    let harp = "D3 A3 D4 F4 D4 A3 | D3 A3 D4 F4 D4 A3 | Bb2 F3 Bb3 D4 Bb3 F3 | F3 A3 C4 F4 C4 A3 | \
                C3 G3 C4 E4 C4 G3 | D3 A3 D4 F4 D4 A3 | G2 G3 Bb3 D4 Bb3 G3 | A2 E3 A3 C#4 A3 E3 | \
                F3 A3 C4 F4 C4 A3 | C3 G3 C4 E4 C4 G3 | Bb2 F3 D4 A2 E3 C#4 | D3 A3 D4 F4 D4 A3";
    Track::looped(72.0 * EIGHTH)
        .play(FLUTE.gain(0.5).decay(1.2), EIGHTH, melody)
        .play(BELL.gain(0.35), EIGHTH, melody)
        .play(HARP.gain(0.55), EIGHTH, harp)
        .echo(1.5 * EIGHTH, 0.3)
        .play(NOISE.decay(0.02).gain(0.07), EIGHTH, ". . A8 . A8 .")
}
