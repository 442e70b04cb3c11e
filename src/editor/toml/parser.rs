//! Builds a [`Tree`] from any text at all. What is unfinished ends where the next statement seems to start.

use std::ops::Range;

use toml_parser::lexer::TokenKind::{
    self, Atom, BasicString, Comma, Dot, Eof, Equals, LeftCurlyBracket, LeftSquareBracket,
    LiteralString, MlBasicString, MlLiteralString, Newline, RightCurlyBracket, RightSquareBracket,
};

use super::tokens::{self, Token};
use super::{Contents, Key, KeyForm, Node, NodeId, ROOT, Scalar, Statement, Tree};
use crate::diagnostic::limits;

pub fn parse(text: &str) -> Tree {
    let mut parser = Parser {
        text,
        tokens: tokens::of(text),
        next: 0,
        tree: Tree {
            nodes: vec![Node::default()],
            keys: Vec::new(),
            scalars: Vec::new(),
            statements: Vec::new(),
            by_name: Default::default(),
        },
    };
    let mut table = ROOT;
    while parser.peek(0) != Eof {
        if !parser.accept(Newline) {
            table = parser.statement(table);
        }
    }
    parser.tree
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    tree: Tree,
}

fn is_key(kind: TokenKind) -> bool {
    matches!(kind, Atom | BasicString | LiteralString)
}

impl Parser<'_> {
    fn peek(&self, ahead: usize) -> TokenKind {
        self.tokens
            .get(self.next + ahead)
            .map_or(Eof, |token| token.kind)
    }

    fn accept(&mut self, kind: TokenKind) -> bool {
        let is_next = self.peek(0) == kind;
        self.next += usize::from(is_next);
        is_next
    }

    /// Where the next token starts.
    fn start(&self) -> usize {
        self.tokens
            .get(self.next)
            .map_or(self.text.len(), |token| token.range.start)
    }

    /// Where the last token that was taken ends.
    fn end(&self) -> usize {
        self.tokens[..self.next]
            .last()
            .map_or(0, |token| token.range.end)
    }

    /// Gives the table that the statements after it belong to.
    fn statement(&mut self, mut table: NodeId) -> NodeId {
        let start = self.start();
        let is_header = self.peek(0) == LeftSquareBracket;
        if is_header {
            table = self.header();
        } else if is_key(self.peek(0)) {
            self.pair(table, KeyForm::Line);
        }
        while !matches!(self.peek(0), Newline | Eof) {
            self.next += 1;
        }
        let range = start..self.start();
        self.tree.statements.push(Statement { range, is_header });
        table
    }

    fn header(&mut self) -> NodeId {
        let start = self.start();
        let first_key = self.tree.keys.len();
        self.next += 1;
        let form = if self.accept(LeftSquareBracket) {
            KeyForm::ArrayHeader
        } else {
            KeyForm::Header
        };
        let mut table = self.dotted_key(ROOT, form, start);
        while self.accept(RightSquareBracket) {}
        self.finish_path(first_key, start);
        if form == KeyForm::ArrayHeader && table != ROOT {
            table = self.add_node(table, None, start..self.end(), start);
        }
        self.extend(table);
        table
    }

    fn pair(&mut self, table: NodeId, form: KeyForm) {
        let start = self.start();
        let first_key = self.tree.keys.len();
        let node = self.dotted_key(table, form, start);
        self.finish_path(first_key, start);
        if self.accept(Equals) {
            self.value(node);
        }
        self.extend(node);
    }

    fn dotted_key(&mut self, mut node: NodeId, form: KeyForm, start: usize) -> NodeId {
        while is_key(self.peek(0)) {
            let range = self.tokens[self.next].range.clone();
            self.next += 1;
            if self.tree.nodes[node].depth > limits::DEPTH {
                break;
            }
            node = self.child(node, range.clone(), start);
            let is_last = !self.accept(Dot);
            let path = start..start;
            self.tree.keys.push(Key {
                range,
                node,
                path,
                form,
                is_last,
            });
            if is_last {
                break;
            }
        }
        node
    }

    fn finish_path(&mut self, first_key: usize, start: usize) {
        let path = start..self.end();
        for key in &mut self.tree.keys[first_key..] {
            key.path = path.clone();
        }
    }

    /// The node that `key` names. Under an array of tables, that is in the latest of them.
    fn child(&mut self, mut parent: NodeId, key: Range<usize>, start: usize) -> NodeId {
        if let Some(&last) = self.tree.nodes[parent].children.last()
            && self.tree.nodes[last].name.is_none()
        {
            parent = last;
        }
        let name = Contents::of(self.text, &key).value;
        if let Some(known) = self.tree.child(parent, &name) {
            return known;
        }
        let node = self.add_node(parent, Some(name.clone()), key, start);
        self.tree.by_name.insert((parent, name), node);
        node
    }

    fn add_node(
        &mut self,
        parent: NodeId,
        name: Option<String>,
        head: Range<usize>,
        start: usize,
    ) -> NodeId {
        let node = self.tree.nodes.len();
        self.tree.nodes[parent].children.push(node);
        self.tree.nodes.push(Node {
            parent,
            name,
            extent: start..head.end,
            head,
            depth: self.tree.nodes[parent].depth + 1,
            ..Node::default()
        });
        node
    }

    /// Stretches a node and those around it over what has been read.
    fn extend(&mut self, mut node: NodeId) {
        let end = self.end();
        while node != ROOT {
            self.tree.nodes[node].extent.end = end;
            node = self.tree.parent(node);
        }
    }

    fn value(&mut self, node: NodeId) {
        let start = self.start();
        match self.peek(0) {
            _ if self.tree.nodes[node].depth > limits::DEPTH => return,
            LeftSquareBracket => self.array(node),
            LeftCurlyBracket => self.inline_table(node),
            Atom | BasicString | LiteralString | MlBasicString | MlLiteralString => {
                self.next += 1;
                while matches!(self.peek(0), Atom | Dot)
                    && self.text[start..].starts_with(char::is_numeric)
                {
                    self.next += 1;
                }
                let range = start..self.end();
                self.tree.scalars.push(Scalar { range, node });
            }
            _ => return,
        }
        self.tree.nodes[node].value = Some(start..self.end());
    }

    fn array(&mut self, array: NodeId) {
        self.next += 1;
        loop {
            match self.peek(0) {
                RightSquareBracket => return self.next += 1,
                RightCurlyBracket | Eof => return,
                Newline if self.peek(1) == LeftSquareBracket => return,
                Newline if is_key(self.peek(1)) && matches!(self.peek(2), Equals | Dot) => return,
                Newline | Comma | Dot | Equals => self.next += 1,
                _ => self.element(array),
            }
        }
    }

    fn element(&mut self, array: NodeId) {
        let (first, start) = (self.next, self.start());
        let node = self.add_node(array, None, self.tokens[first].range.clone(), start);
        self.value(node);
        // A value that is nested too deeply is not read, and must still be passed.
        self.next = self.next.max(first + 1);
        self.extend(node);
    }

    fn inline_table(&mut self, table: NodeId) {
        self.next += 1;
        let mut awaits_a_key = true;
        loop {
            match self.peek(0) {
                RightCurlyBracket => return self.next += 1,
                RightSquareBracket | Eof => return,
                Newline if self.peek(1) == LeftSquareBracket => return,
                Newline if is_key(self.peek(1)) && !awaits_a_key => return,
                kind if is_key(kind) => {
                    self.pair(table, KeyForm::Inline);
                    awaits_a_key = false;
                }
                kind => {
                    awaits_a_key |= kind == Comma;
                    self.next += 1;
                }
            }
        }
    }
}
