//! Asset files. Each is loaded by a scene that uses it, and played for a few ticks.

use std::sync::LazyLock;

use modoki_assets::{AssetSource, Assets, EntryKind, Manifest, MemorySource, PackSource};
use modoki_model::{EnvironmentMap, ModelImport};
use modoki_tasks::Pool;
use serde_json::json;

use crate::seeds::{self, Seeds, files, of_json};
use crate::stage::{self, ANIMATION, MODELS, PARTICLES, SPRITES, play};

static MODEL: LazyLock<Vec<u8>> = LazyLock::new(seeds::rigged_model);
static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| files("heart.png").remove(0));

pub fn sidecar(bytes: &[u8]) {
    let files = [("a.png", &IMAGE[..]), ("a.png.meta.json", bytes)];
    let manifest = Manifest::scan(&MemorySource::from_iter(files));
    assert!(manifest.at("a.png").is_some(), "the sidecar cost its file the entry");
    let sprites = manifest.entries().iter().take(4).map(|entry| {
        assert_eq!(manifest.get(entry.guid()), Some(entry));
        json!({ "traits": { "Transform": {}, "Renderable2D": { "sprite": entry.guid() } } })
            .to_string()
    });
    let app = play(&[SPRITES], &files, &sprites.collect::<Vec<_>>().join(","));
    modoki_paint::pick(app.world(), [1.0, 1.0].into());
}

pub fn pack_seeds() -> Seeds {
    let names = ["a.mesh.json", "b/c.mesh.json"];
    let source = MemorySource::from_iter(names.into_iter().zip(files(".mesh.json")));
    let file = tempfile::NamedTempFile::new().unwrap();
    PackSource::write(file.path(), &source, Manifest::scan(&source).entries()).unwrap();
    vec![std::fs::read(file.path()).unwrap()]
}

pub fn pack(bytes: &[u8]) {
    // No change of the index would get past its checksum, so that is made right.
    let mut bytes = bytes.to_vec();
    if let Some((body, trailer)) = bytes.split_last_chunk_mut::<12>()
        && let Some(index) =
            body.get(u64::from_le_bytes(*trailer.first_chunk().unwrap()) as usize..)
    {
        trailer[8..].copy_from_slice(&crc32fast::hash(index).to_le_bytes());
    }
    if let Ok(pack) = PackSource::from_bytes("a.pack", bytes) {
        Manifest::scan(&pack);
        pack.list().into_iter().flatten().for_each(|path| _ = pack.read(&path));
    }
}

pub fn gltf(bytes: &[u8]) {
    let user = r#"{ "traits": { "Transform": {}, "SkinnedModel": { "model": "<a.glb>" } } }"#;
    // With this sidecar the images are left undecoded. Their decoders are not ours.
    let app =
        play(&[MODELS], &[("a.glb", bytes), ("a.glb.meta.json", br#"{ "imported": {} }"#)], user);
    modoki_model::pick(app.world(), [650.0, 350.0].into());
}

/// Imports a model over the seed's import, so that the two are merged.
pub fn import(bytes: &[u8]) {
    let (app, pool) = (stage::app_of(&[MODELS], MemorySource::new()), Pool::inline());
    let folder = tempfile::tempdir().unwrap();
    let [file, assets] = ["a.glb", "assets"].map(|name| folder.path().join(name));
    std::fs::create_dir(&assets).unwrap();
    let import = |model: &[u8]| {
        std::fs::write(&file, model).unwrap();
        let import = ModelImport::new(app.world(), &file, &assets);
        pool.wait(pool.spawn(|progress| import.run(progress))).unwrap()
    };
    if import(bytes).is_ok() {
        import(&MODEL).expect("what an import wrote does not stop the next");
    }
}

pub fn hdr_seeds() -> Seeds {
    let sky = files(".hdr").remove(0);
    let size = sky.windows(2).position(|it| it == b"\n\n").unwrap() + 2;
    let rows = size + sky[size..].iter().position(|&it| it == b'\n').unwrap();
    let width = str::from_utf8(&sky[size..rows]).unwrap().rsplit(' ').next().unwrap();
    let few_rows =
        [&sky[..size], format!("-Y 2 +X {width}").as_bytes(), &sky[rows..rows + 2000]].concat();
    vec![few_rows, [&sky[..size], b"+Y 2 -X 4\n", &[9, 9, 9, 128, 1, 1, 1, 3].repeat(2)].concat()]
}

pub fn hdr(bytes: &[u8]) {
    if let Ok(map) = EnvironmentMap::decode(bytes, 16) {
        assert!(map.radiance(map.width() - 1, map.height() - 1).unwrap().is_finite());
    }
}

pub fn mesh(bytes: &[u8]) {
    let user = r#"{ "traits": { "Transform": {}, "Renderable3D": { "mesh": "<a.mesh.json>" } } }"#;
    play(&[MODELS], &[("a.mesh.json", bytes)], user);
}

pub fn material_seeds() -> Seeds {
    let everything = modoki_ecs::FieldValue::to_value(&modoki_model::Material::default());
    [files(".mat.json"), of_json([json!(everything)])].concat()
}

pub fn material(bytes: &[u8]) {
    let user = r#"{ "traits": { "Transform": {}, "Renderable3DPrimitive": { "material": "<a.mat.json>" } } }"#;
    play(&[MODELS], &[("a.mat.json", bytes)], user);
}

pub fn shader_seeds() -> Seeds {
    let params = json!({ "a": { "type": "vec3", "default": [1, 2, 3] }, "b": { "type": "color", "default": 255 } });
    of_json([json!({ "source": "a.wgsl", "params": params })])
}

pub fn shader(bytes: &[u8]) {
    let mut app = stage::app_of(
        &[MODELS],
        MemorySource::from_iter([("a.shader.json", bytes), ("a.wgsl", b"")]),
    );
    let mut assets = app.world_mut().resource_mut::<Assets>().unwrap();
    let (owner, guid) =
        (assets.new_owner(), assets.manifest().find(EntryKind::Shader, "a").unwrap().guid());
    owner.acquire::<modoki_model::Shader>(&guid.into());
    _ = assets.wait(&owner);
}

pub fn animset(bytes: &[u8]) {
    let user = r#"{ "traits": { "Transform": {}, "SkinnedModel": { "model": "<a.glb>" },
        "SkeletalAnimator": { "animSet": "<a.animset.json>" } } }"#;
    let sidecar = br#"{ "imported": {} }"#;
    play(
        &[MODELS],
        &[("a.animset.json", bytes), ("a.glb", &MODEL), ("a.glb.meta.json", sidecar)],
        user,
    );
}

pub fn clip_seeds() -> Seeds {
    let aimed_at_the_user = seeds::json_files(".anim.json").into_iter().map(|mut clip| {
        clip["tracks"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|track| track["path"] = "".into());
        clip
    });
    let keys = json!([{ "t": 0, "v": 1, "outTangent": 2, "outWeight": 0.3 }, { "t": 1, "v": 255, "inTangent": 1, "inWeight": 0.9 }]);
    let fields = [("Light", "color"), ("Light", "shadowMapSize"), ("EntityAttributes", "isActive")];
    let tracks =
        fields.map(|(on, field)| json!({ "path": "", "trait": on, "field": field, "keys": keys }));
    of_json(aimed_at_the_user.chain([json!({ "duration": 2, "tracks": tracks })]))
}

pub fn clip(bytes: &[u8]) {
    let user = r#"{ "traits": { "Transform": {}, "Light": {},
        "Animator": { "clips": [{ "name": "a", "clip": "<a.anim.json>" }] } } }"#;
    play(&[MODELS, ANIMATION], &[("a.anim.json", bytes)], user);
}

