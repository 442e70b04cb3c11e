//! Turns soft-locks into findings: one short path and one reason for each cause.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::budget::Attempt;
use super::model::{Goal, PHASE, Point, READY, Relaxed, Value};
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
    pub(super) fn explain_soft_locks(&mut self, census: &mut Reachability) -> Attempt<()> {
        let model = self.model;
        let mut left = census.stuck;
        let mut causes = FxHashSet::default();
        self.solution.soft_locks.clear();
        for _ in 0..MOST_SAMPLES {
            self.budget.check()?;
            let start = &model.starts[0];
            let sample = census
                .diagram
                .cheapest(left, |variable, value| (start[variable] != value).into());
            let Some(sample) = sample.filter(|_| self.solution.soft_locks.len() < MOST_FINDINGS)
            else {
                break;
            };
            let blamed = blame::by_census(model, census, &sample);
            let like_it = blamed.as_ref().map_or(left, |(variables, nearest)| {
                self.with_cause(census, left, variables, &sample, nearest)
            });
            let variables = blamed.map(|(variables, _)| variables).unwrap_or_default();
            if variables.is_empty()
                || variables
                    .iter()
                    .any(|&variable| !causes.contains(&blame::cause(model, variable)))
            {
                self.explain_one(census, like_it, &sample, &variables, &mut causes)?;
            }
            left = census.diagram.combine(Operation::Difference, left, like_it);
        }
        self.solution
            .soft_locks
            .sort_by_key(|lock| lock.path.commands.len());
        Ok(())
    }

    /// The states of `set` in which one of `variables` has a value that does not help.
    fn with_cause(
        &self,
        census: &mut Reachability,
        set: Node,
        variables: &[usize],
        sample: &[Value],
        nearest: &Point,
    ) -> Node {
        let mut all = if variables.is_empty() { set } else { EMPTY };
        for &blamed in variables {
            let is_bad = |value: Value| {
                value == sample[blamed]
                    || !census.diagram.contains(
                        census.winnable,
                        &[&nearest[..blamed], &[value], &nearest[blamed + 1..]].concat(),
                    )
            };
            let bad: Vec<bool> = (0..self.model.size(blamed) as Value).map(is_bad).collect();
            let some = census.diagram.restrict(set, |variable, value| {
                variable != blamed || bad[usize::from(value)]
            });
            all = census.diagram.combine(Operation::Union, all, some);
        }
        all
    }

    /// Records a path into `set`, of which `sample` is one, if its cause is new.
    fn explain_one(
        &mut self,
        census: &Reachability,
        set: Node,
        sample: &[Value],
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
            is_met: &|point| census.diagram.contains(set, point),
            guide,
        };
        let Some((player, _)) = play_to(self.world, &mut self.planner, &target, None)? else {
            return Ok(());
        };
        let (player, points) = self.replay_until(&player, &|point| {
            census.diagram.contains(census.stuck, point)
        });
        let Some(point) = points.last() else {
            return Ok(());
        };
        let variables = blame::by_census(model, census, point)
            .map(|(variables, _)| variables)
            .unwrap_or_default();
        let wins = model.wins();
        let can_win = |point: &[Value]| {
            wins.contains(&point[PHASE]) || census.diagram.contains(census.winnable, point)
        };
        self.record(player, &points, &variables, &can_win, causes);
        Ok(())
    }

    /// The same play as far as the first state that `is_stuck`, and the points on the way.
    fn replay_until(
        &self,
        whole: &Player,
        is_stuck: &dyn Fn(&[Value]) -> bool,
    ) -> (Player, Vec<Point>) {
        let mut player = Player::start(self.world, whole.path.seed);
        let mut points = Vec::from_iter(self.model.locate(&player.game.state));
        for command in &whole.path.commands {
            if points.last().is_some_and(|point| is_stuck(point)) {
                break;
            }
            player.input(command);
            points.extend(self.model.locate(&player.game.state));
        }
        (player, points)
    }

    /// Adds the soft-lock that `player` has reached by way of `points`, unless all its causes are known.
    fn record(
        &mut self,
        mut player: Player,
        points: &[Point],
        blamed: &[usize],
        can_win: &dyn Fn(&[Value]) -> bool,
        causes: &mut FxHashSet<Slot>,
    ) {
        let model = self.model;
        let Some(point) = points.last() else {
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
        let missing = match (points, blamed) {
            ([.., before, _], &[only]) if Some(only) == model.place => {
                blame::by_last_step(model, before, point, can_win)
            }
            _ => None,
        };
        let blamed = missing.as_ref().map_or(blamed, std::slice::from_ref);
        causes.extend(missing.map(|variable| blame::cause(model, variable)));
        let reached = self.planner.relaxed.reach(std::slice::from_ref(point));
        let visitable = |room: Id| {
            model.place.is_none_or(|variable| {
                let mut holders = model.variables[variable]
                    .values
                    .iter()
                    .zip(&reached[variable]);
                holders.any(|(&holder, &is_reached)| is_reached && holder == room.number())
            })
        };
        let reason = reasons::reason(model, &mut player.game, point, blamed, visitable);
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
            is_met: &|point| goal[0].1.contains(&point[PHASE]),
            guide: goal.clone(),
        };
        let Some(walkthrough) = self.planner.plan(start, &to_win)? else {
            return Ok(false);
        };
        let relaxed = RefCell::new(Relaxed::new(model));
        let can_win = |point: &[Value]| relaxed.borrow_mut().can_reach(point, &goal);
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
        can_win: &dyn Fn(&[Value]) -> bool,
        causes: &mut FxHashSet<Slot>,
    ) -> Attempt<()> {
        let model = self.model;
        let start = &model.starts[0];
        let mut points = vec![start];
        points.extend(plan.steps.iter().map(|(_, point)| point));
        let end = points[points.len() - 1].clone();
        let blamed = blame::by_relaxation(&mut self.planner, &end, &points)?;
        let is_known = |&variable: &usize| causes.contains(&blame::cause(model, variable));
        if !causes.is_empty() && blamed.iter().all(is_known) {
            return Ok(());
        }
        let is_dead_end = |point: &[Value]| point[PHASE] == READY && !can_win(point);
        // The cheap tests come first: most points differ from the end in the player's holder or in the cause.
        let telling: Vec<usize> = blamed.iter().copied().chain(model.place).collect();
        let is_met = |point: &[Value]| {
            telling
                .iter()
                .all(|&variable| point[variable] == end[variable])
                && is_dead_end(point)
        };
        let target = Target {
            is_met: &is_met,
            guide: (0..end.len())
                .map(|variable| (variable, vec![end[variable]]))
                .collect(),
        };
        let first = (start.clone(), self.planner.shorten(start, plan, &target)?);
        if let Some((player, _)) = play_to(self.world, &mut self.planner, &target, Some(first))? {
            let (player, points) = self.replay_until(&player, &is_dead_end);
            self.record(player, &points, &blamed, can_win, causes);
        }
        Ok(())
    }
}
