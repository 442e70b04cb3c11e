//! Scripts and templates as written: trees with names and spans, not yet checked.

mod errors;
mod expression;
mod script;
mod selection;
mod template;

use pest::Parser as _;
use pest::iterators::Pair;

use super::source_map::SourceMap;
use super::{Located, Text};
use crate::diagnostic::{Diagnostic, Problem, Sources, Span};
use crate::world::{Comparison, Operator, Sequence, Style};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/expression.pest"]
#[grammar = "grammar/script.pest"]
#[grammar = "grammar/template.pest"]
struct Parser;

pub type Expression = Located<Form>;

#[derive(Debug)]
pub enum Form {
    Integer(i64),
    /// A time of day, in minutes.
    Time(i64),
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
    Is(Box<[Expression; 2]>),
    List(Vec<Expression>),
    /// The first argument of a query.
    Selection(Box<Selection>),
}

/// `member in set`, or `member in set to last`, perhaps with `where filter`.
#[derive(Debug)]
pub struct Selection {
    pub member: Text,
    pub set: Expression,
    pub last: Option<Expression>,
    pub filter: Option<Expression>,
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
    /// The span runs from its first tag to its `{end}`.
    Varying(Sequence, Vec<Template>, Span),
    Styled(Style, Template),
    /// Prose that keeps its spaces and line breaks.
    Verbatim(String),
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
    If(Vec<(Test, Block)>),
    For(Selection, Block),
    Swap([Expression; 2]),
    Move {
        amount: Option<Expression>,
        thing: Expression,
        from: Option<Expression>,
        to: Destination,
    },
    Try {
        actor: Option<Expression>,
        verb: Text,
        values: Vec<Expression>,
    },
    Run(Text, Vec<Expression>),
    Ask(Text),
    BeginScene(Text),
    EndScene(Text),
    Learn(Expression),
    End {
        won: bool,
        text: Option<Expression>,
        id: Option<Text>,
    },
    Call(Text, Vec<Expression>),
}

/// What decides whether a branch of an `if` is run.
#[derive(Debug)]
pub enum Test {
    Holds(Expression),
    /// `try …` if the action is `wanted` to be done, and else `not try …`.
    Tries {
        attempt: Box<Located<Statement>>,
        wanted: bool,
    },
    Else,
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
    let reader = Reader::new(&source_map, 0);
    reader.expression(first(reader.parse(Rule::condition, text)?))
}

/// A topic's `each`: `x in SET where CONDITION`.
pub fn selection(text: &Text, sources: &Sources) -> Parsed<Selection> {
    let source_map = SourceMap::of(text, sources);
    let reader = Reader::new(&source_map, 0);
    let whole = reader.parse(Rule::selection, text)?;
    let set = child(&whole, Rule::expression).unwrap_or_else(|| whole.clone());
    reader.selection(
        reader.text(&first(whole.clone())),
        reader.expression(set)?,
        &whole,
    )
}

pub fn script(text: &Text, sources: &Sources) -> Parsed<Block> {
    let source_map = SourceMap::of(text, sources);
    let reader = Reader::new(&source_map, 0);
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
    let reader = Reader::new(&source_map, offset);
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

impl<'a> Reader<'a> {
    fn new(source_map: &'a SourceMap, offset: usize) -> Self {
        Reader {
            source_map,
            offset,
            depth: 0,
        }
    }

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
