//! Decides what a line is (an answer, a choice or a chain of commands), and plays it.

use super::{Doubt, Game, Suspended};
use crate::command::{Command, Complaint, Line, Parser, Picks, Sentence, Token};
use crate::diagnostic::limits;
use crate::engine::{Action, Closeness, Engine, Flow, Noun, Outcome, Slot};
use crate::world::{GameCommand, Id, Pronoun, Quality, Stock, Topic};

impl Game {
    pub(super) fn read_line(&mut self, text: &str) -> Flow<Outcome> {
        let suspended = self.suspended.take();
        self.has_quit = false;
        if text.len() > limits::LINE_BYTES {
            return self.tell(Stock::LineTooLong, &[], Outcome::NotUnderstood);
        }
        if let Some(var) = self.recollection.asking {
            return self.answer_ask(var, text);
        }
        let line = Line::new(text, &self.world.words);
        let tokens = line.trimmed(&self.world.words);
        if tokens.is_empty() {
            self.suspended = suspended;
            let reason = self.engine(|engine| engine.stock(Stock::EmptyLine, &[]))?;
            return self.tell(Stock::NotUnderstood, &[reason.into()], Outcome::NotUnderstood);
        }
        if let Some(outcome) =
            suspended.as_ref().map_or(Ok(None), |suspended| self.settle_doubt(suspended, &line, tokens))?
        {
            return Ok(outcome);
        }
        if let Some(outcome) = self.try_answer(&line, tokens)? {
            return Ok(outcome);
        }
        if let Some(outcome) = self.try_menu(tokens)? {
            return Ok(outcome);
        }
        self.play_chain(&line, &Picks::new(), suspended.as_ref())
    }

