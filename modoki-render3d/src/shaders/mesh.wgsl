// Draws lit meshes in linear HDR. Follows instance.wgsl and lights.wgsl.

// Matches `ViewData` in scene_pass.rs.
struct View {
    clip_from_world: mat4x4f,
    // The eye's position with w = 1 or, for parallel rays, the direction to it with w = 0.
    eye: vec4f,
    view_from_world: mat3x3f,
    light_count: u32,
    roughness: f32,
    metalness: f32,
    padding: u32,
}

@group(0) @binding(0) var<uniform> view: View;

// The largest finite value of the 16-bit target.
const BRIGHTEST = 65504.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) layers: u32,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f, instance: Instance) -> Varyings {
    let world = place_point(instance, position);
    return Varyings(
        view.clip_from_world * vec4f(world, 1.0),
        world,
        place_normal(instance, normal),
        vec4f(linear_from_srgb(instance.color.rgb), instance.color.a),
        instance.layers,
    );
}

@fragment
fn light(in: Varyings) -> @location(0) vec4f {
    let normal = unit(in.normal);

    // Where the normal turns fast across a pixel, a sharp highlight would sparkle.
    let seen = view.view_from_world * normal;
    let turn = max(abs(dpdx(seen)), abs(dpdy(seen)));
    let roughness = min(view.roughness + max(turn.x, max(turn.y, turn.z)), 1.0);
    let alpha = roughness * roughness;

    let surface = Surface(
        in.position,
        normal,
        unit(view.eye.xyz - in.position * view.eye.w),
        in.color.rgb * (1.0 - view.metalness),
        mix(vec3f(0.04), in.color.rgb, view.metalness),
        alpha * alpha,
    );
    let radiance = shade(surface, view.light_count, in.layers, in.color.a > 0.5);
    return vec4f(clamp(radiance, vec3f(0.0), vec3f(BRIGHTEST)), 1.0);
}

fn linear_from_srgb(encoded: vec3f) -> vec3f {
    let curve = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return select(curve, encoded / 12.92, encoded <= vec3f(0.04045));
}
