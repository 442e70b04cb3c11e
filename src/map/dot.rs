//! The map in the DOT language of Graphviz.

use super::graph::{Edge, Graph, Look, Node};
use crate::diagnostic::printable;
use crate::world::{Direction, World};

pub fn dot(world: &World) -> String {
    let graph = Graph::of(world);
    let nodes = graph
        .nodes
        .iter()
        .enumerate()
        .map(|(index, node)| format!("  n{index} [{}];\n", node_attributes(node)));
    let edges = graph.edges.iter().map(|edge| {
        format!(
            "  n{} -> n{} [{}];\n",
            edge.ends[0].0,
            edge.ends[1].0,
            edge_attributes(edge)
        )
    });
    format!(
        "digraph \"{}\" {{\n  node [shape=box];\n{}}}\n",
        escaped(&printable(&world.settings.title)),
        nodes.chain(edges).collect::<String>()
    )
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
    let look = match node.look {
        Look::Plain => "",
        Look::Start => ", penwidth=2",
        Look::Dark => ", style=filled",
        Look::Alignment => ", style=dotted",
    };
    format!("label=\"{}\"{look}", escaped(&lines.join("\n")))
}

fn edge_attributes(edge: &Edge) -> String {
    let directions: Vec<&str> = edge
        .ends
        .iter()
        .filter_map(|(_, direction)| direction.map(Direction::id))
        .collect();
    let options = [
        (edge.is_two_way, ", dir=both"),
        (edge.is_conditional, ", style=dashed"),
        (edge.is_drawn_by_chance, ", style=dotted"),
        (edge.door.is_some(), ", color=brown"),
    ];
    format!(
        "label=\"{}\"{}",
        directions.join(" / "),
        options
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, option)| option)
            .collect::<String>()
    )
}
