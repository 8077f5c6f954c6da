//! The assets of the 3D game.

mod sounds;

use crate::Asset;

pub(crate) fn assets() -> Vec<Asset> {
    sounds::all()
}
