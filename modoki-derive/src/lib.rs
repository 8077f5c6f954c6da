//! Derive macros for Modoki components.
