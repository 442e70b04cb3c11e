//! What a world's scripts and texts do with its vars, things and rooms.

use rustc_hash::FxHashSet;

use crate::world::{
    Expr, Function, Id, Procedure, Property, Quality, StatementKind, Type, VarId, Visit, World,
};

#[derive(Default)]
pub struct Usage {
    pub read_vars: FxHashSet<VarId>,
    pub set_vars: FxHashSet<VarId>,
    /// Things that a script may bring into play, or make portable.
    pub moved: FxHashSet<Id>,
    /// Where a script may send the player.
    pub destinations: FxHashSet<Id>,
}

impl Usage {
    pub fn of(world: &World) -> Usage {
        let mut usage = Usage::default();
        for node in world.nodes() {
            node.visit(&mut |visit| match visit {
                Visit::Read(Expr::Var(var)) => usage.read_vars.extend([*var]),
                Visit::Read(_) => {}
                Visit::Statement(statement) => usage.note(&statement.kind, world),
            });
        }
        let props = world
            .declarations()
            .flat_map(|entity| &entity.props)
            .map(|(_, variable)| variable);
        for variable in world
            .vars
            .iter()
            .map(|var| &var.variable)
            .chain(props)
            .filter(|variable| variable.kind == Type::Thing)
        {
            usage.escapes(Id::from_number(variable.start));
        }
        usage
    }

    /// Once a variable holds `id`, a script could do anything with it.
    fn escapes(&mut self, id: Id) {
        self.moved.insert(id);
        self.destinations.insert(id);
    }

    fn note(&mut self, effect: &StatementKind, world: &World) {
        match effect {
            StatementKind::Move(movement) => self.note_move(&movement.thing, &movement.to, world),
            StatementKind::Call(Procedure::Place, arguments) => {
                self.note_move(&arguments[0], &arguments[1], world)
            }
            StatementKind::Call(Procedure::Scatter, arguments) => {
                self.note_move(&arguments[1], &arguments[2], world)
            }
            StatementKind::Set { target, value } | StatementKind::Add { target, value, .. } => {
                match target {
                    Expr::Var(var) => self.set_vars.extend([*var]),
                    Expr::Call(Function::Count, arguments, _) => {
                        self.moved.extend(named(&arguments[0]))
                    }
                    Expr::Property(owner, Property::Quality(Quality::Fixed)) => {
                        self.moved.extend(named(owner))
                    }
                    _ => {}
                }
                named(value).into_iter().for_each(|id| self.escapes(id));
            }
            _ => {}
        }
    }

    fn note_move(&mut self, thing: &Expr, to: &Expr, world: &World) {
        if named(to) != Some(Id::NOWHERE) {
            self.moved.extend(named(thing));
        }
        if named(thing).is_none_or(|id| id == Id::PLAYER || world.has(id, Quality::Enterable)) {
            self.destinations.extend(named(to));
        }
    }
}

/// The thing or room that `expr` plainly names. A cell stands for its board.
fn named(expr: &Expr) -> Option<Id> {
    match expr {
        Expr::Thing(id) => Some(*id),
        Expr::Call(Function::Cell, arguments, _) => named(&arguments[0]),
        _ => None,
    }
}
