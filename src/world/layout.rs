//! Places rooms on grids, one for each level, so that exits point the way that they lead.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    pub level: i64,
    pub row: i64,
    pub column: i64,
}

impl Spot {
    pub fn step(self, (down, across): (i64, i64)) -> Spot {
        Spot {
            row: self.row + down,
            column: self.column + across,
            ..self
        }
    }
}

/// A way from one node to another. One with no direction only says that the two belong together.
pub type Link = (usize, Option<Direction>, usize);

/// A spot of its own for each of `count` nodes. Node `first` is on level 0.
pub fn lay_out(count: usize, links: &[Link], first: usize) -> Vec<Spot> {
    let mut ways = vec![Vec::new(); count];
    links
        .iter()
        .for_each(|&(from, direction, to)| ways[from].push((direction, to)));
    links.iter().for_each(|&(from, direction, to)| {
        ways[to].push((direction.map(Direction::opposite), from))
    });
    let width = (count.isqrt() as i64).max(4);
    let mut plan = Plan {
        ways,
        spots: vec![None; count],
        taken: FxHashSet::default(),
        shelves: BTreeMap::new(),
        width,
    };
    for root in std::iter::once(first)
        .chain(0..count)
        .filter(|&root| root < count)
    {
        let mut pending = VecDeque::from([(root, Spot::default())]);
        while let Some((node, wanted)) = pending.pop_front() {
            if plan.spots[node].is_none() {
                let patch = plan.patch(node, wanted);
                pending.extend(plan.settle(patch));
            }
        }
    }
    plan.spots.into_iter().flatten().collect()
}

/// Where the next patch goes on a level when its own place is taken: along the lowest strip.
#[derive(Clone, Copy)]
struct Shelf {
    top: i64,
    bottom: i64,
    left: i64,
    right: i64,
}

struct Plan {
    ways: Vec<Vec<(Option<Direction>, usize)>>,
    spots: Vec<Option<Spot>>,
    taken: FxHashSet<Spot>,
    shelves: BTreeMap<i64, Shelf>,
    width: i64,
}

impl Plan {
    /// Lays out, from `origin`, the nodes that compass points join to `root`.
    fn patch(&mut self, root: usize, origin: Spot) -> Vec<(usize, Spot)> {
        let (mut patch, mut used) = (vec![(root, origin)], FxHashSet::from_iter([origin]));
        self.spots[root] = Some(origin);
        let mut next = 0;
        while let Some(&(node, spot)) = patch.get(next) {
            for &(direction, other) in &self.ways[node] {
                let Some(offset) = direction
                    .and_then(Direction::offset)
                    .filter(|_| self.spots[other].is_none())
                else {
                    continue;
                };
                let beyond =
                    std::iter::successors(Some(spot.step(offset)), |spot| Some(spot.step(offset)));
                let free = beyond
                    .into_iter()
                    .find(|spot| used.insert(*spot))
                    .unwrap_or(spot);
                self.spots[other] = Some(free);
                patch.push((other, free));
            }
            next += 1;
        }
        patch
    }

    /// Fixes a patch in place, and gives the nodes that its other ways lead to, with where each would like to be.
    fn settle(&mut self, patch: Vec<(usize, Spot)>) -> Vec<(usize, Spot)> {
        let spots = || patch.iter().map(|(_, spot)| *spot);
        let least = |part: fn(Spot) -> i64| spots().map(part).min().unwrap_or(0);
        let (top, left, bottom, right) = (
            least(|spot| spot.row),
            least(|spot| spot.column),
            -least(|spot| -spot.row),
            -least(|spot| -spot.column),
        );
        let shelf = self.shelves.entry(patch[0].1.level).or_insert(Shelf {
            top,
            bottom,
            left,
            right,
        });
        let is_free =
            |shift: &(i64, i64)| spots().all(|spot| !self.taken.contains(&spot.step(*shift)));
        let nearby = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .find(is_free);
        let beside = Some((shelf.top - top, shelf.right + 1 - left))
            .filter(|shift| shelf.right - shelf.left < self.width && is_free(shift));
        let shift = nearby.or(beside).unwrap_or_else(|| {
            (shelf.top, shelf.right) = (shelf.bottom + 1, shelf.left);
            (shelf.top - top, shelf.left - left)
        });
        (shelf.bottom, shelf.right) = (
            shelf.bottom.max(bottom + shift.0),
            shelf.right.max(right + shift.1),
        );
        let mut onward = Vec::new();
        for (node, spot) in patch {
            let spot = spot.step(shift);
            self.spots[node] = Some(spot);
            self.taken.insert(spot);
            let climb = |direction| {
                i64::from(direction == Some(Direction::Up))
                    - i64::from(direction == Some(Direction::Down))
            };
            onward.extend(self.ways[node].iter().map(|&(direction, other)| {
                (
                    other,
                    Spot {
                        level: spot.level + climb(direction),
                        ..spot
                    },
                )
            }));
        }
        onward
    }
}
