//! The modoki program.
