//! A reply and the game after it, as one line of `--json`.

use serde::{Serialize, Serializer};

use crate::{Ending, Outcome, Reply, View};

#[derive(Serialize)]
pub struct JsonLine<'g> {
    text: String,
    outcome: Outcome,
    room: String,
    #[serde(serialize_with = "inventory")]
    inventory: View<'g>,
    health: Option<i64>,
    score: i64,
    max_score: i64,
    turns: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    day: Option<i64>,
    #[serde(serialize_with = "vars")]
    vars: View<'g>,
    ended: Option<Ending>,
    ending_id: Option<&'g str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    commands: Option<Vec<String>>,
}

impl<'g> JsonLine<'g> {
    pub fn new(reply: &Reply, view: View<'g>, with_commands: bool) -> Self {
        let clock = view.clock();
        JsonLine {
            text: reply.text(),
            outcome: reply.outcome(),
            room: view.room(),
            inventory: view,
            health: view.health().map(|health| health.now),
            score: view.score(),
            max_score: view.max_score(),
            turns: view.turns(),
            time: clock.as_ref().map(|clock| clock.minute),
            day: clock.map(|clock| clock.day),
            vars: view,
            ended: view.ending(),
            ending_id: view.ending_id(),
            commands: with_commands.then(|| view.commands()),
        }
    }
}

fn inventory<S: Serializer>(view: &View, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(view.inventory())
}

fn vars<S: Serializer>(view: &View, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(view.vars())
}
