//! Scripts and expressions, resolved to numbers and type-checked.

use super::{
    Aggregation, Attribute, Builtin, Effect, EndingId, Flag, Function, FunctionId, Id, Keyword,
    KindId, MessageId, PictureId, Primitive, Procedure, PropId, Quality, QuestionId, Role,
    SceneFact, SceneId, ScriptId, Selection, Template, VarId, VerbId,
};
use crate::diagnostic::{Span, limits};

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

/// A local variable or parameter, numbered from the outermost of its script or message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalId(usize);

impl LocalId {
    pub fn from_index(index: usize) -> LocalId {
        LocalId(index)
    }

    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
pub enum Expr {
    /// An integer, boolean, direction or verb.
    Number(i64),
    Thing(Id),
    Text(Template),
    Local(LocalId),
    Var(VarId),
    Builtin(Builtin),
    Property(Box<Expr>, Property),
    Call(Function, Vec<Expr>, Span),
    Message(MessageId, Vec<Expr>),
    /// A call of one of the world's own functions.
    Apply(FunctionId, Vec<Expr>, Span),
    Aggregate(Box<Aggregation>),
    IsOfKind(Box<Expr>, KindId),
    Scene(SceneId, SceneFact),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Compare(Box<[Expr; 2]>, Comparison, Type),
    In(Box<[Expr; 2]>),
    /// A flat chain, so that a long sum needs no deep tree.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr, Span)>),
}

impl Expr {
    /// The row of the table of primitives that this expression itself uses, if it uses one.
    pub fn primitive(&self) -> Option<&'static Primitive> {
        match self {
            Expr::Builtin(builtin) => Some(builtin.primitive()),
            Expr::Call(function, ..) => Some(function.primitive()),
            Expr::Aggregate(query) => Some(query.aggregate.primitive()),
            Expr::Property(_, Property::Attribute(attribute)) => Some(attribute.primitive()),
            Expr::Property(_, Property::Quality(quality)) => quality.flag().map(Flag::primitive),
            Expr::Property(_, Property::Own(_))
            | Expr::Number(_)
            | Expr::Thing(_)
            | Expr::Text(_)
            | Expr::Local(_)
            | Expr::Var(_)
            | Expr::Message(..)
            | Expr::Apply(..)
            | Expr::IsOfKind(..)
            | Expr::Scene(..)
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Compare(..)
            | Expr::In(_)
            | Expr::Arithmetic(..) => None,
        }
    }

    /// Whether this expression itself, apart from its parts, is declared to have `effect`.
    pub fn has(&self, effect: Effect) -> bool {
        self.primitive()
            .is_some_and(|primitive| primitive.has(effect))
    }
}

/// What follows the dot in `thing.name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// One that the world declares under `props`.
    Own(PropId),
    Quality(Quality),
    Attribute(Attribute),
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

    /// The test that holds just where this one fails.
    #[cfg(feature = "tools")]
    pub fn negated(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::GreaterOrEqual,
            Comparison::LessOrEqual => Comparison::Greater,
            Comparison::Greater => Comparison::LessOrEqual,
            Comparison::GreaterOrEqual => Comparison::Less,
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

impl Operator {
    /// The result stops at the largest number that there is. There is none for a division by zero.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let result = match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left.saturating_mul(right),
            Operator::Divide => left.checked_div(right)?,
            Operator::Remainder => left.checked_rem(right)?,
        };
        Some(result.clamp(-limits::INTEGER, limits::INTEGER))
    }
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
    ShowPicture(PictureId),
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
    /// The first branch whose test is passed. An `else` has the condition `true`.
    If(Vec<(Test, Block)>),
    For {
        selection: Box<Selection>,
        body: Block,
    },
    /// Exchanges the places of two things. Exchanging two values is compiled to assignments.
    Swap([Expr; 2]),
    Move(Box<Move>),
    Try {
        /// Without one, the action is the present actor's.
        actor: Option<Expr>,
        verb: VerbId,
        values: Vec<(Role, Expr)>,
    },
    Run(ScriptId, Vec<Expr>),
    Ask(QuestionId),
    BeginScene(SceneId),
    EndScene(SceneId),
    Learn(Expr),
    Refuse(Expr),
    End {
        ending: EndingId,
        text: Option<Expr>,
    },
    Call(Procedure, Vec<Expr>),
}

impl StatementKind {
    /// Its row of the table of primitives. `let`, `give`, `remove` and `lose` are compiled to the more general rows.
    pub fn primitive(&self) -> &'static Primitive {
        let keyword = match self {
            StatementKind::Call(procedure, _) => return procedure.primitive(),
            StatementKind::Say(_) => Keyword::Say,
            StatementKind::ShowPicture(_) | StatementKind::ShowBoard(_) => Keyword::Show,
            StatementKind::Set { .. } | StatementKind::Add { .. } => Keyword::Set,
            StatementKind::If(_) => Keyword::If,
            StatementKind::For { .. } => Keyword::For,
            StatementKind::Move(_) => Keyword::Move,
            StatementKind::Try { .. } => Keyword::Try,
            StatementKind::Run(..) => Keyword::Run,
            StatementKind::Swap(_) => Keyword::Swap,
            StatementKind::Ask(_) => Keyword::Ask,
            StatementKind::BeginScene(_) => Keyword::Begin,
            StatementKind::EndScene(_) => Keyword::End,
            StatementKind::Learn(_) => Keyword::Learn,
            StatementKind::Refuse(_) => Keyword::Refuse,
            StatementKind::End { .. } => Keyword::Win,
        };
        keyword.primitive()
    }
}

/// What decides whether a branch of an `if` is run.
#[derive(Debug)]
pub enum Test {
    Holds(Expr),
    /// Whether the one `try` in `attempt` is done, or is refused, as `wanted`.
    Tries {
        attempt: Block,
        wanted: bool,
    },
}

#[derive(Debug)]
pub struct Move {
    pub amount: Option<Expr>,
    pub thing: Expr,
    pub from: Option<Expr>,
    pub to: Expr,
}
