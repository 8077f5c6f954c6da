//! Turns what the player did into writes and actions.

use modoki_ecs::{Entity, Record, Res, ResMut, SystemResult, Value, World};
use modoki_frame::__private::with_origin;
use modoki_frame::{Action, Actions, NameError, NamedValues};

use crate::binding::{Bindings, parse_number, with_text};
use crate::list::Row;
use crate::{Reaction, ReactionKind, Ui, UiAction, UiElement, UiEvent};

pub(crate) const SET_FIELD: &str = "engine.setField";

pub(crate) struct Happening {
    pub entity: Entity,
    pub event: UiEvent,
    pub value: Option<Value>,
}

/// It runs after `engine.input`, so that handlers see this tick's input.
pub(crate) fn dispatch(world: &mut World) {
    if world.resource::<Ui>().is_none_or(|ui| ui.happenings.is_empty()) {
        return;
    }
    let happenings = std::mem::take(&mut world.resource_or_default::<Ui>().happenings);
    for happening in happenings {
        if let (UiEvent::Change, Some(value)) = (happening.event, &happening.value) {
            keep_value(world, happening.entity, value);
        }
        let reactions = world.get::<UiAction>(happening.entity).into_iter();
        let reactions = reactions.flat_map(|action| action.reactions_to(happening.event));
        let actions = reactions.filter_map(|it| action_for(it, &happening, world));
        let origin =
            |it| with_origin(it, format_args!("{}: UIAction", world.describe(happening.entity)));
        let actions: Vec<_> = actions.map(origin).collect();
        let mut raised = world.resource_or_default::<Actions>();
        actions.into_iter().for_each(|action| raised.raise(action));
    }
}

/// Writes a control's new value where the control reads it from.
fn keep_value(world: &mut World, entity: Entity, value: &Value) {
    let bound = world.resource::<Bindings>().and_then(|all| all.get(entity)?.input());
    let Some((name, old)) = bound else {
        match (world.get_mut::<UiElement>(entity), value) {
            (Some(mut element), Value::Text(text)) => element.text.clone_from(text),
            (Some(mut element), _) => element.range_value = value.as_f64(),
            (None, _) => {}
        }
        return;
    };
    let (name, is_typed) = (name.to_owned(), value.as_str().is_some());
    let value = match (value.as_str(), old.as_f64()) {
        (Some(typed), Some(_)) => match parse_number(typed) {
            Some(number) => number.into(),
            None => return,
        },
        _ => value.clone(),
    };
    match write_suitably(value, |value| world.set_value(&name, value)) {
        // A read source leaves the writing to an action.
        Ok(()) | Err(NameError::ReadOnly { .. }) => {}
        // The player may be halfway to something that fits.
        Err(NameError::Invalid { .. }) if is_typed => {}
        Err(error) => {
            world.warn(format!("{}: UIBinding.inputBinding: {error}", world.describe(entity)));
        }
    }
}

/// If the value is refused, tries a number as text, or a text as a number.
fn write_suitably<E>(value: Value, mut write: impl FnMut(Value) -> Result<(), E>) -> Result<(), E> {
    write(value.clone()).or_else(|refusal| {
        let other = match value.as_str() {
            Some(text) => parse_number(text).map(Value::from),
            None => value.as_f64().map(|_| with_text(&value, |text| text.into())),
        };
        other.and_then(|other| write(other).ok()).ok_or(refusal)
    })
}

/// A `set` becomes an action too, which keeps it in order among the calls.
fn action_for(reaction: &Reaction, happening: &Happening, world: &World) -> Option<Action> {
    let (entity, row) = (happening.entity, Row::around(world, happening.entity));
    let fill = |value: &Value| match value.as_str() {
        Some("$value") => happening.value.clone().unwrap_or_default(),
        Some("$index") => row.map_or(Value::Null, Row::index),
        Some("$item") => row.and_then(|row| world.value(&row.item)).unwrap_or_default(),
        _ => value.clone(),
    };
    let target = match reaction.target.guid() {
        None => Some(entity),
        Some(guid) => world.find_by_guid(guid).or_else(|| {
            let node = world.describe(entity);
            world.warn(format!("{node}: the target of its UIAction, {guid}, is not in the scene"));
            None
        }),
    };
    Some(match reaction.kind {
        ReactionKind::Set => Action::new(SET_FIELD)
            .with_target(target?)
            .with_payload(fill(&reaction.value))
            .with_param("component", &*reaction.component)
            .with_param("property", &*reaction.property),
        ReactionKind::Call => {
            let mut params: Record =
                reaction.params.iter().map(|(key, value)| (key.clone(), fill(value))).collect();
            let given = params.remove("payload");
            let payload = happening.value.clone().or(given).or(row.map(Row::index));
            let action = Action::new(reaction.action.clone()).with_target(target);
            action.with_payload(payload).with_params(params)
        }
    })
}

#[derive(modoki_ecs::FieldValue, Default)]
pub(crate) struct FieldName {
    component: String,
    property: String,
}

#[derive(modoki_ecs::FieldValue, Default)]
pub(crate) struct ValueName {
    name: String,
}

/// Bad names come from files, so they warn, and do not count as the game failing.
pub(crate) fn set_field(world: &mut World) -> SystemResult {
    let action = world.resource_or_default::<Action>().clone();
    let FieldName { component, property } = action.params_as()?;
    let Some(target) = action.target else {
        world.warn(format!("action `{SET_FIELD}` needs a target"));
        return Ok(());
    };
    let write = |value| world.write_field(target, &component, &property, value);
    if let Err(error) = write_suitably(action.payload, write) {
        let target = world.describe(target);
        world.warn(format!("{component}.{property} of {target} is not set: {error}"));
    }
    Ok(())
}

pub(crate) fn set_value(world: &mut World) -> SystemResult {
    let action = world.resource_or_default::<Action>().clone();
    let ValueName { name } = action.params_as()?;
    if let Err(error) = write_suitably(action.payload, |value| world.set_value(&name, value)) {
        world.warn(format!("action `{}`: {error}", action.name));
    }
    Ok(())
}

pub(crate) fn push_scope(action: Res<Action>, mut ui: ResMut<Ui>) -> SystemResult {
    ui.push_scope(action.payload_as::<String>()?);
    Ok(())
}

pub(crate) fn pop_scope(mut ui: ResMut<Ui>) {
    ui.pop_scope();
}
