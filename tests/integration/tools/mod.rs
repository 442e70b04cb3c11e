//! The author's tools: check, export, map and test.

mod check;
mod export;
mod map;
mod transcripts;
