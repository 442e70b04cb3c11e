//! What is probably a mistake, though the world loads.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error("there is no way into `{0}`")]
    NoWayIn(String),
    #[error("`{to}` has no exit back to `{from}`")]
    OneWay { from: String, to: String },
    #[error("`{0}` never enters play")]
    UnusedThing(String),
    #[error("`{0}` is never read")]
    UnreadVar(String),
    #[error("`{0}` is never set")]
    UnsetVar(String),
    #[error("this rule can never fire")]
    HiddenRule,
    #[error("this has no effect when the `refuse` below is reached")]
    RolledBack,
    #[error("this pattern takes over from the library's `{0}`")]
    ShadowedPattern(String),
    #[error("no words tell `{0}` from `{1}`")]
    SameWords(String, String),
    #[error("no rule is about the verb `{0}`")]
    UnusedVerb(String),
    #[error("this does nothing, because `{0}` is not {1}")]
    IdleKey(String, &'static str),
    #[error("{0}")]
    Encoding(EncodingDoubt),
}

/// Why a file's text may not be what its author wrote.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum EncodingDoubt {
    #[error("this file is not UTF-8, so it was read as Windows-1252")]
    Windows1252,
    #[error("this file is marked as {0}, but some of it is not")]
    Malformed(&'static str),
}

impl Warning {
    /// Lets `advent solve` pass a world that can be made unwinnable.
    pub const DEAD_ENDS: &str = "dead_ends";

    /// All that a world's `allow` can name.
    pub const NAMES: [&str; 13] = [
        "no_way_in",
        "one_way",
        "unused_thing",
        "unread_var",
        "unset_var",
        "hidden_rule",
        "rolled_back",
        "shadowed_pattern",
        "same_words",
        "unused_verb",
        "idle_key",
        "encoding",
        Warning::DEAD_ENDS,
    ];

    /// The name by which `allow` names it, which is one of [`Warning::NAMES`].
    pub fn name(&self) -> &'static str {
        match self {
            Warning::NoWayIn(_) => "no_way_in",
            Warning::OneWay { .. } => "one_way",
            Warning::UnusedThing(_) => "unused_thing",
            Warning::UnreadVar(_) => "unread_var",
            Warning::UnsetVar(_) => "unset_var",
            Warning::HiddenRule => "hidden_rule",
            Warning::RolledBack => "rolled_back",
            Warning::ShadowedPattern(_) => "shadowed_pattern",
            Warning::SameWords(..) => "same_words",
            Warning::UnusedVerb(_) => "unused_verb",
            Warning::IdleKey(..) => "idle_key",
            Warning::Encoding(_) => "encoding",
        }
    }

    /// The id by which `allow` can pick out this one warning.
    pub fn subject(&self) -> Option<&str> {
        match self {
            Warning::HiddenRule | Warning::RolledBack | Warning::Encoding(_) => None,
            Warning::OneWay { from: id, .. }
            | Warning::NoWayIn(id)
            | Warning::UnusedThing(id)
            | Warning::UnreadVar(id)
            | Warning::UnsetVar(id)
            | Warning::ShadowedPattern(id)
            | Warning::SameWords(id, _)
            | Warning::IdleKey(id, _)
            | Warning::UnusedVerb(id) => Some(id),
        }
    }
}
