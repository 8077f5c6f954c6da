//! Every size that one layout has worked out.
//!
//! Taffy's cache keeps nine sizes for each box. Nested containers can ask for more, and each level
//! then redoes all those under it several times, so the work grows exponentially with depth.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use taffy::{AvailableSpace, LayoutInput, NodeId, RequestedAxis, RunMode, Size, SizingMode};

#[derive(Default)]
pub(crate) struct Measurements(HashMap<Question, Size<f32>, FixedState>);

impl Measurements {
    pub(crate) fn get(&self, id: NodeId, input: &LayoutInput) -> Option<Size<f32>> {
        self.0.get(&Question::new(id, input)?).copied()
    }

    pub(crate) fn insert(&mut self, id: NodeId, input: &LayoutInput, size: Size<f32>) {
        if let Some(question) = Question::new(id, input) {
            self.0.insert(question, size);
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    id: NodeId,
    width: Constraint,
    height: Constraint,
    parent_bits: [Option<u32>; 2],
    wanted: [bool; 2],
    uses_own_size: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Constraint {
    Known { bits: u32, definite: bool },
    Within { bits: u32 },
    Least,
    Most,
}

impl Question {
    /// `None` unless `input` asks only for a size.
    fn new(id: NodeId, input: &LayoutInput) -> Option<Self> {
        let (known, definite) = (input.known_dimensions, input.known_dimensions_are_definite);
        let (available, parent) = (input.available_space, input.parent_size);
        (input.run_mode == RunMode::ComputeSize).then(|| Self {
            id,
            width: Constraint::new(known.width, definite.width, available.width),
            height: Constraint::new(known.height, definite.height, available.height),
            parent_bits: [parent.width, parent.height].map(|length| length.map(f32::to_bits)),
            wanted: [
                input.axis != RequestedAxis::Vertical,
                input.axis != RequestedAxis::Horizontal,
            ],
            uses_own_size: input.sizing_mode == SizingMode::InherentSize,
        })
    }
}

impl Constraint {
    fn new(known: Option<f32>, definite: bool, available: AvailableSpace) -> Self {
        match (known, available) {
            (Some(length), _) => Self::Known { bits: length.to_bits(), definite },
            (None, AvailableSpace::Definite(room)) => Self::Within { bits: room.to_bits() },
            (None, AvailableSpace::MinContent) => Self::Least,
            (None, AvailableSpace::MaxContent) => Self::Most,
        }
    }
}
