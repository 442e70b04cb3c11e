//! Compiles what is called by name: messages, scripts and pictures.

use super::checker::{Callable, Checker};
use super::declare_names::Names;
use crate::diagnostic::{Diagnostic, Problem, did_you_mean, limits};
use crate::source::{Documents, Text};
use crate::world::{Block, Message, MessageId, Numbered, ScriptId};

pub fn scripts(documents: &Documents, checker: &mut Checker) -> Vec<Block> {
    let mut scripts = Vec::new();
    for document in &documents.world {
        for (_, text) in document.scripts.iter() {
            checker.caller = Some(Callable::Script(ScriptId::from_index(scripts.len())));
            scripts.push(checker.script(text));
        }
    }
    scripts
}

/// Compiled last, when it is known which of the world's own messages are used.
pub fn messages(checker: &mut Checker) -> Vec<Message> {
    let names = checker.names;
    let callable = |index| Callable::Message(MessageId::from_index(index));
    let mut compiled = Vec::new();
    for (index, source) in names.messages.iter().enumerate() {
        checker.caller = Some(callable(index));
        checker.in_library = source.from_library;
        for (name, kind) in &source.parameters {
            checker.locals.add(name.clone(), Some(*kind));
        }
        let text = source
            .text
            .map(|text| checker.text(text))
            .unwrap_or_default();
        compiled.push(Message { text });
        checker.locals.truncate(0);
    }
    let called = &checker.findings.called;
    let unused = names
        .messages
        .iter()
        .enumerate()
        .filter(|&(index, source)| source.must_be_used && !called.contains(&callable(index)));
    for (_, source) in unused.take(limits::DIAGNOSTICS + 1) {
        checker.report.add(unused_message(source.id, names));
    }
    compiled
}

fn unused_message(id: &Text, names: &Names) -> Diagnostic {
    let name = id.as_str();
    if names.library_messages.get(id).is_some() {
        let hint =
            format!("to reword the library's, write `{name} = {{ replaces = true, say = \"…\" }}`");
        return Problem::UnusedMessage(name.into()).at(id.span).hint(hint);
    }
    let hint = did_you_mean(id, names.library_messages.ids())
        .unwrap_or_else(|| format!("if it is the world's own, use it as `@{name}`"));
    Problem::unknown("stock message", id).at(id.span).hint(hint)
}

pub fn pictures(documents: &Documents) -> Vec<String> {
    documents
        .world
        .iter()
        .flat_map(|document| document.pictures.iter())
        .map(|(_, art)| picture(art))
        .collect()
}

/// The picture without trailing space, and with tabs as the spaces that an editor shows.
fn picture(art: &str) -> String {
    let untabbed = |line: &str| {
        let (mut text, mut column) = (String::new(), 0);
        for letter in line.trim_end().chars() {
            let (shown, count) = if letter == '\t' {
                (' ', 8 - column % 8)
            } else {
                (letter, 1)
            };
            text.extend(std::iter::repeat_n(shown, count));
            column += count;
        }
        text
    };
    art.trim_end()
        .lines()
        .map(untabbed)
        .skip_while(String::is_empty)
        .collect::<Vec<_>>()
        .join("\n")
}
