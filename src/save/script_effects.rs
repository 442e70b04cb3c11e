//! A static analysis of what a world's own scripts can do, beyond what the library's verbs can.
//!
//! A state that looks wrong, such as a thing inside a wall, is no sign of an edit if a script can bring it about.

use rustc_hash::FxHashSet;

use crate::world::{
    Attribute, Builtin, Expr, Function, Id, Move, Procedure, Property, Quality, StatementKind,
    Visit, World,
};

#[derive(Default)]
pub struct ScriptEffects {
    pub changes_score: bool,
    /// Where scripts put the player, or something that the player can be in.
    pub player_destinations: Vec<Id>,
    /// Whether they also put the player in places that are worked out in play.
    pub moves_player_anywhere: bool,
    /// The holders that scripts put things in.
    destinations: Targets,
    /// The counted things that scripts make more of.
    created: Targets,
    /// The counted things that scripts shift from one cell to another.
    shifted: FxHashSet<Id>,
    /// The things that a rule on `go` reads.
    obstacles: FxHashSet<Id>,
    /// The qualities that scripts set, each with its thing. `None` is a thing that is only known in play.
    assigned: FxHashSet<(Option<Id>, Quality)>,
}

/// A set of entities. It holds them all once a target is added that is only known in play.
#[derive(Default)]
struct Targets {
    named: FxHashSet<Id>,
    any: bool,
}

impl Targets {
    fn add(&mut self, target: Option<Id>) {
        self.any |= target.is_none();
        self.named.extend(target);
    }

    fn contains(&self, id: Id) -> bool {
        self.any || self.named.contains(&id)
    }
}

impl ScriptEffects {
    pub fn of(world: &World) -> ScriptEffects {
        let mut effects = ScriptEffects::default();
        for node in world.nodes() {
            node.visit(&mut |visit| {
                if let Visit::Statement(statement) = visit {
                    effects.record(world, &statement.kind);
                }
            });
        }
        for rule in world.rules.own_naming(world.grammar.jobs.go) {
            for node in rule.reaction.nodes() {
                node.visit(&mut |visit| {
                    if let Visit::Read(&Expr::Thing(id)) = visit {
                        effects.obstacles.insert(id);
                    }
                });
            }
        }
        effects
    }

    pub fn puts_things_in(&self, holder: Id) -> bool {
        self.destinations.contains(holder)
    }

    /// Whether a script can make more of a counted thing.
    pub fn creates(&self, thing: Id) -> bool {
        self.created.contains(thing)
    }

    /// Whether walking into a counted thing pushes it, so that the player never shares its cell.
    pub fn pushes(&self, thing: Id) -> bool {
        self.shifted.contains(&thing) && self.obstacles.contains(&thing)
    }

    pub fn assigns(&self, id: Id, quality: Quality) -> bool {
        self.assigned.contains(&(Some(id), quality)) || self.assigned.contains(&(None, quality))
    }

    fn record(&mut self, world: &World, effect: &StatementKind) {
        match effect {
            StatementKind::Set {
                target: Expr::Property(_, Property::Attribute(Attribute::PartOf)),
                value,
            } => self.destinations.add(constant(world, value)),
            StatementKind::Swap(things) => {
                let may_be_player = |thing| {
                    constant(world, thing)
                        .is_none_or(|id| id == Id::PLAYER || world.has(id, Quality::Enterable))
                };
                self.destinations.add(None);
                self.moves_player_anywhere |= things.iter().any(may_be_player);
            }
            StatementKind::Set { target, .. } | StatementKind::Add { target, .. } => {
                self.record_assignment(world, target)
            }
            StatementKind::Move(movement) => {
                let Move {
                    thing, from, to, ..
                } = &**movement;
                self.record_move(world, thing, to);
                match (constant(world, thing), from) {
                    (Some(id), Some(_)) if constant(world, to).is_none() => {
                        self.shifted.insert(id);
                    }
                    (Some(id), None) if constant(world, to) != Some(Id::NOWHERE) => {
                        self.created.add(Some(id))
                    }
                    (None, None) if !matches!(thing, Expr::Builtin(_)) => self.created.add(None),
                    _ => {}
                }
            }
            StatementKind::Call(Procedure::Place, arguments) => {
                if let [thing, to] = &arguments[..] {
                    self.record_move(world, thing, to);
                    self.created.add(constant(world, thing));
                }
            }
            StatementKind::Call(Procedure::Scatter, arguments) => {
                if let [_, thing, board] = &arguments[..] {
                    self.record_move(world, thing, board);
                    self.created.add(constant(world, thing));
                }
            }
            StatementKind::Call(Procedure::Reset, _) => self.created.add(None),
            _ => {}
        }
    }

    fn record_assignment(&mut self, world: &World, target: &Expr) {
        match target {
            Expr::Builtin(Builtin::Score) => self.changes_score = true,
            Expr::Property(owner, Property::Quality(quality)) => {
                self.assigned.insert((constant(world, owner), *quality));
            }
            Expr::Call(Function::Count, arguments, _) => {
                self.created
                    .add(arguments.first().and_then(|thing| constant(world, thing)));
                self.destinations
                    .named
                    .extend(arguments.get(1).and_then(|holder| constant(world, holder)));
            }
            _ => {}
        }
    }

    fn record_move(&mut self, world: &World, thing: &Expr, to: &Expr) {
        let destination = constant(world, to);
        let is_beside_player = matches!(to, Expr::Builtin(Builtin::Here));
        if destination.is_some()
            || matches!(
                to,
                Expr::Builtin(Builtin::Noun | Builtin::Second)
                    | Expr::Var(_)
                    | Expr::Apply(..)
                    | Expr::Aggregate(_)
            )
        {
            self.destinations.add(destination);
        }
        if constant(world, thing)
            .is_some_and(|id| id == Id::PLAYER || world.has(id, Quality::Enterable))
        {
            self.player_destinations.extend(destination);
            self.moves_player_anywhere |= destination.is_none() && !is_beside_player;
        }
    }
}

/// The room, cell or thing that `expr` always stands for.
fn constant(world: &World, expr: &Expr) -> Option<Id> {
    match expr {
        Expr::Thing(id) => Some(*id),
        Expr::Call(Function::Cell, arguments, _) => match arguments[..] {
            [Expr::Thing(board), Expr::Number(row), Expr::Number(column)] => {
                world.board(board)?.at(row, column)
            }
            _ => None,
        },
        _ => None,
    }
}
