//! Running the game. It gets an app of its own, so stopping has nothing to restore.

use std::collections::VecDeque;

use modoki::ecs::{Guid, Record, Value};
use modoki::frame::{Action, ActionError, Journal, PlayState, Time};
use modoki::input::InputEvent;

use super::Editor;
use crate::command::{Done, Op};
use crate::console::Level;
use crate::refusal::{Reason, Result};
use crate::stage::Stage;
use crate::tweaks::Tweaks;
use crate::which::Which;

pub(super) const MOST_TICKS: u32 = 3600;

pub(super) struct Run {
    pub(super) stage: Stage,
    pub(super) selection: Vec<Guid>,
    pub(super) tweaks: Tweaks,
    /// Each with the tick that it follows, in order.
    pub(super) input: VecDeque<(u64, InputEvent)>,
}

impl Run {
    pub(super) fn tick(&self) -> u64 {
        self.stage.world().resource().map_or(0, |time: &Time| time.tick)
    }

    fn feed_due_input(&mut self) {
        let tick = self.tick();
        while let Some((_, event)) = self.input.pop_front_if(|(due, _)| *due <= tick) {
            self.stage.game.feed(event);
        }
    }
}

impl Editor {
    /// Gives the running game an event from the player. If none runs, nothing happens.
    pub fn feed(&mut self, event: InputEvent) {
        self.run.iter_mut().for_each(|run| run.stage.game.feed(event.clone()));
    }

    pub(super) fn running(&mut self) -> Result<&mut Run> {
        let stopped = || Reason::Conflict.because("the game is not running; play it first");
        self.run.as_mut().ok_or_else(stopped)
    }

    pub(super) fn play(&mut self, seed: Option<u64>) -> Result<()> {
        let is_new = self.run.is_none();
        let run = self.start(seed)?;
        if is_new {
            // So that the next command finds things laid out.
            run.stage.step();
        }
        Ok(())
    }

    fn start(&mut self, seed: Option<u64>) -> Result<&mut Run> {
        if self.run.is_some() && seed.is_some() {
            return Err(Reason::Conflict.because("the game is running; stop it to give a `seed`"));
        }
        if self.run.is_none() {
            if self.prefab_root().is_some() {
                return Err(
                    Reason::Conflict.because("a prefab is open; go back to a scene to play")
                );
            }
            let (mut scene, viewport) =
                (self.document.content.scene.clone(), self.stage.viewport());
            scene.set_guid(self.document.guid);
            let game = self.project.play(scene, seed.unwrap_or(1), self.player.clone(), |app| {
                app.insert_resource(viewport);
            });
            self.revision += 1;
            let mut stage = Stage::new(game?, self.revision, PlayState::Playing);
            stage.set_viewport(viewport);
            let (selection, (tweaks, input)) =
                (self.document.selection.clone(), Default::default());
            self.console.clear_journal();
            self.run = Some(Run { stage, selection, tweaks, input });
        }
        let run = self.running()?;
        run.stage.set_state(PlayState::Playing);
        Ok(run)
    }

    pub(super) fn step(&mut self, ticks: u32, seed: Option<u64>) -> Result<()> {
        if !(1..=MOST_TICKS).contains(&ticks) {
            return Err(Reason::Invalid.because(format!("`ticks` must be from 1 to {MOST_TICKS}")));
        }
        let run = self.start(seed)?;
        for _ in 0..ticks {
            run.feed_due_input();
            run.stage.step();
        }
        run.stage.take_profile();
        run.stage.set_state(PlayState::Paused);
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        self.pass_warnings();
        if self.run.take().is_some() {
            self.revision += 1;
            self.follow_document();
        }
    }

    pub(super) fn advance_run(&mut self) {
        let Some(run) = &mut self.run else { return };
        run.feed_due_input();
        run.stage.poll();
        if run.stage.game.app().has_quit() {
            self.console.say(Level::Info, "the game has quit");
            self.stop();
        }
    }

    pub(super) fn tweak(&mut self, ops: &[Op], gesture: Option<u64>) -> Result<Done> {
        let run = self.running()?;
        run.tweaks.make(ops, run.stage.world_mut(), gesture)?;
        Ok(Done { changed: ops.len(), ..Done::default() })
    }

    pub(super) fn set_time_scale(&mut self, scale: f64) -> Result<()> {
        if !(0.0..=1000.0).contains(&scale) {
            return Err(Reason::Invalid.because("`scale` must be from 0 to 1000"));
        }
        self.running()?.stage.world_mut().resource_or_default::<Time>().scale = scale;
        Ok(())
    }

    pub(super) fn dispatch_action(
        &mut self,
        name: String,
        payload: Value,
        params: Record,
        target: Option<&Which>,
    ) -> Result<()> {
        let stage = &mut self.running()?.stage;
        let mut action = Action::new(name);
        (action.payload, action.params) = (payload, params);
        action.target = target.map(|target| target.find(stage.world())).transpose()?;
        // A paused game takes it too, so that a program can act between steps.
        let state = stage.state();
        stage.set_state(PlayState::Playing);
        let outcome = stage.game.app_mut().dispatch(action);
        stage.set_state(state);
        outcome.map_err(|error| match error {
            ActionError::Failed(_) => Reason::Failed.because(error),
            _ => Reason::Invalid.because(error),
        })
    }

    pub(super) fn clear_journal(&mut self) {
        self.console.clear_journal();
        self.shown_mut().world_mut().resource_or_default::<Journal>().drain().for_each(drop);
    }
}
