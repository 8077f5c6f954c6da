//! The lines of a recording. Keys may be added here, but never changed.

use std::collections::BTreeMap;

use modoki_ecs::__private::Exact;
use modoki_ecs::Entity;
use modoki_frame::__private::Arrival;
use modoki_frame::{Action, Insets, StateHash, Viewport};
use serde::{Deserialize, Serialize};

use super::RunStart;
use crate::InputEvent;

pub(super) const FORMAT_VERSION: u32 = 1;
pub(super) const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Read first, since a newer header may have another shape.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Versions {
    pub(super) format_version: u32,
    pub(super) engine: String,
}

/// The first line.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    format_version: u32,
    engine: String,
    game: String,
    scene: Option<String>,
    seed: u64,
    viewport: Size,
    prefs: Exact,
}

/// One tick, or else the end mark.
#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
pub(super) struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tick: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) input: Vec<InputEvent>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) arrived: Vec<Arrived>,
    /// The parts whose hash differs from the tick before. `None` is a part that is gone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) hashes: BTreeMap<String, Option<Hex>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) quit: bool,
    /// The number of ticks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) end: Option<u64>,
}

/// Width, height and scale factor; then the safe area's insets, if it has any.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
#[serde(try_from = "Vec<f64>", into = "Vec<f64>")]
pub(super) struct Size(Viewport);

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Hex(pub(super) u64);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Arrived {
    Viewport(Size),
    Action { name: String, payload: Exact, params: Exact, target: Option<u64> },
    Store { name: String, state: Exact },
    Progress { job: u64, fraction: f64 },
    Result { job: u64, value: Exact },
    Panic { job: u64, message: String },
}

impl From<&RunStart> for Header {
    fn from(start: &RunStart) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            engine: ENGINE_VERSION.to_owned(),
            game: start.game.clone(),
            scene: start.scene.clone(),
            seed: start.seed,
            viewport: start.viewport.into(),
            prefs: Exact(start.prefs.clone().into()),
        }
    }
}

impl From<Header> for RunStart {
    fn from(Header { game, scene, seed, viewport, prefs, .. }: Header) -> Self {
        let prefs = prefs.into_record();
        Self { game, scene, seed, viewport: viewport.into(), prefs }
    }
}

impl From<Viewport> for Size {
    fn from(viewport: Viewport) -> Self {
        Self(viewport)
    }
}

impl From<Size> for Viewport {
    fn from(Size(viewport): Size) -> Self {
        viewport
    }
}

impl From<Size> for Vec<f64> {
    fn from(Size(Viewport { width, height, scale_factor, safe_area, .. }): Size) -> Self {
        let Insets { top, right, bottom, left } = safe_area;
        let all = [width, height, scale_factor, top, right, bottom, left];
        all[..if safe_area == Insets::default() { 3 } else { 7 }].to_vec()
    }
}

impl TryFrom<Vec<f64>> for Size {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        let (size @ [width, height, scale_factor], safe_area) = match numbers[..] {
            [width, height, scale] => ([width, height, scale], Insets::default()),
            [width, height, scale, top, right, bottom, left] => {
                ([width, height, scale], Insets::new(top, right, bottom, left))
            }
            _ => return Err("a viewport has 3 or 7 numbers"),
        };
        let is_sound = size.iter().all(|number| *number > 0.0 && *number <= 1e6);
        let viewport = Viewport::new(width, height).with_scale_factor(scale_factor);
        is_sound
            .then_some(Self(viewport.with_safe_area(safe_area)))
            .ok_or("no viewport has that size")
    }
}

impl From<Hex> for String {
    fn from(Hex(hash): Hex) -> Self {
        format!("{hash:016x}")
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self).map_err(|_| "a hash is 16 hex digits")
    }
}

impl From<&Arrival> for Arrived {
    fn from(arrival: &Arrival) -> Self {
        match *arrival {
            Arrival::Viewport(viewport) => Self::Viewport(viewport.into()),
            Arrival::Action(ref action) => Self::Action {
                name: action.name.to_string(),
                payload: Exact(action.payload.clone()),
                params: Exact(action.params.clone().into()),
                target: action.target.map(Entity::to_bits),
            },
            Arrival::Store { ref name, ref state } => {
                Self::Store { name: name.clone(), state: Exact(state.clone()) }
            }
            Arrival::Progress { job, fraction } => Self::Progress { job, fraction },
            Arrival::Outcome { job, outcome: Ok(ref value) } => {
                Self::Result { job, value: Exact(value.clone()) }
            }
            Arrival::Outcome { job, outcome: Err(ref message) } => {
                Self::Panic { job, message: message.clone() }
            }
        }
    }
}

impl From<Arrived> for Arrival {
    fn from(arrived: Arrived) -> Self {
        match arrived {
            Arrived::Viewport(size) => Self::Viewport(size.into()),
            Arrived::Action { name, payload, params, target } => Self::Action(
                Action::new(name)
                    .with_payload(payload.0)
                    .with_params(params.into_record())
                    .with_target(target.and_then(Entity::from_bits)),
            ),
            Arrived::Store { name, state } => Self::Store { name, state: state.0 },
            Arrived::Progress { job, fraction } => Self::Progress { job, fraction },
            Arrived::Result { job, value } => Self::Outcome { job, outcome: Ok(value.0) },
            Arrived::Panic { job, message } => Self::Outcome { job, outcome: Err(message) },
        }
    }
}

/// The hash of each part of the state, as of some tick.
#[derive(Default)]
pub(super) struct Hashes(BTreeMap<String, u64>);

impl Hashes {
    /// What [`apply`](Self::apply) needs in order to arrive at `state`.
    pub(super) fn changes_to(&self, state: &StateHash) -> BTreeMap<String, Option<Hex>> {
        let changed = state.parts().filter(|(name, hash)| self.0.get(*name) != Some(hash));
        let gone = self.0.keys().filter(|name| state.parts().all(|(present, _)| present != *name));
        let changed = changed.map(|(name, hash)| (name.to_owned(), Some(Hex(hash))));
        changed.chain(gone.map(|name| (name.clone(), None))).collect()
    }

    pub(super) fn apply(&mut self, changes: BTreeMap<String, Option<Hex>>) {
        for (name, hash) in changes {
            match hash {
                Some(Hex(hash)) => self.0.insert(name, hash),
                None => self.0.remove(&name),
            };
        }
    }
}
