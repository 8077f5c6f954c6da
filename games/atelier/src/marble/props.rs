//! What the marble rolls on, collects and runs into. A walkway's top is at 0, and it runs along Z.

use glam::{Quat, Vec3, vec3};

use super::palette::*;
use crate::mesh::{Mesh, glb};

pub(super) fn model() -> Vec<u8> {
    let gem = [[0.0, -0.42], [0.36, 0.1], [0.22, 0.3], [0.0, 0.3]];
    let rail = Mesh::cuboid([0.12, 0.12, 6.0], CREAM).moved([0.0, 0.55, 0.0]);
    let baluster = |z| Mesh::cuboid([0.2, 0.9, 0.2], CORAL).moved([0.0, 0.3, z]);
    let pennant = Mesh::lathe(4, &[[0.0, 0.0], [0.5, 0.0], [0.0, 1.2]], |_, _| WHITE);
    let disc =
        [[0.0, -1.4], [2.8, -0.4], [3.0, -0.3], [3.0, 0.0], [2.7, 0.0], [0.6, 0.0], [0.0, 0.0]];
    let turntable = Mesh::lathe(24, &disc, |band, side| {
        [SLATE, SLATE, GOLD, GOLD, [CREAM, TEAL][side / 3 % 2], GOLD][band]
    });
    glb(&[
        ("Marble", GLASS, marble()),
        (
            "Gem",
            JEWEL,
            Mesh::lathe(6, &gem, |band, side| {
                [[0xff9a1e, 0xa04a00], [0xffe9a0, 0xd98a10], [WHITE; 2]][band][side % 2]
            }),
        ),
        ("Bridge", PAINT, bridge()),
        ("Rail", PAINT, rail + [-2.85, 0.0, 2.85].map(baluster).into_iter().collect()),
        ("Raft", PAINT, raft()),
        (
            "Propeller",
            PAINT,
            Mesh::cuboid([1.9, 0.05, 0.4], CREAM).moved([1.1, 0.0, 0.0]).around(Vec3::Y, 3),
        ),
        ("Turntable", PAINT, turntable),
        ("Sweeper", PAINT, sweeper()),
        ("Hammer", PAINT, hammer()),
        ("Gantry", PAINT, gantry()),
        ("Crate", PAINT, wooden_crate()),
        ("Skittle", PAINT, skittle()),
        ("Spring", PAINT, spring()),
        (
            "Pad",
            PAINT,
            Mesh::lathe(
                16,
                &[[1.3, 0.0], [1.25, 0.03], [0.95, 0.03], [0.7, 0.03], [0.0, 0.03]],
                |band, _| [CREAM, CREAM, TEAL, CREAM][band],
            ),
        ),
        (
            "Pole",
            PAINT,
            Mesh::post(6, 0.07, 2.6, CREAM)
                + Mesh::ball(6, 4, |_, _| GOLD).scaled([0.15; 3]).moved([0.0, 2.7, 0.0]),
        ),
        ("Pennant", PAINT, pennant.scaled([1.0, 1.0, 0.1]).turned(Vec3::Z, -90.0)),
        ("Arch", PAINT, arch()),
        ("Halo", PORTAL, Mesh::torus(24, 1.62, 0.09, |_| WHITE).turned(Vec3::X, 90.0)),
    ])
}

/// Stripes that twist from pole to pole, which show how it spins.
fn marble() -> Mesh {
    Mesh::ball(24, 14, |_, side| [BLUE, BLUE, BLUE, BLUE, SKY, WHITE, WHITE, SKY][side % 8])
        .bent(|point| Quat::from_rotation_y(point.y * 1.3) * point * 0.5)
}

/// 6 long and 2.4 wide.
fn bridge() -> Mesh {
    let plank = |index: usize| {
        let width = [2.4, 2.52, 2.44, 2.56][index * 3 % 4];
        Mesh::cuboid([width, 0.16, 0.75], WOOD[index % 3]).moved([
            0.0,
            -0.08,
            index as f32 * 0.75 - 2.625,
        ])
    };
    let beam = |x| Mesh::cuboid([0.24, 0.3, 6.0], BARK).moved([x, -0.3, 0.0]);
    (0..8).map(plank).chain([-0.85, 0.85].map(beam)).collect()
}

/// 3.6 square, with a kerb to the left and the right.
fn raft() -> Mesh {
    let plank = |index: usize| {
        Mesh::cuboid([3.6, 0.2, 0.6], [CREAM, TEAL][index % 2]).moved([
            0.0,
            -0.1,
            index as f32 * 0.6 - 1.5,
        ])
    };
    let kerb = Mesh::cuboid([0.24, 0.7, 3.64], CORAL).moved([1.8, 0.05, 0.0]).around(Vec3::Y, 2);
    let hull = Mesh::lathe(
        4,
        &[[0.0, -1.5], [0.15, -1.5], [0.15, -1.0], [1.4, -0.8], [2.3, -0.2]],
        |_, _| SLATE,
    );
    (0..6).map(plank).chain([kerb, hull]).collect()
}

