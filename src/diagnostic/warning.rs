//! What is probably a mistake, though the world loads.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub enum Warning {
    #[error("there is no way into `{0}`")]
    NoWayIn(String),
    #[error("`{to}` has no exit back to `{from}`")]
    OneWay { from: String, to: String },
    #[error("no exit leads through `{0}`")]
    IdleDoor(String),
    #[error("no exit leads from `{from}` to `{to}`, so `{npc}` will jump there")]
    BrokenRoute {
        npc: String,
        from: String,
        to: String,
    },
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
    #[error("`{0}` hides {1} of that name")]
    HiddenBuiltin(String, &'static str),
    #[error("the prop `{0}` is never read")]
    UnreadProp(String),
    #[error("`{0}` is counted, so {1} them all")]
    SharedState(String, &'static str),
    #[error("if this is refused, so is whatever the player typed")]
    TryInEvent,
    #[error("`{later}` has the same pattern as `{earlier}`")]
    SamePattern { later: String, earlier: String },
    #[error("`{0}` is locked, and nothing unlocks it")]
    NoKey(String),
    #[error("this refuses only the player, and `{npc}` obeys an order to `{verb}`")]
    OrderGetsRound { npc: String, verb: String },
    #[error("the scene `{0}` never begins")]
    UnusedScene(String),
    #[error("the subject `{0}` is never learnt")]
    UnknownSubject(String),
    #[error("the player will see `{0}…{1}` as it is written")]
    Markup(&'static str, &'static str),
    #[error("{0}")]
    Encoding(EncodingDoubt),
    #[error("this `{key}` is hard to read: its contrast with the paper is {ratio} to 1")]
    LowContrast { key: &'static str, ratio: String },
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
    /// Lets it pass one in which the player can only run out of time.
    pub const DEADLINE: &str = "deadline";

    /// All that a world's `allow` can name.
    pub const NAMES: [&str; 27] = [
        "no_way_in",
        "one_way",
        "idle_door",
        "broken_route",
        "unused_thing",
        "unread_var",
        "unset_var",
        "hidden_rule",
        "rolled_back",
        "shadowed_pattern",
        "same_words",
        "unused_verb",
        "idle_key",
        "hidden_builtin",
        "unread_prop",
        "shared_state",
        "try_in_event",
        "same_pattern",
        "no_key",
        "order_gets_round",
        "unused_scene",
        "unknown_subject",
        "markup",
        "encoding",
        "low_contrast",
        Warning::DEAD_ENDS,
        Warning::DEADLINE,
    ];

    /// The name by which `allow` names it, which is one of [`Warning::NAMES`].
    pub fn name(&self) -> &'static str {
        match self {
            Warning::NoWayIn(_) => "no_way_in",
            Warning::OneWay { .. } => "one_way",
            Warning::IdleDoor(_) => "idle_door",
            Warning::BrokenRoute { .. } => "broken_route",
            Warning::UnusedThing(_) => "unused_thing",
            Warning::UnreadVar(_) => "unread_var",
            Warning::UnsetVar(_) => "unset_var",
            Warning::HiddenRule => "hidden_rule",
            Warning::RolledBack => "rolled_back",
            Warning::ShadowedPattern(_) => "shadowed_pattern",
            Warning::SameWords(..) => "same_words",
            Warning::UnusedVerb(_) => "unused_verb",
            Warning::IdleKey(..) => "idle_key",
            Warning::HiddenBuiltin(..) => "hidden_builtin",
            Warning::UnreadProp(_) => "unread_prop",
            Warning::SharedState(..) => "shared_state",
            Warning::TryInEvent => "try_in_event",
            Warning::SamePattern { .. } => "same_pattern",
            Warning::NoKey(_) => "no_key",
            Warning::OrderGetsRound { .. } => "order_gets_round",
            Warning::UnusedScene(_) => "unused_scene",
            Warning::UnknownSubject(_) => "unknown_subject",
            Warning::Markup(..) => "markup",
            Warning::Encoding(_) => "encoding",
            Warning::LowContrast { .. } => "low_contrast",
        }
    }

    /// The id by which `allow` can pick out this one warning.
    #[cfg(feature = "tools")]
    pub fn subject(&self) -> Option<&str> {
        match self {
            Warning::HiddenRule
            | Warning::RolledBack
            | Warning::TryInEvent
            | Warning::Markup(..)
            | Warning::LowContrast { .. }
            | Warning::Encoding(_) => None,
            Warning::OneWay { from: id, .. }
            | Warning::NoWayIn(id)
            | Warning::IdleDoor(id)
            | Warning::BrokenRoute { npc: id, .. }
            | Warning::UnusedThing(id)
            | Warning::UnreadVar(id)
            | Warning::UnsetVar(id)
            | Warning::ShadowedPattern(id)
            | Warning::SameWords(id, _)
            | Warning::IdleKey(id, _)
            | Warning::HiddenBuiltin(id, _)
            | Warning::UnreadProp(id)
            | Warning::SharedState(id, _)
            | Warning::SamePattern { later: id, .. }
            | Warning::OrderGetsRound { npc: id, .. }
            | Warning::UnusedScene(id)
            | Warning::UnknownSubject(id)
            | Warning::NoKey(id)
            | Warning::UnusedVerb(id) => Some(id),
        }
    }
}
