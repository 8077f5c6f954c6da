mod bindings;
mod changes;
mod files;
mod focus;
mod layout;
mod monkey;
mod painting;
mod player;
mod pointer;
mod random;
mod typing;

use modoki_ecs::{Entity, Mut, World};
use modoki_frame::{App, Viewport};
use modoki_paint::__private::DisplayList;

use crate::*;

/// An app with a UI in a viewport of 800 by 600.
struct Screen(App);

impl Screen {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugin(UiPlugin).insert_resource(Viewport::new(800.0, 600.0));
        Self(app)
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    fn add(&mut self, parent: impl Into<Option<Entity>>, element: UiElement) -> Entity {
        let entity = self.world().spawn((RenderableUi, element));
        self.world().set_parent(entity, parent).unwrap();
        entity
    }

    fn pin(
        &mut self,
        parent: impl Into<Option<Entity>>,
        element: UiElement,
        anchor: UiAnchor,
    ) -> Entity {
        let entity = self.add(parent, element);
        self.world().insert(entity, anchor).unwrap();
        entity
    }

    fn edit(&mut self, entity: Entity) -> Mut<'_, UiElement> {
        self.world().get_mut(entity).unwrap()
    }

    /// After a tick.
    fn try_rect(&mut self, entity: Entity) -> Option<Rect> {
        self.0.tick();
        self.0.world().resource::<UiLayout>().unwrap().rect(entity)
    }

    /// After a tick.
    fn list(&mut self) -> &DisplayList {
        self.0.tick();
        self.0.world().resource().unwrap()
    }

    #[track_caller]
    fn assert_rect(&mut self, entity: Entity, expected: [f64; 4]) {
        let Rect { x, y, width, height } = self.try_rect(entity).unwrap();
        let actual = [x, y, width, height];
        let close = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01);
        assert!(close, "{actual:?} is not {expected:?}");
    }
}

fn element() -> UiElement {
    UiElement::default()
}

fn sized(width: impl Into<Length>, height: impl Into<Length>) -> UiElement {
    element().with_size(width, height)
}

fn label(text: &str) -> UiElement {
    element().with_text(text)
}
