use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, DVec2};
use modoki_paint::__private::LocalBox;

use crate::pipelines::Shading;

/// `Instance` in `sprites.wgsl` and in `paths.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    axes: [f32; 4],
    position: [f32; 2],
    /// From the position to the centre.
    offset: [f32; 2],
    area: [f32; 4],
    color: [u8; 4],
    /// A sprite's kind, or the colour of a path's stroke.
    extra: [u8; 4],
}

/// What fills a sprite's box. The numbers are the shader's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Square = 0,
    Ellipse = 1,
    Triangle = 2,
    Image = 3,
    Glyph = 4,
    BlurredGlyph = 5,
    #[cfg(feature = "particles")]
    SoftDot = 6,
    /// Soft along its two long edges.
    #[cfg(feature = "particles")]
    Ribbon = 7,
}

/// A shape, an image or a glyph in its entity's own space.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub local: LocalBox,
    pub kind: Kind,
    /// An image's part of the unit square, or a glyph's texels.
    pub area: [f32; 4],
    pub color: [u8; 4],
    /// Whether it adds to what is behind it, and hides none of it.
    pub adds: bool,
}

impl Instance {
    pub(crate) const SPRITE_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Uint32, 5 => Uint32,
    ];

    pub(crate) const PATH_ATTRIBUTES: [wgpu::VertexAttribute; 4] = {
        let [axes, position, _, _, fill, stroke] = Self::SPRITE_ATTRIBUTES;
        let format = wgpu::VertexFormat::Unorm8x4;
        let fill = wgpu::VertexAttribute { shader_location: 2, format, ..fill };
        [axes, position, fill, wgpu::VertexAttribute { shader_location: 3, format, ..stroke }]
    };

    /// The narrowest that can draw this sprite.
    #[inline]
    pub(crate) fn shading(&self) -> Shading {
        match self.extra[0] {
            kind if kind == Kind::Square as u8 => Shading::Squares,
            kind if kind == Kind::Image as u8 && self.area == [0.0, 0.0, 1.0, 1.0] => {
                Shading::WholeImages
            }
            _ => Shading::Any,
        }
    }

    /// `None` if a number does not fit an `f32`.
    #[inline]
    pub(crate) fn sprite(tile: &Tile, pose: &DAffine2, origin: DVec2) -> Option<Self> {
        let LocalBox { center, half_size } = tile.local;
        let (x, y) = (pose.matrix2.x_axis * half_size.x, pose.matrix2.y_axis * half_size.y);
        Self {
            axes: [x.x as f32, x.y as f32, y.x as f32, y.y as f32],
            position: (pose.translation - origin).as_vec2().into(),
            offset: (pose.matrix2 * center).as_vec2().into(),
            area: tile.area,
            color: tile.color,
            extra: [tile.kind as u8, tile.adds.into(), 0, 0],
        }
        .if_finite()
    }

    pub(crate) fn path(
        fill: [u8; 4],
        stroke: [u8; 4],
        pose: &DAffine2,
        origin: DVec2,
    ) -> Option<Self> {
        Self {
            axes: pose.matrix2.as_mat2().to_cols_array(),
            position: (pose.translation - origin).as_vec2().into(),
            color: fill,
            extra: stroke,
            ..Self::zeroed()
        }
        .if_finite()
    }

    #[inline]
    fn if_finite(self) -> Option<Self> {
        let ([a, b, c, d], [e, f], [g, h]) = (self.axes, self.position, self.offset);
        (((a + b) + (c + d)) + ((e + f) + (g + h))).is_finite().then_some(self)
    }
}
