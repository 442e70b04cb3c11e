//! The world's questions and numbered topics: lists them, and takes a line as the answer.

use super::session::Session;
use super::turns;
use crate::command::{Command, Line, Token, answers, chain, parse};
use crate::engine::query::topics::{self, Choice};
use crate::engine::query::wording::Closeness;
use crate::engine::query::{questions, sight, text};
use crate::engine::turn::{self, command};
use crate::engine::{
    Action, Event, Fact, Flow, Narrator, Noun, Outcome, Query, Sense, Slot, Writer,
};
use crate::save::Menu;
use crate::world::logic;
use crate::world::{QuestionId, Stock};

/// The outcome, if something stands in the way of an action: the ending, or a question that insists.
/// Any other question is dropped.
pub fn obstacle(session: &mut Session) -> Flow<Option<Outcome>> {
    if session.ending().is_some() {
        return Ok(Some(Outcome::Refused));
    }
    if session.question().is_none() || session.turn(turn::questions::drop_open) {
        return Ok(None);
    }
    session.tell(Stock::MustAnswer, &[])?;
    session.writer.repeats_question = true;
    Ok(Some(Outcome::Question))
}

/// Takes the line as an answer to the world's open question, if it is one. `tokens` are the line's, without filler.
pub fn try_answer(session: &mut Session, line: &Line, tokens: &[Token]) -> Flow<Option<Outcome>> {
    let Some(question) = session.question() else {
        return Ok(None);
    };
    let typed = line.typed(tokens);
    let world = session.world.clone();
    let mut chosen =
        session.read_in(&world, |query| exact_choice(query, question, line, tokens))?;
    if let (None, Some(number)) = (&chosen, answers::list_index(tokens)) {
        let listed =
            session.read(|query| topics::listed(query, &world.questions[question].choices))?;
        chosen = listed.get(number).cloned();
        if chosen.is_none() && !listed.is_empty() {
            return session
                .answer(Outcome::Question, Stock::NoSuchChoice, &[])
                .map(Some);
        }
    }
    if chosen.is_none()
        && let Some(least) = closeness_needed(session, line)?
    {
        chosen = session.read_in(&world, |query| {
            questions::answer(query, question, typed, least)
        })?;
    }
    let Some(choice) = chosen else {
        return Ok(None);
    };
    let mark = session.state.mark();
    turns::take_turn(session, mark, |turn, steps| {
        command::answer(turn, question, &choice, typed, steps)
    })
    .map(Some)
}

/// The choice that the line names exactly, with or without its filler. "y" is "yes", whichever the author wrote.
fn exact_choice<'w>(
    query: &mut Query<'_, 'w>,
    question: QuestionId,
    line: &Line,
    tokens: &[Token],
) -> Flow<Option<Choice<'w>>> {
    let world = query.world;
    let mut readings = vec![line.typed(&line.tokens), line.typed(tokens)];
    if let [only] = tokens
        && let Some(meaning) = only.function.filter(|meaning| meaning.is_yes_or_no())
    {
        let synonyms = world
            .words
            .meanings
            .iter()
            .filter(|&(_, &other)| other == meaning);
        readings.extend(synonyms.map(|(word, _)| &**word));
    }
    for reading in readings {
        if let Some((choice, _)) = topics::best_match(
            query,
            &world.questions[question].choices,
            reading,
            Closeness::Exact,
        )? {
            return Ok(Some(choice));
        }
    }
    Ok(None)
}

/// How well the line must match a choice in order to be an answer and not a command. A command about the game never is.
fn closeness_needed(session: &mut Session, line: &Line) -> Flow<Option<Closeness>> {
    let sentences = session.parse(&[], |parser| chain::sentences(parser, line))?;
    let first = sentences
        .first()
        .map(|sentence| session.parse(&[], |parser| parse::sentence(parser, line, sentence)));
    Ok(match first {
        Some(Ok(Command::Game(..))) => None,
        Some(Ok(Command::Act { actions, .. }))
            if actions.iter().all(|action| action.typed.is_none()) =>
        {
            Some(Closeness::Exact)
        }
        _ => Some(Closeness::Partly),
    })
}

/// Takes a number as a pick from the topics that were last listed.
pub fn try_menu(session: &mut Session, tokens: &[Token]) -> Flow<Option<Outcome>> {
    let (Some(menu), Some(number)) = (&session.memory.menu, answers::list_index(tokens)) else {
        return Ok(None);
    };
    let (npc, topic) = (menu.npc, menu.topics.get(number).cloned());
    if !session.read(|query| sight::perceives(query, Noun::of(npc), Sense::Sight))? {
        return Ok(None);
    }
    let mark = session.state.mark();
    if let Some(outcome) = obstacle(session)? {
        return Ok(Some(outcome));
    }
    let Some(topic) = topic else {
        return session
            .answer(Outcome::NotUnderstood, Stock::NoSuchChoice, &[])
            .map(Some);
    };
    let action = Action::asking(Noun::of(npc), &topic, &session.world);
    let outcome = turns::take_turn(session, mark, |turn, steps| {
        command::act(turn, &action, steps)
    })?;
    session.log.conversation = Some(npc);
    Ok(Some(outcome))
}

/// Lists the topics of the NPC whom this reply has been a conversation with.
pub fn list_topics(session: &mut Session) -> Flow {
    let Some(npc) = session
        .log
        .conversation
        .take()
        .filter(|_| session.question().is_none())
    else {
        return Ok(());
    };
    session.memory.menu = session.narrate(|writer, query| {
        let all = query.world.topics_of(npc);
        let listed = topics::listed(query, all)?;
        if listed.is_empty() || !sight::perceives(query, Noun::of(npc), Sense::Sight)? {
            return Ok(None);
        }
        writer.tell_stock(query, Stock::Topics, &[npc.into()])?;
        write_labels(writer, query, &listed)?;
        Ok(Some(Menu {
            npc,
            topics: topics::phrases_for(query, all)?,
            is_open: true,
        }))
    })?;
    if session.memory.menu.is_some() {
        session.set(Slot::Known(Fact::Speaker(npc)), 1);
    }
    Ok(())
}

/// Ends the reply with the open question, and its choices under it. If this reply has not put it, it is told again only
/// where there are choices to head, and its words do not hang on the command that first put it.
pub fn show_question(session: &mut Session, id: QuestionId) -> Flow {
    session.narrate(|writer, query| {
        let question = &query.world.questions[id];
        let listed = topics::listed(query, &question.choices)?;
        if let Some(words) = writer.question_put(id).cloned() {
            writer.say(query, words)?;
        } else if let Some(words) = &question.say
            && (writer.repeats_question
                || !listed.is_empty() && !logic::reads_command(words, query.world))
        {
            writer.repeat(query, words)?;
        }
        write_labels(writer, query, &listed)
    })
}

/// Writes the labels by number.
fn write_labels(writer: &mut Writer, query: &mut Query, listed: &[Choice]) -> Flow {
    for (number, choice) in (1..).zip(listed) {
        let label = choice.label(query)?.unwrap_or_default();
        let line = text::stock(
            query,
            Stock::Choice,
            &[(number as i64).into(), label.clone().into()],
        )?;
        writer.count_as_shown(query, &line);
        if !line.trim().is_empty() {
            writer.emit(
                query,
                Event::Choice {
                    number,
                    label: label.into(),
                    text: line.trim().into(),
                },
            )?;
        }
    }
    Ok(())
}
