//! What is seen in 2D: the components that describe it. This crate knows no GPU.
//!
//! A [`Renderable2D`] draws a shape at its entity's `Transform`, with y pointing down. Under a
//! [`Canvas2D`], its coordinates are design pixels, which the canvas fits to the screen.
//!
//! ```
//! use glam::DVec2;
//! use modoki_ecs::{ChildOf, Color};
//! use modoki_frame::App;
//! use modoki_paint::{Canvas2D, PaintPlugin, Renderable2D, ScaleMode, Sprite};
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! app.add_plugin(PaintPlugin);
//!
//! let canvas = Canvas2D::default()
//!     .with_reference_size(DVec2::new(800.0, 600.0))
//!     .with_scale_mode(ScaleMode::Contain);
//! let canvas = app.world_mut().spawn(canvas);
//! let ball = Renderable2D::new(Sprite::Circle).with_color(Color::rgb(0xe05040));
//! app.world_mut().spawn((ball, Transform::from_xyz(400.0, 300.0, 0.0), ChildOf(canvas)));
//! ```

#![forbid(unsafe_code)]

mod canvas;
mod clip;
mod display_list;
mod image;
mod image_box;
mod paint_order;
mod placement;
mod plugin;
mod rect;
mod renderable;
mod sprite;
mod text;

pub use canvas::{Canvas2D, ScaleMode};
pub use image::SpriteImage;
pub use image_box::ImageMode;
pub use plugin::PaintPlugin;
pub use rect::Rect;
pub use renderable::{BlendMode, Renderable2D, Shader2D};
pub use sprite::Sprite;
pub use text::{FontFamily, FontStyle, FontWeight, TextAlign};

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::canvas::CanvasFit;
    pub use crate::clip::{Clip, RoundedRect};
    pub use crate::display_list::{
        Content, DisplayItem, DisplayList, Ink, Panel, TextEffects, TextRun, TextShadow, TextStroke,
    };
    pub use crate::image::LoadedImage;
    pub use crate::image_box::{ImageBox, ImagePatch};
    pub use crate::paint_order::{CanvasSpan, PaintOrder};
    pub use crate::placement::{LocalBox, flatten};
    pub use crate::text::{
        FaceId, FamilyId, Fonts, GlyphBitmap, GlyphShape, PlacedGlyph, ShapedText, SystemFonts,
        TextFit, TextLine, TextStyle,
    };
}
