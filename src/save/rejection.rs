//! Why a save cannot be restored.

/// Why a save could not be restored. It displays in English, for programs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not a save, or not a whole one.
    #[error("the file is damaged ({0})")]
    Damaged(String),
    /// It belongs to the game with this name.
    #[error("it is a save of another game, \"{0}\"")]
    Foreign(String),
    /// It has this later format.
    #[error("it was made by a newer advent (save format {0})")]
    Newer(u64),
}

/// Why a save could not be restored, as data, so that the player can be told in the world's words.
#[derive(Debug)]
pub enum Rejection {
    Damaged(Damage),
    /// It belongs to the game with this id.
    Foreign(String),
    /// It has this later format.
    Newer(u64),
}

/// What is wrong with a damaged save.
#[derive(Debug)]
pub enum Damage {
    /// Nothing about it looks like a save.
    NotASave,
    /// It starts as a save does, and stops before its end.
    CutShort,
    /// It looks like a save, but is not the JSON of one.
    Garbled,
    TooLarge,
    NoFormat,
    NoChance,
    NoPlayer,
    PlayerInNoRoom,
    /// The player has no health, yet the game has not ended.
    DeadPlayer,
    /// The thing with this id is inside itself, or nested too deep.
    Knot(String),
}

impl From<Damage> for Rejection {
    fn from(damage: Damage) -> Rejection {
        Rejection::Damaged(damage)
    }
}
