//! Counts what a document would expand to, without expanding it. Each prefab is visited once, so
//! one that doubles at every level is refused at once.

use std::collections::BTreeSet;

use modoki_assets::FileError;
use modoki_ecs::Guid;

use crate::collections::HashMap;
use crate::document::{Document, Kind};
use crate::{EntityLabel, MAX_ENTITIES, MAX_NESTING, Prefabs};

#[derive(Debug, Default)]
pub(crate) struct Budget {
    /// With every member, removed or not.
    pub(crate) entities: usize,
    /// The prefabs that are reached, each after those that it contains.
    pub(crate) prefabs: Vec<Guid>,
    /// Each prefab that leads back to one that contains it, with that one. It is not followed.
    pub(crate) cycles: BTreeSet<(Guid, Guid)>,
}

#[derive(Clone, Copy)]
struct Size {
    entities: usize,
    /// How many prefabs are inside one another, at most.
    nesting: usize,
}

struct Counter<'a> {
    prefabs: &'a Prefabs,
    /// `None` while a prefab is being counted.
    sizes: HashMap<Guid, Option<Size>>,
    budget: Budget,
}

impl Budget {
    /// `own` is the GUID of `document`, if that is a prefab.
    pub(crate) fn of(
        document: &Document,
        own: Option<Guid>,
        prefabs: &Prefabs,
    ) -> Result<Self, FileError> {
        let mut counter = Counter { prefabs, sizes: HashMap::default(), budget: Self::default() };
        counter.sizes.extend(own.map(|own| (own, None)));
        let depth = usize::from(document.kind == Kind::Prefab);
        let mut entities = 0_usize;
        for entry in document.entries() {
            let prefab = entry.instance.as_ref().and_then(|instance| instance.prefab);
            let problem = match counter.size(own, prefab, depth) {
                None => format!("its prefabs are nested deeper than the limit of {MAX_NESTING}"),
                Some(size) => {
                    entities = entities.saturating_add(size.entities);
                    if entities <= MAX_ENTITIES {
                        continue;
                    }
                    format!(
                        "with it, prefabs expand to more than the limit of {MAX_ENTITIES} entities"
                    )
                }
            };
            let entity = EntityLabel::of(entry);
            return Err(FileError::content(&document.path, format!("{entity}: {problem}")));
        }
        Ok(Self { entities, ..counter.budget })
    }
}

impl Counter<'_> {
    /// The size of an entry of `outer` that is inside `depth` prefabs. `None` if it nests too deep,
    /// which also bounds the recursion.
    fn size(&mut self, outer: Option<Guid>, prefab: Option<Guid>, depth: usize) -> Option<Size> {
        const ONE: Size = Size { entities: 1, nesting: 0 };
        let found = prefab.and_then(|guid| Some((guid, self.prefabs.get(guid)?)));
        let Some((guid, prefab)) = found else {
            // A prefab may contain itself before it is in the library.
            self.budget.cycles.extend(outer.zip(prefab).filter(|(outer, inner)| outer == inner));
            return Some(ONE);
        };
        let size = match self.sizes.get(&guid) {
            Some(Some(size)) => *size,
            Some(None) => {
                self.budget.cycles.extend(outer.map(|outer| (outer, guid)));
                ONE
            }
            None if depth == MAX_NESTING => return None,
            None => {
                self.sizes.insert(guid, None);
                let mut size = Size { entities: 0, nesting: 1 };
                for row in prefab.document().entries() {
                    let nested = row.instance.as_ref().and_then(|instance| instance.prefab);
                    let inner = self.size(Some(guid), nested, depth + 1)?;
                    size.entities = size.entities.saturating_add(inner.entities);
                    size.nesting = size.nesting.max(inner.nesting + 1);
                }
                self.sizes.insert(guid, Some(size));
                self.budget.prefabs.push(guid);
                size
            }
        };
        (depth + size.nesting <= MAX_NESTING).then_some(size)
    }
}
