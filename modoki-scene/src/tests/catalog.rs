use std::fs;

use super::guid;
use crate::SceneCatalog;

#[test]
fn a_scene_is_found_by_name_path_or_guid() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "scenes/main.json",
        "scenes/main.scene.json",
        "scenes/Höhle eins.JSON",
        "scenes/day/boss.json",
        "scenes/night/boss.json",
        "levels/attic.scene.json",
        "scenes/cart.prefab.json",
        "scenes/.backup/old.json",
        "data/items.json",
    ];
    for (number, file) in (1..).zip(files) {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!(r#"{{ "id": "{}" }}"#, guid(number))).unwrap();
    }
    let catalog = SceneCatalog::scan(folder.path());
    assert_eq!(catalog.paths().count(), 6);

    let found = [
        ("main", 1),
        ("main.json", 0),
        ("/assets/scenes/main.scene.json", 1),
        ("höhle EINS", 2),
        ("night\\boss", 4),
        ("attic", 5),
        (&guid(4).to_uppercase(), 3),
    ];
    for (name, file) in found {
        assert_eq!(catalog.find(name), Ok(&*folder.path().join(files[file])), "{name}");
    }
    let refused = [
        ("boss", "could be `scenes/day/boss` or `scenes/night/boss`"),
        ("mian", "did you mean `main`?"),
        ("cart", "it has levels/attic, day/boss"),
        (&guid(7), "has the id"),
    ];
    for (name, reason) in refused {
        let error = catalog.find(name).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
