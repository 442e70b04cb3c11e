//! Checks the `x in SET where CONDITION` of loops, and the queries that are built on it.

use super::check_expression::Typed;
use super::checker::Checker;
use super::{check_calls, check_sets};
use crate::diagnostic::{Problem, Span, limits};
use crate::source::Text;
use crate::source::syntax::{self, Expression, Form};
use crate::world::{Aggregate, Aggregation, Expr, Function, KindId, LocalId, Selection, Set, Type};

/// The selection and the type of its members. Its name stays bound, even after a mistake, until the caller ends its scope.
pub fn selection(checker: &mut Checker, written: &syntax::Selection) -> Option<(Selection, Type)> {
    let set = match &written.last {
        Some(last) => range(checker, &written.set, last),
        None => check_sets::set(checker, &written.set, None),
    };
    let local = checker.bind(&written.member, set.as_ref().map(|(_, kind)| *kind));
    let filter = written
        .filter
        .as_ref()
        .map(|filter| checker.expect(filter, Type::Boolean));
    let (set, kind) = set?;
    Some((Selection { local, set, filter }, kind))
}

fn range(checker: &mut Checker, first: &Expression, last: &Expression) -> check_sets::TypedSet {
    let span = Span {
        end: last.span.end,
        ..first.span
    };
    let ends = [first, last].map(|end| checker.expect(end, Type::Integer));
    if matches!(ends, [Expr::Number(first), Expr::Number(last)] if last - first >= limits::RANGE) {
        return checker.fail(Problem::RangeTooLarge.at(span));
    }
    Some((Set::Range(Box::new(ends), span), Type::Integer))
}

/// A call of `aggregate`, whose first argument should be a selection.
pub fn query(
    checker: &mut Checker,
    aggregate: Aggregate,
    name: &Text,
    written: &[Expression],
    span: Span,
) -> Typed {
    let most = if matches!(aggregate, Aggregate::Sum | Aggregate::List) {
        2
    } else {
        1
    };
    let head = written.first().filter(|_| written.len() <= most);
    let Some(Form::Selection(head)) = head.map(|head| &head.value) else {
        let problem = Problem::Arguments {
            name: name.value.clone(),
            expected: "a name for each member of a set, and any condition after `where`".into(),
        };
        let hint = format!("write it like this: `{}`", aggregate.primitive().example);
        return checker.fail(problem.at(name.span).hint(hint));
    };
    check_calls::check_context(checker, aggregate.primitive(), name.span)?;
    let outer = checker.locals.count();
    let selection = selection(checker, head);
    let value = written.get(1).and_then(|value| match aggregate {
        Aggregate::Sum => Some(checker.expect(value, Type::Integer)),
        _ => checker.text_value(value),
    });
    checker.locals.truncate(outer);
    let (selection, kind) = selection?;
    let result = match aggregate {
        Aggregate::Sum if value.is_none() && kind != Type::Integer => {
            let hint = format!(
                "say what to add up, as in `{}`",
                aggregate.primitive().example
            );
            return checker.fail(
                Problem::missing("`sum`", "a number for each member")
                    .at(span)
                    .hint(hint),
            );
        }
        Aggregate::Count | Aggregate::Sum => Type::Integer,
        Aggregate::Any => Type::Boolean,
        Aggregate::First | Aggregate::Pick => kind,
        Aggregate::List => Type::Text,
    };
    let query = Aggregation {
        aggregate,
        selection,
        value,
        kind,
        span,
    };
    Some((Expr::Aggregate(Box::new(query)), result))
}

/// A call in which a kind stands for the argument at `index`: `has(candle)` asks about any member, and `count(candle)`
/// adds up over them all.
pub fn over_kind(
    checker: &Checker,
    function: Function,
    mut arguments: Vec<Expr>,
    (index, kind): (usize, KindId),
    span: Span,
) -> Expr {
    let local = LocalId::from_index(checker.locals.count());
    arguments[index] = Expr::Local(local);
    let call = Expr::Call(function, arguments, span);
    if function != Function::Count {
        return check_sets::any(checker, Set::Kind(kind), Type::Thing, span, |_| call);
    }
    Expr::Aggregate(Box::new(Aggregation {
        aggregate: Aggregate::Sum,
        selection: Selection {
            local,
            set: Set::Kind(kind),
            filter: None,
        },
        value: Some(call),
        kind: Type::Thing,
        span,
    }))
}
