//! The bundled worlds, played through.

mod bakery;
mod cloak;
mod crates;
mod doors;
mod frodo;
mod scenery;
mod thursday;
mod topwater;
