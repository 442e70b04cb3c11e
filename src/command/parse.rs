//! Turns one sentence of a line into a command.

use smallvec::{SmallVec, smallvec};

use super::tokens::{Line, Token, extent, trim_punctuation};
use super::{ParseError, ParseResult, Parser, Sentence, absence, chain, filler, orders, ranking};
use crate::engine::{Action, Flow};
use crate::world::{GameCommand, Id};

#[derive(Debug)]
pub enum Command {
    Act {
        actions: SmallVec<[Action; 1]>,
        /// Whether the player named a list or `all`, even if that came to one thing.
        is_list: bool,
        /// Says which things were supplied for the player.
        notes: Vec<String>,
    },
    /// A command about the game, with the text that follows its verb.
    Game(GameCommand, String),
    GoTo(Id),
}

impl Command {
    pub(super) fn single(action: Action) -> Command {
        Command::Act {
            actions: smallvec![action],
            is_list: false,
            notes: Vec::new(),
        }
    }
}

pub fn sentence(parser: &mut Parser, line: &Line, sentence: &Sentence) -> ParseResult<Command> {
    let words = &parser.query.world.words;
    let addressee = &line.tokens[sentence.addressee.clone()];
    let body = trim_punctuation(&line.tokens[sentence.body.clone()]);
    let trimmed = filler::trim(body, words);
    let mut result = if addressee.is_empty() {
        with_or_without_filler(parser, line, body, trimmed)
    } else {
        orders::read(parser, line, filler::trim(addressee, words), trimmed)
    };
    if addressee.is_empty()
        && result.as_ref().is_err_and(fits_no_pattern)
        && let Some((addressee, order)) = line.split_at_colon(trimmed)
        && orders::is_addressee(parser, addressee)?
    {
        result = orders::read(parser, line, addressee, filler::trim(order, words));
    }
    match result {
        Err(ParseError::NotInScope(name)) => {
            let error = absence::diagnose(parser, &name)?;
            parser.unknown_name = name;
            Err(error)
        }
        result => result,
    }
}

/// What `text` is read as, if it is one sentence.
pub fn sole_sentence(parser: &mut Parser, text: &str) -> Flow<Option<ParseResult<Command>>> {
    let line = Line::new(text, &parser.query.world.words);
    Ok(match &chain::sentences(parser, &line)?[..] {
        [only] => Some(sentence(parser, &line, only)),
        _ => None,
    })
}

/// The action that `text` is read as, if it is just one.
pub fn sole_action(parser: &mut Parser, text: &str) -> Flow<Option<Action>> {
    Ok(match sole_sentence(parser, text)? {
        Some(Ok(Command::Act { mut actions, .. })) if actions.len() == 1 => actions.pop(),
        _ => None,
    })
}

/// Reads `trimmed`, which is `body` without its filler. If that fails, it puts back the filler at the end, and then all
/// of it, because what looks like filler may be the point, as in "say please".
fn with_or_without_filler(
    parser: &mut Parser,
    line: &Line,
    body: &[Token],
    trimmed: &[Token],
) -> ParseResult<Command> {
    let result = ranking::best_reading(parser, line, trimmed);
    if result.is_ok() || trimmed.len() == body.len() {
        return result;
    }
    let leading = body
        .iter()
        .take_while(|token| token.range.start < extent(trimmed).start)
        .count();
    ranking::best_reading(parser, line, &body[leading..])
        .or_else(|_| ranking::best_reading(parser, line, body))
        .or(result)
}

fn fits_no_pattern(error: &ParseError) -> bool {
    matches!(
        error,
        ParseError::UnknownVerb { .. } | ParseError::BareNoun(_) | ParseError::Unexpected(_)
    )
}
