//! Plays a transcript's inputs again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::{Coverage, Transcript};
use crate::diagnostic::Diagnostic;
use crate::game::{Game, Reply, SaveStore, World};

pub struct Replay {
    /// The same inputs, with what the game says now.
    pub actual: Transcript,
    /// Each fault, with the line of the transcript that led to it.
    pub faults: Vec<(usize, Diagnostic)>,
}

pub fn replay(world: &World, expected: &Transcript, coverage: &mut Coverage) -> Replay {
    let mut game = Game::unopened(world);
    game.record.trace = Some(Vec::new());
    let saves = Arc::new(InMemory::default());
    game.keep_saves_on(saves.clone(), None);
    let (mut exchanges, mut faults) = (Vec::new(), Vec::new());
    for exchange in &expected.exchanges {
        for (name, json) in exchange.provided_saves() {
            saves.put(name, json).ok();
        }
        game.pass_time(exchange.wait);
        let reply = match &exchange.input {
            None => Some(game.start(expected.seed)),
            Some(key) if !game.world.keys.is_empty() && !game.is_asking() => game.press(key),
            Some(line) => Some(game.step(line)),
        };
        exchanges.push(exchange.answered(&reply.as_ref().map(Reply::text).unwrap_or_default()));
        faults.extend(
            reply
                .and_then(|reply| reply.fault)
                .map(|fault| (exchange.line, *fault)),
        );
        game.record
            .trace
            .iter_mut()
            .flat_map(|traces| traces.drain(..))
            .for_each(|trace| coverage.note(trace, &world.compiled));
    }
    Replay {
        actual: Transcript {
            seed: expected.seed,
            exchanges,
        },
        faults,
    }
}

/// Saves that last for one replay, so that a transcript touches no file.
#[derive(Default)]
struct InMemory(Mutex<BTreeMap<String, String>>);

impl InMemory {
    fn with<T>(&self, task: impl FnOnce(&mut BTreeMap<String, String>) -> T) -> Result<T, String> {
        self.0
            .lock()
            .map(|mut saves| task(&mut saves))
            .map_err(|error| error.to_string())
    }
}

impl SaveStore for InMemory {
    fn put(&self, name: &str, json: &str) -> Result<(), String> {
        self.with(|saves| drop(saves.insert(name.into(), json.into())))
    }

    fn get(&self, name: &str) -> Result<Option<String>, String> {
        self.with(|saves| saves.get(name).cloned())
    }

    fn names(&self) -> Result<Vec<String>, String> {
        self.with(|saves| saves.keys().cloned().collect())
    }

    fn remove(&self, name: &str) {
        self.with(|saves| saves.remove(name)).ok();
    }
}
