//! A small synthesiser: voices play notes into a track, which becomes a WAV file.
//!
//! ```ignore
//! let bell = Voice::new(Timbre::Bell).decay(0.3);
//! let wav = Track::once().play(bell, 0.08, "C5 E5 G5+C6 -").echo(0.12, 0.3).wav(0.6);
//! ```

use std::f64::consts::TAU;

/// Samples a second.
const RATE: f64 = 22_050.0;

/// What a voice sounds like. The bright ones are sums of harmonics, so none aliases.
#[derive(Clone, Copy)]
pub(crate) enum Timbre {
    /// Pure. With a falling slide, a kick drum.
    Sine,
    /// Soft and hollow, for a bass or a flute.
    Triangle,
    /// Reedy, like an old console.
    Square,
    /// A string, whose upper harmonics die first.
    Pluck,
    /// Struck glass.
    Bell,
    /// Struck wood.
    Marimba,
    /// Two detuned saws with the edge taken off, for chords.
    Pad,
    /// A band of noise around the note's pitch: a rumble at 100 Hz, a cymbal at 7,000.
    Noise,
}

/// A timbre with its envelope. Times are in seconds.
#[derive(Clone, Copy)]
pub(crate) struct Voice {
    timbre: Timbre,
    gain: f64,
    attack: f64,
    decay: f64,
    release: f64,
    slide: f64,
    vibrato: f64,
}

impl Voice {
    /// A voice that starts at once and holds its level until the note ends.
    pub(crate) const fn new(timbre: Timbre) -> Self {
        Self {
            timbre,
            gain: 1.0,
            attack: 0.004,
            decay: f64::INFINITY,
            release: 0.05,
            slide: 0.0,
            vibrato: 0.0,
        }
    }

    /// Loudness against the track's other voices.
    pub(crate) const fn gain(self, gain: f64) -> Self {
        Self { gain, ..self }
    }

    /// How long a note takes to swell.
    pub(crate) const fn attack(self, attack: f64) -> Self {
        Self { attack, ..self }
    }

    /// How long a note takes to fade to about a third.
    pub(crate) const fn decay(self, decay: f64) -> Self {
        Self { decay, ..self }
    }

    /// How long a note rings on after its end.
    pub(crate) const fn release(self, release: f64) -> Self {
        Self { release, ..self }
    }

    /// How many semitones the pitch glides over a note's length.
    pub(crate) const fn slide(self, slide: f64) -> Self {
        Self { slide, ..self }
    }

    /// How many semitones the pitch wavers by.
    pub(crate) const fn vibrato(self, vibrato: f64) -> Self {
        Self { vibrato, ..self }
    }

    fn level(&self, time: f64, length: f64) -> f64 {
        let swell = (time / self.attack).min(1.0);
        let ring = (1.0 - (time - length) / self.release).clamp(0.0, 1.0);
        self.gain * swell * libm::exp(-time / self.decay) * ring * ring
    }
}

/// Sound being mixed.
pub(crate) struct Track {
    samples: Vec<f64>,
    loops: bool,
}

impl Track {
    /// A track that is as long as what is played into it.
    pub(crate) fn once() -> Self {
        Self { samples: Vec::new(), loops: false }
    }

    /// A track of a fixed length. Whatever rings past its end wraps to its start, so it loops without a seam.
    pub(crate) fn looped(seconds: f64) -> Self {
        Self { samples: vec![0.0; samples_in(seconds)], loops: true }
    }

    /// Plays one note from `start` for `length` seconds.
    pub(crate) fn note(mut self, voice: Voice, start: f64, length: f64, hertz: f64) -> Self {
        let first = samples_in(start);
        let mut noise = Noise::new(first);
        let mut phase = 0.0;
        for index in 0..samples_in(length + voice.release) {
            let time = index as f64 / RATE;
            let waver = voice.vibrato * (time * 4.0).min(1.0) * libm::sin(TAU * 5.5 * time);
            let hertz = hertz * libm::exp2((voice.slide * (time / length).min(1.0) + waver) / 12.0);
            let wave = wave(voice.timbre, phase, hertz, time, &mut noise);
            self.add(first + index, wave * voice.level(time, length));
            phase += TAU * hertz / RATE;
        }
        self
    }

    /// Plays a score from the track's start, one word every `step` seconds. In a loop it repeats to fill the track.
    ///
    /// A word is a note (`C4`, `F#3`, `Bb5`), a chord (`C4+E4+G4`), `-` to hold the last one, or `.` to rest.
    /// `|` marks a bar and takes no time.
    pub(crate) fn play(mut self, voice: Voice, step: f64, score: &str) -> Self {
        let words: Vec<&str> = score.split_whitespace().filter(|word| *word != "|").collect();
        let steps = if self.loops {
            (self.samples.len() as f64 / RATE / step).round() as usize
        } else {
            words.len()
        };
        assert!(
            steps.is_multiple_of(words.len()),
            "{} words do not fill {steps} steps: {score}",
            words.len()
        );
        for index in 0..steps {
            let at = index % words.len();
            let held = words[at + 1..].iter().take_while(|word| **word == "-").count();
            for name in words[at].split('+').filter(|name| !matches!(*name, "-" | ".")) {
                self = self.note(voice, index as f64 * step, (held + 1) as f64 * step, pitch(name));
            }
        }
        self
    }

