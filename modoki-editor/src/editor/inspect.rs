//! What the document says of an entity, where the world cannot tell.

use modoki::ecs::{Guid, Record};
use modoki::scene::__private::excerpt;

use super::Editor;

/// An entity as its file has it.
#[derive(Clone, Debug, Default)]
pub struct Authored {
    /// Its components with every override applied, the unknown ones too.
    pub components: Record,
    /// The fields that the scene overrides, by component.
    pub overrides: Record,
    /// The components that the scene takes off a member.
    pub removed_components: Vec<String>,
    /// The members right below it that the scene removes, with their names.
    pub removed_children: Vec<(Guid, String)>,
    /// For a member, the root of its instance in the scene and that instance's prefab.
    pub instance: Option<(Guid, Option<Guid>)>,
}

/// Where an entity comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is an entry of the document: a plain entity, or the root of an instance.
    Entry,
    /// It comes with an instance.
    Member,
    /// The game's code has spawned it.
    Code,
}

impl Editor {
    /// Where an entity of the shown world comes from.
    pub fn origin(&self, guid: Guid) -> Origin {
        match self.mirror.entry(guid) {
            Some(entry) if entry == guid => Origin::Entry,
            Some(_) => Origin::Member,
            None => Origin::Code,
        }
    }

    /// An entity of the open document. The cost is that of its own instance, not of the scene.
    pub fn authored(&self, guid: Guid) -> Option<Authored> {
        let excerpt = excerpt(&self.document.content.scene, self.mirror.entry(guid)?)?;
        let outline = excerpt.outline(self.context()).ok()?;
        let entity = outline.get(guid)?;
        Some(Authored {
            components: entity.components(),
            overrides: entity.overrides(),
            removed_components: entity.removed_components().map(str::to_owned).collect(),
            removed_children: entity
                .removed_children()
                .map(|it| (it.guid(), it.name().into()))
                .collect(),
            instance: entity.instance().map(|root| (root.guid(), root.prefab())),
        })
    }
}
