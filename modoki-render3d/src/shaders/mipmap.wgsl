// Draws a texture's level from the one before. An sRGB format decodes and encodes by itself, so
// the mean is that of light.

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn shrink(in: Corner) -> @location(0) vec4f {
    // One tap in each quarter of the pixel: on a texel for an even side, and between for an odd one.
    let quarter = 0.25 * vec2f(dpdx(in.uv.x), abs(dpdy(in.uv.y)));
    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let corner = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0;
        let texel = textureSampleLevel(larger, smooth_sampler, in.uv + corner * quarter, 0.0);
        // The colour of what is transparent would show as a fringe round a cut-out.
        let weight = texel.a + 1e-3;
        sum += vec4f(texel.rgb * weight, texel.a);
        weights += weight;
    }
    return vec4f(sum.rgb / weights, sum.a / 4.0);
}
