// Shows the panorama wherever nothing was drawn. Follows panorama.wgsl and roughness.wgsl.

// Matches `BackgroundData` in background.rs.
struct Background {
    // Takes x and y of clip space, and 1, to a direction in the world.
    rays: mat3x3f,
    intensity: f32,
    blurriness: f32,
    skipped_levels: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> background: Background;
@group(0) @binding(1) var panorama: texture_2d<f32>;
@group(0) @binding(2) var specular: texture_cube<f32>;
@group(0) @binding(3) var smooth_sampler: sampler;

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// One triangle that covers the target, at the farthest depth.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Ray {
    let corner = vec2f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0);
    return Ray(vec4f(corner, 0.0, 1.0), background.rays * vec3f(corner, 1.0));
}

@fragment
fn show(ray: Ray) -> @location(0) vec4f {
    let direction = normalize(ray.direction);
    var color = textureSampleLevel(panorama, smooth_sampler, panorama_uv(direction), 0.0).rgb;
    if background.blurriness > 0.0 {
        let level = environment_level(background.blurriness);
        let own_level = max(level - background.skipped_levels, 0.0);
        let blurred = textureSampleLevel(specular, smooth_sampler, direction, own_level).rgb;
        // The panorama may be sharper than the cube, so a slight blur fades from one to the other.
        color = mix(color, blurred, saturate(level * 2.0));
    }
    return vec4f(min(color * background.intensity, vec3f(65504.0)), 1.0);
}
