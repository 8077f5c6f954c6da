// Reads the shadow atlas.

// Matches `ShadowData` in shadows.rs.
struct Shadow {
    clip_from_world: mat4x4f,
    // The light's part of the atlas, in texels: corner, then size.
    tile: vec4f,
    depth_bias: f32,
    normal_bias: f32,
    // In texels.
    radius: f32,
    // The share of the tile, at each edge, over which the shadow fades out.
    fade: f32,
}

const MAX_SHADOWS = 8;
const SHADOW_TAPS = 12;

@group(0) @binding(2) var<uniform> shadows: array<Shadow, MAX_SHADOWS>;
@group(0) @binding(3) var shadow_atlas: texture_depth_2d;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

// The share of a light that reaches a surface.
fn unshadowed(index: u32, position: vec3f, normal: vec3f) -> f32 {
    let shadow = shadows[index];
    let clip = shadow.clip_from_world * vec4f(position + normal * shadow.normal_bias, 1.0);
    if clip.w <= 0.0 {
        return 1.0;
    }
    let point = clip.xyz / clip.w;
    let inside = 1.0 - max(abs(point.x), abs(point.y));
    if inside <= 0.0 {
        return 1.0;
    }

    let texel = 1.0 / vec2f(textureDimensions(shadow_atlas));
    let center = shadow.tile.xy + (point.xy * vec2f(0.5, -0.5) + 0.5) * shadow.tile.zw;
    let first = shadow.tile.xy + 0.5;
    let last = shadow.tile.xy + shadow.tile.zw - 0.5;
    // What lies past the far plane is still behind every caster.
    let depth = min(point.z + shadow.depth_bias, 1.0);

    // A sunflower spiral fills the disc evenly. It is the same at every pixel, so nothing crawls.
    let golden_turn = mat2x2f(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
    var heading = vec2f(shadow.radius, 0.0);
    var lit = 0.0;
    for (var tap = 0; tap < SHADOW_TAPS; tap++) {
        let offset = heading * sqrt((f32(tap) + 0.5) / f32(SHADOW_TAPS));
        let uv = clamp(center + offset, first, last) * texel;
        lit += textureSampleCompareLevel(shadow_atlas, shadow_sampler, uv, depth);
        heading = golden_turn * heading;
    }
    let strength = saturate(inside / max(2.0 * shadow.fade, 1e-6));
    return mix(1.0, lit / f32(SHADOW_TAPS), strength);
}
