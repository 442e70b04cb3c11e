//! A part of the wiring, laid out so that it is quick to evaluate from a state.

use super::circuit::Gate;
use super::variable::{Fact, Variable};
use super::wiring::{Role, Wiring};

const ABSENT: u32 = u32::MAX;

/// Lists of nodes, one for each node, end to end.
#[derive(Default)]
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn new(lists: &[Vec<u32>]) -> Lists {
        let mut all = Lists::default();
        for list in lists {
            all.starts.push(all.items.len() as u32);
            all.items.extend(list);
        }
        all.starts.push(all.items.len() as u32);
        all
    }

    fn of(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.items[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}

/// Whether the facts of a network can be made true by changes, or only hold or not.
#[derive(Clone, Copy, PartialEq)]
pub enum Horizon {
    Future,
    Present,
}

pub struct Network {
    /// By gate, its node here.
    nodes: Vec<u32>,
    pub roles: Vec<Role>,
    is_write: Vec<bool>,
    needs: Vec<i32>,
    inputs: Lists,
    consumers: Lists,
    /// Each fact, with its node and the index of its variable.
    facts: Vec<(u32, usize, Fact)>,
    // The rest is the outcome of the latest evaluation.
    /// How many more inputs each node needs. It is on at 0 or less.
    lacking: Vec<i32>,
    /// The input that turned each node on.
    supporters: Vec<u32>,
    pending: Vec<u32>,
    next_layer: Vec<u32>,
}

impl Network {
    /// The gates that `roots` hang on, but for those that are not `live`.
    pub fn new(
        wiring: &Wiring,
        roots: impl Iterator<Item = Gate>,
        live: &[bool],
        horizon: Horizon,
        index_of: impl Fn(Variable) -> Option<usize>,
    ) -> Network {
        let mut nodes = vec![ABSENT; wiring.nodes.len()];
        let mut gates: Vec<Gate> = Vec::new();
        let mut number = |gate: Gate, gates: &mut Vec<Gate>| {
            if nodes[gate.index()] == ABSENT {
                nodes[gate.index()] = gates.len() as u32;
                gates.push(gate);
            }
            nodes[gate.index()]
        };
        for root in [Gate::ALWAYS].into_iter().chain(roots) {
            number(root, &mut gates);
        }
        let mut inputs: Vec<Vec<u32>> = Vec::new();
        while let Some(&gate) = gates.get(inputs.len()) {
            let is_fact = matches!(wiring.roles[gate.index()], Role::Fact(_));
            let is_cut = is_fact && horizon == Horizon::Present;
            let own = wiring.nodes[gate.index()].inputs.iter();
            let own = own.filter(|input| live[input.index()] && !is_cut);
            inputs.push(own.map(|&input| number(input, &mut gates)).collect());
        }
        let mut consumers = vec![Vec::new(); gates.len()];
        let mut facts = Vec::new();
        for (node, gate) in (0..).zip(&gates) {
            for &input in &inputs[node as usize] {
                consumers[input as usize].push(node);
            }
            if let Role::Fact(fact) = wiring.roles[gate.index()] {
                facts.extend(index_of(fact.variable).map(|index| (node, index, fact)));
            }
        }
        let roles: Vec<Role> = gates
            .iter()
            .map(|gate| wiring.roles[gate.index()])
            .collect();
        let needs = |gate: &Gate| wiring.nodes[gate.index()].needs.max(1) as i32;
        Network {
            nodes,
            is_write: roles
                .iter()
                .map(|role| matches!(role, Role::Write(..)))
                .collect(),
            roles,
            needs: gates.iter().map(needs).collect(),
            inputs: Lists::new(&inputs),
            consumers: Lists::new(&consumers),
            facts,
            lacking: Vec::new(),
            supporters: vec![ABSENT; gates.len()],
            pending: Vec::new(),
            next_layer: Vec::new(),
        }
    }

    /// How many edges it has, which is what an evaluation costs at most.
    pub fn size(&self) -> usize {
        self.inputs.items.len()
    }

    pub fn node(&self, gate: Gate) -> Option<u32> {
        Some(self.nodes[gate.index()]).filter(|&node| node != ABSENT)
    }

    /// Each fact, with how many gates read it.
    pub fn facts(&self) -> impl Iterator<Item = (Fact, usize)> {
        let facts = self.facts.iter();
        facts.map(|&(node, _, fact)| (fact, self.consumers.of(node).len()))
    }

    /// The nodes of the facts that hold for these values of the variables with these indices.
    pub fn facts_that_hold(&self, values: &[(usize, i64)]) -> Vec<u32> {
        let holds = |index: usize, fact: Fact| {
            values
                .iter()
                .any(|&(own, value)| own == index && fact.holds_for(value))
        };
        let facts = self
            .facts
            .iter()
            .filter(|&&(_, index, fact)| holds(index, fact));
        facts.map(|&(node, ..)| node).collect()
    }

    pub fn is_on(&self, node: u32) -> bool {
        self.lacking[node as usize] <= 0
    }

    /// Starts an evaluation with the facts on that `holds` says are so. It is given the index of their variable.
    pub fn start(&mut self, holds: impl Fn(usize, Fact) -> bool) {
        self.lacking.clone_from(&self.needs);
        self.pending.clear();
        self.next_layer.clear();
        self.turn_on(0);
        for at in 0..self.facts.len() {
            let (node, index, fact) = self.facts[at];
            if holds(index, fact) {
                self.turn_on(node);
            }
        }
    }

    pub fn turn_on(&mut self, node: u32) {
        self.lacking[node as usize] = 0;
        self.supporters[node as usize] = ABSENT;
        self.pending.push(node);
    }

    /// Turns on all that follows, in layers that are one change apart, until `goal` is on. It says whether that is.
    pub fn spread(&mut self, goal: Option<u32>) -> bool {
        loop {
            while let Some(node) = self.pending.pop() {
                for &consumer in self.consumers.of(node) {
                    let index = consumer as usize;
                    self.lacking[index] -= 1;
                    if self.lacking[index] != 0 {
                        continue;
                    }
                    self.supporters[index] = node;
                    if self.is_write[index] {
                        self.next_layer.push(consumer);
                    } else {
                        self.pending.push(consumer);
                    }
                }
            }
            let is_met = goal.is_some_and(|goal| self.is_on(goal));
            if is_met || self.next_layer.is_empty() {
                return is_met;
            }
            std::mem::swap(&mut self.pending, &mut self.next_layer);
        }
    }

    /// The nodes by which `goals` came to be on, each with whether it was on from the start.
    pub fn plan(&self, goals: Vec<u32>) -> Vec<(u32, bool)> {
        let mut is_taken = vec![false; self.needs.len()];
        let mut plan = Vec::new();
        let mut pending = goals;
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_taken[node as usize], true) {
                continue;
            }
            let supporter = self.supporters[node as usize];
            plan.push((node, supporter == ABSENT));
            if supporter != ABSENT {
                let inputs = self.inputs.of(node).iter().copied();
                let others = inputs.filter(|&input| input != supporter && self.is_on(input));
                pending.extend(others.take(self.needs[node as usize] as usize - 1));
                pending.push(supporter);
            }
        }
        plan
    }

    /// What turned `node` on, if it was not on from the start.
    pub fn supporter(&self, node: u32) -> Option<Role> {
        self.roles
            .get(self.supporters[node as usize] as usize)
            .copied()
    }
}
