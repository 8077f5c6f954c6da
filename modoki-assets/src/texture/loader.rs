use serde_json::Value as Json;

use super::{Texture, TextureFilter};
use crate::{AssetLoader, LoadContext, LoadError};

/// Loads a [`Texture`], with `texture.filter` and `texture.mipmaps` from its sidecar.
///
/// A missing or broken one shows as magenta and black squares.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextureLoader;

impl AssetLoader for TextureLoader {
    type Asset = Texture;

    async fn load(&self, context: &mut LoadContext) -> Result<Texture, LoadError> {
        // The manifest has already reported a sidecar that does not parse.
        let sidecar: Json = context.read_sidecar().await.ok().flatten().unwrap_or_default();
        let texture = Texture::decode(&context.read().await?)?;
        let filter = match &sidecar["texture"]["filter"] {
            Json::Null => TextureFilter::Linear,
            name if name == "linear" => TextureFilter::Linear,
            name if name == "nearest" => TextureFilter::Nearest,
            other => {
                context.warn(format_args!(
                    "its sidecar's texture.filter is {other}; use \"linear\" or \"nearest\""
                ));
                TextureFilter::Linear
            }
        };
        let is_flat = matches!(sidecar["type"].as_str(), Some("2d" | "ui"));
        let has_mipmaps = sidecar["texture"]["mipmaps"].as_bool().unwrap_or(!is_flat);
        Ok(texture.with_filter(filter).with_mipmaps(has_mipmaps))
    }

    fn placeholder(&self) -> Option<Texture> {
        let square =
            |x, y| if (x / 8 + y / 8) % 2 == 0 { [255, 0, 255, 255] } else { [0, 0, 0, 255] };
        Some(Texture::from_fn(32, 32, square).ok()?.with_filter(TextureFilter::Nearest))
    }
}
