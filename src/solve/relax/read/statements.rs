//! What a script may do. Each function takes the guard before it, and gives the guard after.

use super::chains::Chain;
use super::values::{self, add_cases, things};
use super::{Reader, Signal, Term, Value, actions, holding, only, sets, talk, travel};
use crate::engine::Slot;
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::{Change, Variable};
use crate::world::{
    Attribute, Block, Builtin, Comparison, Expr, Id, LocalId, Node, Procedure, Property, Quality,
    Reaction, Selection, Statement, StatementKind, Test, Visit,
};

pub fn run(reader: &mut Reader, guard: Gate, script: &Block, arguments: Vec<Value>) -> Gate {
    reader.with_locals(arguments, |reader| block(reader, guard, script))
}

/// Fires a reaction.
pub fn react(reader: &mut Reader, guard: Gate, reaction: &Reaction, member: Vec<Value>) -> Gate {
    reader.forgetting_if_stopped(|reader| {
        remember(reader, guard, reaction);
        run(reader, guard, &reaction.body, member)
    })
}

pub fn remember(reader: &mut Reader, guard: Gate, reaction: &Reaction) {
    if reaction.once {
        reader.set(guard, Slot::Fired(reaction.memory), 1);
    }
    add(
        reader,
        guard,
        Variable::Slot(Slot::Score),
        Some(reaction.points),
    );
}

fn block(reader: &mut Reader, mut guard: Gate, block: &Block) -> Gate {
    let outer_locals = reader.context.locals.len();
    let after = reader.forgetting_if_stopped(|reader| {
        for statement in &block.statements {
            if guard != Gate::NEVER {
                guard = reader.nested(guard, |reader| execute(reader, guard, statement));
            }
        }
        guard
    });
    reader.context.locals.truncate(outer_locals);
    after
}

fn execute(reader: &mut Reader, guard: Gate, statement: &Statement) -> Gate {
    let world = reader.world;
    match &statement.kind {
        StatementKind::Say(_) | StatementKind::ShowPicture(_) | StatementKind::ShowBoard(_) => {}
        StatementKind::Refuse(_) => return Gate::NEVER,
        StatementKind::End { ending, .. } => {
            let is_won = world.endings[*ending].won;
            let end = reader.signal(if is_won { Signal::Win } else { Signal::Loss });
            reader.circuit.feed(guard, end);
            return Gate::NEVER;
        }
        StatementKind::Set { target, value } => assign(reader, guard, target, value),
        StatementKind::Add {
            target,
            value,
            sign,
        } => increase(reader, guard, target, value, *sign),
        StatementKind::If(branches) => return choose_branch(reader, guard, branches),
        StatementKind::For { selection, body } => for_each(reader, guard, selection, body),
        StatementKind::Swap([one, other]) => holding::swap(reader, guard, one, other),
        StatementKind::Move(movement) => return holding::statement(reader, guard, movement),
        StatementKind::Try {
            actor,
            verb,
            values,
        } => return actions::statement(reader, guard, actor, *verb, values),
        StatementKind::Run(script, arguments) => {
            let arguments = values::all(reader, arguments);
            return run(reader, guard, &world.scripts[*script], arguments);
        }
        StatementKind::Ask(question) => talk::ask(reader, guard, *question),
        StatementKind::BeginScene(scene) => reader.send(guard, Signal::Begin(*scene)),
        StatementKind::EndScene(scene) => reader.send(guard, Signal::End(*scene)),
        StatementKind::Learn(known) => {
            for (gate, id, _) in things(reader, known) {
                let gate = reader.and(guard, gate);
                reader.set(gate, Slot::Quality(id, Quality::Met), 1);
            }
        }
        StatementKind::Call(procedure, arguments) => {
            return call(reader, guard, *procedure, arguments);
        }
    }
    guard
}

