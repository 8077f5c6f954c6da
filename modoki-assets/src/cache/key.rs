use std::sync::Arc;

use modoki_ecs::{AssetKind, AssetRef, FieldType, Guid, Value};

use crate::manifest::is_word;
use crate::references::each_reference;

/// One cached asset. A file that is asked for as two kinds is two.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) kind: &'static str,
    pub(super) target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Guid(Guid),
    /// A URL, or else something that is no reference and fails with the reason.
    Text(Arc<str>),
}

impl Key {
    pub(super) fn of<K: AssetKind>(reference: &AssetRef<K>) -> Option<Self> {
        let by_url = || reference.url().map(|url| Target::Text(url.into()));
        Some(Self { kind: K::NAME, target: reference.guid().map(Target::Guid).or_else(by_url)? })
    }

    pub(super) fn each_in(field_type: &FieldType, value: &Value, mut found: impl FnMut(Self)) {
        each_reference(field_type, value, &mut |kind, text| match text.parse() {
            Ok(guid) => found(Self { kind, target: Target::Guid(guid) }),
            Err(_) if is_word(kind, text) => {}
            Err(_) => found(Self { kind, target: Target::Text(text.into()) }),
        });
    }
}

impl Target {
    pub(super) fn to_reference<K>(&self) -> AssetRef<K> {
        match self {
            Self::Guid(guid) => AssetRef::new(*guid),
            Self::Text(url) => AssetRef::from_url(url).unwrap_or_default(),
        }
    }
}
