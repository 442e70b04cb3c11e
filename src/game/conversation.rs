//! The world's questions and numbered topics: lists them, and takes a line as the answer.

use super::Game;
use crate::command::{Command, Line, Parser, Picks, Token};
use crate::engine::{Action, Closeness, Engine, Flow, Noun, Outcome, Slot};
use crate::world::{Stock, Topic};

impl Game {
    /// What stands in the way of an action: the ending, or a question that insists. Any other question is dropped.
    pub(super) fn hindrance(&mut self) -> Flow<Option<Outcome>> {
        if self.has_ended() {
            return Ok(Some(Outcome::Refused));
        }
        let Some(question) = self.question() else {
            return Ok(None);
        };
        let world = self.world.clone();
        let question = &world.questions[question];
        let is_ready = |engine: &mut Engine, choice: &Topic| {
            engine
                .looking(|engine| engine.is_ready(&choice.reaction))
                .unwrap_or(false)
        };
        if !question.insist
            || !self.engine(|engine| {
                question
                    .choices
                    .iter()
                    .any(|choice| is_ready(engine, choice))
            })
        {
            self.state.set(&world, Slot::Question, 0);
            return Ok(None);
        }
        self.tell(Stock::MustAnswer, &[], Outcome::Question)?;
        self.repeat_question().map(|()| Some(Outcome::Question))
    }

    pub(super) fn repeat_question(&mut self) -> Flow {
        let question = self.question();
        self.engine(|engine| {
            question
                .and_then(|question| engine.world.questions[question].say.as_ref())
                .map_or(Ok(()), |text| engine.narrate(text))
        })
    }

    /// Takes the line as an answer to the world's open question, if it is one.
    pub(super) fn try_answer(&mut self, line: &Line, tokens: &[Token]) -> Flow<Option<Outcome>> {
        let Some(question) = self.question() else {
            return Ok(None);
        };
        let world = self.world.clone();
        let (choices, whole, typed) = (
            &world.questions[question].choices,
            line.typed(&line.tokens),
            line.typed(tokens),
        );
        // "y" is "yes", whichever of the two the author wrote.
        let synonyms =
            world.words.meanings.iter().filter(
                |&(_, &meaning)| matches!(tokens, [only] if only.function == Some(meaning) && meaning.is_yes_or_no()),
            );
        let mut chosen = None;
        for words in [whole, typed]
            .into_iter()
            .chain(synonyms.map(|(word, _)| &**word))
        {
            chosen = chosen.map_or_else(
                || self.engine(|engine| engine.best_topic(choices, words, Closeness::Exact)),
                |found| Ok(Some(found)),
            )?;
        }
        if let (None, Some(number)) = (chosen, Parser::numbered(tokens)) {
            let listed = self.engine(|engine| engine.listed(choices))?;
            chosen = listed.get(number).copied();
            if chosen.is_none() && !listed.is_empty() {
                return self
                    .tell(Stock::NoSuchChoice, &[], Outcome::Question)
                    .map(Some);
            }
        }
        if chosen.is_none() {
            let first = self
                .parser(&[], |parser| parser.sentences(line))?
                .into_iter()
                .next();
            let least = match first.map(|sentence| self.parse(line, &sentence, &Picks::new())) {
                Some(Ok(Command::Game(..))) => return Ok(None),
                Some(Ok(Command::Act { actions, .. }))
                    if actions.iter().all(|action| action.typed.is_none()) =>
                {
                    Closeness::Exact
                }
                _ => Closeness::Partly,
            };
            chosen = self.engine(|engine| {
                Ok(engine
                    .best_topic(choices, typed, least)?
                    .or(engine.catch_all(choices)?))
            })?;
        }
        let mark = self.state.mark();
        chosen
            .map(|choice| {
                self.take_turn(mark, |engine, elapsed| {
                    engine.answer(question, choice, typed, elapsed)
                })
            })
            .transpose()
    }

    /// Takes a number as a pick from the topics that were last listed.
    pub(super) fn try_menu(&mut self, tokens: &[Token]) -> Flow<Option<Outcome>> {
        let (Some((npc, topics)), Some(number)) =
            (self.recollection.menu.clone(), Parser::numbered(tokens))
        else {
            return Ok(None);
        };
        if !self.engine(|engine| engine.perceives(Noun::of(npc), crate::engine::Sense::Sight))? {
            return Ok(None);
        }
        let mark = self.state.mark();
        if let Some(outcome) = self.hindrance()? {
            return Ok(Some(outcome));
        }
        let Some(topic) = topics.get(number) else {
            return self
                .tell(Stock::NoSuchChoice, &[], Outcome::NotUnderstood)
                .map(Some);
        };
        let ask = self.parser(&[], |parser| {
            parser.blank(parser.engine.world.grammar.jobs.ask)
        });
        let action = Action {
            nouns: [Noun::of(npc), Noun::NONE],
            typed: Some(topic.as_str().into()),
            ..ask
        };
        let outcome = self.take_turn(mark, |engine, elapsed| {
            engine.act(&[action], false, elapsed)
        })?;
        self.record.conversation = Some(npc);
        Ok(Some(outcome))
    }

    pub(super) fn list_topics(&mut self) -> Flow {
        let Some(npc) = self
            .record
            .conversation
            .take()
            .filter(|_| self.question().is_none())
        else {
            return Ok(());
        };
        self.recollection.menu = self.parser(&[], |parser| {
            let topics = parser.engine.topics(npc);
            let listed = parser.engine.listed(topics)?;
            if listed.is_empty()
                || !parser
                    .engine
                    .perceives(Noun::of(npc), crate::engine::Sense::Sight)?
            {
                return Ok(None);
            }
            parser.engine.tell(Stock::Topics, &[npc.into()])?;
            list(parser.engine, topics, &listed)?;
            listed
                .into_iter()
                .map(|topic| parser.topic_words(npc, topic))
                .collect::<Flow<_>>()
                .map(|words| Some((npc, words)))
        })?;
        Ok(())
    }

    pub(super) fn list_choices(&mut self, question: usize) -> Flow {
        self.engine(|engine| {
            let choices = &engine.world.questions[question].choices;
            let listed = engine.listed(choices)?;
            list(engine, choices, &listed)
        })
    }
}

/// Writes the labels of the `listed` ones of `topics`, by number.
fn list(engine: &mut Engine, topics: &[Topic], listed: &[usize]) -> Flow {
    for (number, label) in (1_i64..).zip(
        listed
            .iter()
            .filter_map(|&index| topics[index].label.as_ref()),
    ) {
        let label = engine.prose(label)?;
        engine.tell(Stock::Choice, &[number.into(), label.into()])?;
    }
    Ok(())
}
