use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use modoki_assets::{ColorSpace, FolderSource, TextureWrap};
use modoki_ecs::{Color, Guid};
use modoki_scene::start_scene;
use modoki_transform::Poses;

use super::*;

struct Project {
    folder: tempfile::TempDir,
    game: App,
}

/// A textured sail on a mast, and a flag with the same mesh.
fn ship() -> File {
    let mut file = gltf::textured();
    file.json["nodes"] = json!([
        { "name": "Mast", "children": [1, 2], "translation": [0.1, 0, 0] },
        { "name": "Sail", "mesh": 0, "translation": [0, 2, 0] },
        { "name": "Flag", "mesh": 0, "rotation": [0, 0.70710677, 0, 0.70710677] },
    ]);
    file
}

impl Project {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), game: app(MemorySource::new()) }
    }

    fn at(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        modoki_assets::write_atomically(self.at(path), bytes.as_ref()).unwrap();
    }

    fn job(&self, file: &File) -> ModelImport {
        self.put("art/ship.gltf", file.json.to_string());
        self.put("art/data.bin", &file.bytes);
        ModelImport::new(self.game.world(), self.at("art/ship.gltf"), self.at("assets"))
    }

    fn import(&self, file: &File) -> ImportReport {
        run(self.job(file)).unwrap()
    }

    fn read(&self, path: &str) -> Json {
        modoki_assets::read_json(self.at("assets/models").join(path)).unwrap()
    }

    fn edit(&self, path: &str, change: impl FnOnce(&mut Json)) {
        let mut json = self.read(path);
        change(&mut json);
        self.put(&format!("assets/models/{path}"), json.to_string());
    }

    /// Every file and folder in the assets, hidden ones too.
    fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut all, mut open) = (BTreeMap::new(), vec![self.at("assets")]);
        while let Some(path) = open.pop() {
            open.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
            let name = path.strip_prefix(self.folder.path()).unwrap().display().to_string();
            all.extend(path.exists().then(|| (name, fs::read(&path).unwrap_or_default())));
        }
        all
    }

    /// An app with one instance of the prefab.
    fn play(&self, report: &ImportReport) -> App {
        let [prefab, root] =
            [report.prefab.guid().unwrap(), Guid::derive("root")].map(|it| it.to_string());
        let scene = json!({ "id": root, "entities": [{ "prefab": prefab, "guid": root }] });
        self.put("assets/main.scene.json", scene.to_string());
        let mut app = app(FolderSource::new(self.at("assets")));
        start_scene(&mut app, "main").unwrap();
        app.tick();
        assert_eq!(warnings(&app), "");
        app
    }
}

fn run(import: ModelImport) -> Result<ImportReport, String> {
    let pool = Pool::inline();
    pool.wait(pool.spawn(|progress| import.run(progress))).unwrap().map_err(|it| it.to_string())
}

fn changed(report: &ImportReport) -> Vec<&str> {
    let files = report.files.iter().filter(|file| file.change != FileChange::Unchanged);
    files.map(|file| file.path.trim_start_matches("models/")).collect()
}

fn drawn<'a>(app: &'a App, name: &str) -> &'a Renderable3D {
    app.world().get(app.world().find_by_name(name).unwrap()).unwrap()
}

fn row<'a>(prefab: &'a mut Json, name: &str) -> &'a mut Json {
    prefab["entities"].as_array_mut().unwrap().iter_mut().find(|row| row["name"] == name).unwrap()
}

