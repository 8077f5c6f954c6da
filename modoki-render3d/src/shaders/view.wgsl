// What every pass over the meshes knows of its point of view. Positions are from the floating origin.

// Matches `ViewData` in view_data.rs.
struct View {
    clip_from_world: mat4x4f,
    view_from_world: mat3x3f,
    eye: vec3f,
    // 1 if rays leave the eye, and 0 if they are parallel.
    perspective: f32,
    origin: vec3f,
    light_count: u32,
    fog_color: vec3f,
    fog_mode: u32,
    // Where linear fog begins and how deep it is, or the density and the height.
    fog_shape: vec2f,
    emissive_passthrough: f32,
    fogs_ink: u32,
}

@group(0) @binding(0) var<uniform> view: View;

const PI = 3.14159265;
// The largest finite value of a 16-bit target.
const BRIGHTEST = 65504.0;

const FOG_LINEAR = 1u;
const FOG_EXPONENTIAL = 2u;
const FOG_HEIGHT = 3u;

fn direction_to_eye(from_eye: vec3f) -> vec3f {
    let backwards = vec3f(0.0, 0.0, 1.0) * view.view_from_world;
    return unit(mix(backwards, -from_eye, view.perspective));
}

fn view_depth(from_eye: vec3f) -> f32 {
    return -(view.view_from_world * from_eye).z;
}

fn fogged(color: vec3f, from_eye: vec3f) -> vec3f {
    let depth = view_depth(from_eye);
    var share = 0.0;
    if view.fog_mode == FOG_LINEAR {
        share = smoothstep(0.0, 1.0, (depth - view.fog_shape.x) / view.fog_shape.y);
    } else if view.fog_mode >= FOG_EXPONENTIAL {
        let below = max(view.fog_shape.y - view.eye.y - from_eye.y, 0.0);
        let thickness = view.fog_shape.x * depth * select(1.0, below, view.fog_mode == FOG_HEIGHT);
        share = 1.0 - exp(-min(thickness * thickness, 100.0));
    }
    return mix(color, view.fog_color, share);
}

// Like `normalize`, but zero stays zero.
fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn linear_from_srgb(encoded: vec3f) -> vec3f {
    let curve = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return select(curve, encoded / 12.92, encoded <= vec3f(0.04045));
}
