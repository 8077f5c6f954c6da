//! Components as files and tools see them: named fields with plain values.

mod assign;
mod color;
mod component_info;
mod error;
mod exact;
mod field_handle;
mod field_info;
mod field_value;
#[cfg(feature = "glam")]
mod glam_fields;
mod json;
mod references;
mod registry;
mod schema;
mod value;

pub use assign::{Assigned, assign_choice, assign_record};
pub use color::{Color, encode_srgb};
pub use component_info::{ComponentInfo, ComponentKind, DynamicComponent, write_field_at};
pub use error::{ReflectError, ValueError};
pub use exact::Exact;
pub use field_handle::FieldHandle;
pub use field_info::{FieldInfo, FieldType};
pub use field_value::FieldValue;
pub use references::{AssetKind, AssetRef, EntityRef};
pub use registry::Registry;
pub use schema::{
    Field, Reflect, Schema, choice_from_value, record_from_value, record_to_value, record_type,
};
pub use value::{Record, Value, prefetch_record};
