//! Walks what a world's logic can evaluate, which includes each function, name, message and description that it reads.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Span;

use super::{
    Aggregate, Attribute, Body, Effect, Entity, Expr, Function, FunctionId, Node, Part, Property,
    Stock, Template, Type, Visit, World,
};

/// Text that evaluating an expression may render.
#[derive(Clone, Copy)]
enum Reading<'w> {
    Text(&'w Template),
    /// This property of any room or thing.
    OfAny(Attribute),
}

impl<'w> Reading<'w> {
    fn texts(self, world: &'w World) -> Vec<&'w Template> {
        match self {
            Reading::Text(text) => vec![text],
            Reading::OfAny(property) => world
                .declarations()
                .filter_map(|entity| text_property(entity, property))
                .collect(),
        }
    }
}

/// Visits each text and function once, however many of the nodes that it is given read it.
pub struct LogicWalk<'w> {
    world: &'w World,
    texts: FxHashSet<*const Template>,
    properties: FxHashSet<Attribute>,
    functions: FxHashSet<FunctionId>,
}

impl<'w> LogicWalk<'w> {
    pub fn new(world: &'w World) -> Self {
        LogicWalk {
            world,
            texts: FxHashSet::default(),
            properties: FxHashSet::default(),
            functions: FxHashSet::default(),
        }
    }

    /// Shows `visitor` the logic in `node`, and in the texts and functions that it reads. A [`Node::Text`] counts as read.
    pub fn visit(&mut self, node: Node<'w>, visitor: &mut impl FnMut(Visit<'w>)) {
        let world = self.world;
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let mut readings = Vec::new();
            let mut see = |visit: Visit<'w>| {
                if let Visit::Read(expr) = visit {
                    readings.extend(readings_of(expr, world));
                    if let Expr::Apply(function, ..) = expr
                        && self.functions.insert(*function)
                    {
                        pending.push(Node::Expr(&world.functions[*function]));
                    }
                }
                visitor(visit);
            };
            if let Node::Text(template) = node {
                node.visit(&mut see);
                readings.extend(names_in(template, world));
            } else {
                node.visit_logic(&mut see);
            }
            for reading in readings {
                self.follow(reading, &mut pending);
            }
        }
    }

    fn follow(&mut self, reading: Reading<'w>, pending: &mut Vec<Node<'w>>) {
        if matches!(reading, Reading::OfAny(property) if !self.properties.insert(property)) {
            return;
        }
        for text in reading.texts(self.world) {
            if text.constant().is_none() && self.texts.insert(text) {
                pending.push(Node::Text(text));
            }
        }
    }
}

/// Shows `visitor` the logic in `nodes`, and in the scripts that they run.
#[cfg(feature = "tools")]
pub fn visit_with_scripts<'w>(
    nodes: impl IntoIterator<Item = Node<'w>>,
    world: &'w World,
    visitor: &mut impl FnMut(Visit<'w>),
) {
    let mut pending = Vec::from_iter(nodes);
    let mut followed = FxHashSet::default();
    let mut walk = LogicWalk::new(world);
    while let Some(node) = pending.pop() {
        walk.visit(node, &mut |visit| {
            if let Visit::Statement(statement) = visit
                && let super::StatementKind::Run(script, _) = statement.kind
                && followed.insert(script)
            {
                pending.push(Node::Block(&world.scripts[script]));
            }
            visitor(visit);
        });
    }
}

/// The scripts and conditions, and the labels that `typed` is matched against, each with its location if it has one.
pub fn roots(world: &World) -> Vec<(Node<'_>, Span)> {
    let conditions: FxHashMap<*const Expr, Span> = world
        .reactions()
        .filter_map(|(_, reaction)| {
            Some((std::ptr::from_ref(reaction.when.as_ref()?), reaction.span))
        })
        .collect();
    // A function is logic only where logic calls it.
    let functions = world.functions.as_ptr_range();
    let mut logic = Vec::new();
    for node in world.nodes() {
        match node {
            Node::Block(block) => logic.push((node, block.span)),
            Node::Expr(expr) if functions.contains(&std::ptr::from_ref(expr)) => {}
            Node::Expr(expr) => {
                logic.push((
                    node,
                    conditions
                        .get(&std::ptr::from_ref(expr))
                        .copied()
                        .unwrap_or(Span::STAND_IN),
                ));
            }
            Node::Text(_) => {}
        }
    }
    logic.extend(
        world
            .topics()
            .filter_map(|topic| Some((Node::Text(topic.label.as_ref()?), topic.reaction.span))),
    );
    logic
}

