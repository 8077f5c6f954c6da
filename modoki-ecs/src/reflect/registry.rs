use std::any::TypeId;
use std::sync::Arc;

use super::{ComponentInfo, Reflect, ReflectError};
use crate::Component;
use crate::collections::{HashMap, TypeMap};
use crate::text::nearest;

/// The components that files and tools can name. A clone is cheap, and does not see later additions.
///
/// Code can use any component without registering it.
#[derive(Clone, Debug, Default)]
pub struct Registry(Arc<Entries>);

#[derive(Clone, Debug, Default)]
struct Entries {
    in_order: Vec<ComponentInfo>,
    by_name: HashMap<&'static str, usize>,
    by_type: TypeMap<usize>,
}

impl Registry {
    /// Adds `C`, unless it is there already. It fails if another type has one of its names.
    pub fn register<C: Reflect + Clone + Default>(&mut self) -> Result<(), ReflectError> {
        match self.info_of::<C>() {
            Some(_) => Ok(()),
            None => self.add(ComponentInfo::of::<C>()),
        }
    }

    fn add(&mut self, info: ComponentInfo) -> Result<(), ReflectError> {
        let names = || std::iter::once(info.name()).chain(info.former_names().iter().copied());
        let (id, refused) = info.rust_type();
        if let Some((name, taken)) = names().find_map(|name| Some((name, self.get(name)?))) {
            return Err(ReflectError::NameTaken { name, by: taken.rust_type().1, refused });
        }
        let entries = Arc::make_mut(&mut self.0);
        let index = entries.in_order.len();
        entries.by_name.extend(names().map(|name| (name, index)));
        entries.by_type.insert(id, index);
        entries.in_order.push(info);
        Ok(())
    }

    /// The component with this name, present or former.
    pub fn get(&self, name: &str) -> Option<&ComponentInfo> {
        self.0.by_name.get(name).map(|&index| &self.0.in_order[index])
    }

    /// Like [`get`](Self::get), with an error that suggests the nearest name.
    pub fn find(&self, name: &str) -> Result<&ComponentInfo, ReflectError> {
        self.get(name).ok_or_else(|| ReflectError::UnknownComponent {
            name: name.into(),
            nearest: nearest(name, self.iter().map(ComponentInfo::name)),
        })
    }

    /// The entry for the type `C`.
    pub fn info_of<C: Component>(&self) -> Option<&ComponentInfo> {
        self.0.by_type.get(&TypeId::of::<C>()).map(|&index| &self.0.in_order[index])
    }

    /// Every component, in the order they were registered.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &ComponentInfo> {
        self.0.in_order.iter()
    }
}
