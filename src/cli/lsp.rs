//! `advent lsp`: the language server, on standard input and output.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::{fs, thread};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use super::failure::{Failure, reason};
use super::files::read_bounded;
use crate::editor::{Files, LanguageServer};

/// A message, or why it could not be read.
type Incoming = Result<Value, String>;

pub fn run() -> Result<ExitCode, Failure> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || read_messages(io::stdin().lock(), &sender))?;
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
        let bytes = read_bounded(path).map_err(|error| reason(&error))?;
        // An editor does not count a byte-order mark among a file's characters.
        Ok(bytes
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&bytes)
            .into())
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
