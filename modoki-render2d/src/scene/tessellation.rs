//! From a path to triangles.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};
use kurbo::{BezPath, Cap, Join, PathEl, Stroke, StrokeOpts};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, TessellationError, VertexBuffers,
};
use modoki_paint::__private::curves_of;
use modoki_paint::{FillRule, LineCap, LineJoin, Path2D, PathData};

/// How far a straight piece may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.1;
/// The longest miter, in stroke widths.
const MITER_LIMIT: f64 = 4.0;
/// In pixels.
const THINNEST_STROKE: f64 = 1.25;
/// As far as a point may be from the origin.
const WIDEST_STROKE: f64 = 1e7;

/// `Vertex` in `paths.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MeshVertex {
    pub position: [f32; 2],
    pub shift: [f32; 2],
    pub inks: [f32; 2],
}

impl MeshVertex {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![4 => Float32x2, 5 => Float32x2, 6 => Float32x2];
}

pub(super) type Triangles = VertexBuffers<MeshVertex, u32>;

/// All that decides a mesh. Colours are not part of it.
#[derive(PartialEq)]
pub(super) struct Outline {
    data: PathData,
    fill: Option<FillRule>,
    stroke: Option<(f64, LineCap, LineJoin)>,
    /// Pixels to a unit.
    scale: f64,
}

/// It holds no NaN.
impl Eq for Outline {}

impl Hash for Outline {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let elements = curves_of(&self.data).into_iter().flat_map(BezPath::elements);
        let ends = elements.filter_map(PathEl::end_point).flat_map(|end| [end.x, end.y]);
        let width = self.stroke.map_or(0.0, |stroke| stroke.0);
        // The sum turns -0 into 0, which it equals.
        ends.chain([width, self.scale]).for_each(|number| (number + 0.0).to_bits().hash(state));
    }
}

/// How far `path` may reach from its origin along either axis, or `None` if it cannot be drawn.
pub(super) fn reach_of(path: &Path2D) -> Option<f64> {
    let bounds = curves_of(&path.data)?.control_box();
    let furthest =
        [bounds.x0, bounds.x1, bounds.y0, bounds.y1].map(f64::abs).into_iter().fold(0.0, f64::max);
    Some(furthest + path.stroke_width.max(0.0) * MITER_LIMIT / 2.0)
}

impl Outline {
    /// For a path that has a [reach](reach_of), and a finite scale.
    pub(super) fn new(path: &Path2D, scale: f64) -> Self {
        let is_stroked = path.stroke_width > 0.0 && path.stroke_opacity > 0.0;
        Self {
            data: path.data.clone(),
            fill: (path.fill_opacity > 0.0).then_some(path.fill_rule),
            stroke: is_stroked.then_some((
                path.stroke_width.min(WIDEST_STROKE),
                path.line_cap,
                path.line_join,
            )),
            scale,
        }
    }

    pub(super) fn tessellate(&self) -> Result<Triangles, TessellationError> {
        let mut triangles = Triangles::new();
        let Some(curves) = curves_of(&self.data) else { return Ok(triangles) };
        // An `f32` resolves no finer, and this bounds the number of triangles at any zoom.
        let extent = curves.control_box().abs().union_pt(kurbo::Point::ORIGIN).size().max_side();
        let finest = (extent + self.stroke.map_or(0.0, |stroke| stroke.0)) * 1e-6;
        let tolerance = (TOLERANCE / self.scale).max(finest);
        if let Some(rule) = self.fill {
            add_fill(&mut triangles, curves, rule, tolerance, [1.0, 0.0], 0.5)?;
        }
        if let Some((width, cap, join)) = self.stroke {
            // A thin stroke would fold if its rim were pulled in, so it is made a pixel narrower
            // instead. One that is too thin for that is drawn wider, and fainter.
            let drawn_width = width.max(THINNEST_STROKE / self.scale);
            let cap = match cap {
                LineCap::Round => Cap::Round,
                LineCap::Square => Cap::Square,
                _ => Cap::Butt,
            };
            let join = match join {
                LineJoin::Round => Join::Round,
                LineJoin::Bevel => Join::Bevel,
                _ => Join::Miter,
            };
            let style = Stroke::new(drawn_width - 1.0 / self.scale)
                .with_caps(cap)
                .with_join(join)
                .with_miter_limit(MITER_LIMIT);
            // Filling its outline covers each pixel once, even where the stroke crosses itself.
            let outline = kurbo::stroke(curves.iter(), &style, &StrokeOpts::default(), tolerance);
            let inks = [0.0, (width / drawn_width) as f32];
            add_fill(&mut triangles, &outline, FillRule::NonZero, tolerance, inks, 0.0)?;
        }
        Ok(triangles)
    }
}

fn add_fill(
    triangles: &mut Triangles,
    curves: &BezPath,
    rule: FillRule,
    tolerance: f64,
    inks: [f32; 2],
    inset: f32,
) -> Result<(), TessellationError> {
    let narrow = |it: kurbo::Point| point(it.x as f32, it.y as f32);
    let mut polygon = lyon_tessellation::path::Path::svg_builder();
    kurbo::flatten(curves.iter(), tolerance, |element| match element {
        PathEl::MoveTo(to) if to.is_finite() => _ = polygon.move_to(narrow(to)),
        PathEl::LineTo(to) if to.is_finite() => _ = polygon.line_to(narrow(to)),
        _ => polygon.close(),
    });
    let options =
        if rule == FillRule::EvenOdd { FillOptions::even_odd() } else { FillOptions::non_zero() };
    let first_index = triangles.indices.len();
    let vertex = |vertex: FillVertex<'_>| {
        let Point { x, y, .. } = vertex.position();
        MeshVertex { position: [x, y], shift: [0.0; 2], inks }
    };
    FillTessellator::new().tessellate_path(
        &polygon.build(),
        &options.with_tolerance(tolerance as f32),
        &mut BuffersBuilder::new(triangles, vertex),
    )?;
    super::soft_edges::add(triangles, first_index, inset);
    Ok(())
}
