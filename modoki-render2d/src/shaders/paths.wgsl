// Tessellated paths. Their edges fade over a strip of triangles that is kept one pixel wide.

struct Instance {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    @location(2) fill: vec4f,
    @location(3) stroke: vec4f,
}

struct Vertex {
    @location(4) position: vec2f,
    // In pixels, but in the directions of the path's own space.
    @location(5) shift: vec2f,
    // How much of the fill's colour it has, and how much of the stroke's.
    @location(6) inks: vec2f,
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn place(path: Instance, vertex: Vertex) -> Fragment {
    let pose = to_matrix(view.shapes) * to_matrix(path.axes);
    let x = pose[0];
    let y = pose[1];
    let across = (vec2f(y.y, -y.x) * vertex.shift.x + vec2f(-x.y, x.x) * vertex.shift.y)
        * sign(x.x * y.y - x.y * y.x);
    let shift = across / max(length(across), 1e-20) * length(vertex.shift);
    let origin = view.origin + to_matrix(view.positions) * path.position;
    let color = premultiply(path.fill) * vertex.inks.x + premultiply(path.stroke) * vertex.inks.y;
    return Fragment(to_clip_space(origin + pose * vertex.position + shift), color * view.opacity.x);
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    return in.color * view_coverage(in.pixel.xy);
}
