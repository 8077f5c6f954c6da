//! The scenes, in metres with Y up.

const BODIES: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Balls and boxes in a walled pit, about ten deep.
    Pile,
    /// The same with no gravity, so nothing touches. The step is as cheap as it can be, and the sync
    /// is as dear.
    Apart,
}

pub struct Item {
    pub position: [f32; 3],
    pub half_size: [f32; 3],
    pub is_round: bool,
    /// `None` for a wall.
    pub spin: Option<[f32; 3]>,
}

impl Layout {
    pub fn gravity(self) -> [f32; 3] {
        [0.0, if self == Self::Pile { -9.81 } else { 0.0 }, 0.0]
    }

    pub fn items(self, dimensions: usize) -> Vec<Item> {
        let (columns, rows) = if dimensions == 2 { (500, 1) } else { (20, 20) };
        let spacing = if self == Self::Pile { 1.25 } else { 3.0 };
        let [x, z] = [columns, rows].map(|count| count as f32 * spacing / 2.0 + 1.0);
        let wall = |position, half_size| Item { position, half_size, is_round: false, spin: None };
        let mut items = vec![wall([0.0, -1.0, 0.0], [x + 2.0, 1.0, z + 2.0])];
        for side in [-1.0, 1.0] {
            items.push(wall([side * (x + 1.0), 20.0, 0.0], [1.0, 20.0, z]));
            if dimensions == 3 {
                items.push(wall([0.0, 20.0, side * (z + 1.0)], [x, 20.0, 1.0]));
            }
        }
        let mut random = fastrand::Rng::with_seed(1);
        items.extend((0..BODIES).map(|at| {
            let mut centered = |index: usize, count: usize| {
                (index as f32 + 0.5 - count as f32 / 2.0) * spacing + (random.f32() - 0.5) * 0.2
            };
            let (x, z) = (centered(at % columns, columns), centered(at / columns % rows, rows));
            Item {
                position: [x, (at / (columns * rows) + 1) as f32 * spacing, z],
                half_size: [0.5; 3],
                is_round: at % 3 == 0,
                spin: Some([0; 3].map(|_| random.f32() * 2.0 - 1.0)),
            }
        }));
        items
    }
}
