use glam::{DVec2, Vec2};
use modoki_assets::{ColorSpace, TextureWrap};
use modoki_ecs::{Color, Guid, Value};

use super::*;

fn id(name: &str) -> String {
    Guid::derive(name).to_string()
}

fn put(files: &MemorySource, path: &str, mut json: Json) {
    json["id"] = id(path.trim_end_matches(".meta.json")).into();
    files.insert(path, json.to_string());
}

#[test]
fn a_material_comes_back_from_its_file_which_leaves_defaults_out() {
    let moved = UvTransform::default().with_offset(DVec2::X).with_second_set(true);
    let material = Material::default()
        .with_kind(MaterialKind::Unlit)
        .with_color(Color::rgb(0x102030))
        .with_texture_repeat(DVec2::new(2.0, 3.0))
        .with_ao_texture(TextureMap::default().with_uv(moved));
    let bytes = material.to_bytes(Guid::derive("it"));
    let written: Json = serde_json::from_slice(&bytes).unwrap();
    let keys: Vec<_> = written.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["aoTextureUv", "color", "id", "textureRepeat", "type", "version"]);

    let mut app = app(MemorySource::from_iter([("it.mat.json", bytes)]));
    let loaded = load::<Material>(&mut app, "it.mat.json");
    assert_eq!((assets(&app).get(&loaded), &*warnings(&app)), (Some(&material), ""));
}

#[test]
fn a_bad_key_of_a_material_warns_and_the_rest_is_used() {
    let files = MemorySource::new();
    files.insert("bumps.png", png(&[[1, 10, 0, 255], [2, 20, 0, 255]]));
    let settings =
        json!({ "colorspace": "linear", "wrapT": "mirror", "flipY": true, "flipGreen": true });
    put(&files, "bumps.png.meta.json", json!({ "texture": settings }));
    put(
        &files,
        "odd.mat.json",
        json!({
            "roughnes": 0.5, "side": "both", "metalness": 0.25, "texture": null,
            "normalTexture": id("bumps.png"), "textureRepeat": 4, "flipY": true,
        }),
    );
    let mut app = app(files);
    let odd = load::<Material>(&mut app, "odd.mat.json");
    assert_has(
        &warnings(&app),
        "odd.mat.json: the key `roughnes` has no effect; did you mean `roughness`?",
    );
    assert_has(&warnings(&app), "side");
    assert_eq!(warnings(&app).lines().count(), 2, "{}", warnings(&app));

    let odd = assets(&app).get(&odd).unwrap();
    assert_eq!((odd.metalness, odd.side), (0.25, Side::Front));
    assert_eq!(odd.uv_matrix(MapSlot::Normal).transform_point2(Vec2::splat(0.25)), Vec2::X);
    let bumps = odd.normal_texture.image.get(assets(&app)).unwrap();
    assert_eq!(bumps.pixels(), [[2, 235, 0, 255], [1, 245, 0, 255]]);
    assert_eq!(bumps.color_space(), ColorSpace::Linear);
    assert_eq!(bumps.wrap(), [TextureWrap::Repeat, TextureWrap::Mirror]);
}

fn project() -> MemorySource {
    let files = gltf::textured().source();
    put(&files, "model.gltf.meta.json", json!({}));
    put(&files, "red.mat.json", json!({ "color": 0xff0000 }));
    put(&files, "blue.mat.json", json!({ "color": 0x0000ff }));
    let mesh = json!({ "model": id("model.gltf"), "mesh": "Sail", "postprocessor": "none" });
    put(&files, "bare.mesh.json", mesh.clone());
    put(
        &files,
        "red.mesh.json",
        json!({ "model": mesh["model"], "mesh": "Sail", "material": id("red.mat.json") }),
    );
    files
}

