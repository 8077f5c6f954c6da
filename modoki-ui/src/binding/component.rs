use std::cmp::Ordering;

use modoki_ecs::{Component, EntityRef, FieldValue, Setters, Value};

use super::text::{parse_number, with_text};
use crate::OptionalColor;

/// Makes a UI node follow [named values](modoki_frame::NamedValues). It refreshes by itself.
///
/// In a row of a [`UiList`](crate::UiList), `item` and `index` are names too.
#[derive(Component, Setters, Clone, Debug, Default, PartialEq)]
#[component(name = "UIBinding", category = "UI")]
#[non_exhaustive]
pub struct UiBinding {
    /// Anything here makes the node's text a template, such as `Time: {time:.1}`.
    pub text_binding: String,
    /// The value that a text field or a slider shows, and writes.
    pub input_binding: String,
    /// The node is disabled unless this value is true.
    pub enabled_binding: String,

    /// The node is hidden unless this value passes the test.
    #[field(group = "Visibility")]
    pub visible_binding: String,
    /// The test.
    #[field(group = "Visibility")]
    pub visible_op: Comparison,
    /// What the value is compared with. `$index` is the row's.
    #[field(group = "Visibility")]
    pub visible_value: String,

    /// The value that turns the highlight on, in place of a component's field.
    #[field(group = "Highlight")]
    pub highlight_binding: String,
    /// The entity whose field turns the highlight on. Empty means this one.
    #[field(group = "Highlight")]
    pub highlight_target: EntityRef,
    /// The component that has the field.
    #[field(group = "Highlight")]
    pub highlight_component: String,
    /// The field.
    #[field(group = "Highlight")]
    pub highlight_property: String,
    /// The highlight is on while the value or the field equals this. `$index` is the row's.
    #[field(group = "Highlight")]
    pub highlight_value: String,
    /// The background while highlighted.
    #[field(group = "Highlight")]
    pub highlight_color: OptionalColor,
    /// The text's colour while highlighted.
    #[field(group = "Highlight")]
    pub highlight_text_color: OptionalColor,
}

impl UiBinding {
    /// Fills in the `{name}`s of the node's text.
    pub fn text() -> Self {
        Self::default().with_text_binding("on")
    }

    /// Ties a text field or a slider to a value, both ways.
    pub fn input(name: impl Into<String>) -> Self {
        Self::default().with_input_binding(name)
    }

    /// Shows the node while a value is true.
    pub fn visible(name: impl Into<String>) -> Self {
        Self::default().with_visible_binding(name)
    }
}

/// A test of a value. Two numbers compare as numbers, and anything else as text.
#[derive(FieldValue, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// It is none of: false, 0, null, empty, and the texts `false` and `0`.
    #[default]
    #[field(name = "")]
    IsTrue,
    /// `==`
    #[field(name = "==")]
    Equal,
    /// `!=`
    #[field(name = "!=")]
    NotEqual,
    /// `>`
    #[field(name = ">")]
    Greater,
    /// `>=`
    #[field(name = ">=")]
    GreaterOrEqual,
    /// `<`
    #[field(name = "<")]
    Less,
    /// `<=`
    #[field(name = "<=")]
    LessOrEqual,
}

impl Comparison {
    /// A name that has no value counts as null.
    pub(super) fn holds(self, value: Option<&Value>, other: &str) -> bool {
        let value = value.unwrap_or(&Value::Null);
        let passes = match self {
            Self::IsTrue => return is_true(value),
            Self::Equal => Ordering::is_eq,
            Self::NotEqual => return !Self::Equal.holds(Some(value), other),
            Self::Greater => Ordering::is_gt,
            Self::GreaterOrEqual => Ordering::is_ge,
            Self::Less => Ordering::is_lt,
            Self::LessOrEqual => Ordering::is_le,
        };
        let number = value.as_f64().or_else(|| parse_number(value.as_str()?));
        match (number, parse_number(other)) {
            (Some(number), Some(other)) => number.partial_cmp(&other).is_some_and(passes),
            (None, Some(_)) if *value == Value::Null => false,
            _ => with_text(value, |text| passes(text.cmp(other))),
        }
    }
}

fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Text(text) => !matches!(&**text, "" | "false" | "0"),
        Value::List(items) => !items.is_empty(),
        other => other.as_f64().is_none_or(|number| number.abs() > 0.0),
    }
}
