fn material(surface: Surface, uniforms: Uniforms) -> vec4f {
    var dull = surface;
    dull.color *= 0.5;
    dull.roughness = max(dull.roughness, dull.metalness) * dull.occlusion;
    dull.normal = unit(dull.normal + dull.mesh_normal + dull.to_eye);
    let picture = textureSample(color_map, color_sampler, surface.uv).rgb;
    let is_inside = length(surface.world_position - surface.local_position) < PI;
    let all = lit(dull) * 0.0 + surface.emissive + picture * uniforms.glow * uniforms.strength;
    return vec4f(select(vec3f(0.0), all, is_inside), surface.alpha);
}
