//! Where saves are kept, and what they may be called.

use crate::world::words::phrase;

/// The most letters in a save's name.
const LONGEST_NAME: usize = 64;

/// Why a store could not do as it was asked.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum StoreError {
    /// The game was given no store.
    NoStore,
    /// The system has no folder for data.
    NoFolder,
    /// The system's own words, and the folder that they are about if that is worth saying.
    System {
        reason: String,
        folder: Option<String>,
    },
}

/// Where a front end keeps one world's saves. Each name is one that [`save_name`] gives.
pub trait SaveStore: Send + Sync {
    /// Writes all of it or, leaving any earlier save of that name, none.
    fn put(&self, name: &str, json: &str) -> Result<(), StoreError>;

    fn get(&self, name: &str) -> Result<Option<String>, StoreError>;

    /// As [`SaveStore::get`], but without what [`SaveStore::put`] would leave alone, such as another world's save.
    fn occupant(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.get(name)
    }

    /// The names of the saves that can be restored, in order.
    fn names(&self) -> Result<Vec<String>, StoreError>;

    /// Removes an autosave that a later one has made needless.
    fn remove(&self, name: &str);
}

/// What the player typed, as a name of letters, digits and `-`. There is none if it has other signs or is too long.
pub fn save_name(typed: &str) -> Option<String> {
    let name = phrase(typed).replace(' ', "-");
    let is_plain = name
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '-');
    (is_plain && (1..=LONGEST_NAME).contains(&name.chars().count())).then_some(name)
}