pub fn flipbook(bytes: &[u8]) {
    let user = r#"{ "traits": { "Transform": {}, "Renderable2D": {},
        "SpriteAnimator": { "clipSet": "<a.spriteanim.json>" } } }"#;
    play(&[SPRITES, ANIMATION], &[("a.spriteanim.json", bytes)], user);
}

pub fn timeline_seeds() -> Seeds {
    let (id, block) =
        (modoki_ecs::Guid::derive(""), json!({ "start": 0.5, "duration": 1, "clip": "a" }));
    let controls = [
        json!({ "start": 0, "duration": 1, "subdirector": true }),
        json!({ "start": 1, "particle": true }),
        json!({ "start": 1, "duration": 1, "prefab": id, "transform": { "x": 1 } }),
    ];
    let tracks = json!([
        { "type": "animation", "target": "B", "clips": [block, block] },
        { "type": "activation", "target": "B", "spans": [{ "start": 0, "end": 1 }] },
        { "type": "control", "target": "B", "clips": controls },
        { "type": "signal", "markers": [{ "t": 1, "action": "engine.playTimeline", "params": { "payload": 1 } }] },
    ]);
    [files(".timeline.json"), of_json([json!({ "duration": 1.75, "tracks": tracks })])].concat()
}

pub fn timeline(bytes: &[u8]) {
    let users = r#"{ "id": 1, "traits": { "Director": { "timeline": "<a.timeline.json>", "loop": true } } },
        { "name": "B", "traits": { "EntityAttributes": { "parentId": 1 }, "Transform": {}, "ParticleEmitter": {},
            "Director": { "timeline": "<a.timeline.json>", "speed": -1 },
            "Animator": { "clips": [{ "name": "a", "clip": "<a.anim.json>" }] } } }"#;
    let clip = br#"{ "tracks": [{ "trait": "Transform", "field": "x", "keys": [{ "t": 0, "v": 0 }, { "t": 1, "v": 1 }] }] }"#;
    play(&[PARTICLES, ANIMATION], &[("a.timeline.json", bytes), ("a.anim.json", clip)], users);
}

pub fn particles(bytes: &[u8]) {
    // A million particles are allowed, and are only slow.
    let most = serde_json::from_slice(bytes)
        .ok()
        .and_then(|it: serde_json::Value| it["maxParticles"].as_f64());
    if most.is_none_or(|most| most <= 1000.0) {
        let user = r#"{ "traits": { "Transform": {}, "ParticleEmitter": { "effect": "<a.particle.json>" } } }"#;
        play(&[PARTICLES], &[("a.particle.json", bytes)], user);
    }
}
