//! Plays a transcript's inputs again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::exchange::{Exchange, Manner};
use super::{Coverage, Transcript};
use crate::diagnostic::Diagnostic;
use crate::engine::query::text;
use crate::game::view::InputMode;
use crate::game::{Game, Reply, SaveStore, StoreError, World};
use crate::world::Stock;

pub struct Replay {
    /// The same inputs, with what the game says now.
    pub actual: Transcript,
    /// The first fault, with the line of the transcript that led to it.
    pub first_fault: Option<(usize, Diagnostic)>,
    pub coverage: Coverage,
}

/// A transcript holds only text, so its win is known by the first line of the world's message for one.
pub fn shows_a_win(world: &World, transcript: &Transcript) -> bool {
    let message = Game::unopened(world)
        .inspector()
        .read(|query| text::stock(query, Stock::Won, &[]).map(String::from))
        .unwrap_or_default();
    let banner = message.lines().find(|line| !line.is_empty());
    let mut lines = transcript
        .exchanges
        .iter()
        .flat_map(|exchange| exchange.reply.lines());
    lines.any(|line| Some(line) == banner)
}

/// Plays the inputs of `expected` in a new game, with its seed, its waits and its saves.
pub fn replay(world: &World, expected: &Transcript) -> Replay {
    let mut game = Game::unopened(world);
    game.inspector().set_tracing(true);
    let saves = Arc::new(InMemory::default());
    game.keep_saves_in(saves.clone(), None);
    let mut exchanges = Vec::new();
    let mut first_fault = None;
    let mut coverage = Coverage::default();
    for exchange in &expected.exchanges {
        // What follows may be from a later visit, by which the player's saves have gone. It provides any that it needs.
        if matches!(exchange.manner, Manner::Save(_)) {
            saves.all().clear();
        }
        for (name, json) in exchange.provided_saves() {
            saves.all().insert(name.into(), json.into());
        }
        game.pass_time(exchange.wait);
        let played = play(&mut game, exchange, expected);
        let text = match &played {
            Ok(reply) => reply.as_ref().map(Reply::text).unwrap_or_default(),
            Err(reason) => reason.clone(),
        };
        exchanges.push(exchange.answered(&text));
        if let Some(fault) = played.ok().flatten().and_then(|reply| reply.fault) {
            first_fault.get_or_insert((exchange.line, *fault));
        }
        for trace in game.inspector().take_trace() {
            coverage.note(trace, &world.compiled);
        }
    }
    Replay {
        actual: Transcript {
            seed: expected.seed,
            exchanges,
        },
        first_fault,
        coverage,
    }
}

/// Gives the game one input of `transcript`. The error is the reason why a save did not open.
fn play(
    game: &mut Game,
    exchange: &Exchange,
    transcript: &Transcript,
) -> Result<Option<Reply>, String> {
    let Some(input) = &exchange.input else {
        // The game starts in any case, so that there is one to play if the save does not open.
        let opening = game.start(transcript.seed);
        return Ok((!transcript.starts_from_a_save()).then_some(opening));
    };
    Ok(match &exchange.manner {
        Manner::Usual if game.view().input_mode() == InputMode::Key => game.press(input),
        Manner::Usual | Manner::Line => Some(game.step(input)),
        Manner::UndoButton => Some(game.undo()),
        Manner::Save(json) => Some(game.open_save(json)?),
    })
}

/// Saves that last for one replay, so that a transcript touches no file.
#[derive(Default)]
struct InMemory(Mutex<BTreeMap<String, String>>);

impl InMemory {
    fn all(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SaveStore for InMemory {
    fn put(&self, name: &str, json: &str) -> Result<(), StoreError> {
        self.all().insert(name.into(), json.into());
        Ok(())
    }

    fn get(&self, name: &str) -> Result<Option<String>, StoreError> {
        Ok(self.all().get(name).cloned())
    }

    fn names(&self) -> Result<Vec<String>, StoreError> {
        Ok(self.all().keys().cloned().collect())
    }

    fn remove(&self, name: &str) {
        self.all().remove(name);
    }
}
