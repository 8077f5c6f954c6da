// Metallic-roughness reflection, as in three.js's standard material: Lambert diffuse, and GGX
// specular with height-correlated Smith visibility, Schlick's Fresnel term and multiple scattering.

// By roughness and the cosine of the angle of view, the scale and the bias that turn head-on
// reflectance into the light reflected from a whole white sky.
@group(0) @binding(6) var reflectance_table: texture_2d<f32>;
@group(0) @binding(7) var reflectance_sampler: sampler;

const DIELECTRIC_F0 = vec3f(0.04);

// What the sum over the lights needs of a surface.
struct Lobes {
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    // Specular reflectance, seen head on.
    f0: vec3f,
    roughness: f32,
    // From the table, for the eye.
    seen: vec2f,
}

fn lobes_of(surface: Surface) -> Lobes {
    let normal = unit(surface.normal);
    let roughness = clamp(surface.roughness, 0.0525, 1.0);
    return Lobes(
        normal,
        surface.to_eye,
        surface.color * (1.0 - surface.metalness),
        mix(DIELECTRIC_F0, surface.color, surface.metalness),
        roughness,
        scale_and_bias(roughness, saturate(dot(normal, surface.to_eye))),
    );
}

fn scale_and_bias(roughness: f32, cosine: f32) -> vec2f {
    return textureSampleLevel(reflectance_table, reflectance_sampler, vec2f(roughness, cosine), 0.0).xy;
}

fn mean_fresnel(f0: vec3f) -> vec3f {
    return f0 + (1.0 - f0) / 21.0;
}

// The radiance that reaches the eye for each unit of irradiance from one direction.
fn reflectance(lobes: Lobes, to_light: vec3f) -> vec3f {
    let halfway = unit(to_light + lobes.to_eye);
    let n_l = saturate(dot(lobes.normal, to_light));
    let n_v = saturate(dot(lobes.normal, lobes.to_eye));
    let n_h = saturate(dot(lobes.normal, halfway));
    let v_h = saturate(dot(lobes.to_eye, halfway));
    let alpha = lobes.roughness * lobes.roughness;
    let a2 = alpha * alpha;

    let spread = 1.0 - n_h * n_h + n_h * n_h * a2;
    let distribution = a2 / (PI * spread * spread);
    let masking = n_l * sqrt(mix(n_v * n_v, 1.0, a2)) + n_v * sqrt(mix(n_l * n_l, 1.0, a2));
    let visibility = 0.5 / max(masking, 1e-6);
    // The spherical Gaussian fit of (1 - v_h)^5.
    let fresnel = mix(lobes.f0, vec3f(1.0), exp2((-5.55473 * v_h - 6.98316) * v_h));

    // What one bounce loses, on the way in and on the way out, comes back after more.
    let shone = scale_and_bias(lobes.roughness, n_l);
    let lost = (1.0 - lobes.seen.x - lobes.seen.y) * (1.0 - shone.x - shone.y);
    let mean = mean_fresnel(lobes.f0);
    let once = (lobes.f0 * lobes.seen.x + lobes.seen.y) * (lobes.f0 * shone.x + shone.y);
    let again = once * mean * lost / (1.0 - lost * mean * mean + 1e-6);

    return n_l * (lobes.diffuse / PI + fresnel * (distribution * visibility) + again);
}

// The shares of an even sky that are reflected after one bounce, and after more.
fn sky_reflectance(f0: vec3f, seen: vec2f) -> mat2x3f {
    let once = f0 * seen.x + seen.y;
    let lost = 1.0 - seen.x - seen.y;
    let mean = mean_fresnel(f0);
    return mat2x3f(once, once * mean * lost / (1.0 - lost * mean));
}
