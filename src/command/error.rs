//! Why a command could not be turned into actions, and how to say so.

use std::ops::Range;

use super::{Suggestion, Token, Unfinished};
use crate::engine::query::{sight, text};
use crate::engine::{Action, Flow, Noun, Outcome, Prose, Query, Stop, Value};
use crate::world::words::QUOTES;
use crate::world::{Id, Stock};

/// Each range is of bytes in the line.
#[derive(Debug)]
pub enum ParseError {
    UnknownVerb {
        word: Range<usize>,
        suggestion: Option<Suggestion>,
    },
    /// This word makes no sense where it stands.
    Unexpected(Range<usize>),
    /// Nothing in scope answers to this name. If this reading is the best, `absence` turns it into a more exact error.
    NotInScope(Vec<Token<'static>>),
    UnknownNoun {
        /// What `oops` would replace.
        word: Range<usize>,
        /// What the reply quotes.
        shown: Range<usize>,
        suggestion: Option<Suggestion>,
    },
    UnknownPlace {
        word: Range<usize>,
        suggestion: Option<Suggestion>,
    },
    NotHere(Id),
    /// Several things elsewhere answer to these words.
    NoneHere(Range<usize>),
    /// Nothing that the player knows of answers to these words.
    NotKnown(Range<usize>),
    /// `go to` names a room that the player knows of, but has not been in.
    NotVisited,
    /// The line is a number, but no list is open.
    NothingToChoose,
    /// `go to` names a thing in scope.
    RightHere(Id),
    TooDark,
    /// This pronoun stands for nothing yet.
    NoPronoun(Range<usize>),
    /// The line names a thing, with no verb.
    BareNoun(Noun),
    /// `all`, or a list with exceptions, comes to nothing.
    NothingFits,
    /// It does so because this container is closed.
    Closed(Id),
    /// The second noun is several things.
    OneOnly,
    /// There are only this many.
    TooFew(Noun),
    /// The name that starts at byte `at` is ambiguous.
    Which {
        at: usize,
        candidates: Vec<Id>,
    },
    Unfinished(Unfinished),
    /// A script was stopped while the parser was running it.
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
                shift(word);
                shift(shown);
            }
            ParseError::UnknownVerb { word, .. }
            | ParseError::UnknownPlace { word, .. }
            | ParseError::NoneHere(word)
            | ParseError::NotKnown(word)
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
            | ParseError::UnknownPlace { word, .. }
            | ParseError::Unexpected(word)
            | ParseError::NotKnown(word)
            | ParseError::NoPronoun(word) => Some(word.clone()),
            _ => None,
        }
    }

    /// `line` with the suggested word in place of the faulty one, and whether that is sure to be what was meant.
    pub fn corrected(&self, line: &str) -> Option<(String, bool)> {
        let (ParseError::UnknownVerb { word, suggestion }
        | ParseError::UnknownNoun {
            word, suggestion, ..
        }
        | ParseError::UnknownPlace { word, suggestion }) = self
        else {
            return None;
        };
        let suggestion = suggestion.as_ref()?;
        // The name of a place is quoted whole, and the suggestion is for its last word.
        let start = line[word.clone()]
            .rfind(' ')
            .map_or(word.start, |space| word.start + space + 1);
        let corrected = [&line[..start], &suggestion.word, &line[word.end..]].concat();
        Some((corrected, suggestion.is_sure))
    }

    /// Whether it may come of a name, or a word beside one, that the parser does not know.
    pub fn is_about_a_name(&self) -> bool {
        matches!(
            self,
            ParseError::UnknownNoun { .. }
                | ParseError::Unexpected(_)
                | ParseError::NotHere(_)
                | ParseError::NoneHere(_)
                | ParseError::TooDark
        )
    }

    /// What to tell the player, and the outcome. `line` is what they typed.
    pub fn explain(&self, query: &mut Query, line: &str) -> Flow<(Prose, Outcome)> {
        let text = self.text(query, line)?;
        let outcome = match self {
            ParseError::NotVisited
            | ParseError::RightHere(_)
            | ParseError::NothingFits
            | ParseError::Closed(_)
            | ParseError::TooFew(_) => Outcome::Refused,
            ParseError::Which { .. } | ParseError::Unfinished(_) => Outcome::Question,
            _ => Outcome::NotUnderstood,
        };
        Ok((text, outcome))
    }

    fn text(&self, query: &mut Query, line: &str) -> Flow<Prose> {
        let quoted = |range: &Range<usize>| [Value::from(abridged(&line[range.clone()]))];
        match self {
            ParseError::NotVisited => text::stock(query, Stock::NotVisited, &[]),
            ParseError::RightHere(thing) => {
                text::stock(query, Stock::RightHere, &[(*thing).into()])
            }
            ParseError::NothingFits => text::stock(query, Stock::NothingFits, &[]),
            ParseError::Closed(holder) => {
                text::stock(query, Stock::DoorClosed, &[(*holder).into()])
            }
            ParseError::TooFew(noun) => text::stock(query, Stock::TooFew, &[(*noun).into()]),
            ParseError::Which { candidates, .. } => which(query, candidates),
            ParseError::Unfinished(unfinished) => Ok(unfinished.question.clone()),
            ParseError::TooDark => text::stock(query, Stock::TooDark, &[]),
            ParseError::NotHere(thing) => not_here(query, *thing),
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
            ParseError::NotKnown(words) => {
                not_understood(query, Stock::NotKnown, &quoted(words), &None)
            }
            ParseError::NothingToChoose => {
                not_understood(query, Stock::NothingToChoose, &[], &None)
            }
            ParseError::OneOnly => not_understood(query, Stock::OneOnly, &[], &None),
            // The parser turns the first into another error, and the game handles the second.
            ParseError::NotInScope(_) | ParseError::Stop(_) => Ok(Prose::default()),
        }
    }
}

/// Every reply to a line that makes no sense passes through the message `not_understood`.
fn not_understood(
    query: &mut Query,
    reason: Stock,
    arguments: &[Value],
    suggestion: &Option<Suggestion>,
) -> Flow<Prose> {
    let mut reason = text::stock(query, reason, arguments)?;
    if let Some(Suggestion { word, .. }) = suggestion {
        reason.push(&text::stock(
            query,
            Stock::Suggestion,
            &[word.as_str().into()],
        )?);
    }
    text::stock(query, Stock::NotUnderstood, &[reason.into()])
}

fn not_here(query: &mut Query, thing: Id) -> Flow<Prose> {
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

fn which(query: &mut Query, candidates: &[Id]) -> Flow<Prose> {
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
    let typed = typed.trim_matches(QUOTES);
    if typed.len() > MOST {
        format!("{}…", &typed[..typed.floor_char_boundary(MOST)])
    } else {
        typed.into()
    }
}
