//! Compares the diagram's sets with plain sets of states.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Diagram, EMPTY, Node, Operation};

const SIZES: [u16; 3] = [2, 5, 3];

type States = BTreeSet<[u16; 3]>;

fn new_diagram() -> Diagram {
    Diagram::new(SIZES.map(usize::from).into())
}

fn all_states() -> States {
    let [low, middle, high] = SIZES;
    (0..low * middle * high)
        .map(|index| [index % low, index / low % middle, index / low / middle])
        .collect()
}

fn random_states(seed: u64) -> States {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    all_states()
        .into_iter()
        .filter(|_| random.next_u64() % 4 <= seed % 3)
        .collect()
}

fn node_of<'s>(diagram: &mut Diagram, states: impl IntoIterator<Item = &'s [u16; 3]>) -> Node {
    let mut set = EMPTY;
    for state in states {
        let single = diagram.cube(|variable, value| state[variable] == value);
        set = diagram.combine(Operation::Union, set, single);
    }
    set
}

fn states_of(diagram: &Diagram, set: Node) -> States {
    all_states()
        .into_iter()
        .filter(|state| diagram.contains(set, state))
        .collect()
}

#[test]
fn operations_agree_with_plain_sets() {
    let mut diagram = new_diagram();
    for seed in 0..30 {
        let one = random_states(seed);
        let other = random_states(seed + 100);
        let left = node_of(&mut diagram, &one);
        let right = node_of(&mut diagram, &other);
        for (operation, expected) in [
            (Operation::Union, &one | &other),
            (Operation::Intersection, &one & &other),
            (Operation::Difference, &one - &other),
        ] {
            let result = diagram.combine(operation, left, right);
            assert_eq!(states_of(&diagram, result), expected, "seed {seed}");
            assert_eq!(diagram.count(result), expected.len() as f64, "seed {seed}");
        }
    }
}

#[test]
fn equal_sets_are_the_same_node() {
    let mut diagram = new_diagram();
    let states = random_states(1);
    let forwards = node_of(&mut diagram, &states);
    diagram.clear_cache();
    assert_eq!(node_of(&mut diagram, states.iter().rev()), forwards);
    assert_eq!(
        node_of(&mut diagram, &all_states()),
        diagram.cube(|_, _| true)
    );
}

#[test]
fn a_set_with_no_states_is_the_empty_node() {
    let mut diagram = new_diagram();
    let some = node_of(&mut diagram, &[[0, 1, 2], [1, 4, 0]]);
    let others = node_of(&mut diagram, &[[1, 1, 2]]);
    assert_eq!(
        diagram.combine(Operation::Intersection, some, others),
        EMPTY
    );
    assert_eq!(diagram.cube(|variable, _| variable != 1), EMPTY);
    assert_eq!(diagram.count(EMPTY), 0.0);
    assert_eq!(diagram.cheapest(EMPTY, |_, _| 0), None);
}

#[test]
fn restricting_keeps_the_states_with_allowed_values() {
    let mut diagram = new_diagram();
    let mut states = random_states(2);
    let set = node_of(&mut diagram, &states);
    let restricted = diagram.restrict(set, |variable, value| variable != 1 || value >= 3);
    states.retain(|state| state[1] >= 3);
    assert_eq!(states_of(&diagram, restricted), states);
}

#[test]
fn the_cheapest_state_has_the_least_total_cost() {
    let mut diagram = new_diagram();
    let set = node_of(&mut diagram, &[[0, 4, 0], [1, 1, 1], [1, 3, 2]]);
    assert_eq!(
        diagram.cheapest(set, |_, value| value.into()).as_deref(),
        Some(&[1, 1, 1][..])
    );
    assert_eq!(
        diagram
            .cheapest(set, |_, value| (9 - value).into())
            .as_deref(),
        Some(&[1, 3, 2][..])
    );
}

#[test]
fn independent_variables_take_one_node_each() {
    let mut diagram = Diagram::new(vec![4; 40]);
    let set = diagram.cube(|_, value| value % 2 == 0);
    assert_eq!(diagram.count(set), 2_f64.powi(40));
    assert!(diagram.levels(set).iter().all(|nodes| nodes.len() == 1));
}
