//! Play at a terminal, driven through a pseudo-terminal.

mod autosave;
mod pty;
mod screen;
mod styles;
mod typing;
