//! Look-up by path and by name.

use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{AssetKind, AssetRef};

use super::kind::without_ending;
use super::{Entry, EntryKind, Manifest, ReferenceError};
use crate::path::{abridged, from_typed};

impl Manifest {
    /// The asset at a path, such as `ui/logo.png`, or a slice by name, as in `frog.png#sit`.
    ///
    /// The path may start with `/assets/` and use `\`. Case counts only where two files differ in
    /// nothing else.
    pub fn at(&self, path: &str) -> Option<&Entry> {
        self.at_unnoted(path).map(|entry| self.noted(entry))
    }

    pub(crate) fn at_unnoted(&self, path: &str) -> Option<&Entry> {
        self.in_file(path).first().or_else(|| {
            let (file, name) = path.rsplit_once('#')?;
            self.in_file(file).iter().find(|entry| entry.slice_name() == Some(name))
        })
    }

    /// A reference to the asset [at a path](Self::at), for game code to put in a component.
    pub fn reference<K: AssetKind>(&self, path: &str) -> Result<AssetRef<K>, ReferenceError> {
        let Some(entry) = self.at(path) else {
            let (path, hint) = (abridged(path), self.hint_for_path(path));
            return Err(ReferenceError(format!("no asset is at `{path}`{hint}")));
        };
        self.resolve(K::NAME, self.guid_to_use(K::NAME, entry)).map(|entry| entry.guid.into())
    }

    /// The asset of a kind with this GUID, or whose path ends with `name`, for what people type.
    ///
    /// Case and extensions do not matter: `cave`, `Cave.scene.json` and `scenes/cave` all find
    /// `scenes/cave.scene.json`. One directly in the kind's usual folder wins over those deeper.
    pub fn find(&self, kind: EntryKind, name: &str) -> Result<&Entry, ReferenceError> {
        self.find_unnoted(kind, name).map(|entry| self.noted(entry))
    }

    pub(crate) fn find_unnoted(
        &self,
        kind: EntryKind,
        name: &str,
    ) -> Result<&Entry, ReferenceError> {
        if let Ok(guid) = name.parse() {
            return self.resolve_unnoted(kind.name(), guid);
        }
        let typed = from_typed(name).to_lowercase();
        let (key, usual_folder) = (without_ending(&typed), format!("{kind}s/"));
        let of_kind = self.entries.iter().filter(|entry| entry.kind == kind);
        let keyed: Vec<_> = of_kind.map(|entry| (key_of(entry), entry)).collect();
        let closeness = |candidate: &str| match candidate.strip_suffix(key)? {
            "" => Some(0),
            above if above == usual_folder => Some(1),
            above => above.ends_with(['/', '#']).then_some(2),
        };
        let mut found: Vec<_> =
            keyed.iter().filter_map(|(key, entry)| Some((closeness(key)?, key, *entry))).collect();
        // Of `a.json` and `a.scene.json`, the one that was spelled out, or else the second.
        found.sort_by_cached_key(|&(closeness, _, entry)| {
            let is_spelled = entry.path.to_lowercase().ends_with(&typed);
            (closeness, !is_spelled, std::cmp::Reverse(entry.path.len()))
        });
        let Some(&(closest, first, entry)) = found.first() else {
            let names = keyed.iter().map(|(it, _)| it.strip_prefix(&usual_folder).unwrap_or(it));
            let (place, advice) = (self.place(), advice(key, &names.collect::<Vec<_>>()));
            let name = abridged(name);
            return Err(ReferenceError(format!("no {kind}{place} is named `{name}`{advice}")));
        };
        match found.iter().find(|other| other.0 == closest && other.1 != first) {
            None => Ok(entry),
            Some((_, other, _)) => {
                let (one, other) = (first.min(other), first.max(other));
                let problem = format!("`{name}` could be `{one}` or `{other}`");
                Err(ReferenceError(format!("{problem}; give the longer name")))
            }
        }
    }

    /// A file's entry and its sprites'.
    fn in_file(&self, typed: &str) -> &[Entry] {
        let exactly = |path: &str| {
            let rest = &self.entries[self.entries.partition_point(|it| *it.path < *path)..];
            Some(&rest[..rest.partition_point(|it| *it.path == *path)]).filter(|it| !it.is_empty())
        };
        let loosely = || {
            let path = from_typed(typed);
            exactly(&path).or_else(|| exactly(self.in_any_case.get(&path.to_lowercase())?))
        };
        exactly(typed).or_else(loosely).unwrap_or_default()
    }

    /// The end of a message about a path at which nothing is.
    pub(crate) fn hint_for_path(&self, typed: &str) -> String {
        if let Some((file, _)) = typed.rsplit_once('#')
            && let sprites @ [_, ..] = self.in_file(file)
        {
            let names: Vec<String> = sprites.iter().map(Entry::to_string).collect();
            return did_you_mean(nearest(&from_typed(typed), names.iter().map(String::as_str)));
        }
        let path = from_typed(typed);
        let paths = || self.claims.keys().map(|path| &**path);
        let moved = paths().find(|it| file_name(it).eq_ignore_ascii_case(file_name(&path)));
        did_you_mean(moved.or_else(|| nearest(&path, paths())))
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn key_of(entry: &Entry) -> String {
    let file = without_ending(&entry.path);
    entry.slice_name().map_or_else(|| file.to_owned(), |it| format!("{file}#{it}")).to_lowercase()
}

fn advice(key: &str, names: &[&str]) -> String {
    const SHOWN: usize = 12;
    let last_steps = names.iter().copied().map(file_name);
    match (nearest(key, names.iter().copied().chain(last_steps)), names.len()) {
        (close @ Some(_), _) => did_you_mean(close),
        (None, 0) => "; it has none".to_owned(),
        (None, ..=SHOWN) => format!("; it has {}", names.join(", ")),
        (None, all) => format!("; it has {} and {} more", names[..SHOWN].join(", "), all - SHOWN),
    }
}
