//! Octagonal islands in three sizes, so that a bridge meets a straight side in any of eight directions.

use glam::{Vec3, vec3};

use super::palette::{PAINT, WHITE};
use crate::mesh::{Mesh, glb, random, ring};

/// How far an octagon's corners are from its middle, if its sides are at 1.
const TO_CORNER: f32 = 1.082_392_2;
const TILE: f32 = 1.5;

pub(super) fn model() -> Vec<u8> {
    glb(&[
        ("SmallTurf", PAINT, turf(3.0)),
        ("SmallRock", PAINT, rock(3.0)),
        ("MediumTurf", PAINT, turf(4.5)),
        ("MediumRock", PAINT, rock(4.5)),
        ("LargeTurf", PAINT, turf(6.0)),
        ("LargeRock", PAINT, rock(6.0)),
    ])
}

/// A chequered lawn whose top is at 0. It is white, for each level to tint.
fn turf(reach: f32) -> Mesh {
    let outward = ring(8, 1.0, 0.0)
        .into_iter()
        .map(|corner| glam::Quat::from_rotation_y(22.5_f32.to_radians()) * corner);
    let outward: Vec<Vec3> = outward.collect();
    let across = (2.0 * reach / TILE) as i32;
    let mut lawn = Mesh::default();
    for (column, row) in (0..across * across).map(|tile| (tile % across, tile / across)) {
        let square = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, z)| {
            vec3((column + x) as f32 * TILE - reach, 0.0, (row + z) as f32 * TILE - reach)
        });
        let tile = outward.iter().fold(square.to_vec(), |tile, side| clip(&tile, *side, reach));
        if tile.len() < 3 {
            continue;
        }
        let color = if (column + row) % 2 == 0 { WHITE } else { 0xe6ebe4 };
        lawn = lawn + Mesh::face(&tile, color);
        for (from, to) in edges(&tile) {
            if outward.iter().any(|side| side.dot(from).min(side.dot(to)) > reach - 1e-3) {
                let below = |point: Vec3| point + vec3(0.0, -0.4, 0.0);
                lawn = lawn + Mesh::face(&[to, from, below(from), below(to)], 0xd2dcd4);
            }
        }
    }
    lawn
}

fn edges(polygon: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The part of a polygon that is no farther than `limit` along `outward`.
fn clip(polygon: &[Vec3], outward: Vec3, limit: f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (from, to) in edges(polygon) {
        let [start, end] = [from, to].map(|point| outward.dot(point) - limit);
        if start < 1e-3 {
            kept.push(from);
        }
        if start.min(end) < -1e-3 && start.max(end) > 1e-3 {
            kept.push(from.lerp(to, start / (start - end)));
        }
    }
    kept
}

/// What hangs under a lawn: layers of rock that cool in colour towards the tip, and two spurs.
fn rock(reach: f32) -> Mesh {
    const LAYERS: [[u32; 2]; 5] = [
        [0x7a6494, 0x6f5a8c],
        [0x9c7490, 0x8f6a8a],
        [0xc48c7c, 0xb8817a],
        [0xe3ac84, 0xd9a07c],
        [0xa8705a, 0xa06a56],
    ];
    let paint = |band: usize, side: usize| {
        LAYERS[band][usize::from(random((band * 31 + side) as u32) < 0.5)]
    };
    let outline = [[0.0, -1.5], [0.3, -1.1], [0.56, -0.8], [0.8, -0.46], [0.96, -0.16]];
    let mut rings: Vec<_> =
        outline.iter().map(|[radius, y]| ring(16, radius * reach, y * reach - 0.5)).collect();
    for (index, point) in rings.iter_mut().skip(1).flatten().enumerate() {
        let seed = index as u32 + reach as u32 * 100;
        *point = (*point * (0.86 + 0.2 * random(seed)))
            .with_y(point.y + (random(seed + 999) - 0.5) * 0.14 * reach);
    }
    let rim = ring(8, (reach - 0.08) * TO_CORNER, -0.3);
    let top = rim
        .iter()
        .zip(rim.iter().cycle().skip(1))
        .flat_map(|(from, to)| [*from, from.midpoint(*to)]);
    rings.push(top.collect());
    let spur = |size: f32| {
        Mesh::lathe(5, &[[0.0, -1.0], [0.2, -0.6], [0.34, 0.0]], paint)
            .roughened(0.04)
            .scaled([size; 3])
    };
    Mesh::loft(&rings, paint)
        + spur(reach * 0.7).moved([reach * 0.48, -reach * 0.55, reach * 0.25])
        + spur(reach * 0.55).moved([-reach * 0.52, -reach * 0.5, reach * 0.3])
}
