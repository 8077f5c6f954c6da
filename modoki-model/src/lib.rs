//! What is seen in 3D: cameras, lights, meshes, materials and skeletons, with picking and glTF
//! import. It knows no GPU.
//!
//! ```
//! use glam::DVec3;
//! use modoki_ecs::Color;
//! use modoki_frame::App;
//! use modoki_model::{Camera, Light, ModelPlugin, Renderable3DPrimitive, Shape, View3D};
//! use modoki_transform::Transform;
//!
//! let mut app = App::new();
//! app.add_plugin(ModelPlugin);
//!
//! let world = app.world_mut();
//! let ball = Renderable3DPrimitive::new(Shape::Sphere).with_color(Color::rgb(0xf2b134));
//! world.spawn((Transform::default(), ball));
//! world.spawn((Transform::default(), Light::directional(2.0).with_target(DVec3::NEG_ONE)));
//! let back = Transform::default().with_position(DVec3::new(0.0, 0.0, 5.0));
//! let camera = world.spawn((back, Camera::default().with_fov(45.0)));
//! app.tick();
//!
//! let view = View3D::of(app.world());
//! assert_eq!(view.entity, Some(camera));
//! assert_eq!(view.position.z, 5.0);
//! ```
//!
//! Space is right-handed with +Y up. Cameras and lights face their -Z.

#![forbid(unsafe_code)]

mod bounds;
mod camera;
mod custom_shader;
mod debug_lines;
mod effects_plugin;
mod environment;
mod fog;
mod gltf;
mod import;
mod layer_mask;
mod light;
mod loaders;
mod material;
mod material_instance;
mod mesh;
mod model;
mod picking;
mod plugin;
mod post_fx;
mod primitive;
mod record_file;
mod renderable;
mod repair;
mod settings;
mod shader_loader;
mod skeleton;
#[cfg(test)]
mod tests;
mod tint;
mod view;

pub use bounds::Bounds;
pub use camera::{Camera, Projection};
pub use custom_shader::{Shader, ShaderRef, Shaders, Uniform};
pub use debug_lines::{DebugLine3D, DebugLines3D, DebugPen3D};
pub use environment::{Environment, EnvironmentMap, EnvironmentMapError};
pub use fog::{Fog, FogMode};
pub use import::{
    FileChange, ImportDraft, ImportReport, ImportedFile, ModelImport, ModelSource, Postprocessor,
};
pub use layer_mask::LayerMask;
pub use light::{Light, LightType};
pub use material::{
    MapSlot, Material, MaterialKind, Side, TextureMap, TextureRef, TextureRepeat, UvTransform,
};
pub use material_instance::{
    CurvePoint, MaterialInstance, MaterialOverride, MaterialProperty, OverrideKind, ValueSource,
};
pub use mesh::{Mesh, MeshAsset, MeshData, MeshError};
pub use model::{Model, ModelError, ModelNode, ModelPart, SkeletalClip};
pub use picking::{Ray, RayHit, cast_ray, pick, world_bounds};
pub use plugin::ModelPlugin;
pub use post_fx::{BloomPostFx, NprFill, NprPostFx};
pub use primitive::{CastShadow, Renderable3DPrimitive, Shape};
pub use renderable::Renderable3D;
pub use settings::{Settings3D, ToneMapping};
pub use skeleton::{
    AnimSet, BoneAttachment, ClipSettings, ModelPose, PosedModel, SkeletalAnimator, SkeletalEvent,
    SkeletalEventKind, SkinnedModel,
};
pub use tint::Tint;
pub use view::{View3D, facing};

/// For Modoki's own crates. Outside the stability promise.
#[doc(hidden)]
pub mod __private {
    pub use crate::custom_shader::UniformNumbers;
    pub use crate::environment::texels_of;
    pub use crate::picking::{DrawnMesh, for_each_mesh};
}
