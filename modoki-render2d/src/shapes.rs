//! Renderables as instances, in paint order. They stay in design pixels, so neither a resize nor a
//! new UI layout touches them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::DAffine3;
use modoki_ecs::{Changed, Entity, EntityMap, Tick, World};
use modoki_paint::__private::{Ink, LocalBox, PaintOrder, flatten};
use modoki_paint::{BlendMode, Renderable2D, Sprite};
use modoki_transform::{Transform, WorldPoses};

use crate::buffer::Mirrored;
use crate::pipelines::Blend;
use crate::pixels::rgba;

/// `Shape` in `shapes.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeInstance {
    axes: [f32; 4],
    position: [f32; 2],
    center: [f32; 2],
    half_size: [f32; 2],
    color: [u8; 4],
    outline: u32,
    /// How much it hides what is behind it. Zero turns normal blending into adding.
    cover: f32,
}

const SQUARE: u32 = 0;
const ELLIPSE: u32 = 1;
const TRIANGLE: u32 = 2;

impl ShapeInstance {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2,
        4 => Unorm8x4, 5 => Uint32, 6 => Float32,
    ];

    /// With no pose yet, and so with no area.
    fn new(renderable: &Renderable2D, world: &World) -> Self {
        let outline = match renderable.sprite {
            Sprite::Square => SQUARE,
            Sprite::Triangle => TRIANGLE,
            Sprite::Unset | Sprite::Circle => ELLIPSE,
            _ => {
                world.warn("Renderable2D: image and collider sprites are not drawn yet");
                return Self::zeroed();
            }
        };
        let local = LocalBox::of(renderable);
        let (center, half_size) = (local.center.as_vec2(), local.half_size.as_vec2());
        let color = rgba(Ink::new(renderable.color, renderable.opacity));
        if color[3] == 0 || !center.is_finite() || !half_size.is_finite() {
            return Self::zeroed();
        }
        Self {
            center: center.into(),
            half_size: half_size.into(),
            color,
            outline,
            cover: if renderable.blend_mode == BlendMode::Add { 0.0 } else { 1.0 },
            ..Self::zeroed()
        }
    }

    fn at(self, pose: Option<&DAffine3>) -> Self {
        match pose.map(|pose| flatten(pose).as_affine2()).filter(|pose| pose.is_finite()) {
            Some(pose) => Self {
                axes: pose.matrix2.to_cols_array(),
                position: pose.translation.into(),
                ..self
            },
            None => Self { axes: [0.0; 4], position: [0.0; 2], ..self },
        }
    }
}

/// Neighbours in paint order that one draw call can take.
pub(crate) struct Batch {
    pub blend: Blend,
    pub instances: Range<u32>,
}

pub(crate) struct Shapes {
    pub instances: Mirrored<ShapeInstance>,
    order: PaintOrder,
    /// One for each instance.
    blends: Vec<Blend>,
    batches: Vec<Batch>,
    /// The batches of each of the order's spans.
    span_batches: Vec<Range<usize>>,
    canvas_spans: EntityMap<usize>,
    /// The world's tick and the version of its poses, as of the last refresh.
    seen: Option<(Tick, u64)>,
}

impl Shapes {
    pub(crate) fn new() -> Self {
        Self {
            instances: Mirrored::new("2D shapes", wgpu::BufferUsages::VERTEX),
            order: PaintOrder::default(),
            blends: Vec::new(),
            batches: Vec::new(),
            span_batches: Vec::new(),
            canvas_spans: EntityMap::default(),
            seen: None,
        }
    }

    /// Each canvas that has shapes, after the window (`None`) if that has any.
    pub(crate) fn surfaces(&self) -> impl Iterator<Item = (Option<Entity>, &[Batch])> {
        let batches = self.span_batches.iter().map(|range| &self.batches[range.clone()]);
        self.order.spans().iter().map(|span| span.canvas).zip(batches)
    }

    pub(crate) fn batches_on(&self, canvas: Entity) -> &[Batch] {
        let span = self.canvas_spans.get(canvas);
        span.map_or(&[], |&span| &self.batches[self.span_batches[span].clone()])
    }

    pub(crate) fn refresh(&mut self, world: &World) {
        let poses = world.resource::<WorldPoses>();
        let version = poses.map_or(0, WorldPoses::version);
        let reordered = self.order.refresh(world);
        let seen = self.seen.replace((world.checkpoint(), version));
        let Some((tick, seen_version)) = seen.filter(|_| !reordered) else {
            return self.rebuild(world, poses);
        };

        let mut blend_changed = false;
        let written = world.query_filtered::<(Entity, &Renderable2D), Changed<Renderable2D>>();
        for (entity, renderable) in written.since(tick) {
            let Some(index) = self.order.position(entity) else { continue };
            let pose = poses.and_then(|poses| poses.get(entity));
            self.instances.set(index, ShapeInstance::new(renderable, world).at(pose));
            let blend = Blend::from(renderable.blend_mode);
            blend_changed |= std::mem::replace(&mut self.blends[index], blend) != blend;
        }
        if blend_changed {
            self.rebatch();
        }
        if let Some(poses) = poses.filter(|_| version != seen_version) {
            for (index, &entity) in self.order.entities().iter().enumerate() {
                let pose = poses.get(entity);
                if pose.is_none() || poses.moved_since(entity, seen_version) {
                    self.instances.set(index, self.instances.get(index).at(pose));
                }
            }
        }
    }

    fn rebuild(&mut self, world: &World, poses: Option<&WorldPoses>) {
        self.instances.restart();
        self.blends.clear();
        let mut unplaced = None;
        for &entity in self.order.entities() {
            let renderable = world.get::<Renderable2D>(entity).expect("the order is current");
            let pose = poses.and_then(|poses| poses.get(entity));
            if pose.is_none() && !world.has::<Transform>(entity) {
                unplaced.get_or_insert(entity);
            }
            self.instances.push(ShapeInstance::new(renderable, world).at(pose));
            self.blends.push(renderable.blend_mode.into());
        }
        if let Some(entity) = unplaced {
            let entity = world.describe(entity);
            world.warn(format!(
                "{entity} is not drawn: its Renderable2D needs a Transform beside it"
            ));
        }
        self.rebatch();
    }

    fn rebatch(&mut self) {
        self.batches.clear();
        self.span_batches.clear();
        self.canvas_spans.clear();
        for (index, span) in self.order.spans().iter().enumerate() {
            let (first_batch, mut start) = (self.batches.len(), span.range.start as u32);
            for run in self.blends[span.range.clone()].chunk_by(PartialEq::eq) {
                let end = start + run.len() as u32;
                self.batches.push(Batch { blend: run[0], instances: start..end });
                start = end;
            }
            self.span_batches.push(first_batch..self.batches.len());
            if let Some(canvas) = span.canvas {
                self.canvas_spans.insert(canvas, index);
            }
        }
    }
}
