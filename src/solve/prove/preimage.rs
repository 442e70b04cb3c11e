//! The states from which one transition leads into a set.

use rustc_hash::FxHashMap;

use super::diagram::{Children, Diagram, EMPTY, Node, Operation};
use crate::solve::model::{Change, ValueIndex};

/// The states of `within` from which a transition with `changes` leads into `set`.
pub fn preimage(diagram: &mut Diagram, set: Node, within: Node, changes: &[Change]) -> Node {
    let height = diagram.top() + 1;
    preimage_below(
        diagram,
        height,
        [set, within],
        changes,
        &mut FxHashMap::default(),
    )
}

fn preimage_below(
    diagram: &mut Diagram,
    height: usize,
    [set, within]: [Node; 2],
    changes: &[Change],
    known: &mut FxHashMap<[Node; 2], Node>,
) -> Node {
    if set == EMPTY || within == EMPTY {
        return EMPTY;
    }
    let Some((top, lower)) = changes.split_last() else {
        return diagram.combine(Operation::Intersection, set, within);
    };
    if let Some(&node) = known.get(&[set, within]) {
        return node;
    }
    let level = height - 1;
    let targets = diagram.children(level, set);
    let mut children = Children::new();
    for (value, limit) in diagram.children(level, within).into_iter().enumerate() {
        let child = if top.variable != level {
            preimage_below(diagram, level, [targets[value], limit], changes, known)
        } else if let Some(to) = top.after(value as ValueIndex) {
            preimage_below(
                diagram,
                level,
                [targets[usize::from(to)], limit],
                lower,
                known,
            )
        } else {
            EMPTY
        };
        children.push(child);
    }
    let node = diagram.make(&children);
    known.insert([set, within], node);
    node
}
