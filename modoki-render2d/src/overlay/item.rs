//! The quads of one item of the display list.

use modoki_assets::Assets;
use modoki_ecs::World;
use modoki_paint::__private::{Content, DisplayItem, DisplayList, Fonts, LoadedImage, TextPass};

use super::Binding;
use super::quad::{Brush, Quad};
use crate::atlas::{Atlas, Full};
use crate::images::Images;
use crate::pixels::Screen;
use crate::plan::Picture;

pub(super) struct ItemPainter<'a> {
    pub list: &'a DisplayList,
    pub screen: Screen,
    fonts: Option<&'a Fonts>,
    assets: Option<&'a Assets>,
    atlas: &'a mut Atlas,
    images: &'a mut Images,
}

impl<'a> ItemPainter<'a> {
    pub(super) fn new(
        world: &'a World,
        list: &'a DisplayList,
        screen: Screen,
        atlas: &'a mut Atlas,
        images: &'a mut Images,
    ) -> Self {
        Self { list, screen, fonts: world.resource(), assets: world.resource(), atlas, images }
    }

    /// Passes the quads of a panel, a text or an image, which all have one binding.
    pub(super) fn paint(
        &mut self,
        item: &DisplayItem,
        opacity: f32,
        mut take: impl FnMut(Quad, &Binding),
    ) -> Result<(), Full> {
        let screen = self.screen;
        let brush = |clip| Brush { screen, clip: screen.clip(clip), opacity };
        let mut take = |quad: Option<Quad>, binding: &Binding| quad.map(|it| take(it, binding));
        match (&item.content, self.fonts, self.assets) {
            (Content::Panel(panel), ..) => {
                let brush = brush(&item.clip);
                take(brush.panel(panel), &brush.binding(None));
            }
            (Content::Text(run), Some(fonts), _) => {
                let brush = brush(&item.clip);
                let binding = brush.binding(None);
                for pass in TextPass::of_run(run) {
                    for glyph in self.list.glyphs(run) {
                        take(brush.glyph(glyph, (run, &pass), fonts, self.atlas)?, &binding);
                    }
                }
            }
            (Content::Image(image_box), _, Some(assets)) => {
                let Some(image) = LoadedImage::find(assets, &image_box.sprite) else {
                    return Ok(());
                };
                let id = self.images.id_of(image.reference, image.texture, assets);
                let clip = item.clip.within(image_box.shape);
                let brush = brush(&clip);
                let binding = brush.binding(Some(Picture::Image(id)));
                image_box.for_each_patch(&image, |patch| {
                    take(brush.image(screen.snap(patch.rect), patch.area), &binding);
                });
            }
            _ => {}
        }
        Ok(())
    }
}
