//! Places rooms on grids, one for each level, so that exits point the way that they lead.
//!
//! Rooms that compass points join make a *cluster*, which is laid out breadth first and keeps its shape. A cluster
//! goes above, below or beside the room that leads to it. If there is no space there, it is packed into a strip.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::Direction;

/// A number of rows down, and of columns across.
type Offset = (i64, i64);

/// The shifts that keep a cluster near the spot that it wants, best first.
const NEARBY: [Offset; 5] = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    pub level: i64,
    pub row: i64,
    pub column: i64,
}

impl Spot {
    pub fn step(self, (down, across): Offset) -> Spot {
        Spot {
            row: self.row + down,
            column: self.column + across,
            ..self
        }
    }

    /// The spot above or below if `direction` is up or down, and otherwise this one.
    fn climb(self, direction: Option<Direction>) -> Spot {
        let level = match direction {
            Some(Direction::Up) => self.level + 1,
            Some(Direction::Down) => self.level - 1,
            _ => self.level,
        };
        Spot { level, ..self }
    }
}

/// A way from one node to another. One with no direction only says that the two belong together.
pub type Link = (usize, Option<Direction>, usize);

/// A spot of its own for each of `count` nodes. Node `first` is on level 0.
pub fn lay_out(count: usize, links: &[Link], first: usize) -> Vec<Spot> {
    let mut layout = Layout::new(count, links);
    let roots = std::iter::once(first).chain(0..count);
    for root in roots.filter(|&root| root < count) {
        let mut pending = VecDeque::from([(root, Spot::default())]);
        while let Some((node, wanted)) = pending.pop_front() {
            if layout.spots[node].is_none() {
                let cluster = layout.cluster(node, wanted);
                pending.extend(layout.settle(&cluster));
            }
        }
    }
    layout.spots.into_iter().flatten().collect()
}

/// A rectangle of spots, with its edges included.
#[derive(Clone, Copy)]
struct Bounds {
    top: i64,
    bottom: i64,
    left: i64,
    right: i64,
}

impl Bounds {
    fn of(cluster: &[(usize, Spot)]) -> Bounds {
        let rows = || cluster.iter().map(|(_, spot)| spot.row);
        let columns = || cluster.iter().map(|(_, spot)| spot.column);
        Bounds {
            top: rows().min().unwrap_or(0),
            bottom: rows().max().unwrap_or(0),
            left: columns().min().unwrap_or(0),
            right: columns().max().unwrap_or(0),
        }
    }
}

struct Layout {
    /// For each node, the links out of it and then the links into it, reversed.
    neighbours: Vec<Vec<(Option<Direction>, usize)>>,
    spots: Vec<Option<Spot>>,
    taken: FxHashSet<Spot>,
    /// The lowest strip of each level. Clusters are packed into it from left to right.
    strips: BTreeMap<i64, Bounds>,
    /// The width at which a strip is full, and another starts below it.
    strip_width: i64,
}

impl Layout {
    fn new(count: usize, links: &[Link]) -> Layout {
        let mut neighbours = vec![Vec::new(); count];
        for &(from, direction, to) in links {
            neighbours[from].push((direction, to));
        }
        for &(from, direction, to) in links {
            neighbours[to].push((direction.map(Direction::opposite), from));
        }
        Layout {
            neighbours,
            spots: vec![None; count],
            taken: FxHashSet::default(),
            strips: BTreeMap::new(),
            strip_width: (count.isqrt() as i64).max(4),
        }
    }

    /// Lays out, from `origin`, the nodes that compass points join to `root`. It pays no heed to other clusters.
    fn cluster(&mut self, root: usize, origin: Spot) -> Vec<(usize, Spot)> {
        let mut cluster = vec![(root, origin)];
        let mut used = FxHashSet::from_iter([origin]);
        self.spots[root] = Some(origin);
        let mut next = 0;
        while let Some(&(node, spot)) = cluster.get(next) {
            for &(direction, other) in &self.neighbours[node] {
                if let Some(offset) = direction.and_then(Direction::offset)
                    && self.spots[other].is_none()
                {
                    let mut free = spot.step(offset);
                    while !used.insert(free) {
                        free = free.step(offset);
                    }
                    self.spots[other] = Some(free);
                    cluster.push((other, free));
                }
            }
            next += 1;
        }
        cluster
    }

