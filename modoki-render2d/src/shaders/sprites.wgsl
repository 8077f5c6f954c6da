// Shapes, images and glyphs. Each fills the square from -1 to 1 of its own unit space.
// `shade` draws any of them. The other two fragment stages give the same pixels for less work.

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
// In pixels. Up to this size, a triangle costs more than the pixels that it covers.
const SMALL = 4.0;

struct Instance {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    @location(2) offset: vec2f,
    // An image's area, or a glyph's texels.
    @location(3) area: vec4f,
    @location(4) color: u32,
    @location(5) kind: u32,
}

// What a small sprite costs follows the number of these, so they are packed.
struct Box {
    @builtin(position) pixel: vec4f,
    // The bits of the centre's x and y, the colour and the kind.
    @location(0) @interpolate(flat, either) packed: vec4u,
    // The gradients of unit x and of unit y over the screen.
    @location(1) @interpolate(flat, either) gradients: vec4f,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) packed: vec4u,
    @location(1) @interpolate(flat, either) gradients: vec4f,
    @location(2) @interpolate(flat, either) area: vec4f,
}

fn corner_of(vertex: u32, sprite: Instance) -> Box {
    let shapes = to_matrix(view.shapes);
    let x = shapes * sprite.axes.xy;
    let y = shapes * sprite.axes.zw;
    let extent = x.x * y.y - x.y * y.x;
    if abs(extent) < 1e-9 {
        return Box(vec4f(2.0, 2.0, 0.0, 1.0), vec4u(), vec4f());
    }
    let center = view.origin + to_matrix(view.positions) * sprite.position + shapes * sprite.offset;
    let gradients = vec4f(y.y, -y.x, -x.y, x.x) / extent;
    let half_size = vec2f(length(x), length(y));

    // Antialiasing would leave seams between tiles, and an upright edge has no stairs to hide.
    var kind = sprite.kind & ~ADDS;
    let slant = min(abs(x.x), abs(x.y)) + min(abs(y.x), abs(y.y));
    if kind == IMAGE && slant < 0.01 && min(half_size.x, half_size.y) >= 0.5 {
        kind = UPRIGHT_IMAGE;
    }
    // An antialiased edge reaches half a pixel past the shape.
    let is_antialiased = kind <= IMAGE;
    let reach = 1.0 + select(0.0, 0.5, is_antialiased) * half_size.yx / abs(extent);
    // Nothing shows beyond that edge, so one triangle of twice the size can stand in for the two.
    let is_small = is_antialiased && all(half_size * reach * 2.0 <= vec2f(SMALL));
    let corner = (select(unit_corner(vertex) * 2.0, unit_corner(min(vertex, 2u)) * 4.0, is_small) - 1.0) * reach;
    let packed = vec4u(bitcast<vec2u>(center), sprite.color, kind | (sprite.kind & ADDS));
    return Box(to_clip_space(center + x * corner.x + y * corner.y), packed, gradients);
}

@vertex
fn place_square(@builtin(vertex_index) vertex: u32, sprite: Instance) -> Box {
    return corner_of(vertex, sprite);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, sprite: Instance) -> Fragment {
    let box = corner_of(vertex, sprite);
    return Fragment(box.pixel, box.packed, box.gradients, sprite.area);
}

// One pixel of a sprite.
struct Spot {
    kind: u32,
    color: vec4f,
    unit: vec2f,
    // Its size in unit space.
    pixel: vec2f,
    // How much of it is between the box's edges, on each axis.
    slabs: vec2f,
}

fn spot_in(box: Box) -> Spot {
    var spot: Spot;
    spot.kind = box.packed.w & ~ADDS;
    let channels = vec4i((vec4u(box.packed.z) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
    spot.color = premultiply(vec4f(channels) * (1.0 / 255.0)) * view.opacity.x;
    // With no alpha, normal blending adds.
    spot.color.a *= f32((box.packed.w & ADDS) == 0u);
    let offset = box.pixel.xy - bitcast<vec2f>(box.packed.xy);
    spot.unit = vec2f(dot(box.gradients.xy, offset), dot(box.gradients.zw, offset));
    spot.pixel = vec2f(length(box.gradients.xy), length(box.gradients.zw));
    // Counting both edges of each axis makes a shape thinner than a pixel fade, not flicker.
    let slabs = saturate(0.5 + (1.0 - spot.unit) / spot.pixel) + saturate(0.5 + (1.0 + spot.unit) / spot.pixel) - 1.0;
    spot.slabs = select(slabs, vec2f(1.0), spot.kind == UPRIGHT_IMAGE);
    return spot;
}

// For squares under no rounded clip.
@fragment
fn shade_square(in: Box) -> @location(0) vec4f {
    let spot = spot_in(in);
    return spot.color * (spot.slabs.x * spot.slabs.y);
}

// For whole images under no rounded clip.
@fragment
fn shade_whole_image(in: Fragment) -> @location(0) vec4f {
    let spot = spot_in(Box(in.pixel, in.packed, in.gradients));
    let color = spot.color * image_color(WHOLE, spot.unit * 0.5 + 0.5, 2.0 / spot.pixel);
    return color * (spot.slabs.x * spot.slabs.y);
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    let spot = spot_in(Box(in.pixel, in.packed, in.gradients));
    let along_x = in.gradients.xy;
    let along_y = in.gradients.zw;
    let unit = spot.unit;
    var coverage = spot.slabs.x * spot.slabs.y;
    var color = spot.color;

    if spot.kind == ELLIPSE {
        let radius = length(unit);
        let outward = select(vec2f(1.0, 0.0), unit / radius, radius > 1e-6);
        let slope = length(along_x * outward.x + along_y * outward.y);
        coverage = min(coverage, edge_coverage((radius - 1.0) / slope));
    } else if spot.kind == SOFT_DOT {
        coverage = 1.0 - smoothstep(0.0, 1.0, length(unit));
    } else if spot.kind == RIBBON {
        coverage = 1.0 - smoothstep(0.0, 1.0, abs(unit.y));
    } else if spot.kind == TRIANGLE {
        let right = edge_coverage((2.0 * unit.x - unit.y - 1.0) / length(2.0 * along_x - along_y));
        let left = edge_coverage((-2.0 * unit.x - unit.y - 1.0) / length(2.0 * along_x + along_y));
        coverage = saturate(left + right - 1.0) * spot.slabs.y;
    } else if spot.kind == IMAGE || spot.kind == UPRIGHT_IMAGE {
        color *= image_color(in.area, unit * 0.5 + 0.5, 2.0 / spot.pixel);
    } else if spot.kind == GLYPH || spot.kind == BLURRED_GLYPH {
        coverage = glyph_coverage(mix(in.area.xy, in.area.zw, unit * 0.5 + 0.5));
        // A bitmap that is stretched gets back an edge of about one pixel.
        let stretch = 2.0 / spot.pixel / (in.area.zw - in.area.xy);
        let contrast = select(1.0, max(min(stretch.x, stretch.y), 1.0), spot.kind == GLYPH);
        coverage = saturate((coverage - 0.5) * contrast + 0.5);
    }
    return color * coverage * view_coverage(in.pixel.xy);
}
