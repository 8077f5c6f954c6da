// Smooths stairs by blurring along each edge, after Timothy Lottes's FXAA.

// Matches `FxaaData` in ink.rs.
struct Fxaa {
    relative_threshold: f32,
    least_threshold: f32,
    // In texels.
    span: f32,
    padding: f32,
}

@group(0) @binding(4) var<uniform> fxaa: Fxaa;

// Roughly as the eye will see it.
fn lightness(color: vec3f) -> f32 {
    return sqrt(saturate(luminance(color)));
}

// The square root of the colour, blended between texels. A blend in linear light would thin out dark
// lines on a light ground.
fn root_at(position: vec2f) -> vec3f {
    let last = vec2i(textureDimensions(first)) - 1;
    let share = fract(position - 0.5);
    var sum = vec3f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let side = vec2i(corner & 1, corner >> 1u);
        let color = textureLoad(first, clamp(vec2i(floor(position - 0.5)) + side, vec2i(0), last), 0).rgb;
        let weights = mix(1.0 - share, share, vec2f(side));
        sum += sqrt(min(color, BRIGHTEST)) * (weights.x * weights.y);
    }
    return sum;
}

@fragment
fn apply(pixel: Pixel) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(first));
    let own = textureLoad(first, vec2i(pixel.position.xy), 0).rgb;
    let corners = vec4f(
        lightness(first_at(pixel.uv + vec2f(-0.5, -0.5) * texel)),
        lightness(first_at(pixel.uv + vec2f(0.5, -0.5) * texel)),
        lightness(first_at(pixel.uv + vec2f(-0.5, 0.5) * texel)),
        lightness(first_at(pixel.uv + vec2f(0.5, 0.5) * texel)),
    );
    let darkest = min(lightness(own), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    let lightest = max(lightness(own), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    if lightest - darkest < max(fxaa.least_threshold, lightest * fxaa.relative_threshold) {
        return vec4f(own, 1.0);
    }

    // The nearer an edge is to level or upright, the longer its stairs.
    let along = vec2f(dot(corners, vec4f(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4f(1.0, -1.0, 1.0, -1.0)));
    let longer = max(abs(along.x), abs(along.y));
    let stair = min(longer / (min(abs(along.x), abs(along.y)) + 0.01), fxaa.span);
    let reach = along / max(longer, 1e-6) * stair;
    let middle = pixel.position.xy;
    let near = (root_at(middle - reach * 0.25) + root_at(middle + reach * 0.25)) * 0.5;
    let both = near * 0.5 + (root_at(middle - reach * 0.5) + root_at(middle + reach * 0.5)) * 0.25;
    // The longer blur may have run off the edge.
    let blurred = lightness(both * both);
    let root = select(both, near, blurred < darkest || blurred > lightest);
    return vec4f(root * root, 1.0);
}
