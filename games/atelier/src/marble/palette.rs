//! The colours and materials that the models share.

use crate::mesh::Finish;

pub(super) const WHITE: u32 = 0xffffff;
pub(super) const CREAM: u32 = 0xfff1d8;
pub(super) const CORAL: u32 = 0xf25749;
pub(super) const GOLD: u32 = 0xffc23d;
pub(super) const TEAL: u32 = 0x27b3b0;
pub(super) const BLUE: u32 = 0x2563e8;
pub(super) const SKY: u32 = 0x4fc8ff;
pub(super) const SLATE: u32 = 0x565182;
pub(super) const STONE: u32 = 0xbdb4c8;
pub(super) const BARK: u32 = 0x8c5a44;
pub(super) const WOOD: [u32; 3] = [0xe6b277, 0xcf935a, 0xf5c993];

pub(super) const PAINT: Finish =
    Finish { name: "paint", roughness: 0.9, glow: (0, 1.0), is_round: false };
pub(super) const GLASS: Finish = Finish { name: "glass", roughness: 0.2, is_round: true, ..PAINT };
pub(super) const JEWEL: Finish =
    Finish { name: "jewel", roughness: 0.35, glow: (0xffb81e, 1.35), ..PAINT };
pub(super) const FLAME: Finish = Finish { name: "flame", glow: (0xffc46b, 4.0), ..PAINT };
pub(super) const PORTAL: Finish = Finish { name: "portal", glow: (0x55f0ff, 3.0), ..PAINT };
pub(super) const VAPOUR: Finish =
    Finish { name: "vapour", roughness: 1.0, glow: (0x50485c, 1.0), ..PAINT };
/// Apart from the paint, so that the game can give it a lighter outline.
pub(super) const PETAL: Finish = Finish { name: "petal", ..PAINT };
