//! *Leads*: the plays that have seemed nearest to a win or have got furthest, and what a search can try next from each.
//!
//! A lead may hold a mistake that the relaxation cannot see, such as a thing used up or a deed left too late. So a search
//! goes on from part of it, and often aims first at something that the lead still lacks.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::search::{Aim, Search};
use super::shorten::shorten;
use super::successors::Field;
use super::{Path, Player};
use crate::engine::{Slot, State};
use crate::game::World;
use crate::solve::budget::{Budget, SECOND};
use crate::solve::relax::{Fact, Variable};
use crate::world::Comparison;

/// Each use of a lead counts against it as so many steps.
const STEPS_PER_USE: usize = 3;
/// One search in so many follows a lead that has got far, however far from a win it seems.
const FURTHEST_EVERY: usize = 3;
/// The work that goes into shortening a lead.
const SHORTENING: u64 = SECOND / 4;

struct Lead {
    path: Path,
    uses: usize,
}

/// The shortest lead for each rank.
#[derive(Default)]
struct Ranking(BTreeMap<usize, Lead>);

impl Ranking {
    fn add(&mut self, rank: usize, path: Path) {
        let lead = self.0.entry(rank).or_insert_with(|| Lead {
            path: path.clone(),
            uses: 0,
        });
        if path.commands.len() < lead.path.commands.len() {
            lead.path = path;
        }
    }

    /// Counts a use of the lead that has the least `cost` for its rank, and has not been used too often.
    fn pick(&mut self, cost: fn(i64) -> i64) -> Option<(usize, &mut Lead)> {
        let leads = self.0.iter_mut();
        let (&rank, lead) = leads
            .min_by_key(|(rank, lead)| cost(**rank as i64) + (STEPS_PER_USE * lead.uses) as i64)?;
        lead.uses += 1;
        Some((rank, lead))
    }
}

pub struct Leads {
    /// By the estimate of the steps that are left.
    nearest: Ranking,
    /// By the progress that has been made.
    furthest: Ranking,
    followed: usize,
    random: Xoshiro256PlusPlus,
}

impl Leads {
    pub fn new(seed: u64) -> Leads {
        Leads {
            nearest: Ranking::default(),
            furthest: Ranking::default(),
            followed: 0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Takes in the best plays of a search that has ended.
    pub fn add(&mut self, search: &Search) {
        if let Some((estimate, path)) = search.nearest_to_a_win() {
            self.nearest.add(estimate, path);
        }
        if let Some((progress, path)) = search.furthest() {
            self.furthest.add(progress, path);
        }
    }

    /// Where the next search is to start, and what it is after. A lead is first followed whole.
    pub fn follow(
        &mut self,
        world: &World,
        field: &mut Field,
        budget: &Budget,
    ) -> Option<(Path, Aim)> {
        self.followed += 1;
        if self.followed.is_multiple_of(FURTHEST_EVERY) {
            Some((self.follow_furthest()?, Aim::Win))
        } else {
            self.follow_nearest(world, field, budget)
        }
    }

    fn follow_furthest(&mut self) -> Option<Path> {
        let (_, lead) = self.furthest.pick(|progress| -progress)?;
        if lead.uses == 1 {
            return Some(lead.path.clone());
        }
        let [_, longer] = parts_of(&lead.path, &mut self.random);
        Some(longer)
    }

    fn follow_nearest(
        &mut self,
        world: &World,
        field: &mut Field,
        budget: &Budget,
    ) -> Option<(Path, Aim)> {
        let (estimate, lead) = self.nearest.pick(|estimate| estimate)?;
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
                SHORTENING,
                budget,
            );
            return Some((lead.path.clone(), Aim::Win));
        }
        let [shorter, longer] = parts_of(&lead.path, &mut self.random);
        let goals = lacking(field, Player::after(world, &lead.path).game.state());
        if goals.is_empty() || below(4, &mut self.random) == 0 {
            return Some((longer, Aim::Win));
        }
        let goal = goals[below(goals.len(), &mut self.random)];
        Some((shorter, Aim::Values(vec![goal])))
    }
}

fn below(count: usize, random: &mut impl Rng) -> usize {
    random.next_u32() as usize % count
}

/// `path` as far as each of two random points, the earlier first.
fn parts_of(path: &Path, random: &mut impl Rng) -> [Path; 2] {
    let mut cuts = [(); 2].map(|()| below(path.commands.len() + 1, random));
    cuts.sort_unstable();
    cuts.map(|kept| path.with_commands(path.commands[..kept].to_vec()))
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
