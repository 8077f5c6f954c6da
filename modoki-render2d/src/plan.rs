//! The frame's commands, back to front: the window's entities, the canvases that fill the window,
//! and then the display list with its canvases in place.

use std::num::NonZeroU64;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, DMat2};
use modoki_ecs::World;
use modoki_gpu::__private::GpuExt;
use modoki_gpu::Gpu;
use modoki_paint::__private::{DebugLine, Surface, debug_lines};
use modoki_paint::Rect;

use crate::buffer::Mirrored;
use crate::images::ImageId;
use crate::overlay::{Binding, Overlay, Step};
use crate::pipelines::Shading;
use crate::pixels::{RoundedClips, Screen};
use crate::scene::{Batch, Geometry, Instance, Scene};

/// A smaller batch gains less from a narrow shader than it costs to compile one.
const FEWEST_FOR_NARROW_SHADING: usize = 1000;
/// A software rasterizer sorts all triangles of a pass into tiles before it fills any. Those of
/// this many instances stay in the processor's cache, which saves it about a third of its time.
const LONGEST_SOFTWARE_PASS: u32 = 4096;

/// `View` in `common.wgsl`: how one canvas reaches the screen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    target_size: [f32; 2],
    origin: [f32; 2],
    positions: [f32; 4],
    shapes: [f32; 4],
    clips: RoundedClips,
    opacity: f32,
    padding: [f32; 31],
}

// The alignment that a dynamic offset needs on any device.
const _: () = assert!(size_of::<View>() == 256);

impl View {
    pub(crate) const BOUND_SIZE: Option<NonZeroU64> = NonZeroU64::new(144);

    /// Takes logical pixels to the screen.
    fn plain(screen: Screen, clips: RoundedClips, opacity: f32) -> Self {
        let target_size = screen.physical_size().as_vec2().into();
        let view = Self { target_size, clips, opacity, ..Self::zeroed() };
        view.through(DAffine2::IDENTITY, DMat2::IDENTITY, screen)
    }

    /// The matrices give logical pixels.
    fn through(self, positions: DAffine2, shapes: DMat2, screen: Screen) -> Self {
        let narrow = |matrix: DMat2| (matrix * screen.scale).as_mat2().to_cols_array();
        Self {
            origin: screen.to_physical(positions.translation).as_vec2().into(),
            positions: narrow(positions.matrix2),
            shapes: narrow(shapes),
            ..self
        }
    }
}

/// A texture that quads show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Image(ImageId),
    /// That of the groups at this depth, from 0.
    Group(usize),
}

pub(crate) enum Source {
    Scene(Geometry, Shading),
    Quads(Option<Picture>),
    DebugLines,
}

pub(crate) struct Draw {
    pub source: Source,
    pub instances: Range<u32>,
    /// In bytes, into [`Plan::views`].
    pub view_offset: u32,
    pub scissor: Rect,
}

/// Draws onto one texture.
pub(crate) struct Pass {
    /// The depth of the group whose texture it is, or `None` for the frame.
    pub group: Option<usize>,
    pub clears: bool,
    /// Its draws run up to the next pass's first.
    pub first_draw: usize,
}

pub(crate) struct Plan {
    pub passes: Vec<Pass>,
    pub draws: Vec<Draw>,
    pub views: Mirrored<View>,
    pub lines: Mirrored<Instance>,
    /// The most instances of the scene that one pass draws, and how many more the last one takes.
    longest_pass: u32,
    room_in_pass: u32,
}

