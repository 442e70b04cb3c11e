//! Turns on advent's `checkout` feature, and has no code.
//!
//! `cargo build`, `cargo run` and `cargo test` build the workspace's default members together, and so give advent the
//! features that this package asks for. `cargo install` builds advent alone, without them.
