//! Reads who acts: a rule's `by`, and the name in `try tibbs, take key`.

use super::checker::Checker;
use super::resolve::{self, Sort};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Problem, Span};
use crate::source::{Located, Text, Texts};
use crate::world::words::lower;
use crate::world::{Actors, Id, Target};

pub fn by(written: &Option<Located<Texts>>, checker: &mut Checker) -> Actors {
    let Some(names) = written else {
        return Actors::PLAYER;
    };
    if names.is_empty() {
        checker
            .report
            .add(Problem::missing("`by`", "someone who acts").at(names.span));
    }
    let mut actors = Actors {
        is_stated: true,
        player: false,
        ..Actors::PLAYER
    };
    for name in names.iter() {
        let is_own = !checker.in_library && checker.world.symbols.contains_key(&*lower(name));
        match &*lower(name) {
            "*" => (actors.player, actors.any_npc) = (true, true),
            "player" => actors.player = true,
            "npcs" if !is_own => actors.any_npc = true,
            _ => actors.npcs.extend(npc_or_kind(name, checker)),
        }
    }
    actors
}

fn npc_or_kind(name: &Text, checker: &mut Checker) -> Option<Target> {
    let world = checker.world;
    let Some(kind) = resolve::kind(name, world) else {
        let id = checker.entity(name, Sort::Any)?;
        return check_can_act(id, name.span, checker).map(|()| Target::Thing(id));
    };
    #[cfg(feature = "tools")]
    checker.report.mention(NameKind::Id, name, name.span);
    let members = &world.kinds[kind].members;
    if !members.is_empty() && !members.iter().any(|&id| world.can_act(id)) {
        return checker.fail(Problem::CannotAct(name.value.clone()).at(name.span));
    }
    Some(Target::Kind(kind))
}

pub fn check_can_act(id: Id, span: Span, checker: &mut Checker) -> Option<()> {
    if checker.world.can_act(id) {
        return Some(());
    }
    checker.fail(Problem::CannotAct(checker.world.label(id)).at(span))
}
