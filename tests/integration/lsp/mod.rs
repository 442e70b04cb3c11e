//! The language server, driven as an editor drives it.

mod bundled;
mod client;
mod completion;
mod diagnostics;
mod navigation;
mod properties;
mod protocol;
mod rename;
