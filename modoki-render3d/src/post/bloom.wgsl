// The steps of bloom: keep what is bright, blur it at ever smaller sizes, and add those up.

// Matches `BloomData` in bloom.rs. Each step reads only its own fields.
struct Bloom {
    // One texel of the target along the blur.
    stride: vec2f,
    taps: u32,
    threshold: f32,
    // For `first` and for `second`.
    weights: vec2f,
    padding: vec2f,
}

@group(0) @binding(4) var<uniform> bloom: Bloom;

fn bright_at(uv: vec2f) -> vec3f {
    let color = min(first_at(uv), BRIGHTEST);
    return color * smoothstep(0.0, 0.01, luminance(color) - bloom.threshold);
}

// Four taps, so that a spark of one pixel glows the same wherever it falls.
@fragment
fn keep_bright(pixel: Pixel) -> @location(0) vec4f {
    let step = bloom.stride * 0.25;
    let other = vec2f(step.x, -step.y);
    let sum = bright_at(pixel.uv - step) + bright_at(pixel.uv + step)
        + bright_at(pixel.uv - other) + bright_at(pixel.uv + other);
    return vec4f(sum * 0.25, 1.0);
}

// A Gaussian that ends at three deviations. Each tap falls between two texels, and so reads both.
@fragment
fn blur(pixel: Pixel) -> @location(0) vec4f {
    let deviation = f32(bloom.taps) * 2.0 / 3.0;
    var sum = vec4f(first_at(pixel.uv), 1.0);
    for (var tap = 0u; tap < bloom.taps; tap++) {
        let texels = f32(tap) * 2.0 + vec2f(1.0, 2.0);
        let weights = exp(-0.5 * texels * texels / (deviation * deviation));
        let weight = weights.x + weights.y;
        let offset = bloom.stride * (dot(texels, weights) / weight);
        sum += vec4f(first_at(pixel.uv - offset) + first_at(pixel.uv + offset), 2.0) * weight;
    }
    return vec4f(min(sum.rgb / sum.a, BRIGHTEST), 1.0);
}

@fragment
fn add(pixel: Pixel) -> @location(0) vec4f {
    let sum = first_at(pixel.uv) * bloom.weights.x + second_at(pixel.uv).rgb * bloom.weights.y;
    return vec4f(min(sum, BRIGHTEST), 1.0);
}
