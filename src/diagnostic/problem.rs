//! Every kind of mistake, with its wording.

use super::limits;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    // Files.
    #[error("cannot read `{name}`: {reason}")]
    Unreadable { name: String, reason: String },
    #[error("`{0}` is outside the world's folder")]
    OutsideFolder(String),
    #[error("`{0}` is not a PNG, JPEG, GIF or WebP image")]
    NotAnImage(String),
    #[error("{0}")]
    Toml(String),
    #[error("this world is written for format {0}, and this advent reads format 1")]
    NewerFormat(i64),

    // The shape of the TOML.
    #[error("unknown key `{0}`")]
    UnknownKey(String),
    #[error("expected {expected}, found {found}")]
    Mismatch { expected: String, found: String },
    #[error("{owner} needs {key}")]
    Missing {
        owner: &'static str,
        key: &'static str,
    },
    #[error("`{0}` and `{1}` cannot be used together")]
    Conflict(&'static str, &'static str),
    #[error("`{key}` must be {bound}")]
    OutOfRange { key: &'static str, bound: String },
    #[error("this number is over the limit of ±{}", limits::INTEGER)]
    NumberTooLarge,
    #[error("`{0}` belongs in the world's main file")]
    NotInMainFile(&'static str),
    #[error("`{0}` is not {1}")]
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    NotA(String, &'static str),

    // Names.
    #[error("`{0}` is not a valid id")]
    BadId(String),
    #[error("`{0}` is a reserved word, and cannot be an id")]
    Reserved(String),
    #[error("`{0}` is declared twice")]
    Repeated(String),
    #[error("there is no {kind} called `{name}`")]
    Unknown { kind: &'static str, name: String },
    #[error("the message `{0}` is never used")]
    UnusedMessage(String),
    #[error("`{name}` is {actual}, but {expected} is needed here")]
    WrongKind {
        name: String,
        actual: &'static str,
        expected: &'static str,
    },
    #[error("`{key}` is a key of {owners}, and `{name}` is {actual}")]
    ForeignKey {
        key: &'static str,
        owners: &'static str,
        name: String,
        actual: &'static str,
    },
    #[error("`{0}` is a kind of itself")]
    KindOfItself(String),
    #[error("`{0}` is a part of itself")]
    PartOfItself(String),
    #[error("`{0}` is inside itself")]
    InsideItself(String),
    #[error("`{0}` leads back to itself")]
    Recursion(String),

    // Scripts and text.
    #[error("expected {expected}, found {found}")]
    Syntax { expected: String, found: String },
    #[error("this `{{{0}}}` has no `{{end}}`")]
    MissingEnd(&'static str),
    #[error("this tag has no `{{if}}` to belong to")]
    StrayTag,
    #[error("this `{{end}}` has no tag to close")]
    StrayEnd,
    #[error("this `{{{0}}}` has only one part")]
    OnePart(&'static str),
    #[error("`in` means \"held by\", which cannot be meant here")]
    InForIs,
    #[error("this `{{or}}` has no `{{in order}}`, `{{in turn}}` or `{{one of}}` to belong to")]
    StrayOr,
    #[error("this `{{{0}}}` has had its `{{else}}` already")]
    SecondElse(&'static str),
    #[error("{0} cannot read varying text")]
    VaryingLogic(&'static str),
    #[error("`{name}` can only be {allowed}")]
    NotOneOf { name: String, allowed: String },
    #[error("this `{{` has no `}}`")]
    OpenTag,
    #[error("`{name}` takes {expected}")]
    Arguments { name: String, expected: String },
    #[error("this cannot be changed by a script")]
    NotAssignable,
    #[error("comparisons cannot be chained")]
    ChainedComparison,
    #[error("`{0}` has no effect in a `refuse` rule, because a refused command changes nothing")]
    RolledBack(&'static str),
    #[error("`dark` cannot depend on {0}")]
    UnsteadyDarkness(&'static str),
    #[error("this world has no {0}")]
    NoSuchFeature(&'static str),

    // Verbs and rules.
    #[error("{0}")]
    BadPattern(&'static str),
    #[error("`{verb}` has no slot for `{value}`")]
    NoSlot { verb: String, value: String },
    #[error("`{0}` is a command about the game, and matches no rule")]
    RuleOnGameCommand(String),

    // People and time.
    #[error("`{0}` is not a time of day")]
    BadTime(String),
    #[error("`{0}` cannot act")]
    CannotAct(String),
    #[error("time never goes back")]
    TimeGoesBack,

    // Boards.
    #[error("the map's `{0}` is not in the legend")]
    NotInLegend(char),
    #[error("`{0}` must be one character")]
    NotOneCharacter(String),
    #[error("`{}` must be one visible character", .0.escape_default())]
    Invisible(char),
    #[error("`{board}` has no cell at row {row}, column {column}")]
    OffBoard {
        board: String,
        row: i64,
        column: i64,
    },

    // Faults, found in play.
    #[error("division by zero")]
    DivisionByZero,
    #[error("`{thing}` cannot be moved to `{holder}`")]
    Immovable { thing: String, holder: String },
    #[error("random({0}, {1}) has no numbers to draw from")]
    EmptyRange(i64, i64),
    #[error("no cell of `{0}` is free")]
    BoardFull(String),

    #[error(transparent)]
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    Warning(super::Warning),

    // Limits.
    #[error("the source is over the limit of {} MiB", limits::SOURCE_BYTES >> 20)]
    SourceTooLarge,
    #[error("with its kinds and copies written out, the world is over the limit of {} MiB", limits::EXPANDED_BYTES >> 20)]
    ExpansionTooLarge,
    #[error("`{}` is over the limit of {} MiB for an image", .0, limits::IMAGE_BYTES >> 20)]
    ImageTooLarge(String),
    #[error("the world's images are over the limit of {} MiB in all", limits::ALL_IMAGE_BYTES >> 20)]
    ImagesTooLarge,
    #[error("this range is over the limit of 1,000,000 numbers")]
    RangeTooLarge,
    #[error("the world is over the limit of 1,000 files")]
    TooManyFiles,
    #[error("the world is over the limit of 2,000,000 rooms, cells and things")]
    TooManyEntities,
    #[error("{} over the limit of {} deep", .0, limits::DEPTH)]
    TooDeep(&'static str),
    #[error("one command went over the limit of 10,000,000 steps")]
    TooManySteps,
    #[error("a text is over the limit of {} MiB", limits::TEXT_BYTES >> 20)]
    TextTooLong,
    #[error("one reply is over the limit of {} MiB", limits::REPLY_BYTES >> 20)]
    ReplyTooLong,
}

impl Problem {
    pub fn missing(owner: &'static str, key: &'static str) -> Problem {
        Problem::Missing { owner, key }
    }

    pub fn unknown(kind: &'static str, name: &str) -> Problem {
        let name = name.into();
        Problem::Unknown { kind, name }
    }

    pub fn wrong_kind(name: &str, actual: &'static str, expected: &'static str) -> Problem {
        Problem::WrongKind {
            name: name.into(),
            actual,
            expected,
        }
    }

    pub fn out_of_range(key: &'static str, bound: &str) -> Problem {
        let bound = bound.into();
        Problem::OutOfRange { key, bound }
    }

    /// The hint that suits every problem of this kind.
    pub(super) fn default_hint(&self) -> Option<String> {
        Some(match self {
            Problem::BadId(id) if id.contains(['-', ' ']) => {
                format!("join the words with `_`: `{}`", id.replace(['-', ' '], "_"))
            }
            Problem::BadId(_) => "an id is letters, digits and `_`, and is not a number".into(),
            Problem::Reserved(id) => {
                format!("choose another id, such as `{id}_1`; its `name` can still be \"{id}\"")
            }
            Problem::BadTime(_) => "write the hours from 0 to 23, and two digits of minutes: `9:05`, `21:30`".into(),
            Problem::CannotAct(_) => "only the player and NPCs can; for several alike, write `copies` and not `counts`".into(),
            Problem::NewerFormat(_) => "install a newer advent".into(),
            Problem::MissingEnd("if") => "add `{end}` where the optional text stops".into(),
            Problem::MissingEnd(_) => "add `{end}` where it stops".into(),
            Problem::VaryingLogic(_) => "varying text is only for showing to the player; here, keep a count in a var and test it with `{if}`".into(),
            Problem::OnePart(_) => "put `{or}` between its parts".into(),
            Problem::ChainedComparison => "join two comparisons with `and`".into(),
            Problem::RolledBack(_) => {
                "use `say` in place of `refuse`: it takes a turn, and is remembered".into()
            }
            Problem::Recursion(_) => {
                "scripts, functions and messages cannot call themselves; an event can repeat each turn".into()
            }
            Problem::UnsteadyDarkness(_) => "set a var in an event, and test the var here".into(),
            Problem::RuleOnGameCommand(_) => {
                "reword it in [messages], or declare the verb in [verbs] to make it the world's own"
                    .into()
            }
            _ => return None,
        })
    }
}
