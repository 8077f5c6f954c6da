//! Read sources: getters that give a named value.

use std::cell::RefCell;

use modoki_ecs::{Value, World};

pub(crate) enum Source {
    Value(Box<dyn Fn(&World) -> Value + Send>),
    /// A text that the world has, and the last copy of it, which serves until the text changes.
    Text(Box<dyn Fn(&World) -> &str + Send>, RefCell<Value>),
}

impl Source {
    pub(crate) fn new<V: Into<Value>>(read: impl Fn(&World) -> V + Send + 'static) -> Self {
        Self::Value(Box::new(move |world| read(world).into()))
    }

    pub(crate) fn text(read: impl Fn(&World) -> &str + Send + 'static) -> Self {
        Self::Text(Box::new(read), RefCell::default())
    }

    /// Lends the present value.
    pub(crate) fn with<T>(&self, world: &World, look: impl FnOnce(&Value) -> T) -> T {
        match self {
            Self::Value(read) => look(&read(world)),
            Self::Text(read, last) => {
                let text = read(world);
                let kept = Some(last.take()).filter(|kept| kept.as_str() == Some(text));
                let value = kept.unwrap_or_else(|| text.into());
                let seen = look(&value);
                last.replace(value);
                seen
            }
        }
    }
}
