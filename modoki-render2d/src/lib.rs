//! Modoki's renderer for 2D shapes and display lists.
