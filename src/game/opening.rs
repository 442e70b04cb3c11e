//! The start of a game: its questions, then its opening.

use super::Game;
use crate::diagnostic::printable;
use crate::engine::{Flow, Outcome, Slot, State};
use crate::save::ParserMemory;
use crate::world::words::{FunctionWord, phrase};
use crate::world::{Stock, Type};

impl Game {
    /// Starts from the beginning. Any game in progress is kept among the autosaves.
    pub(super) fn start_again(&mut self, seed: u64) -> Flow<Outcome> {
        self.keep_replaced(self.progress());
        (self.state, self.recollection, self.suspended) =
            (State::default(), ParserMemory::default(), None);
        self.state.set(&self.world, Slot::Generator, seed as i64);
        self.engine(|engine| engine.begin());
        self.ask_from(0)
    }

    /// Whether the game waits for the answer to an opening question.
    pub(crate) fn is_asking(&self) -> bool {
        self.recollection.asking.is_some()
    }

    /// Puts the first question from var `first` on, or opens the game if none is left.
    pub(super) fn ask_from(&mut self, first: usize) -> Flow<Outcome> {
        let world = self.world.clone();
        let next = world
            .vars
            .iter()
            .enumerate()
            .skip(first)
            .find_map(|(index, var)| Some((index, var.ask.as_ref()?)));
        self.recollection.asking = next.map(|(index, _)| index);
        if let Some((_, ask)) = next {
            return self
                .engine(|engine| engine.narrate(&ask.question))
                .map(|()| Outcome::Question);
        }
        let outcome = self.engine(|engine| engine.open());
        self.meet_what_is_in_sight()?;
        self.state.forget_history();
        self.elapsed = Default::default();
        Ok(outcome)
    }

    pub(super) fn answer_ask(&mut self, index: usize, line: &str) -> Flow<Outcome> {
        let world = self.world.clone();
        let Some(var) = world.vars.get(index).filter(|var| var.ask.is_some()) else {
            return self.ask_from(index);
        };
        let (slot, answer) = (Slot::Var(index as u32), printable(line).replace('\n', " "));
        let answer = answer.trim();
        if answer.is_empty() {
            return self.ask_from(
                index + usize::from(var.ask.as_ref().is_some_and(|ask| ask.has_default)),
            );
        }
        let (least, most) = slot.bounds(&world);
        let number = match (var.variable.kind, world.words.meaning(&phrase(answer))) {
            (Type::Text, _) => {
                self.state.set_text(&world, slot, answer.into());
                return self.ask_from(index + 1);
            }
            (Type::Boolean, Some(word @ (FunctionWord::Yes | FunctionWord::No))) => {
                Some((word == FunctionWord::Yes).into())
            }
            (Type::Boolean, _) => None,
            (_, Some(FunctionWord::Number(number))) => Some(number),
            _ => answer.parse().ok(),
        };
        match number.filter(|number| (least..=most).contains(number)) {
            Some(number) => self.state.set(&world, slot, number),
            None if var.variable.kind == Type::Boolean => {
                return self.tell(Stock::NeedYesOrNo, &[], Outcome::Question);
            }
            None => {
                let is_bounded = most - least < crate::diagnostic::limits::INTEGER / 2;
                return self.tell(
                    Stock::NeedNumber,
                    &[is_bounded.into(), least.into(), most.into()],
                    Outcome::Question,
                );
            }
        }
        self.ask_from(index + 1)
    }
}
