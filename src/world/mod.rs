//! The compiled, immutable model: what the compiler makes and the engine runs.

mod board;
mod direction;
mod entity;
mod ids;
pub mod layout;
pub mod primitives;
mod rule;
mod script;
mod stock;
mod verb;
mod walk;
pub mod words;

pub use board::*;
pub use direction::Direction;
pub use entity::*;
pub use ids::*;
pub use primitives::{
    Attribute, Builtin, Effect, Flag, Function, Keyword, Named, Primitive, Procedure,
};
pub use rule::*;
pub use script::*;
pub use stock::Stock;
pub use verb::*;
pub use walk::{Node, Visit};

use rustc_hash::FxHashMap;

use crate::diagnostic::{Sources, Span};

/// What a world's own ids stand for. Rooms, doors, items, NPCs, boards and vars share these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Entity(Id),
    Var(VarId),
}

#[derive(Debug, Default)]
pub struct Settings {
    pub title: String,
    /// What saves know the game by, as a folded phrase.
    pub id: String,
    pub author: Option<String>,
    pub start: Vec<Id>,
    pub intro: Option<Template>,
    pub on_start: Block,
    pub carry_limit: Option<i64>,
    pub implicit_actions: bool,
    pub undo: bool,
    pub blank_line: bool,
    pub prompt: Option<Template>,
    pub status: Option<Template>,
    pub time_limit: Option<i64>,
    pub on_timeout: Option<Block>,
    pub max_score: i64,
    /// The warnings that are intended: `name`, or `name:id`.
    pub allow: Vec<String>,
}

#[derive(Debug)]
pub struct Var {
    pub id: String,
    pub variable: Variable,
    pub ask: Option<Ask>,
}

/// A var that the player supplies before play begins.
#[derive(Debug)]
pub struct Ask {
    pub question: Template,
    pub has_default: bool,
}

#[derive(Debug)]
pub struct Prop {
    pub id: String,
    pub kind: Type,
    pub span: Span,
}

#[derive(Debug)]
pub struct Ending {
    pub id: Option<String>,
    pub won: bool,
}

impl Ending {
    /// The two endings that have no id.
    pub const WIN: EndingId = EndingId::at(0);
    pub const LOSE: EndingId = EndingId::at(1);
}

#[derive(Debug, Default)]
pub struct Message {
    pub text: Template,
}

#[derive(Debug, Default)]
pub struct World {
    pub sources: Sources,
    /// Spans from here on are in the library.
    pub library_start: u32,
    pub settings: Settings,
    /// By id in lower case.
    pub symbols: FxHashMap<Box<str>, Symbol>,
    /// Everything with an [`Id`], except the cells of boards, whose ids follow these.
    pub entities: Vec<Entity>,
    pub boards: Vec<Board>,
    pub vars: Vec<Var>,
    pub props: Vec<Prop>,
    /// By id in lower case.
    pub prop_ids: FxHashMap<Box<str>, PropId>,
    pub alignments: Vec<Vec<Exits>>,
    /// The door between two rooms, the lower id first.
    pub doors: FxHashMap<(Id, Id), Id>,
    pub verbs: Vec<Verb>,
    pub grammar: Grammar,
    pub rules: Rulebook,
    pub events: Vec<Reaction>,
    pub questions: Vec<Question>,
    pub memories: Vec<Memory>,
    pub scripts: Vec<Block>,
    pub pictures: Vec<String>,
    pub messages: Vec<Message>,
    /// The message for each [`Stock`] sentence.
    pub stock: Vec<MessageId>,
    pub endings: Vec<Ending>,
    /// Key names and the commands that they stand for, in file order.
    pub keys: Vec<(String, String)>,
    pub words: words::Vocabulary,
    pub index: Index,
}

/// Look-ups that follow from the rest of the world.
#[derive(Debug, Default)]
pub struct Index {
    /// What each holder starts with, in id order.
    pub contents: FxHashMap<Id, Vec<Id>>,
    /// How many of a counted thing each holder starts with.
    pub counts: FxHashMap<(Id, Id), i64>,
    /// Which holders start with some of a counted thing, in id order.
    pub piles: FxHashMap<Id, Vec<Id>>,
    pub lights: Vec<Id>,
    /// Things that can have other things in or on them, the player among them.
    pub holders: Vec<Id>,
    pub wanderers: Vec<Id>,
    pub starting_load: i64,
    /// Whether anything [may be unlisted](World::may_be_unlisted).
    pub has_unlisted_things: bool,
    /// The verbs that need no thing, and that are not offered to the player until the story has spelt them out.
    pub secret_verbs: Vec<VerbId>,
    /// The things that each word names. It is only needed once a player names one that is not at hand.
    pub by_word: std::sync::OnceLock<FxHashMap<Box<str>, Vec<Id>>>,
    /// It is only needed once a game is saved.
    pub save_notes: std::sync::OnceLock<SaveNotes>,
}

/// The parts of a save that are the same in every game of a world, worked out once. The texts are JSON.
#[derive(Debug, Default)]
pub struct SaveNotes {
    pub world: String,
    pub entities: Vec<String>,
    pub vars: Vec<String>,
    pub memories: Vec<MemoryNotes>,
}

#[derive(Debug)]
pub struct MemoryNotes {
    pub fingerprint: u32,
    /// Its place among the memories with the same key, and how many those are.
    pub nth: usize,
    pub of: usize,
    pub note: String,
}

