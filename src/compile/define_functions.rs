//! Compiles the world's own functions. A function has the type of its value, so each is compiled before its callers.

use rustc_hash::FxHashSet;

use super::check_expression::Typed;
use super::check_one_of;
use super::checker::Checker;
use super::findings::Callable;
use crate::diagnostic::Problem;
use crate::source::{self, Documents, Text};
use crate::world::primitives::Aspect;
use crate::world::{Effect, Expr, FunctionId, Node, Numbered, Primitive, Type, Visit};

/// What a caller needs to know of a function.
pub struct Signature {
    pub result: Type,
    /// Primitives that it uses, at any depth, and that some conditions may not.
    pub restricted: Vec<&'static Primitive>,
    /// The texts that it can give, if they are few and plain.
    pub texts: Option<Vec<String>>,
}

pub fn run(documents: &Documents, checker: &mut Checker) -> Vec<Expr> {
    let written: Vec<_> = documents
        .world
        .iter()
        .flat_map(|document| document.functions.iter())
        .collect();
    let mut compiled = vec![Expr::Number(0); written.len()];
    let mut begun = FxHashSet::default();
    // Each is here twice: first to find what it calls, and then, after those, to be compiled.
    let mut pending: Vec<_> = (0..written.len())
        .rev()
        .map(|index| (FunctionId::from_index(index), false))
        .collect();
    while let Some((function, is_ready)) = pending.pop() {
        let written = written[function.index()];
        if is_ready {
            if let Some((value, result)) = value(function, written, checker) {
                let signature = signature(&value, result, checker);
                checker.functions.insert(function, signature);
                compiled[function] = value;
            }
        } else if begun.insert(function) {
            pending.push((function, true));
            pending.extend(callees(function, written, checker).map(|callee| (callee, false)));
        }
    }
    checker.caller = None;
    checker.locals.truncate(0);
    compiled
}

fn value(
    function: FunctionId,
    (id, written): &(Text, source::Function),
    checker: &mut Checker,
) -> Typed {
    let Some(text) = &written.value else {
        return checker.fail(Problem::missing("a function", "a `value`").at(id.span));
    };
    checker.caller = Some(Callable::Function(function));
    checker
        .locals
        .start_with(&checker.names.function_parameters[function.index()]);
    checker.value(text)
}

/// The functions that one calls, found by compiling it once with its errors set aside.
fn callees(
    function: FunctionId,
    written: &(Text, source::Function),
    checker: &mut Checker,
) -> impl Iterator<Item = FunctionId> + use<> {
    let report = std::mem::take(checker.report);
    let findings = checker.without_findings(|checker| drop(value(function, written, checker)));
    *checker.report = report;
    findings
        .calls
        .into_values()
        .flatten()
        .filter_map(|(callee, _)| match callee {
            Callable::Function(function) => Some(function),
            Callable::Message(_) | Callable::Script(_) => None,
        })
}

fn signature(value: &Expr, result: Type, checker: &Checker) -> Signature {
    let mut used: Vec<&'static Primitive> = Vec::new();
    Node::Expr(value).visit(&mut |visit| {
        let Visit::Read(expr) = visit else { return };
        used.extend(expr.primitive());
        if let Expr::Apply(callee, ..) = expr
            && let Some(callee) = checker.functions.get(callee)
        {
            used.extend(&callee.restricted);
        }
    });
    let first_with = |effect| used.iter().copied().find(|primitive| primitive.has(effect));
    Signature {
        result,
        restricted: [Effect::Draws, Effect::Reads(Aspect::Sight)]
            .into_iter()
            .filter_map(first_with)
            .collect(),
        texts: check_one_of::possible_texts(value, checker),
    }
}
