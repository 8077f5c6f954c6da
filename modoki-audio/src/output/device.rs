use std::fmt;

use kira::backend::cpal::CpalBackend;
use kira::{AudioManager, AudioManagerSettings};

use super::Mixer;

/// Why there is no sound. The game can run on without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceError(String);

impl fmt::Display for DeviceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no output device for sound could be opened ({})", self.0)
    }
}

impl std::error::Error for DeviceError {}

impl Mixer {
    pub(crate) fn on_default_device() -> Result<Self, DeviceError> {
        // ALSA would print a page of its own about a missing card.
        #[cfg(target_os = "linux")]
        let _swallowed = alsa::Output::local_error_handler();
        let manager = AudioManager::<CpalBackend>::new(AudioManagerSettings::default());
        manager.map(Self::new).map_err(|error| DeviceError(error.to_string()))
    }
}
