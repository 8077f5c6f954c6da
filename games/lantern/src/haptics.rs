//! A phone buzzes when Wick is hurt, if its app has the plugin `@capacitor/haptics`.

use modoki::capacitor;
use modoki::ecs::Record;
use modoki::frame::Service;
use modoki::prelude::*;

pub(crate) trait Haptics: Send {
    fn buzz(&mut self);
}

struct Phone;

impl Haptics for Phone {
    fn buzz(&mut self) {
        // Nothing depends on the answer, which off a phone is an error.
        capacitor::call("Haptics", "impact", Record::from_iter([("style", "HEAVY")]));
    }
}

/// The service, as a system's parameter.
pub(crate) type Buzzer<'a> = ResMut<'a, Service<dyn Haptics>>;

pub(crate) fn plugin(app: &mut App) {
    app.add_service::<dyn Haptics>(|| Box::new(Phone));
}
