//! Makes Modoki projects, builds their code, and ships them.
#![forbid(unsafe_code)]
