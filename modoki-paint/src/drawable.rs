//! What the components that draw have in common.

use modoki_ecs::Component;

use crate::{Path2D, Renderable2D, Text2D};

/// Which of an entity's components. At one `order_in_layer`, they are painted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DrawKind {
    /// Its [`Renderable2D`].
    Sprite,
    /// Its [`Path2D`].
    Path,
    /// Its [`Text2D`].
    Text,
    /// What another crate draws there, such as particles.
    Guest,
}

impl DrawKind {
    pub(crate) const ALL: [Self; 4] = [Self::Sprite, Self::Path, Self::Text, Self::Guest];
}

pub(crate) trait Drawable: Component {
    const KIND: DrawKind;
    const NAME: &str;

    /// Its `order_in_layer`, or `None` if it is hidden.
    fn layer(&self) -> Option<i32>;
}

macro_rules! drawable {
    ($($Type:ident: $Kind:ident),*) => {$(
        impl Drawable for $Type {
            const KIND: DrawKind = DrawKind::$Kind;
            const NAME: &str = stringify!($Type);

            fn layer(&self) -> Option<i32> {
                self.visible.then_some(self.order_in_layer)
            }
        }
    )*};
}

drawable!(Renderable2D: Sprite, Path2D: Path, Text2D: Text);
