//! What the cache warns of, and who is concerned.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use modoki_ecs::{FieldType, Value};

use super::Assets;
use super::key::Key;

/// A fault that [`Assets::poll`] has met. Its text names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AssetWarning {
    pub(super) text: String,
    /// `None` if it is about the source as a whole.
    pub(super) about: Option<Key>,
}

impl AssetWarning {
    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for AssetWarning {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for AssetWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Finds a user for each of some warnings: the first field that names its asset, or an asset that
/// depends on that one.
#[derive(Debug)]
pub struct Attribution {
    /// Each with its user.
    warnings: Vec<(AssetWarning, Option<String>)>,
    /// For an asset, the warnings that it leads to.
    leads: BTreeMap<Key, Vec<usize>>,
    lacking_users: usize,
}

impl Attribution {
    /// Starts with no users.
    pub fn new(assets: &Assets, warnings: Vec<AssetWarning>) -> Self {
        let mut dependents = BTreeMap::<&Key, Vec<Key>>::new();
        for (key, slot) in assets.shelves.slots() {
            for dependency in &slot.dependencies {
                dependents.entry(dependency).or_default().push(key.clone());
            }
        }
        let mut leads = BTreeMap::<Key, Vec<usize>>::new();
        for (at, warning) in warnings.iter().enumerate() {
            let (mut open, mut seen) = (Vec::from_iter(&warning.about), BTreeSet::new());
            while let Some(key) = open.pop() {
                if seen.insert(key) {
                    leads.entry(key.clone()).or_default().push(at);
                    open.extend(dependents.get(key).into_iter().flatten());
                }
            }
        }
        let lacking_users = warnings.iter().filter(|warning| warning.about.is_some()).count();
        let warnings = warnings.into_iter().map(|warning| (warning, None)).collect();
        Self { warnings, leads, lacking_users }
    }

    /// Whether no field could add anything.
    pub fn is_complete(&self) -> bool {
        self.lacking_users == 0
    }

    /// Makes a field the `user` of the warnings that its value leads to, unless they have one.
    pub fn offer(&mut self, field_type: &FieldType, value: &Value, user: impl fmt::Display) {
        Key::each_in(field_type, value, |key| {
            for at in self.leads.remove(&key).into_iter().flatten() {
                if let (_, found @ None) = &mut self.warnings[at] {
                    *found = Some(user.to_string());
                    self.lacking_users -= 1;
                }
            }
        });
    }

    /// The warnings in their order, each after its user if it has one.
    pub fn into_messages(self) -> impl Iterator<Item = String> {
        self.warnings.into_iter().map(|(warning, user)| match user {
            Some(user) => format!("{user}: {warning}"),
            None => warning.text,
        })
    }
}
