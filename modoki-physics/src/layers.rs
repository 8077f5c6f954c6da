use std::fmt;

use modoki_ecs::__private::{did_you_mean, nearest};

const MOST: usize = 16;
pub(crate) const DEFAULT_LAYER: &str = "Default";

/// The named layers of colliders, and which of them meet. It is a resource that 2D and 3D share, and
/// a project sets it in its config. By default there is one layer, `Default`.
///
/// ```
/// # use modoki_physics::PhysicsLayers;
/// let mut layers = PhysicsLayers::new(["Default", "Player", "Shot"])?;
/// layers.set_meeting("Player", "Shot", false)?;
/// # Ok::<(), modoki_physics::PhysicsLayersError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhysicsLayers {
    names: Vec<String>,
    /// Symmetric.
    matrix: [u16; MOST],
}

/// Why layers could not be made or changed. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhysicsLayersError(String);

impl fmt::Display for PhysicsLayersError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PhysicsLayersError {}

impl Default for PhysicsLayers {
    fn default() -> Self {
        Self { names: vec![DEFAULT_LAYER.into()], matrix: [u16::MAX; MOST] }
    }
}

impl PhysicsLayers {
    /// Up to 16 layers, all of which meet. The first is bit 0. An empty name leaves a bit unnamed.
    pub fn new(
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, PhysicsLayersError> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        if names.len() > MOST {
            return Err(PhysicsLayersError(format!("{} layers are more than {MOST}", names.len())));
        }
        match (0..names.len()).find(|&at| !names[at].is_empty() && names[..at].contains(&names[at]))
        {
            Some(at) => {
                Err(PhysicsLayersError(format!("the layer `{}` is listed twice", names[at])))
            }
            None => Ok(Self { names, ..Self::default() }),
        }
    }

    /// Returns them with a mask for each layer, of those that it meets. Two meet if either's row says
    /// so, and a missing row is all ones.
    #[must_use]
    pub fn with_matrix(mut self, rows: &[u16]) -> Self {
        let says =
            |row: usize, column: usize| rows.get(row).is_none_or(|row| row >> column & 1 == 1);
        self.matrix = std::array::from_fn(|a| {
            (0..MOST).filter(|&b| says(a, b) || says(b, a)).fold(0, |mask, b| mask | 1 << b)
        });
        self
    }

    /// The names, by bit.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Sets whether two layers meet, or one meets itself.
    pub fn set_meeting(&mut self, a: &str, b: &str, meet: bool) -> Result<(), PhysicsLayersError> {
        let (a, b) = (self.bit(a)?, self.bit(b)?);
        for (row, column) in [(a, b), (b, a)] {
            self.matrix[row] = self.matrix[row] & !(1 << column) | u16::from(meet) << column;
        }
        Ok(())
    }

    /// The layer as a mask, and the mask of those that it meets.
    pub(crate) fn masks(&self, name: &str) -> Result<[u16; 2], PhysicsLayersError> {
        self.bit(name).map(|bit| [1 << bit, self.matrix[bit]])
    }

    fn bit(&self, name: &str) -> Result<usize, PhysicsLayersError> {
        self.names.iter().position(|known| known == name).ok_or_else(|| {
            let hint = did_you_mean(nearest(name, self.names.iter().map(String::as_str)));
            PhysicsLayersError(format!("`physics.layers` has no layer `{name}`{hint}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_layers_meet_if_either_row_says_so() {
        let layers = PhysicsLayers::new(["A", "B", "C"]).unwrap().with_matrix(&[0b010, 0b000]);
        let meets = |name| layers.masks(name).unwrap()[1] & 0b111;
        assert_eq!([meets("A"), meets("B"), meets("C")], [0b110, 0b101, 0b111]);
    }

    #[test]
    fn mistakes_are_named() {
        let message = |error: PhysicsLayersError| error.to_string();
        let many = (0..17).map(|at| at.to_string());
        assert_eq!(message(PhysicsLayers::new(many).unwrap_err()), "17 layers are more than 16");
        assert!(
            message(PhysicsLayers::new(["A", "A"]).unwrap_err()).contains("`A` is listed twice")
        );
        let typo = PhysicsLayers::default().set_meeting("Defualt", "Default", false);
        assert!(message(typo.unwrap_err()).contains("did you mean `Default`"));
    }
}
