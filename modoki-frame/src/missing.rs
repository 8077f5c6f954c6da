//! Says what to do about a resource that is not there.

use modoki_ecs::__private::short_type_name;
use modoki_ecs::{System, SystemError, World};

use crate::failure::catch;
use crate::stores::Stores;

/// Runs `system`, and turns its error or its panic into text.
#[inline]
pub(crate) fn attempt_system(system: &mut System, world: &mut World) -> Result<(), String> {
    catch(|| system.run(world))?.map_err(|error| match error {
        SystemError::MissingResource(name) => explain_missing(world, name),
        other => other.to_string(),
    })
}

/// The message for a world that lacks the resource whose type has this full name.
#[cold]
pub fn explain_missing(world: &World, resource: &'static str) -> String {
    let name = short_type_name(resource);
    let remedy = if Stores::of(world).iter().any(|store| store.state_type == resource) {
        &format!("it is in a store, so ask for `Store<{name}>`")
    } else if resource.starts_with("modoki_") && name.starts_with("Store<") {
        "add it with `add_store`"
    } else if resource.starts_with("modoki_") && name.starts_with("Service<") {
        "add it with `add_service`"
    } else if world.registry().get(&name).is_some() {
        &format!("it is a component, so ask for `Query<&{name}>`")
    } else {
        return SystemError::MissingResource(resource).to_string();
    };
    format!("there is no resource `{name}`; {remedy}")
}
