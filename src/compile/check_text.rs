//! Resolves the tags of a text.

use super::checker::{Checker, Owner};
use super::findings::Callable;
use crate::diagnostic::Span;
use crate::source::syntax;
use crate::world::words::{fingerprint, lower};
use crate::world::{
    Builtin, Expr, Numbered, Part, Sequence, Stock, Template, Type, Variation, VariationId,
    append_prose,
};

pub fn template(checker: &mut Checker, written: &syntax::Template) -> Template {
    let mut parts: Vec<Part> = Vec::new();
    let mut prose = String::new();
    for part in written {
        if let syntax::Part::Prose(more) = part {
            append_prose(&mut prose, more);
            continue;
        }
        if !prose.is_empty() {
            parts.push(Part::Prose(std::mem::take(&mut prose).into()));
        }
        parts.extend(tag(checker, part));
    }
    if !prose.is_empty() {
        parts.push(Part::Prose(prose.into()));
    }
    Template::new(parts)
}

fn tag(checker: &mut Checker, part: &syntax::Part) -> Option<Part> {
    Some(match part {
        syntax::Part::Prose(prose) => Part::Prose(prose.as_str().into()),
        syntax::Part::Verbatim(prose) => Part::Verbatim(prose.as_str().into()),
        syntax::Part::Value(value) => match checker.expression(value, None)? {
            (time @ Expr::Builtin(Builtin::Time), _) => {
                let message = checker.world.stock_message(Stock::TimeOfDay);
                checker.note_call(Callable::Message(message), value.span);
                Part::Value(Expr::Message(message, vec![time]), Type::Text)
            }
            (value, kind) => Part::Value(value, kind),
        },
        syntax::Part::Naming {
            definite,
            capital,
            thing,
        } => {
            let message =
                checker
                    .world
                    .stock_message(if *definite { Stock::The } else { Stock::A });
            checker.note_call(Callable::Message(message), thing.span);
            let named = Expr::Message(message, vec![checker.expect(thing, Type::Thing)]);
            if *capital {
                Part::Capital(named)
            } else {
                Part::Value(named, Type::Text)
            }
        }
        syntax::Part::Choice(branches) => {
            let mut compiled = Vec::new();
            for (condition, text) in branches {
                let condition = condition.as_ref().map_or(Expr::Number(1), |condition| {
                    checker.expect(condition, Type::Boolean)
                });
                compiled.push((condition, template(checker, text)));
            }
            Part::Choice(compiled)
        }
        syntax::Part::Varying(sequence, variants, span) => Part::Varying(
            variation(checker, *sequence, *span),
            variants
                .iter()
                .map(|text| template(checker, text))
                .collect(),
        ),
        syntax::Part::Styled(style, text) => Part::Styled(*style, template(checker, text)),
    })
}

/// Gives the varying tag at `span` a count of its own. Saves hold its key, so the form of that must never change.
fn variation(checker: &mut Checker, sequence: Sequence, span: Span) -> VariationId {
    let source = checker.world.sources.text(span).bytes();
    let hash = fingerprint(source.filter(|byte| !byte.is_ascii_whitespace()));
    let key = format!("{}:{hash:08x}", lower(owner_name(checker)));
    let findings = &mut *checker.findings;
    let alike = findings.alike_variations.entry(key.clone()).or_default();
    *alike += 1;
    let key = format!("{key}:{alike}");
    findings.variations.push(Variation {
        sequence,
        key,
        span,
    });
    VariationId::from_index(findings.variations.len() - 1)
}

fn owner_name<'a>(checker: &Checker<'a>) -> &'a str {
    match checker.owner {
        Owner::Entity(id) | Owner::Cells(id) => &checker.world.entity(id).id,
        Owner::Named(span) => checker.world.sources.text(span).trim_matches(['"', '\'']),
        Owner::None | Owner::AnyMember => checker
            .caller
            .map_or("", |caller| checker.names.id_of(caller)),
    }
}
