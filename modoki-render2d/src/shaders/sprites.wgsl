// Shapes, images and glyphs. Each fills the square from -1 to 1 of its own unit space.

const ELLIPSE = 1u;
const TRIANGLE = 2u;
const IMAGE = 3u;
const GLYPH = 4u;
const BLURRED_GLYPH = 5u;
const SOFT_DOT = 6u;
const RIBBON = 7u;
// Only the vertex stage gives this kind.
const UPRIGHT_IMAGE = 8u;
const ADDS = 256u;

struct Instance {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    @location(2) offset: vec2f,
    // An image's area, or a glyph's texels.
    @location(3) area: vec4f,
    @location(4) color: vec4f,
    @location(5) kind: u32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) center: vec2f,
    // The gradients of unit x and of unit y over the screen.
    @location(1) @interpolate(flat, either) gradients: vec4f,
    @location(2) @interpolate(flat, either) area: vec4f,
    @location(3) @interpolate(flat, either) color: vec4f,
    @location(4) @interpolate(flat, either) kind: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, sprite: Instance) -> Fragment {
    let shapes = to_matrix(view.shapes);
    let x = shapes * sprite.axes.xy;
    let y = shapes * sprite.axes.zw;
    let extent = x.x * y.y - x.y * y.x;

    var out: Fragment;
    if abs(extent) < 1e-9 {
        out.pixel = vec4f(2.0, 2.0, 0.0, 1.0);
        return out;
    }
    out.center = view.origin + to_matrix(view.positions) * sprite.position + shapes * sprite.offset;
    out.gradients = vec4f(y.y, -y.x, -x.y, x.x) / extent;
    out.area = sprite.area;
    out.color = premultiply(sprite.color) * view.opacity.x;
    // With no alpha, normal blending adds.
    out.color.a *= f32((sprite.kind & ADDS) == 0u);
    out.kind = sprite.kind & ~ADDS;

    // Antialiasing would leave seams between tiles, and an upright edge has no stairs to hide.
    let slant = min(abs(x.x), abs(x.y)) + min(abs(y.x), abs(y.y));
    if out.kind == IMAGE && slant < 0.01 && min(length(x), length(y)) >= 0.5 {
        out.kind = UPRIGHT_IMAGE;
    }
    // An antialiased edge reaches half a pixel past the shape.
    let fringe = select(0.5, 0.0, out.kind > IMAGE);
    let reach = 1.0 + fringe * vec2f(length(out.gradients.xy), length(out.gradients.zw));
    let corner = (unit_corner(vertex) * 2.0 - 1.0) * reach;
    out.pixel = to_clip_space(out.center + x * corner.x + y * corner.y);
    return out;
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    let along_x = in.gradients.xy;
    let along_y = in.gradients.zw;
    let offset = in.pixel.xy - in.center;
    let unit = vec2f(dot(along_x, offset), dot(along_y, offset));

    // Counting both edges of each axis makes a shape thinner than a pixel fade, not flicker.
    let pixel = vec2f(length(along_x), length(along_y));
    let slabs = saturate(0.5 + (1.0 - unit) / pixel) + saturate(0.5 + (1.0 + unit) / pixel) - 1.0;
    var coverage = select(slabs.x * slabs.y, 1.0, in.kind == UPRIGHT_IMAGE);
    var color = in.color;

    if in.kind == ELLIPSE {
        let radius = length(unit);
        let outward = select(vec2f(1.0, 0.0), unit / radius, radius > 1e-6);
        let slope = length(along_x * outward.x + along_y * outward.y);
        coverage = min(coverage, edge_coverage((radius - 1.0) / slope));
    } else if in.kind == SOFT_DOT {
        coverage = 1.0 - smoothstep(0.0, 1.0, length(unit));
    } else if in.kind == RIBBON {
        coverage = 1.0 - smoothstep(0.0, 1.0, abs(unit.y));
    } else if in.kind == TRIANGLE {
        let right = edge_coverage((2.0 * unit.x - unit.y - 1.0) / length(2.0 * along_x - along_y));
        let left = edge_coverage((-2.0 * unit.x - unit.y - 1.0) / length(2.0 * along_x + along_y));
        coverage = saturate(left + right - 1.0) * slabs.y;
    } else if in.kind == IMAGE || in.kind == UPRIGHT_IMAGE {
        color *= image_color(in.area, unit * 0.5 + 0.5, 2.0 / pixel);
    } else if in.kind == GLYPH || in.kind == BLURRED_GLYPH {
        coverage = glyph_coverage(mix(in.area.xy, in.area.zw, unit * 0.5 + 0.5));
        // A bitmap that is stretched gets back an edge of about one pixel.
        let stretch = 2.0 / pixel / (in.area.zw - in.area.xy);
        let contrast = select(1.0, max(min(stretch.x, stretch.y), 1.0), in.kind == GLYPH);
        coverage = saturate((coverage - 0.5) * contrast + 0.5);
    }
    return color * coverage * view_coverage(in.pixel.xy);
}
