//! The answers and topics that the game has put to the player.

use super::offers::Offer;
use crate::engine::{Engine, Flow};
use crate::game::{Game, Reply};
use crate::world::words::FunctionWord;
use crate::world::{Stock, Topic};

/// The answers to the open question, or else the topics that the reply has just listed.
pub fn choices(game: &mut Game, reply: &Reply) -> Vec<Offer> {
    let (question, partner) = (game.question(), game.partner());
    super::aside::aside(game, |parser| {
        let engine = &mut *parser.engine;
        if let Some(question) = question.and_then(|question| engine.world.questions.get(question)) {
            let listed = numbered(engine, &question.choices)?;
            return Ok(if listed.is_empty() {
                yes_and_no(engine, &question.choices)
            } else {
                listed
            });
        }
        match partner {
            Some(npc)
                if reply
                    .text()
                    .contains(&engine.stock(Stock::Topics, &[npc.into()])?) =>
            {
                numbered(engine, engine.topics(npc))
            }
            _ => Ok(Vec::new()),
        }
    })
}

fn numbered(engine: &mut Engine, topics: &[Topic]) -> Flow<Vec<Offer>> {
    let labels = engine
        .listed(topics)?
        .into_iter()
        .filter_map(|index| topics[index].label.as_ref());
    (1_usize..)
        .zip(labels)
        .map(|(number, label)| Ok(Offer::play(engine.prose(label)?, number.to_string())))
        .collect()
}

/// An answer without a label is a secret, but for a plain yes or no.
fn yes_and_no(engine: &Engine, choices: &[Topic]) -> Vec<Offer> {
    let is_plain = |word: &&str| {
        engine
            .world
            .words
            .meaning(word)
            .is_some_and(FunctionWord::is_yes_or_no)
    };
    let words = choices
        .iter()
        .filter_map(|choice| choice.words.iter().map(|word| &**word).find(is_plain));
    words
        .map(|word| Offer::play(word.into(), word.into()))
        .collect()
}
