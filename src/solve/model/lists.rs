//! Models lists, such as `take cup and jug`, which do several actions before any time passes.
//!
//! Each verb that can make such a list gets a phase. One transition opens the list, a copy of each of the verb's
//! transitions stays in the phase, and the list closes into the passing of time. That allows more than the parser does,
//! such as naming a thing twice, so these transitions are never relied on to win.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Action, Noun, Slot};
use crate::solve::explore::{Change, Domains, End, Exploration, PlayerMove, Run, Step};
use crate::world::{Access, Id, VerbId, World};

/// The lists that could do what no series of single commands does.
#[derive(Default)]
pub struct Lists {
    /// What the actions of one list have in common.
    shapes: FxHashSet<Action>,
    /// The index of each verb among those that have a list.
    pub verbs: BTreeMap<VerbId, usize>,
    /// The takings that a rule can turn to another end. A verb that takes its noun first then does that, and no more.
    diverted_takings: FxHashSet<Action>,
    /// The verbs that take their noun first.
    taking_first: FxHashSet<VerbId>,
}

impl Lists {
    pub fn of(exploration: &Exploration, world: &World) -> Lists {
        let Exploration {
            steps,
            domains,
            counts_turns,
            ..
        } = exploration;
        let mut nouns: FxHashMap<Action, FxHashSet<(Id, Id)>> = FxHashMap::default();
        let mut asking = FxHashSet::default();
        let mut lists = Lists::default();
        for (step, runs) in steps {
            let (Step::PlayerMove(PlayerMove::Act(action))
            | Step::ListItem(PlayerMove::Act(action))) = step
            else {
                continue;
            };
            if listed(action).id != Id::NOWHERE && runs.iter().any(|run| has_effect(run, domains)) {
                nouns
                    .entry(shape(action))
                    .or_default()
                    .insert((listed(action).id, listed(action).pile));
            }
            let is_diverted =
                |run: &Run| has_effect(run, domains) && !picks_up(run, action.nouns[0].id);
            if action.verb == Some(world.grammar.jobs.take) && runs.iter().any(is_diverted) {
                lists.diverted_takings.insert(action.clone());
            }
            if action.access[0] == Access::Held && world.settings.implicit_actions {
                lists.taking_first.extend(action.verb);
            }
            if runs
                .iter()
                .flat_map(|run| &run.changes)
                .any(|change| change.0 == Slot::Question && writes(change))
            {
                asking.insert(shape(action));
            }
        }
        for (shape, nouns) in nouns {
            let takes_first = shape
                .verb
                .is_some_and(|verb| lists.taking_first.contains(&verb));
            let has_several = nouns.len() > 1 || takes_first && !lists.diverted_takings.is_empty();
            // Between single commands only time can pass, or a question get in the way.
            if has_several && (*counts_turns || asking.contains(&shape)) {
                lists.verbs.extend(shape.verb.map(|verb| (verb, 0)));
                lists.shapes.insert(shape);
            }
        }
        for (index, own) in lists.verbs.values_mut().enumerate() {
            *own = index;
        }
        lists
    }

    /// The indices among [`Lists::verbs`] of the verbs whose lists `player_move` can be in.
    pub fn indices_of(&self, player_move: &PlayerMove) -> Vec<usize> {
        let PlayerMove::Act(action) = player_move else {
            return Vec::new();
        };
        let is_listed = listed(action).id != Id::NOWHERE && self.shapes.contains(&shape(action));
        let is_diverted = self.diverted_takings.contains(action);
        let can_be_in = |verb: &VerbId| {
            is_listed && action.verb == Some(*verb)
                || is_diverted && self.taking_first.contains(verb)
        };
        let verbs = self.verbs.iter().filter(|(verb, _)| can_be_in(verb));
        verbs.map(|(_, &index)| index).collect()
    }
}

/// Whether `run` leaves the player with `thing`, or with more of it.
fn picks_up(run: &Run, thing: Id) -> bool {
    run.changes.iter().any(|(slot, pairs)| match *slot {
        Slot::Holder(own) => own == thing && pairs.iter().all(|&(_, to)| to == Id::PLAYER.number()),
        Slot::Count(own, Id::PLAYER) => own == thing && pairs.iter().any(|(from, to)| to > from),
        _ => false,
    })
}

/// The noun that a list can have several of. In an order that is obeyed, it is that of the deed.
fn listed(action: &Action) -> Noun {
    match (&action.order, action.ordered_deed()) {
        (None, _) => action.nouns[0],
        (_, deed) => deed.map_or(Noun::NONE, |deed| deed.nouns[0]),
    }
}

fn shape(action: &Action) -> Action {
    let deed = action.ordered_deed().unwrap_or(action);
    Action {
        verb: action.verb,
        nouns: [Noun::NONE, deed.nouns[1]],
        access: Default::default(),
        ..deed.clone()
    }
}

fn writes((_, pairs): &Change) -> bool {
    pairs.iter().any(|(before, after)| before != after)
}

fn has_effect(run: &Run, domains: &Domains) -> bool {
    match run.end {
        End::Refused => false,
        End::Done => run.changes.iter().any(|change| {
            change.0 != Slot::Turns && domains.is_observed(change.0) && writes(change)
        }),
        End::Ended(_) | End::Fault(_) | End::Imprecise(_) => true,
    }
}

/// `run` as it goes inside a list, where a question that an earlier action asked is no hindrance. Unless it
/// `ends_turn`, the turn is not counted yet.
pub fn inside_a_list(run: &Run, ends_turn: bool, questions: usize) -> Run {
    let mut run = run.clone();
    for (slot, pairs) in &mut run.changes {
        if *slot == Slot::Question {
            let asked = pairs
                .first()
                .map(|&(_, after)| after)
                .filter(|&after| after != 0);
            *pairs = (0..=questions as i64)
                .map(|open| (open, asked.unwrap_or(open)))
                .collect();
        } else if *slot == Slot::Turns && !ends_turn {
            for (before, after) in pairs {
                *after = *before;
            }
        }
    }
    run
}
