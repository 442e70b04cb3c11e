//! A copy of the saves in the browser's storage. The page keeps it up to date, and copies back what is written.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::{SaveStore, StoreError};

#[derive(Default)]
pub struct StorageMirror(Mutex<Saves>);

#[derive(Default)]
struct Saves {
    all: BTreeMap<String, String>,
    /// Each change in order: a name, with its new text or with none if it was removed.
    changes: Vec<(String, Option<String>)>,
}

impl StorageMirror {
    fn saves(&self) -> MutexGuard<'_, Saves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes what the browser's storage has under `name`.
    pub fn stock(&self, name: String, json: Option<String>) {
        match json {
            Some(json) => self.saves().all.insert(name, json),
            None => self.saves().all.remove(&name),
        };
    }

    /// What the game has written and removed since this was last asked.
    pub fn take_changes(&self) -> Vec<(String, Option<String>)> {
        std::mem::take(&mut self.saves().changes)
    }

    fn change(&self, name: &str, json: Option<String>) {
        self.stock(name.into(), json.clone());
        self.saves().changes.push((name.into(), json));
    }
}

impl SaveStore for StorageMirror {
    fn put(&self, name: &str, json: &str) -> Result<(), StoreError> {
        self.change(name, Some(json.into()));
        Ok(())
    }

    fn get(&self, name: &str) -> Result<Option<String>, StoreError> {
        Ok(self.saves().all.get(name).cloned())
    }

    fn names(&self) -> Result<Vec<String>, StoreError> {
        Ok(self.saves().all.keys().cloned().collect())
    }

    fn remove(&self, name: &str) {
        self.change(name, None);
    }
}
