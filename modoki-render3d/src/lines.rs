//! Draws debug lines.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use modoki_gpu::__private::GpuExt;
use modoki_gpu::LayerFrame;
use modoki_model::DebugLine3D;

use crate::geometry::Tally;
use crate::stream::Stream;
use crate::targets::{Drawing, Output};
use crate::{bindings, shaders};

/// Lines are cut to this distance along each axis from the floating origin, so that one which
/// runs to the horizon is still exact where it passes the camera.
const REACH: f64 = 1e5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Point {
    position: [f32; 3],
    srgb: [u8; 4],
}

const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Point>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4],
};

#[derive(Default)]
pub(crate) struct Lines {
    /// Those that can be hidden, and those on top.
    streams: [Stream; 2],
    points: Vec<[Point; 2]>,
    pipelines: HashMap<Output, [wgpu::RenderPipeline; 2]>,
}

impl Lines {
    /// Says whether the lines were different.
    pub(crate) fn update(
        &mut self,
        frame: &mut LayerFrame<'_>,
        lines: [&[DebugLine3D]; 2],
        origin: DVec3,
    ) -> bool {
        let mut has_changed = false;
        for (stream, is_on_top) in self.streams.iter_mut().zip([false, true]) {
            let chosen = lines.into_iter().flatten().filter(|line| line.is_on_top == is_on_top);
            self.points.clear();
            self.points.extend(chosen.filter_map(|line| {
                let srgb = [line.color.r, line.color.g, line.color.b, u8::MAX];
                let ends = within_reach(line.ends.map(|end| end - origin))?;
                Some(ends.map(|end| Point { position: end.as_vec3().to_array(), srgb }))
            }));
            has_changed |= stream.update(frame, &self.points).is_some();
        }
        has_changed
    }

    /// Compiles what drawing in `output` takes, if there are lines. `scene` is group 0's layout.
    pub(crate) fn compile(
        &mut self,
        frame: &mut LayerFrame<'_>,
        scene: &wgpu::BindGroupLayout,
        output: Output,
    ) {
        if self.streams.iter().all(|stream| stream.buffer::<Point>().is_none()) {
            return;
        }
        self.pipelines.entry(output).or_insert_with(|| {
            let device = frame.gpu.device();
            let module = &bindings::module(device, "lines", shaders::LINES);
            let layout = &bindings::pipeline_layout(device, "lines", &[Some(scene)]);
            let topology = wgpu::PrimitiveTopology::LineList;
            frame.stats.pipelines_compiled += 2;
            [false, true].map(|is_on_top| {
                let drawing = Drawing {
                    label: "lines",
                    module,
                    layout,
                    vertex: "place",
                    buffers: &[Some(LAYOUT)],
                    fragment: Some(if let Output::Color(_) = output {
                        "shade"
                    } else {
                        "describe"
                    }),
                    primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                    blend: None,
                    is_on_top,
                };
                output.pipeline(device, &drawing)
            })
        });
    }

    /// Group 0 is the scene's.
    pub(crate) fn draw(&self, tally: &mut Tally<'_, '_>, output: Output, on_top: bool) {
        let at = usize::from(on_top);
        let Some((buffer, count)) = self.streams[at].buffer::<Point>() else { return };
        let Some(pipelines) = self.pipelines.get(&output) else { return };
        tally.pass.set_pipeline(&pipelines[at]);
        tally.pass.set_vertex_buffer(0, buffer.slice(..));
        tally.pass.draw(0..count, 0..1);
        tally.count(0);
    }
}

/// `None` if no part of the line is in reach, or it is not finite.
fn within_reach([from, to]: [DVec3; 2]) -> Option<[DVec3; 2]> {
    let along = to - from;
    if !along.is_finite() {
        return None;
    }
    if from.abs().max(to.abs()).max_element() <= REACH {
        return Some([from, to]);
    }
    let (at_min, at_max) = ((-REACH - from) / along, (REACH - from) / along);
    let enter = at_min.min(at_max).max_element().max(0.0);
    let leave = at_min.max(at_max).min_element().min(1.0);
    (enter <= leave).then(|| [from + along * enter, from + along * leave])
}