impl Plan {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let is_software = gpu.adapter().get_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            longest_pass: if is_software { LONGEST_SOFTWARE_PASS } else { u32::MAX },
            room_in_pass: 0,
            passes: Vec::new(),
            draws: Vec::new(),
            views: Mirrored::new("2D views", wgpu::BufferUsages::UNIFORM),
            lines: Mirrored::new("debug lines", wgpu::BufferUsages::VERTEX),
        }
    }

    /// Takes time for each batch and debug line, not for each entity, so it simply runs every frame.
    pub(crate) fn update(
        &mut self,
        world: &World,
        scene: &Scene,
        overlay: &Overlay,
        screen: Screen,
    ) {
        self.passes.clear();
        self.draws.clear();
        self.views.restart();
        self.lines.restart();
        let lines = world.resource().map_or(&[][..], debug_lines);
        let (mut depth, whole) = (0, screen.snap(screen.logical_rect()));
        self.begin_pass(depth, false);
        for surface in scene.surfaces.all().iter().filter(|surface| !surface.is_listed) {
            self.add_surface(scene, lines, surface, 1.0, screen);
        }
        for step in &overlay.steps {
            match step {
                &Step::Quads { ref quads, binding: Binding { picture, outer_clips } } => {
                    let view_offset = self.add_view(View::plain(screen, outer_clips, 1.0));
                    let (source, instances) = (Source::Quads(picture), quads.clone());
                    self.draws.push(Draw { source, instances, view_offset, scissor: whole });
                }
                &Step::Canvas { entity, opacity } => {
                    if let Some(surface) = scene.surfaces.of(Some(entity)) {
                        self.add_surface(scene, lines, surface, opacity, screen);
                    }
                }
                Step::BeginGroup => {
                    depth += 1;
                    self.begin_pass(depth, true);
                }
                Step::EndGroup => {
                    depth -= 1;
                    self.begin_pass(depth, false);
                }
            }
        }
    }

    /// Each pass with its draws.
    pub(crate) fn passes(&self) -> impl Iterator<Item = (&Pass, &[Draw])> {
        let ends = self.passes.iter().skip(1).map(|pass| pass.first_draw).chain([self.draws.len()]);
        self.passes.iter().zip(ends).map(|(pass, end)| (pass, &self.draws[pass.first_draw..end]))
    }

    fn begin_pass(&mut self, open_groups: usize, clears: bool) {
        let (group, first_draw) = (open_groups.checked_sub(1), self.draws.len());
        self.passes.push(Pass { group, clears, first_draw });
        // A group's multiplying draws are repeated, and must not be cut.
        self.room_in_pass = if group.is_none() { self.longest_pass } else { u32::MAX };
    }

    /// Takes as many of `instances` as a pass has room for, and begins one if the last is full.
    fn take_for_pass(&mut self, instances: &mut Range<u32>) -> Range<u32> {
        if self.room_in_pass == 0 {
            self.begin_pass(0, false);
        }
        let count = self.room_in_pass.min(instances.end - instances.start);
        self.room_in_pass -= count;
        instances.start += count;
        instances.start - count..instances.start
    }

    fn add_surface(
        &mut self,
        scene: &Scene,
        lines: &[DebugLine],
        surface: &Surface,
        opacity: f32,
        screen: Screen,
    ) {
        let clip = screen.clip(&surface.clip);
        let (plain, scissor) = (View::plain(screen, clip.rounded, opacity), clip.bounds);
        if scissor.is_empty() {
            return;
        }
        if let Some((batches, origin)) = scene.batches_on(surface.canvas) {
            let positions = surface.positions * DAffine2::from_translation(origin);
            let view_offset = self.add_view(plain.through(positions, surface.shapes, screen));
            let shading = |batch: &Batch| {
                let is_large = batch.instances.len() >= FEWEST_FOR_NARROW_SHADING;
                if is_large && surface.clip.rounded().is_empty() {
                    batch.shading
                } else {
                    Shading::Any
                }
            };
            for batch in batches {
                let mut rest = batch.instances.clone();
                while !rest.is_empty() {
                    let source = Source::Scene(batch.geometry.clone(), shading(batch));
                    let instances = self.take_for_pass(&mut rest);
                    self.draws.push(Draw { source, instances, view_offset, scissor });
                }
            }
        }
        let first = self.lines.len() as u32;
        let shown = lines.iter().filter_map(|line| crate::debug_lines::instance(line, surface));
        shown.for_each(|instance| self.lines.push(instance));
        let instances = first..self.lines.len() as u32;
        if !instances.is_empty() {
            let view_offset = self.add_view(plain);
            self.draws.push(Draw { source: Source::DebugLines, instances, view_offset, scissor });
        }
    }

    fn add_view(&mut self, view: View) -> u32 {
        let offset = self.views.len() * size_of::<View>();
        self.views.push(view);
        offset as u32
    }
}
