//! Checks each kind by itself. Its members compile only the keys that they inherit, and it may have none.

use super::checker::{Checker, Owner};
use super::declare_kinds::Kinds;
use super::resolve::Sort;
use super::{define_npcs, define_rooms, inherit};
use crate::source::{self, Kind};
use crate::world::{Id, Thing};

pub fn run(kinds: &Kinds, checker: &mut Checker) {
    checker.owner = Owner::AnyMember;
    for kind in &kinds.written {
        checker.without_findings(|checker| check(kind, checker));
    }
    checker.owner = Owner::None;
}

fn check(kind: &Kind, checker: &mut Checker) {
    let mut room = source::Room::default();
    inherit::room(&mut room, &[kind]);
    define_rooms::room("", &room, None, checker);

    let mut npc = source::Npc::default();
    inherit::npc(&mut npc, &[kind]);
    define_npcs::npc(Id::NOWHERE, &npc, &mut Thing::default(), checker);

    let thing = &kind.item.thing;
    let texts = [
        &thing.listed,
        &thing.initial,
        &thing.absent,
        &thing.plural,
        &kind.item.text,
    ];
    for text in texts
        .into_iter()
        .flatten()
        .chain(thing.details.iter().map(|(_, text)| text))
    {
        checker.text(text);
    }
    for id in kind.item.key.iter().chain(&thing.part_of) {
        checker.entity(id, Sort::Thing);
    }
    if let Some(holders) = &thing.holders {
        checker.entities(holders, Sort::Holder);
    }
}
