//! Sprites as assets.

use glam::DVec2;
use modoki_assets::{AssetLoader, Assets, Entry, LoadContext, LoadError, SliceBorder, Texture};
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
    border: Option<SliceBorder>,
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

    /// Cuts it into nine slices, for a UI node or a tiled renderable.
    #[must_use]
    pub fn with_border(self, border: SliceBorder) -> Self {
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
            border: self.border.filter(|it| it.left.max(it.right).max(it.top).max(it.bottom) > 0.0),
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
    /// Where it is cut into nine slices.
    pub border: Option<SliceBorder>,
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

#[cfg(test)]
mod tests {
    use modoki_assets::MemorySource;
    use modoki_ecs::{Guid, Pool};

    use super::*;

    #[test]
    fn a_sprite_made_in_code_has_its_part_and_its_border() {
        let mut assets = Assets::new(MemorySource::new(), Pool::inline());
        let (owner, texture) =
            (assets.new_owner(), Texture::from_fn(8, 4, |_, _| [255; 4]).unwrap());
        let texture = assets.insert(&owner, Guid::derive("sheet"), texture);
        let border = SliceBorder { left: 1.0, ..SliceBorder::default() };
        let sprite =
            SpriteImage::new(texture).with_rect(Rect::new(4.0, 0.0, 4.0, 2.0)).with_border(border);
        let loaded = sprite.loaded(&assets).unwrap();
        assert_eq!((loaded.area, loaded.border), (Rect::new(0.5, 0.0, 0.5, 0.5), Some(border)));
    }
}
