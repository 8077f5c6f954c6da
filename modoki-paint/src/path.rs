use glam::{DVec2, dvec2};
use kurbo::PathEl;
use modoki_ecs::{Color, Component, FieldValue, Setters};

use crate::PathData;
use crate::path_data::curves_of;

/// Draws lines and curves, filled, stroked or both, in the entity's own space.
#[derive(Component, Setters, Clone, Debug, PartialEq)]
#[component(category = "2D")]
#[non_exhaustive]
pub struct Path2D {
    /// The lines and curves, as SVG path data.
    pub data: PathData,
    /// Fills each piece as if it were closed.
    #[field(group = "Fill")]
    pub fill_color: Color,
    /// 0 for no fill.
    #[field(group = "Fill", range = 0.0..=1.0)]
    pub fill_opacity: f64,
    /// Which parts are inside, where the path crosses itself or has holes.
    #[field(group = "Fill")]
    pub fill_rule: FillRule,
    /// The stroke is centred on the path, over the fill. 0 for no stroke.
    #[field(group = "Stroke", range = 0.0..)]
    pub stroke_width: f64,
    /// Its colour.
    #[field(group = "Stroke")]
    pub stroke_color: Color,
    /// It does not darken where it crosses itself.
    #[field(group = "Stroke", range = 0.0..=1.0)]
    pub stroke_opacity: f64,
    /// How open pieces end.
    #[field(group = "Stroke")]
    pub line_cap: LineCap,
    /// How corners look.
    #[field(group = "Stroke")]
    pub line_join: LineJoin,
    /// False hides this path, but not the entity's children.
    #[field(name = "isVisible")]
    pub visible: bool,
    /// Higher paints on top, whatever the hierarchy.
    pub order_in_layer: i32,
}

/// What an entity whose sprite is `collider` draws. The engine makes it from the collider.
#[derive(Clone, Debug, PartialEq)]
pub struct ColliderPath(pub Path2D);

impl Component for ColliderPath {}

impl std::borrow::Borrow<Path2D> for ColliderPath {
    fn borrow(&self) -> &Path2D {
        &self.0
    }
}

impl Default for Path2D {
    fn default() -> Self {
        Self {
            data: PathData::default(),
            fill_color: Color::WHITE,
            fill_opacity: 1.0,
            fill_rule: FillRule::default(),
            stroke_width: 0.0,
            stroke_color: Color::WHITE,
            stroke_opacity: 1.0,
            line_cap: LineCap::default(),
            line_join: LineJoin::default(),
            visible: true,
            order_in_layer: 0,
        }
    }
}

impl Path2D {
    /// A shape of one colour, with no stroke.
    pub fn filled(data: PathData, color: Color) -> Self {
        Self { data, fill_color: color, ..Self::default() }
    }

    /// A line with no fill.
    pub fn stroked(data: PathData, color: Color, width: f64) -> Self {
        Self {
            data,
            fill_opacity: 0.0,
            stroke_color: color,
            stroke_width: width,
            ..Self::default()
        }
    }

    /// Whether `point` is in the fill or the stroke. Caps and joins count as round.
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let Some(curves) = curves_of(&self.data) else { return false };
        let (reach, bounds) = (self.stroke_width.max(0.0) / 2.0, curves.control_box());
        if !bounds.inflate(reach, reach).contains(kurbo::Point::new(point.x, point.y)) {
            return false;
        }
        let (mut start, mut at) = (DVec2::ZERO, DVec2::ZERO);
        let (mut winding, mut is_on_stroke) = (0, false);
        let tolerance = (bounds.size().max_side() * 1e-4).max(1e-9);
        kurbo::flatten(curves.iter(), tolerance, |element| {
            let to = element.end_point().map_or(start, |to| dvec2(to.x, to.y));
            if matches!(element, PathEl::MoveTo(_)) {
                winding += crossing(at - point, start - point);
                start = to;
            } else {
                winding += crossing(at - point, to - point);
                is_on_stroke |= distance_to_line(at - point, to - point) < reach;
            }
            at = to;
        });
        winding += crossing(at - point, start - point);
        let is_inside = match self.fill_rule {
            FillRule::NonZero => winding != 0,
            FillRule::EvenOdd => winding % 2 != 0,
        };
        is_on_stroke || is_inside && self.fill_opacity > 0.0
    }
}

/// How a line crosses the ray that leaves the origin along x: 1, -1, or 0 if it does not.
fn crossing(from: DVec2, to: DVec2) -> i32 {
    let direction = i32::from(to.y > 0.0) - i32::from(from.y > 0.0);
    if from.perp_dot(to) * f64::from(direction) > 0.0 { direction } else { 0 }
}

/// From the origin.
fn distance_to_line(from: DVec2, to: DVec2) -> f64 {
    let along = -from.dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, along.clamp(0.0, 1.0)).length()
}

/// Which parts of a path are filled.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillRule {
    /// Those that it winds around. A hole runs the other way.
    #[default]
    #[field(name = "nonzero")]
    NonZero,
    /// Those inside an odd number of its loops.
    #[field(name = "evenodd")]
    EvenOdd,
}

/// How a stroke ends.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineCap {
    /// Flat, at the last point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Flat, half its width past the last point.
    Square,
}

/// How a stroke turns a corner.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineJoin {
    /// In a point, or as `Bevel` if that would be more than four widths long.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// Cut off.
    Bevel,
}
