use std::cell::RefCell;
use std::rc::Rc;

use modoki_ecs::World;
use modoki_frame::__private::catch;
use modoki_frame::Actions;
use modoki_gpu::{GpuError, Layer, LayerFrame};
use modoki_input::InputEvent;

/// A game's own UI, drawn over the 2D layer in place of the engine's. See
/// [`Game::ui_layer`](crate::Game::ui_layer).
///
/// It stands outside the simulation, and acts on the game only through actions. Those are recorded,
/// so it is free to depend on real time and on what it drew.
pub trait UiLayer: Layer {
    /// Sees an event before the game does, and returns true to keep it from the game. A release is
    /// passed on in any case. The actions are carried out before the next tick.
    fn input(&mut self, event: &InputEvent, world: &World, actions: &mut Actions) -> bool {
        let _ = (event, world, actions);
        false
    }
}

pub(crate) type MakeUiLayer = Rc<dyn Fn() -> Box<dyn UiLayer>>;

/// The layer, as the host's input and its drawing share it.
#[derive(Clone)]
pub(crate) struct SharedUiLayer {
    make: MakeUiLayer,
    layer: Rc<RefCell<Box<dyn UiLayer>>>,
}

impl SharedUiLayer {
    pub(crate) fn new(make: &MakeUiLayer) -> Self {
        Self { make: Rc::clone(make), layer: Rc::new(RefCell::new(make())) }
    }

    /// A layer stays with one device.
    pub(crate) fn renew(&self) {
        self.layer.replace((self.make)());
    }

    pub(crate) fn takes(&self, event: &InputEvent, world: &mut World) -> bool {
        let show = |world: &mut World, actions: &mut Actions| {
            let taken = catch(|| self.layer.borrow_mut().input(event, world, actions));
            taken.map_err(|cause| world.warn(format!("the UI layer failed: {cause}"))) == Ok(true)
        };
        world.resource_scope(show) == Some(true) && !event.is_release()
    }
}

impl Layer for SharedUiLayer {
    fn name(&self) -> &str {
        "UI"
    }

    fn draw(&mut self, world: &World, frame: &mut LayerFrame<'_>) -> Result<(), GpuError> {
        self.layer.borrow_mut().draw(world, frame)
    }
}
