//! Checks the calls of functions, procedures, scripts and messages.

use super::check_expression::Typed;
use super::checker::{Checker, Context};
use super::declare_names::Parameters;
use super::findings::Callable;
use super::{check_queries, check_sets, define_time};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Diagnostic, Problem, Span, did_you_mean};
use crate::source::Text;
use crate::source::syntax::{Expression, Form};
use crate::world::primitives::{Aspect, Restriction};
use crate::world::{
    Aggregate, BuiltinSet, Effect, Expr, Function, FunctionId, Id, Named, Numbered, Primitive,
    Procedure, StatementKind, Type,
};

/// A call in an expression, which must be of a function or a query.
pub fn value(checker: &mut Checker, name: &Text, written: &[Expression], span: Span) -> Typed {
    if let Some(function) = own_function(checker, name) {
        return apply(checker, function, name, written, span);
    }
    let function = Function::named(name);
    let has_selection = written
        .first()
        .is_some_and(|first| matches!(first.value, Form::Selection(_)));
    if let Some(aggregate) = Aggregate::named(name).filter(|_| has_selection || function.is_none())
    {
        return check_queries::query(checker, aggregate, name, written, span);
    }
    match function {
        Some(function) => built_in(checker, function, name, written, span),
        None => checker.fail(not_callable(checker, name, "a value")),
    }
}

/// A call that stands alone, which must be of a procedure.
pub fn statement(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
) -> Option<StatementKind> {
    let Some(procedure) = Procedure::named(name) else {
        return checker.fail(not_callable(checker, name, "a statement"));
    };
    let values = for_primitive(checker, name, written, procedure.primitive())?;
    Some(StatementKind::Call(procedure, values))
}

pub fn run(checker: &mut Checker, name: &Text, written: &[Expression]) -> Option<StatementKind> {
    let script = checker.names.scripts.find(name, checker.report)?;
    checker.note_call(Callable::Script(script), name.span);
    let values = for_parameters(
        checker,
        name,
        written,
        &checker.names.script_parameters[script.index()],
    )?;
    Some(StatementKind::Run(script, values))
}

/// The world's function of this name, which the library does not see.
pub fn own_function(checker: &Checker, name: &str) -> Option<FunctionId> {
    checker
        .names
        .functions
        .get(name)
        .filter(|_| !checker.in_library)
}

fn not_callable(checker: &Checker, name: &Text, expected: &'static str) -> Diagnostic {
    let is_value = Function::named(name).is_some()
        || Aggregate::named(name).is_some()
        || own_function(checker, name).is_some();
    let wrong = |actual| Problem::wrong_kind(name, actual, expected).at(name.span);
    if is_value {
        return wrong("a value");
    }
    if Procedure::named(name).is_some() {
        return wrong("a statement");
    }
    if BuiltinSet::named(name).is_some() {
        return wrong("a set").hint(check_sets::USES.to_string());
    }
    let script = checker
        .names
        .scripts
        .get(name)
        .map(|_| format!("to call a script, write `run {}`", name.value));
    let built_in = Function::names()
        .chain(Procedure::names())
        .chain(Aggregate::names())
        .chain(BuiltinSet::names());
    let known = checker
        .names
        .functions
        .ids()
        .chain(built_in.map(|name| -> &str { name }));
    let hint = script.or_else(|| did_you_mean(name, known));
    Problem::unknown("function", name).at(name.span).hint(hint)
}

/// A function that has a mistake, or that leads back to itself, has no signature. That is reported elsewhere.
fn apply(
    checker: &mut Checker,
    function: FunctionId,
    name: &Text,
    written: &[Expression],
    span: Span,
) -> Typed {
    #[cfg(feature = "tools")]
    checker.report.mention(NameKind::Function, name, name.span);
    checker.note_call(Callable::Function(function), name.span);
    let values = for_parameters(
        checker,
        name,
        written,
        &checker.names.function_parameters[function.index()],
    )?;
    let signature = checker.functions.get(&function)?;
    let result = signature.result;
    for primitive in signature.restricted.clone() {
        check_context(checker, primitive, name.span)?;
    }
    Some((Expr::Apply(function, values, span), result))
}

