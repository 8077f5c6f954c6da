//! Outlines around what is selected.

use std::collections::BTreeMap;

use egui::{Color32, Stroke};
use modoki::ecs::{Color, Entity, World};
use modoki::glam::DVec2;
use modoki::model::__private::for_each_mesh;
use modoki::model::DebugLines3D;
use modoki::paint::__private::{canvas_to_viewport, own_box, to_viewport};
use modoki::paint::{Canvas2D, Rect};
use modoki::ui::UiLayout;

use super::lens::Eye;
use super::pen::Pen;
use super::silhouette::{Creases, around};
use crate::gui::live_picture::Stamp;

pub(super) const SELECTION: Color32 = Color32::from_rgb(0xff, 0x9d, 0x2e);
/// Meshes that would take a frame past this many triangles get a box.
const MOST_TRIANGLES: usize = 60_000;
const MOST_KEPT: usize = 256;

#[derive(Default)]
pub(super) struct Outliner {
    /// By a mesh's address, which holds until the assets change.
    creases: BTreeMap<usize, Creases>,
    stamp: Option<Stamp>,
    triangles_left: usize,
}

impl Outliner {
    /// Before each round of [`outline`](Self::outline).
    pub(super) fn begin(&mut self, stamp: Stamp) {
        if self.stamp.replace(stamp).is_none_or(|last| !last.has_same_assets(stamp))
            || self.creases.len() > MOST_KEPT
        {
            self.creases.clear();
        }
        self.triangles_left = MOST_TRIANGLES;
    }

    /// In 3D they share one line, as the parts of a model should.
    pub(super) fn outline(
        &mut self,
        pen: &mut Pen,
        world: &World,
        eye: Eye,
        entities: &[Entity],
        stroke: Stroke,
    ) {
        let Some(lens) = eye.lens(world, None).filter(|_| !eye.is_flat()) else {
            return entities
                .iter()
                .for_each(|&entity| outline_flat(pen, world, eye, entity, stroke));
        };
        let (mut folds, mut boxes) = (Vec::new(), DebugLines3D::default());
        for &entity in entities {
            for_each_mesh(world, entity, |drawn| {
                let left = self.triangles_left.checked_sub(drawn.mesh.triangles().len());
                if let Some(left) = left.filter(|_| !drawn.is_skinned) {
                    self.triangles_left = left;
                    let creases = self.creases.entry(std::ptr::from_ref(drawn.mesh).addr());
                    let creases = creases.or_insert_with(|| Creases::of(drawn.mesh));
                    folds.extend(creases.folds(drawn.matrix, &lens));
                } else {
                    let (center, half) = (drawn.bounds.center(), drawn.bounds.size() / 2.0);
                    boxes.pen(Color::WHITE).within(drawn.matrix).cuboid(center, half);
                }
            });
        }
        around(&folds, &lens).into_iter().for_each(|ends| pen.line(ends, stroke));
        boxes.lines().iter().for_each(|line| pen.line_in(&lens, line.ends, stroke));
    }
}

fn outline_flat(pen: &mut Pen, world: &World, eye: Eye, entity: Entity, stroke: Stroke) {
    let node = world.resource::<UiLayout>().and_then(|layout| layout.rect(entity));
    let design =
        world.get::<Canvas2D>(entity).map(|it| Rect::from_corners(DVec2::ZERO, it.reference_size));
    let boxes = [
        node.zip(Some(Default::default())),
        own_box(world, entity).and_then(|own| Some((own, to_viewport(world, entity)?))),
        design.zip(canvas_to_viewport(world, Some(entity))),
    ];
    for (rect, to_viewport) in boxes.into_iter().flatten() {
        pen.rect(rect, eye.placement() * to_viewport, stroke);
    }
}
