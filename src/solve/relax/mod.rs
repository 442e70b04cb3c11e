//! The *delete relaxation* of a world: the easier game in which whatever has once been so stays so.
//!
//! It is read from the rules, and allows all that play can do. So a state that cannot be won in it cannot be won at all,
//! however much time is given. A win in it also shows a search which way to go.

mod circuit;
mod commands;
mod network;
mod offers;
mod ranges;
mod read;
mod variable;
mod wiring;

pub use offers::{Offer, Offers};
pub use variable::{Fact, Variable, room_of_player};

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Attempt, Budget};
use super::explore::StaticFacts;
use crate::engine::{Action, Slot, State};
use crate::world::{Comparison, Id, World};
use circuit::Gate;
use network::{Horizon, Network};
use ranges::Ranges;
use read::{Care, Reader, Reading, Signal};
use variable::Change;
use wiring::{Role, Wiring};

/// The most things, and the most pairs of a thing and a holder.
const MOST_THINGS: usize = 2_000;
const MOST_PLACES: usize = 400_000;
/// A number that is still being set to new values after so many readings is taken to have any.
const ROUNDS_FOR_NUMBERS: usize = 2;
/// The most steps that one counter adds to an estimate.
const LONGEST_COUNT: i64 = 200;

/// One reading of a whole world.
struct Pass {
    wiring: Wiring,
    /// For each command, what it may do.
    readings: Vec<Vec<Reading>>,
    opening: Gate,
    win: Gate,
    loss: Gate,
    vague: FxHashSet<Variable>,
    vague_gates: Vec<Gate>,
    /// For each gate, whether play may turn it on.
    live: Vec<bool>,
}

impl Pass {
    /// Works out [`Pass::live`].
    fn play_from_start(&mut self, world: &World) {
        let gates = || (0..self.wiring.nodes.len()).map(Gate::from_index);
        let all = vec![true; self.wiring.nodes.len()];
        let mut network = Network::new(&self.wiring, gates(), &all, Horizon::Future, |_| Some(0));
        let declared = State::default();
        network.start(|_, fact| fact.holds_for(fact.variable.value_in(&declared, world)));
        network.turn_on(network.node(self.opening).unwrap_or_default());
        network.spread(None);
        let is_live = |gate| network.node(gate).is_some_and(|node| network.is_on(node));
        self.live = gates().map(is_live).collect();
    }

    fn live_changes(&self) -> impl Iterator<Item = (Variable, Change)> {
        let roles = self.wiring.roles.iter().zip(&self.live);
        roles.filter_map(|(role, &is_live)| match *role {
            Role::Write(variable, change) if is_live => Some((variable, change)),
            _ => None,
        })
    }
}

/// A way to win in the relaxation.
pub struct Estimate {
    /// How many changes it makes.
    pub steps: usize,
    /// The facts that it must bring about, and those that it uses as they are. Each has the index of its variable.
    pub needs: Vec<(usize, Fact)>,
    pub uses: Vec<(usize, Fact)>,
}

pub struct Relaxation<'w> {
    world: &'w World,
    /// All that can bear on how the game ends. A state's *values* are theirs, in this order.
    pub variables: Vec<Variable>,
    /// For each of them, whether it is counted up or down.
    pub is_counter: Vec<bool>,
    indices: FxHashMap<Variable, usize>,
    /// The facts about them that play can bring about.
    pub facts: Vec<(usize, Fact)>,
    /// The variables that logic reads in ways that no fact stands for.
    pub vague: FxHashSet<Variable>,
    /// The index of [`Variable::Standing`].
    standing: usize,
    network: Network,
    win: u32,
    pub offers: Offers,
    /// If this is false, no play from the start can win.
    pub may_be_won: bool,
}

