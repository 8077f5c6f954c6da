//! One load, as it runs on the pool.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::task::Poll;

use modoki_tasks::{Panicked, Progress};

use super::context::Origins;
use super::inputs::Inputs;
use super::key::{Key, Target};
use super::loader::{AnyAsset, AnyLoader};
use super::{LoadContext, LoadError};
use crate::FileError;

pub(super) struct Job {
    pub(super) target: Target,
    pub(super) origins: Origins,
    pub(super) loader: Arc<dyn AnyLoader>,
    /// Those of the last load, if this is a reload.
    pub(super) before: Option<Arc<Inputs>>,
}

pub(super) struct Outcome {
    pub(super) asset: Result<AnyAsset, String>,
    /// `None` if there is nothing to load it from again.
    pub(super) inputs: Option<Arc<Inputs>>,
    pub(super) dependencies: Vec<Key>,
    pub(super) warnings: Vec<String>,
    /// Of the file, for messages.
    pub(super) place: PathBuf,
}

impl Outcome {
    pub(super) fn new(asset: Result<AnyAsset, String>, inputs: Option<Inputs>) -> Self {
        let (dependencies, warnings, place) = Default::default();
        Self { asset, inputs: inputs.map(Arc::new), dependencies, warnings, place }
    }
}

impl Job {
    /// Gives nothing if all is as it was before.
    pub(super) async fn run(self, progress: Progress) -> Option<Outcome> {
        let Self { target, origins, loader, before } = self;
        if before.is_some_and(|it| !it.differ(&origins.manifest, &target, &*origins.source)) {
            return None;
        }
        let mut context = LoadContext::new(origins, target, progress);
        let loaded = {
            // The pool would catch a panic too, but lose the list of files to wait for a change in.
            let mut loading = loader.load_any(&mut context);
            poll_fn(|waker| {
                catch_unwind(AssertUnwindSafe(|| loading.as_mut().poll(waker)))
                    .unwrap_or_else(|panic| Poll::Ready(Err(Panicked::from(panic).into())))
            })
            .await
        };
        let asset = loaded.map_err(|error| explain(&context, error));
        let mut dependencies = std::mem::take(&mut context.dependencies);
        dependencies.sort();
        dependencies.dedup();
        let place = context.place().to_owned();
        let LoadContext { inputs, warnings, .. } = context;
        Some(Outcome { dependencies, warnings, place, ..Outcome::new(asset, Some(inputs)) })
    }
}

fn explain(context: &LoadContext, error: LoadError) -> String {
    let (place, message) = (context.place().display().to_string(), error.to_string());
    // An error about the file or its sidecar names the file already.
    if error.is::<FileError>() && message.contains(&place) {
        return message;
    }
    format!("{place}: {message}")
}
