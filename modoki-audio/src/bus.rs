use modoki_ecs::{FieldValue, Setters};

/// A group of sounds that share a volume.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// What the others feed. A sound on it has no other volume.
    Master,
    /// Music.
    Music,
    /// Effects. This is the default.
    #[default]
    Sfx,
    /// Menus and buttons.
    Ui,
}

impl Bus {
    pub(crate) const ALL: [Self; 4] = [Self::Master, Self::Music, Self::Sfx, Self::Ui];
}

/// The player's volumes, from 0 to 100, as the store `audio`. A slider binds one by its name.
#[derive(FieldValue, Setters, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volumes {
    /// Of everything.
    #[field(name = "audioMaster", range = 0.0..=100.0)]
    pub master: f64,
    /// Of the bus `music`.
    #[field(name = "audioMusic", range = 0.0..=100.0)]
    pub music: f64,
    /// Of the bus `sfx`.
    #[field(name = "audioSfx", range = 0.0..=100.0)]
    pub sfx: f64,
    /// Of the bus `ui`.
    #[field(name = "audioUi", range = 0.0..=100.0)]
    pub ui: f64,
    /// Silences everything, and leaves the volumes as they are.
    #[field(name = "audioMuted")]
    pub is_muted: bool,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 100.0, music: 100.0, sfx: 100.0, ui: 100.0, is_muted: false }
    }
}

impl Volumes {
    /// The volume of a bus, kept within 0 to 100.
    pub fn get(mut self, bus: Bus) -> f64 {
        percent(*self.field(bus))
    }

    /// Sets the volume of a bus, within 0 to 100.
    pub fn set(&mut self, bus: Bus, volume: f64) {
        *self.field(bus) = percent(volume);
    }

    fn field(&mut self, bus: Bus) -> &mut f64 {
        match bus {
            Bus::Master => &mut self.master,
            Bus::Music => &mut self.music,
            Bus::Sfx => &mut self.sfx,
            Bus::Ui => &mut self.ui,
        }
    }
}

fn percent(volume: f64) -> f64 {
    if volume > 0.0 { volume.min(100.0) } else { 0.0 }
}
