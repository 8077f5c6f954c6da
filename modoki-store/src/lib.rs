//! Observable state. It knows no ECS.
//!
//! ```
//! use modoki_store::{Selector, Store};
//!
//! #[derive(Default)]
//! struct Hud {
//!     score: u32,
//!     status: String,
//! }
//!
//! let mut hud = Store::new(Hud::default());
//! let mut score = Selector::new();
//! assert_eq!(score.changed(&hud, |hud| hud.score), Some(&0));
//!
//! let writer = hud.writer();
//! std::thread::spawn(move || writer.update(|hud| hud.status = "online".into())).join().unwrap();
//! hud.drain();
//! assert_eq!(hud.status, "online");
//! assert_eq!(score.changed(&hud, |hud| hud.score), None);
//!
//! hud.score += 10;
//! assert_eq!(score.changed(&hud, |hud| hud.score), Some(&10));
//! ```
#![forbid(unsafe_code)]

mod selector;
mod store;
#[cfg(test)]
mod tests;

pub use selector::Selector;
pub use store::{Store, Subscription, Writer};
