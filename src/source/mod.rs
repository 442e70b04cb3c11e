//! The TOML as written, with spans: files, their tables, and the scripts inside their strings.

mod callables;
mod conversation;
mod decode;
mod document;
mod entities;
mod files;
#[cfg(feature = "tools")]
pub mod header;
pub mod hints;
mod kinds;
mod line_slips;
mod misplaced;
mod pictures;
mod reader;
#[cfg(feature = "tools")]
pub mod schema;
mod source_map;
pub mod syntax;
mod theme;
mod time;
mod toml_errors;
mod toml_slips;
pub mod translation;
mod values;

pub use callables::*;
pub use conversation::*;
#[cfg(feature = "tools")]
pub use decode::Decoded;
pub use decode::{decode, normalise};
pub use document::*;
pub use entities::*;
pub use files::{Documents, ReadFile, load};
#[cfg(feature = "tools")]
pub use files::{LIBRARY, dismantle, resolve as resolve_path};
pub use kinds::Kind;
#[cfg(feature = "tools")]
pub use pictures::image_type;
pub use pictures::{ImageTable, Picture, read_images};
pub use theme::*;
pub use time::*;
pub use values::*;
