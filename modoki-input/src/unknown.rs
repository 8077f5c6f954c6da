//! Warnings about names that are no button or axis.

use std::sync::{Mutex, PoisonError};

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::Warnings;

use crate::Bindings;

/// Names remembered, so that names made from a counter cannot fill memory.
const MOST_NAMES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Button,
    Axis,
}

/// Queries have only `&Input` and no world to warn, so names wait here to be reported.
#[derive(Debug, Default)]
pub(crate) struct UnknownNames {
    names: Mutex<Vec<(Kind, String)>>,
    reported: usize,
}

impl UnknownNames {
    pub(crate) fn note(&self, kind: Kind, name: &str) {
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        if names.len() < MOST_NAMES && !names.iter().any(|seen| seen.0 == kind && seen.1 == name) {
            names.push((kind, name.to_owned()));
        }
    }

    pub(crate) fn report(&mut self, bindings: &Bindings, warnings: &Warnings) {
        let names = self.names.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut fresh = names.split_off(self.reported);
        // A name may be asked for before the first tick, or in the tick that binds it.
        fresh.retain(|(kind, name)| match kind {
            Kind::Button => !bindings.has_button(name),
            Kind::Axis => !bindings.has_axis(name),
        });
        for (kind, name) in &fresh {
            warnings.warn(warning(*kind, name, bindings));
        }
        names.append(&mut fresh);
        self.reported = names.len();
    }
}

fn warning(kind: Kind, name: &str, bindings: &Bindings) -> String {
    let (what, key, near) = match kind {
        Kind::Button => ("button", "buttons", nearest(name, bindings.button_names())),
        Kind::Axis => ("axis", "axes", nearest(name, bindings.axis_names())),
    };
    let remedy = match kind {
        Kind::Button if bindings.has_axis(name) => "; it is an axis".to_owned(),
        Kind::Axis if bindings.has_button(name) => "; it is a button".to_owned(),
        _ if near.is_some() => did_you_mean(near),
        _ => format!("; add it to `input.{key}` in the project's config"),
    };
    format!("unknown input {what} `{name}`{remedy}")
}
