// Draws debug lines. Follows view.wgsl.

struct LinePoint {
    @builtin(position) @invariant clip: vec4f,
    @location(0) color: vec3f,
    @location(1) from_eye: vec3f,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) color: vec4f) -> LinePoint {
    var clip = view.clip_from_world * vec4f(position, 1.0);
    // A little nearer, so that a line on a surface wins. Depth falls with distance.
    clip.z = mix(clip.z + 2e-5, clip.z * 1.002, view.perspective);
    return LinePoint(clip, linear_from_srgb(color.rgb), position - view.eye);
}

@fragment
fn shade(in: LinePoint) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

struct LineOutlines {
    @location(0) normal_and_depth: vec4f,
    @location(1) ink: vec4f,
}

// In an ink drawing a line keeps its colour, and is outlined in it.
@fragment
fn describe(in: LinePoint) -> LineOutlines {
    let depth = clamp(view_depth(in.from_eye), -BRIGHTEST, BRIGHTEST);
    return LineOutlines(vec4f(0.0, 0.0, 1.0, depth), vec4f(in.color, 1.0));
}
