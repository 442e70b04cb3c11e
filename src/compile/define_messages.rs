//! Compiles what is called by name: messages and scripts.

use super::checker::{Checker, Owner};
use super::declare_names::Names;
use super::findings::Callable;
use crate::diagnostic::{Diagnostic, Problem, did_you_mean, limits};
use crate::source::{Documents, Script, Text};
use crate::world::{Block, Message, MessageId, Numbered, ScriptId};

pub fn scripts(documents: &Documents, checker: &mut Checker) -> Vec<Block> {
    checker.owner = Owner::None;
    let mut scripts = Vec::new();
    for document in &documents.world {
        for (id, script) in document.scripts.iter() {
            checker.caller = Some(Callable::Script(ScriptId::from_index(scripts.len())));
            checker
                .locals
                .start_with(&checker.names.script_parameters[scripts.len()]);
            scripts.push(match script {
                Script::Text(text) => checker.script(text),
                Script::Table(table) => {
                    if table.script.is_none() {
                        checker
                            .report
                            .add(Problem::missing("a script", "`do`").at(id.span));
                    }
                    checker.optional_script(&table.script)
                }
            });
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
        checker.locals.start_with(&source.parameters);
        let text = source
            .text
            .map(|text| checker.text(text))
            .unwrap_or_default();
        compiled.push(Message {
            text,
            is_own: !source.from_library,
        });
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
