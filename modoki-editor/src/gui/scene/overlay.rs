//! All that lies over the picture and can be kept from one frame to the next.

use egui::{Color32, Shape, Stroke};
use modoki::ecs::{Entity, Guid, World};
use modoki::glam::{DMat3, DVec2, DVec3};
use modoki::paint::__private::{bounds_of, viewport_rect};
use modoki::paint::Rect;
use modoki::transform::{Poses, Transform};
use modoki::ui::UiLayout;

use super::gizmo::{Gizmo, Subject, fine_step};
use super::layers::working_canvas;
use super::lens::{Eye, Lens};
use super::markers::Markers;
use super::outlines::{Outliner, SELECTION};
use super::pen::Pen;
use super::reaches;
use crate::editor::Editor;
use crate::gui::live_picture::Stamp;
use crate::gui::theme;
use crate::scene_view::{GizmoMode, GizmoSpace};
use crate::which::{entity_of, guid_of};

/// Of the selection, and then of what is below it.
const MOST_OUTLINED: usize = 300;

#[derive(Default)]
pub(super) struct Overlay {
    pub(super) lines: Vec<Shape>,
    /// The entities that are outlined as selected, the last first.
    pub(super) selected: Vec<Entity>,
    pub(super) gizmo: Option<Gizmo>,
    /// The UI node that has the handles, and its box in the window.
    pub(super) node: Option<(Entity, Rect)>,
    pub(super) markers: Markers,
    outliner: Outliner,
    made_for: Option<(Stamp, Eye)>,
}

impl Overlay {
    /// Says whether it wants another frame.
    pub(super) fn refresh(&mut self, editor: &Editor, eye: Eye) -> bool {
        let stamp = Stamp::of(editor);
        if self.made_for.replace((stamp, eye)) != Some((stamp, eye)) {
            self.outliner.begin(stamp);
            self.make(editor, eye);
        }
        self.markers.refresh(editor, stamp, eye)
    }

    fn make(&mut self, editor: &Editor, eye: Eye) {
        let (world, mut pen) = (editor.world(), Pen::new(eye.area));
        let latest = editor.selection().iter().rev().take(MOST_OUTLINED);
        self.selected = latest.filter_map(|&guid| entity_of(world, guid)).collect();
        if eye.is_flat() {
            let canvas = working_canvas(world, self.selected.first().copied());
            if let Some(lens) = eye.lens(world, canvas).filter(|_| eye.view.shows_grid) {
                flat_grid(&mut pen, &lens, eye);
            }
            pen.rect(viewport_rect(world), eye.placement(), Stroke::new(1.5_f32, theme::PREFAB));
        }
        let below = self.selected.iter().flat_map(|&it| world.subtree(it).skip(1));
        let below: Vec<_> = below
            .take(MOST_OUTLINED - self.selected.len())
            .filter(|&it| world.is_active(it))
            .collect();
        for &entity in &self.selected {
            self.outliner.outline(&mut pen, world, eye, &[entity], Stroke::new(2.0_f32, SELECTION));
            reaches::draw(&mut pen, world, eye, entity, true);
        }
        self.outliner.outline(&mut pen, world, eye, &below, Stroke::new(1.2_f32, SELECTION));
        below.iter().for_each(|&entity| reaches::draw(&mut pen, world, eye, entity, false));
        self.lines = pen.shapes;

        let node = |entity| {
            Some((entity, bounds_of(world.resource::<UiLayout>()?.rect(entity)?, &eye.placement())))
        };
        self.node = self.selected.first().copied().filter(|_| eye.is_flat()).and_then(node);
        self.gizmo = self
            .selected
            .iter()
            .filter(|_| self.node.is_none())
            .find_map(|&it| gizmo_on(editor, eye, it));
    }
}

fn gizmo_on(editor: &Editor, eye: Eye, entity: Entity) -> Option<Gizmo> {
    let (lens, subject) =
        (eye.lens_of(editor.world(), entity)?, subject_of(editor.world(), eye, entity)?);
    // A Transform can be scaled only along its own axes.
    let is_local = eye.view.space == GizmoSpace::Local || eye.view.gizmo == GizmoMode::Scale;
    let all = if eye.view.pivots_at_center { subjects(editor, eye) } else { Vec::new() };
    let center = all.iter().map(|(_, it)| it.position()).sum::<DVec3>() / all.len() as f64;
    let origin = if all.is_empty() { subject.position() } else { center };
    Some(Gizmo {
        mode: eye.view.gizmo,
        lens,
        origin,
        axes: if is_local { subject.axes() } else { DMat3::IDENTITY },
    })
}

pub(super) fn subject_of(world: &World, eye: Eye, entity: Entity) -> Option<Subject> {
    Subject::new(
        *world.get::<Transform>(entity)?,
        world.parent_world_matrix(entity).ok()?,
        eye.is_flat(),
    )
}

/// The selected entities that a gizmo moves. Those below another of them go along with that.
pub(super) fn subjects(editor: &Editor, eye: Eye) -> Vec<(Guid, Subject)> {
    let world = editor.world();
    let movable = editor
        .selected()
        .filter(|&it| world.has::<Transform>(it) && eye.lens_of(world, it).is_some());
    let tops = editor.tops(&movable.map(|it| guid_of(world, it)).collect::<Vec<_>>());
    tops.into_iter()
        .filter_map(|guid| Some((guid, subject_of(world, eye, entity_of(world, guid)?)?)))
        .collect()
}

/// Its lines are on the snapping step, doubled until they are far enough apart.
fn flat_grid(pen: &mut Pen, lens: &Lens, eye: Eye) {
    let Lens::Plane(to_window) = lens else { return };
    let (seen, unit) = (bounds_of(eye.area, &to_window.inverse()), lens.unit_at(DVec3::ZERO));
    let least = Some(eye.view.steps.pixels).filter(|it| *it > 0.0).unwrap_or(fine_step(unit));
    let step = least * (20.0 * unit / least).log2().ceil().max(0.0).exp2();
    for axis in 0..2 {
        let [first, last] = [seen.min(), seen.max()].map(|edge| (edge[axis] / step).floor() as i64);
        for index in (first..=last).take(500) {
            let end = |mut corner: DVec2| {
                corner[axis] = index as f64 * step;
                corner.extend(0.0)
            };
            let color = match index {
                0 => theme::AXES[1 - axis].gamma_multiply(0.5),
                _ => {
                    Color32::from_gray(150).gamma_multiply(if index % 4 == 0 { 0.16 } else { 0.07 })
                }
            };
            pen.line_in(lens, [end(seen.min()), end(seen.max())], Stroke::new(1.0_f32, color));
        }
    }
}
