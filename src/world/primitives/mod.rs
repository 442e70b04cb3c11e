//! What the script language has built in. [`table`] declares each primitive once, and the checker, the engine, the
//! lints, the solver and the manual all follow from that.

pub mod manual;
mod parameter;
pub(crate) mod table;

pub use parameter::{Parameter, Restriction};

use super::{Quality, Type};

/// One built-in value, function, property or statement.
#[derive(Debug)]
pub struct Primitive {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// A statement has none.
    pub result: Option<Type>,
    pub effects: &'static [Effect],
    /// What it means, in a sentence or two of Markdown.
    pub meaning: &'static str,
    /// A use of it, in the small world that the manual describes.
    pub example: &'static str,
}

impl Primitive {
    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    /// How many values a call must give.
    pub fn required(&self) -> usize {
        self.parameters
            .iter()
            .filter(|parameter| !parameter.is_optional)
            .count()
    }
}

/// What a primitive does besides computing with its arguments. One with no effects is a constant of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads(Aspect),
    Writes(Aspect),
    /// It gives a part of the command that is being carried out.
    ReadsCommand,
    /// It can tell how many of a counted thing are meant.
    ReadsAmount,
    /// It draws on the game's luck.
    Draws,
    /// Some arguments are a mistake that only shows in play.
    MayFault,
    /// It renders one of the world's texts as a value, and so reads whatever that text reads.
    RendersText,
    /// It tests conditions of the world's, and so reads whatever they read.
    TestsConditions,
    /// It may set off rules or scripts of the world's, and so do whatever they do.
    RunsScripts,
    /// It says something to the player.
    Narrates,
    MayRefuse,
    /// A script can assign to it.
    Settable,
}

/// A part of a game's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// What holds each thing, and how many of a counted one.
    Holders,
    /// What is open, locked, on, worn, fixed or visited.
    Qualities,
    /// What the player can see, which hangs on the light.
    Sight,
    /// Which exit table the player's room has drawn.
    Exits,
    /// Which topics and choices are open.
    Topics,
    /// Vars and props.
    Variables,
    Health,
    Score,
    Turns,
    /// The real time that has passed.
    Clock,
    /// The time on the story's clock.
    Time,
    Scenes,
    /// Where NPCs have been sent.
    Errands,
    Question,
    Ending,
}

/// Declares an enum with a variant for each row of one part of the table.
macro_rules! declare {
    (
        $(#[$about:meta])* $enum:ident:
        $($variant:ident $name:ident $(($($parameter:ident: $kind:ident),*))? $(-> $result:ident)?
            [$($effect:expr),*] $meaning:literal $example:literal;)*
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $enum {
            $($variant,)*
        }

        impl $enum {
            pub const ALL: &[$enum] = &[$($enum::$variant,)*];

            pub fn primitive(self) -> &'static Primitive {
                &Self::ROWS[self as usize]
            }

            const ROWS: &[Primitive] = &[$(Primitive {
                name: without_raw_prefix(stringify!($name)),
                parameters: &[$($(parameter::$kind(stringify!($parameter))),*)?],
                result: declare!(@result $($result)?),
                effects: &[$($effect),*],
                meaning: $meaning,
                example: $example,
            },)*];
        }

        impl Named for $enum {
            fn named(name: &str) -> Option<$enum> {
                Self::ALL.iter().copied().find(|row| row.primitive().name.eq_ignore_ascii_case(name))
            }

            fn names() -> impl Iterator<Item = &'static str> {
                Self::ALL.iter().map(|row| row.primitive().name)
            }
        }
    };
    (@result) => { None };
    (@result $result:ident) => { Some(parameter::$result("").kind) };
}

/// Looks up the rows of one part of the table.
pub trait Named: Sized {
    fn named(name: &str) -> Option<Self>;

    fn names() -> impl Iterator<Item = &'static str>;
}

/// A row whose name Rust reserves is written as `r#move`.
const fn without_raw_prefix(name: &'static str) -> &'static str {
    match name.as_bytes() {
        [b'r', b'#', ..] => name.split_at(2).1,
        _ => name,
    }
}

use Aspect::{
    Clock, Ending, Errands, Exits, Health, Holders, Qualities, Question, Scenes, Score, Sight,
    Time, Topics, Turns, Variables,
};
use Effect::{
    Draws, MayFault, MayRefuse, Narrates, Reads, ReadsAmount, ReadsCommand, RendersText,
    RunsScripts, Settable, TestsConditions, Writes,
};

table::builtins!(declare);
table::functions!(declare);
table::sets!(declare);
table::aggregates!(declare);
table::attributes!(declare);
table::flags!(declare);
table::procedures!(declare);
table::keywords!(declare);

macro_rules! link_to_qualities {
    ($(#[$about:meta])* $enum:ident: $($variant:ident $name:ident -> $result:ident $effects:tt $meaning:tt $example:tt;)*) => {
        impl Flag {
            pub fn quality(self) -> Quality {
                match self {
                    $(Flag::$variant => Quality::$variant,)*
                }
            }
        }
    };
}

table::flags!(link_to_qualities);
