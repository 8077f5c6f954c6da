//! Builds a manifest: pairs files with sidecars, and settles who has which GUID.

use std::collections::BTreeMap;
use std::sync::Arc;

use modoki_ecs::Guid;

use super::claims::Claims;
use super::entry::Home;
use super::original::is_original;
use super::{Entry, EntryKind, GuidStatus, Manifest, Slice};
use crate::AssetSource;
use crate::changes::Changes;
use crate::path::{SIDECAR, strip_ending};

impl Manifest {
    /// Lists a source, and reads its sidecars and the start of its JSON files. What is wrong goes
    /// into [`warnings`](Self::warnings).
    pub fn scan(source: &dyn AssetSource) -> Self {
        Self::default().rescan(source, &Changes::default())
    }

    /// Opens only the files that are new or changed.
    pub(crate) fn rescan(&self, source: &dyn AssetSource, changes: &Changes) -> Self {
        let lookups = Arc::clone(&self.lookups);
        let mut next = Self { root: source.locate(""), lookups, ..Self::default() };
        for (path, sidecar) in next.pair_up(source) {
            let before = self.claims.get(&path);
            let is_touched = changes.touch(&path) || sidecar.iter().any(|it| changes.touch(it));
            let claims = match before {
                Some(before) if !is_touched && before.sidecar == sidecar => Arc::clone(before),
                _ => Arc::new(Claims::read(source, &path, sidecar, before.map(|it| &**it))),
            };
            next.warnings.extend_from_slice(&claims.warnings);
            next.add_entries(&path, &claims);
            next.claims.insert(path, claims);
        }
        next.settle_guids(source, self);
        next
    }

    /// A file's entry is followed by its sprites', the whole image first.
    fn add_entries(&mut self, path: &Arc<str>, claims: &Claims) {
        let mut add = |kind, home, guid: Option<Guid>, slice: Option<&Slice>| {
            self.entries.push(Entry {
                guid: guid.unwrap_or(Guid::from_u128(0)),
                guid_status: guid.map_or(GuidStatus::Missing, |_| GuidStatus::Stored),
                kind,
                path: Arc::clone(path),
                sidecar: claims.sidecar.clone(),
                slice: slice.cloned().map(Box::new),
                home,
            });
        };
        let whole = (claims.kind == EntryKind::Texture).then_some(&claims.whole);
        add(claims.kind, claims.home, claims.guid, whole);
        if whole.is_some() {
            add(EntryKind::Sprite, Home::Derived, None, whole);
        }
        for (index, guid, slice) in &claims.slices {
            add(EntryKind::Sprite, Home::Slice(*index), *guid, Some(slice));
        }
    }

    fn settle_guids(&mut self, source: &dyn AssetSource, before: &Self) {
        let is_stored = |&at: &usize| self.entries[at].guid_status == GuidStatus::Stored;
        let claimants: Vec<usize> = (0..self.entries.len()).filter(is_stored).collect();
        for &at in &claimants {
            let entry = &self.entries[at];
            let holder = self.by_guid.entry(entry.guid).or_insert(at);
            if is_original(entry, &self.entries[*holder], source, before) {
                *holder = at;
            }
        }
        for at in claimants {
            let entry = &self.entries[at];
            let holder = self.by_guid[&entry.guid];
            if holder != at {
                self.warnings.push(format!(
                    "{}: its GUID {} is already that of {}, which keeps it; give the copy a new one",
                    source.locate(&entry.to_string()).display(),
                    entry.guid,
                    self.entries[holder]
                ));
                self.entries[at].guid_status = GuidStatus::Duplicate;
            }
        }
        // Stand-ins come last, so that none takes a GUID that a file gives.
        let mut file = (Guid::from_u128(0), GuidStatus::Missing);
        for (at, entry) in self.entries.iter_mut().enumerate() {
            let seed = match (entry.home, entry.guid_status) {
                (Home::Derived, _) => Some(format!("sprite:{}", file.0)),
                (_, GuidStatus::Stored) => None,
                (Home::Slice(index), _) => Some(format!("slice:{}:{index}", file.0)),
                _ => Some(format!("path:{}", entry.path)),
            };
            if let Some(seed) = seed {
                entry.guid = Guid::derive(&seed);
                while *self.by_guid.entry(entry.guid).or_insert(at) != at {
                    entry.guid = Guid::derive(&format!("{seed}|{}", entry.guid));
                }
            }
            match entry.home {
                Home::File | Home::Sidecar => file = (entry.guid, entry.guid_status),
                Home::Derived => entry.guid_status = file.1,
                Home::Slice(_) => {}
            }
            entry.slice.iter_mut().for_each(|slice| slice.texture = file.0);
        }
    }

    /// Every file that is no sidecar, with its own.
    fn pair_up(&mut self, source: &dyn AssetSource) -> BTreeMap<Arc<str>, Option<Arc<str>>> {
        let (mut files, mut sidecars) = (BTreeMap::<Arc<str>, _>::new(), Vec::new());
        for listed in source.list() {
            match listed {
                Ok(path) if strip_ending(&path, SIDECAR).is_some() => sidecars.push(path),
                Ok(path) => _ = files.insert(path.into(), None),
                Err(error) => self.warnings.push(error.to_string()),
            }
        }
        self.in_any_case = files.keys().map(|it| (it.to_lowercase(), Arc::clone(it))).collect();
        // Those that spell their file's name exactly get it first.
        sidecars.sort_by_cached_key(|it| (!files.contains_key(described_by(it)), it.clone()));
        for sidecar in sidecars {
            let name = described_by(&sidecar);
            let file = match self.in_any_case.get(&name.to_lowercase()) {
                Some(alike) if !files.contains_key(name) => alike,
                _ => name,
            };
            match files.get_mut(file) {
                Some(place @ None) => *place = Some(sidecar.into()),
                _ => self.warnings.push(format!(
                    "{}: this is the sidecar of no file; if `{name}` was moved, move this with it",
                    source.locate(&sidecar).display()
                )),
            }
        }
        self.warnings.sort();
        files
    }
}

fn described_by(sidecar: &str) -> &str {
    &sidecar[..sidecar.len() - SIDECAR.len()]
}
