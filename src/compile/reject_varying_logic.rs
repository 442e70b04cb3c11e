//! Finds varying text that logic could read. Only the player may be shown it, so that showing text never changes what
//! happens.

use crate::diagnostic::{Problem, Report, Span};
use crate::world::logic::{self, LogicWalk};
use crate::world::{Node, Stock, Visit, World};

pub fn run(world: &World, report: &mut Report) {
    if world.variations.is_empty() {
        return;
    }
    let mut walk = LogicWalk::new(world);
    for (node, mut span, reader) in readers(world) {
        walk.visit(node, &mut |visit| match visit {
            Visit::Statement(statement) => span = statement.span,
            Visit::Read(_) => {}
            Visit::Varying(variation) => {
                let mut diagnostic =
                    Problem::VaryingLogic(reader).at(world.variations[variation].span);
                let is_inside =
                    span.start <= diagnostic.span.start && diagnostic.span.end <= span.end;
                if span != Span::STAND_IN && !is_inside {
                    diagnostic = diagnostic.related(span, "it is read from here");
                }
                report.add(diagnostic);
            }
        });
    }
}

/// What must not read varying text, each with its location and what to call it.
fn readers(world: &World) -> Vec<(Node<'_>, Span, &'static str)> {
    let mut readers = Vec::new();
    for entity in world.declarations() {
        readers.push((Node::Text(&entity.name), entity.span, "a name"));
    }
    for (id, thing) in world.things() {
        readers.extend(
            thing
                .plural
                .iter()
                .map(|plural| (Node::Text(plural), world.entity(id).span, "a name")),
        );
    }
    let settings = &world.settings;
    for (own, stock, reader) in [
        (&settings.status, Stock::Status, "`status`"),
        (&settings.prompt, Stock::Prompt, "`prompt`"),
    ] {
        let texts = own
            .iter()
            .chain([&world.messages[world.stock_message(stock)].text]);
        readers.extend(texts.map(|text| (Node::Text(text), Span::STAND_IN, reader)));
    }
    for (node, span) in logic::roots(world) {
        let reader = match node {
            Node::Text(_) => "a label",
            Node::Expr(_) => "a condition",
            Node::Block(_) => "a condition, a var or a value in a script",
        };
        readers.push((node, span, reader));
    }
    readers
}
