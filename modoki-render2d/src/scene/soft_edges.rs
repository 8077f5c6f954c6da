//! Antialiases triangles without multisampling.

use glam::Vec2;

use super::tessellation::{MeshVertex, Triangles};

/// Pulls the rim of the triangles from `first_index` on in by `inset` pixels, and adds a strip around
/// it that fades out over one pixel.
pub(super) fn add(Triangles { vertices, indices }: &mut Triangles, first_index: usize, inset: f32) {
    let corners = &indices[first_index..];
    let at = |corner: usize| Vec2::from(vertices[corners[corner] as usize].position);
    let area = |first: usize| (at(first + 1) - at(first)).perp_dot(at(first + 2) - at(first));
    let winding = (0..corners.len()).step_by(3).map(area).sum::<f32>().signum();

    let across = edges_across(corners);
    // Each edge of the rim, and the one that follows it.
    let rim = (0..corners.len()).filter(|&edge| across[edge].is_none());
    let rim: Vec<_> = rim.map(|edge| (edge, fan(&across, edge).last().unwrap_or(edge))).collect();
    let outward = |edge| (at(edge) - at(next(edge))).perp().normalize_or_zero() * winding;
    let miters = rim.iter().map(|&(edge, following)| {
        // It is cut short at a sharp corner.
        let sum = outward(edge) + outward(following);
        sum * 2.0 / sum.length_squared().max(1.0)
    });
    let miters: Vec<_> = miters.collect();

    // Parts that touch in a point pull it different ways, so each fan gets a vertex of its own.
    for (&(edge, _), miter) in rim.iter().zip(miters) {
        let (shared, own) = (vertices[indices[first_index + next(edge)] as usize], vertices.len());
        vertices.push(MeshVertex { shift: (miter * -inset).into(), ..shared });
        vertices.push(MeshVertex {
            shift: (miter * (1.0 - inset)).into(),
            inks: [0.0; 2],
            ..shared
        });
        fan(&across, edge).for_each(|corner| indices[first_index + corner] = own as u32);
    }
    for (edge, _) in rim {
        let [from, to] = [edge, next(edge)].map(|corner| indices[first_index + corner]);
        let [outer_from, outer_to] = [from + 1, to + 1];
        indices.extend([from, outer_from, to, to, outer_from, outer_to]);
    }
}

/// The next corner of the same triangle. An edge has the number of the corner that it starts at.
fn next(corner: usize) -> usize {
    corner - corner % 3 + (corner + 1) % 3
}

/// For each edge, the same edge in the neighbouring triangle. All wind one way, so that one runs
/// the other way.
fn edges_across(corners: &[u32]) -> Vec<Option<usize>> {
    let ends = |edge: usize| (corners[edge], corners[next(edge)]);
    let mut sorted: Vec<_> = (0..corners.len()).collect();
    sorted.sort_unstable_by_key(|&edge| ends(edge));
    let find = |(from, to)| sorted.binary_search_by_key(&(to, from), |&edge| ends(edge)).ok();
    (0..corners.len()).map(|edge| find(ends(edge)).map(|place| sorted[place])).collect()
}

/// The corners around the end of an edge of the rim, up to the one that starts the rim's next edge.
fn fan(across: &[Option<usize>], edge: usize) -> impl Iterator<Item = usize> {
    // The limit guards against a mesh whose triangles fold over one another.
    std::iter::successors(Some(next(edge)), |&corner| across[corner].map(next)).take(across.len())
}
