//! A voice on the audio thread. kira's own streams need a thread each, which a browser lacks and
//! which would keep offline rendering from repeating, so this one decodes as it is asked for sound.

use std::convert::Infallible;
use std::f64::consts::FRAC_PI_2;

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};
use modoki_transform::math;

use super::feed::Feed;
use crate::voice::QUICK_FADE;
use crate::{AudioClip, Bus};

/// Gains change once a tick, and glide there with this time constant, in seconds.
const GLIDE: f64 = 0.005;

/// All that the game tells a playback.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Control {
    pub(crate) gains: [f32; 2],
    pub(crate) pitch: f64,
    pub(crate) is_mono: bool,
    pub(crate) is_looping: bool,
    pub(crate) is_paused: bool,
    /// Once it is to end: the seconds that it takes.
    pub(crate) fade_out: Option<f64>,
}

/// Dropping it fades the sound out quickly.
pub(crate) struct PlaybackHandle {
    pub(crate) bus: Bus,
    control: Control,
    writer: CommandWriter<Control>,
}

impl PlaybackHandle {
    pub(crate) fn set(&mut self, control: Control) {
        if std::mem::replace(&mut self.control, control) != control {
            self.writer.write(control);
        }
    }

    pub(crate) fn fade_out(mut self, seconds: f64) {
        self.set(Control { fade_out: Some(seconds), ..self.control });
    }

    pub(crate) fn ring_out(mut self) {
        self.set(Control { fade_out: Some(f64::INFINITY), is_looping: false, ..self.control });
    }
}

impl Drop for PlaybackHandle {
    fn drop(&mut self) {
        self.set(Control { fade_out: self.control.fade_out.or(Some(QUICK_FADE)), ..self.control });
    }
}

pub(super) struct Playback {
    control: Control,
    reader: CommandReader<Control>,
    feed: Feed,
    sample_rate: f64,
    /// The frames around the playhead, which is `fraction` past the second.
    window: [Frame; 4],
    fraction: f64,
    /// How many of the window's frames lie past the clip's end.
    overrun: u8,
    gains: [f32; 2],
    /// How far it has faded in, from 0 to 1.
    level: f64,
    fade_in: f64,
}

impl Playback {
    pub(super) fn new(
        bus: Bus,
        clip: &AudioClip,
        position: f64,
        fade_in: f64,
        control: Control,
    ) -> (Self, PlaybackHandle) {
        let (writer, reader) = command_writer_and_reader();
        let playback = Self {
            control,
            reader,
            feed: Feed::new(clip, position),
            sample_rate: clip.sample_rate.into(),
            window: [Frame::ZERO; 4],
            // So that the first frame is in place for the first sample.
            fraction: 3.0,
            overrun: 0,
            gains: control.gains,
            level: if fade_in > 0.0 { 0.0 } else { 1.0 },
            fade_in,
        };
        (playback, PlaybackHandle { bus, control, writer })
    }

    fn next_frame(&mut self, stride: f64) -> Frame {
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            let next =
                (self.overrun == 0).then(|| self.feed.next(self.control.is_looping)).flatten();
            self.overrun = self.overrun.saturating_add(next.is_none().into());
            let [_, a, b, c] = self.window;
            self.window = [a, b, c, next.unwrap_or_default()];
        }
        let [a, b, c, d] = self.window;
        let frame = interpolate_frame(a, b, c, d, self.fraction as f32);
        self.fraction += stride;
        if self.control.is_mono { frame.as_mono() } else { frame }
    }
}

impl Sound for Playback {
    fn on_start_processing(&mut self) {
        self.control = self.reader.read().unwrap_or(self.control);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let Control { gains, pitch, is_paused, fade_out, .. } = self.control;
        let rise = match fade_out {
            _ if is_paused => -dt / QUICK_FADE,
            Some(seconds) => -dt / seconds,
            None => dt / self.fade_in.max(QUICK_FADE),
        };
        let (stride, glide) = (self.sample_rate * pitch * dt, (dt / GLIDE).min(1.0) as f32);
        for slot in out {
            self.level = (self.level + rise).clamp(0.0, 1.0);
            if self.level == 0.0 && rise < 0.0 {
                *slot = Frame::ZERO;
                continue;
            }
            for (gain, target) in self.gains.iter_mut().zip(gains) {
                *gain = if (target - *gain).abs() < 1e-4 {
                    target
                } else {
                    *gain + (target - *gain) * glide
                };
            }
            // At equal power, so that a crossfade has no dip.
            let fade =
                if self.level < 1.0 { math::sin(self.level * FRAC_PI_2) as f32 } else { 1.0 };
            let frame = self.next_frame(stride) * fade;
            *slot = Frame::new(frame.left * self.gains[0], frame.right * self.gains[1]);
        }
    }

    fn finished(&self) -> bool {
        self.overrun >= 4 || (self.control.fade_out.is_some() && self.level == 0.0)
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
