//! What a world's scripts and texts may do with its vars, props, things and rooms.
//!
//! It takes no account of conditions or of the order of statements, so it errs towards "may".

use rustc_hash::{FxHashMap, FxHashSet};

use crate::world::{
    Aggregate, Attribute, Builtin, BuiltinSet, Expr, Function, FunctionId, Id, KindId, Node,
    Procedure, PropId, Property, Quality, Set, StatementKind, Target, Type, VarId, Visit, World,
};

#[derive(Default)]
pub struct Usage {
    pub read_vars: FxHashSet<VarId>,
    pub set_vars: FxHashSet<VarId>,
    pub read_props: FxHashSet<PropId>,
    /// Things that a script may bring into play, or make portable.
    pub moved: FxHashSet<Id>,
    /// Where a script may send the player.
    pub destinations: FxHashSet<Id>,
    /// Things that a script may unlock, open or take away.
    pub opened: FxHashSet<Id>,
    /// Subjects, things and rooms that a script may `learn`.
    pub learnt: FxHashSet<Id>,
    /// Whether a script learns what only play decides.
    pub learns_anything: bool,
    /// Whether a script unlocks or opens a thing that only play decides.
    pub opens_any_lock: bool,
}

/// Some of the rooms and things that an expression may come to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    One(Id),
    Kind(KindId),
    /// Every room or thing that has the quality.
    AllWith(Quality),
    ResultOf(FunctionId),
    /// Something that is in play already, or that was noted when it was stored.
    Unknown,
}

/// What a script may do with a room or a thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Move,
    Remove,
    Arrive,
    Open,
    Learn,
    /// Once a variable or a parameter holds it, a script could do anything with it.
    Store,
}

/// Walks the world. Each group is written out as ids only once for each use, however many scripts name it.
struct UsageWalk<'w> {
    world: &'w World,
    usage: Usage,
    seen: FxHashSet<(Use, Group)>,
    pending: Vec<(Use, Group)>,
    /// What the name of each loop stands for in the present script, by its local's index.
    members: FxHashMap<usize, Vec<Group>>,
    /// What `noun` and `second` stand for in the present script, if it is a rule's.
    nouns: [Vec<Group>; 2],
}

impl Usage {
    pub fn of(world: &World) -> Usage {
        let mut walk = UsageWalk {
            world,
            usage: Usage::default(),
            seen: FxHashSet::default(),
            pending: Vec::new(),
            members: FxHashMap::default(),
            nouns: Default::default(),
        };
        walk.walk_scripts();
        walk.note_starting_values();
        while let Some((used, group)) = walk.pending.pop() {
            walk.expand(used, group);
        }
        walk.usage
    }
}