    /// Repeats all that was played so far every `delay` seconds, each time duller and scaled by `feedback`.
    pub(crate) fn echo(mut self, delay: f64, feedback: f64) -> Self {
        assert!((0.0..1.0).contains(&feedback), "an echo with a feedback of {feedback} never dies");
        let mut repeat = self.samples.clone();
        let (mut offset, mut level) = (0, feedback);
        while level > 0.02 {
            offset += samples_in(delay);
            let mut dulled = if self.loops { repeat.last().copied().unwrap_or(0.0) } else { 0.0 };
            for (index, sample) in repeat.iter_mut().enumerate() {
                dulled += (*sample - dulled) * 0.5;
                *sample = dulled;
                self.add(offset + index, dulled * level);
            }
            level *= feedback;
        }
        self
    }

    /// The track as a 16-bit mono WAV file whose loudest sample is `peak`, from 0 to 1.
    pub(crate) fn wav(self, peak: f64) -> Vec<u8> {
        let loudest = self
            .samples
            .iter()
            .fold(f64::MIN_POSITIVE, |loudest, sample| loudest.max(sample.abs()));
        let mut samples: Vec<i16> = self
            .samples
            .iter()
            .map(|sample| (sample / loudest * peak * 32_767.0).round() as i16)
            .collect();
        if !self.loops {
            // An inaudible tail only costs bytes.
            samples.truncate(
                samples.iter().rposition(|sample| sample.abs() > 24).map_or(0, |last| last + 1),
            );
        }
        let (bytes, rate) = (samples.len() as u32 * 2, RATE as u32);
        let mut file = Vec::new();
        file.extend(b"RIFF");
        file.extend((36 + bytes).to_le_bytes());
        file.extend(b"WAVEfmt ");
        file.extend(16_u32.to_le_bytes());
        file.extend([1_u16, 1].map(u16::to_le_bytes).as_flattened()); // PCM, one channel
        file.extend([rate, rate * 2].map(u32::to_le_bytes).as_flattened());
        file.extend([2_u16, 16].map(u16::to_le_bytes).as_flattened()); // bytes and bits a sample
        file.extend(b"data");
        file.extend(bytes.to_le_bytes());
        file.extend(samples.into_iter().flat_map(i16::to_le_bytes));
        file
    }

    fn add(&mut self, index: usize, value: f64) {
        if !self.loops && index >= self.samples.len() {
            self.samples.resize(index + 1, 0.0);
        }
        let length = self.samples.len();
        self.samples[index % length] += value;
    }
}

/// The frequency of a note such as `A4` (440 Hz), `F#3` or `Bb5`.
pub(crate) fn pitch(name: &str) -> f64 {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter @ b'A'..=b'G', octave @ b'0'..=b'8'] => (letter, 0, octave),
        [letter @ b'A'..=b'G', b'#', octave @ b'0'..=b'8'] => (letter, 1, octave),
        [letter @ b'A'..=b'G', b'b', octave @ b'0'..=b'8'] => (letter, -1, octave),
        _ => panic!("{name} is not a note"),
    };
    let from_a4 = [0, 2, -9, -7, -5, -4, -2][usize::from(letter - b'A')]
        + accidental
        + 12 * (i32::from(octave - b'0') - 4);
    440.0 * libm::exp2(f64::from(from_a4) / 12.0)
}

fn samples_in(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

fn wave(timbre: Timbre, phase: f64, hertz: f64, time: f64, noise: &mut Noise) -> f64 {
    // Partials fade out before half the sample rate, where they would fold back out of tune.
    let partial = |ratio: f64| {
        libm::sin(phase * ratio) * ((9_000.0 - hertz * ratio) / 2_000.0).clamp(0.0, 1.0)
    };
    let dying = |rate: f64| libm::exp(-time * rate);
    let sum = |harmonics: &[f64], term: &dyn Fn(f64) -> f64| {
        harmonics.iter().map(|n| term(*n)).sum::<f64>()
    };
    match timbre {
        Timbre::Sine => partial(1.0),
        Timbre::Triangle => {
            partial(1.0) - partial(3.0) / 9.0 + partial(5.0) / 25.0 - partial(7.0) / 49.0
        }
        Timbre::Square => sum(&[1.0, 3.0, 5.0, 7.0, 9.0], &|n| partial(n) / n * (1.0 - n / 14.0)),
        Timbre::Pluck => {
            sum(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &|n| partial(n) / n * dying(4.0 * (n - 1.0))) * 0.7
        }
        Timbre::Bell => {
            0.7 * partial(1.0)
                + 0.25 * partial(2.0) * dying(3.0)
                + 0.15 * partial(3.01) * dying(7.0)
                + 0.1 * partial(5.4) * dying(18.0)
        }
        Timbre::Marimba => {
            partial(1.0) + 0.35 * partial(4.0) * dying(22.0) + 0.1 * partial(9.9) * dying(60.0)
        }
        Timbre::Pad => {
            sum(&[1.0, 2.0, 3.0, 4.0], &|n| (partial(n * 0.997) + partial(n * 1.003)) / (n * n + n))
        }
        Timbre::Noise => noise.next(hertz),
    }
}

/// White noise through a band-pass filter.
struct Noise {
    random: u64,
    band: f64,
    low: f64,
}

impl Noise {
    fn new(seed: usize) -> Self {
        Self { random: seed as u64, band: 0.0, low: 0.0 }
    }

    fn next(&mut self, hertz: f64) -> f64 {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        let white = (self.random >> 40) as f64 / f64::from(1 << 23) - 1.0;
        // A trapezoidal state-variable filter, which is stable at any pitch.
        let cutoff = libm::tan(TAU / 2.0 * hertz.min(10_000.0) / RATE);
        let band = (self.band + cutoff * (white - self.low)) / (1.0 + cutoff * (cutoff + 1.0));
        let low = self.low + cutoff * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        // A narrower band holds less energy.
        band / cutoff.min(1.0).sqrt()
    }
}
