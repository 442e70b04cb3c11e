//! Models lists, such as `take cup and jug`, which do several actions before any time passes.
//!
//! Each verb that can make such a list gets a phase. One transition opens the list, a copy of each of the verb's
//! transitions stays in the phase, and the list closes into the passing of time. That allows more than the parser does,
//! such as naming a thing twice, so these transitions are never relied on to win.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Action, Noun, Slot};
use crate::solve::explore::{Change, Domains, End, Exploration, PlayerMove, Run, Step};
use crate::world::{Id, VerbId};

/// The lists that could do what no series of single commands does.
#[derive(Default)]
pub struct Lists {
    /// What the actions of one list have in common.
    shapes: FxHashSet<Action>,
    /// The index of each verb among those that have a list.
    pub verbs: BTreeMap<VerbId, usize>,
}

impl Lists {
    pub fn of(exploration: &Exploration) -> Lists {
        let Exploration {
            steps,
            domains,
            counts_turns,
            ..
        } = exploration;
        let mut nouns: FxHashMap<Action, FxHashSet<(Id, Id)>> = FxHashMap::default();
        let mut asking = FxHashSet::default();
        for (step, runs) in steps {
            let (Step::PlayerMove(PlayerMove::Act(action))
            | Step::ListItem(PlayerMove::Act(action))) = step
            else {
                continue;
            };
            if action.nouns[0].id != Id::NOWHERE && runs.iter().any(|run| has_effect(run, domains))
            {
                nouns
                    .entry(shape(action))
                    .or_default()
                    .insert((action.nouns[0].id, action.nouns[0].pile));
            }
            if runs
                .iter()
                .flat_map(|run| &run.changes)
                .any(|change| change.0 == Slot::Question && writes(change))
            {
                asking.insert(shape(action));
            }
        }
        let mut lists = Lists::default();
        for (shape, nouns) in nouns {
            // Between single commands only time can pass, or a question get in the way.
            if nouns.len() > 1 && (*counts_turns || asking.contains(&shape)) {
                lists.verbs.extend(shape.verb.map(|verb| (verb, 0)));
                lists.shapes.insert(shape);
            }
        }
        for (index, own) in lists.verbs.values_mut().enumerate() {
            *own = index;
        }
        lists
    }

    /// The index among [`Lists::verbs`] of the verb whose list `player_move` can be in.
    pub fn index_of(&self, player_move: &PlayerMove) -> Option<usize> {
        let PlayerMove::Act(action) = player_move else {
            return None;
        };
        let is_listed = action.nouns[0].id != Id::NOWHERE && self.shapes.contains(&shape(action));
        self.verbs.get(&action.verb?).copied().filter(|_| is_listed)
    }
}

fn shape(action: &Action) -> Action {
    Action {
        nouns: [Noun::NONE, action.nouns[1]],
        access: Default::default(),
        ..action.clone()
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
