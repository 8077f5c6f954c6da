use std::ops::{Deref, DerefMut};

/// A wrapper around a platform or an SDK, as a resource that lasts as long as the app. `S` is
/// usually a trait object, so that a test can put a stand-in there.
///
/// What a service hears from outside should reach the game through a store's writer or a job,
/// since those are recorded.
///
/// ```
/// use modoki_ecs::prelude::*;
/// use modoki_frame::{App, Priority, Service};
///
/// trait Rumble: Send {
///     fn shake(&mut self, seconds: f64);
/// }
/// # struct Motor;
/// # impl Rumble for Motor { fn shake(&mut self, _: f64) {} }
///
/// fn crash(mut rumble: ResMut<Service<dyn Rumble>>) {
///     rumble.shake(0.2);
/// }
///
/// App::new().add_service::<dyn Rumble>(|| Box::new(Motor)).add_system(Priority::GAME, crash);
/// ```
#[derive(Debug)]
pub struct Service<S: ?Sized>(pub(crate) Box<S>);

impl<S: ?Sized> Deref for Service<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}

impl<S: ?Sized> DerefMut for Service<S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.0
    }
}
