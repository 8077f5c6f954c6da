// Sums the lights on a surface. Follows surface.wgsl, brdf.wgsl, shadow.wgsl and the environment.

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

@group(0) @binding(2) var<uniform> lights: array<Light, MAX_LIGHTS>;

// The radiance that a surface sends to the eye. Games' shaders call this, so its name stays.
fn lit(surface: Surface) -> vec3f {
    let lobes = lobes_of(surface);
    var ambient = surface.baked_light;
    var radiance = surface.emissive + environment_light(surface, lobes);
    for (var index = 0u; index < view.light_count; index++) {
        let light = lights[index];
        if (light.layers & surface.layers) == 0u {
            continue;
        }
        if light.kind == AMBIENT {
            ambient += light.color;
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
        if strength <= 0.0 || dot(lobes.normal, to_light) <= 0.0 {
            continue;
        }
        if surface.receives_shadows && light.shadow < u32(MAX_SHADOWS) {
            strength *= unshadowed(light.shadow, surface.position, surface.mesh_normal);
        }
        radiance += light.color * strength * reflectance(lobes, to_light);
    }
    return radiance + ambient * lobes.diffuse * (surface.occlusion / PI);
}

fn environment_light(surface: Surface, lobes: Lobes) -> vec3f {
    // A rough lobe leans towards the normal, and so takes no light from behind the surface.
    let alpha = lobes.roughness * lobes.roughness;
    let direction = unit(mix(reflect(-lobes.to_eye, lobes.normal), lobes.normal, alpha * alpha));
    let mirrored = environment_radiance(direction, lobes.roughness);
    let sky = environment_irradiance(lobes.normal) / PI;

    let coat = sky_reflectance(DIELECTRIC_F0, lobes.seen);
    let shares = coat * (1.0 - surface.metalness) + sky_reflectance(surface.color, lobes.seen) * surface.metalness;
    let diffuse = lobes.diffuse * (1.0 - coat[0] - coat[1]) * sky;

    // Lagarde's occlusion of the specular lobe.
    let open = max(saturate(dot(lobes.normal, lobes.to_eye)) + surface.occlusion, 1e-6);
    let unoccluded = saturate(pow(open, exp2(-16.0 * lobes.roughness - 1.0)) - 1.0 + surface.occlusion);
    let specular = (shares[0] * mirrored + shares[1] * sky) * unoccluded;
    return (diffuse * surface.occlusion + specular) * surface.environment_intensity;
}

// The inverse square law, eased to zero at the range and capped within 10 cm.
fn falloff(distance_squared: f32, inverse_range: f32) -> f32 {
    let reach = distance_squared * inverse_range * inverse_range;
    let window = saturate(1.0 - reach * reach);
    return window * window / max(distance_squared, 0.01);
}
