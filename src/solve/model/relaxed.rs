//! The game in which nothing is ever lost: a variable keeps every value that it has had.
//! What cannot be done there cannot be done at all, and what it takes there is a guide to the real thing.

use super::{Model, PHASE, Point, Value};
use crate::engine::Slot;

/// For each of some variables, the values that will do.
pub type Goal = Vec<(usize, Vec<Value>)>;

const NONE: u32 = u32::MAX;

/// A *fact* is one value of one variable, and a *need* is one change of one move.
pub struct Relaxed<'m> {
    model: &'m Model<'m>,
    first_fact: Vec<u32>,
    first_need: Vec<u32>,
    /// For each fact, the moves and needs that it meets, and the fact that it then becomes.
    watchers: Vec<Vec<(u32, u32, u32)>>,
    sizes: Vec<u32>,
    /// For each fact that has been reached, the move that gave it and the fact that it came from.
    causes: Vec<(u32, u32)>,
    is_reached: Vec<bool>,
    /// The facts in the order that they were reached.
    queue: Vec<u32>,
    unmet: Vec<u32>,
    met_by: Vec<u32>,
}

impl<'m> Relaxed<'m> {
    pub fn new(model: &'m Model<'m>) -> Self {
        let starts = |sizes: &mut dyn Iterator<Item = usize>| {
            std::iter::once(0)
                .chain(sizes.scan(0, |sum, size| {
                    Some(*sum + size as u32).inspect(|next| *sum = *next)
                }))
                .collect::<Vec<u32>>()
        };
        let first_fact = starts(&mut model.variables.iter().map(|variable| variable.values.len()));
        let first_need = starts(&mut model.moves.iter().map(|next| next.changes.len()));
        let facts = first_fact[model.variables.len()] as usize;
        let mut watchers = vec![Vec::new(); facts];
        for ((index, next), &first) in (0..).zip(&model.moves).zip(&first_need) {
            for (need, change) in (first..).zip(&next.changes) {
                let fact = |value: Value| first_fact[change.variable] + u32::from(value);
                change.pairs.iter().for_each(|&(from, to)| {
                    watchers[fact(from) as usize].push((index, need, fact(to)))
                });
            }
        }
        let sizes: Vec<u32> = model
            .moves
            .iter()
            .map(|next| next.changes.len() as u32)
            .collect();
        let met_by = vec![NONE; first_need[model.moves.len()] as usize];
        Relaxed {
            model,
            first_fact,
            first_need,
            watchers,
            unmet: sizes.clone(),
            sizes,
            causes: vec![(NONE, NONE); facts],
            is_reached: vec![false; facts],
            queue: Vec::new(),
            met_by,
        }
    }

    fn fact(&self, variable: usize, value: Value) -> u32 {
        self.first_fact[variable] + u32::from(value)
    }

    fn meaning(&self, fact: u32) -> (usize, Value) {
        let variable = self.first_fact.partition_point(|&first| first <= fact) - 1;
        (variable, (fact - self.first_fact[variable]) as Value)
    }

    fn add(&mut self, fact: u32, cause: (u32, u32)) {
        if !std::mem::replace(&mut self.is_reached[fact as usize], true) {
            self.causes[fact as usize] = cause;
            self.queue.push(fact);
        }
    }

    fn meets(&self, (variable, values): &(usize, Vec<Value>)) -> Option<u32> {
        values
            .iter()
            .map(|&value| self.fact(*variable, value))
            .find(|&fact| self.is_reached[fact as usize])
    }

