//! Double-precision poses and their incremental propagation.
