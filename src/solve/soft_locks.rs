//! Turns the soft-locks of a reachability analysis into findings: one short path and one reason for each cause.

use super::blame;
use super::budget::Attempt;
use super::model::{Goal, ModelState, PHASE, ValueIndex};
use super::play::{Path, Player};
use super::prove::{Deadlines, EMPTY, Node, Operation, Reachability};
use super::prover::Prover;
use super::reasons::Stranding;
use super::search::{Target, play_to};
use crate::engine::Slot;
use crate::world::Id;

/// The most states that are looked into for findings.
const MOST_SAMPLES: usize = 40;

impl Prover<'_> {
    /// Takes the incurable state that is most like the start, finds its cause, sets aside all with that cause, and so on.
    /// The other soft-locks are one deadline.
    pub(super) fn explain_soft_locks(
        &mut self,
        reachability: &mut Reachability,
        deadlines: &Deadlines,
    ) -> Attempt<()> {
        let Deadlines {
            curable,
            incurable,
            late,
            ..
        } = *deadlines;
        let mut left = incurable;
        for _ in 0..MOST_SAMPLES {
            self.budget.check()?;
            let Some(sample) = self
                .sample(reachability, left)
                .filter(|_| !self.findings.is_full())
            else {
                break;
            };
            let blamed = blame::by_reachability(self, reachability, curable, &sample, None);
            let like_it = blamed.as_ref().map_or(left, |(variables, nearest)| {
                self.with_cause(reachability, curable, left, variables, &sample, nearest)
            });
            let variables = blamed.map(|(variables, _)| variables).unwrap_or_default();
            if self.findings.is_new_cause(&self.slots(&variables)) {
                self.explain(reachability, deadlines, like_it, &sample, &variables, false)?;
            }
            left = reachability
                .diagram
                .combine(Operation::Difference, left, like_it);
        }
        if let Some(sample) = self.sample(reachability, late) {
            self.explain(reachability, deadlines, late, &sample, &[], true)?;
        }
        Ok(())
    }

    /// The state of `set` that is most like the start.
    fn sample(&self, reachability: &Reachability, set: Node) -> Option<ModelState> {
        let start = &self.model.starts[0];
        reachability
            .diagram
            .cheapest(set, |variable, value| (start[variable] != value).into())
    }

    fn slots(&self, variables: &[usize]) -> Vec<Slot> {
        let slot = |&variable: &usize| self.model.variables[variable].slot;
        variables.iter().map(slot).collect()
    }

    /// The states of `set` in which one of `variables` has a value that does not help.
    fn with_cause(
        &self,
        reachability: &mut Reachability,
        curable: Node,
        set: Node,
        variables: &[usize],
        sample: &[ValueIndex],
        nearest: &ModelState,
    ) -> Node {
        let mut all = if variables.is_empty() { set } else { EMPTY };
        for &blamed in variables {
            let is_bad = |value: ValueIndex| {
                value == sample[blamed]
                    || !reachability.diagram.contains(
                        curable,
                        &[&nearest[..blamed], &[value], &nearest[blamed + 1..]].concat(),
                    )
            };
            let bad: Vec<bool> = (0..self.model.size(blamed) as ValueIndex)
                .map(is_bad)
                .collect();
            let some = reachability.diagram.restrict(set, |variable, value| {
                variable != blamed || bad[usize::from(value)]
            });
            all = reachability.diagram.combine(Operation::Union, all, some);
        }
        all
    }

    /// Records a path towards `set`, of which `sample` is one, as far as the command that loses the game.
    fn explain(
        &mut self,
        reachability: &Reachability,
        deadlines: &Deadlines,
        set: Node,
        sample: &[ValueIndex],
        blamed: &[usize],
        is_deadline: bool,
    ) -> Attempt<()> {
        let (model, diagram) = (self.model, &reachability.diagram);
        let matters = |&variable: &usize| {
            variable == PHASE
                || blamed.contains(&variable)
                || sample[variable] != model.starts[0][variable]
        };
        let guide: Goal = (0..sample.len())
            .filter(matters)
            .map(|variable| (variable, vec![sample[variable]]))
            .collect();
        let target = Target {
            is_met: &|state| diagram.contains(set, state),
            guide: Some(guide),
        };
        let Some(player) = play_to(self.world, &mut self.planner, &target)? else {
            return Ok(());
        };
        let (lost, hopeful) = if is_deadline {
            (set, reachability.winnable)
        } else {
            (deadlines.incurable, deadlines.curable)
        };
        let (path, states) =
            self.replay_until(&player.path, &|state| diagram.contains(lost, state));
        let Some((state, earlier)) = states.split_last() else {
            return Ok(());
        };
        let before = earlier.last().map(|before| &before[..]);
        let found = blame::by_reachability(self, reachability, hopeful, state, before);
        let mut blamed = found.map(|(variables, _)| variables).unwrap_or_default();
        // What was missing on the way in says more than where the player now is.
        if let (Some(before), &[only]) = (before, &blamed[..])
            && Some(only) == model.player_holder
        {
            let wins = model.wins();
            let can_win = |state: &[ValueIndex]| {
                wins.contains(&state[PHASE]) || diagram.contains(hopeful, state)
            };
            blamed = vec![blame::by_last_step(model, before, state, &can_win).unwrap_or(only)];
        }
        self.record(&path, state, &blamed, is_deadline);
        Ok(())
    }

    /// `whole` as far as the first state that `is_stuck`, and the states on the way.
    fn replay_until(
        &self,
        whole: &Path,
        is_stuck: &dyn Fn(&[ValueIndex]) -> bool,
    ) -> (Path, Vec<ModelState>) {
        let mut player = Player::before(self.world, whole);
        let mut states = Vec::from_iter(self.model.locate(player.game.state()));
        for command in &whole.commands {
            if states.last().is_some_and(|state| is_stuck(state)) {
                break;
            }
            player.input(command);
            states.extend(self.model.locate(player.game.state()));
        }
        (player.path, states)
    }

    fn record(&mut self, path: &Path, state: &ModelState, blamed: &[usize], is_deadline: bool) {
        let model = self.model;
        let reached = self.planner.relaxation.reach(std::slice::from_ref(state));
        let can_visit = |room: Id| {
            model.player_holder.is_none_or(|variable| {
                let mut holders = model.variables[variable]
                    .values
                    .iter()
                    .zip(&reached[variable]);
                holders.any(|(&holder, &is_reached)| is_reached && holder == room.number())
            })
        };
        let mut blamed = self.slots(blamed);
        if is_deadline {
            blamed.extend(model.variables[1..].iter().map(|variable| variable.slot));
        }
        self.findings.note_soft_lock(&Stranding {
            path,
            blamed: &blamed,
            is_deadline,
            can_visit: &can_visit,
        });
    }
}
