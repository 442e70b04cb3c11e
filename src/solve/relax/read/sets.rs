//! What a set may have in it, and what a query over it may come to.

use super::conditions::{self, both};
use super::values::{self, things};
use super::{Reader, Term, Truth, Value, only, places};
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::text_number;
use crate::world::{
    Aggregate, Aggregation, BuiltinSet, Comparison, Expr, Id, LocalId, Quality, Selection, Set,
    Type,
};

/// A longer range is read as one unknown number, which may come any number of times.
const LONGEST_RANGE: i64 = 64;

/// Something that may be in a set.
pub struct Member {
    pub is_in: Truth,
    pub value: Value,
}

impl Member {
    /// Whether it may stand for several members, as a counted thing does for its piles.
    fn may_be_several(&self) -> bool {
        let is_vague = |&(_, term): &(Gate, Term)| matches!(term, Term::Pile(_) | Term::Unknown);
        self.value.iter().any(is_vague)
    }
}

/// What may be in the set, and pass the selection's condition.
pub fn selected(reader: &mut Reader, selection: &Selection) -> Vec<Member> {
    let mut members = members(reader, &selection.set);
    for member in &mut members {
        let passes = with_local(reader, selection.local, &member.value, |reader| {
            conditions::holds(reader, &selection.filter)
        });
        member.is_in = both(reader, member.is_in, passes);
    }
    members.retain(|member| member.is_in.yes != Gate::NEVER);
    members
}

pub fn with_local<T>(
    reader: &mut Reader,
    local: LocalId,
    value: &Value,
    inner: impl FnOnce(&mut Reader) -> T,
) -> T {
    let locals = &mut reader.context.locals;
    let (index, count) = (local.index(), locals.len());
    locals.resize(count.max(index + 1), only(Term::Unknown));
    let outer = std::mem::replace(&mut locals[index], value.clone());
    let result = inner(reader);
    reader.context.locals[index] = outer;
    reader.context.locals.truncate(count);
    result
}

fn members(reader: &mut Reader, set: &Set) -> Vec<Member> {
    let sure = |value: Value| Member {
        is_in: Truth::of(true),
        value,
    };
    let members: Vec<Member> = match set {
        Set::Kind(kind) => {
            let ids = reader.world.kinds[*kind].members.iter();
            ids.map(|id| sure(values::known(id.number()))).collect()
        }
        Set::List(exprs) => values::all(reader, exprs).into_iter().map(sure).collect(),
        Set::Range(ends, _) => match **ends {
            [Expr::Number(low), Expr::Number(high)] if high - low < LONGEST_RANGE => {
                (low..=high).map(values::known).map(sure).collect()
            }
            _ => {
                for end in ends.iter() {
                    values::resolved(reader, end);
                }
                vec![Member {
                    is_in: Truth::EITHER,
                    value: only(Term::Unknown),
                }]
            }
        },
        Set::Builtin(set, arguments) => of_builtin(reader, *set, arguments.first()),
    };
    reader.steps += members.len() as u64;
    members
}

fn of_builtin(reader: &mut Reader, set: BuiltinSet, argument: Option<&Expr>) -> Vec<Member> {
    let world = reader.world;
    let owners = things(reader, argument.unwrap_or(&Expr::Thing(Id::NOWHERE)));
    let mut members = Vec::new();
    for id in world.ids() {
        let mut cases = Vec::new();
        for &(gate, owner, _) in &owners {
            cases.push((gate, is_member(reader, id, set, owner)));
        }
        let is_in = conditions::of_cases(reader, &cases);
        let is_a_pile = argument.is_some() && world.has(id, Quality::Counted);
        let term = if is_a_pile {
            Term::Pile(id)
        } else {
            Term::Known(id.number())
        };
        if is_in.yes != Gate::NEVER {
            let value = only(term);
            members.push(Member { is_in, value });
        }
    }
    members
}

fn is_member(reader: &mut Reader, id: Id, set: BuiltinSet, owner: Id) -> Truth {
    let world = reader.world;
    reader.steps += 1;
    let is = |quality| world.has(id, quality);
    let can_be_listed = world.thing(id).is_some() && id != Id::PLAYER && !is(Quality::Detail);
    match set {
        BuiltinSet::Contents | BuiltinSet::AllIn | BuiltinSet::Parts
            if !can_be_listed || owner == Id::NOWHERE =>
        {
            Truth::of(false)
        }
        BuiltinSet::Contents | BuiltinSet::Parts => {
            let (is_in, is_part) = (
                places::is_in(reader, id, owner),
                places::is_part(reader, id),
            );
            let wants_parts = set == BuiltinSet::Parts;
            let is_right_sort = if wants_parts {
                is_part
            } else {
                is_part.negated()
            };
            both(reader, is_in, is_right_sort)
        }
        BuiltinSet::AllIn => Truth::only_if(places::within(reader, id, owner)),
        BuiltinSet::Sides => {
            let door = world
                .thing(owner)
                .filter(|_| world.has(owner, Quality::Door));
            Truth::of(door.is_some_and(|door| door.places.contains(&id)))
        }
        BuiltinSet::Things => Truth::of(is(Quality::Item) || is(Quality::Door) || is(Quality::Npc)),
        BuiltinSet::Rooms => Truth::of(is(Quality::Room)),
        BuiltinSet::Npcs => Truth::of(is(Quality::Npc)),
        BuiltinSet::Doors => Truth::of(is(Quality::Door)),
        BuiltinSet::Subjects => Truth::of(world.index.subjects.contains(&id)),
    }
}

pub fn has_at_least(reader: &mut Reader, selection: &Selection, count: i64) -> Truth {
    let members = selected(reader, selection);
    let is_countless = count > 1 && members.iter().any(Member::may_be_several);
    let needed = if is_countless { 1 } else { count };
    let (yeses, noes): (Vec<Gate>, Vec<Gate>) = members
        .iter()
        .map(|member| (member.is_in.yes, member.is_in.no))
        .unzip();
    Truth {
        yes: reader.circuit.at_least(needed, yeses),
        no: reader.circuit.at_least(noes.len() as i64 - count + 1, noes),
    }
}

pub fn compare_count(
    reader: &mut Reader,
    selection: &Selection,
    comparison: Comparison,
    number: i64,
) -> Truth {
    let reaches = has_at_least(reader, selection, number);
    let passes = has_at_least(reader, selection, number + 1);
    match comparison {
        Comparison::GreaterOrEqual => reaches,
        Comparison::Greater => passes,
        Comparison::Less => reaches.negated(),
        Comparison::LessOrEqual => passes.negated(),
        Comparison::Equal => both(reader, reaches, passes.negated()),
        Comparison::NotEqual => both(reader, reaches, passes.negated()).negated(),
    }
}

pub fn value(reader: &mut Reader, query: &Aggregation) -> Value {
    let members = selected(reader, &query.selection);
    if !matches!(query.aggregate, Aggregate::First | Aggregate::Pick) {
        for member in &members {
            reader.vague_gates.push(member.is_in.yes);
            if let Some(term) = &query.value {
                with_local(reader, query.selection.local, &member.value, |reader| {
                    values::resolved(reader, term)
                });
            }
        }
        return only(Term::Unknown);
    }
    let mut value = Value::new();
    let mut is_empty = Gate::ALWAYS;
    for member in &members {
        values::add_cases(reader, &mut value, member.is_in.yes, &member.value);
        is_empty = reader.and(is_empty, member.is_in.no);
    }
    let blank = if query.kind == Type::Text {
        text_number("")
    } else {
        0
    };
    values::add_cases(reader, &mut value, is_empty, &values::known(blank));
    value
}
