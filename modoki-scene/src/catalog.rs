use std::fmt;
use std::path::{Path, PathBuf};

use modoki_assets::read_json;
use modoki_ecs::__private::nearest;
use modoki_ecs::{Guid, Value};
use walkdir::WalkDir;

/// Second extensions that make a JSON file some other asset, even in a `scenes` folder.
const OTHER_KINDS: &[&str] = &[
    "anim",
    "animset",
    "atlas",
    "level",
    "mat",
    "mesh",
    "meta",
    "particle",
    "prefab",
    "rig2d",
    "scenario",
    "shader",
    "spriteanim",
    "timeline",
    "wave",
];

/// The scene files in a project's assets folder: every `*.scene.json`, and the plain `*.json`
/// under a folder named `scenes`.
#[derive(Clone, Debug, Default)]
pub struct SceneCatalog {
    folder: PathBuf,
    /// Sorted, so that a search has one answer on every file system.
    scenes: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    /// Relative to the folder, with `/`, in lower case and without extensions: `scenes/cave/one`.
    key: String,
    /// Whether it lacks `.scene`. Of two files with one key, the one that has it is preferred.
    is_plain: bool,
    path: PathBuf,
}

/// No scene, or more than one, has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownScene(String);

impl SceneCatalog {
    /// Lists the scenes under `folder`, without opening them. Hidden files are left out.
    pub fn scan(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let files = WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter();
        let mut scenes: Vec<Listed> = files
            .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| Listed::new(&folder, entry.into_path()))
            .collect();
        scenes.sort();
        Self { folder, scenes }
    }

    /// Every scene file.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.scenes.iter().map(|scene| &*scene.path)
    }

    /// The file of the scene with this GUID, or whose path ends with `name`. Case and extensions do
    /// not matter: `cave`, `Cave.scene.json` and `scenes/cave` all find `scenes/cave.scene.json`.
    pub fn find(&self, name: &str) -> Result<&Path, UnknownScene> {
        if let Ok(guid) = name.parse::<Guid>() {
            let found = self.paths().find(|path| id_in(path) == Some(guid));
            return found.ok_or_else(|| self.unknown(format_args!("has the id {guid}"), None));
        }
        let spelled = name.replace('\\', "/").to_lowercase();
        let relative = ["./", "/", "runtime/", "assets/"]
            .into_iter()
            .fold(&*spelled, |rest, prefix| rest.strip_prefix(prefix).unwrap_or(rest));
        let key = without_extensions(relative);
        let wants_plain = relative.strip_suffix(".json") == Some(key);

        let exact = |key: &str| {
            let same = self.scenes.iter().filter(|scene| scene.key == key);
            same.min_by_key(|scene| scene.is_plain != wants_plain)
        };
        if let Some(scene) = exact(key).or_else(|| exact(&format!("scenes/{key}"))) {
            return Ok(&scene.path);
        }
        let ending = format!("/{key}");
        let mut ends_alike = self.scenes.iter().filter(|scene| scene.key.ends_with(&ending));
        let Some(first) = ends_alike.next() else {
            let names = self.scenes.iter().map(Listed::short_name);
            let close =
                nearest(key, names.clone().chain(names.filter_map(|it| it.rsplit('/').next())));
            return Err(self.unknown(format_args!("is named `{name}`"), close));
        };
        match ends_alike.find(|other| other.key != first.key) {
            None => Ok(&first.path),
            Some(other) => Err(UnknownScene(format!(
                "`{name}` could be `{}` or `{}`; give the longer name",
                first.key, other.key
            ))),
        }
    }

    fn unknown(&self, wanted: fmt::Arguments<'_>, close: Option<&str>) -> UnknownScene {
        const SHOWN: usize = 12;
        let names: Vec<_> = self.scenes.iter().take(SHOWN).map(Listed::short_name).collect();
        let advice = match (close, self.scenes.len()) {
            (Some(close), _) => format!("did you mean `{close}`?"),
            (None, 0) => "it has no scenes".to_owned(),
            (None, ..=SHOWN) => format!("it has {}", names.join(", ")),
            (None, count) => format!("it has {} and {} more", names.join(", "), count - SHOWN),
        };
        UnknownScene(format!("no scene in {} {wanted}; {advice}", self.folder.display()))
    }
}

impl Listed {
    fn new(folder: &Path, path: PathBuf) -> Option<Self> {
        let steps = path.strip_prefix(folder).ok()?.iter().map(|step| step.to_string_lossy());
        let relative = steps.collect::<Vec<_>>().join("/").to_lowercase();
        let stem = relative.strip_suffix(".json")?;
        let kind = stem.rsplit_once('.').map(|(_, kind)| kind);
        let is_plain = kind != Some("scene");
        let is_in_scenes = stem.split('/').rev().skip(1).any(|folder| folder == "scenes");
        let is_scene =
            !is_plain || is_in_scenes && !kind.is_some_and(|it| OTHER_KINDS.contains(&it));
        is_scene.then(|| Self { key: without_extensions(&relative).to_owned(), is_plain, path })
    }

    fn short_name(&self) -> &str {
        self.key.strip_prefix("scenes/").unwrap_or(&self.key)
    }
}

fn without_extensions(name: &str) -> &str {
    let name = name.strip_suffix(".json").unwrap_or(name);
    name.strip_suffix(".scene").unwrap_or(name)
}

fn id_in(path: &Path) -> Option<Guid> {
    read_json::<Value>(path).ok()?.get("id")?.as_str()?.parse().ok()
}

impl fmt::Display for UnknownScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownScene {}
