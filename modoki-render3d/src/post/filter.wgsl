// Put in front of each shader that makes a picture from others. Binding 4 is for its settings.

@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
@group(0) @binding(2) var third: texture_2d<f32>;
@group(0) @binding(3) var smooth_sampler: sampler;

// The largest finite value of a 16-bit target.
const BRIGHTEST = vec3f(65504.0);

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Pixel {
    let uv = vec2f(f32(index & 1u) * 2.0, f32(index & 2u));
    return Pixel(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn first_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(first, smooth_sampler, uv, 0.0).rgb;
}

fn second_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(second, smooth_sampler, uv, 0.0);
}

// With the weights of Rec. 709.
fn luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}
