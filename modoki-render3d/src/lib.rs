//! Modoki's renderer for meshes, lights and shadows.