impl World {
    /// The declaration behind `id`. For a cell that is the tile of its board's legend.
    #[inline]
    pub fn entity(&self, id: Id) -> &Entity {
        self.entities
            .get(id.index())
            .unwrap_or_else(|| self.tile(id))
    }

    #[inline(never)]
    fn tile(&self, id: Id) -> &Entity {
        self.cell(id)
            .map_or(&self.entities[0], |cell| cell.board.tile(id))
    }

    pub fn room(&self, id: Id) -> Option<&Room> {
        self.entity(id).room()
    }

    /// The tables from which a room draws its exits. There are none unless it has an alignment.
    pub fn exit_tables(&self, room: Id) -> &[Exits] {
        self.room(room)
            .and_then(|room| room.alignment)
            .map_or(&[], |alignment| &self.alignments[alignment])
    }

    pub fn thing(&self, id: Id) -> Option<&Thing> {
        match &self.entities.get(id.index())?.kind {
            Kind::Thing(thing) => Some(thing),
            _ => None,
        }
    }

    pub fn character(&self, id: Id) -> Option<&Character> {
        self.thing(id)?.character.as_deref()
    }

    pub fn board(&self, id: Id) -> Option<&Board> {
        match self.entities.get(id.index())?.kind {
            Kind::Board(board) => self.boards.get(board.index()),
            _ => None,
        }
    }

    pub fn cell(&self, id: Id) -> Option<Cell<'_>> {
        let after = self.boards.partition_point(|board| board.first <= id);
        self.boards.get(after.checked_sub(1)?)?.locate(id)
    }

    pub fn is_room(&self, id: Id) -> bool {
        self.has(id, Quality::Room)
    }

    /// Whether `id` is a room, a cell or a whole board.
    pub fn is_area(&self, id: Id) -> bool {
        self.is_room(id) || self.board(id).is_some()
    }

    /// A cell's board, and anything else as itself.
    pub fn area_of(&self, id: Id) -> Id {
        self.cell(id).map_or(id, |cell| cell.board.id)
    }

    /// The room, or every kind of cell of the board.
    pub fn rooms_of(&self, area: Id) -> impl Iterator<Item = &Room> {
        let tiles = self.board(area).into_iter().flat_map(|board| &board.tiles);
        tiles.chain([self.entity(area)]).filter_map(Entity::room)
    }

    /// `id`, and then each holder around it as the world starts, out to a room or `nowhere`.
    pub fn outwards_from(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&inner| self.thing(inner).map(Thing::start))
    }

    /// Whether `id` was declared with `quality`. Ask the engine about those that play can change.
    pub fn has(&self, id: Id, quality: Quality) -> bool {
        self.entity(id).qualities.has(quality)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.entities.len()).map(Id::from_index)
    }

    /// The rooms and the boards.
    pub fn areas(&self) -> impl Iterator<Item = Id> {
        self.ids().filter(|&id| self.is_area(id))
    }

    pub fn things(&self) -> impl Iterator<Item = (Id, &Thing)> {
        self.ids().filter_map(|id| Some((id, self.thing(id)?)))
    }

    pub fn door(&self, one: Id, other: Id) -> Option<Id> {
        self.doors.get(&(one.min(other), one.max(other))).copied()
    }

    /// The id as an author writes it.
    pub fn label(&self, id: Id) -> String {
        match self.cell(id) {
            Some(cell) if self.entity(id).id.is_empty() => {
                format!(
                    "cell({}, {}, {})",
                    self.entity(cell.board.id).id,
                    cell.row + 1,
                    cell.column + 1
                )
            }
            _ => self.entity(id).id.to_string(),
        }
    }

    /// The reverse of [`World::label`].
    pub fn find(&self, label: &str) -> Option<Id> {
        if let Some((board, row, column)) = parse_cell(label) {
            return self.board(self.find(board)?)?.at(row, column);
        }
        match self.symbols.get(&*words::lower(label))? {
            Symbol::Entity(id) => Some(*id),
            Symbol::Var(_) => None,
        }
    }

    pub fn stock_message(&self, message: Stock) -> MessageId {
        self.stock[message as usize]
    }

    pub fn topics_of(&self, npc: Id) -> &[Topic] {
        self.character(npc)
            .map_or(&[], |character| &character.topics)
    }

    pub fn plural_name(&self, id: Id) -> &Template {
        self.thing(id)
            .and_then(|thing| thing.plural.as_ref())
            .unwrap_or(&self.entity(id).name)
    }

    /// Whether a room's description might leave the thing out.
    pub fn may_be_unlisted(&self, id: Id) -> bool {
        self.has(id, Quality::Scenery) || self.thing(id).is_some_and(|thing| thing.listed.is_some())
    }

    /// The verb's first pattern that has no slot.
    pub fn bare_pattern(&self, verb: VerbId) -> Option<&Pattern> {
        let mut patterns = self.verbs[verb]
            .patterns
            .iter()
            .map(|&pattern| &self.grammar.patterns[pattern]);
        patterns.find(|pattern| !Role::ALL.iter().any(|&role| pattern.has(role)))
    }

    pub fn max_health(&self, id: Id) -> i64 {
        self.thing(id).map_or(0, |thing| thing.max_health)
    }
}
