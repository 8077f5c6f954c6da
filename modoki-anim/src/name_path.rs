use modoki_ecs::__private::{did_you_mean, nearest};
use modoki_ecs::{Entity, World};

/// The entity at the end of a path of children's names, such as `Hull/Flag`. It is searched for
/// once, and again only if it is no longer there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    entity: Option<Entity>,
    /// The structure version at which that was right.
    as_of: Option<u64>,
    has_warned: bool,
}

impl Target {
    /// Like [`find`](Self::find), but it warns in the name of `component` if there is none.
    #[inline]
    pub(crate) fn require(
        &mut self,
        world: &World,
        root: Entity,
        path: &str,
        component: &str,
    ) -> Option<Entity> {
        let found = self.find(world, root, path);
        if found.is_none()
            && !std::mem::replace(&mut self.has_warned, true)
            && let Err((parent, name)) = search(world, root, path)
        {
            let names = world.children(parent).filter_map(|child| world.name(child));
            let (hint, parent) = (did_you_mean(nearest(name, names)), world.describe(parent));
            world.warn(format!(
                "{}: {component} has a track for `{path}`, but {parent} has no child `{name}`{hint}",
                world.describe(root)
            ));
        }
        found
    }

    #[inline]
    pub(crate) fn find(&mut self, world: &World, root: Entity, path: &str) -> Option<Entity> {
        let now = Some(world.structure_version());
        if std::mem::replace(&mut self.as_of, now) != now
            && !self.entity.is_some_and(|entity| leads_to(world, root, path, entity))
        {
            self.entity = search(world, root, path).ok();
        }
        self.entity
    }
}

fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

pub(crate) fn is_root(path: &str) -> bool {
    names(path).next().is_none()
}

/// Walks up, so it does not depend on how many siblings there are.
fn leads_to(world: &World, root: Entity, path: &str, entity: Entity) -> bool {
    let climb = |at, name| world.parent(at).filter(|_| world.name(at) == Some(name));
    names(path).rev().try_fold(entity, climb) == Some(root)
}

/// The error is the last entity that was reached, and the name that none of its children has.
fn search<'p>(world: &World, root: Entity, path: &'p str) -> Result<Entity, (Entity, &'p str)> {
    names(path).try_fold(root, |at, name| {
        world.children(at).find(|child| world.name(*child) == Some(name)).ok_or((at, name))
    })
}
