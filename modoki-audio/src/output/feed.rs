use std::sync::Arc;

use kira::Frame;

use crate::AudioClip;
use crate::clip::Samples;
use crate::decoder::Decoder;

/// Gives a clip's frames in order.
pub(super) enum Feed {
    Decoded { frames: Arc<[Frame]>, next: usize },
    Streamed { bytes: Arc<[u8]>, decoder: Option<Box<Decoder>>, packet: Vec<Frame>, next: usize },
}

impl Feed {
    pub(super) fn new(clip: &AudioClip, seconds: f64) -> Self {
        let first = (seconds * f64::from(clip.sample_rate)).round();
        match clip.samples.clone() {
            Samples::Decoded(frames) => Self::Decoded { frames, next: first as usize },
            Samples::Encoded(bytes) => {
                let decoder = Decoder::open_at(bytes.clone(), first as u64).map(Box::new);
                Self::Streamed { bytes, decoder, packet: Vec::with_capacity(8192), next: 0 }
            }
        }
    }

    /// `None` once it has ended.
    #[inline]
    pub(super) fn next(&mut self, is_looping: bool) -> Option<Frame> {
        self.read().or_else(|| is_looping.then(|| self.rewind()).and_then(|()| self.read()))
    }

    #[inline]
    fn read(&mut self) -> Option<Frame> {
        let (frames, next): (&[Frame], _) = match self {
            Self::Decoded { frames, next } => (frames, next),
            Self::Streamed { decoder, packet, next, .. } => {
                while *next >= packet.len() {
                    packet.clear();
                    *next = 0;
                    decoder.as_mut()?.read_or_end(packet)?;
                }
                (packet, next)
            }
        };
        frames.get(*next).copied().inspect(|_| *next += 1)
    }

    fn rewind(&mut self) {
        match self {
            Self::Decoded { next, .. } => *next = 0,
            // A seek to the start would not trim the encoder's delay in every format.
            Self::Streamed { bytes, decoder, .. } => {
                *decoder = Decoder::open_at(bytes.clone(), 0).map(Box::new)
            }
        }
    }
}
