use glam::DVec2;
use modoki_ecs::{Entity, World};
use modoki_frame::{App, IntoSystemConfig, Plugin, Priority, Viewport};
use modoki_paint::__private::{DisplayList, Fonts};
use modoki_paint::Rect;

use crate::length::tame;
use crate::node::Stale;
use crate::painter::Painter;
use crate::tree::Tree;
use crate::{RenderableUi, UiAnchor, UiElement, outline};

/// Registers the UI components, and the system `engine.ui` at [`Priority::PROJECTION`], which lays
/// them out in the [`Viewport`] and paints them for a renderer.
#[derive(Clone, Copy, Debug, Default)]
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(self, app: &mut App) {
        app.register::<RenderableUi>().register::<UiElement>().register::<UiAnchor>();
        app.insert_resource(Fonts::default());
        app.insert_resource(DisplayList::new(outline::is_node));
        app.insert_resource(UiLayout { tree: Tree::default(), painter: Painter::default() });
        app.add_system(Priority::PROJECTION, project_ui.named("engine.ui"));
    }
}

/// The resource that says where UI nodes are, as of the last tick.
pub struct UiLayout {
    tree: Tree,
    painter: Painter,
}

impl UiLayout {
    /// A node's border box in the viewport, in logical pixels, neither rounded nor clipped.
    ///
    /// `None` if `entity` is not a UI node, or if it or an ancestor is hidden or inactive.
    pub fn rect(&self, entity: Entity) -> Option<Rect> {
        self.tree.node(entity).map(|node| node.rect)
    }
}

fn project_ui(world: &mut World) {
    let viewport = world.resource::<Viewport>().map_or(DVec2::ZERO, |viewport| {
        DVec2::new(tame(viewport.width), tame(viewport.height)).max(DVec2::ZERO)
    });
    world.resource_scope(|world, ui: &mut UiLayout| {
        let stale = world
            .resource_scope(|world, fonts: &mut Fonts| ui.tree.project(world, viewport, fonts))
            .unwrap_or_default();
        if stale >= Stale::Anchors {
            ui.tree.lay_out(viewport);
        }
        if stale >= Stale::Paint
            && let Some(mut list) = world.resource_mut::<DisplayList>()
        {
            ui.painter.paint(&mut ui.tree, &mut list);
        }
    });
}
