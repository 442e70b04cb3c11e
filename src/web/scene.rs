//! What the page keeps in view between turns: the status, the exits, the things at hand and the open choices.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::aside::aside;
use super::noticed::Noticed;
use super::offers::{self, Offer};
use super::{chart, choices, pieces, wording};
use crate::command::Parser;
use crate::engine::{Action, Engine, Flow, Output, Slot, Window};
use crate::game::{Game, Reply};
use crate::world::words::phrase;
use crate::world::{Direction, Id, Quality};

/// Whether the world is played by single keys, and is past its opening questions.
pub fn wants_keys(game: &Game) -> bool {
    !game.world.keys.is_empty() && !game.is_asking()
}

pub fn scene(game: &mut Game, noticed: &Noticed, reply: &Reply) -> Value {
    let mut scene = json!({
        "wantsKeys": wants_keys(game),
        "ended": game.ending(),
        "choices": [], "exits": [], "things": [], "verbs": [], "nouns": [], "status": null, "chart": null, "board": null,
    });
    if game.is_asking() {
        return scene;
    }
    scene["status"] = status(game);
    if game.ending().is_none() {
        scene["choices"] = json!(choices::choices(game, reply));
    }
    if wants_keys(game) {
        scene["board"] = board(game, reply);
        return scene;
    }
    scene["verbs"] = game.vocabulary().0.into();
    scene["nouns"] = aside(game, |parser| nouns(parser.engine, noticed))
        .into_iter()
        .collect();
    scene["chart"] = aside(game, |parser| chart::chart(parser.engine));
    if game.ending().is_none() {
        scene["exits"] = json!(aside(game, exits));
        scene["things"] = aside(game, |parser| things(parser.engine, noticed)).into();
    }
    scene
}

fn status(game: &mut Game) -> Value {
    let world = game.world.clone();
    let (max_health, max_score) = (world.max_health(Id::PLAYER), world.settings.max_score);
    json!({
        "place": aside(game, |parser| parser.engine.heading()),
        "own": world.settings.status.is_some().then(|| game.status()),
        "health": (max_health > 0).then(|| [game.get(Slot::Health(Id::PLAYER)), max_health]),
        "score": (max_score > 0 || game.score() != 0).then(|| [game.score(), max_score]),
        "turns": game.get(Slot::Turns),
    })
}

/// The board that the reply shows, or else the player's.
fn board(game: &mut Game, reply: &Reply) -> Value {
    let shown = reply.output.iter().rev().find_map(|piece| match piece {
        Output::Board(view) => Some(pieces::board(view)),
        _ => None,
    });
    shown
        .or_else(|| game.board(Window::default()).as_ref().map(pieces::board))
        .into()
}

fn exits(parser: &mut Parser) -> Flow<Vec<Offer>> {
    let (world, here) = (parser.engine.world, parser.engine.here()?);
    let mut exits = Vec::new();
    for (direction, _) in parser.engine.known_exits(here)? {
        let action = Action {
            direction: Some(direction),
            ..parser.blank(world.grammar.jobs.go)
        };
        exits.push(Offer::play(
            world.words.direction_name(direction).into(),
            wording::command(parser, &action)?,
        ));
    }
    Ok(exits)
}

/// The words to complete after a verb: the directions, and the names of what can be clicked.
fn nouns(engine: &mut Engine, noticed: &Noticed) -> Flow<BTreeSet<String>> {
    let words = &engine.world.words;
    let mut nouns =
        BTreeSet::from(Direction::ALL.map(|direction| words.direction_name(direction).to_string()));
    for thing in noticed.things(engine)? {
        let name = phrase(&offers::name(engine, offers::one(thing))?);
        nouns.extend(
            name.split(' ')
                .filter(|word| !words.is_joint(word))
                .map(String::from),
        );
    }
    Ok(nouns)
}

fn things(engine: &mut Engine, noticed: &Noticed) -> Flow<Vec<Value>> {
    let mut things = Vec::new();
    for thing in noticed.things(engine)? {
        things.push(json!({
            "name": offers::name(engine, thing)?,
            "isCarried": engine.is_within(thing, Id::PLAYER)?,
            "isWorn": engine.is(thing.id, Quality::Worn),
        }));
    }
    Ok(things)
}
