//! Cuts what matters out of a game's save, without parsing it.
//!
//! Most lines lead to one of a few states. Comparing snapshots as text finds the repeats, so that only those few are parsed.

use advent::Game;
use serde_json::Value;

pub struct Snapshot {
    /// The state of the game's random generator.
    pub luck: String,
    /// A JSON object with the fields of the save that are about the story, and the `menu` of topics that was last listed.
    pub facts: String,
}

impl Snapshot {
    /// A save is indented JSON. `chance` comes before the story's fields, and `parser` and `edition` come after them.
    pub fn of(game: &Game) -> Snapshot {
        let save = game.save();
        let (_, rest) = save.split_once("\n  \"chance\": \"").unwrap();
        let (luck, rest) = rest.split_once('"').unwrap();
        let (rest, _) = rest.split_once(",\n  \"edition\":").unwrap();
        let (story, parser) = rest.split_once(",\n  \"parser\":").unwrap_or((rest, ""));
        let menu = match parser.split_once("\n    \"menu\": [") {
            Some((_, rest)) => rest.split_once("\n    ]").unwrap().0,
            None => "",
        };
        Snapshot {
            luck: luck.into(),
            facts: ["{\"menu\": [", menu, "]", story, "}"].concat(),
        }
    }

    pub fn parse(&self) -> Value {
        serde_json::from_str(&self.facts).unwrap()
    }
}
