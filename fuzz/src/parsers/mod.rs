//! Each parser, with its seeds and with what must hold of whatever it accepts.

mod assets;
mod documents;
mod gameplay;
mod requests;
mod values;

use serde_json::json;

use crate::front_door;
use crate::seeds::{self, Seeds, files, of_json};

pub struct Parser {
    pub name: &'static str,
    pub seeds: fn() -> Seeds,
    pub run: fn(&[u8]),
}

const fn parser(name: &'static str, seeds: fn() -> Seeds, run: fn(&[u8])) -> Parser {
    Parser { name, seeds, run }
}

pub const PARSERS: &[Parser] = &[
    parser("json", values::json_seeds, values::json),
    parser("scene", documents::scene_seeds, documents::scene),
    parser("prefab", documents::prefab_seeds, documents::prefab),
    parser("merge", documents::merge_seeds, documents::merge),
    parser("components", documents::component_seeds, documents::components),
    parser("physics2d", gameplay::physics_2d_seeds, gameplay::physics),
    parser("physics3d", gameplay::physics_3d_seeds, gameplay::physics),
    parser("sound", gameplay::sound_seeds, gameplay::sound),
    parser("requests", requests::seeds, requests::requests),
    parser("config", || files("project.config.json"), front_door::read_config),
    parser("scenario", || files(".scenario.json"), front_door::read_scenario),
    parser("prefs", || files("prefs.json"), front_door::read_prefs),
    parser("recording", values::recording_seeds, values::recording),
    parser("sidecar", || files(".png.meta.json"), assets::sidecar),
    parser("pack", assets::pack_seeds, assets::pack),
    parser("gltf", || [files("islands.glb"), vec![seeds::rigged_model()]].concat(), assets::gltf),
    parser("import", || vec![seeds::rigged_model()], assets::import),
    parser("hdr", assets::hdr_seeds, assets::hdr),
    parser("mesh", || files(".mesh.json"), assets::mesh),
    parser("material", assets::material_seeds, assets::material),
    parser("shader", assets::shader_seeds, assets::shader),
    parser("animset", animset_seeds, assets::animset),
    parser("clip", assets::clip_seeds, assets::clip),
    parser("flipbook", || files(".spriteanim.json"), assets::flipbook),
    parser("timeline", assets::timeline_seeds, assets::timeline),
    parser("particles", || files(".particle.json"), assets::particles),
    parser("fields", values::field_seeds, values::fields),
    parser("template", || seeds::texts(&["text"]), values::template),
    parser("path", values::path_seeds, values::path),
    parser("names", values::name_seeds, values::names),
];

fn animset_seeds() -> Seeds {
    let clip = json!({ "name": "Wave", "speed": 2, "loop": false, "fadeDuration": 0.5 });
    of_json([json!({ "source": "", "clips": [clip] })])
}
