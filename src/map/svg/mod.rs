//! The map as an SVG picture. All words are inside the boxes and all lines between them, so nothing overlaps.

use std::collections::BTreeMap;

use super::graph::{Edge, Graph, Look, Node};
use crate::diagnostic::printable;
use crate::world::{Direction, World};

/// The characters in a line of a box, in a font in which all are one width.
const MEASURE: usize = 24;
const WIDTH: i64 = 196;
const LINE: i64 = 15;
const PADDING: i64 = 10;
const GAP: i64 = 48;
/// How far from the middle of a gap each detour in turn runs. Any further would touch a heading.
const LANES: [i64; 5] = [0, 10, -10, 5, -5];
const HEADING: i64 = 26;
const MOST_THINGS: usize = 12;
const MOST_LINES: usize = 40;

const STYLE: &str = "text{font:12px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#222}
.title,.heading{font-weight:bold}.heading{font-size:16px}.thing{fill:#1b5e85}.note{fill:#5d5d5d;font-style:italic}
rect.box{fill:#fffdf6;stroke:#555}rect.start{fill:#e9f6e3;stroke:#2c7a2c;stroke-width:2.5}rect.dark{fill:#d4d4de}
rect.alignment{fill:#f6eefc;stroke:#7a44a8;stroke-dasharray:2 3}
.way{fill:none;stroke:#555;stroke-width:1.5}.conditional{stroke-dasharray:6 4}.chance{stroke:#7a44a8;stroke-dasharray:2 3}
.door{fill:#fff;stroke:#8a4b16;stroke-width:2}.locked{fill:#8a4b16}";

type Point = (i64, i64);

#[derive(Clone, Copy)]
struct Frame {
    left: i64,
    top: i64,
    height: i64,
}

impl Frame {
    /// The point of its border that faces `(down, across)`.
    fn port(self, (down, across): Point) -> Point {
        (
            self.left + WIDTH * (1 + across) / 2,
            self.top + self.height * (1 + down) / 2,
        )
    }
}

pub fn svg(world: &World) -> String {
    let graph = Graph::of(world);
    let texts: Vec<_> = graph.nodes.iter().map(lines).collect();
    let mut body = text((GAP, HEADING + 8), "heading", &heading(world));
    let (frames, bottom) = frames(&graph, &texts, &mut body);
    let mut lanes = LANES.into_iter().cycle();
    body.extend(
        graph
            .edges
            .iter()
            .filter_map(|edge| line(edge, &mut lanes, &graph.nodes, &frames)),
    );
    body.extend(
        graph
            .nodes
            .iter()
            .zip(&texts)
            .zip(&frames)
            .map(|((node, lines), frame)| boxed(node, lines, *frame)),
    );
    let (width, height) = (
        frames
            .iter()
            .map(|frame| frame.left + WIDTH + GAP)
            .max()
            .unwrap_or(0)
            .max(780),
        bottom + GAP,
    );
    let arrow = r##"<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L10 5L0 10z" fill="#555"/></marker>"##;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n<style>{STYLE}</style>\n\
         <defs>{arrow}</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}{}</svg>\n",
        key(bottom + GAP / 3)
    )
}

/// As much of the title as fits the narrowest picture.
fn heading(world: &World) -> String {
    let options = textwrap::Options::new(70).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(&printable(&world.settings.title), options)
        .first()
        .map(|line| line.to_string())
        .unwrap_or_default()
}

/// The lines of a box, each with its class.
fn lines(node: &Node) -> Vec<(&'static str, String)> {
    let more = (node.things.len() > MOST_THINGS)
        .then(|| format!("and {} more", node.things.len() - MOST_THINGS));
    let things = node
        .things
        .iter()
        .take(MOST_THINGS)
        .chain(&more)
        .map(|thing| ("thing", thing));
    let entries = std::iter::once(("title", &node.title))
        .chain(things)
        .chain(node.notes.iter().map(|note| ("note", note)));
    let wrapped = |(class, entry): (&'static str, &String)| {
        let options = textwrap::Options::new(MEASURE)
            .subsequent_indent("\u{a0}")
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        textwrap::wrap(entry, options)
            .into_iter()
            .map(|line| (class, line.into_owned()))
            .collect::<Vec<_>>()
    };
    let mut lines: Vec<_> = entries.flat_map(wrapped).take(MOST_LINES + 1).collect();
    lines
        .get_mut(MOST_LINES)
        .into_iter()
        .for_each(|last| last.1 = "…".into());
    lines
}

/// Gives each node its frame, the highest level first, and writes the levels' headings. It also gives the bottom of it all.
fn frames(graph: &Graph, texts: &[Vec<(&str, String)>], body: &mut String) -> (Vec<Frame>, i64) {
    let mut levels: BTreeMap<i64, (BTreeMap<i64, Frame>, i64)> = BTreeMap::new();
    for (node, lines) in graph.nodes.iter().zip(texts) {
        let (rows, leftmost) = levels
            .entry(node.spot.level)
            .or_insert((BTreeMap::new(), i64::MAX));
        let row = rows.entry(node.spot.row).or_insert(Frame {
            left: 0,
            top: 0,
            height: 0,
        });
        row.height = row.height.max(2 * PADDING + LINE * lines.len() as i64);
        *leftmost = node.spot.column.min(*leftmost);
    }
    let (mut top, has_levels) = (HEADING + GAP, levels.len() > 1);
    for (level, (rows, _)) in levels.iter_mut().rev() {
        if has_levels {
            body.push_str(&text(
                (GAP, top),
                "title",
                &if *level == 0 {
                    "Starting level".into()
                } else {
                    format!("Level {level:+}")
                },
            ));
            top += GAP;
        }
        for row in rows.values_mut() {
            row.top = top;
            top += row.height + GAP;
        }
    }
    let frame = |node: &Node| {
        let (rows, leftmost) = &levels[&node.spot.level];
        Frame {
            left: GAP + (node.spot.column - leftmost) * (WIDTH + GAP),
            ..rows[&node.spot.row]
        }
    };
    (graph.nodes.iter().map(frame).collect(), top)
}

fn text((x, y): Point, class: &str, words: &str) -> String {
    let escaped = words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "");
    format!("<text x=\"{x}\" y=\"{y}\" class=\"{class}\">{escaped}</text>\n")
}

fn boxed(node: &Node, lines: &[(&str, String)], Frame { left, top, height }: Frame) -> String {
    let look = match node.look {
        Look::Plain => "",
        Look::Start => " start",
        Look::Dark => " dark",
        Look::Alignment => " alignment",
    };
    let words = lines.iter().zip(1..).map(|((class, line), number)| {
        text(
            (left + PADDING, top + PADDING - 3 + LINE * number),
            class,
            line,
        )
    });
    format!(
        "<rect class=\"box{look}\" x=\"{left}\" y=\"{top}\" width=\"{WIDTH}\" height=\"{height}\" rx=\"6\"/>\n{}",
        words.collect::<String>()
    )
}

/// The line for an edge. There is none between levels or for stairs: the boxes say where those lead.
fn line(
    edge: &Edge,
    lanes: &mut impl Iterator<Item = i64>,
    nodes: &[Node],
    frames: &[Frame],
) -> Option<String> {
    let [(from, leaves), (to, returns)] = edge.ends;
    let (start, end) = (nodes[from].spot, nodes[to].spot);
    let is_stairs = [leaves, returns]
        .iter()
        .flatten()
        .all(|way| matches!(way, Direction::Up | Direction::Down));
    if start.level != end.level || is_stairs && leaves.is_some() {
        return None;
    }
    let towards = (
        (end.row - start.row).signum(),
        (end.column - start.column).signum(),
    );
    let out = leaves.and_then(Direction::offset).unwrap_or(towards);
    let back = returns
        .and_then(Direction::offset)
        .unwrap_or((-out.0, -out.1));
    let is_straight = start.step(out) == end && end.step(back) == start;
    let points = if is_straight {
        vec![frames[from].port(out), frames[to].port(back)]
    } else {
        detour(
            [(frames[from], out), (frames[to], back)],
            lanes.next().unwrap_or(0),
        )
    };
    let class = if edge.is_drawn_by_chance {
        "way chance"
    } else if edge.is_conditional {
        "way conditional"
    } else {
        "way"
    };
    let middle = (
        (points[0].0 + points[1].0) / 2,
        (points[0].1 + points[1].1) / 2,
    );
    Some(
        polyline(&points, class, !edge.is_two_way)
            + &edge
                .door
                .map(|locked| door(middle, locked))
                .unwrap_or_default(),
    )
}

/// A path between two ports that keeps to the gaps between the boxes, `lane` off their middle.
fn detour([one, other]: [(Frame, Point); 2], lane: i64) -> Vec<Point> {
    let lead = |(frame, (down, across)): (Frame, Point), far: Frame| {
        let side = |own: i64, other: i64| if other < own { -1 } else { 1 };
        let corner = (
            if down == 0 {
                side(frame.top, far.top)
            } else {
                down
            },
            if across == 0 {
                side(frame.left, far.left)
            } else {
                across
            },
        );
        let outside = |(down, across): Point| {
            let (x, y) = frame.port((down, across));
            (
                x + across * GAP / 2 + across.abs() * lane,
                y + down * GAP / 2 + down.abs() * lane,
            )
        };
        [
            frame.port((down, across)),
            outside((down, across)),
            outside(corner),
        ]
    };
    let (out, mut back) = (lead(one, other.0), lead(other, one.0));
    back.reverse();
    let mut points: Vec<Point> = Vec::new();
    for point in out.into_iter().chain([(back[0].0, out[2].1)]).chain(back) {
        // A point in line with the last two takes the place of the last, so that no path doubles back.
        if let [.., before, last] = points[..]
            && points.len() > 2
            && (before.0 == last.0 && last.0 == point.0 || before.1 == last.1 && last.1 == point.1)
        {
            points.pop();
        }
        points.push(point);
    }
    points
}

fn polyline(points: &[Point], class: &str, has_arrow: bool) -> String {
    let points: Vec<String> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    format!(
        "<polyline class=\"{class}\" points=\"{}\"{}/>\n",
        points.join(" "),
        if has_arrow {
            " marker-end=\"url(#arrow)\""
        } else {
            ""
        }
    )
}

fn door((x, y): Point, locked: bool) -> String {
    format!(
        "<rect class=\"door{}\" x=\"{}\" y=\"{}\" width=\"10\" height=\"14\"/>\n",
        if locked { " locked" } else { "" },
        x - 5,
        y - 7
    )
}

/// What the marks mean.
fn key(y: i64) -> String {
    let stroke = |x: i64, class, has_arrow| polyline(&[(x, y), (x + 26, y)], class, has_arrow);
    let swatch = |x: i64, class| {
        format!(
            "<rect class=\"box {class}\" x=\"{}\" y=\"{}\" width=\"18\" height=\"12\"/>\n",
            x + 8,
            y - 6
        )
    };
    let entries: [(&str, &dyn Fn(i64) -> String); 6] = [
        ("start", &|x| swatch(x, "start")),
        ("dark", &|x| swatch(x, "dark")),
        ("one-way", &|x| stroke(x, "way", true)),
        ("conditional", &|x| stroke(x, "way conditional", false)),
        ("door", &|x| door((x + 20, y), false)),
        ("locked door", &|x| door((x + 20, y), true)),
    ];
    let mut x = GAP - 8;
    let entry = |(label, mark): (&str, &dyn Fn(i64) -> String)| {
        let drawn = mark(x) + &text((x + 32, y + 4), "note", label);
        x += 50 + 8 * label.len() as i64;
        drawn
    };
    entries.map(entry).concat()
}