/// A striped bar, 7.2 long, through a hub.
fn sweeper() -> Mesh {
    let stripes = (0..=9).map(|stripe| [0.26, stripe as f32 * 0.8 - 3.6]);
    let outline: Vec<_> = [[0.0, -3.7]].into_iter().chain(stripes).chain([[0.0, 3.7]]).collect();
    let bar = Mesh::lathe(8, &outline, |band, _| [CREAM, CORAL][band % 2]);
    let hub = Mesh::lathe(8, &[[0.6, 0.0], [0.55, 0.85], [0.35, 0.85], [0.0, 1.3]], |band, _| {
        [SLATE, GOLD, GOLD][band]
    });
    bar.turned(Vec3::Z, 90.0).moved([0.0, 0.45, 0.0]) + hub
}

/// It hangs from the origin, with its head 3.4 below.
fn hammer() -> Mesh {
    let barrel = [
        [0.0, -0.75],
        [0.5, -0.75],
        [0.6, -0.6],
        [0.6, -0.3],
        [0.6, 0.3],
        [0.6, 0.6],
        [0.5, 0.75],
        [0.0, 0.75],
    ];
    let head =
        Mesh::lathe(10, &barrel, |band, _| [CREAM, CREAM, CORAL, CREAM, CORAL, CREAM, CREAM][band]);
    let axle = Mesh::post(8, 0.2, 1.1, GOLD).turned(Vec3::X, -90.0).moved([0.0, 0.0, 0.2]);
    (head.turned(Vec3::Z, 90.0) + Mesh::post(6, 0.08, 3.4, BARK)).moved([0.0, -3.4, 0.0]) + axle
}

/// A frame around a bridge, 4.1 high.
fn gantry() -> Mesh {
    let leg = Mesh::cuboid([0.2, 4.7, 0.2], SLATE).moved([1.6, 1.75, 0.0]).around(Vec3::Y, 2);
    let beam = |y| Mesh::cuboid([3.7, 0.24, 0.26], SLATE).moved([0.0, y, 0.0]);
    leg + beam(4.1) + beam(-0.55)
}

/// A cube of 0.9.
fn wooden_crate() -> Mesh {
    let upright = Mesh::cuboid([0.14, 0.9, 0.14], BARK).moved([0.38, 0.0, 0.38]);
    let batten = |y| Mesh::cuboid([0.62, 0.14, 0.14], BARK).moved([0.0, y, 0.38]);
    let brace =
        Mesh::cuboid([0.95, 0.12, 0.04], WOOD[1]).turned(Vec3::Z, 45.0).moved([0.0, 0.0, 0.41]);
    Mesh::cuboid([0.8; 3], WOOD[2])
        + (upright + batten(0.38) + batten(-0.38) + brace).around(Vec3::Y, 4)
}

/// 1.2 high, around the origin.
fn skittle() -> Mesh {
    let outline = [
        [0.0, -0.6],
        [0.16, -0.6],
        [0.26, -0.25],
        [0.12, 0.15],
        [0.1, 0.28],
        [0.16, 0.46],
        [0.1, 0.58],
        [0.0, 0.6],
    ];
    Mesh::lathe(8, &outline, |band, _| if band == 3 { CORAL } else { WHITE })
}

/// A drum, with an arrow towards -Z.
fn spring() -> Mesh {
    let drum = Mesh::lathe(12, &[[1.05, 0.0], [0.95, 0.1], [0.78, 0.1], [0.0, 0.1]], |band, _| {
        [GOLD, GOLD, CORAL][band]
    });
    let arrow = |z: f32| {
        Mesh::face(&[vec3(0.0, 0.12, z - 0.5), vec3(-0.42, 0.12, z), vec3(0.42, 0.12, z)], CREAM)
    };
    drum + arrow(-0.05) + arrow(0.42)
}

/// A chequered hoop whose middle is 1.2 above the ground.
fn arch() -> Mesh {
    let hoop = Mesh::torus(24, 1.95, 0.26, |side| [CREAM, SLATE][side % 2]).turned(Vec3::X, 90.0);
    let foot = Mesh::lathe(6, &[[0.6, 0.0], [0.48, 0.6], [0.0, 0.6]], |_, _| STONE)
        .moved([1.85, 0.0, 0.0]);
    let crest =
        Mesh::lathe(4, &[[0.0, 0.0], [0.36, 0.4], [0.0, 0.9]], |_, _| GOLD).moved([0.0, 3.3, 0.0]);
    hoop.moved([0.0, 1.2, 0.0]) + foot.around(Vec3::Y, 2) + crest
}
