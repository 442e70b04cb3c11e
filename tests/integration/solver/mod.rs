//! `advent solve`.

mod oracle;
mod solve;
mod verdicts;
