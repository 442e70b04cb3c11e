//! Play through pipes: plain text, or a line of JSON for each input.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use super::json::JsonLine;
use super::session::{Input, Session};
use crate::Reply;
use crate::diagnostic::{limits, printable};

const BUFFER: usize = 64 * 1024;

#[derive(Clone, Copy)]
pub enum Style {
    Plain { echo: bool },
    Json { commands: bool },
}

struct Pipes<R, W: Write> {
    input: BufReader<R>,
    output: BufWriter<W>,
    /// The line or key that was last read.
    bytes: Vec<u8>,
}

pub fn play(session: &mut Session, mut reply: Reply, style: Style) -> io::Result<()> {
    let mut pipes = Pipes {
        input: BufReader::with_capacity(BUFFER, io::stdin().lock()),
        output: BufWriter::with_capacity(BUFFER, io::stdout().lock()),
        bytes: Vec::new(),
    };
    let mut text = String::new();
    loop {
        text.clear();
        match style {
            Style::Json { commands } => {
                let line = JsonLine::new(&reply, session.game.view(), commands);
                serde_json::to_writer(&mut pipes.output, &line)?;
                text.push('\n');
            }
            Style::Plain { .. } => write_plain(&reply, !session.is_over(), &mut text),
        }
        pipes.output.write_all(text.as_bytes())?;
        if session.is_over() {
            return pipes.output.flush();
        }
        let wants_key = session.wants_keys();
        let has_input = if wants_key {
            pipes.read_key()?
        } else {
            pipes.read_line()?
        };
        if !has_input {
            break;
        }
        let typed = String::from_utf8_lossy(&pipes.bytes);
        let typed = typed.trim_start_matches('\u{feff}');
        if let Style::Plain { echo } = style {
            if echo {
                write_echo(typed, &mut pipes.output)?;
            }
            if session.wants_blank_line() {
                pipes.output.write_all(b"\n")?;
            }
        }
        let input = if wants_key {
            Input::Key(typed)
        } else {
            Input::Line(typed)
        };
        reply = session.play(input).unwrap_or_else(|| reply.silence());
    }
    // The input ended at a prompt, whose line is still open.
    if let Style::Plain { .. } = style {
        pipes.output.write_all(b"\n")?;
    }
    pipes.output.flush()
}

/// Shows the input after the prompt, as a terminal would have.
fn write_echo(typed: &str, output: &mut impl Write) -> io::Result<()> {
    let kept = &typed[..typed.floor_char_boundary(limits::LINE_BYTES)];
    output.write_all(printable(kept).as_bytes())?;
    output.write_all(b"\n")
}

/// Appends the reply to `text`, and if play `goes_on`, the prompt after an empty line.
fn write_plain(reply: &Reply, goes_on: bool, text: &mut String) {
    reply.write(text);
    if goes_on {
        if !text.is_empty() {
            text.push('\n');
        }
        text.push_str(reply.prompt());
    }
}

impl<R: Read, W: Write> Pipes<R, W> {
    /// Makes sure that there is input to read, flushing first if that could mean waiting. False at its end.
    fn refill(&mut self) -> io::Result<bool> {
        if self.input.buffer().is_empty() {
            self.output.flush()?;
        }
        loop {
            match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.map(|bytes| !bytes.is_empty()),
            }
        }
    }

    /// Reads a line into `bytes`. Of one that is too long, only enough is kept to show that.
    fn read_line(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        let mut has_begun = false;
        while self.refill()? {
            has_begun = true;
            let buffer = self.input.buffer();
            let end = buffer.iter().position(|&byte| byte == b'\n');
            let part = &buffer[..end.unwrap_or(buffer.len())];
            let room = limits::LINE_BYTES + 2 - self.bytes.len();
            self.bytes.extend_from_slice(&part[..part.len().min(room)]);
            self.input.consume(part.len() + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        self.bytes.pop_if(|last| *last == b'\r');
        Ok(has_begun)
    }

    /// Reads the next character that is not white space into `bytes`.
    fn read_key(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        while self.refill()? {
            self.bytes.extend(self.input.buffer().first());
            self.input.consume(1);
            match std::str::from_utf8(&self.bytes) {
                Ok(key) if key.trim_start_matches('\u{feff}').trim().is_empty() => {
                    self.bytes.clear()
                }
                // The character has more bytes to come.
                Err(error) if error.error_len().is_none() => {}
                _ => return Ok(true),
            }
        }
        Ok(false)
    }
}
