//! What grows and stands on the islands, and drifts between them.

use glam::Vec3;

use super::palette::*;
use crate::mesh::{Mesh, glb, random};

pub(super) fn model() -> Vec<u8> {
    let lamp = Mesh::post(6, 0.07, 1.7, SLATE)
        + Mesh::lathe(4, &[[0.0, 2.1], [0.4, 2.1], [0.0, 2.42]], |_, _| SLATE)
        + Mesh::lathe(6, &[[0.22, 0.0], [0.07, 0.35]], |_, _| SLATE);
    glb(&[
        ("Oak", PAINT, tree([0x2f8f5b, 0x48ab58, 0x6cc45a])),
        ("Cherry", PAINT, tree([0xe87fa6, 0xf9a3bd, 0xffc6d3])),
        ("Maple", PAINT, tree([0xc9442f, 0xee7133, 0xfba23c])),
        ("Pine", PAINT, pine()),
        (
            "Boulder",
            PAINT,
            lump([0.6, 0.48, 0.52], [0x9a90b0, STONE, 0xd2cad8]).moved([0.0, 0.2, 0.0]),
        ),
        ("Flowers", PETAL, flowers()),
        ("Toadstool", PAINT, toadstool(1.0) + toadstool(0.6).moved([0.5, 0.0, 0.25])),
        ("Fence", PAINT, fence()),
        ("Lamp", PAINT, lamp),
        ("Flame", FLAME, Mesh::lathe(4, &[[0.0, 1.66], [0.17, 1.68], [0.28, 2.1]], |_, _| WHITE)),
        ("Mill", PAINT, mill()),
        ("Sails", PAINT, sails()),
        ("Balloon", PAINT, balloon()),
        ("Cloud", VAPOUR, cloud()),
    ])
}

/// A rough ball, in three shades from the bottom up.
fn lump(size: [f32; 3], shades: [u32; 3]) -> Mesh {
    Mesh::ball(7, 5, |band, _| shades[[0, 0, 1, 2, 2][band]]).roughened(0.1).scaled(size)
}

fn tree(leaves: [u32; 3]) -> Mesh {
    Mesh::lathe(5, &[[0.3, 0.0], [0.17, 0.4], [0.14, 1.6]], |_, _| BARK)
        + lump([1.05, 0.95, 1.05], leaves).moved([0.0, 2.2, 0.0])
        + lump([0.62; 3], leaves).moved([0.75, 1.65, 0.3])
        + lump([0.55; 3], leaves).moved([-0.7, 1.8, 0.25])
}

fn pine() -> Mesh {
    let tier = |(index, color): (usize, u32)| {
        let (radius, y) = (1.0 - 0.24 * index as f32, 0.6 + 0.72 * index as f32);
        Mesh::lathe(7, &[[0.0, y + 0.1], [radius, y], [0.0, y + 1.35]], |_, _| color)
            .roughened(0.05)
    };
    Mesh::post(5, 0.16, 0.8, BARK)
        + [0x1f7f68, 0x2a9670, 0x3fae78].into_iter().enumerate().map(tier).collect()
}

fn flowers() -> Mesh {
    let flower = |index: u32| {
        let height = 0.22 + 0.2 * random(index);
        let bloom =
            Mesh::lathe(5, &[[0.0, -0.05], [0.17, 0.02], [0.05, 0.03], [0.0, 0.05]], |band, _| {
                if band == 2 { GOLD } else { [WHITE, 0xff8fb3][index as usize % 2] }
            });
        let stem = Mesh::lathe(3, &[[0.05, 0.0], [0.01, height]], |_, _| 0x3f9e55);
        (stem + bloom.moved([0.0, height, 0.0]))
            .moved([0.2 + 0.3 * random(index + 9), 0.0, 0.0])
            .turned(Vec3::Y, index as f32 * 92.0)
    };
    (0..4).map(flower).collect()
}

fn toadstool(size: f32) -> Mesh {
    let outline = [[0.15, 0.0], [0.11, 0.4], [0.42, 0.36], [0.36, 0.56], [0.18, 0.7], [0.0, 0.73]];
    let paint = |band, side: usize| {
        if band < 2 || (band == 3 && side.is_multiple_of(3)) { CREAM } else { CORAL }
    };
    Mesh::lathe(9, &outline, paint).scaled([size; 3])
}

/// 3.4 long, along X.
fn fence() -> Mesh {
    let picket = |x| {
        Mesh::lathe(4, &[[0.14, 0.0], [0.14, 0.8], [0.0, 0.95]], |_, _| CREAM).moved([x, 0.0, 0.0])
    };
    let bar = |y| Mesh::cuboid([3.4, 0.12, 0.07], CREAM).moved([0.0, y, 0.0]);
    [-1.6, 0.0, 1.6].map(picket).into_iter().chain([0.3, 0.62].map(bar)).collect()
}

fn mill() -> Mesh {
    let outline = [[1.55, 0.0], [1.45, 0.7], [1.05, 3.8], [1.35, 3.75], [1.0, 4.7], [0.0, 5.5]];
    Mesh::lathe(8, &outline, |band, _| [STONE, CREAM, BARK, CORAL, CORAL][band])
        + Mesh::cuboid([0.7, 1.2, 0.3], TEAL).moved([0.0, 0.6, 1.32])
        + Mesh::cuboid([0.4, 0.5, 0.3], SLATE).moved([0.0, 2.3, 1.05])
}

/// They turn about Z.
fn sails() -> Mesh {
    let spar = Mesh::cuboid([0.12, 3.0, 0.12], BARK).moved([0.0, 1.5, 0.0]);
    let cloth = Mesh::cuboid([0.75, 2.2, 0.04], WHITE).moved([0.42, 1.85, 0.0]);
    (spar + cloth).around(Vec3::Z, 4)
        + Mesh::post(6, 0.22, 0.8, GOLD).turned(Vec3::X, 90.0).moved([0.0, 0.0, -0.6])
}

fn balloon() -> Mesh {
    let outline = [[0.4, 1.3], [1.3, 2.4], [1.9, 3.5], [1.9, 4.4], [1.2, 5.4], [0.0, 5.75]];
    Mesh::lathe(12, &outline, |_, side| [CORAL, CREAM, GOLD, CREAM][side % 4])
        + Mesh::cuboid([0.7, 0.55, 0.7], BARK).moved([0.0, 0.28, 0.0])
        + Mesh::cuboid([0.05, 0.9, 0.05], SLATE).moved([0.28, 0.95, 0.28]).around(Vec3::Y, 4)
}

fn cloud() -> Mesh {
    let puff = |[x, z, size]: [f32; 3]| {
        let flattened = |point: Vec3| point.with_y(point.y.max(point.y * 0.3));
        Mesh::ball(8, 5, |_, _| WHITE)
            .roughened(0.06)
            .bent(flattened)
            .scaled([size, size * 0.8, size])
            .moved([x, 0.0, z])
    };
    [[0.0, 0.0, 2.0], [2.1, 0.3, 1.4], [-2.0, 0.2, 1.5], [0.6, 1.5, 1.2], [-3.4, 0.0, 0.9]]
        .map(puff)
        .into_iter()
        .collect()
}
