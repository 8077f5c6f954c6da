// Where a unit vector is in an equirectangular picture.
fn panorama_uv(direction: vec3f) -> vec2f {
    // atan2 has no value straight up or down.
    let x = select(direction.x, 1e-9, direction.x == 0.0);
    return vec2f(
        atan2(direction.z, x) / 6.28318531 + 0.5,
        atan2(max(length(direction.xz), 1e-9), direction.y) / 3.14159265,
    );
}
