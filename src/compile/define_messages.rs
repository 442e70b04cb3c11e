//! Compiles what is called by name: messages, scripts and pictures.

use super::checker::Checker;
use crate::diagnostic::{Problem, did_you_mean};
use crate::source::{Documents, Text};
use crate::world::{Block, Message};

pub fn scripts(documents: &Documents, checker: &mut Checker) -> Vec<Block> {
    let written = documents
        .world
        .iter()
        .flat_map(|document| document.scripts.iter());
    let first = checker.names.messages.len();
    let script = |((_, text), caller): (&(Text, Text), usize)| {
        checker.caller = Some(caller);
        checker.script(text)
    };
    written.zip(first..).map(script).collect()
}

/// Compiled last, when it is known which of the world's own messages are used.
pub fn messages(checker: &mut Checker) -> Vec<Message> {
    let names = checker.names;
    let mut compiled = Vec::new();
    for (index, source) in names.messages.iter().enumerate() {
        (checker.caller, checker.in_library) = (Some(index), source.from_library);
        for (name, kind) in &source.parameters {
            checker.locals.add(name.clone(), Some(*kind));
        }
        compiled.push(
            source
                .text
                .map(|text| Message {
                    text: checker.text(text),
                })
                .unwrap_or_default(),
        );
        checker.locals.keep(0);
    }
    let unused = names
        .messages
        .iter()
        .zip(&checker.findings.called)
        .filter(|&(source, &called)| source.doubtful && !called);
    for (source, _) in unused.take(crate::diagnostic::limits::DIAGNOSTICS + 1) {
        let id = source.id;
        if names.library_messages.get(id).is_some() {
            let hint = format!(
                "to reword the library's, write `{} = {{ replaces = true, say = \"…\" }}`",
                id.value
            );
            checker.report.add(
                Problem::UnusedMessage(id.value.clone())
                    .at(id.span)
                    .hint(hint),
            );
            continue;
        }
        let hint = did_you_mean(id, names.library_messages.ids())
            .unwrap_or_else(|| format!("if it is the world's own, use it as `@{}`", id.value));
        checker.report.add(
            Problem::Unknown {
                kind: "stock message",
                name: id.value.clone(),
            }
            .at(id.span)
            .hint(hint),
        );
    }
    compiled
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
