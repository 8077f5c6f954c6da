use std::fmt;
use std::sync::{Arc, OnceLock};

use modoki_assets::__private::ImageFormat;
use modoki_assets::{
    AssetLoader, ColorSpace, Texture, TextureError, TextureFilter, TextureLoader, TextureWrap,
};

/// An image in a model's file. It is decoded when it is first asked for, since an imported model
/// is drawn with the copies that the import wrote.
pub(crate) struct EmbeddedImage {
    pub(crate) name: String,
    pub(crate) encoded: Arc<[u8]>,
    pub(crate) sampling: Sampling,
    decoded: OnceLock<Option<Arc<Texture>>>,
}

/// What a texture's sidecar would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sampling {
    pub(crate) color_space: ColorSpace,
    pub(crate) wrap: [TextureWrap; 2],
    pub(crate) filter: TextureFilter,
}

impl EmbeddedImage {
    pub(crate) fn new(name: String, encoded: Arc<[u8]>, sampling: Sampling) -> Self {
        Self { name, encoded, sampling, decoded: OnceLock::new() }
    }

    /// Whether it can be decoded.
    pub(crate) fn check(&self) -> Result<(), TextureError> {
        self.decode().map(drop)
    }

    /// Decodes it now, and keeps the result.
    pub(crate) fn prepare(&self) -> Result<(), TextureError> {
        let decoded = self.decode();
        let outcome = decoded.as_ref().map(drop).map_err(Clone::clone);
        self.decoded.get_or_init(|| or_placeholder(decoded));
        outcome
    }

    pub(super) fn texture(&self) -> Option<Arc<Texture>> {
        self.decoded.get_or_init(|| or_placeholder(self.decode())).clone()
    }

    fn decode(&self) -> Result<Texture, TextureError> {
        let Sampling { color_space, wrap, filter } = self.sampling;
        let texture = Texture::decode(&self.encoded)?;
        Ok(texture.with_color_space(color_space).with_wrap(wrap).with_filter(filter))
    }
}

fn or_placeholder(decoded: Result<Texture, TextureError>) -> Option<Arc<Texture>> {
    decoded.ok().or_else(|| TextureLoader.placeholder()).map(Arc::new)
}

impl fmt::Debug for EmbeddedImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EmbeddedImage({:?}, {} bytes)", self.name, self.encoded.len())
    }
}

/// The subtype of an encoded image's media type.
pub(crate) fn image_format(encoded: &[u8]) -> &'static str {
    ImageFormat::of(encoded).unwrap_or(ImageFormat::Png).name()
}
