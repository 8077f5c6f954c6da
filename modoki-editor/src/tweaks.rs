//! Changes to a running game. They write the world, and no document.

use modoki::ecs::{ComponentInfo, Entity, Record, Value, World};

use crate::command::Op;
use crate::history::Way;
use crate::refusal::{Reason, Result};

const ATTRIBUTES: &str = "EntityAttributes";

#[derive(Default)]
pub(crate) struct Tweaks {
    done: Vec<(Vec<Write>, Option<u64>)>,
    undone: Vec<Vec<Write>>,
}

/// Fields alone are written, so that undoing leaves what the game has done to the others.
enum Write {
    Fields(Entity, ComponentInfo, Record),
    Remove(Entity, ComponentInfo),
    Name(Entity, String),
    Active(Entity, bool),
}

impl Tweaks {
    pub(crate) fn make(
        &mut self,
        ops: &[Op],
        world: &mut World,
        gesture: Option<u64>,
    ) -> Result<()> {
        let writes = ops.iter().map(|op| checked(op, world)).collect::<Result<Vec<_>>>()?;
        let back = apply(writes.into_iter().flatten().collect(), world);
        self.undone.clear();
        match self.done.last_mut().filter(|(_, last)| gesture.is_some() && *last == gesture) {
            // A later command of a gesture may write what its first did not.
            Some((earlier, _)) => _ = earlier.splice(..0, back),
            None => self.done.push((back, gesture)),
        }
        Ok(())
    }

    pub(crate) fn ends_with(&self, gesture: u64) -> bool {
        self.done.last().is_some_and(|(_, last)| *last == Some(gesture))
    }

    pub(crate) fn forget_redo(&mut self) {
        self.undone.clear();
    }

    pub(crate) fn has(&self, way: Way) -> bool {
        if way == Way::Back { !self.done.is_empty() } else { !self.undone.is_empty() }
    }

    /// Returns how many tweaks it took back or made again.
    pub(crate) fn go(&mut self, way: Way, world: &mut World) -> usize {
        let had = self.has(way);
        match way {
            Way::Back => self.undone.extend(self.done.pop().map(|(it, _)| apply(it, world))),
            Way::Forward => self.done.extend(self.undone.pop().map(|it| (apply(it, world), None))),
        }
        had.into()
    }
}

fn checked(op: &Op, world: &World) -> Result<Vec<Write>> {
    let info =
        |name| world.registry().find(name).cloned().map_err(|it| Reason::Invalid.because(it));
    match op {
        Op::SetTrait { entity, component, fields } if component == ATTRIBUTES => {
            let entity = entity.find(world)?;
            let write = |field: (&str, &Value)| match field {
                ("name", Value::Text(name)) => Ok(Write::Name(entity, name.clone())),
                ("isActive", &Value::Bool(is_on)) => Ok(Write::Active(entity, is_on)),
                (key, value) => Err(Reason::Invalid
                    .because(format!("`{key}` cannot be set to {value} while the game runs"))),
            };
            fields.iter().map(write).collect()
        }
        Op::SetTrait { entity, component, fields } => {
            let info = info(component)?;
            let mut scratch = info.create();
            for (key, value) in fields.iter() {
                scratch.write(key, value).map_err(|error| Reason::Invalid.because(error))?;
            }
            Ok(vec![Write::Fields(entity.find(world)?, info, fields.clone())])
        }
        Op::RemoveTrait { entity, component } => {
            Ok(vec![Write::Remove(entity.find(world)?, info(component)?)])
        }
        Op::AddEntity { .. } | Op::RemoveEntity { .. } => {
            Err(Reason::Conflict.because("entities are added and removed only while stopped"))
        }
    }
}

/// Returns the way back. An entity that has died since is passed over.
fn apply(writes: Vec<Write>, world: &mut World) -> Vec<Write> {
    let mut back: Vec<_> = writes.into_iter().filter_map(|write| write.apply(world)).collect();
    back.reverse();
    back
}

impl Write {
    fn apply(self, world: &mut World) -> Option<Self> {
        match self {
            Self::Fields(entity, info, fields) => {
                let mut old = info.read_all(world, entity);
                old.iter_mut().for_each(|old| old.retain(|key, _| fields.get(key).is_some()));
                if old.is_none() {
                    world.insert_dynamic(entity, info.create()).ok()?;
                }
                fields.iter().for_each(|(key, value)| _ = info.write(world, entity, key, value));
                Some(match old {
                    Some(old) => Self::Fields(entity, info, old),
                    None => Self::Remove(entity, info),
                })
            }
            Self::Remove(entity, info) => {
                let old = info.remove_from(world, entity)?.read_all();
                Some(Self::Fields(entity, info, old))
            }
            Self::Name(entity, name) => {
                let old = world.name(entity).unwrap_or_default().to_owned();
                world.set_name(entity, &name).ok().map(|()| Self::Name(entity, old))
            }
            Self::Active(entity, is_on) => {
                let old = world.hierarchy().is_active_self(entity);
                world.set_active(entity, is_on).ok().map(|()| Self::Active(entity, old))
            }
        }
    }
}
