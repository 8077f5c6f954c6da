//! The fingerprint of a run's state. Recordings store it, so the method is fixed.

use std::fmt;

use modoki_ecs::{ComponentInfo, Entity, Tick, Value, World};

use crate::rng::scramble;
use crate::stores::{StoreEntry, Stores};
use crate::{Rng, Time};

/// A hash of all that a run's outcome depends on: the registered components, the hierarchy, the
/// [`Rng`], the [`Time`], the stores, and what [plugins add](crate::App::add_to_hash).
/// It is the same on every platform.
///
/// Left out are other resources, components that are not registered, fields marked `skip`, and a
/// store's fields that are marked `runtime_only`, such as the frame rate.
///
/// `Display` gives 16 hex digits.
#[derive(Clone, Debug, Default)]
pub struct StateHash {
    parts: Vec<Part>,
    /// The world's change tick and structure version when it was last brought up to date.
    as_of: Option<(Tick, u64)>,
}

#[derive(Clone, Debug)]
struct Part {
    name: String,
    /// `None` for a component that no entity has, so that builds with other features agree.
    hash: Option<u64>,
    /// For a store.
    version: Option<u64>,
}

/// The resource with the parts that plugins have added.
#[derive(Default)]
pub(crate) struct AddedParts(pub(crate) Vec<(&'static str, fn(&World) -> Option<u64>)>);

impl StateHash {
    /// The hash of `world` as it is now.
    pub fn of(world: &World) -> Self {
        let mut hash = Self::default();
        hash.update(world);
        hash
    }

    /// Brings it up to date with the same world, going over only the parts that have changed.
    pub fn update(&mut self, world: &World) {
        let structure = world.structure_version();
        let last = self.as_of.replace((world.checkpoint(), structure));
        // Components are hashed with their entities' GUIDs, which are part of the structure.
        let since = last.filter(|(_, seen)| *seen == structure).map(|(tick, _)| tick);
        let mut parts = Cursor { parts: &mut self.parts, at: 0 };

        parts.next("", "hierarchy").refresh(since.is_none(), || Some(hierarchy(world)));
        parts.next("", "random numbers").hash =
            world.resource().map(|rng: &Rng| Mix::default().words(rng.state()).0);
        parts.next("", "time").hash = world.resource().map(|time: &Time| {
            Mix::default().words([time.tick, time.elapsed.to_bits(), time.scale.to_bits()]).0
        });
        for info in world.registry().iter() {
            let is_stale = since.is_none_or(|tick| info.changed_since(world, tick));
            parts.next("", info.name()).refresh(is_stale, || components(world, info));
        }
        for store in Stores::of(world) {
            let (part, version) = (parts.next("store ", &store.name), store.version(world));
            let is_stale = std::mem::replace(&mut part.version, version) != version;
            part.refresh(is_stale, || store.with_state(world, |state| store_state(store, state)));
        }
        for (name, hash) in world.resource().into_iter().flat_map(|added: &AddedParts| &added.0) {
            parts.next("", name).hash = hash(world);
        }
        let count = parts.at;
        self.parts.truncate(count);
    }

    /// The whole as one number.
    pub fn value(&self) -> u64 {
        let each = self.parts().map(|(name, hash)| Mix::default().text(name).word(hash).0);
        each.fold(0, u64::wrapping_add)
    }

    /// The hash of each part: `hierarchy`, `random numbers`, `time`, each component's name,
    /// `store` with each store's name, and the name of each that was added.
    pub fn parts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.parts.iter().filter_map(|part| Some((&*part.name, part.hash?)))
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.value())
    }
}

/// Walks the parts of the last update, which are nearly always the same ones.
struct Cursor<'a> {
    parts: &'a mut Vec<Part>,
    at: usize,
}

impl Cursor<'_> {
    fn next(&mut self, prefix: &str, name: &str) -> &mut Part {
        if self.parts.get(self.at).is_none_or(|part| part.name.strip_prefix(prefix) != Some(name)) {
            self.parts.truncate(self.at);
            self.parts.push(Part { name: format!("{prefix}{name}"), hash: None, version: None });
        }
        self.at += 1;
        &mut self.parts[self.at - 1]
    }
}

impl Part {
    fn refresh(&mut self, is_stale: bool, compute: impl FnOnce() -> Option<u64>) {
        if is_stale || self.hash.is_none() {
            self.hash = compute();
        }
    }
}

fn hierarchy(world: &World) -> u64 {
    let tree = world.hierarchy();
    let add = |mix: Mix, entity| {
        let mix = mix.entity(world, entity).text(tree.name(entity).unwrap_or_default());
        let mix =
            mix.words([tree.is_active_self(entity).into(), tree.sort_order(entity).to_bits()]);
        tree.parent(entity).map_or(mix, |parent| mix.entity(world, parent))
    };
    tree.depth_first().fold(Mix::default(), add).0
}

/// A sum, so that it does not depend on which tables the entities are in.
fn components(world: &World, info: &ComponentInfo) -> Option<u64> {
    let mut sum = None;
    info.for_each(world, |entity, values| {
        let hash = values.fold(Mix::default().entity(world, entity), |mix, it| mix.value(&it)).0;
        sum = Some(hash.wrapping_add(sum.unwrap_or(0)));
    });
    sum
}

fn store_state(store: &StoreEntry, state: &Value) -> u64 {
    if store.fields.is_empty() {
        return Mix::default().value(state).0;
    }
    let counted = store.fields.iter().filter(|field| !field.is_runtime_only);
    counted.filter_map(|field| state.get(field.name)).fold(Mix::default(), Mix::value).0
}

#[derive(Clone, Copy, Default)]
struct Mix(u64);

impl Mix {
    fn word(self, word: u64) -> Self {
        Self(scramble(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word))
    }

    fn words<const N: usize>(self, words: [u64; N]) -> Self {
        words.into_iter().fold(self, Self::word)
    }

    fn wide(self, bits: u128) -> Self {
        self.words([bits as u64, (bits >> 64) as u64])
    }

    fn text(self, text: &str) -> Self {
        let word = |chunk: &[u8]| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        text.as_bytes().chunks(8).map(word).fold(self.word(text.len() as u64), Self::word)
    }

    fn entity(self, world: &World, entity: Entity) -> Self {
        self.wide(world.guid(entity).map_or(entity.to_bits().into(), |guid| guid.to_u128()))
    }

    /// Values that are equal, as 1 and 1.0 are, hash alike. So does every NaN.
    fn value(self, value: &Value) -> Self {
        match *value {
            Value::Number(number) if number.is_nan() => self.word(1),
            Value::Number(number) => self.word((number + 0.0).to_bits()),
            Value::Integer(whole) if whole as f64 as i128 == whole => {
                self.word((whole as f64).to_bits())
            }
            Value::Integer(whole) => self.word(2).wide(whole as u128),
            Value::Bool(flag) => self.word(3 + u64::from(flag)),
            Value::Text(ref text) => self.word(5).text(text),
            Value::List(ref items) => {
                items.iter().fold(self.words([6, items.len() as u64]), Self::value)
            }
            Value::Record(ref record) => {
                let each =
                    record.iter().map(|(key, value)| Self::default().text(key).value(value).0);
                self.words([7, each.fold(0, u64::wrapping_add)])
            }
            _ => self.word(8),
        }
    }
}
