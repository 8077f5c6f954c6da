// The level of a full specular cube that holds a roughness. prefilter.rs has the inverse.
fn environment_level(roughness: f32) -> f32 {
    return 5.0 * roughness * (2.0 - roughness);
}
