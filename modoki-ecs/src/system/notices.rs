//! Parameters that list what happened to entities since a system last ran.

use std::iter::Copied;
use std::marker::PhantomData;
use std::slice;

use crate::Entity;

/// The entities that lost a `C` since the system last ran: by removal, despawn or swap.
///
/// They are listed in order, once for each loss, and may have got a new `C` since.
pub struct Removed<'w, C>(&'w [Entity], PhantomData<fn() -> C>);

impl<'w, C> Removed<'w, C> {
    pub(crate) fn new(entities: &'w [Entity]) -> Self {
        Self(entities, PhantomData)
    }
}

/// The entities that changed parents since the system last ran, or were spawned under one.
///
/// They are listed in order, once for each move, and may have been despawned since.
pub struct Reparented<'w>(pub(crate) &'w [Entity]);

/// The entities that were switched on or off since the system last ran. Their subtrees, which follow
/// them, are not listed.
///
/// They are listed in order, once for each switch, and may have been despawned since.
pub struct Switched<'w>(pub(crate) &'w [Entity]);

macro_rules! entity_list {
    ($List:ident $(, $C:ident)?) => {
        impl<'w $(, $C)?> $List<'w $(, $C)?> {
            /// The entities.
            pub fn iter(&self) -> Copied<slice::Iter<'w, Entity>> {
                self.0.iter().copied()
            }

            /// How many are listed.
            pub fn len(&self) -> usize {
                self.0.len()
            }

            /// Whether none is.
            pub fn is_empty(&self) -> bool {
                self.0.is_empty()
            }
        }

        impl<'w $(, $C)?> IntoIterator for &$List<'w $(, $C)?> {
            type Item = Entity;
            type IntoIter = Copied<slice::Iter<'w, Entity>>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }
    };
}

entity_list!(Removed, C);
entity_list!(Reparented);
entity_list!(Switched);
