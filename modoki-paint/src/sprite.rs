use modoki_ecs::{AssetRef, FieldType, FieldValue, Value, ValueError};

use crate::SpriteImage;

/// What a [`Renderable2D`](crate::Renderable2D) draws. Each fills the renderable's box.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sprite {
    /// Nothing was chosen, which draws as [`Circle`](Self::Circle) does.
    #[default]
    Unset,
    /// An ellipse.
    Circle,
    /// A rectangle.
    Square,
    /// A triangle whose apex is at the top, in the middle.
    Triangle,
    /// The shape of the entity's own `Collider2D`, filled. A polyline is stroked.
    Collider,
    /// A texture, or a sprite cut from one.
    Image(AssetRef<SpriteImage>),
}

const SHAPE_NAMES: [&str; 4] = ["circle", "square", "triangle", "collider"];

impl FieldValue for Sprite {
    fn field_type() -> FieldType {
        FieldType::OneOf(vec![
            FieldType::Choice(&SHAPE_NAMES),
            AssetRef::<SpriteImage>::field_type(),
        ])
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Unset => "".into(),
            Self::Circle => "circle".into(),
            Self::Square => "square".into(),
            Self::Triangle => "triangle".into(),
            Self::Collider => "collider".into(),
            Self::Image(image) => image.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match (value.as_str(), AssetRef::from_value(value)) {
            (Some("circle"), _) => Ok(Self::Circle),
            (Some("square"), _) => Ok(Self::Square),
            (Some("triangle"), _) => Ok(Self::Triangle),
            (Some("collider"), _) => Ok(Self::Collider),
            (_, Ok(image)) if image.is_none() => Ok(Self::Unset),
            (_, Ok(image)) => Ok(Self::Image(image)),
            (_, Err(_)) => {
                let shapes = SHAPE_NAMES.join(", ");
                let expected = format_args!("{shapes}, or the GUID of an image (never its path)");
                Err(ValueError::new(expected, value))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_comes_back_as_it_was() {
        let images = ["", "0925e474-9b57-4bd1-b653-f8dd9b1f282e", "data:image/png;base64,AA"];
        for spelling in SHAPE_NAMES.into_iter().chain(images).map(Value::from) {
            assert_eq!(Sprite::from_value(&spelling).unwrap().to_value(), spelling);
        }
    }

    #[test]
    fn a_path_is_refused_with_the_choices() {
        let error = Sprite::from_value(&"hero.png".into()).unwrap_err().to_string();
        assert!(
            error.starts_with("expected circle, square, triangle, collider, or the GUID"),
            "{error}"
        );
    }
}
