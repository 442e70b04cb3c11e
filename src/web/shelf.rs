//! The player's named saves. The page fills the shelf from the browser's storage, and copies back what is written.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::Shelf;

#[derive(Default)]
pub struct Mirror(Mutex<Saves>);

#[derive(Default)]
struct Saves {
    all: BTreeMap<String, String>,
    written: Vec<(String, String)>,
}

impl Mirror {
    fn saves(&self) -> MutexGuard<'_, Saves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a save that the page already has.
    pub fn stock(&self, name: String, json: String) {
        self.saves().all.insert(name, json);
    }

    /// The saves that the player has made since this was last asked.
    pub fn take_written(&self) -> Vec<(String, String)> {
        std::mem::take(&mut self.saves().written)
    }
}

impl Shelf for Mirror {
    fn put(&self, name: &str, json: &str) -> Result<(), String> {
        self.stock(name.into(), json.into());
        self.saves().written.push((name.into(), json.into()));
        Ok(())
    }

    fn get(&self, name: &str) -> Result<Option<String>, String> {
        Ok(self.saves().all.get(name).cloned())
    }

    fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.saves().all.keys().cloned().collect())
    }
}
