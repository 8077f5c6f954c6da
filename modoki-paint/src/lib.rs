//! What is seen in 2D: the components that describe it. This crate knows no GPU.
//!
//! A [`Renderable2D`], a [`Path2D`] or a [`Text2D`] draws at its entity's `Transform`, with y pointing
//! down. Under a [`Canvas2D`], its coordinates are design pixels, which the canvas fits to the screen.
//! A [`Camera2D`] pans and zooms, and [`pick`] finds what is at a point.
//!
//! ```
//! use glam::DVec2;
//! use modoki_ecs::{ChildOf, Color};
//! use modoki_frame::{App, Viewport};
//! use modoki_paint::{Canvas2D, PaintPlugin, Renderable2D, ScaleMode, Sprite, pick};
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! app.add_plugin(PaintPlugin).insert_resource(Viewport::new(400.0, 300.0));
//!
//! let canvas = Canvas2D::default()
//!     .with_reference_size(DVec2::new(800.0, 600.0))
//!     .with_scale_mode(ScaleMode::Contain);
//! let canvas = app.world_mut().spawn(canvas);
//! let ball = Renderable2D::new(Sprite::Circle).with_color(Color::rgb(0xe05040));
//! let ball = app.world_mut().spawn((ball, Transform::from_xy(400.0, 300.0), ChildOf(canvas)));
//! app.tick();
//!
//! // The design is twice the size of the viewport.
//! assert_eq!(pick(app.world(), DVec2::new(200.0, 150.0)), Some(ball));
//! ```

#![forbid(unsafe_code)]

mod camera;
mod canvas;
mod clip;
mod debug_lines;
mod display_list;
mod drawable;
mod extent;
mod image;
mod image_box;
mod paint_order;
mod path;
mod path_data;
mod pick;
mod placement;
mod plugin;
mod rect;
mod renderable;
mod sprite;
#[cfg(test)]
mod tests;
mod text;
mod text_2d;
mod text_layout;
mod text_passes;
mod tiling;
mod tree_order;
mod view;

pub use camera::Camera2D;
pub use canvas::{Canvas2D, ScaleMode};
pub use debug_lines::{DebugLines2D, DebugPen2D};
pub use image::SpriteImage;
pub use image_box::ImageMode;
pub use path::{FillRule, LineCap, LineJoin, Path2D};
pub use path_data::PathData;
pub use pick::pick;
pub use plugin::PaintPlugin;
pub use rect::Rect;
pub use renderable::{BlendMode, Renderable2D, Shader2D};
pub use sprite::Sprite;
pub use text::{FontFamily, FontStyle, FontWeight, TextAlign};
pub use text_2d::Text2D;
pub use tree_order::SortByY;
pub use view::{View2D, Views2D};

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::clip::{Clip, RoundedRect};
    pub use crate::debug_lines::{DebugLine, debug_lines};
    pub use crate::display_list::{
        Content, DisplayItem, DisplayList, Ink, Panel, TextEffects, TextRun, TextShadow, TextStroke,
    };
    pub use crate::drawable::DrawKind;
    pub use crate::extent::{canvas_to_viewport, own_box, to_viewport};
    pub use crate::image::LoadedImage;
    pub use crate::image_box::{ImageBox, ImagePatch};
    pub use crate::paint_order::{CanvasSpan, PaintOrder, Painted};
    pub use crate::path::ColliderPath;
    pub use crate::path_data::curves_of;
    pub use crate::pick::pick_unclipped;
    pub use crate::placement::{LocalBox, bounds_of, flatten};
    pub use crate::text::{
        FaceId, FamilyId, Fonts, GlyphBitmap, GlyphEffect, GlyphShape, PlacedGlyph, ShapedText,
        SystemFonts, TextFit, TextLine, TextStyle,
    };
    pub use crate::text_layout::{TextLayout, TextLayouts};
    pub use crate::text_passes::TextPass;
    pub use crate::tiling::Tiling;
    pub use crate::view::{Surface, Surfaces, canvas_of, viewport_rect};
}
