//! The author's tools: check, export, map and test.

mod check;
mod check_kinds;
mod check_mistakes;
mod check_story;
mod export;
mod map;
mod publishing;
mod reports;
mod studio;
mod testers;
mod testers_in_a_page;
mod transcripts;
