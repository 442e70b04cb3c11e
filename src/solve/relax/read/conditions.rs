//! When a condition may hold, and when it may not.

use super::values::{self, things};
use super::{Reader, Term, Truth, Value, places, sets, sight};
use crate::engine::{Sense, Slot};
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::Variable;
use crate::world::{
    Aggregate, Builtin, Comparison, DAY, Expr, Function, Id, Property, Quality, Reaction,
    SceneFact, SceneId, ScenePhase,
};

pub fn truth(reader: &mut Reader, expr: &Expr) -> Truth {
    reader.nested(Truth::EITHER, |reader| {
        if let Expr::Apply(function, arguments, _) = expr {
            let arguments = values::all(reader, arguments);
            let body = &reader.world.functions[*function];
            return reader.with_locals(arguments, |reader| truth(reader, body));
        }
        if_a_test(reader, expr).unwrap_or_else(|| {
            let value = values::value(reader, expr);
            compare(reader, &value, Comparison::NotEqual, &values::known(0))
        })
    })
}

/// A condition that is absent holds.
pub fn holds(reader: &mut Reader, condition: &Option<Expr>) -> Truth {
    let condition = condition.as_ref();
    condition.map_or(Truth::of(true), |condition| truth(reader, condition))
}

/// Whether a reaction has not retired, and its condition holds.
pub fn is_ready(reader: &mut Reader, reaction: &Reaction) -> Truth {
    let holds = holds(reader, &reaction.when);
    if !reaction.once {
        return holds;
    }
    let fired = Variable::Slot(Slot::Fired(reaction.memory));
    let is_fresh = reader.test(fired, Comparison::Equal, 0);
    both(reader, is_fresh, holds)
}

pub fn both(reader: &mut Reader, one: Truth, other: Truth) -> Truth {
    Truth {
        yes: reader.and(one.yes, other.yes),
        no: reader.or(one.no, other.no),
    }
}

pub fn either(reader: &mut Reader, one: Truth, other: Truth) -> Truth {
    both(reader, one.negated(), other.negated()).negated()
}

/// The truth of `expr`, if it is of a form that can only be true or false.
pub fn if_a_test(reader: &mut Reader, expr: &Expr) -> Option<Truth> {
    Some(match expr {
        Expr::Not(inner) => truth(reader, inner).negated(),
        Expr::All(parts) => all(reader, parts, |truth| truth),
        Expr::Any(parts) => all(reader, parts, Truth::negated).negated(),
        Expr::Compare(sides, comparison, _) => of_comparison(reader, sides, *comparison),
        Expr::In(sides) => of_each_pair(reader, &sides[0], &sides[1], places::is_in),
        Expr::IsOfKind(thing, kind) => of_each(reader, thing, |reader, thing| {
            Truth::of(reader.world.is_of_kind(thing, *kind))
        }),
        Expr::Property(owner, Property::Quality(quality)) => {
            of_each(reader, owner, |reader, owner| reader.is(owner, *quality))
        }
        Expr::Scene(scene, SceneFact::Playing) => is_playing(reader, *scene),
        Expr::Scene(scene, SceneFact::Ended) => {
            let phase = Variable::Slot(Slot::Scene(*scene));
            reader.test(phase, Comparison::Equal, ScenePhase::Ended as i64)
        }
        Expr::Builtin(Builtin::Dark) => sight::is_dark(reader),
        Expr::Aggregate(query) if query.aggregate == Aggregate::Any => {
            sets::has_at_least(reader, &query.selection, 1)
        }
        Expr::Call(function, arguments, _) => return of_call(reader, *function, arguments),
        _ => return None,
    })
}

pub fn is_playing(reader: &mut Reader, scene: SceneId) -> Truth {
    let phase = Variable::Slot(Slot::Scene(scene));
    reader.test(
        phase,
        Comparison::GreaterOrEqual,
        ScenePhase::Playing as i64,
    )
}

/// Whether each of `parts` holds, once `sense` has been applied to it.
fn all(reader: &mut Reader, parts: &[Expr], sense: fn(Truth) -> Truth) -> Truth {
    let (mut yes, mut noes) = (Gate::ALWAYS, Vec::new());
    for part in parts {
        let part = sense(truth(reader, part));
        if part.yes == Gate::NEVER {
            return Truth::of(false);
        }
        yes = reader.and(yes, part.yes);
        noes.push(part.no);
    }
    let no = reader.circuit.any(noes);
    Truth { yes, no }
}

