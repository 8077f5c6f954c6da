//! The icons and names that entities and components go by in lists.

use lucide_icons::Icon;
use modoki::ecs::{Entity, Guid, World};
use modoki::scene::PrefabInstance;

use crate::editor::Editor;

/// By the start of a component's name. An entity gets the first that it has.
const ICONS: &[(&str, Icon)] = &[
    ("Camera", Icon::Video),
    ("Light", Icon::Lightbulb),
    ("Environment", Icon::Globe),
    ("Canvas2D", Icon::Frame),
    ("Particle", Icon::Sparkles),
    ("SkinnedModel", Icon::PersonStanding),
    ("Renderable3D", Icon::Box),
    ("Text", Icon::Type),
    ("Renderable2D", Icon::Shapes),
    ("UIAction", Icon::MousePointerClick),
    ("UI", Icon::LayoutTemplate),
    ("RenderableUI", Icon::LayoutTemplate),
    ("Audio", Icon::Volume2),
    ("Zone", Icon::Scan),
    ("RigidBody", Icon::Weight),
    ("Collider", Icon::Scan),
    ("Physics", Icon::Atom),
    ("Fog", Icon::Cloud),
    ("Anim", Icon::Film),
    ("Director", Icon::Film),
];

pub(super) fn component_icon(name: &str) -> Icon {
    let stock = ICONS.iter().find(|(stem, _)| name.starts_with(stem)).map(|(_, icon)| *icon);
    stock.unwrap_or(if name == "Transform" { Icon::Move3d } else { Icon::Puzzle })
}

pub(super) fn entity_icon(world: &World, entity: Entity) -> Icon {
    let rank = |name: &str| ICONS.iter().position(|(stem, _)| name.starts_with(stem));
    let best = world.components_of(entity).filter_map(|info| rank(info.name())).min();
    best.map_or(Icon::CircleDashed, |at| ICONS[at].1)
}

pub(super) fn entity_name(world: &World, entity: Entity) -> String {
    let name = world.name(entity);
    name.map_or_else(|| format!("Entity {}", crate::which::id_of(entity)), str::to_owned)
}

/// Whether it is the root of an instance, nested or not.
pub(super) fn is_instance_root(world: &World, entity: Entity) -> bool {
    world.get::<PrefabInstance>(entity).is_some_and(|it| it.root.guid() == world.guid(entity))
}

/// The path of the innermost prefab that it comes from.
pub(super) fn prefab_path(editor: &Editor, entity: Entity) -> Option<String> {
    asset_path(editor, editor.world().get::<PrefabInstance>(entity)?.source.guid()?)
}

/// Relative to the project.
pub(super) fn asset_path(editor: &Editor, asset: Guid) -> Option<String> {
    Some(editor.folder.of_asset(editor.manifest().get(asset)?.path()).to_string())
}
