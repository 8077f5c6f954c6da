use glam::{Vec2, Vec4};

use super::*;

fn triangle() -> MeshData {
    MeshData::new([Vec3::ZERO, Vec3::X, Vec3::Y], [[0, 1, 2]])
}

#[test]
fn faulty_data_is_refused_by_name() {
    for (data, expected) in [
        (triangle().with_uvs([Vec2::ZERO]), "there are 1 uvs for 3 vertices"),
        (triangle().with_triangles([[0, 1, 3]]), "a triangle uses vertex 3, and there are only 3"),
        (triangle().with_joints([[0; 4]; 3]), "there are 0 weights for 3 vertices"),
        (triangle().with_positions([Vec3::X, Vec3::NAN, Vec3::Y]), "not finite, at vertex 1"),
    ] {
        assert_has(&Mesh::new(data).unwrap_err().to_string(), expected);
    }
}

#[test]
fn normals_and_weights_are_mended() {
    let data = triangle()
        .with_normals([Vec3::X * 5.0, Vec3::ZERO, Vec3::NAN])
        .with_joints([[1, 2, 77, 77]; 3])
        .with_weights([Vec4::new(3.0, 1.0, 0.0, -1.0), Vec4::ZERO, Vec4::Y]);
    let mesh = Mesh::new(data).unwrap();
    assert_eq!(mesh.normals(), [Vec3::X, Vec3::Z, Vec3::Z]);
    assert_eq!(mesh.data().weights, [Vec4::new(0.75, 0.25, 0.0, 0.0), Vec4::X, Vec4::Y]);
    assert_eq!(mesh.data().joints, [[1, 2, 0, 0], [1, 0, 0, 0], [0, 2, 0, 0]]);
}

#[test]
fn without_normals_each_triangle_is_flat() {
    let data = MeshData::new([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], [[0, 1, 2], [0, 2, 3]]);
    let mesh = Mesh::new(data).unwrap();
    assert_eq!(mesh.normals(), [[Vec3::Z; 3], [Vec3::X; 3]].as_flattened());
    assert_eq!(mesh.bounds(), (Vec3::ZERO, Vec3::ONE));
}

#[test]
fn tangents_follow_the_image_and_split_where_it_is_mirrored() {
    assert_eq!(Shape::Plane.mesh().with_tangents().data().tangents, [Vec4::new(1., 0., 0., 1.); 4]);

    // Two wings that share an edge and an image, which is upright on both.
    let wings = MeshData::new([Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::NEG_X], [[0, 2, 1], [0, 1, 3]])
        .with_normals([Vec3::Z; 4])
        .with_uvs([Vec2::Y, Vec2::ZERO, Vec2::ONE, Vec2::ONE]);
    let mesh = Mesh::new(wings).unwrap().with_tangents();
    assert_eq!(mesh.positions().len(), 6);
    for (triangle, outward) in mesh.triangles().iter().zip([Vec3::X, Vec3::NEG_X]) {
        for tangent in triangle.map(|at| mesh.data().tangents[at as usize]) {
            assert_eq!(tangent.truncate(), outward);
            assert_eq!(Vec3::Z.cross(tangent.truncate()) * tangent.w, Vec3::Y);
        }
    }
}

#[test]
fn a_mesh_comes_back_from_its_own_glb() {
    let data = Shape::Torus.mesh().with_tangents().data().clone();
    let count = data.positions.len();
    let data = data
        .with_colors(vec![Vec4::new(0.1, 0.2, 0.3, 0.4); count])
        .with_second_uvs(vec![Vec2::X; count])
        .with_joints(vec![[300, 1, 0, 0]; count])
        .with_weights(vec![Vec4::new(0.5, 0.5, 0.0, 0.0); count]);
    let mesh = Mesh::new(data).unwrap();
    let source = MemorySource::from_iter([("ring.glb", mesh.to_glb("Ring"))]);
    assert_eq!(**load_model(source, "ring.glb").unwrap().part("Ring").unwrap().mesh(), mesh);
}