impl<'w> Relaxation<'w> {
    /// There is none for a world with boards, or one that is too large.
    pub fn of(world: &'w World, facts: &StaticFacts, budget: &Budget) -> Attempt<Option<Self>> {
        let things = world.things().count();
        let holders = world.ids().filter(|&id| world.takes_things(id)).count();
        if !world.boards.is_empty() || things > MOST_THINGS || things * holders > MOST_PLACES {
            return Ok(None);
        }
        let Some(commands) = commands::all(world, facts, budget)? else {
            return Ok(None);
        };
        let read = |ranges: &mut Ranges<'w>, care| {
            read_world(
                Reader::new(world, &facts.timers, ranges, care),
                &commands,
                budget,
            )
        };
        let mut ranges = Ranges::guess(world);
        let mut round = 0;
        let mut pass = loop {
            let Some(pass) = read(&mut ranges, Care::Quick)? else {
                return Ok(None);
            };
            round += 1;
            if !grow(&mut ranges, &pass, round) {
                break pass;
            }
        };
        pass.play_from_start(world);
        let mut ranges = Ranges::of(world, pass.live_changes());
        let Some(mut pass) = read(&mut ranges, Care::Thorough)? else {
            return Ok(None);
        };
        pass.play_from_start(world);
        budget.spend(pass.wiring.nodes.len())?;
        Ok(Some(Relaxation::new(world, facts, commands, &pass)))
    }

    fn new(world: &'w World, facts: &StaticFacts, commands: Vec<Action>, pass: &Pass) -> Self {
        let Pass { wiring, live, .. } = pass;
        let roots = [&[pass.win, pass.loss], &pass.vague_gates[..]].concat();
        let mut heeded = pass.vague.clone();
        heeded.insert(Variable::Standing);
        heeded.extend(
            world
                .questions
                .first()
                .map(|_| Variable::Slot(Slot::Question)),
        );
        let variables = wiring.variables_behind(&roots, &heeded, live);
        let indices: FxHashMap<Variable, usize> = variables.iter().copied().zip(0..).collect();
        let index_of = |variable| indices.get(&variable).copied();
        let network = Network::new(
            wiring,
            [pass.win].into_iter(),
            live,
            Horizon::Future,
            index_of,
        );
        let mut is_counter = vec![false; variables.len()];
        for (variable, change) in pass.live_changes() {
            if let (Some(index), Change::Up(_) | Change::Down(_)) = (index_of(variable), change) {
                is_counter[index] = true;
            }
        }
        let live_facts = wiring
            .roles
            .iter()
            .zip(live)
            .filter_map(|(role, &is_live)| match *role {
                Role::Fact(fact) if is_live => Some((index_of(fact.variable)?, fact)),
                _ => None,
            });
        Relaxation {
            world,
            is_counter,
            facts: live_facts.collect(),
            vague: pass.vague.clone(),
            standing: indices[&Variable::Standing],
            win: network.node(pass.win).unwrap_or_default(),
            offers: Offers::new(world, &facts.time, commands, pass, &indices),
            may_be_won: live[pass.win.index()],
            network,
            variables,
            indices,
        }
    }

    pub fn values(&self, state: &State) -> Vec<i64> {
        let value = |variable: &Variable| variable.value_in(state, self.world);
        self.variables.iter().map(value).collect()
    }

    pub fn index_of(&self, variable: Variable) -> Option<usize> {
        self.indices.get(&variable).copied()
    }

    /// The player's room, among `values`.
    pub fn room_in(&self, values: &[i64]) -> Id {
        Id::from_number(values[self.standing])
    }

    /// What one evaluation costs, as work.
    pub fn cost(&self) -> usize {
        4 + self.network.size() / 64
    }

    /// False only if no play from these `values` can win.
    pub fn may_win(&mut self, values: &[i64]) -> bool {
        self.may_win_with(values, values)
    }

    /// The same, if each variable could have its value in `values` or that in `others`, as it suits.
    pub fn may_win_with(&mut self, values: &[i64], others: &[i64]) -> bool {
        let holds = |index: usize, fact: Fact| {
            fact.holds_for(values[index]) || fact.holds_for(others[index])
        };
        self.network.start(holds);
        self.network.spread(Some(self.win))
    }

    /// The rooms that the player can no longer get to, among those that bear on winning.
    pub fn lost_rooms(&mut self, values: &[i64]) -> FxHashSet<Id> {
        self.network
            .start(|index, fact| fact.holds_for(values[index]));
        self.network.spread(None);
        let nodes = (0..).zip(&self.network.roles);
        let lost = nodes.filter_map(|(node, role)| match role {
            Role::Fact(fact) if !self.network.is_on(node) => Some(fact),
            _ => None,
        });
        let is_a_room = |fact: &&Fact| {
            (fact.variable, fact.comparison) == (Variable::Standing, Comparison::Equal)
        };
        lost.filter(is_a_room)
            .map(|fact| Id::from_number(fact.value))
            .collect()
    }

    /// The length of a relaxed plan, as the planner FF reckons it. There is none if no play can win.
    pub fn estimate(&mut self, values: &[i64]) -> Option<Estimate> {
        if !self.may_win(values) {
            return None;
        }
        Some(self.plan(values, vec![self.win]))
    }

    /// The same, for a plan that gives these variables these values.
    pub fn estimate_to(&mut self, values: &[i64], goal: &[(usize, i64)]) -> Option<Estimate> {
        self.network
            .start(|index, fact| fact.holds_for(values[index]));
        self.network.spread(None);
        let nodes = self.network.facts_that_hold(goal);
        let is_reached = nodes.iter().all(|&node| self.network.is_on(node));
        is_reached.then(|| self.plan(values, nodes))
    }

    fn plan(&self, values: &[i64], goals: Vec<u32>) -> Estimate {
        let mut estimate = Estimate {
            steps: 0,
            needs: Vec::new(),
            uses: Vec::new(),
        };
        for (node, is_given) in self.network.plan(goals) {
            match self.network.roles[node as usize] {
                Role::Join => {}
                Role::Write(..) => estimate.steps += 1,
                Role::Fact(fact) if is_given => {
                    estimate.uses.push((self.indices[&fact.variable], fact))
                }
                Role::Fact(fact) => {
                    let index = self.indices[&fact.variable];
                    estimate.needs.push((index, fact));
                    if let Some(Role::Write(_, Change::Up(step @ 1..) | Change::Down(step @ 1..))) =
                        self.network.supporter(node)
                    {
                        let count = (fact.value - values[index]).abs() / step;
                        estimate.steps += count.min(LONGEST_COUNT) as usize;
                    }
                }
            }
        }
        estimate
    }
}

