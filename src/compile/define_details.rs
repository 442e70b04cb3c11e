//! Compiles the `details` of rooms and things.

use super::checker::{Checker, Owner};
use super::declare_details::Detail;
use super::define_rooms::Definition;
use super::define_things::note_bonds;
use crate::diagnostic::{Problem, limits};
use crate::world::words::phrase;
use crate::world::{Body, Id, Pronoun, Quality, Template, Thing, english};

pub fn detail(detail: Detail, checker: &mut Checker) -> Definition {
    let world = checker.world;
    if world.has(detail.owner, Quality::Counted) {
        checker
            .report
            .add(Problem::Conflict("counts", "details").at(detail.words.span));
    }
    let mut phrases = Vec::new();
    for name in detail.names() {
        let folded = phrase(name);
        note_bonds(name, &folded, checker);
        phrases.push(folded.into());
    }

    checker.owner = match world.board(detail.owner) {
        Some(_) => Owner::Cells(detail.owner),
        None => Owner::Entity(detail.owner),
    };
    let thing = Thing {
        phrases,
        pronoun: pronoun(detail.name()),
        places: places(detail, checker),
        max: limits::INTEGER,
        ..Thing::default()
    };
    Definition {
        name: Template::plain(detail.name()),
        description: Some(checker.text(detail.description)),
        body: Some(Body::Thing(Box::new(thing))),
        ..Definition::default()
    }
}

/// A detail has no key for its pronoun, so it is "them" if its name looks plural: "ducks" and "rows of leeks", but not
/// "moss", "cactus", "row of leeks" or "Charles".
fn pronoun(name: &str) -> Pronoun {
    let head = name.split_once(" of ").map_or(name, |(head, _)| head);
    let is_proper = name.starts_with(char::is_uppercase);
    if english::looks_plural(head) && !is_proper {
        Pronoun::Them
    } else {
        Pronoun::It
    }
}

/// Its owner, or the cells of its board or its tile.
fn places(detail: Detail, checker: &mut Checker) -> Vec<Id> {
    let Some(board) = checker.world.board(detail.owner) else {
        return vec![detail.owner];
    };
    if !checker.may_expand(board.size() as usize, detail.words.span) {
        return Vec::new();
    }
    let is_its = |offset: &u32| {
        let tile = board
            .layout
            .get(*offset as usize)
            .map(|&tile| tile as usize);
        detail.tile.is_none() || detail.tile == tile
    };
    (0..board.size())
        .filter(is_its)
        .map(|offset| Id(board.first.0 + offset))
        .collect()
}
