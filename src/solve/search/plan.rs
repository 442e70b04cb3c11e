//! Plans in the model: breadth first while that is cheap, which gives the shortest; then guided by the relaxed game.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Goal, Model, PHASE, Point, READY, Relaxed, Value};

/// The most states of a breadth-first search, and the most that a guided one weighs.
const BREADTH: usize = 30_000;
const GUIDED: usize = 60_000;
/// How many turns in a row the useful deeds get after progress, and how many steps a dull state is put back by.
const BOOST: usize = 100;
const DELAY: usize = 20;

/// Where a plan should end.
pub struct Target<'a> {
    pub is_met: &'a dyn Fn(&[Value]) -> bool,
    /// What the guided search makes for. It should be enough to meet the target.
    pub guide: Goal,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Each deed, and the point that it should lead to.
    pub steps: Vec<(usize, Point)>,
    pub is_shortest: bool,
}

pub struct Planner<'m> {
    pub model: &'m Model<'m>,
    /// The relaxation of the whole model, which tells what cannot be reached.
    pub relaxed: Relaxed<'m>,
    /// The relaxation without lists, which is quicker, and guides the search.
    heuristic: Relaxed<'m>,
    pub budget: &'m Budget<'m>,
    /// The first seed to try.
    pub seed: u64,
    /// Deeds that the parser would not give when they were tried.
    pub banned: Vec<usize>,
}

/// The points met so far, each with the one that it was reached from and the deed.
struct Tree {
    points: IndexSet<Point, FxBuildHasher>,
    parents: Vec<(usize, usize)>,
}

impl Tree {
    fn new(root: &[Value]) -> Self {
        Tree {
            points: IndexSet::from_iter([root.into()]),
            parents: vec![(0, 0)],
        }
    }

    /// Adds what follows from point `index`, and gives the places of those that are new.
    fn grow(&mut self, index: usize, planner: &Planner) -> Attempt<std::ops::Range<usize>> {
        // One state can have very many successors where events use chance.
        planner.budget.check()?;
        let (first, point) = (self.points.len(), self.points[index].clone());
        planner.model.successors(
            &point,
            |deed| !planner.banned.contains(&deed),
            &mut |deed, next| {
                if !self.points.contains(next) {
                    self.points.insert(next.into());
                    self.parents.push((index, deed));
                }
            },
        );
        Ok(first..self.points.len())
    }

    fn plan(&self, end: usize, is_shortest: bool) -> Plan {
        let back = std::iter::successors(Some(end), |&index| Some(self.parents[index].0))
            .take_while(|&index| index != 0);
        let mut steps: Vec<_> = back
            .map(|index| (self.parents[index].1, self.points[index].clone()))
            .collect();
        steps.reverse();
        Plan { steps, is_shortest }
    }
}

impl<'m> Planner<'m> {
    pub fn new(model: &'m Model<'m>, seed: u64, budget: &'m Budget<'m>) -> Self {
        Planner {
            model,
            relaxed: Relaxed::new(model),
            heuristic: Relaxed::without_lists(model),
            budget,
            seed,
            banned: Vec::new(),
        }
    }

    /// False only if no play leads from `point` to `goal`.
    pub fn may_reach(&mut self, point: &[Value], goal: &Goal) -> bool {
        self.heuristic.can_reach(point, goal) || self.relaxed.can_reach(point, goal)
    }

    pub fn plan(&mut self, start: &[Value], target: &Target) -> Attempt<Option<Plan>> {
        if (target.is_met)(start) {
            return Ok(Some(Plan {
                steps: Vec::new(),
                is_shortest: true,
            }));
        }
        let mut tree = Tree::new(start);
        for index in 0.. {
            if index == tree.points.len() {
                return Ok(None);
            }
            if tree.points.len() > BREADTH {
                break;
            }
            self.budget.spend(4)?;
            if let Some(end) = tree
                .grow(index, self)?
                .find(|&new| (target.is_met)(&tree.points[new]))
            {
                return Ok(Some(tree.plan(
                    end,
                    self.banned.is_empty() && self.model.is_followed_whole(),
                )));
            }
        }
        let staged = if self.model.world.settings.carry_limit.is_some() {
            self.by_errands(start, target)?
        } else {
            None
        };
        let plan = if staged.is_some() {
            staged
        } else {
            self.guided(start, target)?
        };
        plan.map(|plan| self.shorten(start, plan, target))
            .transpose()
    }

    /// Does one thing at a time, such as opening the next door. A player with few hands cannot gather all that the
    /// relaxed plan would, and is misled by it.
    fn by_errands(&mut self, start: &[Value], target: &Target) -> Attempt<Option<Plan>> {
        let mut whole = Plan::default();
        for _ in 0..2 * start.len() {
            let now = whole.steps.last().map_or(start, |(_, point)| point);
            let errand = self.heuristic.first_subgoal(now, &target.guide);
            let is_met = |point: &[Value]| {
                (target.is_met)(point)
                    || errand.is_some_and(|(variable, value)| point[variable] == value)
            };
            let guide = errand.map_or_else(
                || target.guide.clone(),
                |(variable, value)| vec![(variable, vec![value])],
            );
            let Some(part) = self.guided(
                now,
                &Target {
                    is_met: &is_met,
                    guide,
                },
            )?
            else {
                break;
            };
            whole.steps.extend(part.steps);
            if whole
                .steps
                .last()
                .is_some_and(|(_, end)| (target.is_met)(end))
            {
                return Ok(Some(whole));
            }
        }
        Ok(None)
    }

