//! What the terminal, the page and the replay of transcripts ask of a game, beyond the public API: saves in a store,
//! and a move to an edited world.

use std::sync::Arc;

use super::session::Session;
use super::{
    FrontEnd, Game, Remembered, Reply, SaveStore, ScriptCommand, World, asides, commands,
    knowledge, opening, reply, restoring, saving,
};
use crate::engine::Value;
use crate::world::{GameCommand, Stock};

impl Game {
    /// A game that is not to be played until [`Game::start`] or a restore.
    pub(crate) fn unopened(world: &World) -> Game {
        Game {
            session: Session::new(world.compiled.clone()),
        }
    }

    /// Starts from the beginning.
    pub(crate) fn start(&mut self, seed: u64) -> Reply {
        reply::compose(&mut self.session, |session| opening::start(session, seed))
    }

    /// Takes back a turn, even in a world that has no key or word for that.
    pub(crate) fn undo(&mut self) -> Reply {
        reply::compose(&mut self.session, |session| {
            commands::obey(session, GameCommand::Undo, "", None)
        })
    }

    /// What `line` asks of a transcript, if it is such a command.
    pub(crate) fn script_command(&self, line: &str) -> Option<ScriptCommand> {
        asides::script_command(&self.session, line)
    }

    /// A reply of one library message, which leaves the game exactly as it is.
    pub(crate) fn aside(&self, message: Stock, arguments: &[Value]) -> Reply {
        reply::aside(&self.session, self.session.message(message, arguments))
    }

    /// Gives the player's commands a place for saves. With a `front_end`, every reply autosaves there too.
    pub(crate) fn keep_saves_in(&mut self, store: Arc<dyn SaveStore>, front_end: Option<FrontEnd>) {
        self.session.saves = saving::Saves::new(store, front_end);
    }

    /// Whether this game is the one under the name `autosave`, and is not saved apart from another window's.
    pub(crate) fn has_the_autosave(&self) -> bool {
        self.session.saves.has_the_autosave()
    }

    /// Restores the save called `name`, as the player's command does.
    #[cfg(feature = "cli")]
    pub(crate) fn resume(&mut self, name: &str) -> Reply {
        reply::compose(&mut self.session, |session| {
            saving::restore_named(session, name)
        })
    }

    /// Restores a save that the player has picked, and shows where it stands. The error is the reason why not.
    pub(crate) fn open_save(&mut self, json: &str) -> Result<Reply, String> {
        let changes = saving::replace_game(&mut self.session, json)?;
        Ok(reply::compose(&mut self.session, |session| {
            restoring::reorient_after(session, &changes)
        }))
    }

    /// Adds what a page of version 0.1.0 stored, beside its autosave, of the player's knowledge.
    pub(crate) fn remember(&mut self, remembered: &Remembered) -> Reply {
        knowledge::remember(&mut self.session, remembered);
        reply::compose(&mut self.session, commands::reorient)
    }

    /// Carries this game over to an edited world, as a save would. The error is the reason why it does not fit.
    /// `on_move` is called once the game has moved, before it is next autosaved.
    #[cfg(feature = "cli")]
    pub(crate) fn reload(
        &mut self,
        world: &World,
        on_move: impl FnOnce(&mut Game),
    ) -> Result<Reply, String> {
        let changes = restoring::move_to(&mut self.session, world.compiled.clone())?;
        on_move(self);
        Ok(reply::compose(&mut self.session, |session| {
            session.tell(Stock::Reloaded, &[])?;
            restoring::reorient_after(session, &changes)
        }))
    }

    /// A reply of these lines alone, with the usual prompt and any choices that are open.
    #[cfg(feature = "tools")]
    pub(crate) fn remark(&mut self, lines: &str, outcome: super::Outcome) -> Reply {
        reply::compose(&mut self.session, |session| {
            session
                .writer
                .events
                .extend(lines.lines().map(super::Event::text));
            Ok(outcome)
        })
    }

    /// The id and words of each label of an exported page. The page itself fills in each `{parameter}`.
    #[cfg(feature = "tools")]
    pub(crate) fn page_labels(&self) -> Vec<(String, String)> {
        let mut labels = Vec::new();
        for label in &self.session.world.page_labels {
            let blanks = label
                .parameters
                .iter()
                .map(|name| format!("{{{name}}}").into());
            let blanks: Vec<_> = blanks.collect();
            let words = self.session.peek(|query| {
                crate::engine::query::text::any_message(query, label.message, &blanks)
            });
            let words = crate::diagnostic::printable(words.as_deref().unwrap_or(&label.id)).into();
            labels.push((label.id.clone(), words));
        }
        labels
    }

    /// The whole state, secrets and all.
    #[cfg(feature = "tools")]
    pub(crate) fn state(&self) -> &crate::engine::State {
        &self.session.state
    }

    /// The inner seam, for the solver and the author's commands.
    #[cfg(feature = "tools")]
    pub(crate) fn inspector(&mut self) -> super::Inspector<'_> {
        super::Inspector::new(&mut self.session)
    }
}
