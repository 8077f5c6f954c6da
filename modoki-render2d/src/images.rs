//! The GPU's copies of texture assets. Each lasts as long as its asset does.

use std::collections::HashMap;
use std::iter::successors;

use modoki_assets::{Assets, Texture, TextureFilter};
use modoki_ecs::AssetRef;
use modoki_gpu::PixelSize;

use crate::bound_texture::{BoundTexture, TextureMaker, TextureSpec};

/// Good until [`Images::refresh`] reports a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageId(u32);

pub(crate) struct Images {
    maker: TextureMaker,
    pub largest_side: u32,
    copies: Vec<Uploaded>,
    ids: HashMap<AssetRef<Texture>, ImageId>,
    assets_revision: u64,
    /// Since the renderer last took the count.
    pub bytes_uploaded: u64,
}

struct Uploaded {
    asset: AssetRef<Texture>,
    revision: u64,
    texture: BoundTexture,
}

impl Images {
    pub(crate) fn new(maker: TextureMaker) -> Self {
        Self {
            largest_side: maker.gpu.max_texture_size(),
            maker,
            copies: Vec::new(),
            ids: HashMap::new(),
            assets_revision: 0,
            bytes_uploaded: 0,
        }
    }

    /// Frees the copies of textures that have changed or gone. Says whether any asset has.
    pub(crate) fn refresh(&mut self, assets: Option<&Assets>) -> bool {
        let revision = assets.map_or(0, Assets::revision);
        if std::mem::replace(&mut self.assets_revision, revision) == revision {
            return false;
        }
        self.copies
            .retain(|copy| assets.is_some_and(|it| it.revision_of(&copy.asset) == copy.revision));
        self.ids.clear();
        self.ids
            .extend((0..).zip(&self.copies).map(|(id, copy)| (copy.asset.clone(), ImageId(id))));
        true
    }

    /// Uploads the texture, if this is its first use.
    pub(crate) fn id_of(
        &mut self,
        asset: &AssetRef<Texture>,
        source: &Texture,
        assets: &Assets,
    ) -> ImageId {
        if let Some(&id) = self.ids.get(asset) {
            return id;
        }
        let (id, asset) = (ImageId(self.copies.len() as u32), asset.clone());
        let (revision, texture) = (assets.revision_of(&asset), self.upload(source));
        self.ids.insert(asset.clone(), id);
        self.copies.push(Uploaded { asset, revision, texture });
        id
    }

    pub(crate) fn texture(&self, id: ImageId) -> &BoundTexture {
        &self.copies[id.0 as usize].texture
    }

    #[cfg(test)]
    pub(crate) fn sizes(&self) -> Vec<(u32, u32)> {
        let sizes = self.copies.iter().map(|copy| copy.texture.view.texture().size());
        sizes.map(|size| (size.width, size.height)).collect()
    }

    fn upload(&mut self, source: &Texture) -> BoundTexture {
        let mut first = Level::premultiplied(source);
        while first.size.width.max(first.size.height) > self.largest_side {
            first = first.halved();
        }
        let is_smooth = source.filter() != TextureFilter::Nearest;
        let longest = first.size.width.max(first.size.height);
        let levels = if is_smooth && source.has_mipmaps() { longest.ilog2() + 1 } else { 1 };
        let texture = self.maker.make(TextureSpec {
            levels,
            magnify: if is_smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest },
            ..TextureSpec::new("2D image", first.size, wgpu::TextureFormat::Rgba8Unorm)
        });
        let next = |(index, level): &(u32, Level)| {
            (index + 1 < levels).then(|| (index + 1, level.halved()))
        };
        for (index, level) in successors(Some((0, first)), next) {
            let bytes = level.pixels.as_flattened();
            self.maker.write(&texture, index, 0, level.size, bytes);
            self.bytes_uploaded += bytes.len() as u64;
        }
        texture
    }
}

/// Premultiplied, so that filtering takes no colour from transparent pixels.
struct Level {
    size: PixelSize,
    pixels: Vec<[u8; 4]>,
}

impl Level {
    fn premultiplied(texture: &Texture) -> Self {
        let pixels = texture.pixels().iter().map(|&[r, g, b, a]| {
            let faded = |channel| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
            [faded(r), faded(g), faded(b), a]
        });
        Self { size: PixelSize::new(texture.width(), texture.height()), pixels: pixels.collect() }
    }

    /// Each pixel is the mean of two by two, or of three along an odd side, so that none is lost.
    fn halved(&self) -> Self {
        let [width, height] = [self.size.width, self.size.height].map(|side| side as usize);
        let [new_width, new_height] = [width, height].map(|side| (side / 2).max(1));
        let span = |at: usize, new: usize, old: usize| at * old / new..(at + 1) * old / new;
        let mut pixels = Vec::with_capacity(new_width * new_height);
        for rows in (0..new_height).map(|y| span(y, new_height, height)) {
            for columns in (0..new_width).map(|x| span(x, new_width, width)) {
                let (mut sum, count) = ([0; 4], rows.len() * columns.len());
                for pixel in rows.clone().flat_map(|y| &self.pixels[y * width..][columns.clone()]) {
                    sum = std::array::from_fn(|channel| sum[channel] + usize::from(pixel[channel]));
                }
                pixels.push(sum.map(|sum| ((sum + count / 2) / count) as u8));
            }
        }
        Self { size: PixelSize::new(new_width as u32, new_height as u32), pixels }
    }
}
