//! Makes a web page of a world. It touches no file or terminal.

mod head;
mod packing;
mod page;
mod theme;

#[cfg(feature = "cli")]
pub use packing::pack;
pub use page::{WorldFiles, frame, page};
