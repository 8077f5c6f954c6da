// The light of the Environment, in world space, for other shaders to call. Follows roughness.wgsl.

// Matches `LightData` in environment/mod.rs.
struct EnvironmentSettings {
    intensity: f32,
    skipped_levels: f32,
    padding: vec2f,
}

@group(1) @binding(0) var<uniform> environment_settings: EnvironmentSettings;
@group(1) @binding(1) var environment_specular: texture_cube<f32>;
@group(1) @binding(2) var environment_diffuse: texture_cube<f32>;
@group(1) @binding(3) var environment_sampler: sampler;

fn environment_irradiance(normal: vec3f) -> vec3f {
    let mean = textureSampleLevel(environment_diffuse, environment_sampler, normal, 0.0).rgb;
    return mean * (3.14159265 * environment_settings.intensity);
}

fn environment_radiance(direction: vec3f, roughness: f32) -> vec3f {
    let level = max(environment_level(roughness) - environment_settings.skipped_levels, 0.0);
    let mean = textureSampleLevel(environment_specular, environment_sampler, direction, level).rgb;
    return mean * environment_settings.intensity;
}
