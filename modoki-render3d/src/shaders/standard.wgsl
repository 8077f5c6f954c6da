// The material when a game's shader does not take its place.
fn material_color(in: Varyings, surface: Surface) -> vec4f {
    if (FEATURES & UNLIT) != 0u {
        return vec4f(surface.color, surface.alpha);
    }
    return vec4f(lit(surface), surface.alpha);
}
