//! The relaxation as it is put together: an AND/OR graph of facts, and of the changes that they allow.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::variable::{Change, Fact, Variable};

/// A node of the circuit. It is *on* once what it stands for may have come about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gate(u32);

impl Gate {
    pub const NEVER: Gate = Gate(0);
    pub const ALWAYS: Gate = Gate(1);

    pub fn from_index(index: usize) -> Gate {
        Gate(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn when(is_so: bool) -> Gate {
        if is_so { Gate::ALWAYS } else { Gate::NEVER }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// How many of its inputs must be on.
    pub needs: usize,
    pub inputs: SmallVec<[Gate; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Consequence {
    Write(Variable, Change),
    /// It turns on a gate, such as the one that runs a room's `on_enter`.
    Feed(Gate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    pub guard: Gate,
    pub consequence: Consequence,
}

pub struct Circuit {
    pub nodes: Vec<Node>,
    /// The gates that join others. Two that are alike are one.
    joins: FxHashMap<Node, Gate>,
    pub facts: Vec<(Fact, Gate)>,
    pub effects: Vec<Effect>,
}

impl Circuit {
    pub fn new() -> Self {
        let constant = |needs| Node {
            needs,
            inputs: SmallVec::new(),
        };
        Circuit {
            nodes: vec![constant(1), constant(0)],
            joins: FxHashMap::default(),
            facts: Vec::new(),
            effects: Vec::new(),
        }
    }

    /// A new gate that is on if any of the inputs is that it is given later.
    pub fn open_gate(&mut self) -> Gate {
        self.nodes.push(Node {
            needs: 1,
            inputs: SmallVec::new(),
        });
        Gate::from_index(self.nodes.len() - 1)
    }

    pub fn connect(&mut self, input: Gate, open: Gate) {
        self.nodes[open.index()].inputs.push(input);
    }

    pub fn new_fact(&mut self, fact: Fact) -> Gate {
        let gate = self.open_gate();
        self.facts.push((fact, gate));
        gate
    }

    pub fn and(&mut self, one: Gate, other: Gate) -> Gate {
        match (one.min(other), one.max(other)) {
            (Gate::NEVER, _) => Gate::NEVER,
            (low, high) if low == Gate::ALWAYS || low == high => high,
            (low, high) => self.join(2, smallvec![low, high]),
        }
    }

    pub fn or(&mut self, one: Gate, other: Gate) -> Gate {
        self.any([one, other])
    }

    pub fn any(&mut self, gates: impl IntoIterator<Item = Gate>) -> Gate {
        let mut gates: SmallVec<[Gate; 2]> = gates.into_iter().collect();
        gates.sort_unstable();
        gates.dedup();
        self.at_least(1, gates)
    }

    pub fn at_least(&mut self, count: i64, gates: impl IntoIterator<Item = Gate>) -> Gate {
        let mut needs = count;
        let mut inputs: SmallVec<[Gate; 2]> = SmallVec::new();
        for gate in gates {
            match gate {
                Gate::NEVER => {}
                Gate::ALWAYS => needs -= 1,
                _ => inputs.push(gate),
            }
        }
        if needs <= 0 || needs > inputs.len() as i64 {
            return Gate::when(needs <= 0);
        }
        if let [only] = inputs[..] {
            return only;
        }
        self.join(needs as usize, inputs)
    }

    fn join(&mut self, needs: usize, inputs: SmallVec<[Gate; 2]>) -> Gate {
        let node = Node { needs, inputs };
        *self.joins.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Gate::from_index(self.nodes.len() - 1)
        })
    }

    pub fn write(&mut self, guard: Gate, variable: Variable, change: Change) {
        self.add_effect(guard, Consequence::Write(variable, change));
    }

    pub fn feed(&mut self, guard: Gate, open: Gate) {
        self.add_effect(guard, Consequence::Feed(open));
    }

    fn add_effect(&mut self, guard: Gate, consequence: Consequence) {
        if guard != Gate::NEVER {
            self.effects.push(Effect { guard, consequence });
        }
    }
}
