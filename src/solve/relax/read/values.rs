//! What an expression may come to.

use super::{Care, Reader, Term, Truth, Value, conditions, only, places, sets};
use crate::engine::Slot;
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::{Variable, text_number};
use crate::world::logic::text_property;
use crate::world::{
    Attribute, Builtin, Direction, Expr, Function, Id, Node, Numbered, Property, Quality,
    SceneFact, Template, Visit,
};

/// A number that may come to more values than this is taken to be unknown.
const MOST_CASES: usize = 64;

pub fn value(reader: &mut Reader, expr: &Expr) -> Value {
    reader.nested(only(Term::Unknown), |reader| match expr {
        Expr::Number(number) => known(*number),
        Expr::Thing(id) => known(id.number()),
        Expr::Text(template) => text(reader, Some(template)),
        Expr::Local(local) => {
            let value = reader.context.locals.get(local.index());
            value.cloned().unwrap_or_else(|| only(Term::Unknown))
        }
        Expr::Var(var) => stored(Slot::Var(*var)),
        Expr::Scene(scene, SceneFact::Turns) => stored(Slot::SceneTurns(*scene)),
        Expr::Apply(function, arguments, _) => {
            let (arguments, body) = (all(reader, arguments), &reader.world.functions[*function]);
            reader.with_locals(arguments, |reader| value(reader, body))
        }
        Expr::Message(message, _) => text(reader, Some(&reader.world.messages[*message].text)),
        Expr::Arithmetic(head, rest) => {
            let mut total = resolved(reader, head);
            for (operator, operand, _) in rest {
                let operand = resolved(reader, operand);
                total = combine(reader, &total, &operand, |one, other| {
                    operator.apply(one, other)
                });
            }
            total
        }
        _ => match conditions::if_a_test(reader, expr) {
            Some(truth) => of_truth(truth),
            None => of_primitive(reader, expr),
        },
    })
}

pub fn all(reader: &mut Reader, exprs: &[Expr]) -> Vec<Value> {
    exprs.iter().map(|expr| value(reader, expr)).collect()
}

pub fn known(number: i64) -> Value {
    only(Term::Known(number))
}

fn stored(slot: Slot) -> Value {
    only(Term::Stored(Variable::Slot(slot)))
}

fn of_truth(Truth { yes, no }: Truth) -> Value {
    let mut cases = Value::from_slice(&[(yes, Term::Known(1)), (no, Term::Known(0))]);
    cases.retain(|(gate, _)| *gate != Gate::NEVER);
    cases
}

/// The value of `expr`, with no term left in a variable.
pub fn resolved(reader: &mut Reader, expr: &Expr) -> Value {
    let value = value(reader, expr);
    resolve(reader, &value)
}

pub fn resolve(reader: &mut Reader, value: &Value) -> Value {
    for_each(reader, value, |reader, term| {
        let Term::Stored(variable) = term else {
            return only(term);
        };
        let range = reader.ranges.get(variable);
        if !range.is_listed() || reader.care == Care::Blind {
            reader.vague.insert(variable);
            return only(Term::Unknown);
        }
        let numbers = Vec::from_iter(range.values.iter().copied());
        let equal = crate::world::Comparison::Equal;
        let case = |number| (reader.fact(variable, equal, number), Term::Known(number));
        numbers.into_iter().map(case).collect()
    })
}

/// The things that `expr` may be. A counted one is a [`Term::Pile`] if it is taken from a pile.
pub fn things(reader: &mut Reader, expr: &Expr) -> Vec<(Gate, Id, Term)> {
    let mut things = Vec::new();
    for (gate, term) in resolved(reader, expr) {
        match term {
            Term::Known(number) => things.push((gate, Id::from_number(number), term)),
            Term::Pile(id) => things.push((gate, id, term)),
            Term::Stored(_) | Term::Unknown => {
                for id in reader.world.ids().filter(|&id| id != Id::SPREAD) {
                    things.push((gate, id, Term::Known(id.number())));
                    if reader.world.has(id, Quality::Counted) {
                        things.push((gate, id, Term::Pile(id)));
                    }
                }
            }
        }
    }
    reader.steps += things.len() as u64;
    things
}

pub fn directions(reader: &mut Reader, expr: &Expr) -> Vec<(Gate, Option<Direction>)> {
    let mut directions = Vec::new();
    for (gate, term) in resolved(reader, expr) {
        if let Term::Known(number) = term {
            directions.push((gate, Direction::from_number(number)));
        } else {
            directions.push((gate, None));
            directions.extend(Direction::ALL.map(|direction| (gate, Some(direction))));
        }
    }
    directions
}

