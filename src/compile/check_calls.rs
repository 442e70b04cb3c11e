//! Checks the calls of built-in functions, procedures and messages.

use super::check_expression::Typed;
use super::checker::{Callable, Checker, Context};
use crate::diagnostic::{Problem, Span, did_you_mean};
use crate::source::Text;
use crate::source::syntax::Expression;
use crate::world::primitives::{Aspect, Restriction};
use crate::world::{
    Effect, Expr, Function, Id, Named, Numbered, Primitive, Procedure, StatementKind, Type,
};

enum Callee {
    Function(Function),
    Procedure(Procedure),
}

/// A call in an expression, which must be of a function.
pub fn value(checker: &mut Checker, name: &Text, written: &[Expression], span: Span) -> Typed {
    match call(checker, name, written)? {
        (Callee::Function(function), values) => {
            let kind = function.primitive().result?;
            Some((Expr::Call(function, values, span), kind))
        }
        (Callee::Procedure(_), _) => {
            let problem = Problem::wrong_kind(name, "a statement", "a value");
            checker.fail(problem.at(name.span))
        }
    }
}

/// A call that stands alone, which must be of a procedure.
pub fn statement(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
) -> Option<StatementKind> {
    match call(checker, name, written)? {
        (Callee::Procedure(procedure), values) => Some(StatementKind::Call(procedure, values)),
        (Callee::Function(_), _) => {
            let problem = Problem::wrong_kind(name, "a value", "a statement");
            checker.fail(problem.at(name.span))
        }
    }
}

fn arguments(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
    parameters: &[Type],
    required: usize,
) -> Option<Vec<Expr>> {
    if !(required..=parameters.len()).contains(&written.len()) {
        let kinds: Vec<&str> = parameters.iter().map(|kind| kind.describe()).collect();
        let expected = if kinds.is_empty() {
            "no values".into()
        } else {
            kinds.join(", then ")
        };
        return checker.fail(
            Problem::Arguments {
                name: name.value.clone(),
                expected,
            }
            .at(name.span),
        );
    }
    Some(
        written
            .iter()
            .zip(parameters)
            .map(|(argument, &kind)| checker.expect(argument, kind))
            .collect(),
    )
}

fn call(checker: &mut Checker, name: &Text, written: &[Expression]) -> Option<(Callee, Vec<Expr>)> {
    let (callee, primitive) = if let Some(function) = Function::named(name) {
        (Callee::Function(function), function.primitive())
    } else if let Some(procedure) = Procedure::named(name) {
        (Callee::Procedure(procedure), procedure.primitive())
    } else {
        let script = checker
            .names
            .scripts
            .get(name)
            .map(|_| format!("to call a script, write `run {}`", name.value));
        let hint =
            script.or_else(|| did_you_mean(name, Function::names().chain(Procedure::names())));
        return checker.fail(Problem::unknown("function", name).at(name.span).hint(hint));
    };
    if let Some(problem) = misuse_of_function(checker, primitive) {
        return checker.fail(problem.at(name.span));
    }
    let kinds: Vec<Type> = primitive
        .parameters
        .iter()
        .map(|parameter| parameter.kind)
        .collect();
    let values = arguments(checker, name, written, &kinds, primitive.required())?;
    for ((argument, written), parameter) in values.iter().zip(written).zip(primitive.parameters) {
        if let (&Expr::Thing(id), Some(restriction)) = (argument, parameter.restriction) {
            check_restriction(checker, id, restriction, written.span);
        }
    }
    Some((callee, values))
}

/// Why a function cannot be called here, if it cannot.
fn misuse_of_function(checker: &Checker, primitive: &Primitive) -> Option<Problem> {
    let draws = primitive.has(Effect::Draws);
    let reads_sight = primitive.has(Effect::Reads(Aspect::Sight));
    match checker.context {
        Context::Refusal if draws => Some(Problem::RolledBack(primitive.name)),
        Context::Darkness if draws => Some(Problem::UnsteadyDarkness("chance")),
        Context::Darkness if reads_sight => Some(Problem::UnsteadyDarkness("what can be seen")),
        Context::Anywhere | Context::Refusal | Context::Darkness => None,
    }
}

/// Catches a plainly named thing that is of no use to a function.
fn check_restriction(checker: &mut Checker, id: Id, restriction: Restriction, span: Span) {
    let (suits, actual, expected) = match restriction {
        Restriction::Board => (checker.world.board(id).is_some(), "no board", "a board"),
        Restriction::Room => (checker.world.is_room(id), "no room", "a room"),
        Restriction::NotARoom => (!checker.world.is_room(id), "a room", "a thing"),
    };
    if !suits {
        checker.report.add(
            Problem::WrongKind {
                name: checker.world.label(id),
                actual,
                expected,
            }
            .at(span),
        );
    }
}

pub fn message(checker: &mut Checker, name: &Text, written: &[Expression]) -> Typed {
    let Some(message) = checker.names.message(name, checker.in_library) else {
        let hint = did_you_mean(
            name,
            checker
                .names
                .messages
                .iter()
                .map(|message| message.id.as_str()),
        );
        return checker.fail(Problem::unknown("message", name).at(name.span).hint(hint));
    };
    checker.note_call(Callable::Message(message), name.span);
    let parameters: Vec<Type> = checker.names.messages[message.index()]
        .parameters
        .iter()
        .map(|(_, kind)| *kind)
        .collect();
    Some((
        Expr::Message(
            message,
            arguments(checker, name, written, &parameters, parameters.len())?,
        ),
        Type::Text,
    ))
}