fn call(reader: &mut Reader, guard: Gate, procedure: Procedure, arguments: &[Expr]) -> Gate {
    match (procedure, arguments) {
        (Procedure::Describe | Procedure::Recall, _) => {}
        (Procedure::Travel, [way]) => return travel::statement(reader, guard, way),
        (Procedure::Place, [thing, holder]) => return holding::place(reader, guard, thing, holder),
        (Procedure::Converse, [npc]) => talk::address(reader, guard, npc, Signal::Talk),
        (Procedure::Discuss, [npc, _]) => talk::address(reader, guard, npc, Signal::Topic),
        (Procedure::Hurt, [npc, damage]) => hurt(reader, guard, npc, damage),
        _ => reader.give_up(),
    }
    guard
}

/// Reads each of `alternatives` from the same start. The player's room stays known if those that go on agree on it.
pub fn one_of<T>(
    reader: &mut Reader,
    alternatives: impl IntoIterator<Item = T>,
    mut read: impl FnMut(&mut Reader, T) -> Gate,
) -> Gate {
    let here = reader.context.here;
    let (mut afters, mut rooms) = (Vec::new(), Vec::new());
    for alternative in alternatives {
        reader.context.here = here;
        let after = read(reader, alternative);
        if after != Gate::NEVER {
            afters.push(after);
            rooms.push(reader.context.here);
        }
    }
    rooms.dedup();
    reader.context.here = if let [only] = rooms[..] { only } else { None };
    reader.circuit.any(afters)
}

fn choose_branch(reader: &mut Reader, guard: Gate, branches: &[(Test, Block)]) -> Gate {
    let mut chain = Chain::new(guard);
    let mut all_go_on = true;
    let mut here = reader.context.here;
    let branches = branches.iter().map(Some).chain([None]);
    let after = one_of(reader, branches, |reader, branch| {
        reader.context.here = here;
        let Some((test, body)) = branch.filter(|_| chain.rest != Gate::NEVER) else {
            return chain.rest;
        };
        let taken = match test {
            Test::Holds(condition) => chain.test(reader, condition),
            // Any `try` is taken to be one that may fail.
            Test::Tries { attempt, wanted } => {
                let before = chain.rest;
                let done = block(reader, before, attempt);
                here = here.filter(|_| reader.context.here == here);
                reader.context.here = here;
                let (taken, rest) = if *wanted {
                    (done, before)
                } else {
                    (before, done)
                };
                chain = Chain::new(rest);
                taken
            }
        };
        let after = block(reader, taken, body);
        all_go_on &= after == taken;
        after
    });
    if all_go_on { guard } else { after }
}

/// The members come in no known order, so what the loop assigns to a local is unknown throughout.
fn for_each(reader: &mut Reader, guard: Gate, selection: &Selection, body: &Block) {
    let members = sets::selected(reader, selection);
    Node::Block(body).visit(&mut |visit| {
        if let Visit::Statement(statement) = visit
            && let StatementKind::Set { target, .. } | StatementKind::Add { target, .. } =
                &statement.kind
            && let Expr::Local(local) = target
            && let Some(value) = reader.context.locals.get_mut(local.index())
        {
            *value = only(Term::Unknown);
        }
    });
    // One round may move the player before another, and then all must be read without knowing the room.
    loop {
        let here = reader.context.here;
        for member in &members {
            let guard = reader.and(guard, member.is_in.yes);
            sets::with_local(reader, selection.local, &member.value, |reader| {
                block(reader, guard, body)
            });
            reader.context.here = here.filter(|_| reader.context.here == here);
        }
        if reader.context.here == here {
            break;
        }
    }
}

/// A local that is set again may have either value afterwards.
fn set_local(reader: &mut Reader, guard: Gate, local: LocalId, value: Value) {
    let index = local.index();
    if let Some(old) = reader.context.locals.get_mut(index) {
        let mut either = std::mem::take(old);
        add_cases(reader, &mut either, guard, &value);
        reader.context.locals[index] = either;
    } else {
        reader.context.locals.resize(index, only(Term::Unknown));
        reader.context.locals.push(value);
    }
}