    /// Gives a cluster its final spots. It returns the cluster's neighbours, each with the spot that it wants.
    fn settle(&mut self, cluster: &[(usize, Spot)]) -> Vec<(usize, Spot)> {
        let shift = self.find_space(cluster);
        let mut onward = Vec::new();
        for &(node, spot) in cluster {
            let spot = spot.step(shift);
            self.spots[node] = Some(spot);
            self.taken.insert(spot);
            for &(direction, other) in &self.neighbours[node] {
                onward.push((other, spot.climb(direction)));
            }
        }
        onward
    }

    /// How far a cluster must shift to overlap no other. Its level's strip grows to take it in.
    fn find_space(&mut self, cluster: &[(usize, Spot)]) -> Offset {
        let bounds = Bounds::of(cluster);
        let strip = self.strips.entry(cluster[0].1.level).or_insert(bounds);
        let is_free = |shift: Offset| {
            let mut shifted = cluster.iter().map(|(_, spot)| spot.step(shift));
            shifted.all(|spot| !self.taken.contains(&spot))
        };
        let to_strip_end = (strip.top - bounds.top, strip.right + 1 - bounds.left);
        let (down, across) = if let Some(shift) = NEARBY.into_iter().find(|&shift| is_free(shift)) {
            shift
        } else if strip.right - strip.left < self.strip_width && is_free(to_strip_end) {
            to_strip_end
        } else {
            strip.top = strip.bottom + 1;
            strip.right = strip.left;
            (strip.top - bounds.top, strip.left - bounds.left)
        };
        strip.bottom = strip.bottom.max(bounds.bottom + down);
        strip.right = strip.right.max(bounds.right + across);
        (down, across)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::world::Direction::{Down, East, Inside, North, South, Southwest, Up, West};

    /// Each node's level, row and column.
    fn spots(count: usize, exits: &[(usize, Direction, usize)], first: usize) -> Vec<[i64; 3]> {
        let link = |&(from, direction, to)| (from, Some(direction), to);
        let links: Vec<Link> = exits.iter().map(link).collect();
        let spots = lay_out(count, &links, first).into_iter();
        spots.map(|at| [at.level, at.row, at.column]).collect()
    }

    #[test]
    fn no_nodes_have_no_spots() {
        assert!(lay_out(0, &[], 0).is_empty());
    }

    #[test]
    fn compass_exits_point_the_way_that_they_lead() {
        let exits = [(0, North, 1), (1, East, 2), (0, Southwest, 3)];
        let expected = [[0, 0, 0], [0, -1, 0], [0, -1, 1], [0, 1, -1]];
        assert_eq!(spots(4, &exits, 0), expected);
    }

    #[test]
    fn a_one_way_exit_also_places_the_room_that_it_comes_from() {
        assert_eq!(spots(2, &[(1, East, 0)], 0), [[0, 0, 0], [0, 0, -1]]);
    }

    #[test]
    fn stairs_change_the_level_counted_from_the_first_node() {
        let exits = [(0, Up, 1), (1, Up, 2), (1, Down, 0)];
        assert_eq!(spots(3, &exits, 1), [[-1, 0, 0], [0, 0, 0], [1, 0, 0]]);
    }

    #[test]
    fn a_room_whose_spot_is_taken_goes_further_the_same_way() {
        let exits = [(0, East, 1), (1, South, 2), (2, West, 3), (3, North, 4)];
        assert_eq!(spots(5, &exits, 0)[4], [0, -1, 0]);
    }

    #[test]
    fn an_inside_goes_beside_its_room_and_keeps_its_shape() {
        let exits = [(0, Inside, 1), (1, North, 2)];
        assert_eq!(spots(3, &exits, 0), [[0, 0, 0], [0, 0, 1], [0, -1, 1]]);
    }

    #[test]
    fn rooms_with_no_exits_are_packed_into_a_rough_square() {
        let cluster: Vec<_> = lay_out(400, &[], 0).into_iter().enumerate().collect();
        let bounds = Bounds::of(&cluster);
        assert!(bounds.right - bounds.left < 25);
        assert!(bounds.bottom - bounds.top < 25);
    }

    #[test]
    fn every_node_of_a_random_graph_has_a_spot_of_its_own() {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut below = |count: usize| generator.next_u32() as usize % count;
        for _ in 0..500 {
            let count = 1 + below(40);
            let mut links = Vec::new();
            for _ in 0..below(2 * count) {
                let direction = Direction::ALL.get(below(13)).copied();
                links.push((below(count), direction, below(count)));
            }
            let first = below(count);
            let spots = lay_out(count, &links, first);
            let distinct: FxHashSet<_> = spots.iter().collect();
            assert_eq!((spots.len(), distinct.len()), (count, count), "{links:?}");
            assert_eq!(spots[first].level, 0);
        }
    }
}
