use glam::{Vec2, Vec4};
use modoki_assets::{ColorSpace, TextureFilter, TextureWrap};
use modoki_ecs::Color;
use modoki_frame::Rng;

use super::*;

fn mesh(file: &File) -> Mesh {
    Mesh::clone(file.load().unwrap().parts()[0].mesh())
}

#[test]
fn strips_fans_and_every_index_type_give_the_same_square() {
    let orders: [(u32, &[u32]); 3] =
        [(4, &[0, 1, 2, 0, 2, 3]), (5, &[0, 1, 3, 2, 2]), (6, &[0, 1, 2, 3])];
    for (mode, corners) in orders {
        for (component, size) in [(U8, 1), (U16, 2), (U32, 4)] {
            let mut file = File::triangle();
            let square = file.floats("VEC3", &[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.]);
            let bytes: Vec<_> =
                corners.iter().flat_map(|it| it.to_le_bytes()[..size].to_vec()).collect();
            let indices = file.accessor("SCALAR", component, corners.len(), &bytes);
            *file.primitive() =
                json!({ "attributes": { "POSITION": square }, "indices": indices, "mode": mode });
            let mesh = mesh(&file);
            assert_eq!(mesh.normals(), [Vec3::Z; 6], "mode {mode} of {component}");
            let sum: Vec3 = mesh.positions().iter().sum();
            assert_eq!(sum, Vec3::new(3.0, 3.0, 0.0), "the two halves differ, in mode {mode}");
        }
    }
}

#[test]
fn accessors_may_be_sparse_or_have_no_buffer_view() {
    let mut file = File::triangle();
    let places = file.view(&[2]);
    let values = file.view(&[7.0_f32, 8.0, 9.0].map(f32::to_le_bytes).concat());
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": places, "componentType": U8 },
        "values": { "bufferView": values },
    });
    let replaced = Vec3::new(7.0, 8.0, 9.0);
    assert_eq!(mesh(&file).positions(), [Vec3::ZERO, Vec3::X, replaced]);
    file.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(mesh(&file).positions(), [Vec3::ZERO, Vec3::ZERO, replaced]);
    file.json["accessors"][0].as_object_mut().unwrap().remove("sparse");
    assert_eq!(mesh(&file).positions(), [Vec3::ZERO; 3]);
}

#[test]
fn extras_may_be_anything_and_integers_may_have_a_point() {
    let mut file = File::triangle();
    file.json["asset"]["extras"] = json!([1]);
    file.json["nodes"][0]["extras"] = json!("a note");
    file.primitive()["extras"] = Json::Null;
    file.json["accessors"][0]["count"] = json!(3.0);
    assert_eq!(mesh(&file).positions(), [Vec3::ZERO, Vec3::X, Vec3::Y]);

    file.json["nodes"][0]["name"] = json!(7);
    assert_has(&file.load().unwrap_err(), "integer `7`, expected a string");
}

#[test]
fn quantized_and_interleaved_attributes_are_unpacked() {
    let mut file = File::triangle();
    let vertex = |x: i16, y: i16| {
        [&x.to_le_bytes()[..], &y.to_le_bytes(), &[0; 4], &[0, 0, 0x80, 0], &[255, 0, 51, 0]]
            .concat()
    };
    let view = file.view(&[vertex(0, 0), vertex(-300, 0), vertex(0, 2)].concat());
    file.json["bufferViews"][view]["byteStride"] = 16.into();
    let layout = [("POSITION", I16, 0), ("NORMAL", I8, 8), ("COLOR_0", U8, 12)];
    for (semantic, component, offset) in layout {
        file.primitive()["attributes"][semantic] = file
            .push(
                "accessors",
                json!({
                    "bufferView": view, "byteOffset": offset, "componentType": component,
                    "type": "VEC3", "count": 3, "normalized": offset > 0,
                }),
            )
            .into();
    }
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let model = file.load().unwrap();
    let (mesh, material) = (model.parts()[0].mesh(), model.parts()[0].material().unwrap());
    assert_eq!(mesh.positions(), [Vec3::ZERO, Vec3::X * -300.0, Vec3::Y * 2.0]);
    assert_eq!(
        (mesh.normals()[2], mesh.data().colors[2]),
        (Vec3::NEG_Z, Vec4::new(1., 0., 0.2, 1.))
    );
    assert!(material.vertex_colors);
}

