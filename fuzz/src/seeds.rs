//! First inputs, from the files of the games and of the frozen project.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use crate::mutation::{glb, nodes};

pub type Seeds = Vec<Vec<u8>>;

const HERE: &str = env!("CARGO_MANIFEST_DIR");
/// A larger file is cut into pieces of this many entities, since small inputs run faster.
const ENTITIES: usize = 5;

pub fn write_corpus(parser: &str, seeds: &Seeds) {
    let corpus = Path::new(HERE).join("corpus").join(parser);
    assert!(!seeds.is_empty(), "there are no seeds for `{parser}`");
    fs::create_dir_all(&corpus).unwrap();
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| !path.ends_with("target") && !path.ends_with(".modoki"));
    paths.sort();
    paths.into_iter().flat_map(|it| if it.is_dir() { paths_in(&it) } else { vec![it] }).collect()
}

/// `folder` is relative to this crate.
pub fn copy(folder: &Path, to: &Path) {
    let from = Path::new(HERE).join(folder);
    for file in paths_in(&from) {
        let copy = to.join(file.strip_prefix(&from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// The files whose names end so.
pub fn files(ending: &str) -> Seeds {
    let paths = ["../games", "../tests/compat"].map(|it| paths_in(&Path::new(HERE).join(it)));
    let wanted = paths.into_iter().flatten().filter(|it| it.to_string_lossy().ends_with(ending));
    wanted.map(|path| fs::read(path).unwrap()).collect()
}

pub fn json_files(ending: &str) -> Vec<Json> {
    files(ending).iter().map(|bytes| serde_json::from_slice(bytes).unwrap()).collect()
}

pub fn of_json(all: impl IntoIterator<Item = Json>) -> Seeds {
    all.into_iter().map(|json| json.to_string().into_bytes()).collect()
}

/// Scenes or prefabs in pieces, of which some claim the original's versions and so are migrated.
pub fn documents(ending: &str, versions: &[u32]) -> Vec<Json> {
    let mut pieces = Vec::new();
    for mut file in json_files(ending) {
        let entities = file["entities"].take();
        for some in entities.as_array().unwrap().chunks(ENTITIES).take(8) {
            let mut piece = file.clone();
            piece["entities"] = some.into();
            if let Some(&version) = versions.get(pieces.len() % (2 * versions.len())) {
                piece.as_object_mut().unwrap().remove("formatVersion");
                piece["version"] = version.into();
            }
            pieces.push(piece);
        }
    }
    pieces
}

/// The texts under any of these keys, in scenes and prefabs.
pub fn texts(keys: &[&str]) -> Seeds {
    let files = [json_files(".scene.json"), json_files(".prefab.json")].concat();
    let values =
        files.iter().flat_map(nodes).flat_map(|node| keys.iter().flat_map(|key| node.get(key)));
    let mut texts: Seeds = values.filter_map(Json::as_str).map(Into::into).collect();
    texts.sort();
    texts.dedup();
    texts
}

/// The games' models have no skin, clip, image or sparse accessor.
pub fn rigged_model() -> Vec<u8> {
    let floats = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 0., 0., 0., 1., 0., 0., 0., 1., 2., 0.];
    let mut data = floats.map(f32::to_le_bytes).concat();
    data.extend([0, 1, 0, 0].repeat(3).into_iter().chain([0, 1, 2, 0]));
    let image = files("heart.png").remove(0);
    data.extend(&image);
    data.resize(data.len().next_multiple_of(4), 0);
    let floats = |kind, count, start: u32| json!({ "bufferView": 0, "byteOffset": start * 4, "componentType": 5126, "type": kind, "count": count });
    let map = json!({ "index": 0, "extensions": { "KHR_texture_transform": { "scale": [2, 2], "rotation": 1 } } });
    let file = json!({
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0, 1] }],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "nodes": [{ "name": "Flag", "mesh": 0, "skin": 0 },
            { "name": "Pole", "children": [2], "rotation": [0, 0, 0, 1], "scale": [1, 2, 1] },
            { "name": "Tip", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1] }],
        "skins": [{ "joints": [1, 2], "inverseBindMatrices": 8 }],
        "meshes": [{ "primitives": [{ "mode": 4, "indices": 3, "material": 0, "attributes":
            { "POSITION": 0, "NORMAL": 7, "JOINTS_0": 1, "WEIGHTS_0": 2, "TEXCOORD_0": 5, "COLOR_0": 0, "TANGENT": 2 } }] }],
        "materials": [{ "alphaMode": "MASK", "normalTexture": { "index": 0 }, "pbrMetallicRoughness": { "baseColorTexture": map } }],
        "textures": [{ "source": 0, "sampler": 0 }], "samplers": [{ "wrapS": 33071, "magFilter": 9728 }],
        "images": [{ "bufferView": 2, "mimeType": "image/png" }],
        "animations": [{ "name": "Wave",
            "samplers": [{ "input": 4, "output": 0 }, { "input": 6, "output": 2, "interpolation": "CUBICSPLINE" }],
            "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } },
                { "sampler": 1, "target": { "node": 1, "path": "rotation" } }] }],
        "accessors": [floats("VEC3", 3, 0), { "bufferView": 1, "componentType": 5121, "type": "VEC4", "count": 3 },
            floats("VEC4", 3, 3), { "bufferView": 1, "byteOffset": 12, "componentType": 5121, "type": "SCALAR", "count": 3 },
            floats("SCALAR", 3, 16), floats("VEC2", 3, 0), floats("SCALAR", 1, 0),
            { "componentType": 5126, "type": "VEC3", "count": 3, "sparse": { "count": 3,
                "indices": { "bufferView": 1, "byteOffset": 12, "componentType": 5121 }, "values": { "bufferView": 0 } } },
            { "componentType": 5126, "type": "MAT4", "count": 2 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 80 }, { "buffer": 0, "byteOffset": 80, "byteLength": 16 },
            { "buffer": 0, "byteOffset": 96, "byteLength": image.len() }],
        "buffers": [{ "byteLength": data.len() }],
    });
    glb(
        file.to_string().as_bytes(),
        &[&(data.len() as u32).to_le_bytes(), b"BIN\0", &data[..]].concat(),
    )
}
