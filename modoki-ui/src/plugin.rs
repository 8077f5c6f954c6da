use modoki_ecs::World;
use modoki_frame::{ActionSpec, App, IntoSystemConfig, Plugin, Priority};
use modoki_paint::__private::{DisplayList, Fonts};

use crate::binding::Bindings;
use crate::dispatch::{self, FieldName, SET_FIELD, ValueName};
use crate::projection::Projection;
use crate::tree::Tree;
use crate::*;

/// The names of the plugin's systems.
pub const SYSTEMS: [&str; 3] = ["engine.uiInput", "engine.uiActions", "engine.ui"];

/// Registers the UI components, and adds the resources [`Ui`] and [`UiLayout`] and three systems:
///
/// | name | priority | does |
/// |---|---|---|
/// | `engine.uiInput` | 49 | takes the input that is meant for the UI, if the app has any |
/// | `engine.uiActions` | 51 | writes the controls' values, and raises actions |
/// | `engine.ui` | 300 | fills lists and bindings, lays out, and paints for a renderer |
#[derive(Clone, Copy, Debug, Default)]
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(self, app: &mut App) {
        app.register::<RenderableUi>().register::<UiElement>().register::<UiAnchor>();
        app.register::<UiBinding>().register::<UiList>().register::<UiAction>();
        app.register::<UiFocusable>().register::<UiTouchButton>().register::<UiTouchStick>();
        app.world_mut().resource_or_default::<Fonts>();
        app.insert_resource(DisplayList::new(outline::is_node))
            .insert_resource(UiLayout { tree: Tree::default() })
            .insert_resource(Bindings::default())
            .insert_resource(Ui::default())
            .add_store("uiFocus", crate::focus::FocusState::default());

        let [input, actions, projection] = SYSTEMS;
        let spec = ActionSpec::new;
        let actions = (dispatch::dispatch.named(actions))
            .action(spec(SET_FIELD).with_params::<FieldName>(), dispatch::set_field)
            .action(spec("engine.setValue").with_params::<ValueName>(), dispatch::set_value)
            .action(spec("engine.pushFocusScope").with_payload::<String>(), dispatch::push_scope)
            .action(spec("engine.popFocusScope"), dispatch::pop_scope);
        let mut state = Projection::default();
        let project = move |world: &mut World| state.run(world);
        app.add_system(Priority::INPUT - 1, crate::input::intercept.named(input))
            .add_system(Priority::INPUT + 1, actions)
            .add_system(Priority::PROJECTION, project.named(projection));
    }
}
