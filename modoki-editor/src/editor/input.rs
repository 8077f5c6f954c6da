//! Made-up input for the running game, spread over its ticks.

use modoki::ecs::__private::{did_you_mean, nearest};
use modoki::glam::DVec2;
use modoki::input::{Bindings, InputEvent, Key, MouseButton};

use super::Editor;
use super::play::MOST_TICKS;
use crate::bounds;
use crate::command::Place;
use crate::refusal::{Reason, Result};
use crate::which::Which;

const MOST_WAITING: usize = 100_000;

impl Editor {
    /// Each event follows that many more ticks.
    pub(super) fn send(
        &mut self,
        events: impl IntoIterator<Item = (u32, InputEvent)>,
    ) -> Result<()> {
        let run = self.running()?;
        if run.input.len() > MOST_WAITING {
            return Err(Reason::Conflict.because("too much input is waiting; let the game run"));
        }
        let now = run.tick();
        run.input.extend(events.into_iter().map(|(delay, event)| (now + u64::from(delay), event)));
        run.input.make_contiguous().sort_by_key(|(due, _)| *due);
        Ok(())
    }

    pub(super) fn press_key(&mut self, key: &str, ticks: Option<u32>) -> Result<()> {
        let key: Key = key.parse().map_err(|error| Reason::Invalid.because(error))?;
        self.send([
            (0, InputEvent::key(key, true)),
            (length(ticks, 1)?, InputEvent::key(key, false)),
        ])
    }

    pub(super) fn press_button(&mut self, name: &str, ticks: Option<u32>) -> Result<()> {
        let names =
            || self.world().resource::<Bindings>().into_iter().flat_map(Bindings::button_names);
        if !names().any(|known| known == name) {
            let hint = did_you_mean(nearest(name, names()));
            return Err(Reason::Invalid.because(format!("the game has no button `{name}`{hint}")));
        }
        let release = (length(ticks, 1)?, InputEvent::button(name, false));
        self.send([(0, InputEvent::button(name, true)), release])
    }

    pub(super) fn hover(&mut self, at: DVec2) -> Result<()> {
        self.send([(0, InputEvent::mouse_move(at.x, at.y))])
    }

    pub(super) fn tap(&mut self, at: DVec2) -> Result<()> {
        self.send([(0, InputEvent::mouse_move(at.x, at.y)), (0, left(true)), (1, left(false))])
    }

    pub(super) fn drag(&mut self, from: Place, to: Place, ticks: Option<u32>) -> Result<()> {
        let ticks = length(ticks, 10)?;
        let mouse = |tick| {
            let at = DVec2::new(from.x, from.y)
                .lerp(DVec2::new(to.x, to.y), f64::from(tick) / f64::from(ticks));
            (tick, InputEvent::mouse_move(at.x, at.y))
        };
        self.send((0..=ticks).map(mouse).chain([(0, left(true)), (ticks + 1, left(false))]))
    }

    pub(super) fn scroll(&mut self, x: f64, y: f64) -> Result<()> {
        self.send([(0, InputEvent::wheel(x, y))])
    }

    pub(super) fn type_text(&mut self, text: String) -> Result<()> {
        self.send([(0, InputEvent::text(text))])
    }

    /// The centre of an entity in the game's viewport, or else the place that is given.
    pub(super) fn place(
        &self,
        entity: Option<&Which>,
        x: Option<f64>,
        y: Option<f64>,
    ) -> Result<DVec2> {
        let world = self.world();
        match (entity, x.zip(y)) {
            (None, Some(place)) => Ok(place.into()),
            (Some(entity), None) => {
                let entity = entity.find(world)?;
                let rect = bounds::in_viewport(world, entity).ok_or_else(|| {
                    Reason::Conflict
                        .because(format!("{} is not on the screen", world.describe(entity)))
                })?;
                Ok((rect.min() + rect.max()) / 2.0)
            }
            _ => Err(Reason::Invalid.because("give either `entity`, or `x` and `y`")),
        }
    }
}

fn left(is_down: bool) -> InputEvent {
    InputEvent::mouse_button(MouseButton::Left, is_down)
}

fn length(ticks: Option<u32>, default: u32) -> Result<u32> {
    let out_of_range =
        || Reason::Invalid.because(format!("`ticks` must be from 1 to {MOST_TICKS}"));
    Some(ticks.unwrap_or(default))
        .filter(|it| (1..=MOST_TICKS).contains(it))
        .ok_or_else(out_of_range)
}
