//! A test in a JSON file: the harness's calls as a list of steps.

use std::path::Path;

use modoki_assets::{FileError, read_json};
use modoki_ecs::{Record, Value};
use modoki_frame::Action;
use modoki_input::InputEvent;

use super::expectation::Expectation;
use super::keys::Keys;
use super::unique_keys::UniqueKeys;
use crate::window_settings::LARGEST_SIDE;

const FORMAT_VERSION: u32 = 1;
/// How many ticks `until` waits, unless it is given a limit.
const USUAL_LIMIT: u64 = 600;

pub(crate) struct Scenario {
    pub(super) scene: Option<String>,
    pub(super) seed: u64,
    pub(super) size: Option<[u32; 2]>,
    pub(super) prefs: Record,
    pub(super) allows_failures: bool,
    pub(super) steps: Vec<Step>,
}

pub(super) enum Step {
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
    Ui(Gesture, String),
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
                Gesture::parse(verb, &keys)?,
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
}

/// A scenario's step on a UI node.
#[cfg(feature = "ui")]
pub(super) enum Gesture {
    Hover,
    Click,
    Type(String),
    DragBy([f64; 2]),
    DragTo(f64),
}

#[cfg(feature = "ui")]
impl Gesture {
    fn parse(verb: &str, keys: &Keys<'_>) -> Result<Self, String> {
        Ok(match verb {
            "hover" => Self::Hover,
            "click" => Self::Click,
            "type" => Self::Type(keys.required(verb)?),
            _ if keys.one_of(&["by", "to"])? == "by" => Self::DragBy(keys.required("by")?),
            _ => Self::DragTo(keys.required("to")?),
        })
    }
}
