//! The project on disk.

mod change;
mod claim;
mod folder;
mod start;

pub(crate) use self::change::{FileChange, Reversal};
pub(crate) use self::claim::{Address, Claim};
pub(crate) use self::folder::{Folder, ProjectPath};
#[cfg(feature = "gui")]
pub(crate) use self::start::create;
pub(crate) use self::start::root_of;
use crate::refusal::{Reason, Result};

/// Bits from the system, for what nobody may guess.
pub(crate) fn random_bits() -> Result<u128> {
    let mut bytes = [0; 16];
    let failed = |error| Reason::Failed.because(format!("the system gave no randomness: {error}"));
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(u128::from_le_bytes(bytes))
}