/// A kind may stand for one of the things that a yes-or-no function, or `count`, asks about.
fn built_in(
    checker: &mut Checker,
    function: Function,
    name: &Text,
    written: &[Expression],
    span: Span,
) -> Typed {
    let primitive = function.primitive();
    let result = primitive.result?;
    let takes_a_kind = result == Type::Boolean || function == Function::Count;
    let mut things = written
        .iter()
        .zip(primitive.parameters)
        .enumerate()
        .filter(|(_, (_, parameter))| takes_a_kind && parameter.kind == Type::Thing);
    let Some((index, kind)) = things.find_map(|(index, (argument, _))| {
        Some((index, check_sets::kind_named(checker, argument)?))
    }) else {
        let values = for_primitive(checker, name, written, primitive)?;
        if function == Function::Knows {
            checker.findings.watched.note(&values[0]);
        }
        return Some((Expr::Call(function, values, span), result));
    };
    #[cfg(feature = "tools")]
    checker.mention_expression(NameKind::Id, &written[index]);
    check_context(checker, primitive, name.span)?;
    let kinds: Vec<Type> = primitive
        .parameters
        .iter()
        .map(|parameter| parameter.kind)
        .collect();
    check_count(checker, name, written, &kinds, primitive.required())?;
    if function == Function::Knows {
        for &member in &checker.world.kinds[kind].members {
            checker.findings.watched.insert(member);
        }
    }
    let mut values = Vec::new();
    for (place, (argument, wanted)) in written.iter().zip(kinds).enumerate() {
        values.push(if place == index {
            Expr::Thing(Id::NOWHERE)
        } else {
            checker.expect(argument, wanted)
        });
    }
    if let (Some(&member), Some(restriction)) = (
        checker.world.kinds[kind].members.first(),
        primitive.parameters[index].restriction,
    ) {
        check_restriction(checker, member, restriction, written[index].span);
    }
    Some((
        check_queries::over_kind(checker, function, values, (index, kind), span),
        result,
    ))
}

fn check_count(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
    parameters: &[Type],
    required: usize,
) -> Option<()> {
    if (required..=parameters.len()).contains(&written.len()) {
        return Some(());
    }
    let kinds: Vec<&str> = parameters.iter().map(|kind| kind.describe()).collect();
    let expected = if kinds.is_empty() {
        "no values".into()
    } else {
        kinds.join(", then ")
    };
    let problem = Problem::Arguments {
        name: name.value.clone(),
        expected,
    };
    checker.fail(problem.at(name.span))
}

fn arguments(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
    parameters: &[Type],
    required: usize,
) -> Option<Vec<Expr>> {
    check_count(checker, name, written, parameters, required)?;
    let pairs = written.iter().zip(parameters);
    Some(
        pairs
            .map(|(argument, &kind)| checker.expect(argument, kind))
            .collect(),
    )
}

fn for_parameters(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
    parameters: &Parameters,
) -> Option<Vec<Expr>> {
    let kinds: Vec<Type> = parameters.iter().map(|(_, kind)| *kind).collect();
    arguments(checker, name, written, &kinds, kinds.len())
}

/// The arguments of a call of `primitive`.
pub fn for_primitive(
    checker: &mut Checker,
    name: &Text,
    written: &[Expression],
    primitive: &Primitive,
) -> Option<Vec<Expr>> {
    check_context(checker, primitive, name.span)?;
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
    Some(values)
}

/// Checks that `primitive` may be used in the condition that is being compiled.
pub fn check_context(checker: &mut Checker, primitive: &Primitive, span: Span) -> Option<()> {
    if primitive.has(Effect::Reads(Aspect::Time)) && !checker.in_library {
        define_time::require_clock(span, checker)?;
    }
    match misuse_of_function(checker, primitive) {
        Some(problem) => checker.fail(problem.at(span)),
        None => Some(()),
    }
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
    #[cfg(feature = "tools")]
    checker.report.mention(NameKind::Message, name, name.span);
    checker.note_call(Callable::Message(message), name.span);
    let library_messages = checker.names.library_messages.declared.len();
    let is_in_stock_message = matches!(checker.caller, Some(Callable::Message(caller)) if caller.index() < library_messages);
    if !checker.in_library && !is_in_stock_message {
        checker.findings.messages_of_the_story.insert(message);
    }
    let parameters = &checker.names.messages[message.index()].parameters;
    let values = for_parameters(checker, name, written, parameters)?;
    Some((Expr::Message(message, values), Type::Text))
}
