//! The map in the DOT language of Graphviz.

use super::graph::{Edge, Graph, Node, NodeStyle};
use crate::diagnostic::printable;
use crate::world::{Direction, World};

pub fn dot(world: &World) -> String {
    let graph = Graph::of(world);
    let title = escaped(&printable(&world.settings.title));
    let mut text = format!("digraph \"{title}\" {{\n  node [shape=box];\n");
    for (index, node) in graph.nodes.iter().enumerate() {
        text += &format!("  n{index} [{}];\n", node_attributes(node));
    }
    for edge in &graph.edges {
        let attributes = edge_attributes(edge);
        text += &format!("  n{} -> n{} [{attributes}];\n", edge.from, edge.to);
    }
    text + "}\n"
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
}

fn node_attributes(node: &Node) -> String {
    let lines: Vec<&str> = std::iter::once(&node.title)
        .chain(&node.things)
        .chain(&node.notes)
        .map(String::as_str)
        .collect();
    let style = match node.style {
        NodeStyle::Plain => "",
        NodeStyle::Start => ", penwidth=2",
        NodeStyle::Dark => ", style=filled",
        NodeStyle::Alignment => ", style=dotted",
    };
    format!("label=\"{}\"{style}", escaped(&lines.join("\n")))
}

fn edge_attributes(edge: &Edge) -> String {
    let directions: Vec<&str> = edge.directions().map(Direction::id).collect();
    let mut attributes = format!("label=\"{}\"", directions.join(" / "));
    if edge.is_two_way() {
        attributes += ", dir=both";
    }
    if edge.is_conditional {
        attributes += ", style=dashed";
    }
    if edge.is_drawn_by_chance() {
        attributes += ", style=dotted";
    }
    if edge.door.is_some() {
        attributes += ", color=brown";
    }
    attributes
}
