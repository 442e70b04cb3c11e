//! Turns one command into actions: tries each pattern, and keeps the best result.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::matching::{Fit, Matcher};
use super::tokens::{Line, Token, extent, without_filler, without_marks};
use super::{ParseError, Sentence};
use crate::diagnostic::closest;
use crate::engine::Context;
use crate::engine::query::sight;
use crate::engine::{Action, Flow, Noun, Nouns, Query};
use crate::world::{Access, Element, GameCommand, Id, Pattern, Quality, Role};

/// What each [`Pronoun`](crate::world::Pronoun) stands for.
pub type Pronouns = [Vec<Id>; 4];

/// Answers to "Which do you mean?", by where in the line the doubtful name starts.
pub type Picks = Vec<(usize, Id)>;

pub(super) type Understood<T> = Result<T, ParseError>;

#[derive(Debug)]
pub enum Command {
    Act {
        actions: SmallVec<[Action; 1]>,
        is_list: bool,
        /// Says which things were supplied for the player.
        notes: Vec<String>,
    },
    Game(GameCommand, String),
    GoTo(Id),
}

pub struct Parser<'e, 'w> {
    pub query: Query<'e, 'w>,
    pub(super) pronouns: &'e Pronouns,
    pub(super) picks: &'e [(usize, Id)],
    pub(super) is_in_an_order: bool,
    sight: Option<Nouns>,
}

/// How good a reading is, when none is perfect.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Guess,
    WrongAndUnfinished,
    Wrong,
    /// It treats a thing as a person.
    Odd,
    /// The fewer words it lacks before its next slot, and then in all, the better. A thing is the likeliest to be missing.
    Unfinished(Reverse<(usize, usize, u8)>),
    /// It is whole and understood, though there is nothing to do it to, or it only names the room.
    Whole,
}

impl Merit {
    fn of_unfinished(pattern: &Pattern, fit: &Fit) -> Self {
        match pattern.elements.split_at(fit.matched) {
            // Anything at all is the start of "look {text} up in {thing}".
            ([_, Element::Slot(Role::Text, _)], _) => Merit::Guess,
            (_, left) => {
                let words = left
                    .iter()
                    .take_while(|element| matches!(element, Element::Word(_)))
                    .count();
                let oddness = match left.get(words) {
                    Some(Element::Slot(Role::Noun | Role::Second, _)) => 0,
                    Some(Element::Slot(Role::Direction, _)) => 1,
                    _ => 2,
                };
                Merit::Unfinished(Reverse((words, left.len(), oddness)))
            }
        }
    }
}

impl<'e, 'w> Parser<'e, 'w> {
    pub fn new(query: Query<'e, 'w>, pronouns: &'e Pronouns, picks: &'e [(usize, Id)]) -> Self {
        Parser {
            query,
            pronouns,
            picks,
            is_in_an_order: false,
            sight: None,
        }
    }

    /// The same parser, but blind to all things except these.
    pub fn seeing_only(self, sight: Nouns) -> Self {
        Parser {
            sight: Some(sight),
            ..self
        }
    }

    pub(super) fn sight(&mut self) -> Flow<&[Noun]> {
        if self.sight.is_none() {
            self.sight = Some(sight::in_sight(&mut self.query)?);
        }
        Ok(self.sight.as_deref().unwrap_or_default())
    }

    pub fn parse(&mut self, line: &Line, sentence: &Sentence) -> Understood<Command> {
        let words = &self.query.world.words;
        let (addressee, body) = (
            &line.tokens[sentence.addressee.clone()],
            without_marks(&line.tokens[sentence.body.clone()]),
        );
        let plain = without_filler(body, words);
        let mut result = if addressee.is_empty() {
            self.command(line, plain)
        } else {
            self.order(line, without_filler(addressee, words), plain)
        };
        // What looks like filler may be the point, as in "say please".
        if result.is_err() && plain.len() < body.len() && addressee.is_empty() {
            let lead = body
                .iter()
                .take_while(|token| token.at.start < extent(plain).start)
                .count();
            result = self
                .command(line, &body[lead..])
                .or_else(|_| self.command(line, body))
                .or(result);
        }
        if matches!(
            result,
            Err(ParseError::UnknownVerb { .. }
                | ParseError::BareNoun(_)
                | ParseError::Unexpected(_))
        ) && addressee.is_empty()
            && let Some((addressee, order)) = line.split_at_colon(plain)
            && self.is_addressee(addressee)?
        {
            result = self.order(line, addressee, without_filler(order, words));
        }
        match result {
            Err(ParseError::Absence(tokens)) => Err(self.explain_absence(&tokens)?),
            other => other,
        }
    }

