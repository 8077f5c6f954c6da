//! Writes GLB files.

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value as Json, json};

use super::{Gltf, container, materials};
use crate::Mesh;

const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

/// The one buffer of a GLB file, and its views.
#[derive(Default)]
struct Binary {
    bytes: Vec<u8>,
    views: Vec<Json>,
}

impl Binary {
    /// Returns where the bytes start.
    fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.bytes.len().next_multiple_of(4);
        self.bytes.resize(start, 0);
        self.bytes.extend_from_slice(bytes);
        start
    }

    fn add_view(&mut self, bytes: &[u8]) -> usize {
        let start = self.append(bytes);
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() }));
        self.views.len() - 1
    }

    fn into_file(self, mut json: Json) -> Vec<u8> {
        if !self.views.is_empty() {
            json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
            json["bufferViews"] = self.views.into();
        }
        container::join(json.to_string().as_bytes(), &self.bytes)
    }
}

impl Gltf {
    /// The file that was opened from `bytes`, as one GLB that names no other file.
    pub(crate) fn into_glb(self, bytes: Vec<u8>) -> Vec<u8> {
        let buffers = self.root.buffers.iter().map(|buffer| &buffer.uri);
        let mut uris = buffers.chain(self.root.images.iter().map(|image| &image.uri));
        if container::is_glb(&bytes) && uris.all(Option::is_none) {
            return bytes;
        }
        let (mut json, mut binary) = (self.json, Binary::default());
        let starts: Vec<_> = self.buffers.iter().map(|buffer| binary.append(buffer)).collect();
        for (at, view) in self.root.buffer_views.iter().enumerate() {
            let start = starts.get(view.buffer.value()).map_or(0, |&start| start as u64);
            let offset = start.saturating_add(view.byte_offset.map_or(0, |offset| offset.0));
            let mut moved = json["bufferViews"][at].as_object().cloned().unwrap_or_default();
            moved.extend([("buffer".into(), 0.into()), ("byteOffset".into(), offset.into())]);
            binary.views.push(moved.into());
        }
        for (at, (image, bytes)) in self.root.images.iter().zip(&self.images).enumerate() {
            if image.uri.is_some() {
                let mime = format!("image/{}", crate::material::image_format(bytes));
                json["images"][at] =
                    json!({ "bufferView": binary.add_view(bytes), "mimeType": mime });
                if let Some(name) = materials::image_name(image) {
                    json["images"][at]["name"] = name.into();
                }
            }
        }
        binary.into_file(json)
    }
}

impl Mesh {
    /// A `.glb` file with this mesh alone, on a node called `name`.
    pub fn to_glb(&self, name: &str) -> Vec<u8> {
        fn floats<const N: usize, V>(list: &[V], array: fn(&V) -> [f32; N]) -> Vec<u8> {
            list.iter().flat_map(array).flat_map(f32::to_le_bytes).collect()
        }
        let data = self.data();
        let joints = data.joints.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        let lists = [
            ("POSITION", "VEC3", F32, floats(&data.positions, Vec3::to_array)),
            ("NORMAL", "VEC3", F32, floats(&data.normals, Vec3::to_array)),
            ("TANGENT", "VEC4", F32, floats(&data.tangents, Vec4::to_array)),
            ("TEXCOORD_0", "VEC2", F32, floats(&data.uvs, Vec2::to_array)),
            ("TEXCOORD_1", "VEC2", F32, floats(&data.second_uvs, Vec2::to_array)),
            ("COLOR_0", "VEC4", F32, floats(&data.colors, Vec4::to_array)),
            ("JOINTS_0", "VEC4", U16, joints),
            ("WEIGHTS_0", "VEC4", F32, floats(&data.weights, Vec4::to_array)),
        ];
        let (mut binary, mut accessors, mut attributes) =
            (Binary::default(), Vec::new(), json!({}));
        let mut add = |type_: &str, component: u32, count: usize, bytes: &[u8]| {
            let view = binary.add_view(bytes);
            accessors.push(json!({
                "bufferView": view, "type": type_, "componentType": component, "count": count,
            }));
            view
        };
        for (semantic, type_, component, bytes) in lists {
            if !bytes.is_empty() || semantic == "POSITION" {
                attributes[semantic] = add(type_, component, data.positions.len(), &bytes).into();
            }
        }
        let corners = data.triangles.as_flattened();
        let bytes: Vec<_> = corners.iter().flat_map(|it| it.to_le_bytes()).collect();
        let indices = add("SCALAR", U32, corners.len(), &bytes);
        let (least, greatest) = self.bounds();
        accessors[0]["min"] = json!(least.to_array());
        accessors[0]["max"] = json!(greatest.to_array());
        binary.into_file(json!({
            "asset": { "version": "2.0", "generator": "Modoki" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": name, "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": attributes, "indices": indices }] }],
            "accessors": accessors,
        }))
    }
}
