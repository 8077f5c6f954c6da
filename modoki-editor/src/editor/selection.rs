//! What is selected, and turning the view to it.

use std::collections::BTreeSet;

use modoki::__private::EmbeddedProject;
use modoki::ecs::{Entity, Guid};

use super::Editor;
use crate::bounds;
use crate::refusal::{Reason, Result};
use crate::scene_view::ViewMode;
use crate::which::{Which, entity_of, guid_of};

impl Editor {
    /// The selected entities, in the order they were chosen. While the game runs, some may be gone.
    pub fn selection(&self) -> &[Guid] {
        self.run.as_ref().map_or(&self.document.selection, |run| &run.selection)
    }

    /// Those that are in the shown world.
    pub fn selected(&self) -> impl Iterator<Item = Entity> {
        self.selection().iter().filter_map(|&guid| entity_of(self.world(), guid))
    }

    /// The path of the selected asset, which for a sprite ends with `#` and its name.
    pub fn selected_asset(&self) -> Option<&str> {
        self.asset.as_deref()
    }

    /// Those of `entities` that are below no other of them, in the order of the hierarchy.
    pub fn tops(&self, entities: &[Guid]) -> Vec<Guid> {
        let world = self.world();
        let all: BTreeSet<Guid> = entities.iter().copied().collect();
        let is_top =
            |entity: &Entity| !world.ancestors(*entity).any(|it| all.contains(&guid_of(world, it)));
        let mut tops: Vec<_> =
            all.iter().filter_map(|&it| entity_of(world, it)).filter(is_top).collect();
        tops.sort_by_cached_key(|&entity| {
            let line = std::iter::once(entity).chain(world.ancestors(entity));
            let mut places: Vec<_> = line.map(|it| world.sibling_order(it)).collect();
            places.reverse();
            places
        });
        tops.into_iter().map(|entity| guid_of(world, entity)).collect()
    }

    pub(super) fn select(&mut self, entities: &[Which], asset: Option<&str>) -> Result<()> {
        let mut seen = BTreeSet::new();
        let mut guids = self.guids(entities)?;
        guids.retain(|guid| seen.insert(*guid));
        let asset = asset.map(|path| self.folder.resolve(path)).transpose()?;
        if let Some(path) = &asset {
            let is_listed = self.folder.in_assets(path).and_then(|it| self.manifest().at(it));
            if is_listed.is_none()
                && !self.folder.exists(path)
                && path.as_str() != EmbeddedProject::CONFIG
            {
                return Err(Reason::NotFound.because(format!("there is no file `{path}`")));
            }
        }
        *self.run.as_mut().map_or(&mut self.document.selection, |run| &mut run.selection) = guids;
        self.asset = asset.map(|path| path.to_string());
        Ok(())
    }

    pub(super) fn these_or_selected(
        &self,
        one: Option<Which>,
        many: Option<Vec<Which>>,
    ) -> Result<Vec<Guid>> {
        match (one, many) {
            (None, None) => Ok(self.selected().map(|it| guid_of(self.world(), it)).collect()),
            (one, many) => self.guids(&many.into_iter().flatten().chain(one).collect::<Vec<_>>()),
        }
    }

    pub(super) fn forget_lost_selection(&mut self) {
        let world = self.stage.world();
        self.document.selection.retain(|&guid| entity_of(world, guid).is_some());
    }

    pub(super) fn focus(&mut self, entities: Vec<Guid>) -> Result<()> {
        let world = self.world();
        let entities: Vec<_> = match entities.is_empty() {
            true => world.hierarchy().roots().collect(),
            false => entities.into_iter().filter_map(|guid| entity_of(world, guid)).collect(),
        };
        let all = || entities.iter().flat_map(|&entity| world.hierarchy().subtree(entity));
        let (flat, solid) =
            (bounds::on_screen(world, all()), bounds::in_space(world, entities.iter().copied()));
        let place = bounds::of_positions(world, entities.iter().copied());
        let viewport = self.shown().viewport();
        match (flat, solid, self.view.mode) {
            (Some(rect), None, _) | (Some(rect), _, ViewMode::Plane) => {
                let size = modoki::glam::DVec2::new(viewport.width, viewport.height);
                self.view.mode = ViewMode::Plane;
                self.view.plane.offset = ((rect.min() + rect.max() - size) / 2.0).into();
                self.view.plane.span = (1.5 * (rect.size() / size).max_element()).max(0.1);
            }
            (_, None, ViewMode::Plane) => {}
            _ => {
                let Some((least, most)) = solid.or(place) else { return Ok(()) };
                self.view.mode = ViewMode::Space;
                self.view.orbit.frame((least + most) / 2.0, (most - least).length() / 2.0);
            }
        }
        Ok(())
    }

    fn guids(&self, entities: &[Which]) -> Result<Vec<Guid>> {
        entities.iter().map(|it| Ok(guid_of(self.world(), it.find(self.world())?))).collect()
    }
}
