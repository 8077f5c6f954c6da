//! Turns the bytes of a sound file into frames, a packet at a time.

use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
use modoki_assets::__private::SoundFormat;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

/// MP3 and Vorbis packets lean on those before them, so a seek starts this many frames early.
const RUN_UP: u64 = 16_384;

/// The cargo feature that a file of this format needs, if it is off.
pub(crate) fn lacking_feature(bytes: &[u8]) -> Option<&'static str> {
    let format = SoundFormat::of(bytes)?;
    let is_on = match format {
        SoundFormat::Ogg => cfg!(feature = "ogg"),
        SoundFormat::Flac => cfg!(feature = "flac"),
        SoundFormat::Mp3 => cfg!(feature = "mp3"),
    };
    (!is_on).then(|| format.feature())
}

pub(crate) struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub(crate) sample_rate: u32,
    /// Frames before this one are dropped.
    wanted_from: i64,
    interleaved: Vec<f32>,
}

impl Decoder {
    pub(crate) fn open(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let (hint, format_options, metadata_options) = Default::default();
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&hint, stream, format_options, metadata_options)?;
        let track = format.default_track(TrackType::Audio);
        let Some((track, Some(CodecParameters::Audio(parameters)))) =
            track.map(|track| (track.id, &track.codec_params))
        else {
            return Err(Error::Unsupported("it has no sound track"));
        };
        let sample_rate = parameters.sample_rate.filter(|rate| (1000..=384_000).contains(rate));
        let sample_rate =
            sample_rate.ok_or(Error::Unsupported("a sample rate outside 1 to 384 kHz"))?;
        let codecs = symphonia::default::get_codecs();
        let codec = codecs.make_audio_decoder(parameters, &Default::default())?;
        Ok(Self { format, codec, track, sample_rate, wanted_from: 0, interleaved: Vec::new() })
    }

    /// A decoder whose first frame is the one of this index. It is for bytes that have opened before.
    pub(crate) fn open_at(bytes: Arc<[u8]>, frame: u64) -> Option<Self> {
        unless_it_panics(|| {
            let mut decoder = Self::open(bytes).ok()?;
            decoder.wanted_from = frame as i64;
            if frame > RUN_UP {
                let ts = Timestamp::new((frame - RUN_UP) as i64);
                let to = SeekTo::Timestamp { ts, track_id: decoder.track };
                decoder.format.seek(SeekMode::Accurate, to).ok()?;
                decoder.codec.reset();
            }
            Some(decoder)
        })
    }

    /// Adds the next packet's frames, which may be none. `None` at the end.
    pub(crate) fn read(&mut self, frames: &mut Vec<Frame>) -> Result<Option<()>, Error> {
        let Some(packet) = self.next_packet()? else { return Ok(None) };
        let valid = packet.dur.get().min(1 << 20) as usize;
        let before = frames.len();
        match self.codec.decode(&packet) {
            Ok(decoded) => {
                decoded.copy_to_vec_interleaved(&mut self.interleaved);
                let channels = decoded.num_planes().max(1);
                frames.extend(self.interleaved.chunks_exact(channels).map(to_stereo));
            }
            // Silence in place of a damaged packet keeps the rest in time.
            Err(Error::DecodeError(_) | Error::IoError(_)) => {
                frames.resize(before + valid, Frame::ZERO)
            }
            Err(error) => return Err(error),
        }
        if self.wanted_from > 0 {
            let start = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
            let early =
                self.wanted_from.saturating_sub(start).clamp(0, (frames.len() - before) as i64);
            frames.drain(before..before + early as usize);
        }
        Ok(Some(()))
    }

    /// Like [`read`](Self::read), for the audio thread, which can only end the sound.
    pub(crate) fn read_or_end(&mut self, frames: &mut Vec<Frame>) -> Option<()> {
        unless_it_panics(|| self.read(frames).ok()?)
    }

    /// The number of frames in the next packet, without decoding it. `None` at the end.
    pub(crate) fn skip(&mut self) -> Result<Option<u64>, Error> {
        Ok(self.next_packet()?.map(|packet| packet.dur.get()))
    }

    /// The length without the encoder's delay and padding, if the file tells of those. MP3 packets
    /// count them as part of their own.
    pub(crate) fn trimmed_length(&self) -> Option<u64> {
        let track = self.format.tracks().iter().find(|track| track.id == self.track)?;
        track.delay.and(track.num_frames)
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                // A file that is cut short, or a chain of Ogg streams, plays as far as it can.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(Error::ResetRequired) => return Ok(None),
                other => return other,
            }
        }
    }
}

/// Most of a long file is first decoded as it plays, where no loader stands guard.
fn unless_it_panics<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()?
}

/// Of surround sound it keeps the front: left, right and, but for quadraphony, the centre.
fn to_stereo(samples: &[f32]) -> Frame {
    let [left, right] = match *samples {
        [] => [0.0; 2],
        [mono] => [mono; 2],
        [left, right] | [left, right, _, _] => [left, right],
        [left, right, centre, ..] => {
            [left, right].map(|side| side + centre * std::f32::consts::FRAC_1_SQRT_2)
        }
    };
    crate::clip::finite_frame([left, right])
}
