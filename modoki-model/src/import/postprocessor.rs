use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use modoki_assets::LoadError;
use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_frame::{App, Plugin};

use super::ImportDraft;

pub(super) const NONE: &str = "none";

/// A game's named function that adjusts a model while it is imported. Add it as a plugin.
///
/// ```
/// use modoki_frame::App;
/// use modoki_model::Postprocessor;
///
/// App::new().add_plugin(Postprocessor::new("matte", |draft| {
///     draft.materials_mut().for_each(|(_, material)| material.metalness = 0.0);
///     Ok(())
/// }));
/// ```
#[derive(Clone)]
pub struct Postprocessor {
    name: String,
    adjust: Arc<dyn Fn(&mut ImportDraft) -> Result<(), LoadError> + Send + Sync>,
}

impl Postprocessor {
    /// `name` is what a [`ModelSource`](super::ModelSource) calls it. An error ends the import.
    pub fn new(
        name: impl Into<String>,
        adjust: impl Fn(&mut ImportDraft) -> Result<(), LoadError> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), adjust: Arc::new(adjust) }
    }

    pub(super) fn run(&self, draft: &mut ImportDraft) -> Result<(), LoadError> {
        (self.adjust)(draft)
    }
}

impl Plugin for Postprocessor {
    fn build(self, app: &mut App) {
        app.world_mut().resource_or_default::<Postprocessors>().0.insert(self.name.clone(), self);
    }
}

impl fmt::Debug for Postprocessor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Postprocessor").field(&self.name).finish()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Postprocessors(BTreeMap<String, Postprocessor>);

impl Postprocessors {
    pub(super) fn find(&self, name: &str) -> Result<Option<&Postprocessor>, String> {
        if name == NONE || name.is_empty() {
            return Ok(None);
        }
        self.0.get(name).map(Some).ok_or_else(|| {
            let hint = match nearest(name, self.0.keys().map(String::as_str)) {
                None => "; import it with the game's own program, or choose `none`".to_owned(),
                near => did_you_mean(near),
            };
            format!("there is no postprocessor `{name}`{hint}")
        })
    }
}
