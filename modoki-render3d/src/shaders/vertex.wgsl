// Places a mesh's vertices. Follows view.wgsl, instance.wgsl and material.wgsl.

// Matches `Vertex` in meshes.rs.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Both sets.
    @location(2) uvs: vec4f,
    // Zero if the mesh has none.
    @location(3) tangent: vec4f,
    @location(4) color: vec4f,
}

struct Varyings {
    // The outline pass tests against the depths that another pipeline wrote.
    @builtin(position) @invariant clip: vec4f,
    // Small near the eye, where differences between pixels need the precision.
    @location(0) from_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) local_position: vec3f,
    @location(6) @interpolate(flat, either) tint: vec4f,
    @location(7) @interpolate(flat, either) links: vec2u,
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Varyings {
    return placed(displaced(vertex), vertex.position, instance);
}

@vertex
fn place_skinned(vertex: Vertex, instance: Instance, @location(5) joints: vec4u, @location(6) weights: vec4f) -> Varyings {
    let rows = joint_rows(instance, joints.x) * weights.x + joint_rows(instance, joints.y) * weights.y
        + joint_rows(instance, joints.z) * weights.z + joint_rows(instance, joints.w) * weights.w;
    return placed(moved(displaced(vertex), rows), vertex.position, instance);
}

fn displaced(vertex: Vertex) -> Vertex {
    var lifted = vertex;
    if (FEATURES & DISPLACEMENT_MAP) != 0u {
        let height = textureSampleLevel(displacement_map, displacement_sampler, map_uv(vertex.uvs, 4u), 0.0).r;
        lifted.position += vertex.normal * (height * shared_material.displacement.x + shared_material.displacement.y);
    }
    return lifted;
}

fn moved(vertex: Vertex, rows: mat3x4f) -> Vertex {
    let normals = normal_rows(rows);
    return Vertex(
        vec4f(vertex.position, 1.0) * rows,
        unit(vec4f(vertex.normal, 0.0) * normals),
        vertex.uvs,
        vec4f(unit(vec4f(vertex.tangent.xyz, 0.0) * rows), vertex.tangent.w * normals[0].w),
        vertex.color,
    );
}

fn placed(vertex: Vertex, local_position: vec3f, instance: Instance) -> Varyings {
    let world = moved(vertex, mat3x4f(instance.row_x, instance.row_y, instance.row_z));
    return Varyings(
        view.clip_from_world * vec4f(world.position, 1.0),
        world.position - view.eye,
        world.normal,
        world.tangent,
        world.uvs,
        world.color,
        local_position,
        vec4f(linear_from_srgb(instance.tint.rgb), instance.tint.a),
        instance.links.xy,
    );
}
