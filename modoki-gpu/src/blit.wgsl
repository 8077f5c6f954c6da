// Copies the frame to a window.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the target.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 2u), f32((index & 1u) * 2u));
    return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn copy(corner: Corner) -> @location(0) vec4f {
    return vec4f(textureSample(picture, nearest, corner.uv).rgb, 1.0);
}

// For a target that takes linear values and encodes them itself.
@fragment
fn decode(corner: Corner) -> @location(0) vec4f {
    let encoded = textureSample(picture, nearest, corner.uv).rgb;
    let curve = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, encoded / 12.92, encoded <= vec3f(0.04045)), 1.0);
}
