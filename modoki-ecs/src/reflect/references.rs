//! Fields that point at assets and entities by GUID.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use super::field_value::scalar_field;
use super::{FieldType, FieldValue, Value, ValueError};
use crate::{Entity, Guid, Hierarchy};

/// A kind of asset that an [`AssetRef`] can point at.
pub trait AssetKind: 'static {
    /// Its name, as in `"material"`.
    const NAME: &'static str;
}

/// A reference to an asset of kind `K`: a GUID, a URL, or none, which is the default.
///
/// It is never a path, so moving or renaming an asset rewrites no scene.
pub struct AssetRef<K>(Target, PhantomData<fn() -> K>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Target {
    None,
    Guid(Guid),
    Url(Arc<str>),
}

impl<K> AssetRef<K> {
    /// No asset. Files spell it `""`.
    pub const NONE: Self = Self(Target::None, PhantomData);

    /// The asset with this GUID.
    pub const fn new(guid: Guid) -> Self {
        Self(Target::Guid(guid), PhantomData)
    }

    /// The asset at an `http:`, `https:`, `data:` or `blob:` URL. `None` for any other text.
    pub fn from_url(url: &str) -> Option<Self> {
        let (scheme, _) = url.split_once(':')?;
        let known =
            ["http", "https", "data", "blob"].iter().any(|s| s.eq_ignore_ascii_case(scheme));
        known.then(|| Self(Target::Url(url.into()), PhantomData))
    }

    /// The same GUID or URL, for a field that knows the asset by another type.
    pub fn cast<Other>(&self) -> AssetRef<Other> {
        AssetRef(self.0.clone(), PhantomData)
    }

    /// Whether it points at nothing.
    pub fn is_none(&self) -> bool {
        self.0 == Target::None
    }

    /// The GUID, if it is one.
    pub fn guid(&self) -> Option<Guid> {
        match self.0 {
            Target::Guid(guid) => Some(guid),
            _ => None,
        }
    }

    /// The URL, if it is one.
    pub fn url(&self) -> Option<&str> {
        match &self.0 {
            Target::Url(url) => Some(url),
            _ => None,
        }
    }
}

// Derives would ask the same of `K`, which is only a label.
impl<K> Default for AssetRef<K> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<K> Clone for AssetRef<K> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<K> PartialEq for AssetRef<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K> Eq for AssetRef<K> {}

impl<K> Hash for AssetRef<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<K> fmt::Debug for AssetRef<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AssetRef").field(&self.0).finish()
    }
}

impl<K> From<Guid> for AssetRef<K> {
    fn from(guid: Guid) -> Self {
        Self::new(guid)
    }
}

impl<K> From<&Self> for AssetRef<K> {
    fn from(reference: &Self) -> Self {
        reference.clone()
    }
}

impl<K: AssetKind> FieldValue for AssetRef<K> {
    fn field_type() -> FieldType {
        FieldType::Asset(K::NAME)
    }

    fn to_value(&self) -> Value {
        self.url().map_or_else(|| spell(self.guid()), Value::from)
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let by_guid = read(value).map(|guid| guid.map_or(Self::NONE, Self::new));
        let expected = format_args!("the GUID of a {} asset (never its path)", K::NAME);
        by_guid
            .or_else(|| Self::from_url(value.as_str()?))
            .ok_or_else(|| ValueError::new(expected, value))
    }
}

/// A reference to an entity by its GUID, or to none, which is the default.
///
/// Unlike an [`Entity`], it can be saved, and survives a reload of the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EntityRef(Option<Guid>);

impl EntityRef {
    /// No entity. Files spell it `""`.
    pub const NONE: Self = Self(None);

    /// The entity with this GUID.
    pub const fn new(guid: Guid) -> Self {
        Self(Some(guid))
    }

    /// Whether it points at nothing.
    pub const fn is_none(self) -> bool {
        self.0.is_none()
    }

    /// The GUID, if there is one.
    pub const fn guid(self) -> Option<Guid> {
        self.0
    }

    /// The entity that has the GUID now. O(1).
    pub fn resolve(self, hierarchy: &Hierarchy) -> Option<Entity> {
        hierarchy.find_by_guid(self.0?)
    }
}

impl From<Guid> for EntityRef {
    fn from(guid: Guid) -> Self {
        Self::new(guid)
    }
}

scalar_field!(EntityRef, EntityRef, "an entity's GUID", |to| spell(to.0), |value| read(value)
    .map(EntityRef));

fn spell(guid: Option<Guid>) -> Value {
    guid.map(|guid| guid.to_string()).unwrap_or_default().into()
}

fn read(value: &Value) -> Option<Option<Guid>> {
    match value {
        Value::Null => Some(None),
        Value::Text(text) if text.is_empty() => Some(None),
        _ => value.as_str()?.parse().ok().map(Some),
    }
}
