//! The delete relaxation of a model: the easier game in which a variable keeps every value that it has ever had.
//!
//! What cannot be reached there cannot be reached at all, and the length of a plan there (the FF heuristic) is a
//! guide to the length of a real one.

use super::{Certainty, Model, ModelState, PHASE, ValueIndex};
use crate::engine::Slot;

/// For each of some variables, the values that will do.
pub type Goal = Vec<(usize, Vec<ValueIndex>)>;

/// One value of one variable, numbered across all variables.
type Fact = u32;

/// A way for a fact to take part in a transition.
#[derive(Clone, Copy)]
struct Watcher {
    transition: u32,
    /// The precondition that the fact meets. Each change of each transition is one, and they are numbered together.
    precondition: u32,
    becomes: Fact,
}

/// How a fact was first reached.
#[derive(Clone, Copy)]
struct Achiever {
    transition: u32,
    from: Fact,
}

/// What a transition does to one variable that it writes.
struct Effect {
    precondition: u32,
    /// Each fact that it changes, in order, with the fact that it becomes.
    pairs: Vec<(Fact, Fact)>,
}

pub struct DeleteRelaxation<'m> {
    model: &'m Model<'m>,
    /// By variable, with the total at the end.
    first_fact: Vec<Fact>,
    /// By transition, with the total at the end.
    first_precondition: Vec<u32>,
    /// By fact.
    watchers: Vec<Vec<Watcher>>,
    /// By transition.
    effects: Vec<Vec<Effect>>,
    precondition_counts: Vec<u32>,
    /// By fact. Those that hold at the start have none.
    achievers: Vec<Option<Achiever>>,
    is_reached: Vec<bool>,
    /// The facts in the order that they were reached.
    queue: Vec<Fact>,
    /// For each transition, how many of its preconditions are not met yet.
    unmet: Vec<u32>,
    /// For each precondition, the fact that first met it.
    met_by: Vec<Option<Fact>>,
}

/// Where each of some consecutive ranges starts, and where the last ends.
fn offsets(sizes: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut offsets = vec![0];
    let mut total = 0;
    for size in sizes {
        total += size as u32;
        offsets.push(total);
    }
    offsets
}

impl<'m> DeleteRelaxation<'m> {
    /// With every transition, as a proof that something cannot be reached needs.
    pub fn new(model: &'m Model<'m>) -> Self {
        Self::build(model, true)
    }

    /// With only the transitions that plans use.
    pub fn without_lists(model: &'m Model<'m>) -> Self {
        Self::build(model, false)
    }

    fn build(model: &'m Model<'m>, with_lists: bool) -> Self {
        let first_fact = offsets(model.variables.iter().map(|variable| variable.values.len()));
        let change_counts = || {
            model
                .transitions
                .iter()
                .map(|transition| transition.changes.len())
        };
        let first_precondition = offsets(change_counts());
        let facts = first_fact[model.variables.len()] as usize;
        let precondition_counts: Vec<u32> = change_counts().map(|count| count as u32).collect();
        let mut relaxation = DeleteRelaxation {
            model,
            first_fact,
            watchers: vec![Vec::new(); facts],
            effects: model.transitions.iter().map(|_| Vec::new()).collect(),
            achievers: vec![None; facts],
            is_reached: vec![false; facts],
            queue: Vec::new(),
            unmet: precondition_counts.clone(),
            precondition_counts,
            met_by: vec![None; first_precondition[model.transitions.len()] as usize],
            first_precondition,
        };
        for (index, transition) in model.transitions.iter().enumerate() {
            if with_lists || transition.certainty != Certainty::InList {
                relaxation.index_transition(index);
            }
        }
        relaxation
    }

    fn index_transition(&mut self, index: usize) {
        let changes = &self.model.transitions[index].changes;
        for (precondition, change) in (self.first_precondition[index]..).zip(changes) {
            let mut pairs = Vec::new();
            for &(from, to) in &change.pairs {
                let from = self.fact(change.variable, from);
                let becomes = self.fact(change.variable, to);
                self.watchers[from as usize].push(Watcher {
                    transition: index as u32,
                    precondition,
                    becomes,
                });
                if from != becomes {
                    pairs.push((from, becomes));
                }
            }
            if !pairs.is_empty() {
                self.effects[index].push(Effect {
                    precondition,
                    pairs,
                });
            }
        }
    }

    fn fact(&self, variable: usize, value: ValueIndex) -> Fact {
        self.first_fact[variable] + u32::from(value)
    }

    fn variable_and_value(&self, fact: Fact) -> (usize, ValueIndex) {
        let variable = self.first_fact.partition_point(|&first| first <= fact) - 1;
        (variable, (fact - self.first_fact[variable]) as ValueIndex)
    }

    fn add(&mut self, fact: Fact, achiever: Option<Achiever>) {
        if !self.is_reached[fact as usize] {
            self.is_reached[fact as usize] = true;
            self.achievers[fact as usize] = achiever;
            self.queue.push(fact);
        }
    }

    /// A fact that has been reached and that meets one part of a goal.
    fn fact_meeting(&self, (variable, values): &(usize, Vec<ValueIndex>)) -> Option<Fact> {
        let mut facts = values.iter().map(|&value| self.fact(*variable, value));
        facts.find(|&fact| self.is_reached[fact as usize])
    }