impl UsageWalk<'_> {
    fn walk_scripts(&mut self) {
        let world = self.world;
        let triggers: FxHashMap<_, _> = world
            .rules
            .own()
            .map(|rule| (std::ptr::from_ref(&rule.reaction.body), &rule.triggers))
            .collect();
        for node in world.nodes() {
            if let Node::Block(block) = node
                && let Some(triggers) = triggers.get(&std::ptr::from_ref(block))
            {
                for trigger in *triggers {
                    self.nouns[0].push(group_of(trigger.noun));
                    self.nouns[1].push(group_of(trigger.second));
                }
            }
            node.visit(&mut |visit| match visit {
                Visit::Read(expr) => self.note_read(expr),
                Visit::Statement(statement) => self.note_statement(&statement.kind),
                Visit::Varying(_) => {}
            });
            self.members.clear();
            self.nouns = Default::default();
        }
    }

    fn note_starting_values(&mut self) {
        let world = self.world;
        let props = world
            .declarations()
            .flat_map(|entity| &entity.props)
            .map(|(_, variable)| variable);
        let vars = world.vars.iter().map(|var| &var.variable);
        for variable in vars.chain(props) {
            if variable.kind == Type::Thing {
                self.note_group(Use::Store, Group::One(Id::from_number(variable.start)));
            }
        }
    }

    fn note_read(&mut self, expr: &Expr) {
        match expr {
            Expr::Var(var) => {
                self.usage.read_vars.insert(*var);
            }
            Expr::Property(_, Property::Own(prop)) => {
                self.usage.read_props.insert(*prop);
            }
            _ => {}
        }
    }

    fn note_statement(&mut self, statement: &StatementKind) {
        match statement {
            StatementKind::Move(movement) => self.note_move(&movement.thing, &movement.to),
            StatementKind::Call(Procedure::Place, arguments) => {
                self.note_move(&arguments[0], &arguments[1])
            }
            StatementKind::Call(Procedure::Scatter, arguments) => {
                self.note_move(&arguments[1], &arguments[2])
            }
            StatementKind::Swap([one, other]) => {
                self.note_move(one, other);
                self.note_move(other, one);
            }
            StatementKind::Set { target, value } | StatementKind::Add { target, value, .. } => {
                self.note_assignment(target, value)
            }
            StatementKind::For { selection, .. } => {
                let members = self.members_of(&selection.set);
                self.members.insert(selection.local.index(), members);
            }
            StatementKind::Learn(known) => self.note(Use::Learn, known),
            StatementKind::Run(_, arguments) => {
                for argument in arguments {
                    self.note(Use::Store, argument);
                }
            }
            _ => {}
        }
    }

    fn note_assignment(&mut self, target: &Expr, value: &Expr) {
        match target {
            Expr::Var(var) => {
                self.usage.set_vars.insert(*var);
            }
            Expr::Call(Function::Count, arguments, _) => self.note(Use::Move, &arguments[0]),
            Expr::Property(owner, property) => match (property, value) {
                (Property::Attribute(Attribute::PartOf), _) => {
                    return self.note(Use::Move, owner);
                }
                (Property::Attribute(Attribute::Goal), _) => return,
                (Property::Quality(Quality::Fixed), _) => self.note(Use::Move, owner),
                (Property::Quality(Quality::Locked), Expr::Number(1))
                | (Property::Quality(Quality::Open), Expr::Number(0)) => {}
                (Property::Quality(Quality::Locked | Quality::Open), _) => {
                    self.note(Use::Open, owner)
                }
                _ => {}
            },
            _ => {}
        }
        self.note(Use::Store, value);
        if let Expr::Local(local) = target {
            self.members.remove(&local.index());
        }
    }

    fn note_move(&mut self, thing: &Expr, to: &Expr) {
        let is_removal = matches!(to, Expr::Thing(Id::NOWHERE));
        self.note(if is_removal { Use::Remove } else { Use::Move }, thing);
        let may_carry_player = match *thing {
            Expr::Thing(id) => id == Id::PLAYER || self.world.has(id, Quality::Enterable),
            _ => true,
        };
        if may_carry_player {
            self.note(Use::Arrive, to);
        }
    }

    fn note(&mut self, used: Use, expr: &Expr) {
        // The command's nouns are in play already, so naming them brings nothing in.
        let is_in_play = matches!(expr, Expr::Builtin(_));
        if is_in_play && matches!(used, Use::Move | Use::Store) {
            return;
        }
        for group in self.groups(expr) {
            self.note_group(used, group);
        }
    }

    fn note_group(&mut self, used: Use, group: Group) {
        if self.seen.insert((used, group)) {
            self.pending.push((used, group));
        }
    }

    /// What `expr` may come to. A cell stands for its board.
    fn groups(&self, expr: &Expr) -> Vec<Group> {
        let known = match expr {
            Expr::Thing(id) => vec![Group::One(*id)],
            Expr::Builtin(Builtin::Noun) => self.nouns[0].clone(),
            Expr::Builtin(Builtin::Second) => self.nouns[1].clone(),
            Expr::Local(local) => {
                let members = self.members.get(&local.index());
                members.cloned().unwrap_or_default()
            }
            Expr::Call(Function::Cell, arguments, _) => self.groups(&arguments[0]),
            Expr::Aggregate(query)
                if matches!(query.aggregate, Aggregate::First | Aggregate::Pick) =>
            {
                self.members_of(&query.selection.set)
            }
            // A function may give back what it was given.
            Expr::Apply(function, arguments, _) => {
                let given = arguments.iter().flat_map(|given| self.groups(given));
                given.chain([Group::ResultOf(*function)]).collect()
            }
            _ => Vec::new(),
        };
        if known.is_empty() {
            vec![Group::Unknown]
        } else {
            known
        }
    }

    fn members_of(&self, set: &Set) -> Vec<Group> {
        match set {
            Set::Kind(kind) => vec![Group::Kind(*kind)],
            Set::List(members) => members.iter().flat_map(|each| self.groups(each)).collect(),
            Set::Builtin(BuiltinSet::Things, _) => [Quality::Item, Quality::Door, Quality::Npc]
                .map(Group::AllWith)
                .into(),
            Set::Builtin(BuiltinSet::Rooms | BuiltinSet::Sides, _) => {
                vec![Group::AllWith(Quality::Room)]
            }
            Set::Builtin(BuiltinSet::Npcs, _) => vec![Group::AllWith(Quality::Npc)],
            Set::Builtin(BuiltinSet::Doors, _) => vec![Group::AllWith(Quality::Door)],
            Set::Builtin(BuiltinSet::Subjects, _) => vec![Group::AllWith(Quality::Subject)],
            Set::Builtin(BuiltinSet::Parts, _) => vec![Group::AllWith(Quality::Part)],
            Set::Builtin(..) | Set::Range(..) => vec![Group::Unknown],
        }
    }

    fn expand(&mut self, used: Use, group: Group) {
        let world = self.world;
        match group {
            Group::One(id) => self.record(used, id),
            Group::Kind(kind) => {
                for &id in &world.kinds[kind].members {
                    self.record(used, id);
                }
            }
            Group::AllWith(quality) => {
                let is_a_board = |id| quality == Quality::Room && world.is_area(id);
                for id in world.ids() {
                    if world.has(id, quality) || is_a_board(id) {
                        self.record(used, id);
                    }
                }
            }
            Group::ResultOf(function) => self.note(used, &world.functions[function]),
            Group::Unknown => {
                self.usage.opens_any_lock |= used == Use::Open;
                self.usage.learns_anything |= used == Use::Learn;
            }
        }
    }

    fn record(&mut self, used: Use, id: Id) {
        if matches!(used, Use::Move | Use::Store) {
            self.usage.moved.insert(id);
        }
        if matches!(used, Use::Arrive | Use::Store) {
            self.usage.destinations.insert(id);
        }
        if used == Use::Learn {
            self.usage.learnt.insert(id);
        }
        if matches!(used, Use::Open | Use::Remove) {
            self.usage.opened.insert(id);
        }
    }
}

fn group_of(target: Option<Target>) -> Group {
    match target {
        Some(Target::Thing(id)) => Group::One(id),
        Some(Target::Kind(kind)) => Group::Kind(kind),
        None => Group::Unknown,
    }
}
