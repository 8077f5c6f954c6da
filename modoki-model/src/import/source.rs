//! Where a model's file goes in a project, and what files are called.

use std::path::Path;

use modoki_assets::{EntryKind, Manifest};

/// The model's path in the assets, and whether its file must be copied there.
pub(super) fn locate(
    file: &Path,
    assets: &Path,
    manifest: &Manifest,
    destination: Option<&str>,
) -> Result<(String, bool), String> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{}.glb", file_name(&stem));
    let path = match destination {
        Some(given) => {
            let steps: Vec<_> =
                given.split(['/', '\\']).filter(|it| !["", "."].contains(it)).collect();
            let is_odd = |step: &&str| step.starts_with('.') || step.contains(':');
            if given.starts_with(['/', '\\']) || steps.iter().any(is_odd) {
                return Err(format!("`{given}` is not a path in the assets folder"));
            }
            let is_file = given.to_lowercase().ends_with(".glb");
            steps.into_iter().chain((!is_file).then_some(&*name)).collect::<Vec<_>>().join("/")
        }
        None => {
            if let Some(entry) = inside(file, assets).and_then(|path| manifest.at(&path))
                && entry.kind() == EntryKind::Model
            {
                return Ok((entry.path().to_owned(), false));
            }
            // A model that was imported before may have been moved since.
            let paths = manifest.entries().iter().map(|entry| entry.path());
            let namesakes: Vec<_> =
                paths.filter(|it| it.rsplit('/').next() == Some(&name)).collect();
            if let [only] = namesakes[..] { only.to_owned() } else { format!("models/{name}") }
        }
    };
    Ok((manifest.at(&path).map_or(path.clone(), |entry| entry.path().to_owned()), true))
}

fn inside(file: &Path, assets: &Path) -> Option<String> {
    let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
    let within = folder.strip_prefix(assets.canonicalize().ok()?).ok()?;
    let steps = within.iter().chain(file.file_name()).map(|step| step.to_str());
    Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
}

/// `name` as every file system takes it.
pub(super) fn file_name(name: &str) -> String {
    const LONGEST: usize = 100;
    let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
    let mut plain: String = name.chars().map(|it| if is_plain(it) { it } else { '_' }).collect();
    plain.truncate(plain.floor_char_boundary(LONGEST));
    let lower = plain.to_lowercase();
    let is_port = matches!(lower.as_bytes(), [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] if digit.is_ascii_digit());
    if is_port || ["", "con", "prn", "aux", "nul"].contains(&&*lower) {
        plain.push('_');
    }
    plain
}
