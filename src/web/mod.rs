//! The engine as a web page sees it: a request in JSON, and an answer in JSON.
//!
//! `web/page/types.d.ts` declares the same shapes for the page's scripts.

mod aside;
mod chart;
mod choices;
mod keypad;
mod noticed;
mod offers;
mod pieces;
mod scene;
mod shelf;
mod sitting;
mod wording;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use noticed::Noticed;
use sitting::Sitting;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Compiles a world from the names and texts of its files, the main one first.
    Load {
        files: Vec<(String, String)>,
    },
    /// Tells what the browser's storage has under a save's name.
    Shelve {
        name: String,
        save: Option<String>,
    },
    /// The seed is in decimal, because JavaScript would round it as a number.
    Start {
        seed: String,
    },
    /// A line, after `wait` milliseconds.
    Play {
        input: String,
        wait: u64,
    },
    /// A key's name, after `wait` milliseconds.
    Press {
        input: String,
        wait: u64,
    },
    Undo {},
    Save {},
    /// Takes back what an earlier turn gave as `noticed`.
    Remind(Noticed),
    Restore {
        save: String,
    },
    /// What can be done with a thing of the scene, or with none; then, how an offer's pattern can be completed.
    Offer {
        thing: Option<usize>,
        pattern: Option<usize>,
    },
}

thread_local! {
    static SITTING: RefCell<Option<Sitting>> = const { RefCell::new(None) };
}

/// Answers one request of the page, such as `{"start": {"seed": "7"}}`, with `{"ok": ...}` or `{"error": "..."}`.
pub fn answer(request: &[u8]) -> String {
    let result = serde_json::from_slice(request)
        .map_err(|error| error.to_string())
        .and_then(|request| SITTING.with_borrow_mut(|sitting| obey(sitting, request)));
    result
        .map_or_else(
            |error| json!({ "error": error }),
            |value| json!({ "ok": value }),
        )
        .to_string()
}

fn obey(sitting: &mut Option<Sitting>, request: Request) -> Result<Value, String> {
    match (request, sitting) {
        (Request::Load { files }, sitting) => Ok(sitting.insert(Sitting::load(&files)?).cover()),
        (_, None) => Err("no world is loaded".into()),
        (Request::Shelve { name, save }, Some(sitting)) => {
            sitting.shelf.stock(name, save);
            Ok(Value::Null)
        }
        (Request::Start { seed }, Some(sitting)) => {
            Ok(sitting.start(seed.parse().map_err(|_| "that is no seed")?))
        }
        (Request::Restore { save }, Some(sitting)) => sitting.restore(&save),
        (Request::Remind(noticed), Some(sitting)) => {
            sitting.noticed = noticed;
            Ok(Value::Null)
        }
        (
            _,
            Some(Sitting {
                has_begun: false, ..
            }),
        ) => Err("no game has begun".into()),
        (Request::Play { input, wait }, Some(sitting)) => Ok(sitting.play(&input, wait)),
        (Request::Press { input, wait }, Some(sitting)) => Ok(sitting.press(&input, wait)),
        (Request::Undo {}, Some(sitting)) => Ok(sitting.undo()),
        (Request::Save {}, Some(sitting)) => Ok(sitting.game.save().into()),
        (Request::Offer { thing, pattern }, Some(sitting)) => Ok(json!(offers::list(
            &mut sitting.game,
            &sitting.noticed,
            thing,
            pattern
        ))),
    }
}
