//! Works out what else a player may have meant, once a command has not been understood or the library has refused it.
//!
//! Nothing here runs for a command that works, so it changes no such command and costs it nothing. Each repair comes to
//! an action that could have been typed in plain words, so the solver need not know of them.

mod advice;
mod leaving;
mod prose;
mod rewording;
mod rooms;
mod rules;
mod second_reading;
mod ways;

pub use prose::Told;
pub use second_reading::of_refused;

use super::{Command, Line, ParseError, Parser, Token, filler};
use crate::engine::{Flow, Outcome, Value};
use crate::world::{Stock, World};

pub enum Repair {
    /// The command that was meant, which needs no remark.
    Command(Command),
    /// A line that says what was meant. The player is shown it.
    Rewording(String),
    /// Something to tell the player in place of the error.
    Advice(Stock, Vec<Value>, Outcome),
}

impl Repair {
    /// Advice on a command that is understood, but cannot be carried out.
    fn refusal(world: &World, message: Stock, arguments: Vec<Value>) -> Option<Repair> {
        may_advise(world, message).then_some(Repair::Advice(message, arguments, Outcome::Refused))
    }
}

/// A world with its own words for what it does not understand, in another language perhaps, gets no stock advice.
pub fn may_advise(world: &World, advice: Stock) -> bool {
    let errors = [Stock::NotUnderstood, Stock::UnknownVerb, Stock::UnknownNoun];
    world.has_reworded(advice) || !errors.iter().any(|&error| world.has_reworded(error))
}

/// A sentence that the parser could not read.
pub struct Failure<'a, 'l> {
    pub line: &'a Line<'l>,
    pub tokens: &'a [Token<'l>],
    pub error: &'a ParseError,
    /// See [`Parser::unknown_name`].
    pub unknown_name: &'a [Token<'static>],
    pub told: &'a Told,
}

/// The first repair that applies, the surest first.
pub fn of_failure(parser: &mut Parser, failure: &Failure) -> Flow<Option<Repair>> {
    let is_repairable = failure.error.is_about_a_name()
        || matches!(
            failure.error,
            ParseError::UnknownVerb { .. }
                | ParseError::UnknownPlace { .. }
                | ParseError::NotKnown(_)
                | ParseError::NotVisited
                | ParseError::RightHere(_)
        );
    if !is_repairable {
        return Ok(None);
    }
    parser.is_lenient = true;
    let tokens = filler::trim(failure.tokens, &parser.query.world.words);
    let trimmed = Failure { tokens, ..*failure };
    if let Some(repair) = rooms::as_nouns(parser, &trimmed)? {
        return Ok(Some(repair));
    }
    if let Some(repair) = advice::for_the_lost(parser, failure, tokens)? {
        return Ok(Some(repair));
    }
    if let Some(text) = rewording::that_fits(parser, failure.line, tokens)? {
        return Ok(Some(Repair::Rewording(text)));
    }
    prose::as_scenery(parser, &trimmed)
}