#[test]
fn what_code_assigns_is_loaded_and_the_nearest_material_wins() {
    let mut app = app(project());
    let entity = app.world_mut().spawn((Transform::IDENTITY, Renderable3D::default()));
    for (mesh, material, expected) in [
        ("bare.mesh.json", None, 0xff8000),
        ("red.mesh.json", None, 0xff0000),
        ("red.mesh.json", Some("blue.mat.json"), 0x0000ff),
        ("red.mesh.json", Some("missing.mat.json"), 0xcccccc),
    ] {
        let material = material.map(|path| Guid::derive(path).into()).unwrap_or(AssetRef::NONE);
        let renderable = Renderable3D::new(Guid::derive(mesh)).with_material(material);
        *app.world_mut().get_mut(entity).unwrap() = renderable.clone();
        ticks(&mut app, 2);
        assert_eq!(renderable.resolve_mesh(assets(&app)).unwrap().triangles().len(), 1);
        assert_eq!(renderable.resolve_material(assets(&app)).color, Color::rgb(expected));
    }
}

#[test]
fn a_model_reloads_under_its_meshes_and_one_that_is_gone_is_named() {
    let files = project();
    let mut app = app(files.clone());
    let renderable = Renderable3D::new(load::<MeshAsset>(&mut app, "bare.mesh.json"));
    assert_eq!(warnings(&app), "");
    let mut renamed = gltf::textured();
    renamed.json["nodes"][0]["name"] = "Sails".into();
    files.insert("model.gltf", renamed.json.to_string());
    ticks(&mut app, 10);
    assert!(renderable.resolve_mesh(assets(&app)).is_none());
    assert_eq!(
        warnings(&app),
        "bare.mesh.json: its model has no mesh `Sail`; did you mean `Sails`?"
    );
}

/// Files leave defaults out, so a change here would change every saved file.
#[test]
fn fields_keep_the_names_and_defaults_that_files_rely_on() {
    let app = app(MemorySource::new());
    let spelled = |value: Value| value.to_string().replace('"', "");
    let defaults =
        |name| spelled(app.world().registry().find(name).unwrap().create().read_all().into());
    let drawn = "isVisible:true,renderingLayerMask:1,castShadow:auto,receiveShadow:true}";
    assert_eq!(defaults("Renderable3D"), format!("{{mesh:,material:,{drawn}"));
    assert_eq!(defaults("SkinnedModel"), format!("{{model:,materials:{{}},{drawn}"));
    assert_eq!(
        defaults("SkeletalAnimator"),
        "{animSet:,clip:,playing:true,speed:1,loop:true,fadeDuration:0,activeClip:,time:0,\
         normalizedTime:0,weight:0,effectivePaused:false}"
    );
    assert_eq!(
        defaults("BoneAttachment"),
        "{target:,bone:,offsetX:0,offsetY:0,offsetZ:0,offsetRx:0,offsetRy:0,offsetRz:0}"
    );
    assert_eq!(defaults("ModelSource"), "{glbPath:,postprocessor:none,prefix:}");
    let unmoved = "Uv:{offset:{x:0,y:0},rotation:0,scale:{x:1,y:1},secondSet:false}";
    assert_eq!(
        spelled(modoki_ecs::FieldValue::to_value(&Material::default())).replace(unmoved, "Uv"),
        "{type:pbr,color:16777215,texture:,textureUv,vertexColors:false,roughness:1,\
         roughnessTexture:,roughnessTextureUv,metalness:0,metalnessTexture:,metalnessTextureUv,\
         normalTexture:,normalTextureUv,normalScale:1,bumpTexture:,bumpTextureUv,bumpScale:1,\
         displacementTexture:,displacementTextureUv,displacementScale:1,displacementBias:0,\
         emissive:0,emissiveIntensity:1,emissiveTexture:,emissiveTextureUv,transparent:false,\
         opacity:1,alphaTest:0,alphaTexture:,alphaTextureUv,aoTexture:,aoTextureUv,\
         aoMapIntensity:1,lightTexture:,lightTextureUv,lightMapIntensity:1,envTexture:,\
         envMapIntensity:1,side:front,flatShading:false,wireframe:false,textureRepeat:1,\
         flipY:false,lineColor:0,nprColorPreserve:0,shader:,params:{}}"
    );
}
