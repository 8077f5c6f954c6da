//! Flexbox UI for Modoki, with no GPU.
