// Reads the shadow atlas. Follows view.wgsl.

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
// Covers the rounding of depths, so that no bias is needed on a surface that faces the light.
const DEPTH_ROUNDING = 2e-6;

@group(0) @binding(3) var<uniform> shadows: array<Shadow, MAX_SHADOWS>;
@group(0) @binding(4) var shadow_atlas: texture_depth_2d;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;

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
    // A slanted surface is nearer to the light under some taps, and would shadow itself there.
    // So each tap follows the slope, and allows for the filter reading one texel further.
    let slope = depth_slope(shadow.clip_from_world, point, normal) * vec2f(2.0, -2.0) / shadow.tile.zw;
    let depth = point.z + shadow.depth_bias - abs(slope.x) - abs(slope.y) - DEPTH_ROUNDING;

    // A sunflower spiral fills the disc evenly. It is the same at every pixel, so nothing crawls.
    let golden_turn = mat2x2f(-0.73736888, 0.67549029, -0.67549029, -0.73736888);
    var heading = vec2f(shadow.radius, 0.0);
    var lit = 0.0;
    for (var tap = 0; tap < SHADOW_TAPS; tap++) {
        let offset = heading * sqrt((f32(tap) + 0.5) / f32(SHADOW_TAPS));
        let place = clamp(center + offset, first, last);
        // What lies past the far plane is still behind every caster.
        let tap_depth = min(depth + min(dot(place - center, slope), 0.0), 1.0);
        lit += textureSampleCompareLevel(shadow_atlas, shadow_sampler, place * texel, tap_depth);
        heading = golden_turn * heading;
    }
    let strength = saturate(inside / max(2.0 * shadow.fade, 1e-6));
    return mix(1.0, lit / f32(SHADOW_TAPS), strength);
}

// How the depth of a surface changes along x and y of the light's clip space, at `point` in it.
fn depth_slope(clip_from_world: mat4x4f, point: vec3f, normal: vec3f) -> vec2f {
    let tangent = cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(normal.x) > 0.7));
    let along = clip_from_world * vec4f(tangent, 0.0);
    let across = clip_from_world * vec4f(cross(normal, tangent), 0.0);
    let facing = unit(cross(along.xyz - point * along.w, across.xyz - point * across.w));
    return -facing.xy / select(facing.z, 1e-6, abs(facing.z) < 1e-6);
}
