//! A test in a JSON file: the harness's calls as a list of steps.

use std::path::Path;

use modoki_assets::{FileError, read_json};
use modoki_ecs::{Record, Value};
use modoki_frame::Action;
use modoki_gpu::PixelSize;
use modoki_input::InputEvent;

use super::expectation::Expectation;
use super::keys::Keys;
use super::unique_keys::UniqueKeys;
use super::{Harness, HarnessBuilder, TestError, TestResult};
use crate::project::Project;
use crate::window_settings::LARGEST_SIDE;
use crate::{Game, MemoryPrefs};

const FORMAT_VERSION: u32 = 1;
/// How many ticks `until` waits, unless it is given a limit.
const USUAL_LIMIT: u64 = 600;

pub(crate) struct Scenario {
    scene: Option<String>,
    seed: u64,
    size: Option<[u32; 2]>,
    prefs: Record,
    allows_failures: bool,
    steps: Vec<Step>,
}

enum Step {
    Ticks(u64),
    Press(String),
    Hold(String),
    Release(String),
    Axis(String, f64),
    Input(InputEvent),
    Dispatch {
        action: Action,
        target: Option<String>,
    },
    #[cfg(feature = "ui")]
    Ui(super::ui::Gesture, String),
    WaitForJobs,
    Expect(Expectation),
    Until(Expectation, u64),
}

const VERBS: [&str; 15] = [
    "step",
    "press",
    "hold",
    "release",
    "axis",
    "type",
    "mouse",
    "hover",
    "click",
    "drag",
    "input",
    "dispatch",
    "waitForJobs",
    "expect",
    "until",
];
const DETAILS: [(&str, &str); 8] = [
    ("into", "type"),
    ("by", "drag"),
    ("to", "drag"),
    ("value", "axis"),
    ("payload", "dispatch"),
    ("params", "dispatch"),
    ("target", "dispatch"),
    ("limit", "until"),
];

impl Scenario {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        read_json::<UniqueKeys>(path)?;
        Self::parse(&read_json(path)?).map_err(|message| FileError::content(path, message))
    }

    fn parse(json: &Value) -> Result<Self, String> {
        let version = json.get("formatVersion").and_then(Value::as_f64);
        if let Some(newer) = version.filter(|version| *version > FORMAT_VERSION.into()) {
            return Err(format!(
                "it has formatVersion {newer}, and this release reads up to {FORMAT_VERSION}; \
                 update Modoki"
            ));
        }
        let known =
            ["formatVersion", "note", "scene", "seed", "size", "prefs", "allowFailures", "steps"];
        let keys = Keys::of(json, &known)?;
        keys.optional::<u32>("formatVersion")?;
        let (steps, size): (Vec<Value>, Option<[u32; 2]>) =
            (keys.required("steps")?, keys.optional("size")?);
        if steps.is_empty() {
            return Err("`steps` is empty".to_owned());
        }
        if size.iter().flatten().any(|side| !(1..=LARGEST_SIDE).contains(side)) {
            return Err(format!("`size`: each side is from 1 to {LARGEST_SIDE}"));
        }
        let numbered =
            |(at, step)| Step::parse(step).map_err(|error| format!("step {}: {error}", at + 1));
        Ok(Self {
            scene: keys.optional("scene")?,
            seed: keys.optional("seed")?.unwrap_or(1),
            size,
            prefs: keys.record("prefs")?,
            allows_failures: keys.optional("allowFailures")?.unwrap_or(false),
            steps: steps.iter().enumerate().map(numbered).collect::<Result<_, _>>()?,
        })
    }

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
    fn parse(value: &Value) -> Result<Self, String> {
        let keys =
            Keys::of(value, &[&VERBS[..], &DETAILS.map(|(key, _)| key), &["note"]].concat())?;
        let verb = keys.one_of(&VERBS)?;
        keys.only_with(verb, &DETAILS)?;
        let expectation =
            || Expectation::parse(&keys.required(verb)?).map_err(|it| format!("`{verb}`: {it}"));
        let into: Option<String> = keys.optional("into")?;
        if into.is_some() || ["hover", "click", "drag"].contains(&verb) {
            #[cfg(not(feature = "ui"))]
            return Err(format!("`{verb}` needs a game that is built with the feature `ui`"));
            #[cfg(feature = "ui")]
            return Ok(Self::Ui(
                super::ui::Gesture::parse(verb, &keys)?,
                into.map_or_else(|| keys.required(verb), Ok)?,
            ));
        }
        Ok(match verb {
            "step" => Self::Ticks(keys.required(verb)?),
            "press" => Self::Press(keys.required(verb)?),
            "hold" => Self::Hold(keys.required(verb)?),
            "release" => Self::Release(keys.required(verb)?),
            "axis" => Self::Axis(keys.required(verb)?, keys.required("value")?),
            "type" => Self::Input(InputEvent::text(keys.required::<String>(verb)?)),
            "mouse" => Self::Input(
                keys.required(verb).map(|[x, y]: [f64; 2]| InputEvent::mouse_move(x, y))?,
            ),
            "input" => {
                let event = serde_json::to_value(keys.required::<Value>(verb)?)
                    .and_then(serde_json::from_value);
                Self::Input(event.map_err(|error| format!("`input`: {error}"))?)
            }
            "dispatch" => Self::Dispatch {
                action: Action::new(keys.required::<String>(verb)?)
                    .with_payload(keys.optional::<Value>("payload")?)
                    .with_params(keys.record("params")?),
                target: keys.optional("target")?,
            },
            "waitForJobs" if keys.required(verb)? => Self::WaitForJobs,
            "waitForJobs" => Self::Ticks(0),
            "expect" => Self::Expect(expectation()?),
            _ => Self::Until(expectation()?, keys.optional("limit")?.unwrap_or(USUAL_LIMIT)),
        })
    }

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
