//! Sprites as assets.

use glam::DVec2;
use modoki_assets::{AssetLoader, Assets, Entry, LoadContext, LoadError, Texture};
use modoki_ecs::{AssetKind, AssetRef};

use crate::Rect;

/// The asset that is a whole texture, or a part of one.
///
/// Those in a project come from textures' sidecars. Add one made in code with `Assets::insert`.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteImage {
    texture: AssetRef<Texture>,
    rect: Option<Rect>,
    /// The size of the image that `rect` and `border` were measured on, if not the texture's own.
    sheet_size: Option<DVec2>,
    border: Option<[f64; 4]>,
    border_scale: f64,
}

impl AssetKind for SpriteImage {
    const NAME: &str = "sprite";
}

impl SpriteImage {
    /// All of `texture`.
    pub fn new(texture: AssetRef<Texture>) -> Self {
        Self { texture, rect: None, sheet_size: None, border: None, border_scale: 1.0 }
    }

    /// Shows only `rect`, which is in pixels from the texture's top left.
    #[must_use]
    pub fn with_rect(self, rect: Rect) -> Self {
        Self { rect: Some(rect), ..self }
    }

    /// Sets the nine-slice insets that a UI node or a tiled renderable uses, in pixels: left, right, top and bottom.
    #[must_use]
    pub fn with_border(self, border: [f64; 4]) -> Self {
        Self { border: Some(border), ..self }
    }

    /// The texture that it is cut from.
    pub fn texture(&self) -> &AssetRef<Texture> {
        &self.texture
    }

    /// Its width and height in pixels, or `None` until its texture has loaded.
    pub fn size(&self, assets: &Assets) -> Option<DVec2> {
        self.loaded(assets).map(|image| image.size)
    }

    fn loaded<'a>(&'a self, assets: &'a Assets) -> Option<LoadedImage<'a>> {
        let placeholder = assets.placeholder::<Texture>();
        let texture = if self.texture.is_none() { placeholder } else { assets.get(&self.texture) }?;
        let pixels = DVec2::new(texture.width().into(), texture.height().into());
        let whole = LoadedImage {
            reference: &self.texture,
            texture,
            area: Rect::new(0.0, 0.0, 1.0, 1.0),
            size: pixels,
            border: None,
            border_scale: self.border_scale,
        };
        if placeholder.is_some_and(|placeholder| std::ptr::eq(placeholder, texture)) {
            return Some(whole);
        }
        let sheet = self.sheet_size.filter(|size| size.min_element() > 0.0).unwrap_or(pixels);
        let all = Rect::from_corners(DVec2::ZERO, sheet);
        let rect = self.rect.map_or(all, |rect| rect.intersection(all));
        (!rect.is_empty()).then(|| LoadedImage {
            area: Rect::from_corners(rect.min() / sheet, rect.max() / sheet),
            size: rect.size(),
            border: self.border.filter(|insets| insets.iter().any(|&inset| inset > 0.0)),
            ..whole
        })
    }
}

/// A sprite whose texture is there.
#[derive(Clone, Copy, Debug)]
pub struct LoadedImage<'a> {
    /// Names the texture. It is empty if the sprite itself is missing.
    pub reference: &'a AssetRef<Texture>,
    /// The texture, or the placeholder.
    pub texture: &'a Texture,
    /// The part that shows, where the whole texture runs from 0 to 1.
    pub area: Rect,
    /// That part in pixels. Above zero.
    pub size: DVec2,
    /// Nine-slice insets in pixels: left, right, top and bottom.
    pub border: Option<[f64; 4]>,
    /// Logical pixels to one pixel of the border.
    pub border_scale: f64,
}

impl<'a> LoadedImage<'a> {
    /// `None` while `sprite` is absent or loading, and for a slice that is outside its texture.
    pub fn find(assets: &'a Assets, sprite: &AssetRef<SpriteImage>) -> Option<Self> {
        assets.get(sprite)?.loaded(assets)
    }
}

pub(crate) struct SpriteLoader;

impl AssetLoader for SpriteLoader {
    type Asset = SpriteImage;

    async fn load(&self, context: &mut LoadContext) -> Result<SpriteImage, LoadError> {
        let sprite = match context.entry().and_then(Entry::slice) {
            Some(slice) => SpriteImage {
                texture: slice.texture.into(),
                rect: slice.rect.map(|[x, y, width, height]| Rect::new(x, y, width, height)),
                sheet_size: slice.sheet_size.map(DVec2::from),
                border: slice.border,
                border_scale: slice.border_scale,
            },
            None => SpriteImage::new(context.reference()),
        };
        context.depend_on(&sprite.texture);
        Ok(sprite)
    }

    fn placeholder(&self) -> Option<SpriteImage> {
        Some(SpriteImage::new(AssetRef::NONE))
    }
}
