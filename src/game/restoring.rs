//! Restores a save, and tells the player what an edit to the world has changed in it.

use super::Game;
use crate::engine::Flow;
use crate::save::{self, Changes, SaveError};
use crate::world::Stock;

impl Game {
    /// Replaces this game with a saved one, or else leaves it as it is.
    /// It gives the names in the save that the world no longer has.
    pub fn restore(&mut self, json: &str) -> Result<Vec<String>, SaveError> {
        self.restore_with_changes(json).map(|changes| changes.dropped)
    }

    /// As [`Game::restore`], but it gives all that [`Game::tell_changes`] needs.
    pub(crate) fn restore_with_changes(&mut self, json: &str) -> Result<Changes, SaveError> {
        let restored = save::read(&self.world, json)?;
        (self.state, self.recollection) = (restored.state, restored.recollection);
        (self.suspended, self.has_quit, self.elapsed) = (None, false, Default::default());
        Ok(Changes { dropped: restored.dropped })
    }

    /// Carries this game over to an edited world, as a save would.
    pub(crate) fn move_to(&mut self, world: &super::World) -> Result<Changes, SaveError> {
        let json = save::write(&world.compiled.settings.id, &self.world, &self.state, &self.recollection);
        let mut moved = Game { world: world.compiled.clone(), ..self.clone() };
        let changes = moved.restore_with_changes(&json)?;
        *self = moved;
        Ok(changes)
    }

    /// Tells the player what a restore could not keep as it was. It says nothing if all was kept.
    pub(crate) fn tell_changes(&mut self, changes: &Changes) -> Flow {
        let dropped = &changes.dropped;
        const MOST: usize = 100;
        if dropped.is_empty() {
            return Ok(());
        }
        let shown: Vec<String> =
            dropped.iter().take(MOST).cloned().chain((dropped.len() > MOST).then(|| "…".into())).collect();
        self.engine(|engine| {
            engine.join(&shown, Stock::ListAnd).and_then(|list| engine.tell(Stock::Dropped, &[list.into()]))
        })
    }
}