fn assign(reader: &mut Reader, guard: Gate, target: &Expr, value: &Expr) {
    match target {
        Expr::Local(local) => {
            let value = values::value(reader, value);
            return set_local(reader, guard, *local, value);
        }
        Expr::Property(part, Property::Attribute(Attribute::PartOf)) => {
            return holding::attach(reader, guard, part, value);
        }
        _ => {}
    }
    let value = values::resolved(reader, value);
    for (gate, variable) in variables(reader, guard, target) {
        let (least, most) = variable.bounds(reader.world);
        for &(case, term) in &value {
            let gate = reader.and(gate, case);
            match term {
                Term::Known(number) => {
                    let change = Change::To(number.clamp(least, most));
                    reader.circuit.write(gate, variable, change);
                }
                Term::Pile(id) => reader
                    .circuit
                    .write(gate, variable, Change::To(id.number())),
                Term::Stored(_) | Term::Unknown => reader.scramble(gate, variable),
            }
            if let Variable::Slot(Slot::Count(thing, _)) = variable {
                reader.scramble(gate, Variable::Total(thing));
            }
        }
    }
}

fn increase(reader: &mut Reader, guard: Gate, target: &Expr, amount: &Expr, sign: i64) {
    let amounts = values::resolved(reader, amount);
    if let Expr::Local(local) = target {
        return set_local(reader, guard, *local, only(Term::Unknown));
    }
    for (gate, variable) in variables(reader, guard, target) {
        for &(case, amount) in &amounts {
            let gate = reader.and(gate, case);
            add(reader, gate, variable, signed(amount, sign));
            if let Variable::Slot(Slot::Count(thing, _)) = variable {
                add(reader, gate, Variable::Total(thing), signed(amount, sign));
            }
        }
    }
}

fn signed(amount: Term, sign: i64) -> Option<i64> {
    match amount {
        Term::Known(amount) => Some(amount * sign),
        _ => None,
    }
}

/// With no `amount`, it could be any.
pub fn add(reader: &mut Reader, guard: Gate, variable: Variable, amount: Option<i64>) {
    match amount {
        Some(0) => {}
        Some(more @ 1..) => reader.circuit.write(guard, variable, Change::Up(more)),
        Some(less) => reader.circuit.write(guard, variable, Change::Down(-less)),
        None => reader.scramble(guard, variable),
    }
}

/// The variables that the target of an assignment may be. The clock is none, as it may show any time anyway.
fn variables(reader: &mut Reader, guard: Gate, target: &Expr) -> Vec<(Gate, Variable)> {
    let mut variables = Vec::new();
    let quality = match target {
        Expr::Builtin(Builtin::Time) => return variables,
        Expr::Property(owner, Property::Quality(quality)) => Some((owner, *quality)),
        Expr::Property(owner, Property::Attribute(Attribute::Dark)) => Some((owner, Quality::Dark)),
        _ => None,
    };
    if let Some((owner, quality)) = quality {
        for (gate, owner, _) in things(reader, owner) {
            let variable = Variable::Slot(Slot::Quality(owner, quality));
            variables.push((reader.and(guard, gate), variable));
        }
    } else {
        for (gate, term) in values::value(reader, target) {
            if let Term::Stored(variable) = term {
                variables.push((reader.and(guard, gate), variable));
            }
        }
    }
    variables
}

fn hurt(reader: &mut Reader, guard: Gate, npc: &Expr, damage: &Expr) {
    let world = reader.world;
    let damages = values::resolved(reader, damage);
    for (gate, npc, term) in things(reader, npc) {
        let guard = reader.and(guard, gate);
        let health = Slot::Health(npc);
        for &(case, damage) in &damages {
            let gate = reader.and(guard, case);
            add(reader, gate, Variable::Slot(health), signed(damage, -1));
        }
        if world.character(npc).is_none() || world.max_health(npc) == 0 {
            continue;
        }
        let is_spent = reader.fact(Variable::Slot(health), Comparison::LessOrEqual, 0);
        let falls = reader.and(guard, is_spent);
        if world.has(npc, Quality::Counted) {
            reader.set(falls, health, world.max_health(npc));
        }
        holding::move_thing(reader, falls, (npc, term), Id::NOWHERE);
        reader.send(falls, Signal::Defeat(npc));
    }
}
