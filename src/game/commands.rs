//! Commands about the game. They take no turn and match no rule.

use super::{Doubt, Game, Suspended};
use crate::engine::{Engine, Flow, Outcome, Slot};
use crate::world::{GameCommand, Id, Stock};

impl Game {
    /// `earlier` is the line before this one, if the parser faulted it.
    pub(super) fn obey(
        &mut self,
        command: GameCommand,
        text: &str,
        earlier: Option<&Suspended>,
    ) -> Flow<Outcome> {
        let world = self.world.clone();
        match command {
            GameCommand::Again => self.again(),
            GameCommand::Oops => match earlier {
                Some(Suspended {
                    text: line,
                    doubt: Doubt::Word(word),
                    picks,
                }) => self.play_text(
                    &[&line[..word.start], text, &line[word.end..]].concat(),
                    picks,
                ),
                _ => self.tell(Stock::NothingToCorrect, &[], Outcome::Refused),
            },
            GameCommand::Undo if !world.settings.undo => {
                self.tell(Stock::UndoIsOff, &[], Outcome::Refused)
            }
            GameCommand::Undo if !self.state.undo(&world) => {
                self.tell(Stock::NothingToUndo, &[], Outcome::Refused)
            }
            GameCommand::Undo => self
                .tell(Stock::Undone, &[], Outcome::Done)
                .and_then(|_| self.reorient()),
            // The generator runs on, so the next game differs, and a seeded one still repeats.
            GameCommand::Restart => self.start_again(self.get(Slot::Generator) as u64),
            GameCommand::Save => self.save_as(text),
            GameCommand::Restore => self.restore_from(text),
            GameCommand::Saves => self.list_saves(),
            GameCommand::Help => self.tell(Stock::Help, &[], Outcome::Done),
            GameCommand::Score => self.tell(Stock::Score, &[], Outcome::Done),
            GameCommand::About => {
                let author = world.settings.author.as_deref().unwrap_or_default();
                self.tell(
                    Stock::About,
                    &[world.settings.title.as_str().into(), author.into()],
                    Outcome::Done,
                )
            }
            GameCommand::Exits => {
                let exits = self.engine(|engine| engine.looking(Engine::exits_text))?;
                self.tell(Stock::Exits, &[exits.into()], Outcome::Done)
            }
            GameCommand::Map => self.show_chart(),
            GameCommand::GoBack | GameCommand::GoTo => match self.hindrance()? {
                Some(outcome) => Ok(outcome),
                None => self.walk_back(Id::from_number(self.get(Slot::Previous))),
            },
            GameCommand::Quit => {
                self.has_quit = true;
                self.tell(Stock::Quit, &[], Outcome::Done)
            }
        }
    }

    fn again(&mut self) -> Flow<Outcome> {
        // Taken while it plays, so that no saved text can make `again` repeat itself.
        let (text, picks) = std::mem::take(&mut self.recollection.last);
        if text.is_empty() {
            return self.tell(Stock::NothingToRepeat, &[], Outcome::Refused);
        }
        let outcome = self.play_text(&text, &picks);
        if self.recollection.last.0.is_empty() {
            self.recollection.last = (text, picks);
        }
        outcome
    }

    /// Shows the player where they are after a jump in time.
    pub(crate) fn reorient(&mut self) -> Flow<Outcome> {
        if let Some(var) = self.recollection.asking {
            return self.ask_from(var);
        }
        self.engine(|engine| {
            let said = engine.record.output.len();
            engine
                .describe(false)
                .and_then(|()| engine.draw_board_at(said))
        })?;
        self.repeat_question().map(|()| Outcome::Done)
    }
}
