//! Plans in the model: breadth first while that is cheap, which gives the shortest, and then by greedy search.

use super::greedy::greedy_search;
use super::tree::Tree;
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{DeleteRelaxation, Goal, Model, ModelState, ValueIndex};

/// The most states of a breadth-first search.
const MOST_STATES: usize = 30_000;

pub type Test<'a> = &'a dyn Fn(&[ValueIndex]) -> bool;

/// Where a plan should end.
pub struct Target<'a> {
    pub is_met: Test<'a>,
    /// What the greedy search makes for. It should be enough to meet the target. Without it, the search is only breadth first.
    pub guide: Option<Goal>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each move, and the state that it should lead to.
    pub steps: Vec<(usize, ModelState)>,
    pub is_shortest: bool,
}

pub struct Planner<'m> {
    pub model: &'m Model<'m>,
    /// The relaxation of the whole model, which tells what cannot be reached.
    pub relaxation: DeleteRelaxation<'m>,
    /// The relaxation without lists, which is quicker, and guides the search.
    pub heuristic: DeleteRelaxation<'m>,
    pub budget: &'m Budget<'m>,
    /// The first seed to try.
    pub seed: u64,
    /// The moves for which no line could be found when they were tried in the real game.
    pub banned: Vec<usize>,
    /// Whether the model lacks some commands that only save a turn.
    pub skips_shortcuts: bool,
}

impl<'m> Planner<'m> {
    pub fn new(
        model: &'m Model<'m>,
        seed: u64,
        skips_shortcuts: bool,
        budget: &'m Budget<'m>,
    ) -> Self {
        Planner {
            model,
            relaxation: DeleteRelaxation::new(model),
            heuristic: DeleteRelaxation::without_lists(model),
            budget,
            seed,
            banned: Vec::new(),
            skips_shortcuts,
        }
    }

    pub fn plan(&mut self, start: &[ValueIndex], target: &Target) -> Attempt<Option<Plan>> {
        if (target.is_met)(start) {
            return Ok(Some(Plan {
                steps: Vec::new(),
                is_shortest: true,
            }));
        }
        let mut tree = Tree::new(start);
        for index in 0.. {
            if index == tree.states.len() {
                return Ok(None);
            }
            if tree.states.len() > MOST_STATES {
                break;
            }
            self.budget.spend(4)?;
            if let Some(end) = tree
                .expand(index, self)?
                .find(|&new| (target.is_met)(&tree.states[new]))
            {
                return Ok(Some(tree.plan(
                    end,
                    self.banned.is_empty() && self.model.lists_every_successor(),
                )));
            }
        }
        let Some(guide) = &target.guide else {
            return Ok(None);
        };
        let staged = if self.model.world.settings.carry_limit.is_some() {
            self.by_subgoals(start, target.is_met, guide)?
        } else {
            None
        };
        let plan = if staged.is_some() {
            staged
        } else {
            greedy_search(self, start, target.is_met, guide)?
        };
        plan.map(|plan| self.shorten(start, plan, target))
            .transpose()
    }

    /// Does one thing at a time, such as opening the next door. A relaxed plan ignores the carrying limit, and
    /// so is a poor guide to the whole game.
    fn by_subgoals(
        &mut self,
        start: &[ValueIndex],
        is_done: Test,
        goal: &Goal,
    ) -> Attempt<Option<Plan>> {
        let mut whole = Plan::default();
        for _ in 0..2 * start.len() {
            let now = whole.steps.last().map_or(start, |(_, state)| state);
            let subgoal = self.heuristic.first_subgoal(now, goal);
            let is_met = |state: &[ValueIndex]| {
                is_done(state) || subgoal.is_some_and(|(variable, value)| state[variable] == value)
            };
            let guide = subgoal.map_or_else(
                || goal.clone(),
                |(variable, value)| vec![(variable, vec![value])],
            );
            let Some(part) = greedy_search(self, now, &is_met, &guide)? else {
                break;
            };
            whole.steps.extend(part.steps);
            if whole.steps.last().is_some_and(|(_, end)| is_done(end)) {
                return Ok(Some(whole));
            }
        }
        Ok(None)
    }

    /// Where `player_move` leads from `state`. If luck has a say, that is `expected` if it can be.
    fn step(
        &self,
        state: &[ValueIndex],
        player_move: usize,
        expected: &[ValueIndex],
    ) -> Option<ModelState> {
        let mut best: Option<(usize, ModelState)> = None;
        self.model
            .successors(state, |other| other == player_move, &mut |_, next| {
                let distance = next
                    .iter()
                    .zip(expected)
                    .filter(|(one, other)| one != other)
                    .count();
                if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                    best = Some((distance, next.into()));
                }
            });
        best.map(|(_, state)| state)
    }

    /// Plays those of `steps` that can be played, as far as the target if that is met.
    fn run(
        &self,
        start: &[ValueIndex],
        steps: &[(usize, ModelState)],
        is_met: &dyn Fn(&[ValueIndex]) -> bool,
    ) -> Attempt<Vec<(usize, ModelState)>> {
        let mut played: Vec<(usize, ModelState)> = Vec::new();
        for (player_move, expected) in steps {
            self.budget.spend(1)?;
            let now = played.last().map_or(start, |(_, state)| state);
            if is_met(now) {
                break;
            }
            played.extend(
                self.step(now, *player_move, expected)
                    .map(|next| (*player_move, next)),
            );
        }
        Ok(played)
    }

    /// Leaves out what the plan works without.
    fn shorten(&self, start: &[ValueIndex], mut plan: Plan, target: &Target) -> Attempt<Plan> {
        let mut index = 0;
        while index < plan.steps.len() {
            let (done, rest) = plan.steps.split_at(index);
            let from = done.last().map_or(start, |(_, state)| state);
            let mut shorter = None;
            for candidate in self.shortenings(from, rest) {
                let played = self.run(from, &candidate, target.is_met)?;
                if played.last().is_some_and(|(_, end)| (target.is_met)(end)) {
                    shorter = Some(played);
                }
            }
            if let Some(rest) = shorter {
                plan.steps.truncate(index);
                plan.steps.extend(rest);
            } else {
                index += 1;
            }
        }
        Ok(plan)
    }

    /// `steps` without two, all or one of the uses of their first move, and without a round trip that starts with it.
    fn shortenings(
        &self,
        from: &[ValueIndex],
        steps: &[(usize, ModelState)],
    ) -> Vec<Vec<(usize, ModelState)>> {
        let mut candidates = Vec::new();
        for most_dropped in [2, usize::MAX, 1] {
            let mut uses = 0;
            let mut kept = steps.to_vec();
            kept.retain(|(player_move, _)| {
                uses += usize::from(*player_move == steps[0].0);
                *player_move != steps[0].0 || uses > most_dropped
            });
            candidates.push(kept);
        }
        let is_back = |&index: &usize| {
            self.model
                .player_holder
                .is_none_or(|variable| steps[index].1[variable] == from[variable])
        };
        if !is_back(&0) {
            let returns = (0..steps.len()).filter(is_back).take(2);
            candidates.extend(returns.map(|last| steps[last + 1..].to_vec()));
        }
        candidates
    }
}
