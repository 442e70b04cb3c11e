//! Scripts and text, resolved to numbers and type-checked.

use super::{Id, Quality, Role};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Boolean,
    Integer,
    Text,
    Thing,
    Direction,
    Verb,
}

impl Type {
    pub const NAMED: [(&str, Type); 6] = [
        ("boolean", Type::Boolean),
        ("number", Type::Integer),
        ("text", Type::Text),
        ("thing", Type::Thing),
        ("direction", Type::Direction),
        ("verb", Type::Verb),
    ];

    pub fn describe(self) -> &'static str {
        match self {
            Type::Boolean => "true or false",
            Type::Integer => "a number",
            Type::Text => "text",
            Type::Thing => "a thing or room",
            Type::Direction => "a direction",
            Type::Verb => "a verb",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Expr {
    /// An integer, boolean, direction or verb.
    Number(i64),
    Thing(Id),
    Text(Template),
    Local(usize),
    Var(usize),
    Builtin(Builtin),
    Property(Box<Expr>, Property),
    Call(Function, Vec<Expr>, Span),
    Message(usize, Vec<Expr>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Compare(Box<[Expr; 2]>, Comparison, Type),
    In(Box<[Expr; 2]>),
    /// A flat chain, so that a long sum needs no deep tree.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr, Span)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Here,
    Verb,
    Noun,
    Second,
    Direction,
    Number,
    Typed,
    Amount,
    Dark,
    Turns,
    Health,
    MaxHealth,
    Score,
    MaxScore,
    SecondsLeft,
    HandsFull,
    ImplicitActions,
}

impl Builtin {
    pub const NAMED: [(&str, Builtin, Type); 17] = [
        ("here", Builtin::Here, Type::Thing),
        ("verb", Builtin::Verb, Type::Verb),
        ("noun", Builtin::Noun, Type::Thing),
        ("second", Builtin::Second, Type::Thing),
        ("direction", Builtin::Direction, Type::Direction),
        ("number", Builtin::Number, Type::Integer),
        ("typed", Builtin::Typed, Type::Text),
        ("amount", Builtin::Amount, Type::Integer),
        ("dark", Builtin::Dark, Type::Boolean),
        ("turns", Builtin::Turns, Type::Integer),
        ("health", Builtin::Health, Type::Integer),
        ("max_health", Builtin::MaxHealth, Type::Integer),
        ("score", Builtin::Score, Type::Integer),
        ("max_score", Builtin::MaxScore, Type::Integer),
        ("seconds_left", Builtin::SecondsLeft, Type::Integer),
        ("hands_full", Builtin::HandsFull, Type::Boolean),
        ("implicit_actions", Builtin::ImplicitActions, Type::Boolean),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Own(usize),
    Quality(Quality),
    Name,
    Plural,
    Article,
    Description,
    Text,
    Many,
    Amount,
    Max,
    Damage,
    Heals,
    Health,
    Key,
    Row,
    Column,
    Rows,
    Columns,
}

impl Property {
    /// The built-in properties that are not a [`Quality`].
    pub const NAMED: [(&str, Property, Type); 16] = [
        ("name", Property::Name, Type::Text),
        ("plural", Property::Plural, Type::Text),
        ("article", Property::Article, Type::Text),
        ("description", Property::Description, Type::Text),
        ("text", Property::Text, Type::Text),
        ("many", Property::Many, Type::Boolean),
        ("amount", Property::Amount, Type::Integer),
        ("max", Property::Max, Type::Integer),
        ("damage", Property::Damage, Type::Integer),
        ("heals", Property::Heals, Type::Integer),
        ("health", Property::Health, Type::Integer),
        ("key", Property::Key, Type::Thing),
        ("row", Property::Row, Type::Integer),
        ("column", Property::Column, Type::Integer),
        ("rows", Property::Rows, Type::Integer),
        ("columns", Property::Columns, Type::Integer),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Has,
    Sees,
    Visited,
    Holder,
    Room,
    Inside,
    Next,
    WayTo,
    Opposite,
    Count,
    Chance,
    Random,
    Min,
    Max,
    Cell,
    List,
    Exits,
    Topic,
    Talks,
    // The rest change the game or write to the player, and stand as statements.
    Travel,
    Describe,
    Converse,
    Discuss,
    Hurt,
    Place,
    Scatter,
    Clear,
    Reset,
}

/// How a function is called. Parameters past `required` may be left out.
pub struct Signature {
    pub name: &'static str,
    pub function: Function,
    pub parameters: &'static [Type],
    pub required: usize,
    pub result: Option<Type>,
}

impl Function {
    pub const SIGNATURES: [Signature; 28] = {
        use Type::{Boolean, Direction, Integer, Text, Thing};
        const fn sign(
            name: &'static str,
            function: Function,
            parameters: &'static [Type],
            result: Option<Type>,
        ) -> Signature {
            Signature {
                name,
                function,
                parameters,
                required: parameters.len(),
                result,
            }
        }
        [
            sign("has", Function::Has, &[Thing], Some(Boolean)),
            sign("sees", Function::Sees, &[Thing], Some(Boolean)),
            sign("visited", Function::Visited, &[Thing], Some(Boolean)),
            sign("holder", Function::Holder, &[Thing], Some(Thing)),
            sign("room", Function::Room, &[Thing], Some(Thing)),
            sign("within", Function::Inside, &[Thing, Thing], Some(Boolean)),
            sign("next", Function::Next, &[Thing, Direction], Some(Thing)),
            sign("way_to", Function::WayTo, &[Thing], Some(Direction)),
            sign(
                "opposite",
                Function::Opposite,
                &[Direction],
                Some(Direction),
            ),
            Signature {
                required: 1,
                ..sign("count", Function::Count, &[Thing, Thing], Some(Integer))
            },
            sign("chance", Function::Chance, &[Integer], Some(Boolean)),
            sign(
                "random",
                Function::Random,
                &[Integer, Integer],
                Some(Integer),
            ),
            sign("min", Function::Min, &[Integer, Integer], Some(Integer)),
            sign("max", Function::Max, &[Integer, Integer], Some(Integer)),
            sign(
                "cell",
                Function::Cell,
                &[Thing, Integer, Integer],
                Some(Thing),
            ),
            sign("list", Function::List, &[Thing], Some(Text)),
            sign("exits", Function::Exits, &[], Some(Text)),
            sign("has_topic", Function::Topic, &[Thing, Text], Some(Boolean)),
            sign("talks", Function::Talks, &[Thing], Some(Boolean)),
            sign("travel", Function::Travel, &[Direction], None),
            sign("describe", Function::Describe, &[], None),
            sign("converse", Function::Converse, &[Thing], None),
            sign("discuss", Function::Discuss, &[Thing, Text], None),
            sign("hurt", Function::Hurt, &[Thing, Integer], None),
            sign("place", Function::Place, &[Thing, Thing], None),
            sign("scatter", Function::Scatter, &[Integer, Thing, Thing], None),
            sign("clear", Function::Clear, &[Thing, Thing], None),
            sign("reset", Function::Reset, &[Thing], None),
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => left < right,
            Comparison::LessOrEqual => left <= right,
            Comparison::Greater => left > right,
            Comparison::GreaterOrEqual => left >= right,
        }
    }

    /// The same test with its sides swapped.
    pub fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::LessOrEqual => Comparison::GreaterOrEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterOrEqual => Comparison::LessOrEqual,
            symmetric => symmetric,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Debug, Default)]
pub struct Template(pub Box<[Part]>);

impl Template {
    pub fn plain(text: impl Into<Box<str>>) -> Self {
        Template(Box::new([Part::Prose(text.into())]))
    }

    /// The text, if it is the same in every state.
    pub fn constant(&self) -> Option<&str> {
        match &self.0[..] {
            [] => Some(""),
            [Part::Prose(text)] => Some(text),
            _ => None,
        }
    }
}

/// Appends prose, without the doubled spaces and empty lines that a skipped `{if}` leaves behind.
pub fn append_prose(text: &mut String, mut prose: &str) {
    if prose.starts_with(' ') && text.ends_with([' ', '\n']) {
        prose = prose.trim_start_matches(' ');
    }
    while let Some(rest) = prose.strip_prefix('\n') {
        text.truncate(text.trim_end_matches(' ').len());
        if !text.ends_with("\n\n") {
            text.push('\n');
        }
        prose = rest;
    }
    text.push_str(prose);
}

#[derive(Clone, Debug)]
pub enum Part {
    Prose(Box<str>),
    Value(Expr, Type),
    /// Text whose first letter is made a capital.
    Capital(Expr),
    /// The first branch whose condition holds. An `else` has the condition `true`.
    Choice(Vec<(Expr, Template)>),
}

#[derive(Debug, Default)]
pub struct Block {
    pub statements: Box<[Statement]>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Say(Expr),
    ShowPicture(usize),
    ShowBoard(Id),
    /// `target` is a local, var, property, `health`, `score` or `count(...)`.
    Set {
        target: Expr,
        value: Expr,
    },
    Add {
        target: Expr,
        value: Expr,
        sign: i64,
    },
    /// The first branch whose condition holds. An `else` has the condition `true`.
    If(Vec<(Expr, Block)>),
    For {
        local: usize,
        holder: Expr,
        body: Block,
    },
    Move(Box<Move>),
    Try {
        verb: usize,
        values: Vec<(Role, Expr)>,
    },
    Run(usize),
    Ask(usize),
    Refuse(Expr),
    End {
        ending: usize,
        text: Option<Expr>,
    },
    Call(Function, Vec<Expr>),
}

#[derive(Debug)]
pub struct Move {
    pub amount: Option<Expr>,
    pub thing: Expr,
    pub from: Option<Expr>,
    pub to: Expr,
}
