//! What can be told of a save without restoring it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

#[cfg(feature = "cli")]
use crate::world::{World, words::lower};

#[derive(Deserialize)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Summary {
    pub format: u64,
    /// The id of the world that it was made in.
    pub game: String,
    #[serde(default)]
    pub turns: i64,
    ending: Option<IgnoredAny>,
    #[serde(default)]
    vars: BTreeMap<String, IgnoredAny>,
    #[serde(default)]
    entities: BTreeMap<String, IgnoredAny>,
}

impl Summary {
    /// There is none if `json` is not a save.
    pub fn of(json: &str) -> Option<Summary> {
        serde_json::from_str(json.trim_start_matches('\u{feff}')).ok()
    }

    /// Whether this version of advent reads its format.
    #[cfg(feature = "cli")]
    pub fn is_readable(&self) -> bool {
        self.format == super::format::FORMAT
    }

    /// Whether a turn has been taken, and no ending reached.
    pub fn is_in_progress(&self) -> bool {
        self.turns > 0 && self.ending.is_none()
    }

    /// The share of its rooms, things and vars that `world` has, from 0 to 1.
    #[cfg(feature = "cli")]
    pub fn share_known_to(&self, world: &World) -> f64 {
        let ids: Vec<&String> = self
            .entities
            .keys()
            .chain(self.vars.keys())
            .filter(|id| *id != "player")
            .collect();
        let is_known =
            |id: &str| world.find(id).is_some() || world.symbols.contains_key(&*lower(id));
        let known = ids.iter().filter(|id| is_known(id)).count();
        if ids.is_empty() {
            1.0
        } else {
            known as f64 / ids.len() as f64
        }
    }
}
