//! Repeats a prefab for each item of a store's list.

use modoki_ecs::{AssetRef, Component, Entity, EntityMap, Setters, Tick, Value, World};
use modoki_frame::__private::{Home, StoreChanges, peek_value};
use modoki_frame::NamedValues;
use modoki_scene::{Prefab, SpawnPrefab};

/// Every row is a tree of entities, so a runaway list must stop somewhere.
const MOST_ROWS: usize = 10_000;

/// Keeps one instance of a prefab under this UI node for each item of a store's list.
///
/// Bindings in a row can name `item`, `item.price` and `index`. An action that has no other payload
/// gets the index. A row stays with its index, so a change of items spawns nothing.
#[derive(Component, Setters, Clone, Debug, Default, PartialEq)]
#[component(name = "UIList", category = "UI")]
#[non_exhaustive]
pub struct UiList {
    /// The name of the list, such as `shop.items`; in a row of another list, `item.tags`.
    pub items: String,
    /// One row. Its root is a UI node.
    pub prefab: AssetRef<Prefab>,
}

/// Marks the root of a row.
#[derive(Clone, PartialEq)]
pub(crate) struct Row {
    /// The full name of its item.
    pub item: String,
    index: usize,
    prefab: AssetRef<Prefab>,
}

impl Component for Row {}

impl Row {
    /// The innermost row that `entity` is, or is in.
    pub(crate) fn around(world: &World, entity: Entity) -> Option<&Self> {
        std::iter::once(entity).chain(world.ancestors(entity)).find_map(|it| world.get(it))
    }

    /// Spells out a name that starts with `item`.
    pub(crate) fn qualify<'a>(row: Option<&'a Self>, name: &'a str) -> [&'a str; 2] {
        let within = name.strip_prefix("item").filter(|it| it.is_empty() || it.starts_with('.'));
        row.zip(within).map_or([name, ""], |(row, within)| [&row.item, within])
    }

    pub(crate) fn index(&self) -> Value {
        Value::from(self.index as u64)
    }

    fn list(&self) -> &str {
        self.item.rsplit_once('.').map_or("", |(list, _)| list)
    }
}

/// A resource.
#[derive(Default)]
pub(crate) struct Lists {
    /// The tick and the number of lists, at the last look.
    seen: Option<(Tick, usize)>,
    stores: StoreChanges,
    /// How many rows each list was given.
    lengths: EntityMap<usize>,
    pending: Vec<Entity>,
    name: String,
}

impl Lists {
    pub(crate) fn refresh(&mut self, world: &mut World) {
        let all = || world.query::<(Entity, &UiList)>().into_iter().map(|(entity, _)| entity);
        let (written, count) = (self.stores.take(world), all().count());
        let is_edited = (self.seen.replace((world.checkpoint(), count)))
            .is_none_or(|(tick, old)| count != old || world.changed_since::<UiList>(tick));
        if is_edited || written != 0 {
            self.pending.extend(all());
        }
        if is_edited {
            self.lengths.clear();
            despawn_orphans(world);
        }
        while let Some(list) = self.pending.pop() {
            self.fill(world, list);
        }
    }

    fn fill(&mut self, world: &mut World, entity: Entity) {
        let Some(list) = world.get::<UiList>(entity) else { return };
        let (outer, prefab) = (Row::around(world, entity), list.prefab.clone());
        self.name.clear();
        self.name.extend(Row::qualify(outer, &list.items));
        let name = &*self.name;
        let length = length_of(world, entity, name);
        if self.lengths.insert(entity, length) == Some(length) {
            return;
        }
        let is_wanted =
            |row: &Row| row.index < length && row.list() == name && row.prefab == prefab;
        let rows = || world.children(entity).filter_map(|it| Some((it, world.get::<Row>(it)?)));
        let unwanted: Vec<_> = rows().filter(|(_, row)| !is_wanted(row)).map(|it| it.0).collect();
        let mut missing = Vec::new();
        if rows().count() - unwanted.len() < length {
            missing.resize(length, true);
            rows()
                .filter(|(_, row)| is_wanted(row))
                .for_each(|(_, row)| missing[row.index] = false);
        }
        unwanted.into_iter().for_each(|row| _ = world.despawn(row));
        for index in (0..missing.len()).filter(|&index| missing[index]) {
            let row = world.spawn_prefab(&prefab, entity, None);
            let item = format!("{name}.{index}");
            // It was just spawned.
            _ = world.insert(row, Row { item, index, prefab: prefab.clone() });
            self.pending.extend(world.subtree(row).filter(|&it| world.has::<UiList>(it)));
        }
    }
}

fn despawn_orphans(world: &mut World) {
    let is_orphan = |&row: &Entity| !world.parent(row).is_some_and(|it| world.has::<UiList>(it));
    let rows = world.query::<(Entity, &Row)>().into_iter().map(|(row, _)| row);
    rows.filter(is_orphan).collect::<Vec<_>>().into_iter().for_each(|row| _ = world.despawn(row));
}

/// How many rows a list is to have.
fn length_of(world: &World, list: Entity, name: &str) -> usize {
    let warn = |problem: String| world.warn(format!("{}: UIList: {problem}", world.describe(list)));
    if world.get::<UiList>(list).is_none_or(|it| it.items.is_empty() || it.prefab.is_none()) {
        return 0;
    }
    let mut enclosing = std::iter::once(list).chain(world.ancestors(list));
    if enclosing.any(|it| world.get::<Row>(it).is_some_and(|row| row.list() == name)) {
        warn(format!("it is in a row of `{name}`, and cannot repeat that list again"));
        return 0;
    }
    let mut length = Some(0);
    let home = peek_value(world, name, |value| {
        length = value.as_list().map(<[_]>::len).or((*value == Value::Null).then_some(0));
    });
    match (home, length) {
        (Some(Home::Store(_)), Some(length @ ..=MOST_ROWS)) => return length,
        (Some(Home::Store(_)), Some(_)) => {
            warn(format!("only the first {MOST_ROWS} items of `{name}` are shown"));
            return MOST_ROWS;
        }
        (Some(_), _) => warn(format!("`{name}` is not a list in a store")),
        (None, _) => world.try_value(name).err().into_iter().for_each(|it| warn(it.to_string())),
    }
    0
}
