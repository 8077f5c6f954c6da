//! Flexbox UI: lays out entities, answers the player, and paints a display list. It needs no GPU.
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
//!
//! | to | use |
//! |---|---|
//! | show a store's values | [`UiBinding`], [`UiList`] |
//! | answer clicks and edits | [`UiAction`] |
//! | be reached by keyboard and gamepad | [`UiFocusable`] |
//! | play by touch | [`UiTouchButton`], [`UiTouchStick`] |
//! | focus and scroll from code | [`Ui`] |

#![forbid(unsafe_code)]

mod action;
mod anchor;
mod binding;
mod box_style;
mod dispatch;
mod driving;
mod editing;
mod editor;
mod element;
mod field;
mod flex;
mod focus;
mod focusable;
mod input;
mod keywords;
mod layout;
mod length;
mod list;
mod measurements;
mod node;
mod optional_color;
mod outline;
mod painter;
mod patches;
mod placement;
mod plugin;
mod projection;
mod scroll;
mod slider;
mod stacking;
mod style;
#[cfg(test)]
mod tests;
mod touch;
mod tree;
mod ui;

pub use action::{Reaction, ReactionKind, UiAction, UiEvent};
pub use anchor::{Anchor, UiAnchor};
pub use binding::{Comparison, UiBinding};
pub use element::{RenderableUi, UiElement};
pub use focusable::UiFocusable;
pub use keywords::{
    AlignItems, AlignSelf, ElementType, FlexDirection, FlexWrap, JustifyContent, Overflow,
    TextOverflow,
};
pub use layout::UiLayout;
pub use length::{Length, Unit};
pub use list::UiList;
pub use modoki_paint::{FontFamily, FontStyle, FontWeight, ImageMode, Rect, TextAlign};
pub use optional_color::OptionalColor;
pub use plugin::UiPlugin;
pub use touch::{UiTouchButton, UiTouchStick};
pub use ui::Ui;

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::driving::{point_on, slider_points, take_copied};
    pub use crate::editing::{anchor_shares, pixels_per_unit, room_of};
    pub use crate::plugin::SYSTEMS;
}
