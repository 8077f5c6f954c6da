//! Modoki's scene documents and their loader.
