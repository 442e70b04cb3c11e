//! Checks `=`, `+=`, `-=` and `swap`.

use super::checker::Checker;
use super::{check_one_of, read_actors};
use crate::diagnostic::{Diagnostic, Problem, Span};
use crate::source::syntax::{Expression, Form};
use crate::world::{
    Attribute, Builtin, Effect, Expr, Function, Id, Part, Property, Quality, StatementKind,
    Template, Type,
};

/// `sign` is 0 for `=`, 1 for `+=` and -1 for `-=`.
pub fn assignment(
    checker: &mut Checker,
    written: &Expression,
    sign: i64,
    value: &Expression,
) -> Option<StatementKind> {
    let is_numeric = sign != 0 || matches!(value.value, Form::Integer(_) | Form::Arithmetic(..));
    let Some((target, kind)) = checker.expression(written, is_numeric.then_some(Type::Integer))
    else {
        // The value may have mistakes of its own to report.
        checker.expression(value, None);
        return None;
    };
    check_target(checker, &target, written.span)?;
    if matches!(target, Expr::Builtin(Builtin::Time)) && sign < 0 {
        return checker.fail(Problem::TimeGoesBack.at(written.span));
    }
    let new = match (sign, kind) {
        (0, _) => checker.expect(value, kind),
        (1, Type::Text) => {
            let parts = [target.clone(), checker.text_value(value)?];
            Expr::Text(Template::new(
                parts.map(|part| Part::Value(part, Type::Text)),
            ))
        }
        _ => {
            return Some(StatementKind::Add {
                target: checker.expect(written, Type::Integer),
                value: checker.expect(value, Type::Integer),
                sign,
            });
        }
    };
    check_one_of::assignment(checker, &target, &new, value.span);
    if let (Expr::Property(_, Property::Attribute(Attribute::PartOf)), Expr::Thing(whole)) =
        (&target, &new)
        && *whole != Id::NOWHERE
    {
        check_single_thing(checker, *whole, value.span)?;
    }
    Some(StatementKind::Set { target, value: new })
}

/// Checks that a script can set `target`, and notes what follows for the whole world if it does.
fn check_target(checker: &mut Checker, target: &Expr, span: Span) -> Option<()> {
    let world = checker.world;
    if let Expr::Scene(..) = target {
        return checker.fail(not_assignable(
            span,
            "start a scene with `begin`, and stop it with `end`",
        ));
    }
    let counts_a_single_thing = matches!(target, Expr::Call(Function::Count, arguments, _)
        if matches!(arguments[0], Expr::Thing(id) if !world.has(id, Quality::Counted)));
    if !is_variable(target)
        && !matches!(target, Expr::Local(_))
        && (!target.has(Effect::Settable) || counts_a_single_thing)
    {
        let hint = "a script can set a var, a prop, `open`, `locked`, `on`, `worn`, `fixed`, `part_of`, `dark`, `goal`, `time`, `health`, `score`, or the `count` of a counted thing";
        return checker.fail(not_assignable(span, hint));
    }
    let Expr::Property(owner, Property::Attribute(attribute)) = target else {
        return Some(());
    };
    checker.findings.attaches_parts |= *attribute == Attribute::PartOf;
    checker.findings.sets_darkness |= *attribute == Attribute::Dark;
    if *attribute == Attribute::Goal {
        checker.findings.has_actors = true;
        checker.findings.sent.note(owner);
    }
    match (attribute, &**owner) {
        (Attribute::Goal, &Expr::Thing(Id::PLAYER)) => checker.fail(not_assignable(span, "only an NPC has a `goal`")),
        (Attribute::Goal, &Expr::Thing(id)) => read_actors::check_can_act(id, span, checker),
        (Attribute::Dark, &Expr::Thing(id)) if world.has(id, Quality::DarkByCondition) => {
            checker.fail(not_assignable(span, "its `dark` is a condition: change what that tests, or declare it as `true` or `false`"))
        }
        (Attribute::Dark, &Expr::Thing(id)) if !world.is_room(id) => checker.fail(not_assignable(span, "only a room has a `dark`")),
        (Attribute::PartOf, &Expr::Thing(id)) => check_single_thing(checker, id, span),
        _ => Some(()),
    }
}

fn not_assignable(span: Span, hint: &str) -> Diagnostic {
    Problem::NotAssignable.at(span).hint(hint.to_string())
}

fn is_variable(expr: &Expr) -> bool {
    matches!(expr, Expr::Var(_) | Expr::Property(_, Property::Own(_)))
}

fn check_single_thing(checker: &mut Checker, id: Id, span: Span) -> Option<()> {
    let world = checker.world;
    let actual = if world.is_area(id) || id == Id::NOWHERE {
        "a place"
    } else if world.has(id, Quality::Counted) {
        "counted"
    } else {
        return Some(());
    };
    checker.fail(Problem::wrong_kind(&world.label(id), actual, "a single thing").at(span))
}

/// Two things change places, unless both are held in vars or props. Any other two exchange their values.
pub fn swap(checker: &mut Checker, [one, other]: &[Expression; 2]) -> Option<Vec<StatementKind>> {
    let (first, kind) = checker.expression(one, None)?;
    let sides = [first, checker.expect(other, kind)];
    let spans = [one.span, other.span];
    if kind == Type::Thing && !sides.iter().all(is_variable) {
        for (side, span) in sides.iter().zip(spans) {
            if let Expr::Thing(id) = side {
                check_single_thing(checker, *id, span)?;
            }
        }
        checker.findings.swaps_places = true;
        return Some(vec![StatementKind::Swap(sides)]);
    }
    // The other side stands in as a number if its type is wrong, which has been reported.
    if matches!(sides[1], Expr::Number(_)) && !matches!(other.value, Form::Integer(_)) {
        return None;
    }
    for side in 0..2 {
        check_target(checker, &sides[side], spans[side])?;
        check_one_of::assignment(checker, &sides[side], &sides[1 - side], spans[1 - side]);
    }
    Some(exchange_values(checker, sides, kind))
}

/// The assignments that exchange two values. The owners of props are found first, as the exchange may change them.
fn exchange_values(checker: &mut Checker, mut sides: [Expr; 2], kind: Type) -> Vec<StatementKind> {
    let mut statements = Vec::new();
    let mut keep = |value: Expr, kind: Type| {
        let target = Expr::Local(checker.locals.add(String::new(), Some(kind)));
        statements.push(StatementKind::Set {
            target: target.clone(),
            value,
        });
        target
    };
    for side in &mut sides {
        if let Expr::Property(owner, _) = side
            && !matches!(**owner, Expr::Thing(_))
        {
            **owner = keep((**owner).clone(), Type::Thing);
        }
    }
    let [one, other] = sides;
    let kept = keep(one.clone(), kind);
    statements.push(StatementKind::Set {
        target: one,
        value: other.clone(),
    });
    statements.push(StatementKind::Set {
        target: other,
        value: kept,
    });
    statements
}
