//! Turns soft-locks into findings: one short path and one reason for each cause.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::budget::Attempt;
use super::model::{DeleteRelaxation, Goal, ModelState, PHASE, READY, ValueIndex};
use super::prove::{EMPTY, Node, Operation, Reachability};
use super::search::{Plan, Player, Target, find_dead_ends, play_to};
use super::solver::Solver;
use super::{SoftLock, blame, reasons};
use crate::engine::Slot;
use crate::world::Id;

/// The most findings, and the most states that are looked into for them.
const MOST_FINDINGS: usize = 12;
const MOST_SAMPLES: usize = 40;

impl Solver<'_> {
    /// Takes the stuck state that is most like the start, finds its cause, sets aside all with that cause, and so on.
    pub(super) fn explain_soft_locks(&mut self, reachability: &mut Reachability) -> Attempt<()> {
        let model = self.model;
        let mut left = reachability.stuck;
        let mut causes = FxHashSet::default();
        self.solution.soft_locks.clear();
        for _ in 0..MOST_SAMPLES {
            self.budget.check()?;
            let start = &model.starts[0];
            let sample = reachability
                .diagram
                .cheapest(left, |variable, value| (start[variable] != value).into());
            let Some(sample) = sample.filter(|_| self.solution.soft_locks.len() < MOST_FINDINGS)
            else {
                break;
            };
            let blamed = blame::by_reachability(model, reachability, &sample);
            let like_it = blamed.as_ref().map_or(left, |(variables, nearest)| {
                self.with_cause(reachability, left, variables, &sample, nearest)
            });
            let variables = blamed.map(|(variables, _)| variables).unwrap_or_default();
            if variables.is_empty()
                || variables
                    .iter()
                    .any(|&variable| !causes.contains(&blame::cause(model, variable)))
            {
                self.explain_one(reachability, like_it, &sample, &variables, &mut causes)?;
            }
            left = reachability
                .diagram
                .combine(Operation::Difference, left, like_it);
        }
        self.solution
            .soft_locks
            .sort_by_key(|lock| lock.path.commands.len());
        Ok(())
    }

    /// The states of `set` in which one of `variables` has a value that does not help.
    fn with_cause(
        &self,
        reachability: &mut Reachability,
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
                        reachability.winnable,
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

    /// Records a path into `set`, of which `sample` is one, if its cause is new.
    fn explain_one(
        &mut self,
        reachability: &Reachability,
        set: Node,
        sample: &[ValueIndex],
        blamed: &[usize],
        causes: &mut FxHashSet<Slot>,
    ) -> Attempt<()> {
        let model = self.model;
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
            is_met: &|state| reachability.diagram.contains(set, state),
            guide,
        };
        let Some((player, _)) = play_to(self.world, &mut self.planner, &target, None)? else {
            return Ok(());
        };
        let (player, states) = self.replay_until(&player, &|state| {
            reachability.diagram.contains(reachability.stuck, state)
        });
        let Some(state) = states.last() else {
            return Ok(());
        };
        let variables = blame::by_reachability(model, reachability, state)
            .map(|(variables, _)| variables)
            .unwrap_or_default();
        let wins = model.wins();
        let can_win = |state: &[ValueIndex]| {
            wins.contains(&state[PHASE])
                || reachability.diagram.contains(reachability.winnable, state)
        };
        self.record(player, &states, &variables, &can_win, causes);
        Ok(())
    }

    /// The same play as far as the first state that `is_stuck`, and the states on the way.
    fn replay_until(
        &self,
        whole: &Player,
        is_stuck: &dyn Fn(&[ValueIndex]) -> bool,
    ) -> (Player, Vec<ModelState>) {
        let mut player = Player::start(self.world, whole.path.seed);
        let mut states = Vec::from_iter(self.model.locate(player.game.state()));
        for command in &whole.path.commands {
            if states.last().is_some_and(|state| is_stuck(state)) {
                break;
            }
            player.input(command);
            states.extend(self.model.locate(player.game.state()));
        }
        (player, states)
    }

    /// Adds the soft-lock that `player` has reached by way of `states`, unless all its causes are known.
    fn record(
        &mut self,
        mut player: Player,
        states: &[ModelState],
        blamed: &[usize],
        can_win: &dyn Fn(&[ValueIndex]) -> bool,
        causes: &mut FxHashSet<Slot>,
    ) {
        let model = self.model;
        let Some(state) = states.last() else {
            return;
        };
        let own: Vec<Slot> = blamed
            .iter()
            .map(|&variable| blame::cause(model, variable))
            .chain(blamed.is_empty().then_some(Slot::Ending))
            .collect();
        if own.iter().all(|cause| causes.contains(cause)) {
            return;
        }
        causes.extend(own);
        // What was missing on the way in says more than where the player now is.
        let missing = match (states, blamed) {
            ([.., before, _], &[only]) if Some(only) == model.player_holder => {
                blame::by_last_step(model, before, state, can_win)
            }
            _ => None,
        };
        let blamed = missing.as_ref().map_or(blamed, std::slice::from_ref);
        causes.extend(missing.map(|variable| blame::cause(model, variable)));
        let reached = self.planner.relaxation.reach(std::slice::from_ref(state));
        let visitable = |room: Id| {
            model.player_holder.is_none_or(|variable| {
                let mut holders = model.variables[variable]
                    .values
                    .iter()
                    .zip(&reached[variable]);
                holders.any(|(&holder, &is_reached)| is_reached && holder == room.number())
            })
        };
        let reason = reasons::reason(model, &mut player.game, state, blamed, visitable);
        self.solution.soft_locks.push(SoftLock {
            path: player.path,
            reason,
        });
        self.solution.soft_lock_free = Some(false);
    }

    /// Looks for soft-locks without a reachability analysis, and says whether it found any.
    pub(super) fn search_for_soft_locks(&mut self) -> Attempt<bool> {
        let model = self.model;
        let start = &model.starts[0];
        let goal: Goal = vec![(PHASE, model.wins())];
        let to_win = Target {
            is_met: &|state| goal[0].1.contains(&state[PHASE]),
            guide: goal.clone(),
        };
        let Some(walkthrough) = self.planner.plan(start, &to_win)? else {
            return Ok(false);
        };
        let relaxation = RefCell::new(DeleteRelaxation::new(model));
        let can_win = |state: &[ValueIndex]| relaxation.borrow_mut().can_reach(state, &goal);
        let mut causes = FxHashSet::default();
        let mut plans = find_dead_ends(&mut self.planner, start, &walkthrough, MOST_SAMPLES)?;
        plans.sort_by_key(|plan| plan.steps.len());
        for plan in plans {
            if self.solution.soft_locks.len() < MOST_FINDINGS {
                self.explain_dead_end(plan, &can_win, &mut causes)?;
            }
        }
        Ok(!self.solution.soft_locks.is_empty())
    }

    /// Records a short path to the dead end at which `plan` ends, if its cause is new.
    fn explain_dead_end(
        &mut self,
        plan: Plan,
        can_win: &dyn Fn(&[ValueIndex]) -> bool,
        causes: &mut FxHashSet<Slot>,
    ) -> Attempt<()> {
        let model = self.model;
        let start = &model.starts[0];
        let mut states = vec![start];
        states.extend(plan.steps.iter().map(|(_, state)| state));
        let end = states[states.len() - 1].clone();
        let blamed = blame::by_relaxation(&mut self.planner, &end, &states)?;
        let is_known = |&variable: &usize| causes.contains(&blame::cause(model, variable));
        if !causes.is_empty() && blamed.iter().all(is_known) {
            return Ok(());
        }
        let is_dead_end = |state: &[ValueIndex]| state[PHASE] == READY && !can_win(state);
        // The cheap tests come first: most states differ from the end in the player's holder or in the cause.
        let telling: Vec<usize> = blamed.iter().copied().chain(model.player_holder).collect();
        let is_met = |state: &[ValueIndex]| {
            telling
                .iter()
                .all(|&variable| state[variable] == end[variable])
                && is_dead_end(state)
        };
        let target = Target {
            is_met: &is_met,
            guide: (0..end.len())
                .map(|variable| (variable, vec![end[variable]]))
                .collect(),
        };
        let first = (start.clone(), self.planner.shorten(start, plan, &target)?);
        if let Some((player, _)) = play_to(self.world, &mut self.planner, &target, Some(first))? {
            let (player, states) = self.replay_until(&player, &is_dead_end);
            self.record(player, &states, &blamed, can_win, causes);
        }
        Ok(())
    }
}
