//! One file of a world. Every offset in this layer counts bytes of a file's normalised text.

use std::ops::Range;
use std::sync::OnceLock;

use serde_json::{Value, json};

use super::positions::{Position, Positions};
use super::protocol::{self, Error};
use super::schema::{self, Field};
use super::toml::{Contents, NodeId, Tree};
use crate::diagnostic::Location;
use crate::source::{Decoded, normalise};

pub struct SourceFile {
    pub path: String,
    pub uri: String,
    /// The text as the compiler reads it.
    pub text: String,
    /// The text as the editor has it.
    written: String,
    tree: OnceLock<Tree>,
    fields: OnceLock<Vec<Option<Field>>>,
    positions: OnceLock<Positions>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(path: String, uri: String, bytes: Vec<u8>) -> SourceFile {
        let written = Decoded::new(bytes).text;
        SourceFile {
            path,
            uri,
            text: normalise(written.clone()),
            written,
            tree: OnceLock::new(),
            fields: OnceLock::new(),
            positions: OnceLock::new(),
            line_starts: OnceLock::new(),
        }
    }

    /// A copy with `text` inserted at `offset`.
    pub fn with_insertion(&self, offset: usize, text: &str) -> SourceFile {
        let (before, after) = self.text.split_at(offset);
        SourceFile {
            text: [before, text, after].concat(),
            ..SourceFile::new(self.path.clone(), self.uri.clone(), Vec::new())
        }
    }

    pub fn is_written_as(&self, bytes: Vec<u8>) -> bool {
        Decoded::new(bytes).text == self.written
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::parse(&self.text))
    }

    /// What the schema says of a node, unless it is one that no world can have.
    pub fn field(&self, node: NodeId) -> Option<Field> {
        self.fields.get_or_init(|| schema::fields(self.tree()))[node]
    }

    /// The value of a node that is a string or a bare value, or those of its elements if it is an array.
    pub fn texts(&self, node: NodeId) -> Vec<String> {
        let nodes = &self.tree().nodes;
        let elements = nodes[node].children.iter().map(|&child| &nodes[child]);
        let elements = elements.filter(|child| child.name.is_none());
        let values = std::iter::once(&nodes[node])
            .chain(elements)
            .filter_map(|node| node.value.as_ref());
        values
            .filter(|range| !self.text[range.start..].starts_with(['[', '{']))
            .map(|range| Contents::of(&self.text, range).value)
            .collect()
    }

    /// As [`SourceFile::texts`], for one key of a table.
    pub fn texts_under(&self, table: NodeId, key: &str) -> Vec<String> {
        let child = self.tree().child(table, key);
        child.map(|child| self.texts(child)).unwrap_or_default()
    }

    /// The protocol's `Location`.
    pub fn location(&self, range: &Range<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.range(range) })
    }

    fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::of(&self.written))
    }

    pub fn position(&self, offset: usize) -> Position {
        self.positions().position(offset)
    }

    /// The offset of the position that `object` has under `name`.
    pub fn offset(&self, object: &Value, name: &str) -> Result<usize, Error> {
        let offset = self.positions().offset(protocol::position(object, name)?);
        Ok(self.text.floor_char_boundary(offset))
    }

    /// The offsets of a request's `range`.
    pub fn requested_range(&self, params: &Value) -> Result<Range<usize>, Error> {
        let range = &params["range"];
        Ok(self.offset(range, "start")?..self.offset(range, "end")?)
    }

    /// The offset of a finding's line and column.
    pub fn offset_of(&self, location: &Location) -> usize {
        let starts = self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        });
        let start = starts.get(location.line.saturating_sub(1));
        let start = start.copied().unwrap_or(self.text.len());
        let letter = self.text[start..]
            .char_indices()
            .nth(location.column.saturating_sub(1));
        letter.map_or(self.text.len(), |(at, _)| start + at)
    }

    /// The protocol's `Range`.
    pub fn range(&self, range: &Range<usize>) -> Value {
        let position = |offset| {
            let Position { line, character } = self.position(offset);
            json!({ "line": line, "character": character })
        };
        json!({ "start": position(range.start), "end": position(range.end) })
    }

    /// The protocol's `TextEdit`, with the file's own line ends.
    pub fn edit(&self, range: &Range<usize>, text: &str) -> Value {
        let text = if text.contains('\n') && self.written.contains("\r\n") {
            text.replace('\n', "\r\n")
        } else {
            text.into()
        };
        json!({ "range": self.range(range), "newText": text })
    }
}
