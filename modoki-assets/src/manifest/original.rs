//! Tells which of two files with one GUID came first.

use std::time::Duration;

use super::{Entry, Manifest};
use crate::AssetSource;

/// Files that were made closer together than this may come from one checkout, in any order.
const TOGETHER: Duration = Duration::from_secs(2);

/// Whether `rival` is the copy. It is not if nothing tells them apart.
pub(super) fn is_original(
    entry: &Entry,
    rival: &Entry,
    source: &dyn AssetSource,
    before: &Manifest,
) -> bool {
    if entry.path == rival.path {
        return false;
    }
    let had_it = |it: &Entry| before.get(it.guid).is_some_and(|holder| holder.path == it.path);
    let made_at = |it: &Entry| {
        [&it.path].into_iter().chain(&it.sidecar).filter_map(|path| source.made_at(path)).min()
    };
    let is_older = |than: &Entry, it: &Entry| {
        let gap = made_at(than).zip(made_at(it)).and_then(|(a, b)| a.duration_since(b).ok());
        gap.is_some_and(|gap| gap > TOGETHER)
    };
    // The name outranks age, since a save by way of a temporary file makes the original new again.
    let standing = |it: &Entry, other: &Entry| {
        (had_it(it), is_named_as_copy(other, it), is_older(other, it), other.path.len())
    };
    standing(entry, rival) > standing(rival, entry)
}

/// As file managers do it: `coin copy`, `coin - Copy`, `coin (1)`, `coin_copy`.
fn is_named_as_copy(entry: &Entry, of: &Entry) -> bool {
    let added = stem(entry).strip_prefix(stem(of)).filter(|added| !added.contains('/'));
    added.is_some_and(|added| added.starts_with(' ') || added.ends_with("copy"))
}

/// The path, without the endings of the file's name.
fn stem(entry: &Entry) -> &str {
    let name = entry.path.rfind('/').map_or(0, |slash| slash + 1);
    entry.path[name..].find('.').map_or(&entry.path, |dot| &entry.path[..name + dot])
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use modoki_ecs::Guid;

    use super::*;
    use crate::FileError;

    /// Files that all have one GUID, each with the second in which it was made.
    struct Dated([(&'static str, u64); 2]);

    impl AssetSource for Dated {
        fn list(&self) -> Vec<Result<String, FileError>> {
            self.0.iter().map(|(path, _)| Ok((*path).to_owned())).collect()
        }

        fn read(&self, _: &str) -> Result<Vec<u8>, FileError> {
            Ok(format!(r#"{{ "id": "{}" }}"#, Guid::derive("one")).into())
        }

        fn made_at(&self, path: &str) -> Option<SystemTime> {
            let (_, second) = self.0.iter().find(|it| it.0 == path)?;
            Some(SystemTime::UNIX_EPOCH + Duration::from_secs(*second))
        }
    }

    #[test]
    fn the_name_tells_the_original_then_its_age_and_then_the_shorter_path() {
        for [original, copy] in [
            [("goblin.mat.json", 900), ("goblin copy.mat.json", 0)],
            [("goblin.mat.json", 0), ("orc.mat.json", 60)],
            [("orcs/orc.mat.json", 0), ("orc.mat.json", 60)],
            [("orc_chief.mat.json", 0), ("orc.mat.json", 60)],
            [("orc.mat.json", 1), ("goblin.mat.json", 0)],
        ] {
            let manifest = Manifest::scan(&Dated([original, copy]));
            assert_eq!(&*manifest.get(Guid::derive("one")).unwrap().path, original.0);
            assert!(matches!(manifest.warnings(), [only] if only.starts_with(copy.0)));
        }
    }
}
