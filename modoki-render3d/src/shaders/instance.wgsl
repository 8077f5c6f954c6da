// One drawn copy of a mesh. Matches `Instance` in instances/batch.rs.
struct Instance {
    // The rows of the matrix from the mesh to the world, less the floating origin.
    @location(8) row_x: vec4f,
    @location(9) row_y: vec4f,
    @location(10) row_z: vec4f,
    // An sRGB colour, and the share of it that an ink drawing keeps.
    @location(11) tint: vec4f,
    // Layers; flags with the place of its own material values; the place of its joints.
    @location(12) links: vec3u,
}

const RECEIVES_SHADOWS = 0x80000000u;
const HAS_COLOR = 0x40000000u;
const HAS_PRESERVE = 0x20000000u;
const HAS_VALUES = 0x10000000u;
const VALUES_PLACE = 0x0fffffffu;

// Joints, and the values of driven materials. WebGL2 has no storage buffers.
@group(0) @binding(1) var heap: texture_2d<f32>;
const HEAP_WIDTH = 1024u;

fn heap_at(place: u32) -> vec4f {
    return textureLoad(heap, vec2u(place % HEAP_WIDTH, place / HEAP_WIDTH), 0);
}

// A matrix here is its three rows, so that `point * rows` transforms a point.
fn joint_rows(instance: Instance, joint: u32) -> mat3x4f {
    let place = instance.links.z + 3u * joint;
    return mat3x4f(heap_at(place), heap_at(place + 1u), heap_at(place + 2u));
}

// The matrix for normals, with the sign of the determinant as a fourth number in its first row. It
// is the cofactor matrix: the inverse transpose but for a factor, which still exists when the mesh
// is squashed flat.
fn normal_rows(rows: mat3x4f) -> mat3x4f {
    // Products of very small or very large scales would leave the range of f32.
    let largest = max(abs(rows[0].xyz), max(abs(rows[1].xyz), abs(rows[2].xyz)));
    let shrink = 1.0 / max(max(largest.x, largest.y), max(largest.z, 1e-30));
    let x = rows[0].xyz * shrink;
    let y = rows[1].xyz * shrink;
    let z = rows[2].xyz * shrink;
    let handedness = select(1.0, -1.0, dot(x, cross(y, z)) < 0.0);
    return mat3x4f(vec4f(cross(y, z), 1.0), vec4f(cross(z, x), 0.0), vec4f(cross(x, y), 0.0)) * handedness;
}
