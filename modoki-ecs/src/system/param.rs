//! What a system can ask for.
#![expect(unsafe_code, reason = "parameters share a world once their borrows are proved disjoint")]

use std::any::{TypeId, type_name};
use std::ops::{Deref, DerefMut};

use super::{Access, SystemError};
use crate::events::Channel;
use crate::feed::Cursor;
use crate::query::MatchesOf;
use crate::{
    Commands, Component, EventReader, EventWriter, Hierarchy, Query, QueryData, QueryFilter,
    Removed, Reparented, Res, ResMut, Switched, Tick, Warnings, World,
};

/// A parameter of a [`System`](crate::System).
///
/// | parameter | gives |
/// |---|---|
/// | [`Query<D, F>`] | components |
/// | [`Res<R>`], [`ResMut<R>`], or an `Option` of either | a resource |
/// | [`Commands`] | spawning, despawning and other deferred edits |
/// | [`EventReader<E>`], [`EventWriter<E>`] | events |
/// | [`Removed<C>`], [`Reparented`], [`Switched`] | the entities that lost a component, moved, or went on or off |
/// | [`Local<T>`] | a value that the system keeps between runs |
/// | [`&Hierarchy`](Hierarchy) | names, GUIDs, parents and children |
/// | [`&Warnings`](Warnings) | a place to report bad data |
/// | a tuple of up to 16 | all of them |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a system's parameter",
    note = "use `Query<..>` for components, and `Res<R>` or `ResMut<R>` for a resource",
    note = "`&mut World` must be a system's only parameter"
)]
pub trait SystemParam: Sealed {
    /// The parameter, borrowing a world for `'w`.
    type Item<'w>;

    #[doc(hidden)]
    type State: Send + 'static;

    /// Declares every component and resource that `fetch` will borrow.
    #[doc(hidden)]
    fn init(world: &mut World, access: &mut Access) -> Self::State;

    /// Does what needs the whole world, or can fail, ahead of `fetch`.
    #[doc(hidden)]
    #[inline]
    fn prepare(_state: &mut Self::State, _world: &mut World) -> Result<(), SystemError> {
        Ok(())
    }

    /// # Safety
    /// `state` was made and has just been prepared for `world`. For `'w`, the world is used only
    /// by parameters whose declared borrows do not conflict.
    #[doc(hidden)]
    unsafe fn fetch<'w>(
        state: &'w mut Self::State,
        world: &'w World,
        since: Tick,
    ) -> Self::Item<'w>;
}

pub trait Sealed {}

/// A value that a system keeps between its runs. It starts as the default.
#[derive(Debug)]
pub struct Local<'w, T>(&'w mut T);

impl<T> Deref for Local<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for Local<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

impl<D: QueryData, F: QueryFilter> Sealed for Query<'_, D, F> {}
impl<D: QueryData + 'static, F: QueryFilter> SystemParam for Query<'_, D, F> {
    type Item<'w> = Query<'w, D, F>;
    /// The matches, and how many swaps the world had seen when they were made.
    type State = (MatchesOf<D, F>, u64);

    fn init(world: &mut World, access: &mut Access) -> Self::State {
        access.add_query::<D, F>();
        (Default::default(), world.swap_count)
    }

    #[inline]
    fn prepare(state: &mut Self::State, world: &mut World) -> Result<(), SystemError> {
        if state.1 != world.swap_count {
            *state = (Default::default(), world.swap_count);
        }
        state.0.catch_up::<D, F>(world.storage.tables());
        Ok(())
    }

    #[inline]
    unsafe fn fetch<'w>(
        state: &'w mut Self::State,
        world: &'w World,
        since: Tick,
    ) -> Self::Item<'w> {
        // SAFETY: `prepare` matched this storage, and `init` declared the borrows.
        unsafe { Query::new(&world.storage, &state.0, since) }
    }
}

macro_rules! resource_param {
    ($Res:ident, $mutable:literal, $borrow:ident) => {
        impl<R> Sealed for Option<$Res<'_, R>> {}
        impl<R: Send + 'static> SystemParam for Option<$Res<'_, R>> {
            type Item<'w> = Option<$Res<'w, R>>;
            type State = ();

            fn init(_: &mut World, access: &mut Access) {
                access.add_resource::<R>($mutable);
            }

            #[inline]
            unsafe fn fetch<'w>((): &'w mut (), world: &'w World, since: Tick) -> Self::Item<'w> {
                // SAFETY: `init` declared the borrow.
                unsafe { world.resources.$borrow(since, world.storage.clock.now()) }
            }
        }

        impl<R> Sealed for $Res<'_, R> {}
        impl<R: Send + 'static> SystemParam for $Res<'_, R> {
            type Item<'w> = $Res<'w, R>;
            type State = ();

            fn init(world: &mut World, access: &mut Access) {
                Option::<Self>::init(world, access);
            }

            #[inline]
            fn prepare((): &mut (), world: &mut World) -> Result<(), SystemError> {
                let found = world.resource::<R>().map(drop);
                found.ok_or(SystemError::MissingResource(type_name::<R>()))
            }

            #[inline]
            unsafe fn fetch<'w>(
                state: &'w mut (),
                world: &'w World,
                since: Tick,
            ) -> Self::Item<'w> {
                // SAFETY: the same contract.
                unsafe { Option::<Self>::fetch(state, world, since) }.expect("`prepare` found it")
            }
        }
    };
}

resource_param!(Res, false, borrow);
resource_param!(ResMut, true, borrow_mut);

