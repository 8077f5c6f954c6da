//! The ways in which a tween reaches a value.

use std::any::type_name;
use std::marker::PhantomData;

use modoki_ecs::__private::{FieldHandle, short_type_name};
use modoki_ecs::{
    Color, Component, Entity, FieldType, FieldValue, Mut, ReflectError, Value, World,
};

use super::Tweenable;

/// Why a tween cannot go on.
pub(super) type Problem = String;

const NOT_FINITE: &str = "its start or its end is not finite";

pub(super) trait Change: Send {
    /// Its turn has come, for the first time or in a repeat.
    fn begin(&mut self, world: &mut World, entity: Entity) -> Result<(), Problem>;

    /// Its turn has come on the way back of a yoyo.
    fn begin_return(&mut self, _: &mut World, _: Entity) -> Result<(), Problem> {
        Ok(())
    }

    fn apply(&mut self, world: &mut World, entity: Entity, share: f64) -> Result<(), Problem>;
}

pub(super) struct Typed<C, T, Field, Plan> {
    field: Field,
    /// From the present value to the start and the end.
    plan: Plan,
    is_relative: bool,
    ends: Option<(T, T)>,
    /// Whether it has gone back between those ends.
    has_returned: bool,
    component: PhantomData<fn(C)>,
}

impl<C, T, Field: Fn(&mut C) -> &mut T, Plan: Fn(T) -> (T, T)> Typed<C, T, Field, Plan> {
    pub(super) fn new(field: Field, is_relative: bool, plan: Plan) -> Self {
        Self { field, plan, is_relative, ends: None, has_returned: false, component: PhantomData }
    }
}

fn component_of<C: Component>(world: &mut World, entity: Entity) -> Result<Mut<'_, C>, Problem> {
    world.get_mut(entity).ok_or_else(|| format!("it has no {}", short_type_name(type_name::<C>())))
}

impl<C, T, Field, Plan> Change for Typed<C, T, Field, Plan>
where
    C: Component,
    T: Tweenable,
    Field: Fn(&mut C) -> &mut T + Send,
    Plan: Fn(T) -> (T, T) + Send,
{
    fn begin(&mut self, world: &mut World, entity: Entity) -> Result<(), Problem> {
        self.has_returned = false;
        if self.is_relative || self.ends.is_none() {
            let now = (self.field)(component_of::<C>(world, entity)?.untracked()).clone();
            let (start, end) = self.ends.insert((self.plan)(now));
            if !(start.is_finite() && end.is_finite()) {
                return Err(NOT_FINITE.into());
            }
        }
        Ok(())
    }

    fn begin_return(&mut self, world: &mut World, entity: Entity) -> Result<(), Problem> {
        // Repeats have added up, so each takes its offset off again.
        if std::mem::replace(&mut self.has_returned, true) && self.is_relative {
            let now = (self.field)(component_of::<C>(world, entity)?.untracked()).clone();
            let (now, ahead) = (self.plan)(now);
            self.ends = Some((now.blend(&ahead, -1.0), now));
        }
        Ok(())
    }

    fn apply(&mut self, world: &mut World, entity: Entity, share: f64) -> Result<(), Problem> {
        let Some((start, end)) = &self.ends else { return Ok(()) };
        let value = if share == 1.0 { end.clone() } else { start.blend(end, share) };
        let mut component = component_of::<C>(world, entity)?;
        let field = (self.field)(component.untracked());
        if *field != value {
            *field = value;
            component.mark_changed();
        }
        Ok(())
    }
}

pub(super) struct Named {
    component: String,
    path: String,
    end: Value,
    start: Option<(FieldHandle, Value)>,
}

impl Named {
    pub(super) fn new(component: String, path: String, end: Value) -> Self {
        Self { component, path, end, start: None }
    }

    fn explain(&self, error: ReflectError) -> Problem {
        match error {
            ReflectError::Entity(_) => format!("it has no {}", self.component),
            _ => error.to_string(),
        }
    }

    fn between(&self, field: &FieldHandle, start: &Value, share: f64) -> Option<Value> {
        if *field.field_type() == FieldType::Color {
            let [start, end] = [start, &self.end].map(|value| Color::from_value(value).ok());
            return Some(start?.blend(&end?, share).to_value());
        }
        let number = start.as_f64()?.blend(&self.end.as_f64()?, share);
        Some(if *field.field_type() == FieldType::Integer { number.round() } else { number }.into())
    }
}

impl Change for Named {
    fn begin(&mut self, world: &mut World, entity: Entity) -> Result<(), Problem> {
        if self.start.is_none() {
            let read = || {
                let field = FieldHandle::new(world.registry().find(&self.component)?, &self.path)?;
                field.read(world, entity).map(|start| (field, start))
            };
            let (field, start) = read().map_err(|error| self.explain(error))?;
            if [&start, &self.end].iter().any(|it| it.as_f64().is_some_and(|it| !it.is_finite())) {
                return Err(NOT_FINITE.into());
            }
            self.start = Some((field, start));
        }
        Ok(())
    }

    fn apply(&mut self, world: &mut World, entity: Entity, share: f64) -> Result<(), Problem> {
        let Some((field, start)) = &self.start else { return Ok(()) };
        let between = self.between(field, start, share).filter(|_| share != 1.0);
        let value = between.as_ref().unwrap_or(if share == 1.0 { &self.end } else { start });
        match field.write(world, entity, value) {
            // An overshoot may leave the range of the field's type for a moment.
            Err(ReflectError::InvalidValue { .. }) if !(0.0..=1.0).contains(&share) => Ok(()),
            written => written.map_err(|error| self.explain(error)),
        }
    }
}

pub(super) struct Custom<F>(pub(super) F);

impl<F: FnMut(&mut World, Entity, f64) + Send> Change for Custom<F> {
    fn begin(&mut self, _: &mut World, _: Entity) -> Result<(), Problem> {
        Ok(())
    }

    fn apply(&mut self, world: &mut World, entity: Entity, share: f64) -> Result<(), Problem> {
        self.0(world, entity, share);
        Ok(())
    }
}