/// Adds `cases` to `value`, as they may be under `guard`.
pub fn add_cases(reader: &mut Reader, value: &mut Value, guard: Gate, cases: &[(Gate, Term)]) {
    for &(gate, term) in cases {
        reader.steps += 1 + value.len() as u64 / 16;
        let gate = reader.and(guard, gate);
        match value.iter_mut().find(|(_, own)| *own == term) {
            _ if gate == Gate::NEVER => {}
            Some((own, _)) => *own = reader.or(*own, gate),
            None => value.push((gate, term)),
        }
    }
}

fn for_each(
    reader: &mut Reader,
    value: &Value,
    read: impl Fn(&mut Reader, Term) -> Value,
) -> Value {
    let mut result = Value::new();
    for &(gate, term) in value {
        let cases = read(reader, term);
        add_cases(reader, &mut result, gate, &cases);
    }
    result
}

fn for_each_thing(
    reader: &mut Reader,
    expr: &Expr,
    read: impl Fn(&mut Reader, Id) -> Value,
) -> Value {
    let mut result = Value::new();
    for (gate, thing, _) in things(reader, expr) {
        let cases = read(reader, thing);
        add_cases(reader, &mut result, gate, &cases);
    }
    result
}

/// Joins two resolved numbers. `operation` gives none where the engine would fault.
pub fn combine(
    reader: &mut Reader,
    one: &Value,
    other: &Value,
    operation: impl Fn(i64, i64) -> Option<i64>,
) -> Value {
    if one.len() * other.len() > MOST_CASES * 4 {
        return only(Term::Unknown);
    }
    let result = for_each(reader, one, |reader, left| {
        for_each(reader, other, |_, right| match (left, right) {
            (Term::Known(left), Term::Known(right)) => {
                operation(left, right).map(known).unwrap_or_default()
            }
            _ => only(Term::Unknown),
        })
    });
    if result.len() > MOST_CASES {
        only(Term::Unknown)
    } else {
        result
    }
}

/// Text is known only if it is constant.
fn text(reader: &mut Reader, template: Option<&Template>) -> Value {
    let Some(template) = template else {
        return known(text_number(""));
    };
    if let Some(text) = template.constant() {
        return known(text_number(text));
    }
    Node::Text(template).visit(&mut |visit| {
        if let Visit::Read(Expr::Var(var)) = visit {
            reader.vague.insert(Variable::Slot(Slot::Var(*var)));
        }
    });
    only(Term::Unknown)
}

fn of_primitive(reader: &mut Reader, expr: &Expr) -> Value {
    match expr {
        Expr::Builtin(builtin) => of_builtin(reader, *builtin),
        Expr::Call(function, arguments, _) => of_call(reader, *function, arguments),
        Expr::Aggregate(aggregation) => sets::value(reader, aggregation),
        Expr::Property(owner, property) => for_each_thing(reader, owner, |reader, owner| {
            of_property(reader, owner, *property)
        }),
        _ => only(Term::Unknown),
    }
}

fn of_builtin(reader: &mut Reader, builtin: Builtin) -> Value {
    let world = reader.world;
    match builtin {
        Builtin::Here => places::rooms_of(reader, Id::PLAYER),
        Builtin::Actor => known(reader.actor().number()),
        Builtin::Turns => stored(Slot::Turns),
        Builtin::Time if world.clock.is_some() => only(Term::Stored(Variable::TimeOfDay)),
        Builtin::Health => stored(Slot::Health(Id::PLAYER)),
        Builtin::MaxHealth => known(world.max_health(Id::PLAYER)),
        Builtin::Score => stored(Slot::Score),
        Builtin::MaxScore => known(world.settings.max_score),
        Builtin::ImplicitActions => known(world.settings.implicit_actions.into()),
        Builtin::HandsFull if world.settings.carry_limit.is_none() => known(0),
        _ => only(of_command(reader, builtin).unwrap_or(Term::Unknown)),
    }
}

