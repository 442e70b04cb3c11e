//! Why a command could not be turned into actions, and how to say so.

use std::ops::Range;

use super::{Parser, Token, Unfinished};
use crate::engine::{Action, Flow, Noun, Outcome, Stop, Value};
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

impl Parser<'_, '_> {
    /// Tells the player. `line` is what they typed.
    pub fn complain(&mut self, error: &ParseError, line: &str) -> Flow<Outcome> {
        let engine = &mut *self.engine;
        let quoted = |range: &Range<usize>| [Value::from(abridged(&line[range.clone()]))];
        let (reason, suggestion) = match error {
            ParseError::UnknownVerb { word, suggestion } => {
                (engine.stock(Stock::UnknownVerb, &quoted(word))?, suggestion)
            }
            ParseError::UnknownNoun {
                shown, suggestion, ..
            } => (
                engine.stock(Stock::UnknownNoun, &quoted(shown))?,
                suggestion,
            ),
            ParseError::UnknownPlace { word, suggestion } => (
                engine.stock(Stock::UnknownPlace, &quoted(word))?,
                suggestion,
            ),
            ParseError::Unexpected(word) => {
                (engine.stock(Stock::UnexpectedWord, &quoted(word))?, &None)
            }
            ParseError::NoPronoun(word) => (engine.stock(Stock::NoPronoun, &quoted(word))?, &None),
            ParseError::BareNoun(noun) => {
                (engine.stock(Stock::BareNoun, &[(*noun).into()])?, &None)
            }
            ParseError::NoneHere(words) => {
                (engine.stock(Stock::UnknownNoun, &quoted(words))?, &None)
            }
            ParseError::NothingToChoose => (engine.stock(Stock::NothingToChoose, &[])?, &None),
            ParseError::NotVisited => {
                return engine
                    .tell(Stock::NotVisited, &[])
                    .map(|()| Outcome::Refused);
            }
            ParseError::OneOnly => (engine.stock(Stock::OneOnly, &[])?, &None),
            ParseError::TooDark => {
                return engine
                    .tell(Stock::TooDark, &[])
                    .map(|()| Outcome::NotUnderstood);
            }
            ParseError::NotHere(thing) => {
                return self.tell_absent(*thing).map(|()| Outcome::NotUnderstood);
            }
            ParseError::RightHere(thing) => {
                return engine
                    .tell(Stock::RightHere, &[(*thing).into()])
                    .map(|()| Outcome::Refused);
            }
            ParseError::NothingFits => {
                return engine
                    .tell(Stock::NothingFits, &[])
                    .map(|()| Outcome::Refused);
            }
            ParseError::TooFew(noun) => {
                return engine
                    .tell(Stock::TooFew, &[(*noun).into()])
                    .map(|()| Outcome::Refused);
            }
            ParseError::Which { candidates, .. } => {
                return self.ask_which(candidates).map(|()| Outcome::Question);
            }
            ParseError::Unfinished(unfinished) => {
                return engine
                    .say(unfinished.question.clone())
                    .map(|()| Outcome::Question);
            }
            ParseError::Absence(_) | ParseError::Stop(_) => (String::new(), &None),
        };
        let suggestion = suggestion
            .as_deref()
            .map(|word| engine.stock(Stock::Suggestion, &[word.into()]))
            .transpose()?;
        let reason = reason + &suggestion.unwrap_or_default();
        engine
            .tell(Stock::NotUnderstood, &[reason.into()])
            .map(|()| Outcome::NotUnderstood)
    }

    fn tell_absent(&mut self, thing: Id) -> Flow {
        let action = Action {
            nouns: [Noun::of(thing), Noun::NONE],
            ..Action::default()
        };
        match self
            .engine
            .world
            .thing(thing)
            .and_then(|thing| thing.absent.as_ref())
        {
            Some(reply) => self.engine.about(action, |engine| engine.narrate(reply)),
            None if self.engine.is_dark()? => self.engine.tell(Stock::TooDark, &[]),
            None => self.engine.tell(Stock::NotHere, &[thing.into()]),
        }
    }

    fn ask_which(&mut self, candidates: &[Id]) -> Flow {
        let entry = |(number, &thing): (i64, &Id)| {
            self.engine
                .stock(Stock::WhichEntry, &[number.into(), thing.into()])
        };
        let entries = (1..).zip(candidates).map(entry).collect::<Flow<Vec<_>>>()?;
        let list = self.engine.join(&entries, Stock::ListOr)?;
        self.engine.tell(Stock::Which, &[list.into()])
    }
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
