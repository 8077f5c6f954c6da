// Put in front of every shader. Lengths are physical pixels, y down, and a rect is (min, max).
// Colours are sRGB-encoded, and leave the fragment stage premultiplied.

struct View {
    target_size: vec2f,
    origin: vec2f,
    // Matrices, column by column: one for positions, and one for offsets from them.
    positions: vec4f,
    shapes: vec4f,
    // A radius of zero ends the clips.
    clip_rects: array<vec4f, 4>,
    clip_radii: vec4f,
    // WebGL2 binds uniforms in multiples of 16 bytes, so this is x alone.
    opacity: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;

fn to_matrix(columns: vec4f) -> mat2x2f {
    return mat2x2f(columns.xy, columns.zw);
}

// A corner of the unit square, for a strip of four vertices.
fn unit_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn to_clip_space(pixel: vec2f) -> vec4f {
    let unit = pixel / view.target_size;
    return vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0);
}

// The share of a pixel that is inside an edge, given its centre's distance outside that edge.
fn edge_coverage(outside: f32) -> f32 {
    return saturate(0.5 - outside);
}

fn rounded_coverage(pixel: vec2f, rect: vec4f, radius: f32) -> f32 {
    let past = max(rect.xy - pixel, pixel - rect.zw) + radius;
    return edge_coverage(length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius);
}

// Straight clip edges never get this far: they are cut from the geometry, or scissored.
fn view_coverage(pixel: vec2f) -> f32 {
    var coverage = 1.0;
    for (var index = 0; index < 4 && view.clip_radii[min(index, 3)] > 0.0; index++) {
        coverage = min(coverage, rounded_coverage(pixel, view.clip_rects[index], view.clip_radii[index]));
    }
    return coverage;
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn glyph_coverage(texel: vec2f) -> f32 {
    return textureSampleLevel(atlas, atlas_sampler, texel / vec2f(textureDimensions(atlas)), 0.0).r;
}

const WHOLE = vec4f(0.0, 0.0, 1.0, 1.0);

// The colour at `unit`, from 0 to 1, of the `area` of the image that is drawn `size` pixels large.
// It never reads outside that area, so neighbours in an atlas do not bleed. Mipmaps mix neighbours,
// and so serve whole images only.
fn image_color(area: vec4f, unit: vec2f, size: vec2f) -> vec4f {
    let texels = vec2f(textureDimensions(image));
    let inset = min(0.5 / texels, (area.zw - area.xy) / 2.0);
    // The nudge settles pixels that fall exactly between two texels.
    let uv = mix(area.xy, area.zw, unit) + 0.001 / texels;
    let shrink = texels / size;
    let is_whole = all(area == WHOLE);
    let level = select(0.0, 0.5 * log2(max(shrink.x * shrink.y, 1.0)), is_whole);
    let low = area.xy + inset;
    let high = area.zw - inset;
    // Mipmaps would show a slice's neighbours, so one that is drawn small takes four samples.
    let pixel = (area.zw - area.xy) / size;
    if !is_whole && all(pixel * texels > vec2f(2.0)) {
        var sum = vec4f(0.0);
        for (var corner = 0u; corner < 4u; corner++) {
            let at = uv + (unit_corner(corner) - 0.5) * pixel / 2.0;
            sum += textureSampleLevel(image, image_sampler, clamp(at, low, high), 0.0);
        }
        return sum / 4.0;
    }
    return textureSampleLevel(image, image_sampler, clamp(uv, low, high), level);
}