    pub(super) fn command(&mut self, line: &Line, tokens: &[Token]) -> Understood<Command> {
        let world = self.query.world;
        let mut matcher = Matcher {
            tokens,
            words: &world.words,
            fits: SmallVec::new(),
            reached: 0,
        };
        if let Some((pattern, fit)) = matcher.first_whole_fit(&world.grammar)
            && pattern.access(Role::Text).is_none()
        {
            // Most commands end here, before any work on patterns that they only begin.
            self.query.spend(tokens.len())?;
            let result = self.read(line, tokens, pattern, &fit);
            if self.is_sound(&result) {
                return result;
            }
        }
        let mut best: Option<(Merit, Understood<Command>)> = None;
        let mut best_is_the_worlds = false;
        for pattern in world
            .grammar
            .candidates(tokens.first().map_or("", |token| &token.word))
        {
            matcher.lay(&pattern.elements);
            // Free text must not swallow a command that a more exact pattern has already faulted.
            let gives_way = world.verbs[pattern.verb].game_command.is_some()
                || best_is_the_worlds && pattern.from_library;
            if gives_way
                && !matcher.fits.is_empty()
                && pattern.access(Role::Text).is_some()
                && self.names_something_known(&best)?
            {
                continue;
            }
            for fit in &matcher.fits {
                self.query.spend(tokens.len())?;
                let mut result = self.read(line, tokens, pattern, fit);
                let is_sound = self.is_sound(&result);
                let merit = match &result {
                    _ if is_sound && fit.matched == pattern.elements.len() => return result,
                    Ok(_) if !is_sound => Merit::Odd,
                    Ok(_) | Err(ParseError::Which { .. } | ParseError::Unfinished(_)) => {
                        Merit::of_unfinished(pattern, fit)
                    }
                    Err(_) if fit.matched < pattern.elements.len() => Merit::WrongAndUnfinished,
                    Err(ParseError::NothingFits | ParseError::TooFew(_)) => Merit::Whole,
                    Err(ParseError::Absence(name)) => match self.look_at_room(pattern, name)? {
                        Some(look) => {
                            result = Ok(look);
                            Merit::Whole
                        }
                        None => Merit::Wrong,
                    },
                    Err(_) => Merit::Wrong,
                };
                if best.as_ref().is_none_or(|(so_far, _)| merit > *so_far) {
                    best = Some((merit, result));
                    best_is_the_worlds = !pattern.from_library;
                }
            }
        }
        best.map_or_else(
            || Err(self.no_pattern(tokens, matcher.reached)?),
            |(_, result)| result,
        )
    }

    /// Whether a whole pattern that reads so ends the search.
    fn is_sound(&self, result: &Understood<Command>) -> bool {
        match result {
            Ok(Command::Act { actions, .. }) => !actions.iter().any(|action| self.is_odd(action)),
            Ok(_) | Err(ParseError::Which { .. } | ParseError::Stop(_)) => true,
            Err(_) => false,
        }
    }

    fn names_something_known(&mut self, best: &Option<(Merit, Understood<Command>)>) -> Flow<bool> {
        Ok(match best {
            Some((Merit::Wrong, Err(ParseError::Absence(tokens)))) => {
                matches!(
                    self.explain_absence(tokens)?,
                    ParseError::NotHere(_) | ParseError::NoneHere(_)
                )
            }
            Some((merit, _)) => matches!(merit, Merit::Odd | Merit::Wrong),
            None => false,
        })
    }

    pub(super) fn is_odd(&self, action: &Action) -> bool {
        let is_no_person = |slot: usize| {
            action.access[slot] == Access::Npc
                && action.nouns[slot].id != Id::NOWHERE
                && !self.query.world.has(action.nouns[slot].id, Quality::Npc)
        };
        is_no_person(0)
            || is_no_person(1)
            || action.access[1] == Access::Npc && action.nouns[0].id == action.nouns[1].id
    }

    pub(super) fn no_pattern(&mut self, tokens: &[Token], reached: usize) -> Flow<ParseError> {
        let world = self.query.world;
        let Some(first) = tokens.first() else {
            return Ok(ParseError::Unexpected(0..0));
        };
        if self.is_command_word(&first.word) {
            return Ok(ParseError::Unexpected(tokens[reached].at.clone()));
        }
        if let Some(found) = self.things_called(tokens)?.first() {
            return Ok(ParseError::BareNoun(Noun::of(found.noun.id)));
        }
        if Self::numbered(tokens).is_some() {
            return Ok(ParseError::NothingToChoose);
        }
        let known = world
            .grammar
            .public_words()
            .chain(world.words.directions.keys().map(|word| &**word))
            .filter(|word| word.len() > 1);
        Ok(ParseError::UnknownVerb {
            word: first.at.clone(),
            suggestion: closest(&first.word, known).map(String::from),
        })
    }
}
