//! The TOML as written, with spans: files, their tables, and the scripts inside their strings.

mod decode;
mod document;
mod entities;
mod files;
pub mod hints;
mod reader;
mod source_map;
pub mod syntax;
mod toml_errors;
mod values;

pub use decode::{Decoded, decode, normalise};
pub use document::*;
pub use entities::*;
pub use files::{Documents, ReadFile, dismantle, load};
pub use values::*;