    /// Reaches all that can be reached from `points`, or stops once `goal` is met.
    fn spread<'p>(&mut self, points: impl IntoIterator<Item = &'p [Value]>, goal: Option<&Goal>) {
        self.is_reached.fill(false);
        self.met_by.fill(NONE);
        self.unmet.copy_from_slice(&self.sizes);
        self.queue.clear();
        for (variable, &value) in points
            .into_iter()
            .flat_map(|point| point.iter().enumerate())
        {
            self.add(self.fact(variable, value), (NONE, NONE));
        }
        let (mut next, mut parts_met) = (0, 0);
        while let Some(&fact) = self.queue.get(next) {
            next += 1;
            for at in 0..self.watchers[fact as usize].len() {
                let (index, need, becomes) = self.watchers[fact as usize][at];
                if self.unmet[index as usize] == 0 {
                    self.add(becomes, (index, fact));
                } else if self.met_by[need as usize] == NONE {
                    self.met_by[need as usize] = fact;
                    self.unmet[index as usize] -= 1;
                    if self.unmet[index as usize] == 0 {
                        self.fire(index);
                    }
                }
            }
            let Some(goal) = goal else { continue };
            parts_met += goal[parts_met..]
                .iter()
                .take_while(|part| self.meets(part).is_some())
                .count();
            if parts_met == goal.len() {
                return;
            }
        }
    }

    fn fire(&mut self, index: u32) {
        let model = self.model;
        for (need, change) in
            (self.first_need[index as usize]..).zip(&model.moves[index as usize].changes)
        {
            // The value that first met the need goes first, as it is the cheapest.
            let first = (self.met_by[need as usize] - self.first_fact[change.variable]) as Value;
            for (from, to) in change
                .after(first)
                .map(|to| (first, to))
                .into_iter()
                .chain(change.pairs.iter().copied())
                .filter(|(from, to)| from != to)
            {
                let from = self.fact(change.variable, from);
                if self.is_reached[from as usize] {
                    self.add(self.fact(change.variable, to), (index, from));
                }
            }
        }
    }

    /// For each variable, which of its values can be reached.
    pub fn reach(&mut self, points: &[Point]) -> Vec<Vec<bool>> {
        self.spread(points.iter().map(|point| &point[..]), None);
        self.first_fact
            .windows(2)
            .map(|ends| self.is_reached[ends[0] as usize..ends[1] as usize].to_vec())
            .collect()
    }

    /// For each variable, its values in the order that they can first be reached, each with how early that is.
    pub fn discovery(&mut self) -> Vec<Vec<(usize, Value)>> {
        let model = self.model;
        self.spread(model.starts.iter().map(|point| &point[..]), None);
        let mut found = vec![Vec::new(); model.variables.len()];
        for (rank, &fact) in self.queue.iter().enumerate() {
            let (variable, value) = self.meaning(fact);
            found[variable].push((rank, value));
        }
        found
    }

    pub fn can_reach(&mut self, point: &[Value], goal: &Goal) -> bool {
        self.spread([point], Some(goal));
        goal.iter().all(|part| self.meets(part).is_some())
    }

    /// How many steps it takes to `goal` when nothing is lost, if it can be done. `deeds` gets those that it uses.
    pub fn estimate(
        &mut self,
        point: &[Value],
        goal: &Goal,
        deeds: &mut Vec<usize>,
    ) -> Option<usize> {
        self.spread([point], Some(goal));
        let mut pending: Vec<u32> = goal
            .iter()
            .map(|part| self.meets(part))
            .collect::<Option<_>>()?;
        let mut steps = 0;
        deeds.clear();
        while let Some(fact) = pending.pop() {
            let (index, from) = self.causes[fact as usize];
            if !std::mem::take(&mut self.is_reached[fact as usize]) || index == NONE {
                continue;
            }
            steps += usize::from(
                fact >= self.first_fact[1] || self.model.moves[index as usize].deed.is_some(),
            );
            deeds.extend(self.model.moves[index as usize].deed);
            pending.push(from);
            pending.extend_from_slice(
                &self.met_by[self.first_need[index as usize] as usize
                    ..self.first_need[index as usize + 1] as usize],
            );
        }
        Some(steps)
    }

    /// The first variable that the plan to `goal` changes and that is not about where things are, with its new value.
    pub fn first_errand(&mut self, point: &[Value], goal: &Goal) -> Option<(usize, Value)> {
        self.estimate(point, goal, &mut Vec::new())?;
        // The estimate has taken the mark from each fact of its plan.
        let planned = self.queue[point.len()..]
            .iter()
            .filter(|&&fact| !self.is_reached[fact as usize]);
        planned
            .map(|&fact| self.meaning(fact))
            .find(|&(variable, _)| {
                variable != PHASE
                    && !matches!(
                        self.model.variables[variable].slot,
                        Slot::Holder(_) | Slot::Count(..) | Slot::Load
                    )
            })
    }

    /// The work of one estimate, at most.
    pub fn cost(&self) -> usize {
        1 + self.met_by.len() / 16
    }
}
