//! Help for a player who types something other than a command: a plea, a question, "left", or a shell's command.

use super::{Failure, Repair, may_advise};
use crate::command::matching::is_command_word;
use crate::command::tokens::joined;
use crate::command::{Command, Line, ParseError, Parser, Token};
use crate::engine::query::{listing, topics};
use crate::engine::{Action, Flow, Noun, Outcome};
use crate::world::{Id, Stock, WordList, World};

/// `trimmed` are the failure's tokens without their filler.
pub fn for_the_lost(
    parser: &mut Parser,
    failure: &Failure,
    trimmed: &[Token],
) -> Flow<Option<Repair>> {
    let world = parser.query.world;
    let Some(first) = trimmed.first() else {
        return Ok(None);
    };
    let is = |list, phrase: &str| world.words.is_listed(list, phrase);
    let not_understood = |message| {
        may_advise(world, message)
            .then(|| Repair::Advice(message, Vec::new(), Outcome::NotUnderstood))
    };
    let has_unknown_verb = matches!(failure.error, ParseError::UnknownVerb { .. });
    let is_a_question = is(WordList::QuestionWord, &first.word);
    let (whole, command) = (joined(failure.tokens), joined(trimmed));
    Ok(
        if has_unknown_verb && failure.line.text[first.range.clone()].starts_with('/') {
            not_understood(Stock::AuthorsCommand)
        } else if is(WordList::WhoAmI, whole.trim()) || is(WordList::WhoAmI, &command) {
            Some(Repair::Command(Command::single(Action {
                nouns: [Noun::of(Id::PLAYER), Noun::NONE],
                ..Action::of_verb(world.grammar.jobs.examine, world)
            })))
        } else if names_a_relative_way(trimmed, world) {
            let exits = listing::exits(&mut parser.query)?;
            Repair::refusal(world, Stock::UseTheCompass, vec![exits.into()])
        } else if is(WordList::Quitting, &command)
            || has_unknown_verb && is(WordList::Quitting, &first.word)
        {
            not_understood(Stock::HowToQuit)
        } else if is_a_plea(
            failure,
            &whole,
            &command,
            has_unknown_verb || is_a_question,
            world,
        ) {
            let help = world.words.listed(WordList::Help).next();
            help.map(|help| Repair::Rewording(help.into()))
        } else if let Some(repair) = question_for_someone(parser, failure.line, trimmed)? {
            Some(repair)
        } else if is_a_question && failure.unknown_name.is_empty() {
            not_understood(Stock::NoQuestions)
        } else {
            None
        },
    )
}

/// A question that touches on a topic of just one person in sight is put to them.
pub fn question_for_someone(
    parser: &mut Parser,
    line: &Line,
    tokens: &[Token],
) -> Flow<Option<Repair>> {
    let world = parser.query.world;
    if tokens
        .first()
        .is_none_or(|first| !world.words.is_listed(WordList::QuestionWord, &first.word))
    {
        return Ok(None);
    }
    let mut questions = Vec::new();
    for npc in parser.scope()?.to_vec() {
        let asking = Action::asking(npc, line.typed(tokens), world);
        let topic = topics::about(
            &mut parser.query.with_action(&asking),
            npc.id,
            line.typed(tokens),
        )?;
        if topic.is_some_and(|choice| !choice.topic.catches_all) {
            questions.push(asking);
        }
    }
    Ok(questions
        .pop()
        .filter(|_| questions.is_empty())
        .map(|asking| Repair::Command(Command::single(asking))))
}

/// Whether the tokens are "left", "go straight ahead", "turn to the right" or the like.
fn names_a_relative_way(tokens: &[Token], world: &World) -> bool {
    let is_relative = |token: &Token| world.words.is_listed(WordList::Relative, &token.word);
    let adds_nothing = |token: &Token| {
        token.function.is_some() || world.words.is_listed(WordList::Preposition, &token.word)
    };
    let after_verb = match tokens {
        [verb, rest @ ..] if is_command_word(&verb.word, world) => rest,
        _ => tokens,
    };
    after_verb.iter().any(is_relative)
        && after_verb
            .iter()
            .all(|token| is_relative(token) || adds_nothing(token))
}

/// Whether the line says that the player is lost. In a line that has a verb, the phrase must come first.
fn is_a_plea(
    failure: &Failure,
    whole: &str,
    command: &str,
    lacks_a_verb: bool,
    world: &World,
) -> bool {
    let (whole, command) = (format!(" {whole} "), format!(" {command} "));
    let is_said = |phrase: &str| {
        let phrase = format!(" {phrase} ");
        command.starts_with(&phrase) || lacks_a_verb && whole.contains(&phrase)
    };
    !matches!(failure.error, ParseError::NotHere(_))
        && world.words.listed(WordList::Lost).any(is_said)
}
