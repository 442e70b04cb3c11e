//! Rooms and things.

use std::sync::Arc;

use super::{
    AlignmentId, Block, BoardId, Colour, Direction, Effect, Expr, Flag, KindId, Obedience,
    PictureId, PropId, Reaction, Schedule, Subject, Template, Topic, Type,
};
use crate::diagnostic::{Span, limits};

/// A room, cell, board or thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

impl Id {
    pub const NOWHERE: Id = Id(0);
    pub const PLAYER: Id = Id(1);
    /// The holder of a door, or of scenery in several rooms: see [`Thing::places`].
    pub const SPREAD: Id = Id(2);

    pub fn from_index(index: usize) -> Id {
        Id(index as u32)
    }

    pub fn from_number(number: i64) -> Id {
        Id(number as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn number(self) -> i64 {
        self.0.into()
    }
}

/// A yes-or-no fact about an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Quality {
    Open,
    Locked,
    On,
    Worn,
    Fixed,
    Visited,
    /// The player has had it in sight or has learnt of it, so the parser may speak of it when it is elsewhere.
    Met,
    /// It is a part of the thing that holds it.
    Part,
    /// It has an `initial` sentence, which is no longer shown.
    Moved,
    /// It is a room that is dark, and has no condition for that.
    Dark,
    /// It is a room whose `dark` is a condition.
    DarkByCondition,
    /// It is one of the `details` of a room or a thing.
    Detail,
    Room,
    Item,
    Door,
    Npc,
    Counted,
    Proper,
    Scenery,
    Container,
    Supporter,
    Enterable,
    Vehicle,
    Transparent,
    Openable,
    Readable,
    Edible,
    Drinkable,
    Wearable,
    Light,
    Switchable,
    Wall,
    Subject,
    ShowsHeld,
}

impl Quality {
    /// Whether play can change it, so that it must be read from the game's state.
    pub fn can_change(self) -> bool {
        use Quality::{Dark, Fixed, Locked, Met, Moved, On, Open, Part, Visited, Worn};
        matches!(
            self,
            Open | Locked | On | Worn | Fixed | Visited | Met | Part | Moved | Dark
        )
    }

    pub fn is_assignable(self) -> bool {
        self.flag()
            .is_some_and(|flag| flag.primitive().has(Effect::Settable))
    }

