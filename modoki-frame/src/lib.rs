//! Modoki's frame driver, system pipeline and time.
