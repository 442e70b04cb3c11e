//! Walks what a world's logic can evaluate, which includes each name, message and description that it reads.

use rustc_hash::FxHashSet;

use crate::world::{
    Attribute, Entity, Expr, Function, Node, Part, Property, Stock, Template, Type, Visit, World,
};

/// Visits each text once, however many of the nodes that it is given read it.
pub struct LogicWalk<'w> {
    world: &'w World,
    followed: FxHashSet<*const Template>,
}

impl<'w> LogicWalk<'w> {
    pub fn new(world: &'w World) -> Self {
        LogicWalk {
            world,
            followed: FxHashSet::default(),
        }
    }

    /// Shows `visitor` the logic in `node`, and in the texts that it reads. A [`Node::Text`] counts as read.
    pub fn visit(&mut self, node: Node<'w>, visitor: &mut impl FnMut(Visit<'w>)) {
        let world = self.world;
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let mut texts = Vec::new();
            let mut see = |visit: Visit<'w>| {
                if let Visit::Read(expr) = visit {
                    texts.extend(texts_read_by(expr, world));
                }
                visitor(visit);
            };
            if let Node::Text(template) = node {
                node.visit(&mut see);
                texts.extend(names_in(template, world));
            } else {
                node.visit_logic(&mut see);
            }
            for text in texts {
                if text.constant().is_none() && self.followed.insert(text) {
                    pending.push(Node::Text(text));
                }
            }
        }
    }
}

/// Whether rendering `text` may lead to rendering it again.
pub fn may_include_itself(text: &Template, world: &World) -> bool {
    let mut walk = LogicWalk::new(world);
    walk.visit(Node::Text(text), &mut |_| {});
    walk.followed.contains(&std::ptr::from_ref(text))
}

/// The templates that evaluating `expr` itself may render.
pub fn texts_read_by<'w>(expr: &'w Expr, world: &'w World) -> Vec<&'w Template> {
    let stock = |message: Stock| &world.messages[world.stock_message(message)].text;
    match expr {
        Expr::Text(template) => names_in(template, world),
        Expr::Message(message, _) => vec![&world.messages[*message].text],
        Expr::Call(Function::List, ..) => [Stock::ListEntry, Stock::ListComma, Stock::ListAnd]
            .map(stock)
            .into(),
        Expr::Call(Function::Exits, ..) => [Stock::ListComma, Stock::ListAnd].map(stock).into(),
        Expr::Property(owner, Property::Attribute(Attribute::Article)) => {
            let names = owners(owner, world).map(|entity| &entity.name);
            names.chain([stock(Stock::Article)]).collect()
        }
        Expr::Property(
            owner,
            Property::Attribute(
                property @ (Attribute::Name
                | Attribute::Plural
                | Attribute::Description
                | Attribute::Text),
            ),
        ) => owners(owner, world)
            .filter_map(|entity| text_property(entity, *property))
            .collect(),
        _ => Vec::new(),
    }
}

pub fn text_property(entity: &Entity, property: Attribute) -> Option<&Template> {
    let thing = if let crate::world::Kind::Thing(thing) = &entity.kind {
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

/// The entities that `owner` may stand for.
fn owners<'w>(owner: &Expr, world: &'w World) -> Box<dyn Iterator<Item = &'w Entity> + 'w> {
    match owner {
        Expr::Thing(id) => Box::new(std::iter::once(world.entity(*id))),
        _ => Box::new(world.declarations()),
    }
}

/// The names that tags such as `{noun}` may put into `template`.
fn names_in<'w>(template: &'w Template, world: &'w World) -> Vec<&'w Template> {
    let mut names = Vec::new();
    for part in &template.0 {
        match part {
            Part::Value(owner, Type::Thing) => {
                names.extend(owners(owner, world).map(|entity| &entity.name))
            }
            Part::Choice(branches) => {
                names.extend(branches.iter().flat_map(|(_, text)| names_in(text, world)))
            }
            Part::Prose(_) | Part::Value(..) | Part::Capital(_) => {}
        }
    }
    names
}
