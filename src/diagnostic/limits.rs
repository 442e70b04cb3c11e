//! Every limit that a world, a save or a player can run into.

const MIB: usize = 1 << 20;

pub const SOURCE_BYTES: usize = 64 * MIB;
pub const SOURCE_FILES: usize = 1_000;
pub const ENTITIES: usize = 2_000_000;
pub const DEPTH: usize = 64;
pub const STEPS: u64 = 10_000_000;
pub const TEXT_BYTES: usize = MIB;
pub const REPLY_BYTES: usize = 16 * MIB;
pub const LINE_BYTES: usize = 64 * 1024;
pub const UNDO_TURNS: usize = 10_000;
pub const UNDO_BYTES: usize = 64 * MIB;
pub const DIAGNOSTICS: usize = 100;

/// The largest integer: what JavaScript, and so any reader of JSON, holds exactly.
pub const INTEGER: i64 = (1 << 53) - 1;
