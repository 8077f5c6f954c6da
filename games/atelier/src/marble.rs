//! The assets of the 3D game. After adding a mesh to a model, import the model again.

mod islands;
mod palette;
mod props;
mod scenery;
mod skies;
mod sounds;

use crate::Asset;

pub(crate) fn assets() -> Vec<Asset> {
    let models = vec![
        ("models/islands.glb", islands::model()),
        ("models/props.glb", props::model()),
        ("models/scenery.glb", scenery::model()),
    ];
    [models, skies::all(), sounds::all()].concat()
}
