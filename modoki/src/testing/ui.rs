//! Works the UI as a player does: with the mouse and the keyboard, never by calling its actions.

use modoki_ecs::{Entity, World};
use modoki_input::{EditCommand, InputEvent, Key, MouseButton};
use modoki_transform::glam::DVec2;
use modoki_ui::__private::{point_on, slider_points};
use modoki_ui::{Ui, UiLayout};

use super::{Harness, TestError, TestResult};

/// A drag takes this many ticks.
const DRAG_TICKS: u32 = 4;

/// Working the UI. Each call first runs a tick, in which it scrolls the node into view. It fails if
/// the node is hidden or covered.
impl Harness {
    /// Moves the cursor onto a node, and runs a tick.
    pub fn hover(&mut self, entity: &str) -> TestResult<&mut Self> {
        let point = self.aim(entity, "point at", point_on)?;
        self.input(InputEvent::MouseMove { position: point }).step(1)
    }

    /// Presses the mouse on a node for one tick, and runs another with it let go.
    pub fn click(&mut self, entity: &str) -> TestResult<&mut Self> {
        let point = self.aim(entity, "click", point_on)?;
        self.input(InputEvent::MouseMove { position: point }).press("MouseLeft")
    }

    /// Clicks a text field, types over all that it holds, and runs a tick.
    pub fn type_into(&mut self, entity: &str, text: &str) -> TestResult<&mut Self> {
        self.click(entity)?;
        let (ui, field) = (self.resource::<Ui>()?, self.entity(entity)?);
        if !ui.is_editing() || ui.focused() != Some(field) {
            return Err(TestError(format!(
                "cannot type into `{entity}`: it is not an enabled text field"
            )));
        }
        self.input(InputEvent::Edit { command: EditCommand::SelectAll });
        match text {
            "" => self
                .input(InputEvent::key(Key::Delete, true))
                .input(InputEvent::key(Key::Delete, false)),
            _ => self.input(InputEvent::text(text)),
        }
        .step(1)
    }

    /// Drags from the middle of a node by this many pixels, right and down, and lets go.
    pub fn drag(&mut self, entity: &str, x: f64, y: f64) -> TestResult<&mut Self> {
        let from = self.aim(entity, "drag", point_on)?;
        self.drag_between([from, from + DVec2::new(x, y)])
    }

    /// Drags a slider's thumb to a value, and lets go.
    pub fn drag_to(&mut self, entity: &str, value: f64) -> TestResult<&mut Self> {
        let points = self.aim(entity, "drag", |world, slider| {
            point_on(world, slider).and_then(|_| slider_points(world, slider, value))
        })?;
        self.drag_between(points)
    }

    /// The text that a node shows, with its names filled in, or `None` if it is hidden.
    pub fn text(&self, entity: &str) -> TestResult<Option<&str>> {
        Ok(self.resource::<UiLayout>()?.text(self.entity(entity)?))
    }

    fn aim<T>(
        &mut self,
        name: &str,
        verb: &str,
        find: impl Fn(&World, Entity) -> Result<T, String>,
    ) -> TestResult<T> {
        // The node may be of a scene that is on its way, or a row that is yet to be made.
        if self.entity(name).is_err() {
            self.step(1)?;
        }
        let entity = self.entity(name)?;
        self.app_mut().world_mut().resource_or_default::<Ui>().scroll_into_view(entity);
        self.step(1)?;
        find(self.world(), entity)
            .map_err(|cause| TestError(format!("cannot {verb} `{name}`: {cause}")))
    }

    fn drag_between(&mut self, [from, to]: [DVec2; 2]) -> TestResult<&mut Self> {
        let button = |down| InputEvent::mouse_button(MouseButton::Left, down);
        self.input(InputEvent::MouseMove { position: from }).input(button(true)).step(1)?;
        for done in 1..=DRAG_TICKS {
            let position = from.lerp(to, f64::from(done) / f64::from(DRAG_TICKS));
            self.input(InputEvent::MouseMove { position }).step(1)?;
        }
        self.input(button(false)).step(1)
    }
}
