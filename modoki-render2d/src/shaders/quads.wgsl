// Panels, glyphs and images share one shader and carry their own clips, so a UI takes few draws.

const GLYPH = 1u;
const IMAGE = 2u;

struct Quad {
    // The part of `rect` that is inside the clip's bounds.
    @location(0) shown: vec4f,
    @location(1) rect: vec4f,
    @location(2) clip_rect: vec4f,
    // A panel's radius and border width, a glyph's texels, or an image's area.
    @location(3) detail: vec4f,
    @location(4) clip_radius: f32,
    @location(5) opacity: f32,
    @location(6) fill: vec4f,
    @location(7) border: vec4f,
    @location(8) kind: u32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) clip_rect: vec4f,
    @location(2) @interpolate(flat, either) detail: vec4f,
    @location(3) @interpolate(flat, either) clip_radius: f32,
    @location(4) @interpolate(flat, either) fill: vec4f,
    @location(5) @interpolate(flat, either) border: vec4f,
    @location(6) @interpolate(flat, either) kind: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, quad: Quad) -> Fragment {
    let fill = premultiply(quad.fill);
    let border = premultiply(quad.border);

    var out: Fragment;
    out.pixel = to_clip_space(mix(quad.shown.xy, quad.shown.zw, unit_corner(vertex)));
    out.rect = quad.rect;
    out.clip_rect = quad.clip_rect;
    out.detail = quad.detail;
    out.clip_radius = quad.clip_radius;
    out.fill = fill * quad.opacity;
    out.border = (border + fill * (1.0 - border.a)) * quad.opacity;
    out.kind = quad.kind;
    return out;
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    let pixel = in.pixel.xy;
    let size = in.rect.zw - in.rect.xy;
    let unit = (pixel - in.rect.xy) / size;
    var color: vec4f;
    if in.kind == GLYPH {
        color = in.fill * glyph_coverage(mix(in.detail.xy, in.detail.zw, unit));
    } else if in.kind == IMAGE {
        color = in.fill * image_color(in.detail, unit, size);
    } else {
        let radius = in.detail.x;
        let width = in.detail.y;
        let inner_rect = in.rect + vec4f(width, width, -width, -width);
        let outer = rounded_coverage(pixel, in.rect, radius);
        let inner = rounded_coverage(pixel, inner_rect, max(radius - width, 0.0));
        color = in.fill * inner + in.border * (outer - inner);
    }
    var coverage = view_coverage(pixel);
    if in.clip_radius > 0.0 {
        coverage = min(coverage, rounded_coverage(pixel, in.clip_rect, in.clip_radius));
    }
    return color * coverage;
}