#[test]
fn an_imported_model_loads_as_its_file_has_it_and_needs_nothing_outside() {
    let (project, mut file) = (Project::new(), ship());
    project.put("art/maps/sail cloth.png", png(&[[9, 8, 7, 255]]));
    file.json["images"][0] = json!({ "uri": "maps/sail%20cloth.png" });
    file.json["extensionsUsed"] = json!(["KHR_materials_sheen"]);
    let report = project.import(&file);
    assert_eq!(
        changed(&report),
        [
            "ship.glb",
            "ship/materials/Cloth.mat.json",
            "ship/textures/sail_cloth.png",
            "ship/textures/sail_cloth.png.meta.json",
            "ship/textures/sail_cloth_1.png",
            "ship/textures/sail_cloth_1.png.meta.json",
            "ship/meshes/Sail.mesh.json",
            "ship.prefab.json",
            "ship.glb.meta.json",
        ]
    );
    assert_has(&report.warnings.concat(), "the extension KHR_materials_sheen is left out");
    fs::remove_dir_all(project.at("art")).unwrap();

    let app = project.play(&report);
    let place = |name| app.world().world_matrix(app.world().find_by_name(name).unwrap()).unwrap();
    assert_eq!(place("Sail").translation, DVec3::new(0.1, 2.0, 0.0));
    assert_near(place("Flag").matrix3.z_axis, [1.0, 0.0, 0.0]);
    assert_eq!(drawn(&app, "Flag").resolve_mesh(assets(&app)).unwrap().positions()[1], Vec3::X);
    let cloth = drawn(&app, "Flag").resolve_material(assets(&app));
    assert_eq!((cloth.color, cloth.normal_texture.uv.scale.y), (Color::rgb(0xff8000), 3.0));
    let [color, normals] = [&cloth.texture, &cloth.normal_texture]
        .map(|map| assets(&app).get(map.image.asset().unwrap()).unwrap());
    assert_eq!(
        (color.color_space(), normals.color_space()),
        (ColorSpace::Srgb, ColorSpace::Linear)
    );
    assert_eq!((color.pixels()[0], color.wrap()[1]), ([9, 8, 7, 255], TextureWrap::Mirror));
}

#[test]
fn importing_again_or_elsewhere_gives_the_same_bytes() {
    for file in [ship(), File::leg()] {
        let [mine, yours] = [Project::new(), Project::new()];
        mine.import(&file);
        yours.import(&file);
        assert_eq!(changed(&mine.import(&file)), [""; 0]);
        let in_place = ModelImport::new(
            mine.game.world(),
            mine.at("assets/models/ship.glb"),
            mine.at("assets"),
        );
        assert_eq!(changed(&run(in_place).unwrap()), [""; 0]);
        assert_eq!(mine.snapshot(), yours.snapshot());
    }
}

#[test]
fn a_changed_model_keeps_its_guids_its_members_and_what_a_person_edited() {
    let (project, mut file) = (Project::new(), ship());
    let first = project.import(&file);
    let guids = |app: &App| {
        ["Sail", "Flag"].map(|it| app.world().guid(app.world().find_by_name(it).unwrap()))
    };
    let before = project.play(&first);
    project.edit("ship/materials/Cloth.mat.json", |it| it["color"] = 0x123456.into());
    project.edit("ship.prefab.json", |it| {
        row(it, "Flag")["traits"]["Light"] = json!({ "intensity": 7 });
        row(it, "Sail")["traits"]["Transform"]["z"] = 5.into();
    });
    fs::rename(project.at("assets/models/ship/materials"), project.at("assets/looks")).unwrap();

    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 0, 0, 1]);
    file.json["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] = 0.25.into();
    file.json["scenes"] = json!([{ "nodes": [3, 0] }]);
    file.json["nodes"][0]["children"] = json!([1]);
    file.json["nodes"][1]["translation"] = json!([0, 3, 0]);
    file.push("nodes", json!({ "name": "Pole", "mesh": 0, "children": [2] }));
    let second = project.import(&file);
    assert_eq!((&second.model, &second.prefab), (&first.model, &first.prefab));
    assert!(changed(&second).contains(&"looks/Cloth.mat.json"), "{:?}", changed(&second));

    let after = project.play(&second);
    assert_eq!(guids(&after), guids(&before));
    assert_eq!(drawn(&after, "Sail"), drawn(&before, "Sail"));
    let cloth = drawn(&after, "Pole").resolve_material(assets(&after));
    assert_eq!((cloth.color, cloth.roughness), (Color::rgb(0x123456), 0.25));
    let [sail, flag, pole] =
        ["Sail", "Flag", "Pole"].map(|it| after.world().find_by_name(it).unwrap());
    assert_eq!(after.world().get::<Transform>(sail).unwrap().position, DVec3::new(0.0, 3.0, 5.0));
    assert_eq!(after.world().get::<Light>(flag).unwrap().intensity, 7.0);
    assert_eq!(after.world().parent(flag), Some(pole));
    assert_eq!(changed(&project.import(&file)), [""; 0]);
}

#[test]
fn what_the_model_has_lost_leaves_the_prefab_and_its_files_are_named() {
    let (project, mut file) = (Project::new(), ship());
    project.import(&file);
    file.json["nodes"][0]["children"] = json!([1]);
    file.json["materials"][0]["name"] = "Canvas".into();
    let report = project.import(&file);
    assert_has(&report.warnings.concat(), "Cloth.mat.json no longer comes from the model");
    assert!(project.at("assets/models/ship/materials/Cloth.mat.json").exists());
    assert_eq!(project.play(&report).world().find_by_name("Flag"), None);
}

