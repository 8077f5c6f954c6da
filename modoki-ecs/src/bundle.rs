use std::borrow::Cow;

use crate::storage::ComponentType;
use crate::{Component, Entity};

/// What to spawn, insert or remove: a component, or a tuple of up to 16 bundles.
///
/// [`Named`] and [`ChildOf`] go into a bundle beside components. Naming one component type twice
/// in a bundle is a bug, and panics.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of components",
    note = "add `#[derive(Component)]` to each type that goes on an entity"
)]
pub trait Bundle: Sealed + Send + Sized + 'static {
    /// What [`World::remove`](crate::World::remove) returns: an `Option` for each component.
    type Removed;

    /// Whether it holds a [`Named`] or a [`ChildOf`].
    #[doc(hidden)]
    const HAS_ATTRIBUTES: bool = false;

    /// Lists its component types. `scatter` and `gather` visit the same ones, in the same order.
    #[doc(hidden)]
    fn list_types(_types: &mut Vec<ComponentType>) {}

    #[doc(hidden)]
    fn take_attributes(&mut self, _attributes: &mut Attributes) {}

    #[doc(hidden)]
    fn scatter(self, sink: &mut impl Sink) -> Self::Removed;

    #[doc(hidden)]
    fn gather(source: &mut impl Source) -> Self::Removed;
}

pub trait Sealed {}

/// Where a bundle's components go.
pub trait Sink {
    /// Stores the next component, and returns the value that it replaces.
    fn put<C: Component>(&mut self, component: C) -> Option<C>;
}

/// Where a bundle's components come from.
pub trait Source {
    fn take<C: Component>(&mut self) -> Option<C>;
}

/// The parts of a bundle that live in the hierarchy, not in columns.
#[derive(Default)]
pub struct Attributes {
    pub(crate) name: Option<Cow<'static, str>>,
    pub(crate) parent: Option<Entity>,
}

impl Attributes {
    #[inline]
    pub(crate) fn take_from(bundle: &mut impl Bundle) -> Self {
        let mut attributes = Self::default();
        bundle.take_attributes(&mut attributes);
        attributes
    }
}

/// In a [`Bundle`], gives the entity a name.
///
/// It is not a component: read it with [`Hierarchy::name`](crate::Hierarchy::name).
#[derive(Clone, Debug)]
pub struct Named(Cow<'static, str>);

impl Named {
    /// Names need not be unique.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

/// In a [`Bundle`], puts the entity under a parent.
///
/// It is not a component: read it with [`Hierarchy::parent`](crate::Hierarchy::parent). An entity
/// spawned under a parent that has died shares its fate, and never comes to exist.
#[derive(Clone, Copy, Debug)]
pub struct ChildOf(pub Entity);

macro_rules! attribute_bundle {
    ($type:ty, $attribute:ident, |$this:ident| $value:expr) => {
        impl Sealed for $type {}
        impl Bundle for $type {
            type Removed = ();
            const HAS_ATTRIBUTES: bool = true;

            fn take_attributes(&mut self, attributes: &mut Attributes) {
                let $this = self;
                attributes.$attribute = Some($value);
            }

            fn scatter(self, _: &mut impl Sink) {}
            fn gather(_: &mut impl Source) {}
        }
    };
}

attribute_bundle!(Named, name, |named| std::mem::take(&mut named.0));
attribute_bundle!(ChildOf, parent, |child_of| child_of.0);

impl<C: Component> Sealed for C {}

#[diagnostic::do_not_recommend]
impl<C: Component> Bundle for C {
    type Removed = Option<C>;

    fn list_types(types: &mut Vec<ComponentType>) {
        types.push(ComponentType::of::<C>());
    }

    #[inline(always)]
    fn scatter(self, sink: &mut impl Sink) -> Option<C> {
        sink.put(self)
    }

    #[inline(always)]
    fn gather(source: &mut impl Source) -> Option<C> {
        source.take()
    }
}

macro_rules! tuple_bundle {
    ($($B:ident $i:tt),*) => {
        impl<$($B: Bundle),*> Sealed for ($($B,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($B: Bundle),*> Bundle for ($($B,)*) {
            type Removed = ($($B::Removed,)*);
            const HAS_ATTRIBUTES: bool = false $(|| $B::HAS_ATTRIBUTES)*;

            fn list_types(types: &mut Vec<ComponentType>) {
                $($B::list_types(types);)*
            }

            #[inline]
            fn take_attributes(&mut self, attributes: &mut Attributes) {
                $(self.$i.take_attributes(attributes);)*
            }

            #[inline(always)]
            fn scatter(self, sink: &mut impl Sink) -> Self::Removed {
                ($(self.$i.scatter(sink),)*)
            }

            #[inline(always)]
            fn gather(source: &mut impl Source) -> Self::Removed {
                ($($B::gather(source),)*)
            }
        }
    };
}

for_tuples!(tuple_bundle);
