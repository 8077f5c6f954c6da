use super::{Checksum, Meter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Modoki,
    Bevy,
    Hecs,
    Rapier,
}

/// What a row's figures count. Each sample is divided by the number of items that it covers.
#[derive(Clone, Copy)]
pub enum Unit {
    Nanoseconds,
    Microseconds,
    Bytes,
}

/// What Modoki's minimum should reach. A peer of `None` is whichever did best.
#[derive(Clone, Copy)]
pub enum Goal {
    /// At least this many times as fast as the peer.
    Faster(f64, Option<Engine>),
    /// At most this many times the peer's time.
    Within(f64, Option<Engine>),
    /// At most this figure.
    AtMost(f64),
}

/// Does one short round of a workload, takes samples of it, and says what came of it.
pub type Round = Box<dyn FnMut(&mut Meter) -> Checksum>;

/// One way for one engine to do a workload.
pub struct Variant {
    pub engine: Engine,
    pub label: &'static str,
    /// Builds the world. It is called only for workloads that are run, one workload at a time.
    pub prepare: Box<dyn Fn() -> Round>,
}

/// One row of the table. An engine with several variants is represented by its best.
pub struct Workload {
    pub name: String,
    pub unit: Unit,
    pub goals: Vec<Goal>,
    pub variants: Vec<Variant>,
    /// Whether more threads can help.
    pub is_parallel: bool,
}

impl Workload {
    pub fn new(name: impl Into<String>, unit: Unit, goals: &[Goal]) -> Self {
        Self {
            name: name.into(),
            unit,
            goals: goals.to_vec(),
            variants: Vec::new(),
            is_parallel: false,
        }
    }

    pub fn parallel(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    pub fn with(
        mut self,
        engine: Engine,
        label: &'static str,
        prepare: impl Fn() -> Round + 'static,
    ) -> Self {
        self.variants.push(Variant { engine, label, prepare: Box::new(prepare) });
        self
    }
}
