//! Puts pieces of code in an order that compresses well.

/// Pieces are compared by their runs of this many bytes, of which one in `SAMPLING` is looked at.
const RUN: usize = 6;
const SAMPLING: u64 = 2;
/// A run that more pieces have is near at hand in any order.
const MOST_SHARERS: usize = 150;
/// After this many bytes a piece draws others half as much. Gzip looks back 32 kB.
const HALF_PULL_BYTES: f32 = 12_000.0;
const LEAST_PULL: f32 = 0.03;
/// Added to each length, so that a tiny piece does not win by one shared run.
const LEAST_LENGTH: usize = 100;

/// The pieces' indices. Each is followed by the one that shares most with the last few.
pub(super) fn order(pieces: &[&[u8]]) -> Vec<usize> {
    let runs = sampled_runs(pieces);
    let mut shared_by = vec![Vec::new(); pieces.len()];
    for sharers in runs.chunk_by(|one, other| one.0 == other.0) {
        if (2..=MOST_SHARERS).contains(&sharers.len()) {
            sharers.iter().for_each(|&(_, index)| shared_by[index].push(sharers));
        }
    }

    let mut by_content: Vec<usize> = (0..pieces.len()).collect();
    by_content.sort_by_key(|&index| pieces[index]);
    let mut rest = by_content.into_iter();
    let (mut is_placed, mut pull) = (vec![false; pieces.len()], vec![0.0_f32; pieces.len()]);
    let (mut order, mut pulled) = (Vec::new(), Vec::<usize>::new());
    loop {
        let share = |index: usize| pull[index] / (pieces[index].len() + LEAST_LENGTH) as f32;
        let likest = pulled.iter().map(|&it| (share(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        let next = likest.map(|(_, index)| index).or_else(|| rest.find(|&it| !is_placed[it]));
        let Some(next) = next else { return order };
        is_placed[next] = true;
        order.push(next);

        let fading = HALF_PULL_BYTES / (HALF_PULL_BYTES + pieces[next].len() as f32);
        pulled.retain(|&index| {
            let faded = pull[index] * fading;
            pull[index] = if faded < LEAST_PULL || is_placed[index] { 0.0 } else { faded };
            pull[index] > 0.0
        });
        for sharers in &shared_by[next] {
            for &(_, index) in sharers.iter().filter(|(_, index)| !is_placed[*index]) {
                if pull[index] == 0.0 {
                    pulled.push(index);
                }
                pull[index] += 1.0 / sharers.len() as f32;
            }
        }
    }
}

/// Each run with the index of a piece that has it, sorted.
fn sampled_runs(pieces: &[&[u8]]) -> Vec<(u64, usize)> {
    let mut runs: Vec<(u64, usize)> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let mut run = 0_u64;
        for &byte in *piece {
            run = (run << 8 | u64::from(byte)) & ((1 << (8 * RUN)) - 1);
            if (run.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40).is_multiple_of(SAMPLING) {
                runs.push((run, index));
            }
        }
    }
    runs.sort_unstable();
    runs.dedup();
    runs
}

#[cfg(test)]
mod tests {
    use modoki::frame::Rng;

    use super::*;

    #[test]
    fn every_piece_is_placed_once_and_near_copies_are_neighbours() {
        let mut rng = Rng::new(1);
        let mut noise = |length| (0..length).map(|_| rng.int(0..=255) as u8).collect::<Vec<_>>();
        let originals: Vec<_> = (0..20).map(|_| noise(300)).collect();
        let copies: Vec<_> = originals.iter().map(|it| [noise(9), it.clone()].concat()).collect();
        let pieces: Vec<_> = originals.iter().chain(&copies).map(Vec::as_slice).collect();

        let mut order = order(&pieces);
        assert!(order.chunks(2).all(|pair| pair[0].abs_diff(pair[1]) == 20), "{order:?}");
        order.sort_unstable();
        assert_eq!(order, Vec::from_iter(0..40));
    }
}
