//! Evaluates expressions. A comparison with state goes to the store as a question.

use smallvec::SmallVec;

use super::{Query, aggregates, primitives, text};
use crate::diagnostic::{Problem, Span};
use crate::engine::value::Operand;
use crate::engine::{Context, Flow, Noun, Slot, Value};
use crate::world::words;
use crate::world::{
    Builtin, Comparison, DAY, Expr, Function, FunctionId, Operator, Property, Reaction, SceneFact,
    SceneId, ScenePhase, Type,
};

#[inline]
pub fn value(query: &mut Query, expr: &Expr) -> Flow<Value> {
    query.stack.steps += 1;
    match expr {
        Expr::Number(number) => Ok(Value::Number(*number)),
        Expr::Thing(id) => Ok((*id).into()),
        Expr::Local(id) => Ok(local(query, id.index())
            .cloned()
            .unwrap_or(Value::Number(0))),
        Expr::Var(var) => Ok(read(query, Slot::Var(*var))),
        Expr::Builtin(builtin) => {
            let operand = primitives::builtin(query, *builtin)?;
            Ok(fetch(query, operand))
        }
        Expr::Apply(function, arguments, _) => apply(query, *function, arguments),
        Expr::Aggregate(aggregation) => query.with_span(aggregation.span, |query| {
            query.nested(|query| aggregates::value(query, aggregation))
        }),
        Expr::IsOfKind(thing, kind) => {
            query.nested(|query| Ok(query.world.is_of_kind(noun(query, thing)?.id, *kind).into()))
        }
        Expr::Scene(scene, fact) => Ok(scene_fact(query, *scene, *fact)),
        Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Compare(..) => {
            truth(query, expr).map(Value::from)
        }
        Expr::In(sides) => is_in(query, sides).map(Value::from),
        Expr::Arithmetic(head, rest) => query
            .nested(|query| arithmetic(query, head, rest))
            .map(Value::from),
        Expr::Property(..) | Expr::Call(..) => primitive_value(query, expr),
        Expr::Text(_) | Expr::Message(..) => query
            .nested(|query| text::of_value(query, expr))
            .map(Value::from),
    }
}

pub fn values(query: &mut Query, exprs: &[Expr]) -> Flow<SmallVec<[Value; 3]>> {
    let mut values = SmallVec::new();
    for expr in exprs {
        values.push(value(query, expr)?);
    }
    Ok(values)
}

pub fn number(query: &mut Query, expr: &Expr) -> Flow<i64> {
    Ok(value(query, expr)?.number())
}

/// The commonest forms are read without making a [`Value`].
#[inline]
pub fn noun(query: &mut Query, expr: &Expr) -> Flow<Noun> {
    if let Expr::Builtin(Builtin::Noun) = expr {
        return Ok(query.action.nouns[0]);
    }
    if let Expr::Builtin(Builtin::Actor) = expr {
        return Ok(Noun::of(query.action.actor));
    }
    if let Expr::Local(id) = expr {
        return Ok(local(query, id.index()).map_or(Noun::NONE, Value::noun));
    }
    any_noun(query, expr)
}

fn any_noun(query: &mut Query, expr: &Expr) -> Flow<Noun> {
    Ok(value(query, expr)?.noun())
}

pub fn truth(query: &mut Query, expr: &Expr) -> Flow<bool> {
    match expr {
        Expr::Not(inner) => query.nested(|query| Ok(!truth(query, inner)?)),
        Expr::All(parts) => query.nested(|query| Ok(!any_is(query, parts, false)?)),
        Expr::Any(parts) => query.nested(|query| any_is(query, parts, true)),
        Expr::Compare(sides, comparison, kind) => {
            query.nested(|query| compare(query, sides, *comparison, *kind))
        }
        Expr::Property(owner, Property::Quality(quality)) => {
            let is_simple = matches!(**owner, Expr::Builtin(_) | Expr::Local(_));
            let owner = if is_simple {
                noun(query, owner)?
            } else {
                query.nested(|query| noun(query, owner))?
            };
            Ok(query.is(owner.id, *quality))
        }
        other => Ok(number(query, other)? != 0),
    }
}

