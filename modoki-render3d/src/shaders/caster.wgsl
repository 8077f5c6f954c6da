// Draws depth alone, as a light sees it. Follows instance.wgsl.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

@vertex
fn place(@location(0) position: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return clip_from_world * vec4f(place_point(instance, position), 1.0);
}
