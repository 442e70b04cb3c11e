//! Guesses which locals are in scope in a string that the compiler could not read.

use super::pieces::{self, Piece, Slot};
use super::source_file::SourceFile;
use super::toml::NodeId;
use super::{library, roles};
use crate::diagnostic::{Name, NameKind, Scope};

pub struct Locals {
    /// The outermost first.
    pub names: Vec<Name>,
    /// How many there were at each bracket that is open.
    marks: Vec<usize>,
    /// Whether a `for` has begun the scope that its block will end.
    is_in_loop_header: bool,
    base: u32,
}

impl Locals {
    /// Those at the start of the string of `node`: parameters, and the member that a topic's `each` names.
    pub fn around(file: &SourceFile, node: NodeId, base: u32) -> Locals {
        let tree = file.tree();
        let mut names = Vec::new();
        if let Some((scope, table)) = callable(file, node) {
            let mut takes = file.texts_under(table, "takes");
            if let Scope::Callable(kind, id) = &scope
                && let Some((stock_file, stock)) =
                    library::find(*kind, id).filter(|_| takes.is_empty())
            {
                takes = stock_file.texts_under(stock, "takes");
            }
            let ids = takes.iter().filter_map(|text| text.split(':').next());
            names.extend(ids.map(|id| Name::local(id, scope.clone())));
        }
        let each = tree
            .child(tree.parent(node), "each")
            .filter(|&each| each != node);
        if let Some(scalar) =
            each.and_then(|each| tree.scalar_at(tree.nodes[each].value.as_ref()?.start))
        {
            names.extend(
                pieces::of_string(file, scalar)
                    .first()
                    .map(|member| binding(member, base)),
            );
        }
        Locals {
            names,
            marks: Vec::new(),
            is_in_loop_header: false,
            base,
        }
    }

    /// Moves past the next piece of the string.
    pub fn pass(&mut self, piece: &Piece) {
        match (piece.slot, piece.text.as_str()) {
            (Slot::Binding, _) => self.names.push(binding(piece, self.base)),
            (Slot::Statement, "for") => {
                self.marks.push(self.names.len());
                self.is_in_loop_header = true;
            }
            (Slot::Operator, "{") if self.is_in_loop_header => self.is_in_loop_header = false,
            (Slot::Operator, "{" | "(") => self.marks.push(self.names.len()),
            (Slot::Operator, "}" | ")") => {
                let mark = self.marks.pop().unwrap_or(self.names.len());
                self.names.truncate(mark);
            }
            _ => {}
        }
    }

    pub fn find(&self, id: &str) -> Option<&Name> {
        self.names.iter().rev().find(|name| name.id == id)
    }
}

/// The local that `piece` binds, in a file whose spans start at `base`.
pub fn binding(piece: &Piece, base: u32) -> Name {
    Name::local(&piece.text, Scope::Binding(base + piece.range.start as u32))
}

/// The scope of the script, function or message that `node` is in, and its table.
pub fn callable(file: &SourceFile, node: NodeId) -> Option<(Scope, NodeId)> {
    let tree = file.tree();
    let table = tree
        .ancestors(node)
        .find(|&outer| tree.nodes[outer].depth == 2)?;
    let kind = roles::declared_in(tree.name(tree.parent(table)))?;
    let takes_values = matches!(
        kind,
        NameKind::Script | NameKind::Function | NameKind::Message
    );
    takes_values.then(|| {
        (
            Scope::Callable(kind, tree.name(table).to_lowercase()),
            table,
        )
    })
}