    /// Reaches all that can be reached from `states`, or stops once `goal` is met.
    fn propagate<'p>(
        &mut self,
        states: impl IntoIterator<Item = &'p [ValueIndex]>,
        goal: Option<&Goal>,
    ) {
        self.is_reached.fill(false);
        self.met_by.fill(None);
        self.unmet.copy_from_slice(&self.precondition_counts);
        self.queue.clear();
        for state in states {
            for (variable, &value) in state.iter().enumerate() {
                self.add(self.fact(variable, value), None);
            }
        }
        let mut head = 0;
        let mut parts_met = 0;
        while let Some(&fact) = self.queue.get(head) {
            head += 1;
            self.notify_watchers(fact);
            let Some(goal) = goal else { continue };
            while goal
                .get(parts_met)
                .is_some_and(|part| self.fact_meeting(part).is_some())
            {
                parts_met += 1;
            }
            if parts_met == goal.len() {
                return;
            }
        }
    }

    fn notify_watchers(&mut self, fact: Fact) {
        let watchers = std::mem::take(&mut self.watchers[fact as usize]);
        for &Watcher {
            transition,
            precondition,
            becomes,
        } in &watchers
        {
            let unmet = &mut self.unmet[transition as usize];
            if *unmet == 0 {
                self.add(
                    becomes,
                    Some(Achiever {
                        transition,
                        from: fact,
                    }),
                );
            } else if self.met_by[precondition as usize].is_none() {
                self.met_by[precondition as usize] = Some(fact);
                *unmet -= 1;
                if *unmet == 0 {
                    self.fire(transition);
                }
            }
        }
        self.watchers[fact as usize] = watchers;
    }

    /// Applies a transition whose preconditions have just been met to all the facts that are reached.
    fn fire(&mut self, transition: u32) {
        let effects = std::mem::take(&mut self.effects[transition as usize]);
        for Effect {
            precondition,
            pairs,
        } in &effects
        {
            // The fact that first met the precondition goes first, as it is the cheapest.
            let first = self.met_by[*precondition as usize];
            if let Ok(index) = pairs.binary_search_by_key(&first, |&(from, _)| Some(from)) {
                let (from, to) = pairs[index];
                self.add(to, Some(Achiever { transition, from }));
            }
            for &(from, to) in pairs {
                if !self.is_reached[to as usize] && self.is_reached[from as usize] {
                    self.add(to, Some(Achiever { transition, from }));
                }
            }
        }
        self.effects[transition as usize] = effects;
    }

    /// For each variable, which of its values can be reached.
    pub fn reach(&mut self, states: &[ModelState]) -> Vec<Vec<bool>> {
        self.propagate(states.iter().map(|state| &state[..]), None);
        self.first_fact
            .windows(2)
            .map(|ends| self.is_reached[ends[0] as usize..ends[1] as usize].to_vec())
            .collect()
    }

    /// The same from the start, if nothing may follow from `variable`'s having `value`.
    pub fn reach_without(&mut self, variable: usize, value: ValueIndex) -> Vec<Vec<bool>> {
        let fact = self.fact(variable, value) as usize;
        let watchers = std::mem::take(&mut self.watchers[fact]);
        let reached = self.reach(&self.model.starts);
        self.watchers[fact] = watchers;
        reached
    }

    /// For each variable, its values in the order that they can first be reached, each with how early that is.
    pub fn discovery(&mut self) -> Vec<Vec<(usize, ValueIndex)>> {
        let model = self.model;
        self.propagate(model.starts.iter().map(|state| &state[..]), None);
        let mut found = vec![Vec::new(); model.variables.len()];
        for (rank, &fact) in self.queue.iter().enumerate() {
            let (variable, value) = self.variable_and_value(fact);
            found[variable].push((rank, value));
        }
        found
    }

    /// The length of a relaxed plan to `goal`, if there is one. `player_moves` gets the player's moves in that plan,
    /// which are the helpful actions of the FF planner.
    pub fn estimate(
        &mut self,
        state: &[ValueIndex],
        goal: &Goal,
        player_moves: &mut Vec<usize>,
    ) -> Option<usize> {
        self.propagate([state], Some(goal));
        let mut pending: Vec<Fact> = goal
            .iter()
            .map(|part| self.fact_meeting(part))
            .collect::<Option<_>>()?;
        let mut steps = 0;
        player_moves.clear();
        while let Some(fact) = pending.pop() {
            // A fact loses its mark once it is in the plan, so that it is counted once.
            let is_new = std::mem::take(&mut self.is_reached[fact as usize]);
            let Some(achiever) = self.achievers[fact as usize].filter(|_| is_new) else {
                continue;
            };
            let index = achiever.transition as usize;
            let player_move = self.model.transitions[index].player_move;
            let is_phase = fact < self.first_fact[PHASE + 1];
            if !is_phase || player_move.is_some() {
                steps += 1;
            }
            player_moves.extend(player_move);
            pending.push(achiever.from);
            let preconditions = self.first_precondition[index] as usize
                ..self.first_precondition[index + 1] as usize;
            pending.extend(self.met_by[preconditions].iter().flatten());
        }
        Some(steps)
    }

    /// The first fact of the relaxed plan to `goal` that is not about where things are, such as a door's being open.
    pub fn first_subgoal(
        &mut self,
        state: &[ValueIndex],
        goal: &Goal,
    ) -> Option<(usize, ValueIndex)> {
        self.estimate(state, goal, &mut Vec::new())?;
        for &fact in &self.queue[state.len()..] {
            let (variable, value) = self.variable_and_value(fact);
            let is_planned = !self.is_reached[fact as usize];
            let slot = self.model.variables[variable].slot;
            let is_whereabouts = matches!(slot, Slot::Holder(_) | Slot::Count(..) | Slot::Load);
            if is_planned && variable != PHASE && !is_whereabouts {
                return Some((variable, value));
            }
        }
        None
    }

    /// The work of one estimate, at most.
    pub fn cost(&self) -> usize {
        1 + self.met_by.len() / 16
    }
}
