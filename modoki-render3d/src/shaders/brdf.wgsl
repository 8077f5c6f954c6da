// Metallic-roughness reflection: Lambert diffuse, and GGX specular with height-correlated Smith
// visibility and Schlick's Fresnel term.

const PI = 3.14159265;

struct Surface {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    // Specular reflectance, seen head on.
    f0: vec3f,
    // The fourth power of perceptual roughness.
    alpha_squared: f32,
}

// The radiance that reaches the eye for each unit of irradiance from one direction.
fn reflectance(surface: Surface, to_light: vec3f) -> vec3f {
    let halfway = unit(to_light + surface.to_eye);
    let n_l = saturate(dot(surface.normal, to_light));
    let n_v = saturate(dot(surface.normal, surface.to_eye));
    let n_h = saturate(dot(surface.normal, halfway));
    let v_h = saturate(dot(surface.to_eye, halfway));
    let a2 = surface.alpha_squared;

    let spread = 1.0 + n_h * n_h * (a2 - 1.0);
    let distribution = a2 / (PI * spread * spread);
    let masking = n_l * sqrt(mix(n_v * n_v, 1.0, a2)) + n_v * sqrt(mix(n_l * n_l, 1.0, a2));
    let visibility = 0.5 / max(masking, 1e-6);
    // The spherical Gaussian fit of (1 - v_h)^5.
    let fresnel = mix(surface.f0, vec3f(1.0), exp2((-5.55473 * v_h - 6.98316) * v_h));

    return n_l * (surface.diffuse / PI + fresnel * (distribution * visibility));
}
