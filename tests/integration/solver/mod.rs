//! `advent solve`.

mod findings;
mod idioms;
mod kinds;
mod oracle;
mod solve;
mod verdicts;
