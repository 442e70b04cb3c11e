//! The parser's own questions and complaints, and the lines that settle them.

use super::{Doubt, Game, Suspended};
use crate::command::{Line, ParseError, Parser, Picks, Token};
use crate::engine::{Flow, Outcome};
use crate::world::words::FunctionWord;

impl Game {
    /// Takes the line as the answer to the parser's own question, if it is one.
    pub(super) fn settle_doubt(
        &mut self,
        suspended: &Suspended,
        line: &Line,
        tokens: &[Token],
    ) -> Flow<Option<Outcome>> {
        let Suspended { text, picks, doubt } = suspended;
        match doubt {
            // "both" makes "take key" into "take both key".
            Doubt::Which { at, .. } if means_all(tokens) => {
                let (before, after) = text.split_at(*at);
                self.play_text(&format!("{before}{} {after}", tokens[0].word), picks)
                    .map(Some)
            }
            Doubt::Which { at, candidates } => {
                match self.parser(&[], |parser| parser.pick(tokens, candidates))?[..] {
                    [] if Parser::numbered(tokens).is_none() => Ok(None),
                    [picked] => self
                        .play_text(text, &[&picks[..], &[(*at, picked)]].concat())
                        .map(Some),
                    ref fewer => {
                        let candidates = if fewer.is_empty() {
                            candidates.clone()
                        } else {
                            fewer.to_vec()
                        };
                        self.complain(
                            ParseError::Which {
                                at: *at,
                                candidates,
                            },
                            text,
                            picks,
                        )
                        .map(Some)
                    }
                }
            }
            Doubt::Unfinished(unfinished) => {
                let (command, rest) = text.split_at(unfinished.end);
                let answer = self.parser(&[], |parser| parser.completion(line, tokens, unfinished));
                answer
                    .map(|answer| self.play_text(&format!("{command} {answer}{rest}"), picks))
                    .transpose()
            }
            _ => Ok(None),
        }
    }

    pub(super) fn complain(
        &mut self,
        error: ParseError,
        text: &str,
        picks: &Picks,
    ) -> Flow<Outcome> {
        if let ParseError::Stop(stop) = error {
            return Err(stop);
        }
        let outcome = self.parser(picks, |parser| parser.complain(&error, text))?;
        let doubt = match error {
            ParseError::Which { at, candidates } => Some(Doubt::Which { at, candidates }),
            ParseError::Unfinished(unfinished) => Some(Doubt::Unfinished(unfinished)),
            other => other.faulty_word().map(Doubt::Word),
        };
        self.suspended = doubt.map(|doubt| Suspended {
            text: text.into(),
            picks: picks.clone(),
            doubt,
        });
        Ok(outcome)
    }
}

/// Whether a reply is "all", "both of them" or the like.
fn means_all(tokens: &[Token]) -> bool {
    let adds_nothing = |token: &Token| {
        matches!(
            token.function,
            Some(FunctionWord::Of | FunctionWord::Pronoun(_))
        )
    };
    matches!(tokens, [first, rest @ ..] if first.is(FunctionWord::All) && rest.iter().all(adds_nothing))
}