/// Parameters that touch no component or resource, and so conflict with nothing.
macro_rules! free_param {
    (
        [$($generics:tt)*] $Param:ty => $Item:ty, $State:ty,
        init: $init:expr, $(prepare: $prepare:expr,)? fetch: |$state:pat_param, $world:pat_param| $fetch:expr
    ) => {
        impl<$($generics)*> Sealed for $Param {}
        impl<$($generics)*> SystemParam for $Param {
            type Item<'w> = $Item;
            type State = $State;

            fn init(world: &mut World, _: &mut Access) -> $State {
                ($init as fn(&mut World) -> $State)(world)
            }

            $(
                #[inline]
                fn prepare(state: &mut $State, world: &mut World) -> Result<(), SystemError> {
                    ($prepare as fn(&$State, &mut World))(state, world);
                    Ok(())
                }
            )?

            #[inline]
            unsafe fn fetch<'w>($state: &'w mut $State, $world: &'w World, _: Tick) -> $Item {
                $fetch
            }
        }
    };
}

free_param! {
    [T: Default + Send + 'static] Local<'_, T> => Local<'w, T>, T,
    init: |_| T::default(),
    fetch: |value, _| Local(value)
}

free_param! {
    [] Commands<'_> => Commands<'w>, (),
    init: |_| (),
    fetch: |_, world| world.commands()
}

free_param! {
    [] &Hierarchy => &'w Hierarchy, (),
    init: |_| (),
    fetch: |_, world| world.hierarchy()
}

free_param! {
    [] &Warnings => &'w Warnings, (),
    init: |_| (),
    fetch: |_, world| world.warnings()
}

free_param! {
    [E: Send + 'static] EventWriter<'_, E> => EventWriter<'w, E>, Channel<E>,
    init: |world| world.events.channel(),
    fetch: |channel, world| world.events.writer(channel)
}

free_param! {
    [E: Send + 'static] EventReader<'_, E> => EventReader<'w, E>, (Channel<E>, Cursor),
    init: |world| world.events.subscribe(),
    fetch: |(channel, cursor), world| world.events.reader(channel, cursor)
}

free_param! {
    [C: Component] Removed<'_, C> => Removed<'w, C>, (usize, Cursor),
    init: |World { storage, .. }| {
        storage.removals.subscribe(TypeId::of::<C>(), &mut storage.archetypes.tables)
    },
    prepare: |(feed, _), world| world.storage.removals.feeds[*feed].trim(),
    fetch: |(feed, cursor), world| Removed::new(world.storage.removals.feeds[*feed].read(cursor))
}

free_param! {
    [] Reparented<'_> => Reparented<'w>, Cursor,
    init: |world| world.storage.hierarchy.reparented.subscribe(0),
    prepare: |_, world| world.storage.hierarchy.reparented.trim(),
    fetch: |cursor, world| Reparented(world.storage.hierarchy.reparented.read(cursor))
}

free_param! {
    [] Switched<'_> => Switched<'w>, Cursor,
    init: |world| world.storage.hierarchy.switched.subscribe(0),
    prepare: |_, world| world.storage.hierarchy.switched.trim(),
    fetch: |cursor, world| Switched(world.storage.hierarchy.switched.read(cursor))
}

macro_rules! tuple_param {
    ($($P:ident $i:tt),*) => {
        impl<$($P: SystemParam),*> Sealed for ($($P,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($P: SystemParam),*> SystemParam for ($($P,)*) {
            type Item<'w> = ($($P::Item<'w>,)*);
            type State = ($($P::State,)*);

            fn init(world: &mut World, access: &mut Access) -> Self::State {
                ($($P::init(world, access),)*)
            }

            #[inline]
            fn prepare(state: &mut Self::State, world: &mut World) -> Result<(), SystemError> {
                $($P::prepare(&mut state.$i, world)?;)*
                Ok(())
            }

            #[inline]
            unsafe fn fetch<'w>(state: &'w mut Self::State, world: &'w World, since: Tick) -> Self::Item<'w> {
                // SAFETY: the same contract.
                ($(unsafe { $P::fetch(&mut state.$i, world, since) },)*)
            }
        }
    };
}

for_tuples!(tuple_param);

/// System parameters for code that is not a system: a renderer, or part of an exclusive system.
///
/// Changes, removals and events are those since the last call of [`get`](Self::get).
pub struct SystemState<P: SystemParam> {
    state: P::State,
    last_run: Tick,
    world: crate::world::Identity,
}

impl<P: SystemParam> SystemState<P> {
    /// Prepares the parameters for `world`, unless their borrows conflict.
    pub fn new(world: &mut World) -> Result<Self, super::AccessConflict> {
        Self::declaring(world, &mut Access::default())
    }

    pub(crate) fn declaring(
        world: &mut World,
        access: &mut Access,
    ) -> Result<Self, super::AccessConflict> {
        let state = P::init(world, access);
        match access.conflict() {
            Some(conflict) => Err(conflict),
            None => Ok(Self { state, last_run: Tick::START, world: world.identity.clone() }),
        }
    }

    /// Borrows the parameters. It fails if a resource is missing, or for another world.
    #[inline]
    pub fn get<'w>(&'w mut self, world: &'w mut World) -> Result<P::Item<'w>, SystemError> {
        if self.world != world.identity {
            return Err(SystemError::OtherWorld);
        }
        P::prepare(&mut self.state, world)?;
        world.storage.now();
        let since = std::mem::replace(&mut self.last_run, world.storage.clock.now());
        // SAFETY: the state is this world's and prepared, the world is borrowed alone, and `new`
        // refused borrows that conflict.
        let item = unsafe { P::fetch(&mut self.state, world, since) };
        // The parameters have taken their stamp, so all that follows is news to the next run.
        world.storage.clock.advance();
        Ok(item)
    }
}
