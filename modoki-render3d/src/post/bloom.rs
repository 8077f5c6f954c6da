//! The glow of `BloomPostFX`. The sizes and weights are those of three.js's bloom, so that its
//! `strength` and `radius` mean the same here.

use bytemuck::{Pod, Zeroable};
use modoki_gpu::__private::GpuExt;
use modoki_gpu::{LayerFrame, PixelSize};
use modoki_model::BloomPostFx;
use wgpu::TextureView;

use super::filter::{Filter, Step, filter_source, picture};
use crate::resources::size_of_view;

pub(super) const WGSL: &str = filter_source!("bloom.wgsl");

/// For each level, of half the size of the last: the taps to each side of its blur, and its weight
/// at a radius of 0. At a radius of 1, the weights are in the opposite order.
const LEVELS: [(u32, f64); 5] = [(3, 1.0), (5, 0.8), (7, 0.6), (9, 0.4), (11, 0.2)];

/// Matches `Bloom` in bloom.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct BloomData {
    stride: [f32; 2],
    taps: u32,
    threshold: f32,
    weights: [f32; 2],
    padding: [f32; 2],
}

#[derive(Default)]
pub(super) struct Bloom {
    /// It outlasts the pictures.
    filter: Option<Filter>,
    chain: Option<Chain>,
}

struct Chain {
    size: PixelSize,
    /// What the pictures show, once they are drawn.
    look: Option<BloomPostFx>,
    keep_bright: Step,
    levels: [Level; LEVELS.len()],
}

struct Level {
    blurred: TextureView,
    /// Holds the blur across, and later the sum of this level and the smaller ones.
    scratch: TextureView,
    across: Step,
    down: Step,
    add: Step,
}

impl Bloom {
    /// Frees the pictures.
    pub(super) fn rest(&mut self) {
        self.chain = None;
    }

    /// The light to add to `input`, made again only if that or the look is new.
    pub(super) fn run(
        &mut self,
        frame: &mut LayerFrame<'_>,
        input: &TextureView,
        look: BloomPostFx,
        is_stale: bool,
    ) -> &TextureView {
        let device = frame.gpu.device();
        let filter = self.filter.get_or_insert_with(|| Filter::new(device, "bloom", WGSL));
        self.chain.take_if(|chain| chain.size != frame.size);
        let format = input.texture().format();
        let chain = self.chain.get_or_insert_with(|| Chain::new(device, frame.size, format));
        if is_stale | (chain.look.replace(look) != Some(look)) {
            chain.draw(frame, filter, input, &look);
        }
        &chain.levels[0].scratch
    }
}

impl Chain {
    fn new(device: &wgpu::Device, size: PixelSize, format: wgpu::TextureFormat) -> Self {
        let step = || Step::new::<BloomData>(device);
        let levels = std::array::from_fn(|index| {
            let [width, height] = [size.width, size.height].map(|side| side.div_ceil(2 << index));
            let picture = || picture(device, PixelSize::new(width, height), format);
            Level {
                blurred: picture(),
                scratch: picture(),
                across: step(),
                down: step(),
                add: step(),
            }
        });
        Self { size, look: None, keep_bright: step(), levels }
    }

    fn draw(
        &mut self,
        frame: &mut LayerFrame<'_>,
        filter: &mut Filter,
        input: &TextureView,
        look: &BloomPostFx,
    ) {
        let mut run =
            |entry, step: &mut Step, data, inputs: &[&TextureView], target: &TextureView| {
                step.set::<BloomData>(frame, data);
                filter.run(frame, entry, step, inputs, target);
            };
        let none = BloomData::default();

        let mut source = self.levels[0].blurred.clone();
        let bright = BloomData { stride: texel(&source), threshold: look.threshold as f32, ..none };
        run("keep_bright", &mut self.keep_bright, bright, &[input], &source);
        for (level, (taps, _)) in self.levels.iter_mut().zip(LEVELS) {
            let Level { blurred, scratch, across, down, .. } = level;
            let [x, y] = texel(blurred);
            run("blur", across, BloomData { stride: [x, 0.0], taps, ..none }, &[&source], scratch);
            run("blur", down, BloomData { stride: [0.0, y], taps, ..none }, &[scratch], blurred);
            source = blurred.clone();
        }

        let mut weight_of_smaller = 0.0;
        for (level, (_, near)) in self.levels.iter_mut().zip(LEVELS).rev() {
            let weight = (near + (1.2 - 2.0 * near) * look.radius) * look.strength;
            let data = BloomData { weights: [weight as f32, weight_of_smaller], ..none };
            run("add", &mut level.add, data, &[&level.blurred, &source], &level.scratch);
            (source, weight_of_smaller) = (level.scratch.clone(), 1.0);
        }
    }
}

/// The size of one, where the whole picture is 1.
fn texel(picture: &TextureView) -> [f32; 2] {
    let size = size_of_view(picture);
    [size.width, size.height].map(|side| 1.0 / side as f32)
}
