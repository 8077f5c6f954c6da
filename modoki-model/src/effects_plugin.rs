//! The part of [`ModelPlugin`](crate::ModelPlugin) for the environment and the post effects.

use modoki_assets::Assets;
use modoki_ecs::Warnings;
use modoki_frame::{App, IntoSystemConfig, Priority};

use crate::environment::{EnvironmentLoader, hold_maps};
use crate::plugin::{Edited, check};
use crate::{BloomPostFx, Environment, NprPostFx};

pub(crate) fn add_effects(app: &mut App) {
    app.register::<Environment>().register::<NprPostFx>().register::<BloomPostFx>();
    if let Some(mut assets) = app.world_mut().resource_mut::<Assets>() {
        assets.add_loader(EnvironmentLoader);
    }
    app.add_system(Priority::PROJECTION - 1, hold_maps.named("engine.environmentAssets"))
        .add_system(Priority::PROJECTION, warn_of_odd_values.named("engine.checkEffects"));
}

fn warn_of_odd_values(
    environments: Edited<Environment>,
    outlines: Edited<NprPostFx>,
    blooms: Edited<BloomPostFx>,
    warnings: &Warnings,
) {
    check(&environments, None, warnings);
    check(&outlines, None, warnings);
    check(&blooms, None, warnings);
}
