// Sums the lights on a surface. Follows brdf.wgsl and shadow.wgsl.

const AMBIENT = 0u;
const DIRECTIONAL = 1u;
// A point light is a spot light whose cone takes in everything.
const LOCAL = 2u;

const MAX_LIGHTS = 80;

// Matches `LightData` in lights.rs.
struct Light {
    position: vec3f,
    // Zero if the range has no limit.
    inverse_range: f32,
    direction: vec3f,
    kind: u32,
    // Linear colour times intensity.
    color: vec3f,
    layers: u32,
    // The cone's edge is at 0 and its core at 1 of: cosine * cone_scale + cone_offset.
    cone_scale: f32,
    cone_offset: f32,
    // An index into `shadows`; anything past the end means none.
    shadow: u32,
    padding: u32,
}

@group(0) @binding(1) var<uniform> lights: array<Light, MAX_LIGHTS>;

fn shade(surface: Surface, light_count: u32, layers: u32, receives_shadows: bool) -> vec3f {
    var radiance = vec3f(0.0);
    for (var index = 0u; index < light_count; index++) {
        let light = lights[index];
        if (light.layers & layers) == 0u {
            continue;
        }
        if light.kind == AMBIENT {
            radiance += light.color * surface.diffuse / PI;
            continue;
        }

        var to_light = -light.direction;
        var strength = 1.0;
        if light.kind == LOCAL {
            let offset = light.position - surface.position;
            to_light = unit(offset);
            let cone = dot(-to_light, light.direction) * light.cone_scale + light.cone_offset;
            strength = falloff(dot(offset, offset), light.inverse_range) * smoothstep(0.0, 1.0, cone);
        }
        if strength <= 0.0 || dot(surface.normal, to_light) <= 0.0 {
            continue;
        }
        if receives_shadows && light.shadow < u32(MAX_SHADOWS) {
            strength *= unshadowed(light.shadow, surface.position, surface.normal);
        }
        radiance += light.color * strength * reflectance(surface, to_light);
    }
    return radiance;
}

// The inverse square law, eased to zero at the range and capped within 10 cm.
fn falloff(distance_squared: f32, inverse_range: f32) -> f32 {
    let reach = distance_squared * inverse_range * inverse_range;
    let window = saturate(1.0 - reach * reach);
    return window * window / max(distance_squared, 0.01);
}
