//! Modoki's GPU device, targets and compositor.
