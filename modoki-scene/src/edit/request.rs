//! What can be asked for.

use std::fmt;

use modoki_ecs::{Guid, Record};

use crate::Scene;

/// Names an entity of a scene, or a member of one of its instances.
///
/// Text converts to a GUID if it is one, and otherwise to a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The entity with this GUID.
    Guid(Guid),
    /// The one entity with exactly this name. If none has it, the one instance with this label.
    Name(String),
}

/// Which of an instance's differences from its prefab are meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overrides {
    /// All at and below the member: fields, and components and entities that were added or removed.
    /// The `Transform` and the attributes of the instance's root place it, and are not among them.
    All,
    /// The member's component with this name, whether it was changed, added or removed.
    Component(String),
    /// One field of the member, by the names of the component and the field.
    Field(String, String),
    /// The entity itself, which the scene has put under a member.
    Addition,
}

/// One change to a scene. See [`Scene::edit`](crate::Scene::edit).
#[derive(Clone, Debug)]
pub struct Edit(pub(super) Request);

#[derive(Clone, Debug)]
pub(super) enum Request {
    Set { entity: Target, component: String, fields: Record },
    RemoveComponent { entity: Target, component: String },
    Add { prefab: Option<Guid>, parent: Option<Target>, components: Record },
    Remove(Vec<Target>),
    Duplicate(Vec<Target>),
    Paste(Box<Scene>, Option<Target>),
    Reparent { entities: Vec<Target>, parent: Option<Target>, keeps_pose: bool },
    Revert(Target, Overrides),
    Detach(Target),
}

impl Edit {
    /// Sets fields of a component and leaves its others alone. An entity that lacks the component
    /// gets it. On a member of an instance, each field becomes an override.
    ///
    /// The name, order and active state are fields of `EntityAttributes`.
    pub fn set(entity: impl Into<Target>, component: impl Into<String>, fields: Record) -> Self {
        Self(Request::Set { entity: entity.into(), component: component.into(), fields })
    }

    /// Takes a component off, if it is there. `EntityAttributes` and `Transform` are refused.
    pub fn remove_component(entity: impl Into<Target>, component: impl Into<String>) -> Self {
        Self(Request::RemoveComponent { entity: entity.into(), component: component.into() })
    }

    /// Adds an entity as the last child of `parent`, or as the last root. `components` is spelled
    /// as `traits` is in a file. Unless `EntityAttributes` has a `guid`, it gets a random one.
    pub fn add(parent: Option<Target>, components: Record) -> Self {
        Self(Request::Add { prefab: None, parent, components })
    }

    /// Like [`add`](Self::add), for an instance of `prefab`. `components` override its root's.
    pub fn instantiate(prefab: Guid, parent: Option<Target>, components: Record) -> Self {
        Self(Request::Add { prefab: Some(prefab), parent, components })
    }

    /// Removes entities with all that is below them. A member stays in its prefab.
    pub fn remove(entities: impl IntoIterator<Item = impl Into<Target>>) -> Self {
        Self(Request::Remove(targets(entities)))
    }

    /// Copies entities with all that is below them. Each copy goes last among its siblings, with a
    /// numbered name, and references among the originals become references among the copies. The
    /// copy of a member is a plain entity.
    pub fn duplicate(entities: impl IntoIterator<Item = impl Into<Target>>) -> Self {
        Self(Request::Duplicate(targets(entities)))
    }

    /// Adds copies of all that is in another scene, such as one from [`Scene::copy`], as the last
    /// children of `parent` or the last roots. A name that is in use gets a number.
    pub fn paste(copied: Scene, parent: Option<Target>) -> Self {
        Self(Request::Paste(Box::new(copied), parent))
    }

    /// Makes entities the last children of `parent`, or the last roots. Their components stay as
    /// they are, a local pose among them. A member cannot be moved, but can be the parent.
    pub fn reparent(
        entities: impl IntoIterator<Item = impl Into<Target>>,
        parent: Option<Target>,
    ) -> Self {
        Self(Request::Reparent { entities: targets(entities), parent, keeps_pose: false })
    }

    /// Like [`reparent`](Self::reparent), but rewrites each `Transform` to keep the world pose.
    pub fn reparent_in_place(
        entities: impl IntoIterator<Item = impl Into<Target>>,
        parent: Option<Target>,
    ) -> Self {
        Self(Request::Reparent { entities: targets(entities), parent, keeps_pose: true })
    }

    /// Drops overrides, so that a member follows its prefab again. A removed member can be named.
    pub fn revert(member: impl Into<Target>, which: Overrides) -> Self {
        Self(Request::Revert(member.into(), which))
    }

    /// Turns an instance, and those nested in it, into plain entities with the same GUIDs.
    pub fn detach(instance: impl Into<Target>) -> Self {
        Self(Request::Detach(instance.into()))
    }
}

fn targets(entities: impl IntoIterator<Item = impl Into<Target>>) -> Vec<Target> {
    entities.into_iter().map(Into::into).collect()
}

impl From<Guid> for Target {
    fn from(guid: Guid) -> Self {
        Self::Guid(guid)
    }
}

impl From<&str> for Target {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Name(text.to_owned()), Self::Guid)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guid(guid) => write!(f, "entity {guid}"),
            Self::Name(name) => write!(f, "entity {name:?}"),
        }
    }
}
