//! Routes the lines between a map's boxes.

use super::shapes::{self, Point};
use super::{BOX_WIDTH, Frame, GAP};
use crate::map::graph::{Edge, Graph};
use crate::world::Direction;

/// How far from the middle of a gap each detour in turn runs. Any further would touch a heading.
const LANES: [i64; 5] = [0, 10, -10, 5, -5];

/// A place on a box's border where a line ends: the middle of a side, or a corner.
#[derive(Clone, Copy)]
struct Port {
    frame: Frame,
    /// -1 for the top, 0 for halfway and 1 for the bottom.
    down: i64,
    /// -1 for the left, 0 for halfway and 1 for the right.
    across: i64,
}

impl Port {
    fn facing(frame: Frame, (down, across): (i64, i64)) -> Port {
        Port {
            frame,
            down,
            across,
        }
    }

    fn point(self) -> Point {
        (
            self.frame.left + BOX_WIDTH * (1 + self.across) / 2,
            self.frame.top + self.frame.height * (1 + self.down) / 2,
        )
    }

    /// The point just outside it, `lane` off the middle of the gap.
    fn point_in_gap(self, lane: i64) -> Point {
        let (x, y) = self.point();
        (
            x + self.across * GAP / 2 + self.across.abs() * lane,
            y + self.down * GAP / 2 + self.down.abs() * lane,
        )
    }

    /// The corner of this port's side that is nearer to `target`.
    fn corner_towards(mut self, target: Frame) -> Port {
        if self.down == 0 {
            self.down = if target.top < self.frame.top { -1 } else { 1 };
        }
        if self.across == 0 {
            self.across = if target.left < self.frame.left { -1 } else { 1 };
        }
        self
    }
}

/// The lines for a graph's edges. There is none between levels or for stairs: the boxes say where those lead.
pub fn draw(graph: &Graph, frames: &[Frame]) -> String {
    let mut lanes = LANES.into_iter().cycle();
    let mut drawn = String::new();
    for edge in &graph.edges {
        let start = graph.nodes[edge.from].spot;
        let end = graph.nodes[edge.to].spot;
        if start.level != end.level || is_stairs(edge) {
            continue;
        }
        let towards = (
            (end.row - start.row).signum(),
            (end.column - start.column).signum(),
        );
        let out = edge
            .direction
            .and_then(Direction::offset)
            .unwrap_or(towards);
        let back = edge
            .direction_back
            .and_then(Direction::offset)
            .unwrap_or((-out.0, -out.1));
        let from = Port::facing(frames[edge.from], out);
        let to = Port::facing(frames[edge.to], back);
        let points = if start.step(out) == end && end.step(back) == start {
            vec![from.point(), to.point()]
        } else {
            detour(from, to, lanes.next().unwrap_or(0))
        };
        drawn += &line(edge, &points);
    }
    drawn
}

fn is_stairs(edge: &Edge) -> bool {
    let is_vertical = |direction| matches!(direction, Direction::Up | Direction::Down);
    edge.direction.is_some() && edge.directions().all(is_vertical)
}

/// An edge's line through `points`, with its door halfway along the first stretch.
fn line(edge: &Edge, points: &[Point]) -> String {
    let class = if edge.is_drawn_by_chance() {
        "way chance"
    } else if edge.is_conditional {
        "way conditional"
    } else {
        "way"
    };
    let mut line = shapes::polyline(points, class, !edge.is_two_way());
    if let Some(door) = edge.door {
        let middle = (
            (points[0].0 + points[1].0) / 2,
            (points[0].1 + points[1].1) / 2,
        );
        line += &shapes::door(middle, door);
    }
    line
}

/// A path between two ports that keeps to the gaps between the boxes, `lane` off their middle.
fn detour(from: Port, to: Port, lane: i64) -> Vec<Point> {
    let first_corner = from.corner_towards(to.frame).point_in_gap(lane);
    let last_corner = to.corner_towards(from.frame).point_in_gap(lane);
    let waypoints = [
        from.point(),
        from.point_in_gap(lane),
        first_corner,
        (last_corner.0, first_corner.1),
        last_corner,
        to.point_in_gap(lane),
        to.point(),
    ];
    let mut points: Vec<Point> = Vec::new();
    for point in waypoints {
        // A point in line with the last two replaces the last, so that no path doubles back.
        if let [_, .., before, last] = points[..]
            && are_in_line(before, last, point)
        {
            points.pop();
        }
        points.push(point);
    }
    points
}

fn are_in_line(first: Point, second: Point, third: Point) -> bool {
    let is_vertical = first.0 == second.0 && second.0 == third.0;
    let is_horizontal = first.1 == second.1 && second.1 == third.1;
    is_vertical || is_horizontal
}
