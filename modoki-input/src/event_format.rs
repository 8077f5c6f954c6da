//! Events as recordings store them. Kinds may be added here, but never changed.

use std::str::FromStr;

use glam::DVec2;
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{FieldValue, Value, ValueError};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{EditCommand, InputEvent, UnknownControl};

impl Serialize for InputEvent {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let number = |number: f64| match number.is_finite() {
            true => Ok(Value::Number(number)),
            false => {
                Err(ser::Error::custom(format_args!("{self:?} has a number that is not finite")))
            }
        };
        match *self {
            Self::Key { key, down } => ("key", key.name(), down).serialize(to),
            Self::KeyRepeat { key } => ("repeat", key.name()).serialize(to),
            Self::Text { ref text } => ("text", text).serialize(to),
            Self::Compose { ref text, cursor: None } => ("compose", text).serialize(to),
            Self::Compose { ref text, cursor: Some(ref cursor) } => {
                ("compose", text, cursor.start, cursor.end).serialize(to)
            }
            Self::Edit { command } => ("edit", command.to_value()).serialize(to),
            Self::MouseMove { position: at } => {
                ("move", number(at.x)?, number(at.y)?).serialize(to)
            }
            Self::MouseLeave => ("leave",).serialize(to),
            Self::MouseButton { button, down } => ("mouse", button.name(), down).serialize(to),
            Self::MouseMotion { delta } => {
                ("motion", number(delta.x)?, number(delta.y)?).serialize(to)
            }
            Self::Wheel { delta } => ("wheel", number(delta.x)?, number(delta.y)?).serialize(to),
            Self::TouchStart { id, position: at } => {
                ("touchStart", id, number(at.x)?, number(at.y)?).serialize(to)
            }
            Self::TouchMove { id, position: at } => {
                ("touchMove", id, number(at.x)?, number(at.y)?).serialize(to)
            }
            Self::TouchEnd { id } => ("touchEnd", id).serialize(to),
            Self::TouchCancel { id } => ("touchCancel", id).serialize(to),
            Self::PadConnected { pad } => ("plug", pad).serialize(to),
            Self::PadDisconnected { pad } => ("unplug", pad).serialize(to),
            Self::PadButton { pad, button, down } => {
                ("pad", pad, button.name(), down).serialize(to)
            }
            Self::PadAxis { pad, axis, value } => {
                ("padAxis", pad, axis.name(), number(value)?).serialize(to)
            }
            Self::Button { ref name, down } => ("button", name, down).serialize(to),
            Self::Axis { ref name, value } => ("axis", name, number(value)?).serialize(to),
            Self::FocusLost => ("focusLost",).serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for InputEvent {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        read(&Value::deserialize(from)?).map_err(de::Error::custom)
    }
}

type Reader = fn(&mut Items<'_>) -> Result<InputEvent, String>;

const KINDS: &[(&str, Reader)] = &[
    ("key", |it| Ok(InputEvent::key(it.control()?, it.flag()?))),
    ("repeat", |it| Ok(InputEvent::KeyRepeat { key: it.control()? })),
    ("text", |it| Ok(InputEvent::text(it.text()?))),
    ("compose", |it| {
        let text = it.text()?.to_owned();
        let cursor = if it.is_done() { None } else { Some(it.whole()?..it.whole()?) };
        Ok(InputEvent::Compose { text, cursor })
    }),
    ("edit", |it| {
        let command =
            it.take("selectAll, copy or cut", |item| EditCommand::from_value(item).ok())?;
        Ok(InputEvent::Edit { command })
    }),
    ("move", |it| Ok(InputEvent::MouseMove { position: it.pair()? })),
    ("leave", |_| Ok(InputEvent::MouseLeave)),
    ("mouse", |it| Ok(InputEvent::mouse_button(it.control()?, it.flag()?))),
    ("motion", |it| Ok(InputEvent::MouseMotion { delta: it.pair()? })),
    ("wheel", |it| Ok(InputEvent::Wheel { delta: it.pair()? })),
    ("touchStart", |it| Ok(InputEvent::TouchStart { id: it.whole()?, position: it.pair()? })),
    ("touchMove", |it| Ok(InputEvent::TouchMove { id: it.whole()?, position: it.pair()? })),
    ("touchEnd", |it| Ok(InputEvent::TouchEnd { id: it.whole()? })),
    ("touchCancel", |it| Ok(InputEvent::TouchCancel { id: it.whole()? })),
    ("plug", |it| Ok(InputEvent::PadConnected { pad: it.pad()? })),
    ("unplug", |it| Ok(InputEvent::PadDisconnected { pad: it.pad()? })),
    ("pad", |it| {
        Ok(InputEvent::PadButton { pad: it.pad()?, button: it.control()?, down: it.flag()? })
    }),
    ("padAxis", |it| {
        Ok(InputEvent::PadAxis { pad: it.pad()?, axis: it.control()?, value: it.number()? })
    }),
    ("button", |it| Ok(InputEvent::button(it.text()?, it.flag()?))),
    ("axis", |it| Ok(InputEvent::axis(it.text()?, it.number()?))),
    ("focusLost", |_| Ok(InputEvent::FocusLost)),
];

fn read(value: &Value) -> Result<InputEvent, String> {
    let Some(list @ [Value::Text(kind), ..]) = value.as_list() else {
        let expected = r#"an input event such as ["key","KeyW",true]"#;
        return Err(ValueError::new(expected, value).to_string());
    };
    let Some((_, reader)) = KINDS.iter().find(|(name, _)| name == kind) else {
        let hint = did_you_mean(nearest(kind, KINDS.iter().map(|(name, _)| *name)));
        return Err(format!("unknown input event `{kind}`{hint}"));
    };
    let mut items = Items { list, taken: 1 };
    match reader(&mut items) {
        Ok(event) if items.is_done() => Ok(event),
        Ok(_) => Err(format!("a `{kind}` event has {} items, not {}", items.taken, list.len())),
        Err(cause) => Err(format!("item {} of a `{kind}` event: {cause}", items.taken)),
    }
}

struct Items<'a> {
    list: &'a [Value],
    taken: usize,
}

impl<'a> Items<'a> {
    fn is_done(&self) -> bool {
        self.taken >= self.list.len()
    }

    fn take<T>(&mut self, expected: &str, read: fn(&'a Value) -> Option<T>) -> Result<T, String> {
        self.taken += 1;
        match self.list.get(self.taken - 1) {
            Some(item) => read(item).ok_or_else(|| ValueError::new(expected, item).to_string()),
            None => Err(format!("expected {expected}, found the end of the list")),
        }
    }

    fn flag(&mut self) -> Result<bool, String> {
        self.take("true or false", Value::as_bool)
    }

    fn text(&mut self) -> Result<&'a str, String> {
        self.take("a string", Value::as_str)
    }

    fn number(&mut self) -> Result<f64, String> {
        self.take("a finite number", |item| item.as_f64().filter(|number| number.is_finite()))
    }

    fn pair(&mut self) -> Result<DVec2, String> {
        Ok(DVec2::new(self.number()?, self.number()?))
    }

    fn whole<T: TryFrom<i128>>(&mut self) -> Result<T, String> {
        self.take("a whole number from 0", |item| item.as_integer()?.try_into().ok())
    }

    fn pad(&mut self) -> Result<u8, String> {
        self.take("a pad's number, from 0 to 255", |item| item.as_integer()?.try_into().ok())
    }

    fn control<T: FromStr<Err = UnknownControl>>(&mut self) -> Result<T, String> {
        self.text()?.parse().map_err(|error: UnknownControl| error.to_string())
    }
}
