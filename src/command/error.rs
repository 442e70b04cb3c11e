//! Why a command could not be turned into actions, and how to say so.

use std::ops::Range;

use super::{Token, Unfinished};
use crate::engine::query::{sight, text};
use crate::engine::{Action, Flow, Noun, Outcome, Query, Stop, Value};
use crate::world::{Id, Stock};

/// The ranges are places in the line.
#[derive(Debug)]
pub enum ParseError {
    UnknownVerb {
        word: Range<usize>,
        suggestion: Option<String>,
    },
    Unexpected(Range<usize>),
    /// Nothing in sight answers to these words. Why not is only worked out for the error that is made.
    Absence(Vec<Token<'static>>),
    UnknownNoun {
        word: Range<usize>,
        shown: Range<usize>,
        suggestion: Option<String>,
    },
    UnknownPlace {
        word: Range<usize>,
        suggestion: Option<String>,
    },
    NotHere(Id),
    /// Several things elsewhere answer to these words.
    NoneHere(Range<usize>),
    NotVisited,
    NothingToChoose,
    RightHere(Id),
    TooDark,
    NoPronoun(Range<usize>),
    BareNoun(Noun),
    NothingFits,
    OneOnly,
    /// There are only this many.
    TooFew(Noun),
    Which {
        at: usize,
        candidates: Vec<Id>,
    },
    Unfinished(Unfinished),
    Stop(Stop),
}

impl From<Stop> for ParseError {
    fn from(stop: Stop) -> Self {
        ParseError::Stop(stop)
    }
}

impl ParseError {
    /// The same error about the line without its first `cut` bytes.
    pub fn shifted(mut self, cut: usize) -> Self {
        let shift = |range: &mut Range<usize>| {
            *range = range.start.saturating_sub(cut)..range.end.saturating_sub(cut)
        };
        match &mut self {
            ParseError::UnknownNoun { word, shown, .. } => {
                [word, shown].into_iter().for_each(shift)
            }
            ParseError::UnknownVerb { word, .. }
            | ParseError::UnknownPlace { word, .. }
            | ParseError::NoneHere(word)
            | ParseError::Unexpected(word)
            | ParseError::NoPronoun(word) => shift(word),
            ParseError::Which { at, .. } | ParseError::Unfinished(Unfinished { end: at, .. }) => {
                *at = at.saturating_sub(cut)
            }
            _ => {}
        }
        self
    }

    /// The word that `oops` would replace.
    pub fn faulty_word(&self) -> Option<Range<usize>> {
        match self {
            ParseError::UnknownVerb { word, .. }
            | ParseError::UnknownNoun { word, .. }
            | ParseError::UnknownPlace { word, .. } => Some(word.clone()),
            ParseError::Unexpected(word) | ParseError::NoPronoun(word) => Some(word.clone()),
            _ => None,
        }
    }
}

impl ParseError {
    /// What to tell the player, and the outcome. `line` is what they typed.
    pub fn explain(&self, query: &mut Query, line: &str) -> Flow<(String, Outcome)> {
        let quoted = |range: &Range<usize>| [Value::from(abridged(&line[range.clone()]))];
        let mut refusal = |message, arguments: &[Value]| {
            Ok((text::stock(query, message, arguments)?, Outcome::Refused))
        };
        match self {
            ParseError::NotVisited => refusal(Stock::NotVisited, &[]),
            ParseError::RightHere(thing) => refusal(Stock::RightHere, &[(*thing).into()]),
            ParseError::NothingFits => refusal(Stock::NothingFits, &[]),
            ParseError::TooFew(noun) => refusal(Stock::TooFew, &[(*noun).into()]),
            ParseError::Which { candidates, .. } => {
                Ok((which(query, candidates)?, Outcome::Question))
            }
            ParseError::Unfinished(unfinished) => {
                Ok((unfinished.question.clone(), Outcome::Question))
            }
            ParseError::TooDark => Ok((
                text::stock(query, Stock::TooDark, &[])?,
                Outcome::NotUnderstood,
            )),
            ParseError::NotHere(thing) => Ok((absence(query, *thing)?, Outcome::NotUnderstood)),
            ParseError::UnknownVerb { word, suggestion } => {
                not_understood(query, Stock::UnknownVerb, &quoted(word), suggestion)
            }
            ParseError::UnknownNoun {
                shown, suggestion, ..
            } => not_understood(query, Stock::UnknownNoun, &quoted(shown), suggestion),
            ParseError::UnknownPlace { word, suggestion } => {
                not_understood(query, Stock::UnknownPlace, &quoted(word), suggestion)
            }
            ParseError::Unexpected(word) => {
                not_understood(query, Stock::UnexpectedWord, &quoted(word), &None)
            }
            ParseError::NoPronoun(word) => {
                not_understood(query, Stock::NoPronoun, &quoted(word), &None)
            }
            ParseError::BareNoun(noun) => {
                not_understood(query, Stock::BareNoun, &[(*noun).into()], &None)
            }
            ParseError::NoneHere(words) => {
                not_understood(query, Stock::UnknownNoun, &quoted(words), &None)
            }
            ParseError::NothingToChoose => {
                not_understood(query, Stock::NothingToChoose, &[], &None)
            }
            ParseError::OneOnly => not_understood(query, Stock::OneOnly, &[], &None),
            // The parser turns the first into another error, and the game handles the second.
            ParseError::Absence(_) | ParseError::Stop(_) => {
                Ok((String::new(), Outcome::NotUnderstood))
            }
        }
    }
}

/// Every reply to a line that makes no sense passes through the message `not_understood`.
fn not_understood(
    query: &mut Query,
    reason: Stock,
    arguments: &[Value],
    suggestion: &Option<String>,
) -> Flow<(String, Outcome)> {
    let mut reason = text::stock(query, reason, arguments)?;
    if let Some(word) = suggestion {
        reason += &text::stock(query, Stock::Suggestion, &[word.as_str().into()])?;
    }
    Ok((
        text::stock(query, Stock::NotUnderstood, &[reason.into()])?,
        Outcome::NotUnderstood,
    ))
}

fn absence(query: &mut Query, thing: Id) -> Flow<String> {
    if let Some(own_reply) = query
        .world
        .thing(thing)
        .and_then(|thing| thing.absent.as_ref())
    {
        return text::render(
            &mut query.with_action(&Action::about(Noun::of(thing))),
            own_reply,
        );
    }
    if sight::is_dark(query)? {
        return text::stock(query, Stock::TooDark, &[]);
    }
    text::stock(query, Stock::NotHere, &[thing.into()])
}

fn which(query: &mut Query, candidates: &[Id]) -> Flow<String> {
    let mut entries = Vec::new();
    for (number, &thing) in (1_i64..).zip(candidates) {
        entries.push(text::stock(
            query,
            Stock::WhichEntry,
            &[number.into(), thing.into()],
        )?);
    }
    let list = text::join(query, &entries, Stock::ListOr)?;
    text::stock(query, Stock::Which, &[list.into()])
}

fn abridged(typed: &str) -> String {
    const MOST: usize = 400;
    let typed = typed.trim_matches(['"', '“', '”']);
    if typed.len() > MOST {
        format!("{}…", &typed[..typed.floor_char_boundary(MOST)])
    } else {
        typed.into()
    }
}
