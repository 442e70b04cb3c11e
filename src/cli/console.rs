//! What the standard streams can show.

use std::io::IsTerminal;

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && !is_dumb_terminal()
}

pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb") || !enable_escape_codes()
}

/// Turns on escape codes, which the old Windows console has off, and says whether the terminal takes them.
pub fn enable_escape_codes() -> bool {
    cfg_select! {
        windows => { crossterm::ansi_support::supports_ansi() }
        _ => { true }
    }
}