/// Whether a condition holds. One that is absent does.
pub fn holds(query: &mut Query, condition: &Option<Expr>) -> Flow<bool> {
    condition
        .as_ref()
        .map_or(Ok(true), |condition| truth(query, condition))
}

/// The first of `branches` whose condition holds.
pub fn first_true<'b, T>(query: &mut Query, branches: &'b [(Expr, T)]) -> Flow<Option<&'b T>> {
    for (condition, branch) in branches {
        if truth(query, condition)? {
            return Ok(Some(branch));
        }
    }
    Ok(None)
}

/// Whether a reaction has `once`, and has fired.
pub fn has_retired(query: &mut Query, reaction: &Reaction) -> bool {
    reaction.once && query.store.get(Slot::Fired(reaction.memory)) != 0
}

pub fn condition_holds(query: &mut Query, reaction: &Reaction) -> Flow<bool> {
    query.spend(1)?;
    query.with_span(reaction.span, |query| holds(query, &reaction.when))
}

/// Whether a reaction has not retired, and its condition holds.
pub fn is_ready(query: &mut Query, reaction: &Reaction) -> Flow<bool> {
    Ok(!has_retired(query, reaction) && condition_holds(query, reaction)?)
}

/// The slot that `expr` names, or else its value.
pub fn operand(query: &mut Query, expr: &Expr) -> Flow<Operand> {
    match expr {
        Expr::Var(var) => Ok(Operand::Slot(Slot::Var(*var))),
        Expr::Scene(scene, SceneFact::Turns) => Ok(Operand::Slot(Slot::SceneTurns(*scene))),
        Expr::Builtin(builtin) => primitives::builtin(query, *builtin),
        Expr::Property(owner, property) => {
            let owner = noun(query, owner)?;
            property_of(query, owner, *property)
        }
        Expr::Call(function, arguments, span) => {
            let arguments = values(query, arguments)?;
            query.with_span(*span, |query| {
                primitives::function(query, *function, &arguments)
            })
        }
        other => value(query, other).map(Operand::Value),
    }
}

// Its large frame would otherwise be set up for the simplest values too.
#[inline(never)]
fn primitive_value(query: &mut Query, expr: &Expr) -> Flow<Value> {
    let operand = query.nested(|query| operand(query, expr))?;
    Ok(fetch(query, operand))
}

#[inline(never)]
fn apply(query: &mut Query, function: FunctionId, arguments: &[Expr]) -> Flow<Value> {
    let arguments = query.nested(|query| values(query, arguments))?;
    query.call("functions are nested", |query| {
        query.stack.locals.extend(arguments);
        value(query, &query.world.functions[function])
    })
}

pub fn is_playing(query: &mut Query, scene: SceneId) -> bool {
    query.store.test(
        Slot::Scene(scene),
        Comparison::GreaterOrEqual,
        ScenePhase::Playing as i64,
    )
}

fn scene_fact(query: &mut Query, scene: SceneId, fact: SceneFact) -> Value {
    match fact {
        SceneFact::Playing => is_playing(query, scene).into(),
        SceneFact::Ended => query
            .store
            .test(
                Slot::Scene(scene),
                Comparison::Equal,
                ScenePhase::Ended as i64,
            )
            .into(),
        SceneFact::Turns => query.store.get(Slot::SceneTurns(scene)).into(),
    }
}

fn property_of(query: &mut Query, owner: Noun, property: Property) -> Flow<Operand> {
    match property {
        Property::Own(prop) => Ok(Operand::Slot(Slot::Prop(owner.id, prop))),
        Property::Quality(quality) if quality.can_change() => {
            Ok(Operand::Slot(Slot::Quality(owner.id, quality)))
        }
        Property::Quality(quality) => Ok(Operand::Value(query.world.has(owner.id, quality).into())),
        Property::Attribute(attribute) => primitives::attribute(query, attribute, owner),
    }
}

