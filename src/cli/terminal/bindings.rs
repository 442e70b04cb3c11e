//! What each key does in the line editor, where that differs from the editor's own bindings.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::keyboard::Key;

/// An Enter that comes this soon after a `q` was typed together with it.
const SAME_BURST: Duration = Duration::from_millis(250);

/// What the editor is reading keys for.
#[derive(Default)]
pub enum Purpose {
    #[default]
    Line,
    /// A line after `q` was pressed at `[more]`. That `q` may turn out to be the line's first letter.
    LineAfterQ {
        pressed: Instant,
        words: Vec<String>,
    },
    /// One key, for `[more]`.
    OneKey,
    /// All the keys that the editor has read ahead.
    #[cfg(unix)]
    AllKeys,
}

#[derive(Default)]
pub struct State {
    pub purpose: Purpose,
    /// The keys that were kept out of the line, for the caller to deal with.
    pub captured: Vec<Key>,
    /// Whether the latest key was inside a bracketed paste.
    pub is_pasting: bool,
    /// Whether the latest key was a carriage return, so that a line feed would belong to the same line break.
    pub follows_return: bool,
}

/// A handler for every key. Its clones share one state.
#[derive(Clone, Default)]
pub struct Bindings(Arc<Mutex<State>>);

impl Bindings {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConditionalEventHandler for Bindings {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        self.state().command(*event.get(0)?, context.line())
    }
}

impl State {
    /// What to do with a key, or none to leave it to the editor.
    fn command(&mut self, event: KeyEvent, line: &str) -> Option<Cmd> {
        // With its brackets ignored, a paste arrives a key at a time, and each line break in it enters a line.
        if matches!(
            event.0,
            KeyCode::BracketedPasteStart | KeyCode::BracketedPasteEnd
        ) {
            self.is_pasting = event.0 == KeyCode::BracketedPasteStart;
            return Some(Cmd::Noop);
        }
        let follows_return = std::mem::replace(&mut self.follows_return, event.0 == KeyCode::Enter);
        if follows_return && event == KeyEvent::ctrl('J') {
            return Some(Cmd::Noop);
        }
        let key = match key(event) {
            // Pasted text stays text: it neither completes nor edits.
            _ if self.is_pasting && event.0 == KeyCode::Tab => Key::Text(' '),
            Key::Text('\u{feff}') => return Some(Cmd::Noop),
            Key::Named(_) | Key::Other if self.is_pasting => return Some(Cmd::Noop),
            key => key,
        };
        match (&self.purpose, key) {
            #[cfg(unix)]
            (Purpose::AllKeys, _) => {
                self.captured.push(key);
                Some(Cmd::Noop)
            }
            (Purpose::OneKey, _) if event == KeyEvent::ctrl('Z') => None,
            (Purpose::OneKey, _) => {
                self.captured.push(key);
                Some(Cmd::AcceptLine)
            }
            (Purpose::LineAfterQ { pressed, .. }, Key::ENTER)
                if line.is_empty() && pressed.elapsed() < SAME_BURST =>
            {
                self.captured.extend([Key::Text('q'), Key::ENTER]);
                Some(Cmd::AcceptLine)
            }
            (Purpose::LineAfterQ { words, .. }, Key::Text(letter))
                if needs_q(line, letter, words) =>
            {
                self.captured
                    .extend(format!("q{line}{letter}").chars().map(Key::Text));
                Some(Cmd::AcceptLine)
            }
            (_, Key::Text(' ')) if event.0 == KeyCode::Tab => Some(Cmd::Insert(1, " ".into())),
            _ => None,
        }
    }
}

/// Whether `line` and then `letter` start one of `words` only with a `q` before them, as "ui" does and "un" does not.
fn needs_q(line: &str, letter: char, words: &[String]) -> bool {
    let starts_a_word = |start: String| words.iter().any(|word| word.starts_with(&start));
    starts_a_word(format!("q{line}{letter}")) && !starts_a_word(format!("{line}{letter}"))
}

fn key(event: KeyEvent) -> Key {
    match event {
        KeyEvent(KeyCode::Char('C' | 'D'), Modifiers::CTRL) => Key::Interrupt,
        KeyEvent(KeyCode::Char('J'), Modifiers::CTRL) => Key::ENTER,
        KeyEvent(code, Modifiers::NONE | Modifiers::SHIFT) => match code {
            KeyCode::Char(character) => Key::Text(character),
            KeyCode::Enter => Key::ENTER,
            KeyCode::Up => Key::Named("up"),
            KeyCode::Down => Key::Named("down"),
            KeyCode::Left => Key::Named("left"),
            KeyCode::Right => Key::Named("right"),
            KeyCode::Home => Key::Named("home"),
            KeyCode::End => Key::Named("end"),
            KeyCode::PageUp => Key::Named("page_up"),
            KeyCode::PageDown => Key::Named("page_down"),
            KeyCode::Backspace => Key::Named("backspace"),
            KeyCode::Esc => Key::Named("escape"),
            _ => Key::Other,
        },
        _ => Key::Other,
    }
}
