//! The map as an SVG picture. All words are inside the boxes and all lines between them, so nothing overlaps.

mod routes;
mod shapes;

use std::collections::BTreeMap;

use self::shapes::{ARROW, STYLE};
use super::graph::{Graph, Node, NodeStyle};
use crate::diagnostic::printable;
use crate::world::World;

// Sizes in pixels.
const BOX_WIDTH: i64 = 196;
const LINE_HEIGHT: i64 = 15;
const PADDING: i64 = 10;
const GAP: i64 = 48;
const HEADING_HEIGHT: i64 = 26;
const LEAST_WIDTH: i64 = 780;

/// The characters in a line of a box, in a font in which all are one width.
const LINE_LENGTH: usize = 24;
const MOST_THINGS: usize = 12;
const MOST_LINES: usize = 40;

/// A line of text in a box.
struct Line {
    class: &'static str,
    text: String,
}

/// Where a box stands in the picture.
#[derive(Clone, Copy, Default)]
struct Frame {
    left: i64,
    top: i64,
    height: i64,
}

/// The boxes of one level. Those of a row share their top and their height.
struct Level {
    rows: BTreeMap<i64, Frame>,
    first_column: i64,
}

/// The levels one under another, the highest first.
struct Page {
    /// The frame of each node.
    frames: Vec<Frame>,
    level_headings: String,
    bottom: i64,
}

pub fn svg(world: &World) -> String {
    let graph = Graph::of(world);
    let texts: Vec<_> = graph.nodes.iter().map(lines).collect();
    let page = arrange(&graph.nodes, &texts);
    let mut body = shapes::text((GAP, HEADING_HEIGHT + 8), "heading", &heading(world));
    body += &page.level_headings;
    body += &routes::draw(&graph, &page.frames);
    for (index, node) in graph.nodes.iter().enumerate() {
        body += &draw_box(node, &texts[index], page.frames[index]);
    }
    body += &shapes::legend((GAP - 8, page.bottom + GAP / 3));
    let right_edges = page.frames.iter().map(|frame| frame.left + BOX_WIDTH + GAP);
    let width = right_edges.fold(LEAST_WIDTH, i64::max);
    let height = page.bottom + GAP;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n<style>{STYLE}</style>\n\
         <defs>{ARROW}</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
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

fn lines(node: &Node) -> Vec<Line> {
    let options = textwrap::Options::new(LINE_LENGTH)
        .subsequent_indent("\u{a0}")
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let mut lines = Vec::new();
    let mut add = |class, entry: &str| {
        if lines.len() <= MOST_LINES {
            for text in textwrap::wrap(entry, &options) {
                let text = text.into_owned();
                lines.push(Line { class, text });
            }
        }
    };
    add("title", &node.title);
    for thing in node.things.iter().take(MOST_THINGS) {
        add("thing", thing);
    }
    if node.things.len() > MOST_THINGS {
        add(
            "thing",
            &format!("and {} more", node.things.len() - MOST_THINGS),
        );
    }
    for note in &node.notes {
        add("note", note);
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES + 1);
        lines[MOST_LINES].text = "…".into();
    }
    lines
}

/// The levels by their number, with each row as high as its longest text.
fn measure_levels(nodes: &[Node], texts: &[Vec<Line>]) -> BTreeMap<i64, Level> {
    let mut levels = BTreeMap::new();
    for (node, lines) in nodes.iter().zip(texts) {
        let level = levels.entry(node.spot.level).or_insert(Level {
            rows: BTreeMap::new(),
            first_column: node.spot.column,
        });
        level.first_column = level.first_column.min(node.spot.column);
        let row = level.rows.entry(node.spot.row).or_default();
        row.height = row
            .height
            .max(2 * PADDING + LINE_HEIGHT * lines.len() as i64);
    }
    levels
}

fn arrange(nodes: &[Node], texts: &[Vec<Line>]) -> Page {
    let mut levels = measure_levels(nodes, texts);
    let has_headings = levels.len() > 1;
    let mut level_headings = String::new();
    let mut top = HEADING_HEIGHT + GAP;
    for (number, level) in levels.iter_mut().rev() {
        if has_headings {
            let name = match number {
                0 => "Starting level".into(),
                _ => format!("Level {number:+}"),
            };
            level_headings += &shapes::text((GAP, top), "title", &name);
            top += GAP;
        }
        for row in level.rows.values_mut() {
            row.top = top;
            top += row.height + GAP;
        }
    }
    let frame = |node: &Node| {
        let level = &levels[&node.spot.level];
        Frame {
            left: GAP + (node.spot.column - level.first_column) * (BOX_WIDTH + GAP),
            ..level.rows[&node.spot.row]
        }
    };
    Page {
        frames: nodes.iter().map(frame).collect(),
        level_headings,
        bottom: top,
    }
}

fn draw_box(node: &Node, lines: &[Line], Frame { left, top, height }: Frame) -> String {
    let class = match node.style {
        NodeStyle::Plain => "box",
        NodeStyle::Start => "box start",
        NodeStyle::Dark => "box dark",
        NodeStyle::Alignment => "box alignment",
    };
    let mut drawn = format!(
        "<rect class=\"{class}\" x=\"{left}\" y=\"{top}\" width=\"{BOX_WIDTH}\" height=\"{height}\" rx=\"6\"/>\n"
    );
    let mut baseline = top + PADDING - 3;
    for line in lines {
        baseline += LINE_HEIGHT;
        drawn += &shapes::text((left + PADDING, baseline), line.class, &line.text);
    }
    drawn
}
