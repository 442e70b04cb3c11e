//! What every step of parsing shares.

use super::{ParseError, SpareCopies, Token};
use crate::engine::query::sight;
use crate::engine::{Flow, Noun, Nouns, Query};
use crate::world::Id;

/// What each [`Pronoun`](crate::world::Pronoun) stands for.
pub type Pronouns = [Vec<Id>; 4];

/// Answers to "Which do you mean?": the byte of the line at which an ambiguous name starts, and the thing picked.
pub type Picks = Vec<(usize, Id)>;

pub struct Parser<'e, 'w> {
    pub query: Query<'e, 'w>,
    pub(super) pronouns: &'e Pronouns,
    picks: &'e [(usize, Id)],
    /// Whether the command being read is an order for someone else.
    pub(super) is_in_an_order: bool,
    /// Whether a name that nothing answers to may be respelt, or describe a thing.
    pub is_lenient: bool,
    /// The name that nothing answered to, if that is why the sentence was not read.
    pub unknown_name: Vec<Token<'static>>,
    scope: Option<Nouns>,
    /// Whether that scope is also all that is known, and all that an NPC sees. Every room then counts as visited.
    pub(super) is_scope_fixed: bool,
    /// The choices that it has made freely among copies.
    pub spare_copies: Vec<SpareCopies>,
    /// Why an order that would be obeyed could not be read. It counts only if none of the world's rules takes the order.
    pub doubt: Option<ParseError>,
}

impl<'e, 'w> Parser<'e, 'w> {
    pub fn new(query: Query<'e, 'w>, pronouns: &'e Pronouns, picks: &'e [(usize, Id)]) -> Self {
        Parser {
            query,
            pronouns,
            picks,
            is_in_an_order: false,
            is_lenient: false,
            unknown_name: Vec::new(),
            scope: None,
            is_scope_fixed: false,
            spare_copies: Vec::new(),
            doubt: None,
        }
    }

    /// The same parser, with only these things in scope.
    #[cfg(feature = "tools")]
    pub fn seeing_only(self, scope: Nouns) -> Self {
        Parser {
            scope: Some(scope),
            is_scope_fixed: true,
            ..self
        }
    }

    /// A parser for an order to `npc`, which reads from where they stand.
    pub(super) fn for_order_to(&mut self, npc: Id) -> Parser<'_, 'w> {
        Parser {
            is_in_an_order: true,
            is_lenient: self.is_lenient,
            scope: self.scope.clone().filter(|_| self.is_scope_fixed),
            is_scope_fixed: self.is_scope_fixed,
            ..Parser::new(self.query.with_viewer(npc), self.pronouns, self.picks)
        }
    }

    /// Runs `read` with these things in scope, in place of those in sight.
    pub(super) fn with_scope<T>(&mut self, scope: Nouns, read: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.scope.replace(scope);
        let result = read(self);
        self.scope = usual;
        result
    }

    /// The things that a name can refer to, which are those in sight. They are listed once, when first needed.
    pub(super) fn scope(&mut self) -> Flow<&[Noun]> {
        if self.scope.is_none() {
            self.scope = Some(sight::in_sight(&mut self.query)?);
        }
        Ok(self.scope.as_deref().unwrap_or_default())
    }

    /// The candidate that the player has picked for the name that starts at byte `at`, if they have been asked.
    pub(super) fn picked(&self, at: usize, is_candidate: impl Fn(Id) -> bool) -> Option<Id> {
        self.picks
            .iter()
            .find(|&&(start, thing)| start == at && is_candidate(thing))
            .map(|&(_, thing)| thing)
    }
}
