//! What the two programs share: the sprites, their motion, and the stopwatch.

use std::time::Instant;

pub const SPRITES: u32 = 100_000;
pub const WINDOW: [u32; 2] = [320, 180];

const WARM_UP_FRAMES: usize = 20;
const TIMED_FRAMES: usize = 100;

/// Lengths are pixels from the window's top left corner. They are multiples of 1/64, so that floats
/// and doubles come to the very same places.
pub struct Dot {
    pub position: [f32; 2],
    /// For each frame.
    pub velocity: [f32; 2],
    /// Red rises to the right and green downward, so a picture shows the dots mix.
    pub color: [u8; 3],
}

pub fn dots() -> impl Iterator<Item = Dot> {
    let mut state = 1_u64;
    let mut sixty_fourths = move |below: u32| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) as u32 % (below * 64)) as f32 / 64.0
    };
    (0..SPRITES).map(move |_| {
        let position = WINDOW.map(&mut sixty_fourths);
        // Never zero, so that each one moves.
        let velocity = [(); 2].map(|()| sixty_fourths(1) - 0.5).map(|v| v + f32::from(v == 0.0));
        let [red, green] = [0, 1].map(|axis| (position[axis] / WINDOW[axis] as f32 * 255.0) as u8);
        Dot { position, velocity, color: [red, green, 128] }
    })
}

/// One step along an axis. What leaves the window comes back at the other side.
#[inline]
pub fn step(position: f32, velocity: f32, side: u32) -> f32 {
    let (next, side) = (position + velocity, side as f32);
    next + if next < 0.0 { side } else { 0.0 } - if next >= side { side } else { 0.0 }
}

#[derive(Default)]
pub struct Stopwatch {
    frame_ends: Vec<Instant>,
}

impl Stopwatch {
    /// Counts a frame, and says whether it was the last.
    pub fn lap(&mut self) -> bool {
        self.frame_ends.push(Instant::now());
        self.frame_ends.len() == WARM_UP_FRAMES + TIMED_FRAMES + 1
    }

    /// Prints the mean milliseconds of a frame, a checksum of the positions, and the adapter.
    pub fn report(&self, positions: impl Iterator<Item = [f32; 2]>, adapter: &str) {
        let timed =
            self.frame_ends[WARM_UP_FRAMES + TIMED_FRAMES] - self.frame_ends[WARM_UP_FRAMES];
        let milliseconds = timed.as_secs_f64() * 1e3 / TIMED_FRAMES as f64;
        let checksum: u64 = positions.map(|[x, y]| (x * 64.0) as u64 * (y * 64.0) as u64).sum();
        println!("{milliseconds:.2} {checksum} {adapter}");
    }
}
