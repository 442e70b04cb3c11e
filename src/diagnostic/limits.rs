//! Every limit that a world, a save or a player can run into.

const MIB: usize = 1 << 20;

/// All of a world's files together.
pub const SOURCE_BYTES: usize = 64 * MIB;
/// The same, if each kind were written out in each of its members, and each copy in full.
pub const EXPANDED_BYTES: usize = 256 * MIB;
pub const SOURCE_FILES: usize = 1_000;
pub const IMAGE_BYTES: usize = 8 * MIB;
/// All of a world's images together.
pub const ALL_IMAGE_BYTES: usize = 32 * MIB;
/// Rooms, cells and things.
pub const ENTITIES: usize = 2_000_000;
/// Nesting of any kind, such as of tables, brackets or includes.
pub const DEPTH: usize = 64;
/// The work that one command can do.
pub const STEPS: u64 = 10_000_000;
/// The numbers in `A to B`.
pub const RANGE: i64 = 1_000_000;
pub const TEXT_BYTES: usize = MIB;
pub const REPLY_BYTES: usize = 16 * MIB;
/// A line that the player types.
pub const LINE_BYTES: usize = 64 * 1024;
pub const UNDO_TURNS: usize = 10_000;
pub const UNDO_BYTES: usize = 64 * MIB;
/// The errors that one run shows.
pub const DIAGNOSTICS: usize = 100;

/// The largest integer: what JavaScript, and so any reader of JSON, holds exactly.
pub const INTEGER: i64 = (1 << 53) - 1;
