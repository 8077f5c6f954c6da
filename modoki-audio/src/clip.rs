use std::fmt;
use std::sync::Arc;

use kira::Frame;
use modoki_assets::{AssetLoader, LoadContext, LoadError};
use modoki_ecs::{AssetKind, Value};

use crate::decoder::{Decoder, lacking_feature};

/// 4 MB, or 11 seconds at 48 kHz. A longer clip keeps its file's bytes, and decodes as it plays.
const MOST_DECODED_FRAMES: usize = 1 << 19;

/// Between two pauses of a load.
const PACKETS_IN_A_SLICE: u64 = 64;

/// A sound: a WAV, Ogg Vorbis, MP3 or FLAC file, or samples made in code.
#[derive(Clone)]
pub struct AudioClip {
    pub(crate) sample_rate: u32,
    frame_count: u64,
    pub(crate) samples: Samples,
}

#[derive(Clone)]
pub(crate) enum Samples {
    Decoded(Arc<[Frame]>),
    Encoded(Arc<[u8]>),
}

impl AssetKind for AudioClip {
    const NAME: &str = "audio";
}

impl AudioClip {
    /// One channel of samples from -1 to 1. The rate is kept within 1 to 384 kHz.
    pub fn mono(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        Self::stereo(sample_rate, samples.into_iter().map(|sample| [sample; 2]))
    }

    /// Pairs of a left and a right sample.
    pub fn stereo(sample_rate: u32, samples: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let frames = samples.into_iter().map(finite_frame).collect();
        Self::decoded(sample_rate.clamp(1000, 384_000), frames)
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.frame_count as f64 / f64::from(self.sample_rate)
    }

    /// Whether it is decoded as it plays, as a long one is.
    pub fn is_streamed(&self) -> bool {
        matches!(self.samples, Samples::Encoded(_))
    }

    fn decoded(sample_rate: u32, frames: Arc<[Frame]>) -> Self {
        Self { sample_rate, frame_count: frames.len() as u64, samples: Samples::Decoded(frames) }
    }
}

/// One NaN would spoil the whole mix.
pub(crate) fn finite_frame(samples: [f32; 2]) -> Frame {
    let [left, right] = samples.map(|it| if it.is_nan() { 0.0 } else { it.clamp(-16.0, 16.0) });
    Frame::new(left, right)
}

impl fmt::Debug for AudioClip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("AudioClip");
        shown.field("duration", &self.duration()).field("is_streamed", &self.is_streamed()).finish()
    }
}

pub(crate) struct ClipLoader;

impl AssetLoader for ClipLoader {
    type Asset = AudioClip;

    async fn load(&self, context: &mut LoadContext) -> Result<AudioClip, LoadError> {
        let bytes = Arc::<[u8]>::from(context.read().await?);
        // The manifest has reported a sidecar that is broken.
        let sidecar: Option<Value> = context.read_sidecar().await.unwrap_or_default();
        let load_type = sidecar.as_ref().and_then(|it| it.get("audio")?.get("loadType")?.as_str());
        let most_decoded = if load_type == Some("stream") { 0 } else { MOST_DECODED_FRAMES };

        let explain = |error| match lacking_feature(&bytes) {
            Some(feature) => {
                format!("this build lacks the feature `{feature}`; turn it on, or use WAV")
            }
            None => format!("it is no WAV, Ogg Vorbis, MP3 or FLAC that can be decoded ({error})"),
        };
        let mut decoder = Decoder::open(bytes.clone()).map_err(explain)?;
        let (mut frames, mut skipped) = (Vec::new(), 0_u64);
        for packet in 1.. {
            let is_decoding = frames.len() <= most_decoded;
            let read = if is_decoding {
                decoder.read(&mut frames).map(|it| it.map(|()| 0))
            } else {
                decoder.skip()
            };
            let Some(count) = read.map_err(explain)? else { break };
            skipped = skipped.saturating_add(count);
            if packet % if is_decoding { PACKETS_IN_A_SLICE } else { PACKETS_IN_A_SLICE * 32 } == 0
            {
                context.pause().await;
            }
        }
        let (sample_rate, counted) =
            (decoder.sample_rate, skipped.saturating_add(frames.len() as u64));
        let frame_count = decoder.trimmed_length().map_or(counted, |length| length.min(counted));
        match frames.len() {
            0 => Err("it has no samples".into()),
            count if count <= most_decoded => Ok(AudioClip::decoded(sample_rate, frames.into())),
            _ => Ok(AudioClip { sample_rate, frame_count, samples: Samples::Encoded(bytes) }),
        }
    }
}
