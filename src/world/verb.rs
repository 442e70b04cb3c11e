//! Verbs, and the patterns by which players type them.

use rustc_hash::FxHashMap;

use super::{Expr, PatternId, Template, VerbId};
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

impl Role {
    pub const ALL: [Role; 5] = [
        Role::Noun,
        Role::Second,
        Role::Direction,
        Role::Number,
        Role::Text,
    ];
}

/// What a thing must be for it to fill a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Access {
    #[default]
    Reach,
    Seen,
    Held,
    Npc,
    /// The player knows of it, wherever it is.
    Known,
}

impl Access {
    /// Whether the thing must be within reach.
    pub fn needs_touch(self) -> bool {
        matches!(self, Access::Reach | Access::Held)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    /// Any one of these folded words.
    Word(Vec<Box<str>>),
    Slot(Role, Access),
}

#[derive(Debug)]
pub struct Pattern {
    pub verb: VerbId,
    pub elements: Vec<Element>,
    pub from_library: bool,
    pub span: Span,
}

impl Pattern {
    pub fn has(&self, role: Role) -> bool {
        self.access(role).is_some()
    }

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
    WaitFor,
    WaitUntil,
    Quit,
}

/// What the engine or the parser itself uses a verb for. It is declared by the verb's `job`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Go,
    Wait,
    Look,
    Examine,
    Read,
    Inventory,
    Take,
    Open,
    Unlock,
    Follow,
    Enter,
    GetOut,
    Use,
    Ask,
    Order,
    Game(GameCommand),
}

impl Job {
    pub const NAMED: [(&str, Job); 32] = [
        ("travelling", Job::Go),
        ("waiting", Job::Wait),
        ("looking", Job::Look),
        ("examining", Job::Examine),
        ("reading", Job::Read),
        ("listing_inventory", Job::Inventory),
        ("taking", Job::Take),
        ("opening", Job::Open),
        ("unlocking", Job::Unlock),
        ("following", Job::Follow),
        ("entering", Job::Enter),
        ("getting_out", Job::GetOut),
        ("using", Job::Use),
        ("asking", Job::Ask),
        ("ordering", Job::Order),
        ("again", Job::Game(GameCommand::Again)),
        ("oops", Job::Game(GameCommand::Oops)),
        ("undo", Job::Game(GameCommand::Undo)),
        ("restart", Job::Game(GameCommand::Restart)),
        ("save", Job::Game(GameCommand::Save)),
        ("restore", Job::Game(GameCommand::Restore)),
        ("saves", Job::Game(GameCommand::Saves)),
        ("help", Job::Game(GameCommand::Help)),
        ("score", Job::Game(GameCommand::Score)),
        ("about", Job::Game(GameCommand::About)),
        ("exits", Job::Game(GameCommand::Exits)),
        ("map", Job::Game(GameCommand::Map)),
        ("go_to", Job::Game(GameCommand::GoTo)),
        ("go_back", Job::Game(GameCommand::GoBack)),
        ("wait_for", Job::Game(GameCommand::WaitFor)),
        ("wait_until", Job::Game(GameCommand::WaitUntil)),
        ("quit", Job::Game(GameCommand::Quit)),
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
    /// As written, the library's first.
    pub patterns: Vec<PatternId>,
    pub default: Option<Template>,
    pub free: bool,
    /// The minutes that it takes, if not the clock's usual.
    pub minutes: Option<i64>,
    /// Whether its text is a topic, so that a rule on some words also matches a text that mentions them.
    pub takes_topic: bool,
    /// Its rank among the verbs that are offered for whatever fits them, if it is one.
    pub offered: Option<i64>,
    /// Whether the library's rules for it stay, even if the world gives it a `default`.
    pub is_core: bool,
    /// Whether it is offered for a whole pile, as well as for one from it.
    pub whole_pile: bool,
    /// Which things make sense as the noun, and as the second noun.
    pub fits: [Option<Expr>; 2],
    pub game_command: Option<GameCommand>,
}

impl Verb {
    /// Whether it is one of the library's verbs that only look something up, as `time` and `notes` do.
    pub fn is_a_look_up(&self) -> bool {
        self.free && self.declared.is_none() && self.default.is_none()
    }
}

#[derive(Debug, Default)]
pub struct Grammar {
    pub patterns: Vec<Pattern>,
    /// Those that are tried only once the library has refused a command, the world's first.
    pub second_readings: Vec<Pattern>,
    /// For each first word, the patterns that start with it, each after its rank in the order of trying.
    pub by_first_word: FxHashMap<Box<str>, Vec<(usize, PatternId)>>,
    pub starting_with_slot: Vec<(usize, PatternId)>,
    pub jobs: VerbJobs,
    /// The verbs that are worth trying on whatever fits them.
    pub offered: Vec<VerbId>,
}

impl Grammar {
    /// The first words that can be suggested. A world's verb that takes no thing may be a magic word, and is left out.
    pub fn public_words(&self) -> impl Iterator<Item = &str> {
        let is_public = |&(_, index): &(usize, PatternId)| {
            self.patterns[index].from_library || self.patterns[index].access(Role::Noun).is_some()
        };
        self.by_first_word
            .iter()
            .filter(move |(_, patterns)| patterns.iter().any(is_public))
            .map(|(word, _)| &**word)
    }

    /// The patterns to try, in order, for a command that starts with `word`.
    pub fn candidates(&self, word: &str) -> impl Iterator<Item = &Pattern> + use<'_> {
        let mut worded: &[(usize, PatternId)] =
            self.by_first_word.get(word).map_or(&[], Vec::as_slice);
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

/// The verb that does each [`Job`] in the world.
#[derive(Debug, Default)]
pub struct VerbJobs {
    pub go: VerbId,
    pub wait: VerbId,
    pub look: VerbId,
    pub examine: VerbId,
    pub read: VerbId,
    pub inventory: VerbId,
    pub take: VerbId,
    pub open: VerbId,
    pub unlock: VerbId,
    pub follow: VerbId,
    pub enter: VerbId,
    pub get_out: VerbId,
    pub use_thing: VerbId,
    pub ask: VerbId,
    pub order: VerbId,
}

impl VerbJobs {
    /// Where the verb for `job` is kept. Any number of verbs can be the same command about the game.
    pub fn verb_for(&mut self, job: Job) -> Option<&mut VerbId> {
        match job {
            Job::Go => Some(&mut self.go),
            Job::Wait => Some(&mut self.wait),
            Job::Look => Some(&mut self.look),
            Job::Examine => Some(&mut self.examine),
            Job::Read => Some(&mut self.read),
            Job::Inventory => Some(&mut self.inventory),
            Job::Take => Some(&mut self.take),
            Job::Open => Some(&mut self.open),
            Job::Unlock => Some(&mut self.unlock),
            Job::Follow => Some(&mut self.follow),
            Job::Enter => Some(&mut self.enter),
            Job::GetOut => Some(&mut self.get_out),
            Job::Use => Some(&mut self.use_thing),
            Job::Ask => Some(&mut self.ask),
            Job::Order => Some(&mut self.order),
            Job::Game(_) => None,
        }
    }
}
