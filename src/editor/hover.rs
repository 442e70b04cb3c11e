//! Says what the key, the name or the word under the cursor means.

use std::ops::Range;

use serde_json::{Value, json};

use super::builtins::{self, TAGS};
use super::documentation::Documentation;
use super::pieces::{self, Piece, Slot};
use super::project::Project;
use super::protocol::Reply;
use super::source_file::SourceFile;
use super::toml::{NodeId, touching};
use super::{Request, library};
use crate::diagnostic::{Name, NameKind, Scope};

type Hover = (Range<usize>, Documentation);

pub fn hover(request: &Request) -> Reply {
    let Request {
        project,
        file,
        client,
        ..
    } = request;
    let offset = request.offset()?;
    let hover = of_name(project, file, offset)
        .or_else(|| of_key(file, offset))
        .or_else(|| of_builtin(file, offset));
    Ok(hover.map_or(Value::Null, |(range, documentation)| {
        json!({ "contents": documentation.content(client.hover_markup), "range": file.range(&range) })
    }))
}

fn of_name(project: &Project, file: &SourceFile, offset: usize) -> Option<Hover> {
    let occurrence = project.index().at(file, offset)?;
    let details = details(project, &occurrence.name);
    if details.is_empty() {
        return None;
    }
    let written = file.text.get(occurrence.range.clone())?;
    let heading = format!("{written}: {}", summary(project, &occurrence.name));
    Some((
        occurrence.range.clone(),
        Documentation::default().source(&heading).then(details),
    ))
}

fn of_key(file: &SourceFile, offset: usize) -> Option<Hover> {
    let key = file.tree().key_at(offset)?;
    let description = file.field(key.node)?.description;
    Some((
        key.range.clone(),
        Documentation::default().prose(description),
    ))
}

fn of_builtin(file: &SourceFile, offset: usize) -> Option<Hover> {
    let scalar = file.tree().scalar_at(offset)?;
    let mut words = pieces::of_string(file, scalar);
    words.retain(|piece| piece.text.starts_with(pieces::is_letter));
    let piece = touching(&words, offset, |piece| &piece.range)?;
    if piece.slot == Slot::Tag {
        return of_tag(file, piece);
    }
    let group = builtins::group_of(piece)?;
    let mut documentation = Documentation::default();
    for row in group.named(&piece.text) {
        documentation = documentation
            .source(&group.signature(row))
            .then(builtins::document(row));
    }
    Some((piece.range.clone(), documentation))
}

fn of_tag(file: &SourceFile, piece: &Piece) -> Option<Hover> {
    let brace = file.text[..piece.range.start].rfind('{')?;
    let written = pieces::words(&file.text[brace..]).take(3);
    let written = Vec::from_iter(written.map(|(_, word)| word.to_lowercase())).join(" ") + " ";
    let (_, meaning, example) = TAGS
        .iter()
        .find(|(words, ..)| written.starts_with(&format!("{words} ")))?;
    Some((
        piece.range.clone(),
        Documentation::default().prose(meaning).source(example),
    ))
}

/// What a name is, in a few words.
pub fn summary(project: &Project, name: &Name) -> String {
    let resolution = &project.resolution;
    let what = match name.kind {
        NameKind::Id => match resolution.ids.get(&name.id) {
            Some(facts) if let Some(variable) = &facts.variable => {
                return format!("a var that holds {}", variable.kind.describe());
            }
            Some(facts) if facts.what == "counted" => "a counted thing",
            Some(facts) => facts.what,
            None => "an id",
        },
        NameKind::Prop => match resolution.props.get(&name.id) {
            Some(prop) => return format!("a prop that holds {}", prop.kind.describe()),
            None => "a prop",
        },
        NameKind::Local if matches!(name.scope, Scope::Callable(..)) => "a parameter",
        NameKind::Local => "a local variable",
        NameKind::Verb => "a verb",
        NameKind::Script => "a script",
        NameKind::Function => "a function",
        NameKind::Message => "a message",
        NameKind::Picture => "a picture",
        NameKind::Question => "a question",
        NameKind::Scene => "a scene",
        NameKind::Alignment => "a list of exit tables",
        NameKind::Builtin => "built in",
    };
    what.into()
}

/// Where a name is declared, and the heart of its declaration. It is empty if there is none.
pub fn details(project: &Project, name: &Name) -> Documentation {
    let mut details = Documentation::default();
    if let Some(declared) = project.index().declarations(name).first() {
        let file = &project.files[declared.file];
        let line = file.position(declared.range.start).line + 1;
        details = details.source(&format!(
            "Declared in {}, line {line}.",
            project.short_path(file)
        ));
        if name.kind != NameKind::Local {
            details = details.source(&excerpt(file, declared.node));
        }
    }
    if let Some((file, node)) = library::find(name.kind, &name.id) {
        details = details
            .prose("In the library:")
            .source(&excerpt(file, node));
    }
    details
}

/// A declaration's value, or those of its keys that say most about it.
fn excerpt(file: &SourceFile, node: NodeId) -> String {
    const TELLING_KEYS: [&str; 9] = [
        "name",
        "description",
        "note",
        "patterns",
        "takes",
        "value",
        "say",
        "do",
        "alt",
    ];
    let mut lines = file.texts(node);
    for key in TELLING_KEYS {
        let texts = file.texts_under(node, key);
        if key == "takes" && !texts.is_empty() {
            lines.push(format!("({})", texts.join(", ")));
        } else {
            lines.extend(texts);
        }
    }
    lines.join("\n")
}