#[test]
fn parts_are_named_after_their_nodes_and_share_their_triangles() {
    let mut file = File::triangle();
    let (triangle, lines) =
        (file.primitive().clone(), json!({ "attributes": { "POSITION": 0 }, "mode": 1 }));
    file.push("meshes", json!({ "name": "Unused", "primitives": [triangle, lines, triangle] }));
    file.json["scenes"] = json!([{}, { "nodes": [0, 3, 4, 5] }]);
    file.json["scene"] = 1.into();
    file.json["nodes"] = json!([
        { "name": "Mast", "mesh": 1, "children": [2, 1] },
        { "name": "Main sail.001", "mesh": 0 },
        { "mesh": 0 },
        { "name": "Mast", "mesh": 0, "matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 3,4,5,1] },
        { "mesh": 0 },
        { "name": "Mast", "mesh": 0 },
        { "name": "In no scene", "mesh": 0 },
    ]);
    let model = file.load().unwrap();
    let names: Vec<_> = model.parts().iter().map(ModelPart::name).collect();
    assert_eq!(names, ["Mast", "Mast__1", "Mast__2", "Main_sail001", "Mast_1", "mesh_5", "Mast_2"]);
    assert!(std::sync::Arc::ptr_eq(model.parts()[2].mesh(), model.parts()[6].mesh()));
    let matrix = model.posed(None).matrix(model.part("Mast_1").unwrap());
    assert_near(matrix.transform_point3(DVec3::ONE), [1.0, 5.0, 6.0]);
}

/// A triangle with UVs and a material that uses one image in every slot.
pub(super) fn textured() -> File {
    let mut file = File::triangle();
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.floats("VEC2", &[0., 1., 1., 1., 0., 0.]).into();
    file.primitive()["material"] = 0.into();
    let image = file.view(&png(&[[1, 2, 3, 4]]));
    file.json["images"] =
        json!([{ "name": "Weave", "bufferView": image, "mimeType": "image/png" }]);
    file.json["samplers"] = json!([{ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 }]);
    file.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    let moved =
        json!({ "offset": [0.5, 0], "rotation": std::f64::consts::FRAC_PI_2, "scale": [2, 3] });
    file.json["materials"] = json!([{
        "name": "Cloth",
        "pbrMetallicRoughness": {
            "baseColorFactor": [1, 0.2158605, 0, 0.75], "baseColorTexture": { "index": 0 },
            "roughnessFactor": 0.58, "metallicRoughnessTexture": { "index": 0 },
        },
        "normalTexture": { "index": 0, "scale": 2, "extensions": { "KHR_texture_transform": moved } },
        "occlusionTexture": { "index": 0, "texCoord": 1, "strength": 0.5 },
        "emissiveFactor": [0, 0, 1],
        "alphaMode": "MASK", "doubleSided": true,
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 5 } },
    }]);
    file
}

#[test]
fn a_material_keeps_its_factors_maps_and_sampling() {
    let mut file = textured();
    let model = file.load().unwrap();
    let (part, app) = (&model.parts()[0], app(MemorySource::new()));
    let it = part.material().unwrap();
    assert_eq!((it.color, it.emissive), (Color::rgb(0xff8000), Color::rgb(0x0000ff)));
    assert_eq!([it.roughness, it.metalness, it.opacity, it.alpha_test], [0.58, 1.0, 0.75, 0.5]);
    assert_eq!([it.normal_scale, it.ao_map_intensity, it.emissive_intensity], [2.0, 0.5, 5.0]);
    assert_eq!((it.side, it.transparent, it.ao_texture.uv.second_set), (Side::Double, false, true));
    let turned = it.uv_matrix(MapSlot::Normal).transform_point2(Vec2::ONE);
    assert!(turned.abs_diff_eq(Vec2::new(3.5, -2.0), 1e-5), "{turned}");
    assert_eq!(part.mesh().data().tangents, [Vec4::new(1.0, 0.0, 0.0, 1.0); 3]);

    let [color, normals] =
        [&it.texture, &it.normal_texture].map(|map| map.image.get(assets(&app)).unwrap());
    assert_eq!(
        (color.color_space(), normals.color_space()),
        (ColorSpace::Srgb, ColorSpace::Linear)
    );
    assert_eq!((color.pixels(), color.filter()), (&[[1, 2, 3, 4]][..], TextureFilter::Nearest));
    assert_eq!(color.wrap(), [TextureWrap::Clamp, TextureWrap::Mirror]);
    assert_eq!(it.normal_texture.image, it.roughness_texture.image);

    file.json["materials"][0]["alphaMode"] = "BLEND".into();
    file.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
    let it = Material::clone(file.load().unwrap().parts()[0].material().unwrap());
    assert_eq!((it.kind, it.transparent, it.alpha_test), (MaterialKind::Unlit, true, 0.0));
}

