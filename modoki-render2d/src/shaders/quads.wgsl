// Panels and glyphs share one shader and carry their own clips, so a whole UI is one draw.

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;

const GLYPH = 1u;

struct Quad {
    // The part of `rect` that is inside the clip's bounds.
    @location(0) shown: vec4f,
    @location(1) rect: vec4f,
    @location(2) clip_rect: vec4f,
    // A panel's radius and border width, or a glyph's top left texel.
    @location(3) detail: vec2f,
    // The clip's radius, the opacity, and for a glyph the texels to a pixel.
    @location(4) scalars: vec3f,
    @location(5) fill: vec4f,
    @location(6) border: vec4f,
    @location(7) kind: u32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) clip_rect: vec4f,
    @location(2) @interpolate(flat, either) detail: vec2f,
    @location(3) @interpolate(flat, either) clip_radius: f32,
    @location(4) @interpolate(flat, either) texel_scale: f32,
    @location(5) @interpolate(flat, either) fill: vec4f,
    @location(6) @interpolate(flat, either) border: vec4f,
    @location(7) @interpolate(flat, either) kind: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, quad: Quad) -> Fragment {
    let fill = premultiply(quad.fill);
    let border = premultiply(quad.border);
    let opacity = quad.scalars.y;

    var out: Fragment;
    out.pixel = to_clip_space(mix(quad.shown.xy, quad.shown.zw, unit_corner(vertex)));
    out.rect = quad.rect;
    out.clip_rect = quad.clip_rect;
    out.detail = quad.detail;
    out.clip_radius = quad.scalars.x;
    out.texel_scale = quad.scalars.z;
    out.fill = fill * opacity;
    out.border = (border + fill * (1.0 - border.a)) * opacity;
    out.kind = quad.kind;
    return out;
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    let pixel = in.pixel.xy;
    var color: vec4f;
    if in.kind == GLYPH {
        let texel = in.detail + (pixel - in.rect.xy) * in.texel_scale;
        let uv = texel / vec2f(textureDimensions(atlas));
        color = in.fill * textureSampleLevel(atlas, atlas_sampler, uv, 0.0).r;
    } else {
        let radius = in.detail.x;
        let width = in.detail.y;
        let inner_rect = in.rect + vec4f(width, width, -width, -width);
        let outer = rounded_coverage(pixel, in.rect, radius);
        let inner = rounded_coverage(pixel, inner_rect, max(radius - width, 0.0));
        color = in.fill * inner + in.border * (outer - inner);
    }
    return color * clip_coverage(pixel, in.clip_rect, in.clip_radius);
}
