//! Closes a circuit: joins each change to the facts that it can make true.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::circuit::{Circuit, Consequence, Gate, Node};
use super::variable::{Change, Fact, Variable};
use crate::engine::Slot;
use crate::world::Comparison;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Join,
    Fact(Fact),
    /// It is on once the change can be made, and costs a step of a relaxed plan.
    Write(Variable, Change),
}

pub struct Wiring {
    pub nodes: Vec<Node>,
    pub roles: Vec<Role>,
    /// For each variable, the gate of each of its changes.
    writes: FxHashMap<Variable, Vec<(Change, Gate)>>,
}

impl Wiring {
    pub fn of(mut circuit: Circuit) -> Wiring {
        let mut gates: IndexMap<(Variable, Change), Gate, FxBuildHasher> = IndexMap::default();
        let mut connected = FxHashSet::default();
        for effect in std::mem::take(&mut circuit.effects) {
            let gate = match effect.consequence {
                Consequence::Feed(gate) => gate,
                Consequence::Write(variable, change) => *gates
                    .entry((variable, change))
                    .or_insert_with(|| circuit.open_gate()),
            };
            if connected.insert((effect.guard, gate)) {
                circuit.connect(effect.guard, gate);
            }
        }
        let mut wiring = Wiring {
            nodes: Vec::new(),
            roles: Vec::new(),
            writes: FxHashMap::default(),
        };
        for (&(variable, change), &gate) in &gates {
            let writes = wiring.writes.entry(variable).or_default();
            writes.push((change, gate));
        }
        wiring.connect_facts(&mut circuit);
        wiring.roles = vec![Role::Join; circuit.nodes.len()];
        for (fact, gate) in circuit.facts {
            wiring.roles[gate.index()] = Role::Fact(fact);
        }
        for ((variable, change), gate) in gates {
            wiring.roles[gate.index()] = Role::Write(variable, change);
        }
        wiring.nodes = circuit.nodes;
        wiring
    }

    fn writes_of(&self, variable: Variable) -> impl Iterator<Item = (Change, Gate)> {
        let total = match variable {
            Variable::Slot(Slot::Count(thing, _)) => self.writes.get(&Variable::Total(thing)),
            _ => None,
        };
        let falls = total.into_iter().flatten();
        let falls = falls.filter(|(change, _)| matches!(change, Change::Down(_)));
        let own = self.writes.get(&variable).into_iter().flatten();
        own.chain(falls).copied()
    }

    /// A counter comes to equal a number by rising from below it, or by falling from above.
    fn connect_facts(&self, circuit: &mut Circuit) {
        use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let mut known: FxHashMap<Fact, Gate> = circuit.facts.iter().copied().collect();
        let mut exclusions = FxHashMap::default();
        let mut next = 0;
        while let Some(&(fact, gate)) = circuit.facts.get(next) {
            next += 1;
            if fact.comparison == NotEqual {
                let others = exclusions.entry(fact.variable);
                let others = others.or_insert_with(|| self.exclusions(fact.variable, circuit));
                let input = others.get(&Some(fact.value)).unwrap_or(&others[&None]);
                circuit.connect(*input, gate);
                continue;
            }
            for (change, write) in self.writes_of(fact.variable) {
                let mut from = |comparison| {
                    let before = Fact { comparison, ..fact };
                    let before = *known
                        .entry(before)
                        .or_insert_with(|| circuit.new_fact(before));
                    circuit.and(write, before)
                };
                let input = match (change, fact.comparison) {
                    (Change::To(value), _) if fact.holds_for(value) => write,
                    (Change::Up(_), Greater | GreaterOrEqual) => write,
                    (Change::Down(_), Less | LessOrEqual) => write,
                    (Change::Up(_), Equal) => from(Less),
                    (Change::Down(_), Equal) => from(Greater),
                    _ => continue,
                };
                circuit.connect(input, gate);
            }
        }
    }

    /// For each value that `variable` is set to, a gate for all its other changes; and under `None` one for all. Each joins
    /// the changes before and those after, so that the edges are not as many as the square of the values.
    fn exclusions(
        &self,
        variable: Variable,
        circuit: &mut Circuit,
    ) -> FxHashMap<Option<i64>, Gate> {
        let writes: Vec<(Change, Gate)> = self.writes_of(variable).collect();
        let mut after = vec![Gate::NEVER; writes.len() + 1];
        for (index, &(_, write)) in writes.iter().enumerate().rev() {
            after[index] = circuit.or(write, after[index + 1]);
        }
        let mut exclusions = FxHashMap::from_iter([(None, after[0])]);
        let mut before = Gate::NEVER;
        for (index, &(change, write)) in writes.iter().enumerate() {
            if let Change::To(value) = change {
                exclusions.insert(Some(value), circuit.or(before, after[index + 1]));
            }
            before = circuit.or(before, write);
        }
        exclusions
    }

    /// The variables that can bear on `roots` or on `variables`, for good or ill. Only the `live` gates count.
    pub fn variables_behind(
        &self,
        roots: &[Gate],
        variables: &FxHashSet<Variable>,
        live: &[bool],
    ) -> Vec<Variable> {
        let mut found = variables.clone();
        let mut pending = roots.to_vec();
        for &variable in variables {
            pending.extend(self.writes_of(variable).map(|(_, gate)| gate));
        }
        let mut is_seen = vec![false; self.nodes.len()];
        while let Some(gate) = pending.pop() {
            if !live[gate.index()] || std::mem::replace(&mut is_seen[gate.index()], true) {
                continue;
            }
            pending.extend(&self.nodes[gate.index()].inputs);
            if let Role::Fact(fact) = self.roles[gate.index()]
                && found.insert(fact.variable)
            {
                pending.extend(self.writes_of(fact.variable).map(|(_, gate)| gate));
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        found
    }
}
