//! Writes meshes as binary glTF.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};

use super::{Mesh, linear};

/// A material. It multiplies the colours of the faces.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Finish {
    pub(crate) name: &'static str,
    pub(crate) roughness: f64,
    /// The colour that it gives off, and how strongly.
    pub(crate) glow: (u32, f64),
    /// Shaded as a ball around the origin, and not face by face.
    pub(crate) is_round: bool,
}

/// A model with a node for each named mesh, in a row along X.
pub(crate) fn glb(parts: &[(&str, Finish, Mesh)]) -> Vec<u8> {
    let mut buffer = Buffer::default();
    let mut finishes = Vec::new();
    let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
    let mut row_end = 0.0;
    for (name, finish, mesh) in parts {
        if !finishes.contains(finish) {
            finishes.push(*finish);
        }
        let mut primitive = buffer.add_primitive(mesh, finish.is_round);
        primitive["material"] = json!(finishes.iter().position(|known| known == finish));
        let reach = mesh
            .0
            .iter()
            .flat_map(|face| face.0)
            .fold(0.0, |reach, at| at.x.abs().ceil().max(reach));
        nodes.push(
            json!({ "name": name, "mesh": meshes.len(), "translation": [row_end + reach, 0, 0] }),
        );
        meshes.push(json!({ "name": name, "primitives": [primitive] }));
        row_end += 2.0 * reach;
    }
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "atelier" },
        "extensionsUsed": ["KHR_materials_emissive_strength"],
        "scene": 0,
        "scenes": [{ "nodes": (0..nodes.len()).collect::<Vec<_>>() }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": finishes.iter().map(material).collect::<Vec<_>>(),
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    // Another crate in the build may have serde_json keep the order of keys.
    document.sort_all_objects();
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let whole = length(28 + text.len() + buffer.bytes.len());
    let (json, binary) = (length(text.len()), length(buffer.bytes.len()));
    [
        b"glTF".as_slice(),
        &2_u32.to_le_bytes(),
        &whole,
        &json,
        b"JSON",
        &text,
        &binary,
        b"BIN\0",
        &buffer.bytes,
    ]
    .concat()
}

fn material(finish: &Finish) -> Value {
    json!({
        "name": finish.name,
        "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": finish.roughness },
        "emissiveFactor": linear(finish.glow.0).to_array(),
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": finish.glow.1 } },
    })
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add_primitive(&mut self, mesh: &Mesh, is_round: bool) -> Value {
        let (mut places, mut colors, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let mut known = BTreeMap::new();
        for (corners, color) in &mesh.0 {
            for corner in corners {
                // Snapped, so that corners which differ by a rounding error become one.
                let snapped = (corner * 4096.0).round();
                let index = *known
                    .entry((snapped.to_array().map(|it| it as i32), *color))
                    .or_insert_with(|| {
                        places.push(snapped / 4096.0);
                        colors.extend(
                            (linear(*color).extend(1.0) * 255.0)
                                .round()
                                .to_array()
                                .map(|it| it as u8),
                        );
                        u16::try_from(places.len() - 1).expect("a low-polygon mesh has few corners")
                    });
                indices.extend(index.to_le_bytes());
            }
        }
        let position = self.add_vectors(&places);
        let color = self.add(&colors, json!({ "type": "VEC4", "componentType": 5121, "normalized": true, "count": places.len() }));
        let mut attributes = json!({ "POSITION": position, "COLOR_0": color });
        if is_round {
            let normals: Vec<_> = places.iter().map(|place| place.normalize()).collect();
            attributes["NORMAL"] = self.add_vectors(&normals).into();
        }
        let indices = self.add(
            &indices,
            json!({ "type": "SCALAR", "componentType": 5123, "count": indices.len() / 2 }),
        );
        json!({ "attributes": attributes, "indices": indices })
    }

    fn add_vectors(&mut self, vectors: &[Vec3]) -> usize {
        let bytes: Vec<u8> =
            vectors.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect();
        let [min, max] = [Vec3::min, Vec3::max]
            .map(|pick| vectors.iter().copied().fold(vectors[0], pick).to_array());
        self.add(&bytes, json!({ "type": "VEC3", "componentType": 5126, "count": vectors.len(), "min": min, "max": max }))
    }

    fn add(&mut self, bytes: &[u8], mut accessor: Value) -> usize {
        accessor["bufferView"] = self.views.len().into();
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}
