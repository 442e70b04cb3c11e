//! The compiled, immutable model: what the compiler makes and the engine runs.

mod actor;
mod board;
mod clock;
mod conversation;
mod direction;
pub mod english;
mod entity;
#[cfg(feature = "tools")]
mod hidden;
mod ids;
mod kind;
#[cfg(feature = "tools")]
mod language;
pub mod layout;
pub mod logic;
mod picture;
pub mod primitives;
mod roads;
mod rule;
mod script;
mod set;
mod stock;
mod text;
#[cfg(feature = "tools")]
pub mod theme;
mod verb;
mod walk;
mod word_list;
pub mod words;

pub use actor::*;
pub use board::*;
pub use clock::*;
pub use conversation::*;

pub use direction::Direction;
pub use entity::*;
#[cfg(feature = "tools")]
pub use hidden::{Hidden, HidingName};
pub use ids::*;
pub use kind::{Kind, Target};
#[cfg(feature = "tools")]
pub use language::Language;
pub use picture::{Image, Picture};
pub use primitives::{
    Aggregate, Attribute, Builtin, BuiltinSet, Effect, Flag, Function, Keyword, Named, Primitive,
    Procedure,
};
pub use roads::{Road, Roads};
pub use rule::*;
pub use script::*;
pub use set::*;
pub use stock::Stock;
pub use text::*;
pub use verb::*;
pub use walk::{Node, Visit};
pub use word_list::WordList;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Sources, Span};

/// What a world's own ids stand for. Rooms, doors, items, NPCs, boards, vars and kinds share these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Entity(Id),
    Var(VarId),
    Kind(KindId),
}

#[derive(Debug, Default)]
pub struct Settings {
    pub title: String,
    /// What saves know the game by, as a folded phrase.
    pub id: String,
    pub author: Option<String>,
    pub blurb: Option<String>,
    pub cover: Option<PictureId>,
    /// `advent export` writes this and the theme into a page, so the page's own module has no use for them.
    #[cfg(feature = "tools")]
    pub language: Language,
    #[cfg(feature = "tools")]
    pub theme: theme::Theme,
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
    /// The only texts that it can hold. With none, it can hold any.
    pub one_of: Vec<String>,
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
    /// The texts in the `one_of` of any of its declarations. With none, it can hold any.
    pub one_of: Vec<String>,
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
    /// Whether these words are the world's, and not the library's.
    pub is_own: bool,
}

/// One of the library's messages that an exported page shows.
#[cfg(feature = "tools")]
#[derive(Debug)]
pub struct PageLabel {
    pub id: String,
    pub message: MessageId,
    pub parameters: Vec<String>,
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
    pub kinds: Vec<Kind>,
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
    pub clock: Option<Clock>,
    pub alarms: Vec<Alarm>,
    pub scenes: Vec<Scene>,
    /// The declared ones, and then those that are written in place.
    pub questions: Vec<Question>,
    pub memories: Vec<Memory>,
    pub scripts: Vec<Block>,
    pub functions: Vec<Expr>,
    pub variations: Vec<Variation>,
    pub pictures: Vec<Picture>,
    pub messages: Vec<Message>,
    /// The message for each [`Stock`] sentence.
    pub stock: Vec<MessageId>,
    #[cfg(feature = "tools")]
    pub page_labels: Vec<PageLabel>,
    pub endings: Vec<Ending>,
    /// Key names and the commands that they stand for, in file order.
    pub keys: Vec<(String, String)>,
    pub words: words::Vocabulary,
    pub index: Index,
    #[cfg(feature = "tools")]
    pub hiding_names: Vec<HidingName>,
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
    /// The NPCs that may move by themselves: they wander, keep a schedule or can be given a goal.
    pub movers: Vec<Id>,
    /// Whether any NPC can take an action, or starts out wearing something.
    pub has_actors: bool,
    pub subjects: Vec<Id>,
    /// The things of which logic can ask whether the player knows them.
    pub watched: Vec<Id>,
    /// Whether any question has `stays` or `while`.
    pub has_lasting_questions: bool,
    pub starting_load: i64,
    /// Whether any thing can have a part or a detail.
    pub has_parts: bool,
    /// Whether any script can make a thing a part.
    pub attaches_parts: bool,
    /// Whether any script sets a room's `dark`.
    pub sets_darkness: bool,
    /// Whether any thing has an `initial` sentence.
    pub has_initials: bool,
    /// Whether anything [may be unlisted](World::may_be_unlisted).
    pub has_unlisted_things: bool,
    /// The verbs that need no thing, and that are not offered to the player until the story has spelt them out.
    pub secret_verbs: Vec<VerbId>,
    /// The things that each word names. It is only needed once a player names one that is not at hand.
    pub by_word: std::sync::OnceLock<FxHashMap<Box<str>, Vec<Id>>>,
    /// It is only needed once an NPC has somewhere to go.
    pub roads: std::sync::OnceLock<Roads>,
    /// It is only needed once a game is saved.
    pub save_notes: std::sync::OnceLock<SaveNotes>,
}

