//! Writes out what a room or a thing had from its old id, so that the player sees and types the same words.

use super::Edit;
use crate::compile::{IdFacts, IdInPlay};
use crate::editor::source_file::SourceFile;
use crate::editor::toml::{Key, KeyForm, NodeId};

/// `edits` are those that rename the id in `file`, where it is declared as `table`.
pub fn add(
    file: &SourceFile,
    table: NodeId,
    facts: &IdFacts,
    states_proper: bool,
    edits: &mut Vec<Edit>,
) {
    let Some(id_in_play) = facts.id_in_play else {
        return;
    };
    let quoted = format!("\"{}\"", facts.id.replace('_', " "));
    let tree = file.tree();
    let words = tree
        .child(table, "words")
        .and_then(|words| tree.nodes[words].value.clone());
    let mut pairs = Vec::new();
    match (id_in_play, words) {
        (IdInPlay::AsName, _) => pairs.push(format!("name = {quoted}")),
        (IdInPlay::AsWords, None) => pairs.push(format!("words = {quoted}")),
        (IdInPlay::AsWords, Some(range)) => {
            let text = with_last_element(&file.text[range.clone()], &quoted);
            edits.push(Edit { range, text });
        }
    }
    if states_proper {
        pairs.push(format!("proper = {}", facts.is_proper));
    }
    if !pairs.is_empty() {
        add_pairs(file, table, &pairs, edits);
    }
}

/// The TOML of a list of words, or of a single one, with one more.
fn with_last_element(value: &str, quoted: &str) -> String {
    let Some(open) = value.strip_suffix(']') else {
        return format!("[{value}, {quoted}]");
    };
    let elements = open.trim_end();
    if elements.contains('#') {
        // A comma after the last element could land in a comment.
        return format!("[{quoted}, {}", &value[1..]);
    }
    let comma = if elements.ends_with(['[', ',']) {
        ""
    } else {
        ","
    };
    format!("{elements}{comma} {quoted}{}]", &open[elements.len()..])
}

/// Adds `key = value` pairs to a table, in the form in which it is written.
fn add_pairs(
    file: &SourceFile,
    table: NodeId,
    pairs: &[String],
    edits: &mut Vec<Edit>,
) -> Option<()> {
    let tree = file.tree();
    let keys = || tree.keys.iter().filter(|key| key.node == table);
    let insertion = |at: usize, text: String| Edit {
        range: at..at,
        text,
    };
    if let Some(inline) = &tree.nodes[table].value {
        let is_empty = tree.nodes[table].children.is_empty();
        let text = format!(" {}{}", pairs.join(", "), if is_empty { " " } else { "," });
        edits.push(insertion(inline.start + 1, text));
    } else if let Some(header) = keys().find(|key| key.form == KeyForm::Header && key.is_last) {
        let line_end = file.text[header.path.end..]
            .find('\n')
            .map_or(file.text.len(), |at| header.path.end + at);
        let line_break = line_break_before(file, header);
        edits.push(insertion(
            line_end,
            line_break.clone() + &pairs.join(&line_break),
        ));
    } else {
        let dotted = keys().find(|key| matches!(key.form, KeyForm::Line | KeyForm::Inline));
        let key = dotted.or(keys().next())?;
        let renaming = edits
            .iter()
            .position(|edit| key.range.contains(&edit.range.start))?;
        let Edit { range, text: new } = &edits[renaming];
        let path = [
            &file.text[key.path.start..range.start],
            new,
            &file.text[range.end..key.range.end],
        ]
        .concat();
        let text = statements_before(file, key, &path, pairs);
        // One edit does both, because two must not start at the same place.
        edits[renaming] = Edit {
            range: key.path.start..key.range.end,
            text: text + &path,
        };
    }
    Some(())
}

/// What to put before the dotted key or the deeper header that first names a table. `path` is that up to the new id.
fn statements_before(file: &SourceFile, key: &Key, path: &str, pairs: &[String]) -> String {
    let line_break = line_break_before(file, key);
    let dotted = |separator: &str| {
        String::from_iter(pairs.iter().map(|pair| format!("{path}.{pair}{separator}")))
    };
    match key.form {
        KeyForm::Line => dotted(&line_break),
        KeyForm::Inline => dotted(", "),
        KeyForm::Header | KeyForm::ArrayHeader => {
            format!(
                "[{}]{line_break}{}\n{line_break}",
                path.trim_start_matches('['),
                pairs.join(&line_break)
            )
        }
    }
}

/// A line break, with the indentation of the line that `key` is on.
fn line_break_before(file: &SourceFile, key: &Key) -> String {
    let line = file.text[..key.path.start]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    format!("\n{}", &line[..line.len() - line.trim_start().len()])
}
