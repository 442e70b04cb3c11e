//! Keeps a var or a prop that has `one_of` to the texts that it lists.

use super::checker::Checker;
use crate::diagnostic::{Diagnostic, Problem, Report, Span, did_you_mean};
use crate::world::words::is_same_text;
use crate::world::{Aggregate, Expr, Part, Property, Set, Template, Type, Variable, World};

pub fn start(id: &str, variable: &Variable, allowed: &[String], report: &mut Report) {
    if variable.kind == Type::Text && !allowed.is_empty() && !allows(allowed, &variable.text) {
        report.add(refusal(id, allowed, Some(&variable.text), variable.span));
    }
}

/// Checks that `value`, at `span`, can only be a text that `target` may hold.
pub fn assignment(checker: &mut Checker, target: &Expr, value: &Expr, span: Span) {
    let Some((id, allowed)) = declared(target, checker.world) else {
        return;
    };
    let Some(texts) = possible_texts(value, checker) else {
        return checker.report.add(refusal(id, allowed, None, span));
    };
    if let Some(stray) = texts.iter().find(|text| !allows(allowed, text)) {
        checker.report.add(refusal(id, allowed, Some(stray), span));
    }
}

/// Checks that `variable` is not compared with a plain text that it can never hold.
pub fn comparison(checker: &mut Checker, variable: &Expr, other: &Expr, span: Span) {
    let (Some((id, allowed)), Expr::Text(text)) = (declared(variable, checker.world), other) else {
        return;
    };
    // A prop is empty where it is not declared.
    let is_unset = |text: &str| text.is_empty() && !matches!(variable, Expr::Var(_));
    if let Some(text) = text
        .constant()
        .filter(|text| !allows(allowed, text) && !is_unset(text))
    {
        checker.report.add(refusal(id, allowed, Some(text), span));
    }
}

/// All that `value` can come to, if that is plain from its form.
pub fn possible_texts(value: &Expr, checker: &Checker) -> Option<Vec<String>> {
    match value {
        Expr::Text(template) => texts_of_template(template),
        Expr::Apply(function, ..) => checker.functions.get(function)?.texts.clone(),
        Expr::Aggregate(query) if matches!(query.aggregate, Aggregate::First | Aggregate::Pick) => {
            let Set::List(members) = &query.selection.set else {
                return None;
            };
            let texts = members.iter().map(|member| possible_texts(member, checker));
            let mut texts = texts.collect::<Option<Vec<_>>>()?.concat();
            texts.sort_unstable();
            texts.dedup();
            Some(texts)
        }
        _ => declared(value, checker.world).map(|(_, allowed)| allowed.to_vec()),
    }
}

fn texts_of_template(template: &Template) -> Option<Vec<String>> {
    let [Part::Choice(branches)] = &template.parts[..] else {
        return template.constant().map(|text| vec![text.into()]);
    };
    let has_else = matches!(branches.last(), Some((Expr::Number(1), _)));
    let mut texts = Vec::from_iter((!has_else).then(String::new));
    for (_, branch) in branches {
        texts.extend(texts_of_template(branch)?);
    }
    Some(texts)
}

/// The id and the `one_of` of the var or prop that `expr` names, if it has one.
fn declared<'w>(expr: &Expr, world: &'w World) -> Option<(&'w str, &'w [String])> {
    let (id, allowed) = match expr {
        Expr::Var(var) => (&world.vars[*var].id, &world.vars[*var].one_of),
        Expr::Property(_, Property::Own(prop)) => {
            (&world.props[*prop].id, &world.props[*prop].one_of)
        }
        _ => return None,
    };
    (!allowed.is_empty()).then_some((id, allowed))
}

fn allows(allowed: &[String], text: &str) -> bool {
    allowed.iter().any(|own| is_same_text(own, text))
}

fn refusal(id: &str, allowed: &[String], found: Option<&str>, span: Span) -> Diagnostic {
    let quoted: Vec<String> = allowed.iter().map(|text| format!("\"{text}\"")).collect();
    let hint = match found {
        Some(text) => did_you_mean(text, allowed.iter().map(String::as_str))
            .unwrap_or_else(|| format!("to allow \"{text}\", add it to `one_of`")),
        None => {
            "this could be any text; test it with `if`, and set one of these in each branch".into()
        }
    };
    let problem = Problem::NotOneOf {
        name: id.into(),
        allowed: quoted.join(" or "),
    };
    problem.at(span).hint(hint)
}