    /// The name by which scripts read it, if they can.
    pub fn flag(self) -> Option<Flag> {
        Flag::ALL
            .iter()
            .copied()
            .find(|flag| flag.quality() == self)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Qualities(u64);

impl Qualities {
    pub fn has(self, quality: Quality) -> bool {
        self.0 >> quality as u32 & 1 == 1
    }

    pub fn with(self, quality: Quality, present: bool) -> Self {
        Qualities(self.0 | u64::from(present) << quality as u32)
    }
}

/// The declaration of a var or a prop. Booleans and things are kept as numbers.
#[derive(Clone, Debug)]
pub struct Variable {
    pub kind: Type,
    pub start: i64,
    pub text: Arc<str>,
    pub min: i64,
    pub max: i64,
    pub span: Span,
}

impl Variable {
    pub fn new(kind: Type, start: i64, span: Span) -> Self {
        let (min, max) = if kind == Type::Boolean {
            (0, 1)
        } else {
            (-limits::INTEGER, limits::INTEGER)
        };
        Variable {
            kind,
            start,
            text: Arc::default(),
            min,
            max,
            span,
        }
    }
}

#[derive(Debug, Default)]
pub struct Entity {
    /// As the author wrote it. Empty for a tile that many cells share.
    pub id: Box<str>,
    pub span: Span,
    pub name: Template,
    pub description: Option<Template>,
    pub qualities: Qualities,
    /// Its kinds, and the kinds of those, in the order of their ids.
    pub kinds: Arc<[KindId]>,
    pub props: Vec<(PropId, Variable)>,
    pub glyph: Option<char>,
    pub colour: Option<Colour>,
    pub body: Body,
}

impl Entity {
    pub fn room(&self) -> Option<&Room> {
        if let Body::Room(room) = &self.body {
            Some(room)
        } else {
            None
        }
    }

    pub fn prop(&self, prop: PropId) -> Option<&Variable> {
        self.props
            .iter()
            .find(|(declared, _)| *declared == prop)
            .map(|(_, variable)| variable)
    }
}

/// What an entity has besides the keys that all share.
#[derive(Debug, Default)]
pub enum Body {
    #[default]
    Nothing,
    Room(Box<Room>),
    Thing(Box<Thing>),
    Board(BoardId),
    Subject(Box<Subject>),
}

#[derive(Debug, Default)]
pub struct Room {
    /// If it has `words`, what the player may call it: folded phrases, its name first.
    pub phrases: Vec<Box<str>>,
    pub exits: Exits,
    pub alignment: Option<AlignmentId>,
    pub picture: Option<PictureId>,
    /// The condition for being dark. Without one, [`Quality::Dark`] decides.
    pub dark: Option<Expr>,
    pub on_enter: Block,
    pub on_leave: Block,
    /// On a cell: how particular things are drawn while they stand here.
    pub glyphs: Vec<(Id, char)>,
}

/// For each direction, the ways to try in order.
#[derive(Debug, Default)]
pub struct Exits(pub Vec<(Direction, Vec<Way>)>);

impl Exits {
    pub fn get(&self, direction: Direction) -> Option<&[Way]> {
        self.0
            .iter()
            .find(|(way, _)| *way == direction)
            .map(|(_, ways)| &ways[..])
    }

    pub fn ways(&self) -> impl Iterator<Item = (Direction, &Way)> {
        self.0
            .iter()
            .flat_map(|(direction, ways)| ways.iter().map(|way| (*direction, way)))
    }
}

#[derive(Debug, Default)]
pub struct Way {
    /// `nowhere` when the way is a refusal.
    pub to: Id,
    pub when: Option<Expr>,
    pub when_span: Span,
    pub otherwise: Option<Template>,
    /// Said on the way through; without `to`, the refusal.
    pub say: Option<Template>,
    pub span: Span,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Pronoun {
    #[default]
    It,
    Them,
    Him,
    Her,
}

impl Pronoun {
    pub const ALL: [Pronoun; 4] = [Pronoun::It, Pronoun::Them, Pronoun::Him, Pronoun::Her];
}

#[derive(Debug, Default)]
pub struct Thing {
    /// What the player may call it: folded phrases, its name first.
    pub phrases: Vec<Box<str>>,
    pub plural: Option<Template>,
    pub plural_phrase: Box<str>,
    pub article: Option<Box<str>>,
    pub pronoun: Pronoun,
    pub listed: Option<Template>,
    pub initial: Option<Template>,
    /// The kind that it and the other copies of one declaration make up.
    pub copy_of: Option<KindId>,
    pub absent: Option<Template>,
    pub text: Option<Template>,
    /// A value that does nothing, and the key that it would need.
    pub idle_key: Option<(Span, &'static str)>,
    /// Where it starts: none when out of play, several for a door or far-flung scenery.
    pub places: Vec<Id>,
    /// Who starts with how many, if it is counted.
    pub counts: Vec<(Id, i64)>,
    pub max: i64,
    pub damage: i64,
    pub heals: i64,
    pub key: Id,
    pub health: i64,
    pub max_health: i64,
    pub character: Option<Box<Character>>,
}

impl Thing {
    pub fn start(&self) -> Id {
        match self.places[..] {
            [] => Id::NOWHERE,
            [holder] => holder,
            _ => Id::SPREAD,
        }
    }
}

#[derive(Debug, Default)]
pub struct Character {
    pub on_defeat: Block,
    pub talk: Option<Reaction>,
    pub topics: Vec<Topic>,
    pub wander: Option<Wander>,
    pub obeys: Option<Obedience>,
    pub schedule: Option<Schedule>,
}

#[derive(Debug)]
pub struct Wander {
    pub course: Course,
    pub chance: i64,
    pub when: Option<Expr>,
}

#[derive(Debug)]
pub enum Course {
    /// A random exit that leads to one of these rooms or boards, which are sorted. Empty allows any.
    Rooms(Vec<Id>),
    Route(Vec<Id>),
    Follow(Id),
}