#[test]
fn a_lost_or_damaged_image_warns_and_the_model_still_loads() {
    for (image, expected) in [
        (json!({ "uri": "gone.png" }), "image 0: cannot read gone.png"),
        (json!({ "uri": "../secret.png" }), "`../secret.png` is not inside this file's folder"),
        (json!({ "uri": "data:,words", "name": "Weave" }), "image `Weave`: it is not a PNG"),
    ] {
        let mut file = textured();
        file.json["images"][0] = image;
        let mut app = app(file.source());
        let model = load::<Model>(&mut app, "model.gltf");
        assert_has(&warnings(&app), expected);
        let material = assets(&app).get(&model).unwrap().parts()[0].material().unwrap();
        let shown = material.texture.image.get(assets(&app));
        assert_eq!(shown.as_deref(), assets(&app).placeholder());
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    let bomb = json!({ "type": "VEC3", "componentType": F32, "count": 100_000_000 });
    for (pointer, value, expected) in [
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "requires KHR_draco_mesh_compression",
        ),
        ("/accessors/1/count", json!(5), "mesh 0: accessor 1: its 5 items run past buffer view 1"),
        ("/accessors/1/count", json!(u64::MAX), "run past buffer view 1"),
        ("/accessors/1", bomb, "unfolds to far more than its file holds"),
        ("/accessors/1/type", json!("VEC2"), "it holds Vec2, where Vec3 is needed"),
        ("/accessors/2/componentType", json!(I8), "where unsigned integers are needed"),
        ("/accessors/3/count", json!(3), "there are 3 weights for 4 vertices"),
        ("/bufferViews/1/byteLength", json!(1 << 20), "buffer view 1 runs past"),
        ("/buffers/0/uri", json!("%2E%2E/data.bin"), "is not inside this file's folder"),
        ("/nodes/0/mesh", json!(4), "there is no mesh 4"),
        ("/nodes/0/mesh", json!("first"), "it is not valid glTF: invalid type"),
        ("/nodes/1/children", json!([2, 1]), "node 1 has two parents, or is its own ancestor"),
        ("/skins/0/joints", json!([1]), "part `Leg` uses a joint that its skin lacks"),
        (
            "/animations/0/samplers/0/interpolation",
            json!("CUBICSPLINE"),
            "`Slide`: accessor 6 needs 6",
        ),
    ] {
        let mut file = File::leg();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(pointer).unwrap() = value;
        let refusal = file.load().unwrap_err();
        assert_has(&refusal, "model.gltf");
        assert_has(&refusal, expected);
    }
}

#[test]
fn a_glb_that_is_cut_anywhere_is_refused() {
    let whole = Shape::Plane.mesh().to_glb("Floor");
    for length in (0..whole.len()).step_by(7) {
        let source = MemorySource::from_iter([("cut.glb", whole[..length].to_vec())]);
        let refusal = load_model(source, "cut.glb").unwrap_err();
        assert!(!refusal.contains("panic"), "{refusal}");
    }
}

fn pointers(json: &Json, path: String, all: &mut Vec<String>) {
    match json {
        Json::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| pointers(it, format!("{path}/{at}"), all));
        }
        Json::Object(keys) => {
            keys.iter().for_each(|(key, it)| pointers(it, format!("{path}/{key}"), all))
        }
        _ => {}
    }
    all.push(path);
}

/// What loads is also played, picked and measured.
#[test]
fn no_mutation_of_a_file_panics() {
    let odd = json!([
        0,
        1,
        2,
        3,
        7,
        -1,
        0.5,
        1e39,
        U8,
        I16,
        u32::MAX,
        u64::MAX,
        null,
        [],
        {},
        "",
        "MAT4",
        [0, 0]
    ]);
    let (odd, mut rng, mut loaded) = (odd.as_array().unwrap(), Rng::new(6), 0);
    let mut below = |count: usize| rng.int(0..count as i64) as usize;
    for round in 0..600 {
        let mut file = if round % 2 == 0 { File::leg() } else { textured() };
        for _ in 0..=below(2) {
            let mut all = Vec::new();
            pointers(&file.json, String::new(), &mut all);
            *file.json.pointer_mut(&all[below(all.len())]).unwrap() = odd[below(odd.len())].clone();
            let at = below(file.bytes.len() - 1);
            if round % 3 == 0 {
                file.bytes[at..at + 2]
                    .copy_from_slice(&[[0xff, 0x7f], [0x7f, 0x7f], [9, 0xc1]][below(3)]);
            }
        }
        let mut app = app(file.source());
        let model = load::<Model>(&mut app, "model.gltf");
        loaded += usize::from(assets(&app).get(&model).is_some());
        let entity = app.world_mut().spawn((Transform::IDENTITY, SkinnedModel::new(model)));
        ticks(&mut app, 2);
        cast_ray(app.world(), Ray::new(DVec3::new(0.2, 0.2, 1.0), DVec3::NEG_Z), |_| true);
        let bounds = world_bounds(app.world(), entity).unwrap_or_default();
        assert!(bounds.size().is_finite(), "{}", file.json);
        assert!(!warnings(&app).contains("panic"), "{}\n{}", warnings(&app), file.json);
    }
    assert!((50..550).contains(&loaded), "{loaded}");
}
