// One drawn copy of a mesh. Matches `Instance` in batch.rs.
struct Instance {
    // The rows of the matrix from the mesh to the world, less the floating origin.
    @location(2) row_x: vec4f,
    @location(3) row_y: vec4f,
    @location(4) row_z: vec4f,
    // An sRGB colour; alpha is 1 if shadows fall on it.
    @location(5) color: vec4f,
    @location(6) layers: u32,
}

fn place_point(instance: Instance, point: vec3f) -> vec3f {
    return vec4f(point, 1.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
}

// Uses the cofactor matrix: it is the inverse transpose but for a factor, and still exists when
// the mesh is squashed flat.
fn place_normal(instance: Instance, normal: vec3f) -> vec3f {
    // Products of very small or very large scales would leave the range of f32.
    let largest = max(abs(instance.row_x.xyz), max(abs(instance.row_y.xyz), abs(instance.row_z.xyz)));
    let shrink = 1.0 / max(max(largest.x, largest.y), max(largest.z, 1e-30));
    let x = instance.row_x.xyz * shrink;
    let y = instance.row_y.xyz * shrink;
    let z = instance.row_z.xyz * shrink;
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let mirrored = dot(x, cofactors[0]) < 0.0;
    return unit(normal * cofactors) * select(1.0, -1.0, mirrored);
}

// Like `normalize`, but zero stays zero.
fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}