/// Joins the truths of cases, each of which is under a guard.
pub fn of_cases(reader: &mut Reader, cases: &[(Gate, Truth)]) -> Truth {
    let mut side = |pick: fn(Truth) -> Gate| {
        // One of the cases always holds, so what they agree on needs no guard.
        if let Some(&(_, first)) = cases.first()
            && cases.iter().all(|&(_, truth)| pick(truth) == pick(first))
        {
            return pick(first);
        }
        let guarded = |&(guard, truth): &(Gate, Truth)| reader.and(guard, pick(truth));
        let gates: Vec<Gate> = cases.iter().map(guarded).collect();
        reader.circuit.any(gates)
    };
    Truth {
        yes: side(|truth| truth.yes),
        no: side(|truth| truth.no),
    }
}

fn of_each(reader: &mut Reader, expr: &Expr, test: impl Fn(&mut Reader, Id) -> Truth) -> Truth {
    let mut cases = Vec::new();
    for (gate, thing, _) in things(reader, expr) {
        cases.push((gate, test(reader, thing)));
    }
    of_cases(reader, &cases)
}

fn of_each_pair(
    reader: &mut Reader,
    one: &Expr,
    other: &Expr,
    test: impl Fn(&mut Reader, Id, Id) -> Truth,
) -> Truth {
    of_each(reader, one, |reader, one| {
        of_each(reader, other, |reader, other| test(reader, one, other))
    })
}

fn of_call(reader: &mut Reader, function: Function, arguments: &[Expr]) -> Option<Truth> {
    let player = Expr::Thing(Id::PLAYER);
    let first = arguments.first()?;
    let second = arguments.get(1).unwrap_or(&player);
    Some(match function {
        Function::Has | Function::Within => of_each_pair(reader, first, second, places::is_within),
        Function::Sees => of_each_pair(reader, first, second, |reader, thing, viewer| {
            Truth::only_if(sight::perceives(reader, viewer, thing, Sense::Sight))
        }),
        Function::Knows => of_each(reader, first, sight::knows),
        Function::Visited => of_each(reader, first, |reader, room| {
            reader.is(room, Quality::Visited)
        }),
        Function::Between => match (first, second) {
            (&Expr::Number(from), &Expr::Number(until)) => between(reader, from, until),
            _ => Truth::EITHER,
        },
        Function::Chance => match *first {
            Expr::Number(percent) if !(1..100).contains(&percent) => Truth::of(percent > 0),
            _ => Truth::EITHER,
        },
        _ => return None,
    })
}

fn between(reader: &mut Reader, from: i64, until: i64) -> Truth {
    if until - from >= DAY {
        return Truth::of(true);
    }
    let (from, until) = (from.rem_euclid(DAY), until.rem_euclid(DAY));
    let has_begun = reader.test(Variable::TimeOfDay, Comparison::GreaterOrEqual, from);
    let goes_on = reader.test(Variable::TimeOfDay, Comparison::Less, until);
    if from <= until {
        both(reader, has_begun, goes_on)
    } else {
        either(reader, has_begun, goes_on)
    }
}

fn of_comparison(reader: &mut Reader, [left, right]: &[Expr; 2], comparison: Comparison) -> Truth {
    if let (Expr::Aggregate(query), &Expr::Number(number)) = (left, right)
        && query.aggregate == Aggregate::Count
    {
        return sets::compare_count(reader, &query.selection, comparison, number);
    }
    let (left, right) = (values::value(reader, left), values::value(reader, right));
    compare(reader, &left, comparison, &right)
}

fn compare(reader: &mut Reader, left: &Value, comparison: Comparison, right: &Value) -> Truth {
    let is_stored = |value: &Value| {
        value
            .iter()
            .any(|(_, term)| matches!(term, Term::Stored(_)))
    };
    let mut right = right.clone();
    if is_stored(left) && is_stored(&right) {
        right = values::resolve(reader, &right);
    }
    let mut cases = Vec::new();
    for &(gate, left) in left {
        let mut inner = Vec::new();
        for &(gate, right) in &right {
            inner.push((gate, compare_terms(reader, left, comparison, right)));
        }
        cases.push((gate, of_cases(reader, &inner)));
    }
    of_cases(reader, &cases)
}

fn compare_terms(reader: &mut Reader, left: Term, comparison: Comparison, right: Term) -> Truth {
    reader.steps += 1;
    let plain = |term| match term {
        Term::Pile(id) => Term::Known(id.number()),
        other => other,
    };
    match (plain(left), plain(right)) {
        (Term::Known(left), Term::Known(right)) => Truth::of(comparison.holds(left, right)),
        (Term::Stored(variable), Term::Known(value)) => reader.test(variable, comparison, value),
        (Term::Known(value), Term::Stored(variable)) => {
            reader.test(variable, comparison.mirrored(), value)
        }
        (Term::Stored(variable), _) | (_, Term::Stored(variable)) => {
            reader.vague.insert(variable);
            Truth::EITHER
        }
        _ => Truth::EITHER,
    }
}
