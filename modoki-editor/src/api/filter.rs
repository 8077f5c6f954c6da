//! The `where` of `scene-state`.

use std::cmp::Ordering;

use modoki::ecs::{ComponentInfo, Entity, Value, World};

/// The longer spellings come first.
const OPERATORS: [(&str, Operator); 8] = [
    ("==", Operator::Is(Ordering::Equal)),
    ("!=", Operator::IsNot(Ordering::Equal)),
    (">=", Operator::IsNot(Ordering::Less)),
    ("<=", Operator::IsNot(Ordering::Greater)),
    ("=", Operator::Is(Ordering::Equal)),
    (">", Operator::Is(Ordering::Greater)),
    ("<", Operator::Is(Ordering::Less)),
    ("~", Operator::Contains),
];

pub(super) struct Condition {
    /// `None` for `EntityAttributes`.
    component: Option<ComponentInfo>,
    field: String,
    operator: Operator,
    value: String,
}

#[derive(Clone, Copy)]
enum Operator {
    Is(Ordering),
    IsNot(Ordering),
    Contains,
}

impl Condition {
    pub(super) fn parse(text: &str, world: &World) -> Result<Self, String> {
        let shape = || "it must be like `Transform.y > 2`".to_owned();
        let (path, rest) = text.split_at(text.find(['=', '!', '<', '>', '~']).ok_or_else(shape)?);
        let mut spelled =
            OPERATORS.iter().filter_map(|(it, op)| Some((rest.strip_prefix(it)?, *op)));
        let (value, operator) = spelled.next().ok_or_else(shape)?;
        let (component, field) = path.trim().split_once('.').ok_or_else(shape)?;
        let component = match component {
            "EntityAttributes" => None,
            name => Some(world.registry().find(name).map_err(|error| error.to_string())?.clone()),
        };
        let sample = match &component {
            Some(info) => {
                let top = field.split('.').next().unwrap_or(field);
                Some(info.create().read(top).map_err(|error| error.to_string())?)
            }
            None => {
                let any = world.hierarchy().depth_first().next();
                let read = |entity| super::state::attributes(world, entity).remove(field);
                let unknown = || format!("`EntityAttributes` has no field `{field}`");
                any.map(|entity| read(entity).ok_or_else(unknown)).transpose()?
            }
        };
        let value = value.trim().trim_matches(['"', '\'']).to_owned();
        let is_number = sample.is_some_and(|it| it.as_f64().is_some());
        if is_number && !matches!(operator, Operator::Contains) && value.parse::<f64>().is_err() {
            return Err(format!("`{field}` is a number, and `{value}` is not"));
        }
        Ok(Self { component, field: field.to_owned(), operator, value })
    }

    pub(super) fn holds(&self, world: &World, entity: Entity) -> bool {
        let actual = match &self.component {
            Some(info) if !info.is_on(world, entity) => None,
            Some(info) => info.read(world, entity, &self.field).ok(),
            None => super::state::attributes(world, entity).remove(&self.field),
        };
        actual.is_some_and(|actual: Value| {
            let text = actual.as_str().map_or_else(|| actual.to_string(), str::to_owned);
            let order = match actual.as_f64().zip(self.value.parse::<f64>().ok()) {
                Some((actual, wanted)) => actual.partial_cmp(&wanted),
                None => Some(text.cmp(&self.value)),
            };
            match self.operator {
                Operator::Is(wanted) => order == Some(wanted),
                Operator::IsNot(unwanted) => order.is_some_and(|order| order != unwanted),
                Operator::Contains => text.to_lowercase().contains(&self.value.to_lowercase()),
            }
        })
    }
}
