//! The line editor. It reads ahead into a buffer of its own, so during typed play it is the terminal's only reader,
//! at `[more]` as well as at the prompt. That keeps what the player types whole and in order.

use std::io::{self, Write};
use std::time::Instant;

use crossterm::style::Stylize;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute};
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Event, EventHandler};

use super::bindings::{Bindings, Purpose};
use super::completion::Words;
use super::keyboard::Key;
use super::layout;
use super::notices::Notices;
use super::size::size;
use crate::game::view::Completer;

/// An escape that nothing follows within this many milliseconds is the Escape key.
const ESCAPE_TIMEOUT: u16 = 100;

/// What the player asks for at `[more]`.
#[derive(PartialEq)]
pub enum Paging {
    NextPage,
    TheRest,
}

pub struct Editor {
    editor: rustyline::Editor<Words, DefaultHistory>,
    bindings: Bindings,
    /// Text that was typed before there was a prompt for it.
    typed_ahead: String,
    /// When `q` was pressed at `[more]`, if it has been since the last line.
    q_pressed: Option<Instant>,
}

impl Editor {
    pub fn new() -> rustyline::Result<Editor> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .keyseq_timeout(Some(ESCAPE_TIMEOUT));
        let mut editor = rustyline::Editor::with_config(config.build())?;
        let bindings = Bindings::default();
        editor.bind_sequence(
            Event::Any,
            EventHandler::Conditional(Box::new(bindings.clone())),
        );
        Ok(Editor {
            editor,
            bindings,
            typed_ahead: String::new(),
            q_pressed: None,
        })
    }

    /// A way to print above the line that is being typed.
    pub fn notices(&mut self) -> Option<Notices> {
        self.editor.create_external_printer().ok().map(Notices::new)
    }

    pub fn set_completer(&mut self, completer: Option<Completer>) {
        self.editor.set_helper(Some(Words {
            completer,
            ..Words::default()
        }));
    }

    pub fn has_listed_completions(&self) -> bool {
        self.editor
            .helper()
            .is_some_and(|words| words.has_listed.get())
    }

    /// Reads a line, which starts with whatever was typed ahead, and adds it to the history.
    pub fn read_line(&mut self, prompt: &str) -> rustyline::Result<String> {
        let line = if let Some((line, rest)) = self.typed_ahead.split_once('\n') {
            let line = line.to_string();
            self.typed_ahead = rest.to_string();
            writeln!(io::stdout(), "{prompt}{line}")?;
            line
        } else {
            self.bindings.state().purpose = match self.q_pressed.take() {
                Some(pressed) => Purpose::LineAfterQ {
                    pressed,
                    words: self.words(),
                },
                None => Purpose::Line,
            };
            let start = std::mem::take(&mut self.typed_ahead);
            let line = self.editor.readline_with_initial(prompt, (&start, ""))?;
            let captured = self.take_captured();
            // The line turned out to start with the `q` from `[more]`, so it is begun again with that in place.
            if !captured.is_empty() {
                erase(&format!("{prompt}{line}"))?;
                self.type_ahead(captured);
                return self.read_line(prompt);
            }
            line
        };
        self.editor.add_history_entry(&line)?;
        Ok(line)
    }

    /// Shows `more` and waits for a key. Text is the start of the next command, and is kept for the prompt.
    pub fn wait_at_more(&mut self, more: &str) -> rustyline::Result<Paging> {
        if !self.typed_ahead.is_empty() {
            return Ok(Paging::TheRest);
        }
        self.bindings.state().purpose = Purpose::OneKey;
        self.editor.readline(&(more, more.reverse().to_string()))?;
        erase(more)?;
        let is_pasted = self.bindings.state().is_pasting;
        match self.take_captured().pop() {
            Some(Key::Text(' ') | Key::ENTER) if !is_pasted => return Ok(Paging::NextPage),
            // The answer to an opening question can be any word, so there a `q` has to be taken as text.
            Some(Key::Text('q')) if !is_pasted && !self.words().is_empty() => {
                self.q_pressed = Some(Instant::now())
            }
            Some(Key::Text(character)) => self.typed_ahead.push(character),
            Some(Key::Named("escape") | Key::Interrupt) => {}
            _ => return Ok(Paging::NextPage),
        }
        Ok(Paging::TheRest)
    }

    /// Takes over keys that were read for single-key play and not used there.
    pub fn type_ahead(&mut self, keys: impl IntoIterator<Item = Key>) {
        for key in keys {
            if let Key::Text(character) = key {
                self.typed_ahead.push(character);
                self.bindings.state().follows_return = key == Key::ENTER;
            } else if key == Key::Named("backspace") && !self.typed_ahead.ends_with('\n') {
                self.typed_ahead.pop();
            }
        }
    }

    /// Gives up the keys that have been read and not used, for single-key play.
    pub fn take_typed_ahead(&mut self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.typed_ahead.drain(..).map(Key::Text).collect();
        keys.extend(self.take_captured());
        self.bindings.state().is_pasting = false;
        keys
    }

    /// Empties the editor's buffer, ready for `take_typed_ahead`, by reading keys until that would mean waiting.
    /// An editor that has `Notices` waits regardless. On Windows there is no such buffer.
    pub fn empty_buffer(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            use rustix::{io::ioctl_fionbio, stdio::stdin};
            self.bindings.state().purpose = Purpose::AllKeys;
            ioctl_fionbio(stdin(), true)?;
            self.editor.readline("").ok();
            ioctl_fionbio(stdin(), false)?;
            erase("")?;
        }
        Ok(())
    }

    fn take_captured(&mut self) -> Vec<Key> {
        std::mem::take(&mut self.bindings.state().captured)
    }

    fn words(&self) -> Vec<String> {
        self.editor
            .helper()
            .and_then(|words| words.completer.as_ref())
            .map(Completer::all_folded)
            .map(|all| [all.verbs, all.nouns].concat())
            .unwrap_or_default()
    }
}

/// Takes out the prompt that the editor has just left.
fn erase(prompt: &str) -> io::Result<()> {
    let rows = layout::rows_filled(prompt, size().0);
    execute!(
        io::stdout(),
        cursor::MoveToPreviousLine(rows as u16),
        Clear(ClearType::FromCursorDown)
    )
}
