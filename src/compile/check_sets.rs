//! Checks sets, and the tests of membership `is` and `in`.

use super::check_expression::Typed;
use super::checker::Checker;
use super::{check_calls, check_names, check_one_of, resolve};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Diagnostic, Problem, Span, did_you_mean};
use crate::source::hints;
use crate::source::syntax::{Expression, Form};
use crate::world::words::lower;
use crate::world::{
    Aggregate, Aggregation, Builtin, BuiltinSet, Comparison, Expr, Id, KindId, LocalId, Named,
    Property, Quality, Selection, Set, Type, World,
};

/// The hint for a set that stands where one value should.
pub const USES: &str =
    "a set follows `is`, or `in`: `noun is SET`, `for x in SET { … }`, `count(x in SET)`";

/// A set and the type of its members. There is none if it has a mistake, which has been reported.
pub type TypedSet = Option<(Set, Type)>;

/// The kind that `written` names, if it names one.
pub fn kind_named(checker: &Checker, written: &Expression) -> Option<KindId> {
    let Form::Name(name) = &written.value else {
        return None;
    };
    let is_hidden = checker.in_library || checker.locals.find(&lower(name)).is_some();
    resolve::kind(name, checker.world).filter(|_| !is_hidden)
}

/// The built-in set that `written` names, unless one of the world's own names hides it.
fn builtin_named(checker: &Checker, written: &Expression) -> Option<BuiltinSet> {
    match &written.value {
        Form::Name(name) => BuiltinSet::named(name).filter(|set| {
            set.primitive().parameters.is_empty() && !check_names::is_own(checker, &lower(name))
        }),
        Form::Call(name, _) => {
            BuiltinSet::named(name).filter(|_| check_calls::own_function(checker, name).is_none())
        }
        _ => None,
    }
}

pub fn is_set(checker: &Checker, written: &Expression) -> bool {
    matches!(written.value, Form::List(_))
        || kind_named(checker, written).is_some()
        || builtin_named(checker, written).is_some()
}

/// `likely` is the type that its members are expected to have.
pub fn set(checker: &mut Checker, written: &Expression, likely: Option<Type>) -> TypedSet {
    if let Some(kind) = kind_named(checker, written) {
        #[cfg(feature = "tools")]
        checker.mention_expression(NameKind::Id, written);
        return Some((Set::Kind(kind), Type::Thing));
    }
    if let Some(set) = builtin_named(checker, written) {
        let arguments = match &written.value {
            Form::Call(name, arguments) => {
                check_calls::for_primitive(checker, name, arguments, set.primitive())?
            }
            _ => Vec::new(),
        };
        return Some((Set::Builtin(set, arguments), Type::Thing));
    }
    match &written.value {
        Form::List(members) => list(checker, members, likely),
        _ => {
            let diagnostic = not_a_set(checker, written);
            checker.fail(diagnostic)
        }
    }
}

/// A kind in a list stands for its members.
fn list(checker: &mut Checker, written: &[Expression], likely: Option<Type>) -> TypedSet {
    let first = written.first()?;
    let mut members = Vec::new();
    let (kind, rest) = match kind_named(checker, first) {
        Some(_) => (Type::Thing, written),
        None => {
            let (first, kind) = checker.expression(first, likely)?;
            members.push(first);
            (kind, &written[1..])
        }
    };
    for member in rest {
        match kind_named(checker, member).filter(|_| kind == Type::Thing) {
            Some(inner) => {
                #[cfg(feature = "tools")]
                checker.mention_expression(NameKind::Id, member);
                let ids = &checker.world.kinds[inner].members;
                if checker.may_expand(ids.len(), member.span) {
                    members.extend(ids.iter().copied().map(Expr::Thing));
                }
            }
            None => members.push(checker.expect(member, kind)),
        }
    }
    Some((Set::List(members), kind))
}

fn not_a_set(checker: &Checker, written: &Expression) -> Diagnostic {
    let world = checker.world;
    let text = world.sources.text(written.span);
    if let Form::Name(name) = &written.value
        && !check_names::is_own(checker, &lower(name))
        && let Some(hint) = did_you_mean(
            name,
            world
                .kinds
                .iter()
                .map(|kind| &*kind.id)
                .chain(["things", "rooms", "npcs", "doors", "subjects"]),
        )
    {
        return Problem::unknown("kind", name).at(written.span).hint(hint);
    }
    let hint = match world.find(text) {
        Some(_) => format!("for what it holds, write `contents({text})`"),
        None => {
            "a set is a kind, a list in `[` and `]`, or one such as `things` or `contents(box)`"
                .into()
        }
    };
    let problem = Problem::Mismatch {
        expected: "a set".into(),
        found: format!("`{text}`"),
    };
    problem.at(written.span).hint(hint)
}

