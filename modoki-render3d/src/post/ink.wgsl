// Lines along edges, over a fill. `first` is the lit picture, `second` has view normals and
// depth, and `third` each material's line colour and the share of its lit colour that it keeps.

// Matches `InkData` in ink.rs.
struct Ink {
    background: vec3f,
    fill: u32,
    // For depth, normals and luminance.
    thresholds: vec3f,
    thickness: f32,
    strength: f32,
    gamma: f32,
    lift: f32,
    far: f32,
}

const FILL_FLAT = 1u;
const FILL_COLOR = 2u;

@group(0) @binding(4) var<uniform> ink: Ink;

fn texel_or_edge(at: vec2i) -> vec4f {
    let surface = textureLoad(second, clamp(at, vec2i(0), vec2i(textureDimensions(second)) - 1), 0);
    return select(vec4f(0.0, 0.0, 0.0, ink.far), surface, dot(surface.xyz, surface.xyz) >= 0.25);
}

// The normal and the depth. The background must get its depth before texels are blended.
fn surface_at(position: vec2f) -> vec4f {
    let corner = vec2i(floor(position));
    if fract(ink.thickness) == 0.0 {
        return texel_or_edge(corner);
    }
    let share = fract(position);
    return mix(
        mix(texel_or_edge(corner), texel_or_edge(corner + vec2i(1, 0)), share.x),
        mix(texel_or_edge(corner + vec2i(0, 1)), texel_or_edge(corner + 1), share.x),
        share.y,
    );
}

// The size of a step between three depths in a row, and 0 if they are on one plane. Across a plane,
// depth changes evenly for an orthographic camera, and its inverse does in perspective.
fn depth_step(before: f32, here: f32, after: f32) -> f32 {
    let even = vec2f(here, before * after / max(here, 1e-6));
    let off = abs(before + after - 2.0 * even);
    return min(off.x, off.y);
}

@fragment
fn apply(pixel: Pixel) -> @location(0) vec4f {
    let texel = vec2i(pixel.position.xy);
    let lit = textureLoad(first, texel, 0).rgb;
    if length(textureLoad(second, texel, 0).xyz) < 0.5 {
        return vec4f(select(ink.background, lit, ink.fill == FILL_COLOR), 1.0);
    }

    // Sobel's operator, across and down.
    let size = vec2f(textureDimensions(first));
    var surface_across = vec4f(0.0);
    var surface_down = vec4f(0.0);
    var light = vec2f(0.0);
    var depths: array<f32, 9>;
    for (var index = 0; index < 9; index++) {
        let tap = vec2f(vec2i(index % 3, index / 3) - 1);
        let weight = tap * (2.0 - abs(tap.yx));
        let position = vec2f(texel) + tap * ink.thickness;
        let surface = surface_at(position);
        depths[index] = surface.w;
        surface_across += surface * weight.x;
        surface_down += surface * weight.y;
        light += luminance(first_at((position + 0.5) / size)) * weight;
    }
    let slope = sqrt(surface_across * surface_across + surface_down * surface_down);
    // A floor recedes ever faster towards the horizon, and that is no edge. The gradient of a real
    // step is under five times its size, so it is left as it is.
    var jump = 0.0;
    for (var index = 0; index < 4; index++) {
        jump = max(jump, depth_step(depths[index], depths[4], depths[8 - index]));
    }
    // Taps beyond the picture repeat its border, which would pass for a step.
    let margin = min(vec2f(texel), size - 1.0 - vec2f(texel));
    jump *= step(ink.thickness, min(margin.x, margin.y));
    let slopes = vec3f(min(slope.w, 5.0 * jump), max(slope.x, max(slope.y, slope.z)), length(light));
    let edges = smoothstep(ink.thresholds, ink.thresholds * 2.0, slopes);
    let edge = max(edges.x, max(edges.y, edges.z));

    let material = textureLoad(third, texel, 0);
    let grey = pow(clamp(luminance(lit), 1e-12, 1.0), ink.gamma);
    let plain = select(mix(grey, 1.0, ink.lift), 1.0, ink.fill == FILL_FLAT);
    let fill = mix(vec3f(plain), lit, select(saturate(material.a), 1.0, ink.fill == FILL_COLOR));
    return vec4f(mix(fill, material.rgb, edge * ink.strength), 1.0);
}
