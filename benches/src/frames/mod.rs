//! Modoki's own time in a frame, apart from the driver's, as more and more of a scene moves.

mod scenes;
mod stage;

use std::time::Duration;

use modoki::gpu::Gpu;
use scenes::{Motion, SCENES, Scene};
use stage::Stage;

use crate::harness::{Checksum, Engine, Meter, Round, Unit, Workload, measure};

pub const NAME: &str = "our time in frames";
/// The most that a still frame may cost, as a share of one in which all moves.
const GOAL: f64 = 0.1;

const MOTIONS: [(&str, Motion); 4] = [
    ("still", Motion::Still),
    ("1% move, together", Motion::FewTogether),
    ("1% move, scattered", Motion::FewScattered),
    ("all move", Motion::All),
];

fn rounds(gpu: &Gpu, scene: Scene, count: usize, motion: Motion) -> Round {
    let mut stage = Stage::new(gpu, scene, count, motion);
    let mut frame = move |meter: &mut Meter| stage.frame(meter).expect("the frame can be drawn");
    // The first frame uploads the scene and compiles its pipelines.
    let mut last = frame(&mut Meter::default());
    Box::new(move |meter| {
        let picture = frame(meter);
        assert_eq!(picture == last, motion == Motion::Still, "the picture follows the scene");
        last = picture;
        let corner = last.pixel(0, last.size().height - 1);
        assert!(last.pixels().iter().any(|&pixel| pixel != corner), "the scene is in view");
        Checksum::Exact(0)
    })
}

/// Prints a table of its own, as it has no peer.
pub fn run(budget: Duration) -> Result<(), String> {
    let gpu = Gpu::headless().map_err(|error| error.to_string())?;
    let columns = MOTIONS.map(|(name, _)| name).join(" | ");
    println!("\n| {NAME}, µs | {columns} | still ÷ all | goal |\n|---|--:|--:|--:|--:|--:|---|");
    for scene in SCENES {
        for count in [scene.full_count, scene.full_count / 10] {
            let mut workload = Workload::new(scene.things, Unit::Microseconds, &[]);
            for (name, motion) in MOTIONS {
                let gpu = gpu.clone();
                let prepare = move || rounds(&gpu, scene, count, motion);
                workload = workload.with(Engine::Modoki, name, prepare);
            }
            let results = measure(&workload, budget)?;
            let cells = results.iter().map(|it| format!("{:.0} ({:.0})", it.minimum, it.median));
            let (things, cells) = (scene.things, cells.collect::<Vec<_>>().join(" | "));
            let ratio = results[0].minimum / results[MOTIONS.len() - 1].minimum;
            let verdict = if ratio <= GOAL { "met" } else { "**missed**" };
            println!("| {count} {things} | {cells} | {ratio:.3} | at most {GOAL}: {verdict} |");
        }
    }
    Ok(())
}
