//! WGSL has no imports, so each shader is its files joined end to end.

pub(crate) const MESH: &str = concat!(
    include_str!("shaders/instance.wgsl"),
    include_str!("shaders/brdf.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/lights.wgsl"),
    include_str!("shaders/mesh.wgsl"),
);
pub(crate) const CASTER: &str =
    concat!(include_str!("shaders/instance.wgsl"), include_str!("shaders/caster.wgsl"));
pub(crate) const TONE_MAP: &str = include_str!("shaders/tone_map.wgsl");

#[cfg(test)]
mod tests {
    use modoki_gpu::testing::assert_fits_webgl2;

    use super::*;
    use crate::{lights, shadows};

    #[test]
    fn every_shader_fits_webgl2() {
        assert_fits_webgl2("mesh", MESH);
        assert_fits_webgl2("caster", CASTER);
        assert_fits_webgl2("tone map", TONE_MAP);
    }

    #[test]
    fn the_shaders_have_the_same_limits_as_the_renderer() {
        assert!(MESH.contains(&format!("const MAX_LIGHTS = {};", lights::MAX_LIGHTS)));
        assert!(MESH.contains(&format!("const MAX_SHADOWS = {};", shadows::MAX_SHADOWS)));
    }
}
