//! The parser's own questions, such as "Which do you mean?", and the lines that answer them.

use std::ops::Range;

use super::input;
use super::session::Session;
use crate::command::{Line, ParseError, Picks, Token, Unfinished, answers};
use crate::engine::{Flow, Outcome};
use crate::world::Id;
use crate::world::words::FunctionWord;

/// A line that the parser has asked about, or that `oops` can mend.
#[derive(Clone, Debug)]
pub struct PendingCommand {
    /// From the command in doubt to the end of its line.
    pub text: String,
    pub picks: Picks,
    pub needs: Clarification,
}

impl PendingCommand {
    pub fn is_a_question(&self) -> bool {
        !matches!(self.needs, Clarification::Correction { .. })
    }
}

#[derive(Clone, Debug)]
pub enum Clarification {
    /// Which of several things the name that starts at this byte means.
    Which { at: usize, candidates: Vec<Id> },
    /// What fills a slot that was left out.
    Completion(Unfinished),
    /// A word in place of the `wrong` one, or a "yes" to the line that has been `suggested`.
    Correction {
        wrong: Range<usize>,
        suggested: Option<String>,
    },
}

/// Whether the parser has asked something of its own.
pub fn is_awaited(session: &Session) -> bool {
    session
        .pending
        .as_ref()
        .is_some_and(PendingCommand::is_a_question)
}

/// Tells the player why `text` was not understood, and keeps it in case the next line mends it.
pub fn report(
    session: &mut Session,
    error: ParseError,
    text: &str,
    picks: &Picks,
) -> Flow<Outcome> {
    if let ParseError::Stop(stop) = error {
        return Err(stop);
    }
    let (words, outcome) = session.read(|query| error.explain(query, text))?;
    // A world may have left the suggestion out of its reply.
    let suggested = error
        .corrected(text)
        .map(|(line, _)| line)
        .filter(|_| words.ends_with('?'));
    session.say(words)?;
    let needs = match error {
        ParseError::Which { at, candidates } => Some(Clarification::Which { at, candidates }),
        ParseError::Unfinished(unfinished) => Some(Clarification::Completion(unfinished)),
        other => other
            .faulty_word()
            .map(|wrong| Clarification::Correction { wrong, suggested }),
    };
    session.pending = needs.map(|needs| PendingCommand {
        text: text.into(),
        picks: picks.clone(),
        needs,
    });
    Ok(outcome)
}

/// Takes the line as the answer to the parser's own question, if it is one.
pub fn try_answer(
    session: &mut Session,
    pending: &PendingCommand,
    line: &Line,
    tokens: &[Token],
) -> Flow<Option<Outcome>> {
    match &pending.needs {
        Clarification::Which { at, candidates } => {
            answer_which(session, pending, *at, candidates, tokens)
        }
        Clarification::Completion(unfinished) => {
            let Some(answer) = session.parse(&[], |parser| {
                answers::completion(parser, line, tokens, unfinished)
            }) else {
                return Ok(None);
            };
            let (command, rest) = pending.text.split_at(unfinished.end);
            input::play_text(
                session,
                &format!("{command} {answer}{rest}"),
                &pending.picks,
            )
            .map(Some)
        }
        Clarification::Correction {
            suggested: Some(line),
            ..
        } if matches!(tokens, [only] if only.is(FunctionWord::Yes))
            && session.question().is_none() =>
        {
            input::play_text(session, line, &pending.picks).map(Some)
        }
        Clarification::Correction { .. } => Ok(None),
    }
}

fn answer_which(
    session: &mut Session,
    PendingCommand { text, picks, .. }: &PendingCommand,
    at: usize,
    candidates: &[Id],
    tokens: &[Token],
) -> Flow<Option<Outcome>> {
    if means_all(tokens) {
        // "both" makes "take key" into "take both key".
        let (before, after) = text.split_at(at);
        return input::play_text(
            session,
            &format!("{before}{} {after}", tokens[0].word),
            picks,
        )
        .map(Some);
    }
    let named = session.read(|query| answers::pick(query, tokens, candidates))?;
    if let [picked] = named[..] {
        let mut picks = picks.clone();
        picks.push((at, picked));
        return input::play_text(session, text, &picks).map(Some);
    }
    if named.is_empty() && answers::list_index(tokens).is_none() {
        return Ok(None);
    }
    let candidates = if named.is_empty() {
        candidates.to_vec()
    } else {
        named
    };
    report(session, ParseError::Which { at, candidates }, text, picks).map(Some)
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
