//! The GPU device, and the compositor that stacks a frame out of layers.
//!
//! A [`Compositor`] owns the picture of one frame. Each [`Layer`] draws on it in turn, and the
//! result goes to a window or comes back as an [`Image`].
//!
//! ```
//! use modoki_gpu::{Compositor, Gpu};
//!
//! let gpu = Gpu::headless()?;
//! let mut compositor = Compositor::new(&gpu);
//! compositor.begin_frame((64, 36), 1.0)?;
//! // compositor.draw(&mut layer, &world)?, once for each layer, back to front.
//! let image = compositor.read_back()?;
//! assert_eq!(image.pixel(10, 10), [0, 0, 0, 255]);
//! # Ok::<(), modoki_gpu::GpuError>(())
//! ```
//!
//! # Colour
//!
//! The picture is `Rgba8Unorm`, single-sampled, and holds sRGB-encoded values. A 3D layer tone maps
//! and encodes into it; 2D layers blend on it in sRGB, as browsers do. It reaches a window with
//! the same values, whatever the window's format.
//!
//! # Limits
//!
//! Every device is opened with the limits of WebGL2, except for texture sizes, which are the
//! adapter's. What runs on a desktop therefore fits a browser. The `WGPU_BACKEND` environment
//! variable (`vulkan`, `metal`, `dx12`, `gl`) forces a back end.
//!
//! # Features
//!
//! Both change with each wgpu release, so **they are outside the stability promise**.
//!
//! - `unstable-wgpu` adds the module `unstable`: the crate `wgpu`, the objects that a layer needs, and
//!   `WindowSurface`.
//! - `unstable-testing` adds the module `testing`: golden images and a shader check.

#![forbid(unsafe_code)]

mod blit;
mod compositor;
mod device;
mod error;
mod image;
mod layer;
mod read_back;
mod seam;
mod size;
mod surface;
#[cfg(feature = "unstable-testing")]
pub mod testing;

pub use compositor::Compositor;
pub use device::Gpu;
pub use error::GpuError;
pub use image::{Image, ImageError};
pub use layer::{FrameStats, Layer, LayerFrame};
pub use size::PixelSize;

/// What a [`Layer`] of your own draws with, and a host of your own shows it on. It changes with each release of wgpu, so it is outside
/// the stability promise.
#[cfg(feature = "unstable-wgpu")]
pub mod unstable {
    pub use wgpu;

    pub use crate::seam::{GpuExt, LayerFrameExt, TARGET_FORMAT, extent, picture_of};
    #[cfg(target_family = "wasm")]
    pub use crate::surface::BrowserApi;
    pub use crate::surface::WindowSurface;
}

/// For Modoki's own crates. Cargo would pass a feature that they asked for on to every game.
#[doc(hidden)]
pub mod __private {
    pub use crate::seam::{GpuExt, LayerFrameExt, TARGET_FORMAT, extent, picture_of};
    #[cfg(target_family = "wasm")]
    pub use crate::surface::BrowserApi;
    pub use crate::surface::WindowSurface;
}
