//! Tests that span Modoki's crates.
