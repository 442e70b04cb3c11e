//! Saves: as files, across edits to a world, and across releases.

mod commands;
mod edit_properties;
mod edited_places;
mod edited_rules;
mod editing;
mod folders;
mod old_saves;
mod release;
