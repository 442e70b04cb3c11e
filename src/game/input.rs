//! Decides what a line is (an answer, a choice or a chain of commands), and plays it.

use super::{Game, Suspended};
use crate::command::{Command, Line, ParseError, Picks, Sentence};
use crate::diagnostic::limits;
use crate::engine::{Flow, Outcome};
use crate::world::{GameCommand, Stock};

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
        if line.tokens.iter().all(|token| token.is_mark()) {
            self.suspended = suspended;
            return self.tell_line_is_empty();
        }
        let is_awaited =
            suspended.is_some() || self.question().is_some() || self.recollection.menu.is_some();
        if is_awaited && let Some(outcome) = self.take_as_answer(&line, suspended.as_ref())? {
            return Ok(outcome);
        }
        self.play_chain(&line, &Picks::new(), suspended.as_ref())
    }

    /// Tries the line on the parser's doubt, the open question and the menu of topics, in that order.
    fn take_as_answer(
        &mut self,
        line: &Line,
        suspended: Option<&Suspended>,
    ) -> Flow<Option<Outcome>> {
        let tokens = line.trimmed(&self.world.words);
        if let Some(outcome) = suspended.map_or(Ok(None), |suspended| {
            self.settle_doubt(suspended, line, tokens)
        })? {
            return Ok(Some(outcome));
        }
        self.try_answer(line, tokens)?
            .map_or_else(|| self.try_menu(tokens), |outcome| Ok(Some(outcome)))
    }

    pub(super) fn play_text(&mut self, text: &str, picks: &Picks) -> Flow<Outcome> {
        if text.len() > limits::LINE_BYTES {
            return self.tell(Stock::LineTooLong, &[], Outcome::NotUnderstood);
        }
        self.play_chain(&Line::new(text, &self.world.words), picks, None)
    }

    /// Plays each command of the line, until one fails. `earlier` is the line that `oops` would mend.
    fn play_chain(
        &mut self,
        line: &Line,
        picks: &Picks,
        earlier: Option<&Suspended>,
    ) -> Flow<Outcome> {
        let mut outcome = Outcome::NotUnderstood;
        for sentence in self.parser(picks, |parser| parser.sentences(line))? {
            outcome = self.play_sentence(line, &sentence, picks, earlier)?;
            if outcome != Outcome::Done
                || self.ending().is_some()
                || self.question().is_some()
                || self.is_asking()
            {
                break;
            }
        }
        if outcome == Outcome::NotUnderstood && self.record.output.is_empty() && !self.has_ended() {
            return self.tell_line_is_empty();
        }
        Ok(outcome)
    }

    fn tell_line_is_empty(&mut self) -> Flow<Outcome> {
        let reason = self.engine(|engine| engine.stock(Stock::EmptyLine, &[]))?;
        self.tell(
            Stock::NotUnderstood,
            &[reason.into()],
            Outcome::NotUnderstood,
        )
    }

    pub(super) fn parse(
        &mut self,
        line: &Line,
        sentence: &Sentence,
        picks: &Picks,
    ) -> Result<Command, ParseError> {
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
        let own_picks = || {
            picks
                .iter()
                .filter_map(|&(at, thing)| Some((at.checked_sub(place.start)?, thing)))
                .collect::<Picks>()
        };
        let command = match parsed {
            Ok(command) => command,
            Err(error) => {
                return self.complain(
                    error.shifted(place.start),
                    &line.text[place.start..],
                    &own_picks(),
                );
            }
        };
        if !matches!(command, Command::Game(..))
            || matches!(command, Command::Game(GameCommand::GoBack, _))
        {
            self.recollection.last.0.clear();
            self.recollection.last.0.push_str(&line.text[place.clone()]);
            self.recollection.last.1 = own_picks();
        }
        match command {
            Command::Act {
                actions,
                is_list,
                notes,
            } => {
                self.remember_nouns(&actions);
                self.engine(|engine| notes.into_iter().try_for_each(|note| engine.say(note)))?;
                self.take_turn(mark, |engine, elapsed| {
                    engine.act(&actions, is_list, elapsed)
                })
            }
            Command::GoTo(room) => self.walk_to(room),
            Command::Game(command, text) => self.obey(command, &text, earlier),
        }
    }
}
