//! Scripts and templates as written: trees with names and spans, not yet checked.

mod errors;
mod expression;
mod script;
mod template;

use pest::Parser as _;
use pest::iterators::Pair;

use super::source_map::SourceMap;
use super::{Located, Text};
use crate::diagnostic::{Diagnostic, Problem, Sources, Span};
use crate::world::{Comparison, Operator};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/expression.pest"]
#[grammar = "grammar/script.pest"]
#[grammar = "grammar/template.pest"]
struct Parser;

pub type Expression = Located<Form>;

#[derive(Debug)]
pub enum Form {
    Integer(i64),
    String(Template),
    Name(String),
    Call(Text, Vec<Expression>),
    Message(Text, Vec<Expression>),
    Property(Box<Expression>, Text),
    Not(Box<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Compare(Box<[Expression; 2]>, Comparison),
    In(Box<[Expression; 2]>),
    Arithmetic(Box<Expression>, Vec<(Operator, Expression)>),
}

pub type Template = Vec<Part>;

#[derive(Debug)]
pub enum Part {
    Prose(String),
    Value(Expression),
    /// A thing's name with its article, as in `{the lamp}`.
    Naming {
        definite: bool,
        capital: bool,
        thing: Expression,
    },
    /// The branches of an `{if}`. That of the `{else}` has no condition.
    Choice(Vec<(Option<Expression>, Template)>),
}

pub type Block = Located<Vec<Located<Statement>>>;

#[derive(Debug)]
pub enum Statement {
    Say(Expression),
    Refuse(Expression),
    Show(Text),
    Let(Text, Expression),
    /// `sign` is 0 for `=`, 1 for `+=` and -1 for `-=`.
    Assign {
        target: Expression,
        sign: i64,
        value: Expression,
    },
    If(Vec<(Option<Expression>, Block)>),
    For(Text, Vec<Expression>, Block),
    Move {
        amount: Option<Expression>,
        thing: Expression,
        from: Option<Expression>,
        to: Destination,
    },
    Try(Text, Vec<Expression>),
    Run(Text),
    Ask(Text),
    End {
        won: bool,
        text: Option<Expression>,
        id: Option<Text>,
    },
    Call(Text, Vec<Expression>),
}

#[derive(Debug)]
pub enum Destination {
    Player,
    Nowhere,
    Holder(Expression),
}

type Parsed<T> = Result<T, Box<Diagnostic>>;

pub fn condition(text: &Text, sources: &Sources) -> Parsed<Expression> {
    let source_map = SourceMap::of(text, sources);
    let reader = Reader {
        source_map: &source_map,
        offset: 0,
        depth: 0,
    };
    reader.expression(first(reader.parse(Rule::condition, text)?))
}

pub fn script(text: &Text, sources: &Sources) -> Parsed<Block> {
    let source_map = SourceMap::of(text, sources);
    let reader = Reader {
        source_map: &source_map,
        offset: 0,
        depth: 0,
    };
    reader.block(reader.parse(Rule::script, text)?)
}

pub fn template(text: &Text, sources: &Sources) -> Parsed<Template> {
    if !text.contains(['{', '}']) {
        return Ok(vec![Part::Prose(template::reflow(
            template::trim_lines(text),
            false,
        ))]);
    }
    let source_map = SourceMap::of(text, sources);
    let trimmed = template::trim_lines(text);
    let offset = trimmed.as_ptr().addr() - text.as_ptr().addr();
    let reader = Reader {
        source_map: &source_map,
        offset,
        depth: 0,
    };
    template::read(reader, trimmed, false)
}

/// The location in the file of `range` within `text`.
pub fn part_of(text: &Text, range: std::ops::Range<usize>, sources: &Sources) -> Span {
    SourceMap::of(text, sources).span(range)
}

/// Builds trees from pest's pairs. `offset` is where the parsed text starts in its TOML string.
#[derive(Clone, Copy)]
struct Reader<'a> {
    source_map: &'a SourceMap,
    offset: usize,
    depth: usize,
}

impl Reader<'_> {
    fn parse<'i>(self, rule: Rule, text: &'i str) -> Parsed<Pair<'i, Rule>> {
        if let Some(at) = errors::too_deep(text, rule == Rule::template) {
            return Err(self.fail(Problem::TooDeep("brackets are nested"), at..at + 1));
        }
        let mut pairs = Parser::parse(rule, text)
            .map_err(|error| errors::syntax_error(self, &error, text, rule))?;
        pairs
            .next()
            .ok_or_else(|| self.fail(Problem::StrayTag, 0..0))
    }

    /// A reader for what is nested one level further in, at `span`.
    fn deeper(self, span: Span) -> Parsed<Self> {
        if self.depth >= crate::diagnostic::limits::DEPTH {
            return Err(Problem::TooDeep("this is nested").at(span).into());
        }
        Ok(Reader {
            depth: self.depth + 1,
            ..self
        })
    }

    fn locate(self, range: std::ops::Range<usize>) -> Span {
        self.source_map
            .span(range.start + self.offset..range.end + self.offset)
    }

    fn fail(self, problem: Problem, range: std::ops::Range<usize>) -> Box<Diagnostic> {
        problem.at(self.locate(range)).into()
    }

    fn span(self, pair: &Pair<Rule>) -> Span {
        let start = pair.as_span().start();
        self.locate(start..start + pair.as_str().trim_end().len())
    }

    fn text(self, pair: &Pair<Rule>) -> Text {
        Located {
            value: pair.as_str().into(),
            span: self.span(pair),
        }
    }
}

/// The first child of a rule that always has one.
fn first(pair: Pair<Rule>) -> Pair<Rule> {
    pair.clone().into_inner().next().unwrap_or(pair)
}

fn child<'i>(pair: &Pair<'i, Rule>, rule: Rule) -> Option<Pair<'i, Rule>> {
    pair.clone()
        .into_inner()
        .find(|inner| inner.as_rule() == rule)
}