fn read_world(mut reader: Reader, commands: &[Action], budget: &Budget) -> Attempt<Option<Pass>> {
    let mut readings = Vec::new();
    for command in commands {
        let before = reader.steps;
        readings.push(read::command(&mut reader, command));
        if reader.has_given_up() {
            return Ok(None);
        }
        budget.spend(1 + (reader.steps - before) as usize / 8)?;
    }
    read::all_but_commands(&mut reader);
    if reader.has_given_up() {
        return Ok(None);
    }
    let [opening, win, loss] =
        [Signal::Opening, Signal::Win, Signal::Loss].map(|one| reader.signal(one));
    Ok(Some(Pass {
        wiring: Wiring::of(reader.circuit),
        readings,
        opening,
        win,
        loss,
        vague: reader.vague,
        vague_gates: reader.vague_gates,
        live: Vec::new(),
    }))
}

/// Adds the changes that `pass` has met to `ranges`, and says whether another reading could meet more.
fn grow(ranges: &mut Ranges, pass: &Pass, round: usize) -> bool {
    let mut has_grown = false;
    for role in &pass.wiring.roles {
        if let &Role::Write(variable, change) = role
            && ranges.admit(variable, change)
        {
            has_grown = true;
            if round > ROUNDS_FOR_NUMBERS {
                ranges.widen(variable);
            }
        }
    }
    has_grown
}