#[test]
fn a_rigged_model_gets_a_skinned_prefab_an_animset_and_materials_to_edit() {
    let project = Project::new();
    let report = project.import(&File::leg());
    assert_eq!(project.read("ship.animset.json")["clips"][1]["name"], "Rise");
    project.edit("ship/materials/Skin.mat.json", |it| it["color"] = 0x00ff00.into());
    let app = project.play(&report);
    let root = app.world().find_by_name("ship").unwrap();
    assert_eq!(app.world().get::<SkeletalAnimator>(root).unwrap().active_clip, "Slide");
    let (skinned, model) =
        (app.world().get::<SkinnedModel>(root).unwrap(), assets(&app).get(&report.model));
    let material = skinned.resolve_material(&model.unwrap().parts()[0], assets(&app));
    assert_eq!(material.color, Color::rgb(0x00ff00));
}

#[test]
fn the_files_of_the_original_engine_keep_their_guids() {
    let (project, file) = (Project::new(), ship());
    let [model, mesh, material, prefab] =
        ["a", "b", "c", "d"].map(|it| Guid::derive(it).to_string());
    project.put("assets/models/ship.gltf", file.json.to_string());
    project.put("assets/models/data.bin", &file.bytes);
    for (path, json) in [
        ("ship.gltf.meta.json", json!({ "id": model, "model": { "lodCount": 3 } })),
        (
            "meshes/Sail.mesh.json",
            json!({ "id": mesh, "model": model, "mesh": "Sail", "material": material }),
        ),
        ("materials/Cloth.mat.json", json!({ "id": material, "color": 5 })),
        (
            "ship.prefab.json",
            json!({ "id": prefab, "version": 1, "entities": [
            { "localId": 1, "traits": { "ModelSource": { "glbPath": model } } },
            { "localId": 2, "traits": {
                "EntityAttributes": { "name": "Sail", "parentId": 1 },
                "Transform": {}, "Renderable3D": { "mesh": mesh } } },
        ] }),
        ),
    ] {
        project.put(&format!("assets/models/{path}"), json.to_string());
    }
    let import = || {
        ModelImport::new(
            project.game.world(),
            project.at("assets/models/ship.gltf"),
            project.at("assets"),
        )
    };
    let report = run(import()).unwrap();
    assert_eq!(changed(&report), ["ship.prefab.json", "ship.gltf.meta.json"]);
    assert_eq!(report.prefab.guid().unwrap().to_string(), prefab);
    assert_eq!(project.read("ship.gltf.meta.json")["model"]["lodCount"], 3);
    assert_eq!(row(&mut project.read("ship.prefab.json"), "Sail")["localId"], 2);
    let app = project.play(&report);
    assert_eq!(drawn(&app, "Flag").resolve_material(assets(&app)).color, Color::rgb(5));
    assert_eq!(changed(&run(import()).unwrap()), [""; 0]);
}

#[test]
fn a_postprocessor_is_chosen_once_and_runs_at_every_import() {
    let (mut project, file) = (Project::new(), ship());
    project.game.add_plugin(Postprocessor::new("lit", |draft| {
        draft.materials_mut().for_each(|(_, material)| material.metalness = 0.125);
        draft.set_material("Spare", Material::default().with_roughness(0.25));
        draft.set_mesh("Sail", Shape::Cube.mesh());
        let flag = draft.world().find_by_name("Flag").ok_or("it has no flag")?;
        Ok(draft.world_mut().insert(flag, Light::point(4.0))?)
    }));
    let refusal = run(project.job(&file).with_postprocessor("lid")).unwrap_err();
    assert_has(&refusal, "there is no postprocessor `lid`; did you mean `lit`?");
    let report = run(project.job(&file).with_postprocessor("lit")).unwrap();
    assert!(changed(&report).iter().any(|path| path.ends_with("Spare.mat.json")), "{report:?}");
    assert_eq!(changed(&project.import(&file)), [""; 0]);

    let app = project.play(&report);
    assert!(app.world().has::<Light>(app.world().find_by_name("Flag").unwrap()));
    assert_eq!(drawn(&app, "Sail").resolve_mesh(assets(&app)).unwrap().triangles().len(), 12);
    assert_eq!(drawn(&app, "Sail").resolve_material(assets(&app)).metalness, 0.125);
    assert_has(&run(project.job(&File::triangle())).unwrap_err(), "`lit` failed: it has no flag");

    project.edit("ship.prefab.json", |it| {
        row(it, "ship")["traits"]["ModelSource"]["postprocessor"] = "none".into()
    });
    let app = project.play(&project.import(&file));
    assert!(!app.world().has::<Light>(app.world().find_by_name("Flag").unwrap()));
    assert_eq!(drawn(&app, "Sail").resolve_mesh(assets(&app)).unwrap().triangles().len(), 1);
}

