//! Makes a model smaller without changing which of its states can be won.

use rustc_hash::FxHashSet;

use super::merge::trim;
use super::relevance::keep_relevant_transitions;
use super::{Certainty, Change, DeleteRelaxation, Model, PHASE, Transition, ValueIndex};
use crate::solve::budget::{Attempt, Budget};

impl Model<'_> {
    pub(super) fn reduce(&mut self, budget: &Budget) -> Attempt<()> {
        self.drop_repeats();
        budget.check()?;
        let reached = DeleteRelaxation::new(self).reach(&self.starts);
        self.keep(&reached);
        budget.check()?;
        let matters = keep_relevant_transitions(self, budget)?;
        let kept: Vec<Vec<bool>> = matters
            .iter()
            .enumerate()
            .map(|(variable, &matters)| vec![true; if matters { self.size(variable) } else { 0 }])
            .collect();
        self.keep(&kept);
        self.transitions
            .sort_by_key(|transition| transition.player_move);
        self.drop_repeats();
        self.drop_empty_lists();
        Ok(())
    }

    /// Drops the lists none of whose actions has been kept.
    fn drop_empty_lists(&mut self) {
        let is_action = |transition: &&Transition| {
            transition.certainty == Certainty::InList && transition.player_move.is_some()
        };
        let used: FxHashSet<ValueIndex> = self
            .transitions
            .iter()
            .filter(is_action)
            .map(|transition| transition.phases().0)
            .collect();
        self.transitions.retain(|transition| {
            let (from, to) = transition.phases();
            transition.certainty != Certainty::InList || used.contains(&from) || used.contains(&to)
        });
    }

    /// Of several transitions that do the same, the most certain one stays.
    fn drop_repeats(&mut self) {
        self.transitions
            .sort_by_key(|transition| transition.certainty.rank());
        let mut seen = FxHashSet::default();
        self.transitions.retain(|transition| {
            transition.inexact_step.is_some()
                || transition.changes.iter().any(Change::writes)
                    && seen.insert(transition.changes.clone())
        });
    }

    /// Keeps only the values that are marked. A variable that is left with fewer than two goes altogether.
    fn keep(&mut self, marks: &[Vec<bool>]) {
        let renumbering = Renumbering::new(marks, self.phases.len());
        let translate = |changes: &mut Vec<Change>| {
            let starts_in_kept_phase = changes
                .first()
                .is_none_or(|phase| marks[PHASE][usize::from(phase.pairs[0].0)]);
            renumbering.translate(changes) && starts_in_kept_phase
        };
        self.transitions
            .retain_mut(|transition| translate(&mut transition.changes));
        self.probes.retain_mut(|(_, needs)| translate(needs));
        let Renumbering {
            values, variables, ..
        } = &renumbering;
        let kept_variables = || (0..marks.len()).filter(|&variable| variables[variable].is_some());
        for start in &mut self.starts {
            let new_value =
                |variable: usize| values[variable][usize::from(start[variable])].unwrap_or(0);
            *start = kept_variables().map(new_value).collect();
        }
        for (variable, kept) in self.variables.iter_mut().zip(values) {
            let mut kept = kept.iter();
            variable
                .values
                .retain(|_| kept.next().is_some_and(Option::is_some));
        }
        self.variables = kept_variables()
            .map(|variable| self.variables[variable].clone())
            .collect();
    }
}

/// The new indices of the values and the variables that are kept.
struct Renumbering {
    values: Vec<Vec<Option<ValueIndex>>>,
    /// How many values each variable keeps.
    sizes: Vec<usize>,
    variables: Vec<Option<usize>>,
}

impl Renumbering {
    fn new(marks: &[Vec<bool>], phases: usize) -> Self {
        let number_values = |marks: &Vec<bool>| {
            let indices = new_indices(marks.iter().copied());
            indices
                .map(|index| index.map(|index| index as ValueIndex))
                .collect()
        };
        let mut values: Vec<Vec<Option<ValueIndex>>> = marks.iter().map(number_values).collect();
        values[PHASE] = (0..phases as ValueIndex).map(Some).collect();
        let sizes: Vec<usize> = values
            .iter()
            .map(|values| values.iter().flatten().count())
            .collect();
        let stays = (0..sizes.len()).map(|variable| variable == PHASE || sizes[variable] > 1);
        let variables = new_indices(stays).collect();
        Renumbering {
            values,
            sizes,
            variables,
        }
    }

    /// Rewrites `changes`, and says whether they can still be made.
    fn translate(&self, changes: &mut Vec<Change>) -> bool {
        for change in changes
            .iter_mut()
            .filter(|change| self.sizes[change.variable] > 0)
        {
            let values = &self.values[change.variable];
            let renumber = |&(from, to): &(ValueIndex, ValueIndex)| {
                values[usize::from(from)].zip(values[usize::from(to)])
            };
            change.pairs = change.pairs.iter().filter_map(renumber).collect();
        }
        let is_possible = changes.iter().all(|change| !change.pairs.is_empty());
        trim(changes, &|variable| self.sizes[variable]);
        changes.retain_mut(|change| {
            let new = self.variables[change.variable];
            change.variable = new.unwrap_or(change.variable);
            new.is_some()
        });
        is_possible
    }
}

/// For each item that is marked, its index among those that are.
fn new_indices(marks: impl Iterator<Item = bool>) -> impl Iterator<Item = Option<usize>> {
    let mut unused = 0..;
    marks.map(move |is_marked| if is_marked { unused.next() } else { None })
}