/// `value is set`, as comparisons where that can be done.
pub fn is(checker: &mut Checker, written: &Expression, set: &Expression) -> Typed {
    let (value, kind) = checker.expression(written, None)?;
    if !is_set(checker, set) {
        let mut diagnostic = not_a_set(checker, set);
        if !matches!(diagnostic.problem, Problem::Unknown { .. }) {
            diagnostic = diagnostic.hint(hints::MISUSED_IS.to_string());
        }
        return checker.fail(diagnostic);
    }
    let test = evaluating_once(
        checker,
        value.clone(),
        kind,
        written.span,
        |checker, member| {
            let Form::List(entries) = &set.value else {
                return is_member(checker, member, kind, set);
            };
            let mut tests = Vec::new();
            for entry in entries {
                tests.push(if is_set(checker, entry) {
                    is_member(checker, member, kind, entry)?
                } else {
                    let other = checker.expect(entry, kind);
                    check_one_of::comparison(checker, &value, &other, entry.span);
                    equal(member.clone(), other, kind)
                });
            }
            Some(Expr::Any(tests))
        },
    )?;
    Some((test, Type::Boolean))
}

fn is_member(
    checker: &mut Checker,
    member: &Expr,
    kind: Type,
    written: &Expression,
) -> Option<Expr> {
    let (set, members) = set(checker, written, Some(kind))?;
    if members != kind {
        return checker.fail(wrong_members(kind, members, written.span));
    }
    let has = |quality| Expr::Property(Box::new(member.clone()), Property::Quality(quality));
    Some(match set {
        Set::Kind(kind) => Expr::IsOfKind(Box::new(member.clone()), kind),
        Set::Builtin(BuiltinSet::Things, _) => {
            Expr::Any([Quality::Item, Quality::Door, Quality::Npc].map(has).into())
        }
        Set::Builtin(BuiltinSet::Rooms, _) => has(Quality::Room),
        Set::Builtin(BuiltinSet::Npcs, _) => has(Quality::Npc),
        Set::Builtin(BuiltinSet::Subjects, _) => has(Quality::Subject),
        Set::Builtin(BuiltinSet::Doors, _) => has(Quality::Door),
        other => any(checker, other, kind, written.span, |each| {
            equal(member.clone(), each, kind)
        }),
    })
}

/// `thing in set`: whether any member directly holds it.
pub fn is_in_any(checker: &mut Checker, thing: &Expression, holders: &Expression) -> Typed {
    let sources = &checker.world.sources;
    let (left, right) = (sources.text(thing.span), sources.text(holders.span));
    let hint = format!("to ask whether it is one of these, write `{left} is {right}`");
    let span = Span {
        end: holders.span.end,
        ..thing.span
    };
    let in_for_is = Problem::InForIs.at(span).hint(hint);
    let (value, kind) = checker.expression(thing, Some(Type::Thing))?;
    if kind != Type::Thing || matches!(value, Expr::Builtin(Builtin::Here)) {
        return checker.fail(in_for_is);
    }
    let test = evaluating_once(checker, value, Type::Thing, thing.span, |checker, thing| {
        let (set, members) = set(checker, holders, Some(Type::Thing))?;
        if members != Type::Thing {
            return checker.fail(wrong_members(Type::Thing, members, holders.span));
        }
        if has_no_holder(&set, checker.world) {
            return checker.fail(in_for_is);
        }
        Some(any(checker, set, members, holders.span, |holder| {
            Expr::In(Box::new([thing.clone(), holder]))
        }))
    })?;
    Some((test, Type::Boolean))
}

/// Whether the set's members are known, and none is a room, a container or the like.
fn has_no_holder(set: &Set, world: &World) -> bool {
    let holds_nothing = |&id: &Id| !resolve::is_holder(id, world);
    match set {
        Set::Kind(kind) => {
            let members = &world.kinds[*kind].members;
            !members.is_empty() && members.iter().all(holds_nothing)
        }
        Set::List(members) => members
            .iter()
            .all(|member| matches!(member, Expr::Thing(id) if holds_nothing(id))),
        Set::Range(..) | Set::Builtin(..) => false,
    }
}

fn wrong_members(wanted: Type, found: Type, span: Span) -> Diagnostic {
    let problem = Problem::Mismatch {
        expected: format!("a set in which each is {}", wanted.describe()),
        found: format!("one in which each is {}", found.describe()),
    };
    problem.at(span)
}

fn equal(one: Expr, other: Expr, kind: Type) -> Expr {
    Expr::Compare(Box::new([one, other]), Comparison::Equal, kind)
}

/// `any(x in set where test(x))`, for an `x` that has no name.
pub fn any(
    checker: &Checker,
    set: Set,
    kind: Type,
    span: Span,
    test: impl FnOnce(Expr) -> Expr,
) -> Expr {
    let local = LocalId::from_index(checker.locals.count());
    let filter = Some(test(Expr::Local(local)));
    Expr::Aggregate(Box::new(Aggregation {
        aggregate: Aggregate::Any,
        selection: Selection { local, set, filter },
        value: None,
        kind,
        span,
    }))
}

/// The `test` of a value that it may read many times. One that takes work or draws on luck is put in a local first.
fn evaluating_once(
    checker: &mut Checker,
    value: Expr,
    kind: Type,
    span: Span,
    test: impl FnOnce(&mut Checker, &Expr) -> Option<Expr>,
) -> Option<Expr> {
    if matches!(
        value,
        Expr::Number(_) | Expr::Thing(_) | Expr::Local(_) | Expr::Var(_) | Expr::Builtin(_)
    ) {
        return test(checker, &value);
    }
    let local = checker.locals.add(String::new(), Some(kind));
    let test = test(checker, &Expr::Local(local));
    checker.locals.truncate(local.index());
    let test = test?;
    Some(any(checker, Set::List(vec![value]), kind, span, |_| test))
}