#[test]
fn a_refused_import_leaves_the_project_as_it_was() {
    let project = Project::new();
    project.put("secret.png", png(&[[0; 4]]));
    let absolute = project.at("secret.png").display().to_string();
    let mut cases = vec![
        (json!({ "uri": "../secret.png" }), "is not inside this file's folder"),
        (json!({ "uri": "maps/%2e%2e/..%2Fsecret.png" }), "is not inside this file's folder"),
        (json!({ "uri": absolute }), "is not inside this file's folder"),
        (json!({ "uri": "gone.png" }), "gone.png"),
        (json!({ "uri": "data:,words", "name": "Weave" }), "image `Weave`: it is not a PNG"),
    ];
    #[cfg(unix)]
    {
        fs::create_dir(project.at("art")).unwrap();
        std::os::unix::fs::symlink(project.at("secret.png"), project.at("art/link.png")).unwrap();
        cases.push((json!({ "uri": "link.png" }), "is not inside this file's folder"));
        let made = std::process::Command::new("mkfifo").arg(project.at("art/pipe.png")).status();
        assert!(made.unwrap().success());
        cases.push((json!({ "uri": "pipe.png" }), "`pipe.png` is not a file"));
    }
    for (image, expected) in cases {
        let mut file = ship();
        file.json["images"][0] = image;
        let refusal = run(project.job(&file)).unwrap_err();
        assert_has(&refusal, "ship.gltf");
        assert_has(&refusal, expected);
    }
    assert_has(
        &run(project.job(&ship()).with_destination("../out")).unwrap_err(),
        "not a path in the assets",
    );
    assert!(!project.at("assets").exists());

    project.import(&ship());
    project.put("assets/models/ship/materials/Cloth.mat.json", "{ <<<<<<<");
    let before = project.snapshot();
    assert_has(&run(project.job(&ship())).unwrap_err(), "Cloth.mat.json");
    assert_eq!(project.snapshot(), before);
}

#[test]
fn an_import_that_is_cancelled_or_cannot_finish_writing_changes_nothing() {
    let project = Project::new();
    project.import(&File::triangle());
    let (before, pool, mut progress) = (project.snapshot(), Pool::inline(), Vec::new());
    for slices in 1.. {
        let import = project.job(&ship());
        let task = pool.spawn(|progress| import.run(progress));
        (0..slices).for_each(|_| pool.run_slices());
        progress.push(task.progress());
        if task.progress() == 1.0 {
            // All is staged. Now a file stands where a folder must go.
            project.put("assets/models/ship/textures", "");
            assert_has(&pool.wait(task).unwrap().unwrap_err().to_string(), "cannot write");
            fs::remove_file(project.at("assets/models/ship/textures")).unwrap();
            break;
        }
        drop(task);
        pool.run_slices();
        assert_eq!(project.snapshot(), before);
    }
    assert_eq!(project.snapshot(), before);
    assert!(progress.is_sorted() && progress.len() > 10, "{progress:?}");
}

#[test]
fn names_from_the_file_cannot_clash_or_leave_their_folder() {
    let (project, mut file) = (Project::new(), File::triangle());
    let names = ["../../up", "Red", "red", "CON", &"é".repeat(300)];
    file.json["materials"] = names.iter().map(|name| json!({ "name": name })).collect();
    let primitive = |at| json!({ "attributes": { "POSITION": 0 }, "material": at });
    file.json["meshes"][0]["primitives"] = (0..names.len()).map(primitive).collect();
    let report = run(project.job(&file).with_destination("fleet/flagship.glb")).unwrap();
    let paths = report.files.iter().map(|file| Path::new(&file.path));
    let materials: Vec<_> =
        paths.filter_map(|it| it.strip_prefix("fleet/flagship/materials").ok()?.to_str()).collect();
    assert_eq!(
        materials[..4],
        ["______up.mat.json", "CON_.mat.json", "Red.mat.json", "red_2.mat.json"]
    );
    assert_eq!(project.play(&report).world().query::<&Renderable3D>().iter().count(), names.len());
}
