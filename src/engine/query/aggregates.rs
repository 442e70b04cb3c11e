//! Walks sets, for loops and for queries such as `count(x in things where x.light)`.

use super::listing::{self, Listing};
use super::{Query, copies, evaluate, primitives, text};
use crate::diagnostic::{Problem, limits};
use crate::engine::{Context, Flow, Nouns, Value};
use crate::world::{Aggregate, Aggregation, Expr, LocalId, Selection, Set, Stock, Type};

/// The members that pass the selection's condition.
pub fn selected(query: &mut Query, selection: &Selection) -> Flow<Vec<Value>> {
    first_selected(query, selection, usize::MAX)
}

/// Whether the thing or the number `member` is among those that are [`selected`].
#[cfg(feature = "tools")]
pub fn includes(query: &mut Query, selection: &Selection, member: &Value) -> Flow<bool> {
    let members = members(query, &selection.set)?;
    let Some(member) = members
        .into_iter()
        .find(|own| own.number() == member.number())
    else {
        return Ok(false);
    };
    with_local(query, selection.local, member, |query| {
        evaluate::holds(query, &selection.filter)
    })
}

pub fn value(query: &mut Query, aggregation: &Aggregation) -> Flow<Value> {
    let Aggregation {
        selection, kind, ..
    } = aggregation;
    let blank = || {
        if *kind == Type::Text {
            "".into()
        } else {
            Value::Number(0)
        }
    };
    Ok(match aggregation.aggregate {
        Aggregate::Count => (selected(query, selection)?.len() as i64).into(),
        Aggregate::Any => (!first_selected(query, selection, 1)?.is_empty()).into(),
        Aggregate::Sum => sum(query, aggregation)?.into(),
        Aggregate::First => first_selected(query, selection, 1)?
            .pop()
            .unwrap_or_else(blank),
        Aggregate::Pick => {
            let members = selected(query, selection)?;
            let drawn = query.pick(members.len() as u64) as usize;
            members.into_iter().nth(drawn).unwrap_or_else(blank)
        }
        Aggregate::List => list(query, aggregation)?,
    })
}

fn members(query: &mut Query, set: &Set) -> Flow<Vec<Value>> {
    let members: Vec<Value> = match set {
        Set::Kind(kind) => query.world.kinds[*kind]
            .members
            .iter()
            .copied()
            .map(Value::from)
            .collect(),
        Set::List(members) => evaluate::values(query, members)?.into_vec(),
        Set::Range(ends, span) => {
            let first = evaluate::number(query, &ends[0])?;
            let last = evaluate::number(query, &ends[1])?;
            if last - first >= limits::RANGE {
                return query.with_span(*span, |query| query.fault(Problem::RangeTooLarge));
            }
            (first..=last).map(Value::from).collect()
        }
        Set::Builtin(set, arguments) => {
            let arguments = evaluate::values(query, arguments)?;
            primitives::set(query, *set, &arguments)?
                .into_iter()
                .map(Value::from)
                .collect()
        }
    };
    query.spend(members.len())?;
    Ok(members)
}

/// It tests no member after the `most` that are wanted have been found.
fn first_selected(query: &mut Query, selection: &Selection, most: usize) -> Flow<Vec<Value>> {
    let mut members = members(query, &selection.set)?;
    let Some(filter) = &selection.filter else {
        members.truncate(most);
        return Ok(members);
    };
    let mut passed = Vec::new();
    for member in members {
        if with_local(query, selection.local, member.clone(), |query| {
            evaluate::truth(query, filter)
        })? {
            passed.push(member);
            if passed.len() == most {
                break;
            }
        }
    }
    Ok(passed)
}

/// Runs `inner` with `local` set to `value`. A condition has no frame of its own, so the locals of whichever script is
/// testing it are put back afterwards.
fn with_local<T>(
    query: &mut Query,
    local: LocalId,
    value: Value,
    inner: impl FnOnce(&mut Query) -> Flow<T>,
) -> Flow<T> {
    let (index, count) = (query.stack.base + local.index(), query.stack.locals.len());
    let outer = query.stack.set_local(local, value);
    let result = inner(query);
    query.stack.locals[index] = outer;
    query.stack.locals.truncate(count);
    result
}

fn sum(
    query: &mut Query,
    Aggregation {
        selection, value, ..
    }: &Aggregation,
) -> Flow<i64> {
    let itself = Expr::Local(selection.local);
    let term = value.as_ref().unwrap_or(&itself);
    let mut total = 0;
    for member in selected(query, selection)? {
        total += with_local(query, selection.local, member, |query| {
            evaluate::number(query, term)
        })?;
        total = total.clamp(-limits::INTEGER, limits::INTEGER);
    }
    Ok(total)
}

fn list(
    query: &mut Query,
    Aggregation {
        selection,
        value,
        kind,
        ..
    }: &Aggregation,
) -> Flow<Value> {
    let members = selected(query, selection)?;
    if value.is_none() && *kind == Type::Thing {
        let things: Nouns = members.iter().map(Value::noun).collect();
        let things = copies::grouped(query, &things)?;
        return listing::entries(query, &things, Listing::Plain).map(Value::from);
    }
    let itself = Expr::Local(selection.local);
    let (wording, kind) = value
        .as_ref()
        .map_or((&itself, *kind), |value| (value, Type::Text));
    let mut entries = Vec::new();
    for member in members {
        entries.push(with_local(query, selection.local, member, |query| {
            text::of_any(query, wording, kind)
        })?);
    }
    text::join(query, &entries, Stock::ListAnd).map(Value::from)
}
