//! `Debug` for systems and their parameters, whose insides would tell a reader nothing.

use std::fmt::{Debug, Formatter, Result};

use crate::{
    Commands, EventReader, EventWriter, Hierarchy, ParIter, Query, QueryData, QueryFilter,
    QueryIter, Removed, Reparented, Switched, System, SystemParam, SystemState,
};

macro_rules! by_name {
    ($([$($generics:tt)*] $Type:ty;)*) => {$(
        impl<$($generics)*> Debug for $Type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                f.write_str(&crate::text::short_type_name(std::any::type_name::<Self>()))
            }
        }
    )*};
}

by_name! {
    [] System;
    [P: SystemParam] SystemState<P>;
    [D: QueryData, F: QueryFilter] Query<'_, D, F>;
    [D: QueryData, F: QueryFilter] QueryIter<'_, D, F>;
    [D: QueryData, F: QueryFilter] ParIter<'_, D, F>;
    [] Commands<'_>;
    [E] EventWriter<'_, E>;
}

macro_rules! as_list {
    ($([$($generics:tt)*] $Type:ty;)*) => {$(
        impl<$($generics)*> Debug for $Type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }
    )*};
}

as_list! {
    [E: Debug] EventReader<'_, E>;
    [C] Removed<'_, C>;
    [] Reparented<'_>;
    [] Switched<'_>;
}

impl Debug for Hierarchy {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("Hierarchy").field("entities", &self.entity_count()).finish_non_exhaustive()
    }
}
