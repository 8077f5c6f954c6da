// Put in front of both shaders. Lengths are physical pixels, y down, and a rect is (min, max).
// Colours are sRGB-encoded, and leave the fragment stage premultiplied.

struct View {
    target_size: vec2f,
    origin: vec2f,
    position_scale: vec2f,
    shape_scale: f32,
    opacity: f32,
    clip_rect: vec4f,
    clip_radius: f32,
    // WebGL2 binds uniforms in multiples of 16 bytes.
    unused_a: f32,
    unused_b: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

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
fn clip_coverage(pixel: vec2f, rect: vec4f, radius: f32) -> f32 {
    if radius <= 0.0 {
        return 1.0;
    }
    return rounded_coverage(pixel, rect, radius);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}
