//! Tells the formats of images and sounds by their first bytes, whatever a file's name says.

/// The format of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// Every build decodes it.
    Png,
    /// It needs the feature of its name.
    Jpeg,
    /// It needs the feature of its name.
    WebP,
}

impl ImageFormat {
    /// How many bytes [`of`](Self::of) needs.
    pub const SIGNATURE: usize = 12;

    /// The format of a file that starts so.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            _ => None,
        }
    }

    /// The subtype of its media type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpeg",
            Self::WebP => "webp",
        }
    }

    /// The cargo feature that decodes it, if it needs one.
    pub fn feature(self) -> Option<&'static str> {
        (self != Self::Png).then(|| self.name())
    }
}

/// A format of sound that needs a cargo feature, as WAV does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundFormat {
    /// Ogg Vorbis.
    Ogg,
    /// FLAC.
    Flac,
    /// MP3, with or without a tag in front.
    Mp3,
}

impl SoundFormat {
    /// How many bytes [`of`](Self::of) needs.
    pub const SIGNATURE: usize = 4;

    /// The format of a file that starts so.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Ogg),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => Some(Self::Mp3),
            _ => None,
        }
    }

    /// The cargo feature that decodes it.
    pub fn feature(self) -> &'static str {
        match self {
            Self::Ogg => "ogg",
            Self::Flac => "flac",
            Self::Mp3 => "mp3",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_tells_the_feature_and_a_wav_needs_none() {
        let image = |file: &[u8]| ImageFormat::of(&file[..ImageFormat::SIGNATURE])?.feature();
        let sound = |file: &[u8]| {
            SoundFormat::of(&file[..SoundFormat::SIGNATURE]).map(SoundFormat::feature)
        };
        let wav = b"RIFF....WAVEfmt ";
        let images = [
            b"RIFF....WEBPVP8 ",
            b"\xff\xd8\xff\xe0..JFIF......",
            b"\x89PNG\r\n\x1a\n....IHDR",
            wav,
        ];
        assert_eq!(images.map(|file| image(file)), [Some("webp"), Some("jpeg"), None, None]);
        let sounds = [&b"OggS"[..], b"fLaC", b"ID3\x04", b"\xff\xfb\x90\x00", wav];
        assert_eq!(sounds.map(sound), [Some("ogg"), Some("flac"), Some("mp3"), Some("mp3"), None]);
    }
}
