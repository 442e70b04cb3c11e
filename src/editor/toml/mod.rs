//! A syntax tree of TOML that may be half typed. Unlike the compiler's, it keeps every occurrence of each key.

mod parser;
mod strings;
mod tokens;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use strings::Contents;

/// An index into [`Tree::nodes`]. A parent's is lower than its children's.
pub type NodeId = usize;

pub const ROOT: NodeId = 0;

/// A table, an array or a single value.
#[derive(Default)]
pub struct Node {
    pub parent: NodeId,
    /// An element of an array has none.
    pub name: Option<String>,
    pub children: Vec<NodeId>,
    /// Where it is first named, or where an element starts.
    pub head: Range<usize>,
    /// From its first key to the end of the last thing in it.
    pub extent: Range<usize>,
    /// What follows its `=`, or an element's own text.
    pub value: Option<Range<usize>>,
    pub depth: usize,
}

/// One occurrence of a key, in a header or before an `=`.
pub struct Key {
    pub range: Range<usize>,
    pub node: NodeId,
    /// The whole header with its brackets, or the whole dotted key.
    pub path: Range<usize>,
    pub form: KeyForm,
    /// Whether it is the last part of its path.
    pub is_last: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum KeyForm {
    /// `[a.b]`
    Header,
    /// `[[a.b]]`
    ArrayHeader,
    /// `a.b = 1` on a line of its own.
    Line,
    /// `{ a.b = 1 }`
    Inline,
}

/// A string, or a bare value such as a number.
pub struct Scalar {
    pub range: Range<usize>,
    pub node: NodeId,
}

/// A header, or a key with its value, up to the end of its last line.
pub struct Statement {
    pub range: Range<usize>,
    pub is_header: bool,
}

/// Its keys, scalars and statements are in the order of the text.
pub struct Tree {
    pub nodes: Vec<Node>,
    pub keys: Vec<Key>,
    pub scalars: Vec<Scalar>,
    pub statements: Vec<Statement>,
    by_name: FxHashMap<(NodeId, String), NodeId>,
}

impl Tree {
    pub fn parse(text: &str) -> Tree {
        parser::parse(text)
    }

    pub fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        self.by_name.get(&(parent, name.into())).copied()
    }

    pub fn find(&self, path: &[&str]) -> Option<NodeId> {
        path.iter()
            .try_fold(ROOT, |parent, name| self.child(parent, name))
    }

    /// The node's name, which is empty for an element of an array.
    pub fn name(&self, node: NodeId) -> &str {
        self.nodes[node].name.as_deref().unwrap_or_default()
    }

    pub fn parent(&self, node: NodeId) -> NodeId {
        self.nodes[node].parent
    }

    /// The node and those around it, from the innermost, without the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node)))
            .take_while(|&node| node != ROOT)
    }

    pub fn key_at(&self, offset: usize) -> Option<&Key> {
        touching(&self.keys, offset, |key| &key.range)
    }

    pub fn scalar_at(&self, offset: usize) -> Option<&Scalar> {
        touching(&self.scalars, offset, |scalar| &scalar.range)
    }
}

/// The last of the ordered `items` whose range holds `offset` or ends at it.
pub fn touching<T>(items: &[T], offset: usize, range: impl Fn(&T) -> &Range<usize>) -> Option<&T> {
    let after = items.partition_point(|item| range(item).start <= offset);
    items[..after]
        .last()
        .filter(|item| offset <= range(item).end)
}