impl World {
    /// Gives up the short cuts that hold only while the world's own scripts make every change, for an author's `/set`.
    #[cfg(feature = "tools")]
    pub fn expect_any_change(&mut self) {
        let movers = self
            .ids()
            .filter(|&id| self.has(id, Quality::Npc))
            .collect();
        let index = &mut self.index;
        index.movers = movers;
        index.has_actors = true;
        index.has_parts = true;
        index.attaches_parts = true;
        index.has_unlisted_things = true;
        index.sets_darkness = true;
    }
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
        match &self.entities.get(id.index())?.body {
            Body::Thing(thing) => Some(thing),
            _ => None,
        }
    }

    pub fn subject(&self, id: Id) -> Option<&Subject> {
        match &self.entities.get(id.index())?.body {
            Body::Subject(subject) => Some(subject),
            _ => None,
        }
    }

    /// What the player may call a thing, a subject or a room with `words`: folded phrases, its name first.
    #[inline]
    pub fn phrases(&self, id: Id) -> &[Box<str>] {
        match &self.entity(id).body {
            Body::Thing(thing) => &thing.phrases,
            Body::Subject(subject) => &subject.phrases,
            Body::Room(room) => &room.phrases,
            _ => &[],
        }
    }

    pub fn character(&self, id: Id) -> Option<&Character> {
        self.thing(id)?.character.as_deref()
    }

    pub fn board(&self, id: Id) -> Option<&Board> {
        match self.entities.get(id.index())?.body {
            Body::Board(board) => self.boards.get(board.index()),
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
    #[cfg(feature = "tools")]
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
    #[cfg(feature = "tools")]
    pub fn areas(&self) -> impl Iterator<Item = Id> {
        self.ids().filter(|&id| self.is_area(id))
    }

    pub fn things(&self) -> impl Iterator<Item = (Id, &Thing)> {
        self.ids().filter_map(|id| Some((id, self.thing(id)?)))
    }

    /// Whether the library lets the player pick it up, as it is declared.
    #[cfg(feature = "tools")]
    pub fn is_portable(&self, id: Id) -> bool {
        self.has(id, Quality::Item) && !self.has(id, Quality::Fixed) && !self.has(id, Quality::Part)
    }

    /// Whether the library lets the player leave things in it, on it or with it.
    #[cfg(feature = "tools")]
    pub fn takes_things(&self, id: Id) -> bool {
        let qualities = [Quality::Room, Quality::Container, Quality::Supporter];
        id == Id::PLAYER || qualities.iter().any(|&quality| self.has(id, quality))
    }

    /// How many items, doors and NPCs there are.
    #[cfg(feature = "tools")]
    pub fn count_of_things(&self) -> usize {
        let is_declared = |id| id != Id::PLAYER && !self.has(id, Quality::Detail);
        self.things().filter(|&(id, _)| is_declared(id)).count()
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
            Symbol::Var(_) | Symbol::Kind(_) => None,
        }
    }

    pub fn stock_message(&self, message: Stock) -> MessageId {
        self.stock[message as usize]
    }

    pub fn has_reworded(&self, message: Stock) -> bool {
        self.messages[self.stock_message(message)].is_own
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
        self.has(id, Quality::Scenery)
            || self.may_be_a_part(id)
            || self
                .thing(id)
                .is_some_and(|thing| thing.listed.is_some() || thing.initial.is_some())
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
