use std::time::{Duration, Instant};

use super::memory::bytes_in_use;
use super::workload::Variant;
use super::{Engine, Unit, Workload};

/// Even a slow workload gets this many rounds in a heat.
const FEWEST_ROUNDS: usize = 4;

/// Collects the samples of one variant.
#[derive(Default)]
pub struct Meter(Vec<f64>);

impl Meter {
    /// Samples the time that `work` takes for each of its `items`.
    #[inline(never)]
    pub fn time<T>(&mut self, items: usize, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        self.0.push(start.elapsed().as_nanos() as f64 / items as f64);
        result
    }

    /// Samples the heap memory that the result of `build` holds for each of its `items`.
    pub fn weigh<T>(&mut self, items: usize, build: impl FnOnce() -> T) -> T {
        let before = bytes_in_use();
        let result = build();
        let held = bytes_in_use() - before;
        self.0.push(held as f64 / items as f64);
        result
    }
}

/// One variant's samples, in the workload's unit.
pub struct Measured {
    pub engine: Engine,
    pub label: &'static str,
    pub minimum: f64,
    pub median: f64,
}

/// Runs a round of each variant in turn until `budget` is spent, so that all meet the same noise.
pub fn measure(workload: &Workload, budget: Duration) -> Result<Vec<Measured>, String> {
    let variants = &workload.variants;
    let mut meters: Vec<_> = variants.iter().map(|_| Meter::default()).collect();
    let mut entrants: Vec<_> = variants.iter().zip(&mut meters).collect();
    // Where a world lies in memory can change its speed by a tenth, so each is built in each place.
    for _ in 0..variants.len() {
        run_heat(&mut entrants, budget.div_f64(variants.len() as f64))?;
        entrants.rotate_left(1);
    }
    let scale = if matches!(workload.unit, Unit::Microseconds) { 1e-3 } else { 1.0 };
    let measured = variants.iter().zip(meters).map(|(variant, Meter(mut samples))| {
        samples.sort_by(f64::total_cmp);
        let (minimum, median) = (samples[0] * scale, samples[samples.len() / 2] * scale);
        Measured { engine: variant.engine, label: variant.label, minimum, median }
    });
    Ok(measured.collect())
}

fn run_heat(entrants: &mut [(&Variant, &mut Meter)], budget: Duration) -> Result<(), String> {
    let mut rounds: Vec<_> = entrants.iter().map(|(variant, _)| (variant.prepare)()).collect();
    let (start, count) = (Instant::now(), entrants.len());
    for round in (0..).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < budget) {
        let mut first = None;
        // Taking turns to go first evens out what each leaves in the caches for the next.
        for at in (0..count).map(|turn| (turn + round) % count) {
            let (variant, meter) = &mut entrants[at];
            let checksum = rounds[at](meter);
            let Some((leader, expected)) = &first else {
                first = Some((*variant, checksum));
                continue;
            };
            if let Some(difference) = expected.difference(&checksum) {
                let [a, b] = [leader, variant].map(|it| format!("{:?} ({})", it.engine, it.label));
                return Err(format!("{a} and {b} disagree in round {round}: {difference}"));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::{Checksum, Round};
    use super::*;

    /// Gives `usual`, except that its fourth round gives `fourth`.
    fn giving(usual: f32, fourth: f32) -> impl Fn() -> Round {
        move || {
            let mut results = [usual, usual, usual, fourth].into_iter();
            Box::new(move |meter| {
                meter.time(1, || Checksum::Close(vec![0.0, results.next().unwrap_or(usual)]))
            })
        }
    }

    #[test]
    fn one_wrong_round_fails_the_workload() {
        let outcome = |fourth| {
            let workload = Workload::new("test", Unit::Nanoseconds, &[])
                .with(Engine::Modoki, "ours", giving(1.0, 1.0))
                .with(Engine::Bevy, "theirs", giving(1.001, fourth));
            measure(&workload, Duration::ZERO).map(|results| results.len())
        };
        assert_eq!(outcome(1.0), Ok(2));
        assert!(outcome(1.5).unwrap_err().ends_with("in round 3: 1.5 and 1 for entity 1"));
        assert!(outcome(f32::NAN).is_err());
    }
}
