//! Reads `follow` as going the way that someone has just gone.

use super::{Parser, Token, noun_phrase};
use crate::engine::query::sight;
use crate::engine::{Noun, Nouns, Sense, Trail};
use crate::world::{Direction, Id};

/// The way that the person with this name has just gone. If only one has, the name can be left out.
pub fn way_taken(parser: &mut Parser, name: &[Token]) -> Option<Direction> {
    let query = &mut parser.query;
    let world = query.world;
    if !world.index.has_actors || query.viewer != Id::PLAYER {
        return None;
    }
    let mut gone = Nouns::new();
    for npc in world.ids().filter(|&id| world.can_act(id)).map(Noun::of) {
        if Trail::fresh(query, npc.id).is_some()
            && !sight::perceives(query, npc, Sense::Sight).ok()?
        {
            gone.push(npc);
        }
    }
    let npc = match (name, &gone[..]) {
        (_, []) => return None,
        ([], [only]) => *only,
        _ => parser
            .with_scope(gone, |parser| noun_phrase::read(parser, name))
            .ok()?
            .sole_candidate()?,
    };
    Trail::fresh(&mut parser.query, npc.id)
}
