//! Flexbox UI: lays out entities and paints them into a display list. It needs no GPU.
//!
//! An entity with [`RenderableUi`] and a [`UiElement`] is a node. Nodes flow inside their parent,
//! unless a [`UiAnchor`] pins them to it. [`UiLayout`] says where they ended up.
//!
//! ```
//! use modoki_ecs::{ChildOf, Color};
//! use modoki_frame::{App, Viewport};
//! use modoki_ui::{Anchor, Length, Rect, RenderableUi, UiAnchor, UiElement, UiLayout, UiPlugin};
//!
//! let mut app = App::new();
//! app.add_plugin(UiPlugin).insert_resource(Viewport::new(800.0, 600.0));
//!
//! let panel = UiElement::default()
//!     .with_width(Length::percent(50.0))
//!     .with_padding(10.0)
//!     .with_background(Color::rgb(0x203050));
//! let panel = app.world_mut().spawn((RenderableUi, panel, UiAnchor::at(Anchor::Top)));
//! let title = UiElement::default().with_text("Paused");
//! let title = app.world_mut().spawn((RenderableUi, title, ChildOf(panel)));
//! app.tick();
//!
//! let layout = app.world().resource::<UiLayout>().unwrap();
//! assert_eq!(layout.rect(title), Some(Rect::new(210.0, 10.0, 380.0, 19.0)));
//! ```
//!
//! Writing a component is enough: the next tick redoes what the change touches, and no more.

#![forbid(unsafe_code)]

mod anchor;
mod box_style;
mod element;
mod flex;
mod keywords;
mod length;
mod measurements;
mod node;
mod outline;
mod painter;
mod plugin;
mod style;
#[cfg(test)]
mod tests;
mod tree;

pub use anchor::{Anchor, UiAnchor};
pub use element::{RenderableUi, UiElement};
pub use keywords::{
    AlignItems, AlignSelf, ElementType, FlexDirection, FlexWrap, ImageMode, JustifyContent,
    Overflow, TextOverflow,
};
pub use length::{Length, Unit};
pub use modoki_paint::{FontStyle, FontWeight, Rect, TextAlign};
pub use plugin::{UiLayout, UiPlugin};
