use std::fmt;

use crate::PixelSize;

/// Why the GPU could not be opened or could not draw. The message is written for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GpuError {
    /// The system has no usable graphics driver.
    NoAdapter(String),
    /// An adapter was found, but it would not open a device.
    NoDevice(String),
    /// The window cannot be drawn on.
    Surface(String),
    /// A picture was asked for that is larger than the device allows.
    #[non_exhaustive]
    TooLarge {
        /// What was asked for.
        size: PixelSize,
        /// The most pixels a side may have.
        limit: u32,
    },
    /// There is no picture to read: no frame was begun, or its size is zero.
    EmptyFrame,
    /// The device is gone for good. Drawing again takes a new [`Gpu`](crate::Gpu) and new layers.
    DeviceLost(String),
    /// The device ran out of memory.
    OutOfMemory,
    /// The device refused a command or a resource.
    Rejected(String),
    /// One layer failed. The rest of the frame is intact.
    #[non_exhaustive]
    Layer {
        /// The layer's [name](crate::Layer::name).
        name: String,
        /// What went wrong in it.
        cause: Box<GpuError>,
    },
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAdapter(detail) => write!(
                f,
                "no GPU adapter was found. Install a graphics driver; on Debian or Ubuntu, \
                 mesa-vulkan-drivers has one that needs no graphics card ({detail})"
            ),
            Self::NoDevice(detail) => write!(f, "the GPU could not be opened: {detail}"),
            Self::Surface(detail) => write!(f, "the window cannot be drawn on: {detail}"),
            Self::TooLarge { size, limit } => {
                write!(f, "a picture of {size} is too large: this GPU allows {limit} pixels a side")
            }
            Self::EmptyFrame => {
                f.write_str("there is no picture: no frame was begun, or its size is zero")
            }
            Self::DeviceLost(detail) => write!(f, "the GPU device was lost: {detail}"),
            Self::OutOfMemory => f.write_str("the GPU is out of memory"),
            Self::Rejected(detail) => write!(f, "the GPU refused a command: {detail}"),
            Self::Layer { name, cause } => write!(f, "layer \"{name}\" was not drawn: {cause}"),
        }
    }
}

impl std::error::Error for GpuError {}
