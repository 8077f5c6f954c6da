//! WGSL has no imports, so each shader is its files joined end to end.

use crate::environment;
use crate::materials::Features;

/// Declares group 0 of the scene pass but for the heap, and `lit`. It needs the environment's.
pub(crate) const LIGHTING: &str = concat!(
    include_str!("shaders/brdf.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/lights.wgsl"),
);
/// What [`LIGHTING`] builds on.
pub(crate) const VIEW: &str =
    concat!(include_str!("shaders/view.wgsl"), include_str!("shaders/surface.wgsl"));
const MATERIAL: &str = concat!(
    include_str!("shaders/instance.wgsl"),
    include_str!("shaders/vertex.wgsl"),
    include_str!("shaders/material.wgsl"),
);
pub(crate) const STANDARD: &str = include_str!("shaders/standard.wgsl");
pub(crate) const LINES: &str =
    concat!(include_str!("shaders/view.wgsl"), include_str!("shaders/lines.wgsl"));
pub(crate) const MIPMAP: &str = include_str!("shaders/mipmap.wgsl");

/// Who sees a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Viewer {
    Camera,
    Light,
}

/// A whole shader for meshes. It ends with `material`, which defines `material_color`.
pub(crate) fn mesh(viewer: Viewer, features: Features, material: &str) -> String {
    let features = format!("const FEATURES = {}u;\n", features.bits());
    let ending: &[&str] = match viewer {
        Viewer::Camera => &[environment::WGSL, LIGHTING, include_str!("shaders/mesh.wgsl")],
        Viewer::Light => &[include_str!("shaders/caster.wgsl")],
    };
    [&[&features, VIEW, MATERIAL], ending, &[material]].concat().concat()
}

#[cfg(test)]
mod tests {
    use modoki_gpu::testing::assert_fits_webgl2;

    use super::*;
    use crate::{instances, lights, materials, shadows};

    #[test]
    fn every_shader_fits_webgl2() {
        for features in [Features::NONE, Features::ALL] {
            assert_fits_webgl2("mesh", &mesh(Viewer::Camera, features, STANDARD));
            assert_fits_webgl2("caster", &mesh(Viewer::Light, features, STANDARD));
        }
        assert_fits_webgl2("lines", LINES);
        assert_fits_webgl2("mipmap", MIPMAP);
    }

    #[test]
    fn the_shaders_have_the_same_limits_as_the_renderer() {
        assert!(LIGHTING.contains(&format!("const MAX_LIGHTS = {};", lights::MAX_LIGHTS)));
        assert!(LIGHTING.contains(&format!("const MAX_SHADOWS = {};", shadows::MAX_SHADOWS)));
        assert!(MATERIAL.contains(&format!("const HEAP_WIDTH = {}u;", instances::Heap::WIDTH)));
        assert!(MATERIAL.contains(&format!("array<vec4f, {}>", materials::MOST_VALUES)));
    }
}
