// Each shape fills the square from -1 to 1 of its own unit space.

const ELLIPSE = 1u;
const TRIANGLE = 2u;

struct Shape {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    @location(2) center: vec2f,
    @location(3) half_size: vec2f,
    @location(4) color: vec4f,
    @location(5) outline: u32,
    @location(6) cover: f32,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) center: vec2f,
    // The gradients of unit x and of unit y over the screen.
    @location(1) @interpolate(flat, either) gradients: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) outline: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, shape: Shape) -> Fragment {
    let pose = mat2x2f(shape.axes.xy, shape.axes.zw) * view.shape_scale;
    let x = pose[0] * shape.half_size.x;
    let y = pose[1] * shape.half_size.y;
    let area = x.x * y.y - x.y * y.x;

    var out: Fragment;
    if abs(area) < 1e-9 {
        out.pixel = vec4f(2.0, 2.0, 0.0, 1.0);
        return out;
    }
    out.center = view.origin + shape.position * view.position_scale + pose * shape.center;
    out.gradients = vec4f(y.y, -y.x, -x.y, x.x) / area;
    out.color = premultiply(shape.color) * view.opacity;
    out.color.a *= shape.cover;
    out.outline = shape.outline;

    // An antialiased edge reaches half a pixel past the shape.
    let reach = 1.0 + 0.5 * vec2f(length(out.gradients.xy), length(out.gradients.zw));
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
    var coverage = slabs.x * slabs.y;

    if in.outline == ELLIPSE {
        let radius = length(unit);
        let outward = select(vec2f(1.0, 0.0), unit / radius, radius > 1e-6);
        let slope = length(along_x * outward.x + along_y * outward.y);
        coverage = min(coverage, edge_coverage((radius - 1.0) / slope));
    } else if in.outline == TRIANGLE {
        let right = edge_coverage((2.0 * unit.x - unit.y - 1.0) / length(2.0 * along_x - along_y));
        let left = edge_coverage((-2.0 * unit.x - unit.y - 1.0) / length(2.0 * along_x + along_y));
        coverage = saturate(left + right - 1.0) * slabs.y;
    }
    return in.color * coverage * clip_coverage(in.pixel.xy, view.clip_rect, view.clip_radius);
}