fn local<'a>(query: &'a Query, index: usize) -> Option<&'a Value> {
    query.stack.locals.get(query.stack.base + index)
}

fn read(query: &mut Query, slot: Slot) -> Value {
    if slot.kind(query.world) == Some(Type::Text) {
        Value::Text(query.store.text(slot))
    } else {
        Value::Number(query.store.get(slot))
    }
}

#[inline]
fn fetch(query: &mut Query, operand: Operand) -> Value {
    match operand {
        Operand::Slot(slot) => read(query, slot),
        Operand::Value(value) => value,
    }
}

fn any_is(query: &mut Query, parts: &[Expr], wanted: bool) -> Flow<bool> {
    for part in parts {
        if truth(query, part)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline(never)]
fn is_in(query: &mut Query, [thing, holder]: &[Expr; 2]) -> Flow<bool> {
    query.nested(|query| {
        let thing = noun(query, thing)?.id;
        let holder = noun(query, holder)?.id;
        Ok(query.is_in(thing, holder))
    })
}

fn compare(
    query: &mut Query,
    [left, right]: &[Expr; 2],
    comparison: Comparison,
    kind: Type,
) -> Flow<bool> {
    let wants_same = comparison == Comparison::Equal;
    if kind == Type::Text {
        let left = value(query, left)?;
        let right = value(query, right)?;
        return Ok(is_same_text(query, left.text(), right.text())? == wants_same);
    }
    // `holder(x) == y` and `here == room` are asked as questions too, which spares the solver from trying every place.
    if let (Expr::Call(Function::Holder, thing, _), other)
    | (other, Expr::Call(Function::Holder, thing, _)) = (left, right)
    {
        let thing = noun(query, &thing[0])?;
        let holder = noun(query, other)?.id;
        return Ok(query.is_held_by(thing, holder) == wants_same);
    }
    if let (Expr::Builtin(Builtin::Here), Expr::Thing(room)) = (left, right)
        && query.world.is_room(*room)
    {
        return Ok(query.is_within(Noun::of(query.viewer), *room)? == wants_same);
    }
    if let (Expr::Builtin(Builtin::Time), &Expr::Number(minute)) = (left, right) {
        let holds = |now: i64| comparison.holds(now % DAY, minute).into();
        return Ok(query.store.classify(Slot::Time, &holds) != 0);
    }
    Ok(match (operand(query, left)?, operand(query, right)?) {
        (Operand::Value(left), Operand::Value(right)) => {
            comparison.holds(left.number(), right.number())
        }
        (Operand::Value(left), Operand::Slot(right)) => {
            query
                .store
                .test(right, comparison.mirrored(), left.number())
        }
        (Operand::Slot(left), right) => {
            let right = fetch(query, right).number();
            query.store.test(left, comparison, right)
        }
    })
}

/// Texts are the same when they differ only in case, accents and punctuation.
fn is_same_text(query: &mut Query, left: &str, right: &str) -> Flow<bool> {
    if left == right || left.is_empty() || right.is_empty() {
        query.spend_on_text(left.len().min(right.len()))?;
        return Ok(left == right);
    }
    query.spend(left.len() + right.len())?;
    Ok(words::is_same_text(left, right))
}

#[inline(never)]
fn arithmetic(query: &mut Query, head: &Expr, rest: &[(Operator, Expr, Span)]) -> Flow<i64> {
    let mut total = number(query, head)?;
    for (operator, operand, span) in rest {
        let operand = number(query, operand)?;
        let Some(result) = operator.apply(total, operand) else {
            return query.with_span(*span, |query| query.fault(Problem::DivisionByZero));
        };
        total = result;
    }
    Ok(total)
}
