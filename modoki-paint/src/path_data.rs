use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use glam::DVec2;
use kurbo::{BezPath, PathEl, Point};
use modoki_ecs::{FieldType, FieldValue, Value, ValueError};

/// Beyond this, `f32` no longer tells whole units apart.
const FURTHEST: f64 = 1e7;

/// Lines and curves. Files spell them as SVG does, such as `M 0 0 L 40 0 Q 40 30 0 30 Z`.
///
/// A clone shares its points.
///
/// ```
/// use modoki_paint::PathData;
///
/// let drawn = PathData::new().move_to([0.0, 0.0]).line_to([40.0, 0.0]).close();
/// assert_eq!("m 0 0 h 40 z".parse(), Ok(drawn));
/// ```
#[derive(Clone, Debug, Default)]
pub struct PathData {
    curves: Arc<BezPath>,
    /// What it was parsed from, so that an arc is saved as an arc.
    text: Option<Arc<str>>,
}

/// The curves of `data`, unless one of their points is out of range or not finite.
pub fn curves_of(data: &PathData) -> Option<&BezPath> {
    let is_near = |point: &Point| point.x.abs() <= FURTHEST && point.y.abs() <= FURTHEST;
    let is_usable = |element: &PathEl| match *element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => is_near(&to),
        PathEl::QuadTo(control, to) => [control, to].iter().all(is_near),
        PathEl::CurveTo(first, second, to) => [first, second, to].iter().all(is_near),
        PathEl::ClosePath => true,
    };
    data.curves.elements().iter().all(is_usable).then_some(&*data.curves)
}

fn point(point: impl Into<DVec2>) -> Point {
    let point = point.into();
    Point::new(point.x, point.y)
}

impl PathData {
    /// No lines yet. Without a first [`move_to`](Self::move_to), they start at the origin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through `points`. [`close`](Self::close) makes them a polygon.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        let mut points = points.into_iter();
        let start = points.next().map(|first| Self::new().move_to(first)).unwrap_or_default();
        points.fold(start, Self::line_to)
    }

    /// Starts a new piece.
    #[must_use]
    pub fn move_to(self, to: impl Into<DVec2>) -> Self {
        self.with(PathEl::MoveTo(point(to)))
    }

    /// Adds a straight line.
    #[must_use]
    pub fn line_to(self, to: impl Into<DVec2>) -> Self {
        self.with(PathEl::LineTo(point(to)))
    }

    /// Adds a quadratic Bézier curve.
    #[must_use]
    pub fn quad_to(self, control: impl Into<DVec2>, to: impl Into<DVec2>) -> Self {
        self.with(PathEl::QuadTo(point(control), point(to)))
    }

    /// Adds a cubic Bézier curve.
    #[must_use]
    pub fn cubic_to(
        self,
        first: impl Into<DVec2>,
        second: impl Into<DVec2>,
        to: impl Into<DVec2>,
    ) -> Self {
        self.with(PathEl::CurveTo(point(first), point(second), point(to)))
    }

    /// Joins this piece's end to its start.
    #[must_use]
    pub fn close(self) -> Self {
        self.with(PathEl::ClosePath)
    }

    fn with(mut self, element: PathEl) -> Self {
        let curves = Arc::make_mut(&mut self.curves);
        if curves.elements().is_empty() && !matches!(element, PathEl::MoveTo(_)) {
            curves.move_to(Point::ORIGIN);
        }
        curves.push(element);
        Self { text: None, ..self }
    }
}

/// Compares the curves, however they were spelled.
impl PartialEq for PathData {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.curves, &other.curves) || self.curves == other.curves
    }
}

impl fmt::Display for PathData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = &self.text {
            return f.write_str(text);
        }
        for (index, element) in self.curves.iter().enumerate() {
            let (command, points): (_, &[Point]) = match element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(control, to) => ('Q', &[control, to]),
                PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            write!(f, "{}{command}", if index == 0 { "" } else { " " })?;
            points.iter().try_for_each(|point| write!(f, " {} {}", point.x, point.y))?;
        }
        Ok(())
    }
}

impl FromStr for PathData {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let refuse = |why: &dyn fmt::Display| {
            let expected = format_args!("SVG path data such as \"M 0 0 L 40 30\" ({why})");
            ValueError::new(expected, &text.into())
        };
        let too_far = || refuse(&format_args!("no number may be above {FURTHEST}"));
        // The parser would take either of these for the end.
        let is_known = |c: char| c.is_ascii_alphanumeric() || " \t\r\n,.+-".contains(c);
        if let Some(stray) = text.chars().find(|&c| !is_known(c)) {
            return Err(refuse(&format_args!("{stray:?} has no meaning in it")));
        }
        if text.trim_start().starts_with(|c| !matches!(c, 'M' | 'm')) {
            return Err(refuse(&"it starts with M"));
        }
        // An arc takes more curves the larger it is, so this cannot wait for the result.
        if has_huge_number(text) {
            return Err(too_far());
        }
        let curves = BezPath::from_svg(text).map_err(|error| refuse(&error))?;
        let data = Self { curves: Arc::new(curves), text: Some(text.into()) };
        if curves_of(&data).is_some() { Ok(data) } else { Err(too_far()) }
    }
}

/// Whether a number has more than ten digits before its point, counting its exponent.
fn has_huge_number(text: &str) -> bool {
    let words = text.split(|c: char| !matches!(c, '0'..='9' | '.' | 'e' | 'E' | '+' | '-'));
    words.filter(|word| !word.is_empty()).any(|word| {
        let word = word.to_ascii_lowercase().replace("e-", ".").replace("e+", "e");
        word.split(['+', '-']).any(|number| {
            let mut parts = number.split('e');
            let digits = parts.next().and_then(|it| it.split('.').next()).map_or(0, str::len);
            let exponents = parts.map(|it| it.split('.').next().unwrap_or_default());
            let exponent = exponents.map(|it| it.parse::<u8>().unwrap_or(u8::MAX)).max();
            digits + usize::from(exponent.unwrap_or(0)) > 10
        })
    })
}

impl FieldValue for PathData {
    fn field_type() -> FieldType {
        FieldType::Text
    }

    fn to_value(&self) -> Value {
        self.to_string().into()
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        value.as_str().ok_or_else(|| ValueError::new("SVG path data as text", value))?.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_comes_back_as_it_was_and_built_curves_read_back() {
        let arc = Value::from("M0,0 a 1e1 10 0 0 1 20 2.5e-12");
        assert_eq!(PathData::from_value(&arc).unwrap().to_value(), arc);
        let built = PathData::new().quad_to([1.0, 2.5], [3.0, 4.0]).close();
        assert_eq!(PathData::from_value(&built.to_value()), Ok(built));
        let cubic =
            PathData::new().move_to([1.0, 0.0]).cubic_to([1.0, 2.0], [3.0, 4.0], [5.0, 6.0]);
        assert_eq!("M1 0 C1 2 3 4 5 6".parse(), Ok(cubic));
    }

    #[test]
    fn bad_and_huge_data_is_refused() {
        let long = format!("M0 0 A {0} {0} 0 1 1 5 5", "9".repeat(200));
        for text in [
            "L 1 1",
            "Z",
            "M 1",
            "M 0 0 X",
            "M 0 0 L 2e7 0",
            "M0 0A1e+300 1e300 0 1 1 5 5",
            "M 0 0 # L 1 1",
            "5 5",
            &long,
        ] {
            let error = text.parse::<PathData>().unwrap_err().to_string();
            assert!(error.starts_with("expected SVG path data"), "{error}");
        }
    }
}
