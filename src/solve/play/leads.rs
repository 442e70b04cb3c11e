//! *Leads*: the plays that have seemed nearest to a win, and what a search can try next from each.
//!
//! A lead may hold a mistake that the relaxation cannot see, such as a thing used up or a deed left too late. So a search
//! goes on from part of it, and often aims first at something that the lead still lacks.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::search::Aim;
use super::shorten::shorten;
use super::successors::Field;
use super::{Path, Player};
use crate::engine::{Slot, State};
use crate::game::World;
use crate::solve::budget::{Budget, SECOND};
use crate::solve::relax::{Fact, Variable};
use crate::world::Comparison;

/// Each use of a lead counts against it as so many more steps to the win.
const STEPS_PER_USE: usize = 3;

struct Lead {
    path: Path,
    uses: usize,
}

pub struct Leads {
    /// The shortest for each estimate of the steps that are left.
    by_estimate: BTreeMap<usize, Lead>,
    random: Xoshiro256PlusPlus,
}

impl Leads {
    pub fn new(seed: u64) -> Leads {
        Leads {
            by_estimate: BTreeMap::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    pub fn add(&mut self, estimate: usize, path: Path) {
        let lead = self.by_estimate.entry(estimate).or_insert_with(|| Lead {
            path: path.clone(),
            uses: 0,
        });
        if path.commands.len() < lead.path.commands.len() {
            lead.path = path;
        }
    }

    /// Where the next search is to start, and what it is after. A lead is first shortened and followed whole.
    pub fn follow(
        &mut self,
        world: &World,
        field: &mut Field,
        budget: &Budget,
    ) -> Option<(Path, Aim)> {
        let leads = self.by_estimate.iter_mut();
        let (&estimate, lead) =
            leads.min_by_key(|(estimate, lead)| *estimate + STEPS_PER_USE * lead.uses)?;
        lead.uses += 1;
        if lead.uses == 1 {
            let mut is_as_near = |state: &State| {
                let values = field.values(state);
                field.simulator.work += field.relaxation.cost();
                let own = field.relaxation.estimate(&values);
                own.is_some_and(|own| own.steps <= estimate)
            };
            lead.path = shorten(
                world,
                lead.path.clone(),
                &mut is_as_near,
                SECOND / 2,
                budget,
            );
            return Some((lead.path.clone(), Aim::Win));
        }
        let path = &lead.path;
        let mut below = |count: usize| self.random.next_u32() as usize % count;
        let cuts = [(); 2].map(|()| below(path.commands.len() + 1));
        let part = |kept: usize| path.with_commands(path.commands[..kept].to_vec());
        let goals = lacking(field, Player::after(world, path).game.state());
        if goals.is_empty() || below(4) == 3 {
            return Some((part(cuts[0].max(cuts[1])), Aim::Win));
        }
        let goal = goals[below(goals.len())];
        Some((part(cuts[0].min(cuts[1])), Aim::Values(vec![goal])))
    }
}

/// The values that the relaxed plan from `state` must bring about, each with the index of its variable.
fn lacking(field: &mut Field, state: &State) -> Vec<(usize, i64)> {
    let values = field.values(state);
    let Some(plan) = field.relaxation.estimate(&values) else {
        return Vec::new();
    };
    let goal = |(index, fact): (usize, Fact)| match (fact.variable, fact.comparison, fact.value) {
        (variable, ..) if variable.is_position() => None,
        (_, Comparison::Equal, value) => Some((index, value)),
        (Variable::Slot(Slot::Holder(_)), ..) => None,
        (_, Comparison::NotEqual, 0) => Some((index, 1)),
        _ => None,
    };
    plan.needs.into_iter().filter_map(goal).collect()
}
