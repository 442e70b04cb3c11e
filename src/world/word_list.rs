//! The lists in `[words]` that help the parser to make out a line that it could not read as it stood.

/// A word can be in any number of these lists, and in one of the parser's own as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordList {
    My,
    His,
    Its,
    Their,
    Lit,
    Unlit,
    Open,
    Closed,
    Locked,
    Unlocked,
    Worn,
    Held,
    Empty,
    /// Any lamp.
    Light,
    Floor,
    /// Something that one goes along or through.
    Way,
    Particle,
    Adverb,
    Preposition,
    With,
    /// A way that hangs on how the player is facing.
    Relative,
    /// What a player says who does not know what to do.
    Lost,
    QuestionWord,
    Quitting,
    WhoAmI,
    Help,
    Hint,
    ScriptOn,
    ScriptOff,
}

impl WordList {
    pub const NAMED: [(&str, WordList); 29] = [
        ("my", WordList::My),
        ("his", WordList::His),
        ("its", WordList::Its),
        ("their", WordList::Their),
        ("lit", WordList::Lit),
        ("unlit", WordList::Unlit),
        ("open", WordList::Open),
        ("closed", WordList::Closed),
        ("locked", WordList::Locked),
        ("unlocked", WordList::Unlocked),
        ("worn", WordList::Worn),
        ("held", WordList::Held),
        ("empty", WordList::Empty),
        ("light", WordList::Light),
        ("floor", WordList::Floor),
        ("ways", WordList::Way),
        ("particles", WordList::Particle),
        ("adverbs", WordList::Adverb),
        ("prepositions", WordList::Preposition),
        ("with", WordList::With),
        ("relative_ways", WordList::Relative),
        ("lost", WordList::Lost),
        ("question_words", WordList::QuestionWord),
        ("quitting", WordList::Quitting),
        ("who_am_i", WordList::WhoAmI),
        ("help", WordList::Help),
        ("hint", WordList::Hint),
        ("script_on", WordList::ScriptOn),
        ("script_off", WordList::ScriptOff),
    ];
}
