//! A data-driven text adventure interpreter. Load a [`World`] once, and play any number of [`Game`]s of it.
//!
//! ```
//! use advent::{Ending, Game, World};
//!
//! let world = World::from_text("hall.toml", r#"
//!     world = { title = "The Hall", start = "hall" }
//!     rooms.hall.exits.north = "garden"
//!     rooms.garden.on_enter = 'win "Fresh air at last."'
//! "#)?;
//! let (mut game, opening) = Game::new(&world, 500);
//! assert_eq!(opening.text(), "Hall");
//! assert_eq!(game.commands()[0], "go north");
//!
//! let saved = game.save();
//! assert!(game.step("N").text().contains("Fresh air"));
//! assert_eq!(game.ending(), Some(Ending::Win));
//! game.restore(&saved)?;
//! assert_eq!(game.room(), "hall");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

#[cfg(feature = "tools")]
mod author;
#[cfg(feature = "cli")]
mod cli;
mod command;
mod compile;
mod diagnostic;
#[cfg(feature = "tools")]
mod editor;
mod engine;
#[cfg(feature = "tools")]
mod export;
mod game;
#[cfg(feature = "tools")]
mod lint;
#[cfg(feature = "tools")]
mod map;
mod save;
#[cfg(feature = "tools")]
mod solve;
mod source;
#[cfg(feature = "tools")]
mod studio;
#[cfg(feature = "tools")]
pub mod tools;
mod transcript;
mod web;
mod world;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use editor::{Files, LanguageServer};
pub use game::view::{
    Clock, Completion, Completions, Health, InputMode, Key, Map, MapLink, MapRoom, Offer,
    OfferEffect, ThingInView,
};
pub use game::{
    BoardView, Ending, Event, Game, LoadError, Outcome, Reply, Run, Square, View, Window, World,
};
pub use save::SaveError;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use studio::answer as answer_studio;
#[doc(hidden)]
pub use web::answer as answer_page;
#[doc(hidden)]
pub use world::primitives::manual::tables as manual_tables;
pub use world::{Colour, Image};