    /// Greedy best-first search. A second queue, of the deeds that the relaxed plan uses, gets every other turn.
    /// States that show nothing new, and those reached by putting things down for no reason, wait longer.
    fn guided(&mut self, start: &[Value], target: &Target) -> Attempt<Option<Plan>> {
        let mut tree = Tree::new(start);
        let mut queues = [BinaryHeap::from([Reverse((0, 0))]), BinaryHeap::new()];
        let (mut is_weighed, mut litter, mut useful) = (vec![false], vec![0], Vec::new());
        let (mut best, mut boost, mut seen) = (usize::MAX, 0_usize, FxHashSet::default());
        for turn in 0..GUIDED {
            let first = usize::from(boost > 0 || turn % 2 == 0);
            boost = boost.saturating_sub(1);
            let Some(Reverse((_, index))) = queues[first].pop().or_else(|| queues[1 - first].pop())
            else {
                break;
            };
            if std::mem::replace(&mut is_weighed[index], true) || tree.points[index][PHASE] != READY
            {
                continue;
            }
            self.budget.spend(self.relaxed.cost())?;
            self.budget
                .hold(tree.points.len() * (2 * start.len() + 96))?;
            let Some(estimate) =
                self.heuristic
                    .estimate(&tree.points[index], &target.guide, &mut useful)
            else {
                continue;
            };
            if estimate < best {
                (best, boost, litter[index]) = (estimate, BOOST, 0);
                seen.clear();
            }
            let grown = tree.grow(index, self)?;
            let before = &tree.points[index];
            let puts_down = |new: usize| {
                let mut pairs = before.iter().zip(&tree.points[new]).enumerate();
                pairs.any(|(variable, (&from, &to))| {
                    from != to && self.model.is_put_down(variable, from, to)
                })
            };
            // The relaxed plan loses nothing by a drop, so it cannot tell which thing to drop.
            let needs_room = grown
                .clone()
                .any(|new| useful.contains(&tree.parents[new].1) && puts_down(new));
            for new in grown {
                let after = &tree.points[new];
                if (target.is_met)(after) {
                    return Ok(Some(tree.plan(new, false)));
                }
                let is_drop = puts_down(new);
                let is_useful = useful.contains(&tree.parents[new].1) || needs_room && is_drop;
                let mut changed =
                    (0..after.len()).filter(|&variable| before[variable] != after[variable]);
                let is_novel = (is_useful || !is_drop)
                    && changed.any(|variable| seen.insert((variable, after[variable])));
                is_weighed.push(false);
                litter
                    .push(litter[index] + usize::from(is_drop) * if is_useful { 1 } else { DELAY });
                let rank = estimate + litter[new] + DELAY * usize::from(!is_novel);
                queues[..1 + usize::from(is_useful)]
                    .iter_mut()
                    .for_each(|queue| queue.push(Reverse((rank, new))));
            }
        }
        Ok(None)
    }

    /// Where `deed` leads from `point`. If luck has a say, that is `hoped` if it can be.
    pub fn step(&self, point: &[Value], deed: usize, hoped: &[Value]) -> Option<Point> {
        let mut best: Option<(usize, Point)> = None;
        self.model
            .successors(point, |other| other == deed, &mut |_, next| {
                let distance = next
                    .iter()
                    .zip(hoped)
                    .filter(|(one, other)| one != other)
                    .count();
                if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                    best = Some((distance, next.into()));
                }
            });
        best.map(|(_, point)| point)
    }

    /// Plays those of `steps` that can be played, as far as the target if that is met.
    pub fn run(
        &self,
        start: &[Value],
        steps: &[(usize, Point)],
        is_met: &dyn Fn(&[Value]) -> bool,
    ) -> Attempt<Vec<(usize, Point)>> {
        let mut played: Vec<(usize, Point)> = Vec::new();
        for (deed, hoped) in steps {
            self.budget.spend(1)?;
            let now = played.last().map_or(start, |(_, point)| point);
            if is_met(now) {
                break;
            }
            played.extend(self.step(now, *deed, hoped).map(|next| (*deed, next)));
        }
        Ok(played)
    }

    /// Leaves out what the plan works without: a round trip, or one, two or all uses of a deed with what they allowed.
    pub fn shorten(&self, start: &[Value], mut plan: Plan, target: &Target) -> Attempt<Plan> {
        let mut at = 0;
        while at < plan.steps.len() {
            let from = at
                .checked_sub(1)
                .map_or(start, |before| &plan.steps[before].1);
            let is_back = |&step: &usize| {
                self.model
                    .place
                    .is_none_or(|place| plan.steps[step].1[place] == from[place])
            };
            let returns = (at..plan.steps.len())
                .filter(is_back)
                .take(if is_back(&at) { 0 } else { 2 });
            let without_next = |count: usize| {
                let mut alike = 0;
                let rest = plan.steps[at..].iter().filter(|(deed, _)| {
                    alike += usize::from(*deed == plan.steps[at].0);
                    *deed != plan.steps[at].0 || alike > count
                });
                rest.cloned().collect::<Vec<_>>()
            };
            let thinned = [2, usize::MAX].map(without_next);
            let cuts = std::iter::once(at)
                .chain(returns)
                .map(|last| &plan.steps[last + 1..]);
            let mut shorter = None;
            for rest in thinned.iter().map(Vec::as_slice).chain(cuts) {
                let rest = self.run(from, rest, target.is_met)?;
                shorter = rest
                    .last()
                    .is_some_and(|(_, end)| (target.is_met)(end))
                    .then_some(rest)
                    .or(shorter);
            }
            match shorter {
                Some(rest) => drop(plan.steps.splice(at.., rest)),
                None => at += 1,
            }
        }
        Ok(plan)
    }
}
