// Draws meshes in linear HDR, and describes them for outlines. Follows material.wgsl and lights.wgsl.

// Fainter pixels of a transparent mesh get no outline.
const FAINTEST_OUTLINED = 0.05;

@fragment
fn shade(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let color = tested_color(in, surface_of(in, is_front));
    let bounded = clamp(color.rgb, vec3f(0.0), vec3f(BRIGHTEST));
    return vec4f(fogged(bounded, in.from_eye), select(1.0, saturate(color.a), (FEATURES & TRANSPARENT) != 0u));
}

struct Outlines {
    @location(0) normal_and_depth: vec4f,
    // The colour of lines, and the share of its own colour that the surface keeps.
    @location(1) ink: vec4f,
}

@fragment
fn describe(in: Varyings, @builtin(front_facing) is_front: bool) -> Outlines {
    let surface = surface_of(in, is_front);
    let alpha = tested_color(in, surface).a;
    if (FEATURES & TRANSPARENT) != 0u && alpha < FAINTEST_OUTLINED {
        discard;
    }
    let ink = material_value(in, 4u);
    let preserve = select(ink.a, in.tint.a, (in.links.y & HAS_PRESERVE) != 0u);
    let glow = dot(surface.emissive, vec3f(0.2126, 0.7152, 0.0722)) * view.emissive_passthrough;
    return Outlines(
        vec4f(view.view_from_world * surface.normal, clamp(view_depth(in.from_eye), -BRIGHTEST, BRIGHTEST)),
        vec4f(select(ink.rgb, fogged(ink.rgb, in.from_eye), view.fogs_ink != 0u), saturate(max(preserve, glow))),
    );
}
