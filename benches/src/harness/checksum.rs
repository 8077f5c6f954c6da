/// What a round came to. Every variant of a workload must come to the same, in every round.
pub enum Checksum {
    Exact(u64),
    /// A number for each entity, where engines compute with different precisions.
    Close(Vec<f32>),
}

/// Above what single precision loses in these workloads, and far below their smallest edit.
const TOLERANCE: f32 = 0.02;

impl Checksum {
    /// How it differs from `other`, if it does.
    pub fn difference(&self, other: &Self) -> Option<String> {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => (a != b).then(|| format!("{a:#x} and {b:#x}")),
            (Self::Close(a), Self::Close(b)) if a.len() == b.len() => {
                let is_close = |at: usize| (a[at] - b[at]).abs() <= TOLERANCE;
                let at = (0..a.len()).find(|&at| !is_close(at))?;
                Some(format!("{} and {} for entity {at}", a[at], b[at]))
            }
            _ => Some("results of different lengths".into()),
        }
    }
}
