//! Lays square shadow maps out in one texture.

use modoki_gpu::PixelSize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) side: u32,
}

/// Places a tile for each side, in rows, and returns the size that they take. If they do not fit
/// within `limit` texels a side, the largest are halved until they do.
pub(crate) fn pack(
    sides: impl Iterator<Item = u32> + Clone,
    limit: u32,
    tiles: &mut Vec<Tile>,
) -> PixelSize {
    let mut largest = limit;
    loop {
        tiles.clear();
        let (mut x, mut y, mut size) = (0, 0, PixelSize::default());
        for side in sides.clone().map(|side| side.min(largest)) {
            if x + side > limit {
                (x, y) = (0, size.height);
            }
            tiles.push(Tile { x, y, side });
            x += side;
            size = PixelSize::new(size.width.max(x), size.height.max(y + side));
        }
        if size.height <= limit {
            return size;
        }
        largest /= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(sides: &[u32]) -> (Vec<(u32, u32, u32)>, PixelSize) {
        let mut tiles = Vec::new();
        let size = pack(sides.iter().copied(), 2048, &mut tiles);
        (tiles.iter().map(|tile| (tile.x, tile.y, tile.side)).collect(), size)
    }

    #[test]
    fn a_new_row_starts_below_the_tallest_tile() {
        let tiles = vec![(0, 0, 1024), (1024, 0, 500), (0, 1024, 600)];
        assert_eq!(packed(&[1024, 500, 600]), (tiles, PixelSize::new(1524, 1624)));
    }

    #[test]
    fn only_the_largest_tiles_shrink_to_fit() {
        assert_eq!(packed(&[8192]).0, [(0, 0, 2048)]);
        assert_eq!(packed(&[2048, 256]).0, [(0, 0, 1024), (1024, 0, 256)]);
    }
}