    /// Takes the line as the answer to the parser's own question, if it is one.
    fn settle_doubt(&mut self, suspended: &Suspended, line: &Line, tokens: &[Token]) -> Flow<Option<Outcome>> {
        let Suspended { text, picks, doubt } = suspended;
        match doubt {
            Doubt::Which { at, candidates } => match self.parser(&[], |parser| parser.pick(tokens, candidates))?[..] {
                [] if Parser::numbered(tokens).is_none() => Ok(None),
                [picked] => self.play_text(text, &[&picks[..], &[(*at, picked)]].concat()).map(Some),
                ref fewer => {
                    let candidates = if fewer.is_empty() { candidates.clone() } else { fewer.to_vec() };
                    self.complain(Complaint::Which { at: *at, candidates }, text, picks).map(Some)
                }
            },
            Doubt::Unfinished(unfinished) if self.parser(&[], |parser| parser.could_fill(tokens, unfinished.role)) => {
                let (command, rest) = text.split_at(unfinished.end);
                let answer = &line.text[crate::command::extent(tokens)];
                let repeats_bridge = tokens.first().is_some_and(|first| first.word == unfinished.bridge);
                self.play_text(
                    &format!("{command} {} {answer}{rest}", if repeats_bridge { "" } else { &unfinished.bridge }),
                    picks,
                )
                .map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn play_text(&mut self, text: &str, picks: &Picks) -> Flow<Outcome> {
        if text.len() > limits::LINE_BYTES {
            return self.tell(Stock::LineTooLong, &[], Outcome::NotUnderstood);
        }
        self.play_chain(&Line::new(text, &self.world.words), picks, None)
    }

    /// Plays each command of the line, until one fails. `earlier` is the line that `oops` would mend.
    fn play_chain(&mut self, line: &Line, picks: &Picks, earlier: Option<&Suspended>) -> Flow<Outcome> {
        let mut outcome = Outcome::NotUnderstood;
        for sentence in self.parser(picks, |parser| parser.sentences(line))? {
            outcome = self.play_sentence(line, &sentence, picks, earlier)?;
            if outcome != Outcome::Done || self.ending().is_some() || self.question().is_some() || self.is_asking() {
                break;
            }
        }
        if outcome == Outcome::NotUnderstood && self.record.output.is_empty() && !self.has_ended() {
            let reason = self.engine(|engine| engine.stock(Stock::EmptyLine, &[]))?;
            self.tell(Stock::NotUnderstood, &[reason.into()], outcome)?;
        }
        Ok(outcome)
    }

    fn parse(&mut self, line: &Line, sentence: &Sentence, picks: &Picks) -> Result<Command, Complaint> {
        self.parser(picks, |parser| parser.parse(line, sentence))
    }

    fn play_sentence(
        &mut self,
        line: &Line,
        sentence: &Sentence,
        picks: &Picks,
        earlier: Option<&Suspended>,
    ) -> Flow<Outcome> {
        let parsed = self.parse(line, sentence, picks);
        let mark = self.state.mark();
        if !matches!(parsed, Ok(Command::Game(..)))
            && let Some(outcome) = self.hindrance()?
        {
            return Ok(outcome);
        }
        let place = crate::command::extent(sentence.tokens(line));
        let own_picks =
            || picks.iter().filter_map(|&(at, thing)| Some((at.checked_sub(place.start)?, thing))).collect::<Picks>();
        let command = match parsed {
            Ok(command) => command,
            Err(complaint) => {
                return self.complain(complaint.shifted(place.start), &line.text[place.start..], &own_picks());
            }
        };
        if !matches!(command, Command::Game(..)) || matches!(command, Command::Game(GameCommand::GoBack, _)) {
            self.recollection.last.0.clear();
            self.recollection.last.0.push_str(&line.text[place.clone()]);
            self.recollection.last.1 = own_picks();
        }
        match command {
            Command::Act { actions, is_list, notes } => {
                self.remember_nouns(&actions);
                self.engine(|engine| notes.into_iter().try_for_each(|note| engine.say(note)))?;
                self.take_turn(mark, |engine, elapsed| engine.act(&actions, is_list, elapsed))
            }
            Command::GoTo(room) => self.walk_to(room),
            Command::Game(command, text) => self.obey(command, &text, earlier),
        }
    }

    /// What stands in the way of an action: the ending, or a question that insists. Any other question is dropped.
    pub(super) fn hindrance(&mut self) -> Flow<Option<Outcome>> {
        let world = self.world.clone();
        if self.has_ended() {
            return Ok(Some(Outcome::Refused));
        }
        let Some(question) = self.question().map(|question| &world.questions[question]) else { return Ok(None) };
        let is_ready = |engine: &mut Engine, choice: &Topic| {
            engine.looking(|engine| engine.is_ready(&choice.reaction)).unwrap_or(false)
        };
        if !question.insist || !self.engine(|engine| question.choices.iter().any(|choice| is_ready(engine, choice))) {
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

    fn complain(&mut self, complaint: Complaint, text: &str, picks: &Picks) -> Flow<Outcome> {
        if let Complaint::Stop(stop) = complaint {
            return Err(stop);
        }
        let outcome = self.parser(picks, |parser| parser.complain(&complaint, text))?;
        let doubt = match complaint {
            Complaint::Which { at, candidates } => Some(Doubt::Which { at, candidates }),
            Complaint::Unfinished(unfinished) => Some(Doubt::Unfinished(unfinished)),
            other => other.faulty_word().map(Doubt::Word),
        };
        self.suspended = doubt.map(|doubt| Suspended { text: text.into(), picks: picks.clone(), doubt });
        Ok(outcome)
    }

    /// Runs one turn, and makes everything since `mark` one step of undo.
    pub(crate) fn take_turn(&mut self, mark: usize, turn: impl FnOnce(&mut Engine, i64) -> Outcome) -> Flow<Outcome> {
        let elapsed = self.elapsed.as_millis().min(limits::INTEGER as u128) as i64;
        let outcome = self.engine(|engine| turn(engine, elapsed));
        if outcome != Outcome::Done {
            return Ok(outcome);
        }
        self.elapsed = self.elapsed.saturating_sub(std::time::Duration::from_millis(elapsed as u64));
        let met = self.meet_what_is_in_sight();
        if !self.world.settings.undo {
            self.state.forget_history();
        } else if self.state.mark() > mark {
            self.state.end_turn(mark);
        }
        met.map(|()| outcome)
    }

    /// From now on the parser may speak of these things when they are not at hand.
    pub(super) fn meet_what_is_in_sight(&mut self) -> Flow {
        for thing in self.engine(|engine| engine.looking(Engine::in_sight))? {
            self.state.set(&self.world, Slot::Quality(thing.id, Quality::Met), 1);
        }
        Ok(())
    }

    fn remember_nouns(&mut self, actions: &[Action]) {
        let mut refer = |pronoun: Pronoun, things: &mut dyn Iterator<Item = Id>| {
            let named = &mut self.recollection.pronouns[pronoun as usize];
            named.clear();
            named.extend(things);
        };
        let [action] = actions else {
            return refer(Pronoun::Them, &mut actions.iter().map(|action| action.nouns[0].id));
        };
        for (slot, noun) in action.nouns.into_iter().enumerate().rev() {
            let Some(thing) = self.world.thing(noun.id).filter(|_| noun.id != Id::PLAYER) else { continue };
            let pronouns: &[Pronoun] = match thing.pronoun {
                Pronoun::It if self.world.has(noun.id, Quality::Npc) => &Pronoun::ALL[slot..],
                Pronoun::It if noun.is_pile() => &Pronoun::ALL[..2],
                _ => std::slice::from_ref(&thing.pronoun),
            };
            pronouns.iter().for_each(|&pronoun| refer(pronoun, &mut std::iter::once(noun.id)));
        }
    }

    /// Takes the line as an answer to the world's open question, if it is one.
    fn try_answer(&mut self, line: &Line, tokens: &[Token]) -> Flow<Option<Outcome>> {
        let world = self.world.clone();
        let Some(question) = self.question() else { return Ok(None) };
        let (choices, whole, typed) =
            (&world.questions[question].choices, line.typed(&line.tokens), line.typed(tokens));
        // "y" is "yes", whichever of the two the author wrote.
        let synonyms =
            world.words.meanings.iter().filter(
                |&(_, &meaning)| matches!(tokens, [only] if only.small == Some(meaning) && meaning.is_yes_or_no()),
            );
        let mut chosen = None;
        for words in [whole, typed].into_iter().chain(synonyms.map(|(word, _)| &**word)) {
            chosen = chosen.map_or_else(
                || self.engine(|engine| engine.best_topic(choices, words, Closeness::Exact)),
                |found| Ok(Some(found)),
            )?;
        }
        if let (None, Some(number)) = (chosen, Parser::numbered(tokens)) {
            let listed = self.engine(|engine| engine.listed(choices))?;
            chosen = listed.get(number).copied();
            if chosen.is_none() && !listed.is_empty() {
                return self.tell(Stock::NoSuchChoice, &[], Outcome::Question).map(Some);
            }
        }
        if chosen.is_none() {
            let first = self.parser(&[], |parser| parser.sentences(line))?.into_iter().next();
            let least = match first.map(|sentence| self.parse(line, &sentence, &Picks::new())) {
                Some(Ok(Command::Game(..))) => return Ok(None),
                Some(Ok(Command::Act { actions, .. })) if actions.iter().all(|action| action.typed.is_none()) => {
                    Closeness::Exact
                }
                _ => Closeness::Partly,
            };
            chosen =
                self.engine(|engine| Ok(engine.best_topic(choices, typed, least)?.or(engine.catch_all(choices)?)))?;
        }
        let mark = self.state.mark();
        chosen
            .map(|choice| self.take_turn(mark, |engine, elapsed| engine.answer(question, choice, typed, elapsed)))
            .transpose()
    }

    /// Takes a number as a pick from the topics that were last listed.
    fn try_menu(&mut self, tokens: &[Token]) -> Flow<Option<Outcome>> {
        let (Some((npc, topics)), Some(number)) = (self.recollection.menu.clone(), Parser::numbered(tokens)) else {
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
            return self.tell(Stock::NoSuchChoice, &[], Outcome::NotUnderstood).map(Some);
        };
        let ask = self.parser(&[], |parser| parser.blank(parser.engine.world.grammar.known.ask));
        let action = Action { nouns: [Noun::of(npc), Noun::NONE], typed: Some(topic.as_str().into()), ..ask };
        let outcome = self.take_turn(mark, |engine, elapsed| engine.act(&[action], false, elapsed))?;
        self.record.conversation = Some(npc);
        Ok(Some(outcome))
    }

    pub(super) fn list_topics(&mut self) -> Flow {
        let Some(npc) = self.record.conversation.take().filter(|_| self.question().is_none()) else { return Ok(()) };
        self.recollection.menu = self.parser(&[], |parser| {
            let topics = parser.engine.topics(npc);
            let listed = parser.engine.listed(topics)?;
            if listed.is_empty() || !parser.engine.perceives(Noun::of(npc), crate::engine::Sense::Sight)? {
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
    for (number, label) in (1_i64..).zip(listed.iter().filter_map(|&index| topics[index].label.as_ref())) {
        let label = engine.prose(label)?;
        engine.tell(Stock::Choice, &[number.into(), label.into()])?;
    }
    Ok(())
}
