//! Bindings as a project's config and a player's prefs spell them.

use std::fmt::Display;

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{FieldType, FieldValue, Record, Value, ValueError};

use crate::bindings::WIDEST_DEAD_ZONE;
use crate::{AxisSource, Bindings, Control};

impl Bindings {
    /// Applies the `input` object of a project's config, or what
    /// [`to_value`](FieldValue::to_value) gave, and returns a warning for each part it left out.
    ///
    /// ```json
    /// { "deadZone": 0.15,
    ///   "buttons": { "fire": ["MouseLeft", "PadRightTrigger"], "aim": null },
    ///   "axes": { "steer": { "KeyA": -1, "KeyD": 1, "PadLeftX": 1 } } }
    /// ```
    ///
    /// A name that is listed gets exactly the controls listed, `null` removes it, and other names
    /// are left alone. So is a name none of whose listed controls can be read.
    pub fn apply_config(&mut self, input: &Value) -> Vec<String> {
        let mut reader = Reader { bindings: self, warnings: Vec::new() };
        reader.read(input);
        reader.warnings
    }
}

struct Reader<'a> {
    bindings: &'a mut Bindings,
    warnings: Vec<String>,
}

impl Reader<'_> {
    fn read(&mut self, input: &Value) {
        const KEYS: [&str; 3] = ["buttons", "axes", "deadZone"];
        for (key, value) in self.entries("input", input) {
            let path = format!("input.{key}");
            match key {
                "buttons" => {
                    for (name, controls) in self.entries(&path, value) {
                        self.button(&format!("{path}.{name}"), name, controls);
                    }
                }
                "axes" => {
                    for (name, sources) in self.entries(&path, value) {
                        self.axis(&format!("{path}.{name}"), name, sources);
                    }
                }
                "deadZone" => match value.as_f64() {
                    Some(size @ 0.0..=WIDEST_DEAD_ZONE) => _ = self.bindings.set_dead_zone(size),
                    _ => self.expected(
                        &path,
                        format!("a number from 0 to {WIDEST_DEAD_ZONE}"),
                        value,
                    ),
                },
                _ => match nearest(key, KEYS) {
                    None => self.warn(&path, "unknown key; use `buttons`, `axes` or `deadZone`"),
                    near => self.warn(&path, format!("unknown key{}", did_you_mean(near))),
                },
            }
        }
    }

    fn button(&mut self, path: &str, name: &str, value: &Value) {
        let items = match value {
            Value::Null => {
                self.bindings.remove_button(name);
                return;
            }
            Value::List(items) => items.as_slice(),
            Value::Text(_) => std::slice::from_ref(value),
            _ => return self.expected(path, r#"a list such as ["Space", "PadSouth"]"#, value),
        };
        let mut controls = Vec::new();
        for item in items {
            match item.as_str().map(|text| (text, text.parse::<Control>())) {
                Some((_, Ok(control))) => controls.push(control),
                Some((text, Err(_))) if text.parse::<AxisSource>().is_ok() => self.warn(
                    path,
                    format!("`{text}` is an axis; list it under `axes`, or name a key or button"),
                ),
                Some((_, Err(error))) => self.warn(path, error),
                None => self.expected(path, r#"a name such as "Space""#, item),
            }
        }
        if controls.is_empty() && !items.is_empty() {
            self.bindings.add_button(name);
        } else {
            self.bindings.set_button(name, controls);
        }
    }

    fn axis(&mut self, path: &str, name: &str, value: &Value) {
        let record = match value {
            Value::Null => {
                self.bindings.remove_axis(name);
                return;
            }
            Value::Record(record) => record,
            _ => return self.expected(path, r#"scales such as {"KeyA": -1, "KeyD": 1}"#, value),
        };
        let mut sources = Vec::new();
        for (source, scale) in record.iter() {
            match (source.parse::<AxisSource>(), scale.as_f64().filter(|it| it.is_finite())) {
                (Ok(source), Some(scale)) => sources.push((source, scale)),
                (Err(error), _) => self.warn(path, error),
                (_, None) => {
                    self.expected(&format!("{path}.{source}"), "a number such as 1 or -1", scale)
                }
            }
        }
        if !sources.is_empty() || record.is_empty() {
            self.bindings.remove_axis(name);
        }
        self.bindings.add_axis(name);
        for (source, scale) in sources {
            self.bindings.bind_axis(name, source, scale);
        }
    }

    fn entries<'v>(
        &mut self,
        path: &str,
        value: &'v Value,
    ) -> impl Iterator<Item = (&'v str, &'v Value)> + use<'v> {
        if !matches!(value, Value::Record(_) | Value::Null) {
            self.expected(path, "an object", value);
        }
        value.as_record().into_iter().flat_map(Record::iter)
    }

    fn expected(&mut self, path: &str, expected: impl Display, found: &Value) {
        self.warn(path, ValueError::new(expected, found));
    }

    fn warn(&mut self, path: &str, problem: impl Display) {
        self.warnings.push(format!("`{path}`: {problem}"));
    }
}

/// The whole of the bindings, in the shape of [`apply_config`](Bindings::apply_config). Reading
/// starts from no bindings, and refuses whatever that would warn of.
impl FieldValue for Bindings {
    fn field_type() -> FieldType {
        FieldType::Map(Box::new(FieldType::Any))
    }

    fn to_value(&self) -> Value {
        let buttons = self.buttons.iter().map(|(name, controls)| {
            (name.clone(), Value::List(controls.iter().map(|it| it.name().into()).collect()))
        });
        let axes = self.axes.iter().map(|(name, sources)| {
            (name.clone(), Record::from_iter(sources.iter().map(|(it, scale)| (it.name(), *scale))))
        });
        Value::Record(Record::from_iter([
            ("deadZone", Value::Number(self.dead_zone())),
            ("buttons", Value::Record(buttons.collect())),
            ("axes", Value::Record(axes.collect())),
        ]))
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        if value.as_record().is_none() {
            return Err(ValueError::new("an object of input bindings", value));
        }
        let mut bindings = Self::empty();
        match bindings.apply_config(value).first() {
            Some(problem) => {
                Err(ValueError::new(format_args!("input bindings ({problem})"), value))
            }
            None => Ok(bindings),
        }
    }
}
