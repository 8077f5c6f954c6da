use serde_json::Value as Json;

use super::{ColorSpace, Texture, TextureFilter, TextureWrap};
use crate::{AssetLoader, LoadContext, LoadError};

/// Loads a [`Texture`], with the settings in the `texture` block of its sidecar.
///
/// A missing or broken one shows as magenta and black squares.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextureLoader;

impl AssetLoader for TextureLoader {
    type Asset = Texture;

    async fn load(&self, context: &mut LoadContext) -> Result<Texture, LoadError> {
        // The manifest has already reported a sidecar that does not parse.
        let sidecar: Json = context.read_sidecar().await.ok().flatten().unwrap_or_default();
        let mut texture = Texture::decode(&context.read().await?)?;
        let is_flat = matches!(sidecar["type"].as_str(), Some("2d" | "ui"));
        let mut settings = Settings { block: &sidecar["texture"], context };
        let usual_wrap = if is_flat { TextureWrap::Clamp } else { TextureWrap::Repeat };
        texture.filter = settings.choice("filter", FILTERS).unwrap_or_default();
        texture.color_space = settings.choice("colorspace", COLOR_SPACES).unwrap_or_default();
        texture.wrap =
            ["wrapS", "wrapT"].map(|key| settings.choice(key, WRAPS).unwrap_or(usual_wrap));
        texture.has_mipmaps = settings.block["mipmaps"].as_bool().unwrap_or(!is_flat);
        if settings.block["flipY"] == true {
            texture.flip_rows();
        }
        if settings.block["flipGreen"] == true {
            texture.pixels.iter_mut().for_each(|pixel| pixel[1] = !pixel[1]);
        }
        Ok(texture)
    }

    fn placeholder(&self) -> Option<Texture> {
        let square =
            |x, y| if (x / 8 + y / 8) % 2 == 0 { [255, 0, 255, 255] } else { [0, 0, 0, 255] };
        Some(Texture::from_fn(32, 32, square).ok()?.with_filter(TextureFilter::Nearest))
    }
}

const FILTERS: &[(&str, TextureFilter)] =
    &[("linear", TextureFilter::Linear), ("nearest", TextureFilter::Nearest)];
const COLOR_SPACES: &[(&str, ColorSpace)] =
    &[("srgb", ColorSpace::Srgb), ("linear", ColorSpace::Linear)];
const WRAPS: &[(&str, TextureWrap)] = &[
    ("repeat", TextureWrap::Repeat),
    ("clamp", TextureWrap::Clamp),
    ("mirror", TextureWrap::Mirror),
];

/// The `texture` block of a sidecar.
struct Settings<'a> {
    block: &'a Json,
    context: &'a mut LoadContext,
}

impl Settings<'_> {
    fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let given = &self.block[key];
        let chosen = choices.iter().find(|(name, _)| given == name).map(|&(_, choice)| choice);
        if chosen.is_none() && !given.is_null() {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
            let names = names.join(" or ");
            self.context.warn(format_args!("its sidecar's texture.{key} is {given}; use {names}"));
        }
        chosen
    }
}