/// Whether rendering `text` may lead to rendering it again.
#[cfg(feature = "tools")]
pub fn may_include_itself(text: &Template, world: &World) -> bool {
    let mut walk = LogicWalk::new(world);
    walk.visit(Node::Text(text), &mut |_| {});
    walk.texts.contains(&std::ptr::from_ref(text))
}

/// Whether `text` may tell of the command in hand.
pub fn reads_command(text: &Template, world: &World) -> bool {
    let mut reads = false;
    LogicWalk::new(world).visit(Node::Text(text), &mut |visit| {
        reads |= matches!(visit, Visit::Read(expr) if expr.has(Effect::ReadsCommand));
    });
    reads
}

/// The templates that evaluating `expr` itself may render.
#[cfg(feature = "tools")]
pub fn texts_read_by<'w>(expr: &'w Expr, world: &'w World) -> Vec<&'w Template> {
    let readings = readings_of(expr, world).into_iter();
    readings.flat_map(|reading| reading.texts(world)).collect()
}

fn readings_of<'w>(expr: &'w Expr, world: &'w World) -> Vec<Reading<'w>> {
    let stock = |message: Stock| Reading::Text(&world.messages[world.stock_message(message)].text);
    let list = || {
        [Stock::ListEntry, Stock::ListComma, Stock::ListAnd]
            .map(stock)
            .into()
    };
    match expr {
        Expr::Text(template) => names_in(template, world),
        Expr::Message(message, _) => vec![Reading::Text(&world.messages[*message].text)],
        Expr::Call(Function::List, ..) => list(),
        Expr::Aggregate(query) if query.aggregate == Aggregate::List => list(),
        Expr::Call(Function::Exits, ..) => [Stock::ListComma, Stock::ListAnd].map(stock).into(),
        Expr::Property(owner, Property::Attribute(Attribute::Article)) => {
            let name = property_of(owner, Attribute::Name, world);
            name.into_iter().chain([stock(Stock::Article)]).collect()
        }
        Expr::Property(
            owner,
            Property::Attribute(
                property @ (Attribute::Name
                | Attribute::Plural
                | Attribute::Description
                | Attribute::Text),
            ),
        ) => Vec::from_iter(property_of(owner, *property, world)),
        _ => Vec::new(),
    }
}

pub fn text_property(entity: &Entity, property: Attribute) -> Option<&Template> {
    let thing = if let Body::Thing(thing) = &entity.body {
        Some(thing)
    } else {
        None
    };
    match property {
        Attribute::Name => Some(&entity.name),
        Attribute::Plural => thing
            .and_then(|thing| thing.plural.as_ref())
            .or(Some(&entity.name)),
        Attribute::Description => entity.description.as_ref(),
        Attribute::Text => thing?.text.as_ref(),
        _ => None,
    }
}

fn property_of<'w>(owner: &Expr, property: Attribute, world: &'w World) -> Option<Reading<'w>> {
    match owner {
        Expr::Thing(id) => text_property(world.entity(*id), property).map(Reading::Text),
        _ => Some(Reading::OfAny(property)),
    }
}

/// The names that tags such as `{noun}` may put into `template`.
fn names_in<'w>(template: &'w Template, world: &'w World) -> Vec<Reading<'w>> {
    let mut names = Vec::new();
    for part in &template.parts {
        match part {
            Part::Value(owner, Type::Thing) => {
                names.extend(property_of(owner, Attribute::Name, world))
            }
            Part::Choice(branches) => {
                names.extend(branches.iter().flat_map(|(_, text)| names_in(text, world)))
            }
            Part::Varying(_, variants) => {
                names.extend(variants.iter().flat_map(|text| names_in(text, world)))
            }
            Part::Styled(_, text) => names.extend(names_in(text, world)),
            Part::Prose(_) | Part::Verbatim(_) | Part::Value(..) | Part::Capital(_) => {}
        }
    }
    names
}
