//! `advent lsp`: the language server, on standard input and output.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Read, StdinLock, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::{fs, thread};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use super::failure::{Failure, reason};
use super::files::read_bounded;
use super::worlds::read_inside;
use crate::diagnostic::limits;
use crate::editor::{Files, LanguageServer};

/// A message, or why it could not be read.
type Incoming = Result<Value, String>;

pub fn run() -> Result<ExitCode, Failure> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .spawn(move || read_messages(BoundedInput(io::stdin().lock()), &sender))?;
    let mut server = LanguageServer::default();
    let mut queue = VecDeque::new();
    while let Some(incoming) = queue.pop_front().or_else(|| receiver.recv().ok()) {
        queue.extend(receiver.try_iter());
        let outgoing = match incoming {
            Ok(message) if message["method"] == "exit" => break,
            Ok(message) if is_superseded(&message, &queue) => continue,
            Ok(message) => server.handle(message, &Disk),
            Err(message) => {
                let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
                vec![json!({ "jsonrpc": "2.0", "id": null, "error": error })]
            }
        };
        for message in &outgoing {
            write_message(message)?;
        }
    }
    Ok(if server.has_shut_down() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn read_messages(mut input: impl BufRead, sender: &Sender<Incoming>) {
    loop {
        let incoming = match Message::read(&mut input) {
            Ok(Some(message)) => Ok(json!(message)),
            Err(error) if error.kind() == ErrorKind::InvalidData => Err(error.to_string()),
            Ok(None) | Err(_) => return,
        };
        if sender.send(incoming).is_err() {
            return;
        }
    }
}

/// Standard input, on which a header cannot announce more than memory holds. `lsp_server` would allocate any length.
struct BoundedInput(StdinLock<'static>);

impl Read for BoundedInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl BufRead for BoundedInput {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume(amount);
    }

    fn read_line(&mut self, header: &mut String) -> io::Result<usize> {
        /// The largest world, with every byte escaped in JSON as `\u0000` is.
        const LONGEST_MESSAGE: usize = 6 * limits::SOURCE_BYTES;
        let read = self.0.read_line(header)?;
        let number = header
            .split_once(':')
            .and_then(|(_, value)| value.trim().parse::<usize>().ok());
        if number.is_some_and(|length| length > LONGEST_MESSAGE) {
            return Err(io::Error::new(
                ErrorKind::InvalidData,
                "the message is too long",
            ));
        }
        Ok(read)
    }
}

/// `lsp_server` cannot write the null id with which an unreadable message is answered.
fn write_message(message: &Value) -> io::Result<()> {
    let body = message.to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Whether `message` is a change that a waiting one replaces, with no request between them that needs its text.
fn is_superseded(message: &Value, waiting: &VecDeque<Incoming>) -> bool {
    let is_a_change = |message: &Value| message["method"] == "textDocument/didChange";
    let uri = |message: &Value| message["params"]["textDocument"]["uri"].clone();
    let later = waiting.iter().flatten();
    let mut changes =
        later.take_while(|later| is_a_change(later) || later["method"] == "$/cancelRequest");
    is_a_change(message) && changes.any(|later| uri(later) == uri(message))
}

struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let path = native(path);
        if !path.metadata().map_err(|error| reason(&error))?.is_file() {
            return Err("it is not a regular file".into());
        }
        read_bounded(path)
            .map(without_mark)
            .map_err(|error| reason(&error))
    }

    fn read_inside(&self, folder: &str, name: &str) -> Result<Vec<u8>, String> {
        read_inside(native(folder), name).map(without_mark)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(native(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let folder = folder.trim_end_matches('/');
        let mut paths = Vec::from_iter(names.map(|name| format!("{folder}/{name}")));
        paths.sort();
        paths
    }
}

/// An editor does not count a byte-order mark among a file's characters.
fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    bytes
        .strip_prefix("\u{feff}".as_bytes())
        .map(Vec::from)
        .unwrap_or(bytes)
}

/// The path in a URI has a slash before a Windows drive letter.
fn native(path: &str) -> &Path {
    match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => Path::new(&path[1..]),
        _ => Path::new(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(method: &str, uri: &str) -> Value {
        json!({ "method": format!("textDocument/{method}"), "params": { "textDocument": { "uri": uri } } })
    }

    #[test]
    fn a_change_is_skipped_only_for_a_later_one_to_the_same_file_with_no_request_between() {
        let is_skipped = |later: &[(&str, &str)]| {
            let waiting = later.iter().map(|(method, uri)| Ok(message(method, uri)));
            is_superseded(&message("didChange", "a"), &waiting.collect())
        };
        assert!(is_skipped(&[("didChange", "b"), ("didChange", "a")]));
        assert!(!is_skipped(&[("didChange", "b")]));
        assert!(!is_skipped(&[("completion", "a"), ("didChange", "a")]));
    }
}
