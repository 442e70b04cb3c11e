//! Verbs, and the patterns by which players type them.

use rustc_hash::FxHashMap;

use super::{Expr, Template};
use crate::diagnostic::Span;

/// The part of an action that a slot fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Noun,
    Second,
    Direction,
    Number,
    Text,
}

/// What a thing must be for it to fill a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Access {
    #[default]
    Reach,
    Seen,
    Held,
    Npc,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    /// Any one of these folded words.
    Word(Vec<Box<str>>),
    Slot(Role, Access),
}

#[derive(Debug)]
pub struct Pattern {
    pub verb: usize,
    pub elements: Vec<Element>,
    pub from_library: bool,
    pub span: Span,
}

impl Pattern {
    pub fn access(&self, wanted: Role) -> Option<Access> {
        self.elements.iter().find_map(|element| match element {
            Element::Slot(role, access) if *role == wanted => Some(*access),
            _ => None,
        })
    }
}

/// A command about the game, which the engine never sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameCommand {
    Again,
    Oops,
    Undo,
    Restart,
    Save,
    Restore,
    Saves,
    Help,
    Score,
    About,
    Exits,
    Map,
    GoTo,
    GoBack,
    Quit,
}

impl GameCommand {
    pub const NAMED: [(&str, GameCommand); 15] = [
        ("again", GameCommand::Again),
        ("oops", GameCommand::Oops),
        ("undo", GameCommand::Undo),
        ("restart", GameCommand::Restart),
        ("save", GameCommand::Save),
        ("restore", GameCommand::Restore),
        ("saves", GameCommand::Saves),
        ("help", GameCommand::Help),
        ("score", GameCommand::Score),
        ("about", GameCommand::About),
        ("exits", GameCommand::Exits),
        ("map", GameCommand::Map),
        ("go_to", GameCommand::GoTo),
        ("go_back", GameCommand::GoBack),
        ("quit", GameCommand::Quit),
    ];
}

#[derive(Debug, Default)]
pub struct Verb {
    pub id: String,
    /// Where the world declares it, if it does.
    pub declared: Option<Span>,
    pub from_library: bool,
    /// Its slots, in the order that `on` and `try` give values for them.
    pub roles: Vec<Role>,
    /// What `try` asks of the noun and the second noun.
    pub access: [Access; 2],
    /// Its places in [`Grammar::patterns`], as written.
    pub patterns: Vec<usize>,
    pub default: Option<Template>,
    pub free: bool,
    /// Which things make sense as the noun, and as the second noun.
    pub fits: [Option<Expr>; 2],
    pub game_command: Option<GameCommand>,
}

#[derive(Debug, Default)]
pub struct Grammar {
    pub patterns: Vec<Pattern>,
    /// For each first word, the rank and the place in `patterns` of those that start with it.
    pub by_first_word: FxHashMap<Box<str>, Vec<(usize, usize)>>,
    pub starting_with_slot: Vec<(usize, usize)>,
    pub jobs: VerbJobs,
    /// The verbs that are worth trying on whatever fits them.
    pub offered: Vec<usize>,
}

impl Grammar {
    /// The first words that can be suggested. A world's verb that takes no thing may be a magic word, and is left out.
    pub fn public_words(&self) -> impl Iterator<Item = &str> {
        let is_public = |&(_, index): &(usize, usize)| {
            self.patterns[index].from_library || self.patterns[index].access(Role::Noun).is_some()
        };
        self.by_first_word
            .iter()
            .filter(move |(_, patterns)| patterns.iter().any(is_public))
            .map(|(word, _)| &**word)
    }

    /// The patterns to try, in order, for a command that starts with `word`.
    pub fn candidates(&self, word: &str) -> impl Iterator<Item = &Pattern> + use<'_> {
        let mut worded: &[(usize, usize)] = self.by_first_word.get(word).map_or(&[], Vec::as_slice);
        let mut slotted = self.starting_with_slot.as_slice();
        // Each list is in order of rank already.
        std::iter::from_fn(move || {
            let slot_is_next = slotted
                .first()
                .is_some_and(|slot| worded.first().is_none_or(|word| slot < word));
            let list = if slot_is_next {
                &mut slotted
            } else {
                &mut worded
            };
            list.split_off_first()
                .map(|&(_, index)| &self.patterns[index])
        })
    }
}

/// The library's verbs that the engine and the parser use themselves.
#[derive(Debug, Default)]
pub struct VerbJobs {
    pub go: usize,
    pub wait: usize,
    pub look: usize,
    pub examine: usize,
    pub inventory: usize,
    pub take: usize,
    pub open: usize,
    pub get_out: usize,
    pub ask: usize,
    pub order: usize,
}
