// A point of a mesh, as its material describes it. Directions are in world space, and colours are
// linear. Games' shaders read and change these fields, so their names stay.
struct Surface {
    color: vec3f,
    alpha: f32,
    normal: vec3f,
    roughness: f32,
    metalness: f32,
    emissive: vec3f,
    // The share of ambient and image-based light that arrives.
    occlusion: f32,
    // Irradiance from a light map.
    baked_light: vec3f,
    environment_intensity: f32,
    // From the floating origin, which lights are placed from too.
    position: vec3f,
    world_position: vec3f,
    // In the mesh, before skinning.
    local_position: vec3f,
    // The normal before any map has bent it.
    mesh_normal: vec3f,
    to_eye: vec3f,
    uv: vec2f,
    layers: u32,
    receives_shadows: bool,
}
