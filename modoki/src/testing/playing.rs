//! Carries out a scenario's steps on a harness.

use std::path::Path;

use modoki_gpu::PixelSize;

#[cfg(feature = "ui")]
use super::scenario::Gesture;
use super::scenario::{Scenario, Step};
use super::{Harness, HarnessBuilder, TestError, TestResult};
use crate::project::Project;
use crate::{Game, MemoryPrefs};

impl Scenario {
    /// Plays it, and adds the game's warnings to `warnings`.
    pub(crate) fn run(
        &self,
        game: Option<&Game>,
        project: &Project,
        recording: Option<&Path>,
        warnings: &mut Vec<String>,
    ) -> TestResult {
        let mut builder = HarnessBuilder::new(game);
        (builder.scene, builder.seed) = (self.scene.clone(), self.seed);
        builder.size = self.size.map(|[width, height]| PixelSize::new(width, height));
        builder.prefs = MemoryPrefs::new(self.prefs.clone());
        builder.allows_failures = self.allows_failures;
        builder.recording = recording.map(Path::to_owned);
        let mut harness = builder.start_in(project)?;
        let outcome = self.steps.iter().zip(1..).try_for_each(|(step, number)| {
            let failed = step.run(&mut harness).err();
            let place = |error| {
                TestError(format!("step {number}, at tick {}: {error}", harness.tick_count()))
            };
            failed.map(place).map_or(Ok(()), Err)
        });
        warnings.extend(harness.warnings());
        outcome.and(harness.finish())
    }
}

impl Step {
    fn run(&self, harness: &mut Harness) -> TestResult {
        match self {
            Self::Ticks(count) => harness.step(*count)?,
            Self::Press(button) => harness.press(button)?,
            Self::Hold(button) => harness.hold(button)?,
            Self::Release(button) => harness.release(button)?,
            Self::Axis(axis, value) => harness.set_axis(axis, *value)?,
            Self::Input(event) => harness.input(event.clone()),
            Self::Dispatch { action, target } => {
                let target = target.as_deref().map(|name| harness.entity(name)).transpose()?;
                harness.dispatch(action.clone().with_target(target))?
            }
            #[cfg(feature = "ui")]
            Self::Ui(gesture, entity) => gesture.make(harness, entity)?,
            Self::WaitForJobs => harness.wait_for_jobs()?,
            Self::Expect(expectation) => return expectation.check(harness),
            Self::Until(expectation, limit) => {
                for _ in 0..*limit {
                    if expectation.check(harness).is_ok() {
                        return Ok(());
                    }
                    harness.step(1)?;
                }
                return expectation.check(harness);
            }
        };
        Ok(())
    }
}

#[cfg(feature = "ui")]
impl Gesture {
    fn make<'h>(&self, harness: &'h mut Harness, entity: &str) -> TestResult<&'h mut Harness> {
        match *self {
            Self::Hover => harness.hover(entity),
            Self::Click => harness.click(entity),
            Self::Type(ref text) => harness.type_into(entity, text),
            Self::DragBy([x, y]) => harness.drag(entity, x, y),
            Self::DragTo(value) => harness.drag_to(entity, value),
        }
    }
}
