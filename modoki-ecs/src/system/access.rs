//! What a system's parameters borrow, and whether they can all be held at once.

use std::any::{TypeId, type_name};
use std::fmt;

use crate::text::short_type_name;
use crate::{Query, QueryData, QueryFilter};

#[derive(Clone, Copy)]
struct Borrow {
    id: TypeId,
    name: &'static str,
    mutable: bool,
}

impl Borrow {
    fn of<T: 'static>(mutable: bool) -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>(), mutable }
    }

    fn clashes_with(&self, other: &Self) -> bool {
        self.id == other.id && (self.mutable || other.mutable)
    }
}

fn first_clash(borrows: &[Borrow]) -> Option<&'static str> {
    let clashes =
        |&(at, borrow): &(usize, &Borrow)| borrows[..at].iter().any(|b| b.clashes_with(borrow));
    borrows.iter().enumerate().find(clashes).map(|(_, borrow)| borrow.name)
}

/// What one query borrows, and of which entities.
#[derive(Default)]
pub struct QueryAccess {
    name: &'static str,
    borrows: Vec<Borrow>,
    required: Vec<TypeId>,
    excluded: Vec<TypeId>,
}

impl QueryAccess {
    pub(crate) fn of<D: QueryData, F: QueryFilter>() -> Self {
        let mut access = Self { name: type_name::<Query<'_, D, F>>(), ..Self::default() };
        D::declare(&mut access);
        F::declare(&mut access);
        access
    }

    pub(crate) fn borrow<T: 'static>(&mut self, mutable: bool) {
        self.borrows.push(Borrow::of::<T>(mutable));
        self.require::<T>();
    }

    pub(crate) fn require<T: 'static>(&mut self) {
        self.required.push(TypeId::of::<T>());
    }

    pub(crate) fn exclude<T: 'static>(&mut self) {
        self.excluded.push(TypeId::of::<T>());
    }

    /// Takes the borrows that `declare` makes, without requiring their components.
    pub(crate) fn optionally(&mut self, declare: fn(&mut Self)) {
        let required = self.required.len();
        declare(self);
        self.required.truncate(required);
    }

    pub(crate) fn inner_conflict(&self) -> Option<AccessConflict> {
        let component = first_clash(&self.borrows)?;
        Some(AccessConflict(Clash::WithinQuery { query: self.name, component }))
    }

    fn conflict_with(&self, other: &Self) -> Option<AccessConflict> {
        let rules_out = |a: &Self, b: &Self| a.excluded.iter().any(|id| b.required.contains(id));
        if rules_out(self, other) || rules_out(other, self) {
            return None;
        }
        let clashes = |borrow: &&Borrow| other.borrows.iter().any(|b| b.clashes_with(borrow));
        let component = self.borrows.iter().find(clashes)?.name;
        Some(AccessConflict(Clash::BetweenQueries { queries: [self.name, other.name], component }))
    }
}

/// What all of a system's parameters borrow.
#[derive(Default)]
pub struct Access {
    queries: Vec<QueryAccess>,
    resources: Vec<Borrow>,
}

impl Access {
    pub(crate) fn add_query<D: QueryData, F: QueryFilter>(&mut self) {
        self.queries.push(QueryAccess::of::<D, F>());
    }

    pub(crate) fn add_resource<R: 'static>(&mut self, mutable: bool) {
        self.resources.push(Borrow::of::<R>(mutable));
    }

    pub(crate) fn resources(&self) -> Box<[TypeId]> {
        self.resources.iter().map(|borrow| borrow.id).collect()
    }

    pub(crate) fn conflict(&self) -> Option<AccessConflict> {
        let of_query = |(at, query): (usize, &QueryAccess)| {
            let with_earlier = || self.queries[..at].iter().find_map(|q| q.conflict_with(query));
            query.inner_conflict().or_else(with_earlier)
        };
        let of_resource =
            first_clash(&self.resources).map(|name| AccessConflict(Clash::Resource(name)));
        self.queries.iter().enumerate().find_map(of_query).or(of_resource)
    }
}

/// Two of a system's borrows could reach the same data, and one of them writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AccessConflict(Clash);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Clash {
    WithinQuery { query: &'static str, component: &'static str },
    BetweenQueries { queries: [&'static str; 2], component: &'static str },
    Resource(&'static str),
}

impl fmt::Display for AccessConflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = short_type_name;
        // As its author wrote it, with no empty filter.
        let written = |query| {
            let name = short(query);
            name.strip_suffix(", ()>").map(|data| format!("{data}>")).unwrap_or(name)
        };
        match self.0 {
            Clash::WithinQuery { query, component } => write!(
                f,
                "`{}` borrows `{}` twice, once for writing; keep only the `&mut`",
                written(query),
                short(component)
            ),
            Clash::BetweenQueries { queries: [first, second], component } => write!(
                f,
                "`{}` and `{}` can reach the same entity's `{}`, and one writes it; give one a \
                 `Without<..>` for a component that the other requires, or use a single query",
                written(first),
                written(second),
                short(component)
            ),
            Clash::Resource(name) => write!(
                f,
                "the resource `{}` is borrowed twice, once for writing; keep only one `ResMut`",
                short(name)
            ),
        }
    }
}

impl std::error::Error for AccessConflict {}
