// Draws depth alone, as a light sees it. Follows material.wgsl.

// Only alpha matters here.
fn lit(surface: Surface) -> vec3f {
    return vec3f(0.0);
}

// For materials that have holes.
@fragment
fn cut(in: Varyings, @builtin(front_facing) is_front: bool) {
    tested_color(in, surface_of(in, is_front));
}
