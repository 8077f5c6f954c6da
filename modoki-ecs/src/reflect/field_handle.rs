use super::assign::first_step;
use super::{ComponentInfo, FieldInfo, FieldType, ReflectError, Value};
use crate::text::nearest;
use crate::{Entity, World};

/// A path within a component that has been looked up once, to be written many times.
#[derive(Clone, Debug)]
pub struct FieldHandle {
    component: ComponentInfo,
    path: Box<str>,
    field: usize,
    /// Where the part of the path that lies within the field starts.
    within: usize,
    field_type: FieldType,
    is_angle: bool,
}

impl FieldHandle {
    /// It fails if no value of the component's type could have such a path.
    pub fn new(component: &ComponentInfo, path: &str) -> Result<Self, ReflectError> {
        let (field, rest) = component.split(path)?;
        let within = path.len() - rest.map_or(0, str::len);
        let FieldInfo { field_type, is_angle, .. } = &component.fields()[field];
        let (mut field_type, mut is_angle, mut rest) = (field_type, *is_angle, &path[within..]);
        loop {
            let (step, after) = first_step(rest);
            let unknown = |nearest: Option<&str>| {
                let walked = &path[..path.len() - rest.len()];
                component.unknown_field(path, nearest.map(|name| format!("{walked}{name}")))
            };
            (field_type, rest) = match field_type {
                FieldType::Optional(inner) => (&**inner, rest),
                _ if rest.is_empty() => break,
                FieldType::List(inner) | FieldType::Map(inner) => (&**inner, after),
                FieldType::Record(fields) => {
                    let names = fields.iter().map(|field| field.name);
                    let found = fields.iter().find(|field| field.answers_to(step));
                    let found = found.ok_or_else(|| unknown(nearest(step, names)))?;
                    is_angle |= found.is_angle;
                    (&found.field_type, after)
                }
                FieldType::OneOf(_) | FieldType::Any => (&FieldType::Any, ""),
                _ => return Err(unknown(None)),
            };
        }
        let (component, field_type) = (component.clone(), field_type.clone());
        Ok(Self { component, path: path.into(), field, within, field_type, is_angle })
    }

    /// What lies at the path, when it is not null.
    pub fn field_type(&self) -> &FieldType {
        &self.field_type
    }

    /// Whether it is in radians.
    pub fn is_angle(&self) -> bool {
        self.is_angle
    }

    /// As [`ComponentInfo::read`].
    pub fn read(&self, world: &World, entity: Entity) -> Result<Value, ReflectError> {
        self.component.read(world, entity, &self.path)
    }

    /// As [`ComponentInfo::write`], but it allocates nothing for a number, a colour or a choice.
    #[inline]
    pub fn write(
        &self,
        world: &mut World,
        entity: Entity,
        value: &Value,
    ) -> Result<(), ReflectError> {
        let within = &self.path[self.within..];
        match self.component.assign(world, entity, self.field, within, value) {
            Some(Ok(_)) => Ok(()),
            // The slow way knows how to explain what is wrong.
            _ => self.component.write(world, entity, &self.path, value),
        }
    }
}
