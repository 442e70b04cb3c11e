//! What a player can type, and what the game answers.

mod parser;
mod people;
mod places;
mod properties;
mod undo;
mod view;
mod vocabulary;
