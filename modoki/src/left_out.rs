//! Warns when a game that runs from its assets folder asks for what a build would leave out.

use std::sync::Arc;

use modoki_assets::__private::{Content, Reach, take_lookups};
use modoki_assets::{Assets, Entry, EntryKind};
use modoki_ecs::{Guid, World};
use modoki_frame::{App, CurrentScene, IntoSystemConfig, Priority};
use modoki_scene::{Context, Scene};

use crate::project::CONFIG;

struct Watch {
    content: Content,
    /// Made at the first look-up, and again after the files have changed.
    reach: Option<Reach>,
    /// What has been warned of. All that it leads to would come with it, and so is passed over.
    warned: Vec<Guid>,
    has_run: bool,
}

pub(crate) fn warn_of_lookups(app: &mut App, content: Content) {
    let mut watch = Watch { content, reach: None, warned: Vec::new(), has_run: false };
    let system = move |world: &mut World| watch.look(world);
    app.add_system(Priority::PROJECTION - 1, system.named("engine.leftOutAssets"));
}

impl Watch {
    fn look(&mut self, world: &World) {
        let Some(assets) = world.resource::<Assets>() else { return };
        let manifest = assets.manifest();
        let mut asked = take_lookups(manifest);
        if !std::mem::replace(&mut self.has_run, true) {
            // The editor hands over the scene that it plays, which is then never looked up.
            let current = world.resource::<CurrentScene>().and_then(|scene| scene.guid);
            asked.splice(..0, current);
        }
        if asked.is_empty() {
            return;
        }
        self.reach.take_if(|reach| !reach.is_of(manifest));
        let reach = self.reach.get_or_insert_with(|| {
            let source = Arc::clone(assets.source());
            let mut reach = Reach::new(source, Arc::clone(manifest), &self.content);
            self.warned.iter().filter_map(|it| manifest.get(*it)).for_each(|it| reach.add(it));
            reach
        });
        let mut asked: Vec<_> = asked.into_iter().filter_map(|it| manifest.get(it)).collect();
        // What names others comes first. Beyond that, the order must not depend on threads.
        asked.sort_by_key(|it| (it.kind(), it.path()));
        for entry in asked {
            if !reach.includes(entry) && !is_in_unsaved_scene(world, reach, entry) {
                world.warn(warning(entry));
                reach.add(entry);
                self.warned.push(entry.guid());
            }
        }
    }
}

/// A scene that the editor plays may name more than its file does yet.
fn is_in_unsaved_scene(world: &World, reach: &mut Reach, entry: &Entry) -> bool {
    let Some((assets, prefabs)) = world.resource::<Assets>().zip(world.resource()) else {
        return false;
    };
    for (_, scene) in assets.iter::<Scene>().filter(|(at, _)| assets.is_made_in_code(at)) {
        let needs = scene.needs(Context::new(world.registry(), prefabs));
        let named = needs.prefabs.iter().chain(needs.assets.keys());
        named.filter_map(|it| assets.manifest().get(*it)).for_each(|it| reach.add(it));
    }
    reach.includes(entry)
}

fn warning(entry: &Entry) -> String {
    let path = entry.path();
    match entry.kind() {
        EntryKind::Scene => format!(
            "a build would leave out the scene {path}; include it in `content.scenes` of {CONFIG}"
        ),
        _ => format!(
            "a build would leave out {path}, since no included scene leads to it; \
             add \"{path}\" or its folder to `content.assets` in {CONFIG}"
        ),
    }
}