/// A command's number, text and amount could be anything, and so could an order's direction, and the noun of one that is obeyed.
fn of_command(reader: &Reader, builtin: Builtin) -> Option<Term> {
    let world = reader.world;
    let action = reader.context.action.as_ref()?;
    let is_an_order = action.verb == Some(world.grammar.jobs.order);
    let is_counted = |slot: usize| world.has(action.nouns[slot].id, Quality::Counted);
    let noun = |slot: usize| match action.nouns[slot].id {
        id if is_counted(slot) => Term::Pile(id),
        id => Term::Known(id.number()),
    };
    let number = match builtin {
        Builtin::Noun => return Some(noun(0)),
        Builtin::Second if action.order.is_none() => return Some(noun(1)),
        Builtin::Direction if !is_an_order => action.direction.map_or(0, Direction::number),
        Builtin::Verb => action.verb.map_or(0, Numbered::number),
        Builtin::Ordered => action.is_ordered.into(),
        Builtin::Amount if !is_counted(0) => 1,
        _ => return None,
    };
    Some(Term::Known(number))
}

fn of_call(reader: &mut Reader, function: Function, arguments: &[Expr]) -> Value {
    match (function, arguments) {
        (Function::Holder, [thing]) => for_each_thing(reader, thing, places::holders_of),
        (Function::Room, [thing]) => for_each_thing(reader, thing, places::rooms_of),
        (Function::Count, [item, rest @ ..]) => {
            let player = Expr::Thing(Id::PLAYER);
            for_each_thing(reader, item, |reader, item| {
                for_each_thing(reader, rest.first().unwrap_or(&player), |reader, holder| {
                    if reader.world.has(item, Quality::Counted) {
                        stored(Slot::Count(item, holder))
                    } else {
                        of_truth(places::is_in(reader, item, holder))
                    }
                })
            })
        }
        (Function::Next, [room, way]) => for_each_thing(reader, room, |reader, room| {
            let mut rooms = Value::new();
            for (gate, direction) in directions(reader, way) {
                let cases = super::travel::next_rooms(reader, room, direction);
                add_cases(reader, &mut rooms, gate, &cases);
            }
            rooms
        }),
        (Function::WayTo, [target, rest @ ..]) => {
            let player = Expr::Thing(Id::PLAYER);
            for_each_thing(reader, target, |reader, target| {
                let rooms =
                    for_each_thing(reader, rest.first().unwrap_or(&player), places::rooms_of);
                for_each(reader, &rooms, |reader, room| {
                    super::travel::ways_to(reader, room, target)
                })
            })
        }
        (Function::Min | Function::Max, [one, other]) => {
            let (one, other) = (resolved(reader, one), resolved(reader, other));
            let choose = if function == Function::Min {
                i64::min
            } else {
                i64::max
            };
            combine(reader, &one, &other, |one, other| Some(choose(one, other)))
        }
        (Function::Random, &[Expr::Number(low), Expr::Number(high)])
            if high - low < MOST_CASES as i64 =>
        {
            let case = |number| (Gate::ALWAYS, Term::Known(number));
            (low..=high).map(case).collect()
        }
        _ => {
            for argument in arguments {
                resolved(reader, argument);
            }
            only(Term::Unknown)
        }
    }
}

fn of_property(reader: &mut Reader, owner: Id, property: Property) -> Value {
    let world = reader.world;
    let attribute = match property {
        Property::Own(prop) => return stored(Slot::Prop(owner, prop)),
        Property::Quality(quality) => return of_truth(reader.is(owner, quality)),
        Property::Attribute(attribute) => attribute,
    };
    let thing = world.thing(owner);
    match attribute {
        Attribute::Name | Attribute::Description | Attribute::Text => {
            text(reader, text_property(world.entity(owner), attribute))
        }
        Attribute::PartOf => {
            let is_part = places::is_part(reader, owner);
            let mut wholes = Value::new();
            add_cases(reader, &mut wholes, is_part.no, &known(0));
            if is_part.yes != Gate::NEVER {
                let holders = places::holders_of(reader, owner);
                add_cases(reader, &mut wholes, is_part.yes, &holders);
            }
            wholes
        }
        Attribute::Health => stored(Slot::Health(owner)),
        Attribute::Goal => stored(Slot::Goal(owner)),
        Attribute::MaxHealth => known(world.max_health(owner)),
        Attribute::Max => known(thing.map_or(0, |thing| thing.max)),
        Attribute::Damage => known(thing.map_or(0, |thing| thing.damage)),
        Attribute::Heals => known(thing.map_or(0, |thing| thing.heals)),
        Attribute::Key => known(thing.map_or(0, |thing| thing.key.number())),
        _ => only(Term::Unknown),
    }
}
