use std::convert::Infallible;
use std::fmt;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use super::Mixer;

/// Gives the samples that a device would get, as fast as they are asked for. See
/// [`Audio::render_offline`](crate::Audio::render_offline).
pub struct OfflineOutput {
    renderer: Renderer,
    sample_rate: u32,
    /// The fraction of a frame that earlier calls have been short by.
    owed: f64,
}

impl OfflineOutput {
    /// The next `seconds` of sound, as pairs of a left and a right sample from -1 to 1. To stay in
    /// time with the game, render a step after each tick.
    pub fn render(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        self.owed += seconds.max(0.0) * f64::from(self.sample_rate);
        let mut frames = vec![[0.0; 2]; self.owed.round() as usize];
        self.owed -= frames.len() as f64;
        self.renderer.on_start_processing();
        self.renderer.process(frames.as_flattened_mut(), 2);
        frames
    }
}

impl fmt::Debug for OfflineOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OfflineOutput").field("sample_rate", &self.sample_rate).finish()
    }
}

/// Holds the renderer until it is taken.
struct NoDevice(Option<Renderer>);

impl Backend for NoDevice {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Mixer {
    pub(crate) fn offline(sample_rate: u32) -> (Self, OfflineOutput) {
        let sample_rate = sample_rate.max(1);
        let settings = AudioManagerSettings { backend_settings: sample_rate, ..Default::default() };
        let Ok(mut manager) = AudioManager::<NoDevice>::new(settings);
        let renderer = manager.backend_mut().0.take().expect("a manager starts its backend");
        (Self::new(manager), OfflineOutput { renderer, sample_rate, owed: 0.0 })
    }
}
