//! A reply and the state after it, as JSON.

use serde::ser::{Serialize, Serializer};

use super::{Ending, Game, Reply};
use crate::diagnostic::printable;
use crate::engine::{Outcome, Slot};
use crate::world::{Id, Quality, Type};

/// One line of `--json`.
#[derive(serde::Serialize)]
pub(crate) struct Snapshot<'g> {
    text: String,
    outcome: Outcome,
    room: String,
    inventory: Inventory<'g>,
    health: Option<i64>,
    score: i64,
    turns: i64,
    vars: Vars<'g>,
    ended: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    commands: Option<Vec<String>>,
}

struct Inventory<'g>(&'g Game);
struct Vars<'g>(&'g Game);

impl Serialize for Inventory<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, world) = (self.0, &*self.0.world);
        let count = |id: Id| {
            if world.has(id, Quality::Counted) {
                game.get(Slot::Count(id, Id::PLAYER))
            } else {
                1
            }
        };
        serializer.collect_map(
            game.state
                .contents(world, Id::PLAYER)
                .iter()
                .map(|&id| (&world.entity(id).id, count(id))),
        )
    }
}

impl Serialize for Vars<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            (0..)
                .zip(&self.0.world.vars)
                .map(|(index, var)| (&var.id, self.0.json_value(Slot::Var(index)))),
        )
    }
}

impl Game {
    pub(crate) fn json_value(&self, slot: Slot) -> serde_json::Value {
        match slot.kind(&self.world) {
            Some(Type::Boolean) => (self.get(slot) != 0).into(),
            Some(Type::Text) => printable(&self.state.text(&self.world, slot)).into(),
            Some(Type::Thing) => self.world.label(Id::from_number(self.get(slot))).into(),
            _ => self.get(slot).into(),
        }
    }

    pub(crate) fn snapshot(&mut self, reply: &Reply, with_commands: bool) -> Snapshot<'_> {
        let commands = with_commands.then(|| self.commands());
        Snapshot {
            text: reply.text(),
            outcome: reply.outcome(),
            room: self.room(),
            inventory: Inventory(self),
            health: (self.world.max_health(Id::PLAYER) > 0)
                .then(|| self.get(Slot::Health(Id::PLAYER))),
            score: self.score(),
            turns: self.get(Slot::Turns),
            vars: Vars(self),
            ended: self.ending(),
            commands,
        }
    }
}
